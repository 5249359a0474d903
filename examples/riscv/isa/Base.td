// RV64I. Each instruction's mnemonic is its name.

class Arithmetic<bits<7> major, bits<3> funct3, bits<7> funct7 = 0>
    : RType<major, funct3, funct7, (ins GPR:$rs1, GPR:$rs2),
            Mnemonic<NAME>.Text # " $rd, $rs1, $rs2">;

class WithImmediate<bits<7> major, bits<3> funct3, Operand immediate = Simm12>
    : IType<major, funct3, immediate, Mnemonic<NAME>.Text # " $rd, $rs1, $imm">;

// A shift's amount takes only the low bits of the immediate.
class Shift<bits<3> funct3, bits<6> funct6 = 0> : WithImmediate<OP_IMM, funct3, Shift64> {
  let Inst{31...26} = funct6;
}

class ShiftWord<bits<3> funct3, bits<7> funct7 = 0> : WithImmediate<OP_IMM_32, funct3, Shift32> {
  let Inst{31...25} = funct7;
}

class Load<bits<3> funct3> : IType<LOAD, funct3, Simm12, Mnemonic<NAME>.Text # " $rd, $imm($rs1)"> {
  let mayLoad = true;
}

class Store<bits<3> funct3> : SType<STORE, funct3, Mnemonic<NAME>.Text # " $rs2, $imm($rs1)"> {
  let mayStore = true;
}

class Branch<bits<3> funct3> : BType<BRANCH, funct3, Mnemonic<NAME>.Text # " $rs1, $rs2, $target"> {
  let isBranch = true;
  let isTerminator = true;
}

// An I-type instruction that names no register.
class Effect<bits<7> major, dag ins, string text> : Format<major, (outs), ins, text> {
  let hasSideEffects = true;
  let Inst{19...7} = 0;
}

class Fixed<bits<7> major, bits<12> funct12> : Effect<major, (ins), Mnemonic<NAME>.Text> {
  let Inst{31...20} = funct12;
}

def LUI   : UType<0b0110111, "lui $rd, $imm">;
def AUIPC : UType<0b0010111, "auipc $rd, $imm">;

let isCall = true in {
  def JAL  : JType<0b1101111, "jal $rd, $target">;
  def JALR : IType<0b1100111, 0b000, Simm12, "jalr $rd, $imm($rs1)">;
}

// Without a return address they only jump, and a jump to the return address returns.
def : FlowPattern<(JAL X0, ?), FlowJumps>;
def : FlowPattern<(JALR X0, X1, 0), FlowReturns>;
def : FlowPattern<(JALR X0, ?, ?), FlowJumps>;

def BEQ  : Branch<0b000>;
def BNE  : Branch<0b001>;
def BLT  : Branch<0b100>;
def BGE  : Branch<0b101>;
def BLTU : Branch<0b110>;
def BGEU : Branch<0b111>;

def LB  : Load<0b000>;
def LH  : Load<0b001>;
def LW  : Load<0b010>;
def LD  : Load<0b011>;
def LBU : Load<0b100>;
def LHU : Load<0b101>;
def LWU : Load<0b110>;

def SB : Store<0b000>;
def SH : Store<0b001>;
def SW : Store<0b010>;
def SD : Store<0b011>;

def ADDI  : WithImmediate<OP_IMM, 0b000>;
def SLTI  : WithImmediate<OP_IMM, 0b010>;
def SLTIU : WithImmediate<OP_IMM, 0b011>;
def XORI  : WithImmediate<OP_IMM, 0b100>;
def ORI   : WithImmediate<OP_IMM, 0b110>;
def ANDI  : WithImmediate<OP_IMM, 0b111>;
def ADDIW : WithImmediate<OP_IMM_32, 0b000>;

def SLLI  : Shift<0b001>;
def SRLI  : Shift<0b101>;
def SRAI  : Shift<0b101, 0b010000>;
def SLLIW : ShiftWord<0b001>;
def SRLIW : ShiftWord<0b101>;
def SRAIW : ShiftWord<0b101, 0b0100000>;

let isCommutable = true in {
  def ADD  : Arithmetic<OP, 0b000>;
  def XOR  : Arithmetic<OP, 0b100>;
  def OR   : Arithmetic<OP, 0b110>;
  def AND  : Arithmetic<OP, 0b111>;
  def ADDW : Arithmetic<OP_32, 0b000>;
}
def SUB  : Arithmetic<OP, 0b000, 0b0100000>;
def SLL  : Arithmetic<OP, 0b001>;
def SLT  : Arithmetic<OP, 0b010>;
def SLTU : Arithmetic<OP, 0b011>;
def SRL  : Arithmetic<OP, 0b101>;
def SRA  : Arithmetic<OP, 0b101, 0b0100000>;
def SUBW : Arithmetic<OP_32, 0b000, 0b0100000>;
def SLLW : Arithmetic<OP_32, 0b001>;
def SRLW : Arithmetic<OP_32, 0b101>;
def SRAW : Arithmetic<OP_32, 0b101, 0b0100000>;

def FENCE : Effect<MISC_MEM, (ins Accesses:$pred, Accesses:$succ), "fence $pred, $succ"> {
  bits<4> pred;
  bits<4> succ;
  let Inst{31...28} = 0;
  let Inst{27...24} = pred;
  let Inst{23...20} = succ;
}

def FENCE_TSO : Fixed<MISC_MEM, 0x833>;
def ECALL     : Fixed<SYSTEM, 0>;
def EBREAK    : Fixed<SYSTEM, 1>;
