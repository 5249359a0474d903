// Registers, their parts, and the classes that operands draw them from.

// Names a part of a register: `size` bits, starting `offset` bits from its low end.
class SubRegIndex<int size, int offset = 0> {
  string Namespace = "";
  int Size = size;
  int Offset = offset;
  list<SubRegIndex> ComposedOf = [];             // [outer, inner]: a part of a part.
  list<SubRegIndex> CoveringSubRegIndices = [];  // Smaller parts that make up this one.
}

// Names a second way to spell registers, such as an ABI's.
class RegAltNameIndex {
  string Namespace = "";
  RegAltNameIndex FallbackRegAltNameIndex = ?;
}
def NoRegAltName : RegAltNameIndex;

class Register<string name, list<string> altNames = []> {
  string Namespace = "";
  bits<16> HWEncoding = 0;  // What an operand's field holds for this register.

  string AsmName = name;
  list<string> AltNames = altNames;
  list<RegAltNameIndex> RegAltNameIndices = [];  // The spelling that each of AltNames belongs to.

  list<Register> SubRegs = [];
  list<SubRegIndex> SubRegIndices = [];  // Where each of SubRegs lies.
  bit CoveredBySubRegs = false;          // It has no bits outside SubRegs.
  list<Register> Aliases = [];           // Overlaps that SubRegs do not imply.

  list<int> DwarfNumbers = [];
  bit isConstant = false;    // It always reads the same value.
  bit isArtificial = false;  // It exists only to fill a gap in a wider register.
  int PositionOrder = 0;     // Registers are numbered by this, then by name.
}

class RegisterWithSubRegs<string name, list<Register> parts> : Register<name> {
  let SubRegs = parts;
}

class DwarfRegNum<list<int> numbers> {
  list<int> DwarfNumbers = numbers;
}

// The operators of an ordered set of registers. S and T are sets, registers or classes.
def add;         // (add S, T, ...)            S, then what is new in T
def sub;         // (sub S, T, ...)            S without T
def and;         // (and S, T)                 what is in both
def shl;         // (shl S, n)                 S without its first n
def trunc;       // (trunc S, n)               the first n of S
def rotl;        // (rotl S, n)                S with its first n moved to the end
def rotr;        // (rotr S, n)                S with its last n moved to the front
def decimate;    // (decimate S, n)            every nth of S, from the first
def interleave;  // (interleave S, T, ...)     one from each in turn
def sequence;    // (sequence "R%u", 0, 7)     R0 to R7; a fourth argument is the stride

// Makes wider registers by zipping sets: tuple k has member k of `parts[i]` at `indices[i]`.
// A tuple is encoded as its first part, and spelled `names[k]`.
class RegisterTuples<list<SubRegIndex> indices, list<dag> parts, list<string> names = []> {
  list<SubRegIndex> SubRegIndices = indices;
  list<dag> SubRegs = parts;
  list<string> RegAsmNames = names;
  int PositionOrder = 0;
}

// Whatever can stand in an instruction's operand list.
class DAGOperand {
  string OperandNamespace = "MCOI";
  string DecoderMethod = "";      // A hook that turns the field into the operand.
  bit hasCompleteDecoder = true;  // For LLVM. If a hook refuses, tdgen always tries on.
}

// The registers that can fill an operand. `alignment` is that of a spill slot, in bits.
class RegisterClass<string namespace, list<ValueType> types, int alignment, dag members,
                    RegAltNameIndex spelling = NoRegAltName> : DAGOperand {
  string Namespace = namespace;
  dag MemberList = members;
  list<ValueType> RegTypes = types;
  int Size = 0;  // In bits; 0 takes it from the first type.
  int Alignment = alignment;
  int CopyCost = 1;
  bit isAllocatable = true;
  RegAltNameIndex altNameIndex = spelling;

  // The error for an operand that is not a member.
  string DiagnosticType = "";
  string DiagnosticString = "";
}
