// Operands other than a plain register class. tdgen/Syntax.td declares the common ones without
// hooks.

// The operators of operand lists.
def outs;
def ins;
def ops;

def variable_ops;  // Ends a list that may go on.
def zero_reg;      // "No register", in an alias or a default.

// A kind of operand, as the assembler tells them apart. Unless its syntax is declared, it has a
// hook, match<Name>, that reads it.
class AsmOperandClass {
  string Name = ?;
  list<AsmOperandClass> SuperClasses = [];  // Wider kinds; a row with the narrower is tried first.
  bit IsOptional = false;

  // LLVM's C++ methods. The one hook does the work of all four.
  string ParserMethod = ?;
  string PredicateMethod = ?;
  string RenderMethod = ?;
  string DefaultMethod = ?;

  // The error for an operand of another kind.
  string DiagnosticType = "";
  string DiagnosticString = "";
}

def ImmAsmOperand : AsmOperandClass {
  let Name = "Imm";
}

class Operand<ValueType type> : DAGOperand {
  ValueType Type = type;
  string OperandType = "OPERAND_UNKNOWN";
  dag MIOperandInfo = (ops);  // The parts of a compound operand, such as a base and an offset.

  AsmOperandClass ParserMatchClass = ImmAsmOperand;
  string PrintMethod = "printOperand";  // Any other name is a hook.
  string EncoderMethod = "";            // A hook that turns the operand into its field.
}

// A register operand with hooks of its own: one that also takes constants, for example.
class RegisterOperand<RegisterClass registers, string printMethod = "printOperand"> : DAGOperand {
  RegisterClass RegClass = registers;
  string OperandType = "OPERAND_REGISTER";

  AsmOperandClass ParserMatchClass = ?;
  string PrintMethod = printMethod;
  string EncoderMethod = "";
}

class OperandWithDefaultOps<ValueType type, dag defaults> : Operand<type> {
  dag DefaultOps = defaults;
}

let OperandType = "OPERAND_IMMEDIATE" in {
  def i1imm  : Operand<i1>;
  def i8imm  : Operand<i8>;
  def i16imm : Operand<i16>;
  def i32imm : Operand<i32>;
  def i64imm : Operand<i64>;
  def f32imm : Operand<f32>;
  def f64imm : Operand<f64>;
}
