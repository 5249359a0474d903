// Hardware modes: choices that depend on the subtarget. The names are LLVM's.
//
// tdgen/Prelude.td does not include this file, so include it after that one.

#ifndef TDGEN_HW_MODES_TD
#define TDGEN_HW_MODES_TD

// A mode is in force where all of its predicates hold.
class HwMode<list<Predicate> predicates> {
  list<Predicate> Predicates = predicates;
}

// In force where no other is.
def DefaultMode : HwMode<[]>;

// A choice: in mode Modes[i], it is Objects[i].
class HwModeSelect<list<HwMode> modes> {
  list<HwMode> Modes = modes;
}

// A register operand whose class depends on the mode. In a mode that is not listed it has none.
class RegClassByHwMode<list<HwMode> modes, list<RegisterClass> classes>
    : HwModeSelect<modes>, DAGOperand {
  list<RegisterClass> Objects = classes;
}

// A register that depends on the mode. In each mode it is a member of `within`, which is a
// RegisterClass or a RegClassByHwMode.
class RegisterByHwMode<DAGOperand within, list<HwMode> modes, list<Register> registers>
    : HwModeSelect<modes> {
  DAGOperand RegClass = within;
  list<Register> Objects = registers;
}

// The sizes of a class's registers, in bits. Give the class a field `RegInfoByHwMode RegInfos`.
class RegInfo<int size, int spillSize, int spillAlignment> {
  int RegSize = size;
  int SpillSize = spillSize;
  int SpillAlignment = spillAlignment;
}
class RegInfoByHwMode<list<HwMode> modes, list<RegInfo> infos> : HwModeSelect<modes> {
  list<RegInfo> Objects = infos;
}

// Where a part lies, in bits. Give the SubRegIndex a field `SubRegRangeByHwMode SubRegRanges`.
class SubRegRange<int size, int offset = 0> {
  int Size = size;
  int Offset = offset;
}
class SubRegRangeByHwMode<list<HwMode> modes, list<SubRegRange> ranges> : HwModeSelect<modes> {
  list<SubRegRange> Objects = ranges;
}

// One of an instruction's encodings. Like an instruction, it declares `Inst` and its operands' fields.
class InstructionEncoding {
  int Size = 0;
  string DecoderNamespace = "";
  string DecoderMethod = "";
}

// For an instruction's EncodingInfos.
class EncodingByHwMode<list<HwMode> modes, list<InstructionEncoding> encodings>
    : HwModeSelect<modes> {
  list<InstructionEncoding> Objects = encodings;
}

#endif
