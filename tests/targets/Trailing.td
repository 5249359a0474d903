// Operands that follow their instruction, registers with other numbers, and hooks that check nothing.

include "tdgen/Prelude.td"
include "tdgen/Extensions.td"

foreach n = 0...3 in
  def R#n : Register<"r"#n> { let HWEncoding = n; }

def GPR : RegisterClass<"Trailing", [i16], 16, (sequence "R%u", 0, 3)>;

def Source : Unsigned<16>, Extensible<15, 2>;
def Banked : RegisterOperand<GPR>, Renumbering<[R2, R3], [10, 11]>;

// Its hook gives it back as it is.
def Unchecked : Operand<i32> {
  let OperandType = "OPERAND_PCREL";
  let EncoderMethod = "encodeUnchecked";
}

// An address, which its hooks store after the instruction as a distance.
def Far : Operand<i32> {
  let EncoderMethod = "encodeFar";
  let DecoderMethod = "decodeFar";
}

// Its hook gives twice the field, which may be too much.
def Small : Unsigned<4> { let DecoderMethod = "decodeDouble"; }

class Op<bits<4> opcode, DAGOperand operand, string mnemonic> : Instruction {
  let OutOperandList = (outs);
  let InOperandList = (ins operand:$a);
  let AsmString = mnemonic # " $a";
  let Size = 2;

  bits<13> a;
  bits<16> Inst = 0;
  let Inst{3...0} = opcode;
}

class Narrow<bits<4> opcode, DAGOperand operand, string mnemonic> : Op<opcode, operand, mnemonic> {
  let Inst{7...4} = a{3...0};
}

def PUSH : Narrow<1, Source, "push">;
def BANK : Narrow<2, Banked, "bank">;
def CALL : Narrow<3, Far, "call">;
def TWICE : Narrow<4, Small, "twice">;
def ADDI : Op<5, Unchecked, "addi"> { let Inst{15...4} = a{11...0}; }
def JUMP : Op<6, Unchecked, "jump"> { let Inst{15...4} = a{12...1}; }

// A family that is not defined here.
def : InstructionLength<6> { bits<8> Start = {?, ?, ?, ?, 1, 1, 1, 1}; }

def : ProcessorModel<"generic", NoSchedModel, []>;
def Trailing : Target;
