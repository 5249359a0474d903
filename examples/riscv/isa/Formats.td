// The six layouts of a 32-bit instruction. Fields are listed from the high bits down.

// Major opcodes.
defvar LOAD      = 0b0000011;
defvar LOAD_FP   = 0b0000111;
defvar MISC_MEM  = 0b0001111;
defvar OP_IMM    = 0b0010011;
defvar OP_IMM_32 = 0b0011011;
defvar STORE     = 0b0100011;
defvar STORE_FP  = 0b0100111;
defvar AMO       = 0b0101111;
defvar OP        = 0b0110011;
defvar OP_32     = 0b0111011;
defvar OP_FP     = 0b1010011;
defvar BRANCH    = 0b1100011;
defvar SYSTEM    = 0b1110011;

class Format<bits<7> major, dag outs, dag ins, string text> : Instruction {
  let Namespace = "RISCV";
  let OutOperandList = outs;
  let InOperandList = ins;
  let AsmString = text;
  let Size = 4;
  let mayLoad = false;
  let mayStore = false;
  let hasSideEffects = false;

  bits<32> Inst;
  let Inst{6...0} = major;
}

class RType<bits<7> major, bits<3> funct3, bits<7> funct7, dag ins, string text>
    : Format<major, (outs GPR:$rd), ins, text> {
  bits<5> rd;
  bits<5> rs1;
  bits<5> rs2;
  let Inst{31...25} = funct7;
  let Inst{24...20} = rs2;
  let Inst{19...15} = rs1;
  let Inst{14...12} = funct3;
  let Inst{11...7}  = rd;
}

class IType<bits<7> major, bits<3> funct3, Operand immediate, string text>
    : Format<major, (outs GPR:$rd), (ins GPR:$rs1, immediate:$imm), text> {
  bits<5> rd;
  bits<5> rs1;
  bits<12> imm;
  let Inst{31...20} = imm;
  let Inst{19...15} = rs1;
  let Inst{14...12} = funct3;
  let Inst{11...7}  = rd;
}

class SType<bits<7> major, bits<3> funct3, string text, RegisterClass stored = GPR>
    : Format<major, (outs), (ins stored:$rs2, GPR:$rs1, StoreOffset:$imm), text> {
  bits<5> rs1;
  bits<5> rs2;
  bits<12> imm;
  let Inst{31...25} = imm{11...5};
  let Inst{24...20} = rs2;
  let Inst{19...15} = rs1;
  let Inst{14...12} = funct3;
  let Inst{11...7}  = imm{4...0};
}

class BType<bits<7> major, bits<3> funct3, string text>
    : Format<major, (outs), (ins GPR:$rs1, GPR:$rs2, BranchTarget:$target), text> {
  bits<5> rs1;
  bits<5> rs2;
  bits<13> target;
  let Inst{31...25} = target{12, 10...5};
  let Inst{24...20} = rs2;
  let Inst{19...15} = rs1;
  let Inst{14...12} = funct3;
  let Inst{11...7}  = target{4...1, 11};
}

class UType<bits<7> major, string text> : Format<major, (outs GPR:$rd), (ins Uimm20:$imm), text> {
  bits<5> rd;
  bits<20> imm;
  let Inst{31...12} = imm;
  let Inst{11...7}  = rd;
}

class JType<bits<7> major, string text>
    : Format<major, (outs GPR:$rd), (ins JumpTarget:$target), text> {
  bits<5> rd;
  bits<21> target;
  let Inst{31...12} = target{20, 10...1, 11, 19...12};
  let Inst{11...7}  = rd;
}

// `AMOADD_W_AQ` is written `amoadd.w.aq`.
class Mnemonic<string name> {
  string Text = !tolower(!subst("_", ".", name));
}
