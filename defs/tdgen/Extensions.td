// Operands that need more than their field, and instructions whose length shows in their first bits.
//
// tdgen/Prelude.td does not include this file, so include it after that one. It also works on top
// of LLVM's Target.td.

#ifndef TDGEN_EXTENSIONS_TD
#define TDGEN_EXTENSIONS_TD

// For an Operand: a number that its field cannot hold follows the instruction, in `bytes` bytes,
// and the field holds `escape`.
class Extensible<int escape, int bytes> {
  int ExtensionEscape = escape;
  int ExtensionBytes = bytes;
}

// For a RegisterOperand: its field holds numbers[i] for registers[i], in place of its HWEncoding.
class Renumbering<list<Register> registers, list<int> numbers> {
  list<Register> RenumberedRegisters = registers;
  list<int> RegisterFieldNumbers = numbers;
}

// Every instruction that starts with these bits has `length` bytes, whether or not it is defined,
// so a disassembler can step over it. A def adds `bits<N> Start` for the first one to eight bytes,
// with `?` for a bit that does not matter. The first def that fits applies.
class InstructionLength<int length> {
  int LengthInBytes = length;
  list<Predicate> Predicates = [];
}

#endif
