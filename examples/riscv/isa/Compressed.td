// The C extension: instructions of 16 bits, and the ones of 32 that each is a short form of.

def GPRC      : RegisterClass<"RISCV", [i64], 64, (sequence "X%u", 8, 15)>;
def FPRC      : RegisterClass<"RISCV", [f64], 64, (sequence "F%u", 8, 15)>;
def GPRNoX0   : RegisterClass<"RISCV", [i64], 64, (sub GPR, X0)>;
def GPRNoX2   : RegisterClass<"RISCV", [i64], 64, (sub GPR, X2)>;
def GPRNoX0X2 : RegisterClass<"RISCV", [i64], 64, (sub GPR, X0, X2)>;
def SP        : RegisterClass<"RISCV", [i64], 64, (add X2)>;

class Nonzero<int min, int max, int step = 1>
    : Integer<min, max>, OneOf<!listremove(!range(min, !add(max, 1), step), [0])>;

def Simm6             : TwosComplement<6>;
def NonzeroSimm6      : Nonzero<-32, 31>;
def SmallPositive     : Integer<1, 31>;
def SmallNegative     : Integer<-32, -1>;
def NonzeroShift      : Integer<1, 63>;
def StackStep         : Nonzero<-512, 496, 16>;
def StackAddress      : Integer<4, 1020>;
def WordOffset        : Integer<0, 124>;
def DoubleOffset      : Integer<0, 248>;
def StackWordOffset   : Integer<0, 252>;
def StackDoubleOffset : Integer<0, 504>;
def NegativeUpper     : Integer<0xfffe0, 0xfffff>;
def ShortBranchTarget : Displacement<9>;
def ShortJumpTarget   : Displacement<12>;

class Short<bits<2> quadrant, bits<3> funct3, dag outs, dag ins, string operands> : Instruction {
  let Namespace = "RISCV";
  let OutOperandList = outs;
  let InOperandList = ins;
  let AsmString = Mnemonic<NAME>.Text # !if(!empty(operands), "", " " # operands);
  let Predicates = [HasC];
  let Size = 2;
  let mayLoad = false;
  let mayStore = false;
  let hasSideEffects = false;

  bits<16> Inst;
  let Inst{15...13} = funct3;
  let Inst{1...0}   = quadrant;
}

//--- Loads and stores ----------------------------------------------------------------------------

class ShortAccess<bits<2> quadrant, bits<3> funct3, RegisterClass value, RegisterClass base,
                  Operand offset>
    : Short<quadrant, funct3, (outs), (ins), "$r, $imm($rs1)"> {
  defvar stores = funct3{2};
  let OutOperandList = !if(stores, (outs), (outs value:$r));
  let InOperandList = !con(!if(stores, (ins value:$r), (ins)), (ins base:$rs1, offset:$imm));
  let Predicates = !if(!eq(funct3{1}, 1), [HasC], [HasC, HasD]);
  let mayLoad = !not(stores);
  let mayStore = stores;

  bits<5> r;
  bits<9> imm;
}

class NearAccess<bits<3> funct3, RegisterClass value, Operand offset>
    : ShortAccess<0b00, funct3, value, GPRC, offset> {
  bits<3> rs1;
  let Inst{12...10} = imm{5...3};
  let Inst{9...7}   = rs1;
  let Inst{6...5}   = !if(!eq(offset, WordOffset), imm{2, 6}, imm{7...6});
  let Inst{4...2}   = r{2...0};
}

class StackLoad<bits<3> funct3, RegisterClass value, Operand offset>
    : ShortAccess<0b10, funct3, value, SP, offset> {
  let Inst{12}     = imm{5};
  let Inst{11...7} = r;
  let Inst{6...2}  = !if(!eq(offset, StackWordOffset), imm{4...2, 7...6}, imm{4...3, 8...6});
}

class StackStore<bits<3> funct3, RegisterClass value, Operand offset>
    : ShortAccess<0b10, funct3, value, SP, offset> {
  let Inst{12...7} = !if(!eq(offset, StackWordOffset), imm{5...2, 7...6}, imm{5...3, 8...6});
  let Inst{6...2}  = r;
}

def C_FLD : NearAccess<0b001, FPRC, DoubleOffset>;
def C_LW  : NearAccess<0b010, GPRC, WordOffset>;
def C_LD  : NearAccess<0b011, GPRC, DoubleOffset>;
def C_FSD : NearAccess<0b101, FPRC, DoubleOffset>;
def C_SW  : NearAccess<0b110, GPRC, WordOffset>;
def C_SD  : NearAccess<0b111, GPRC, DoubleOffset>;

def C_FLDSP : StackLoad<0b001, FPR, StackDoubleOffset>;
def C_LWSP  : StackLoad<0b010, GPRNoX0, StackWordOffset>;
def C_LDSP  : StackLoad<0b011, GPRNoX0, StackDoubleOffset>;
def C_FSDSP : StackStore<0b101, FPR, StackDoubleOffset>;
def C_SWSP  : StackStore<0b110, GPR, StackWordOffset>;
def C_SDSP  : StackStore<0b111, GPR, StackDoubleOffset>;

foreach forms = [[FLD, C_FLD, C_FLDSP], [LW, C_LW, C_LWSP], [LD, C_LD, C_LDSP],
                 [FSD, C_FSD, C_FSDSP], [SW, C_SW, C_SWSP], [SD, C_SD, C_SDSP]] in
  foreach short = !tail(forms) in
    def : CompressPat<!setdagop((ins $r, $base, $offset), forms[0]), (short $r, $base, $offset),
                      short.Predicates>;

//--- Arithmetic ----------------------------------------------------------------------------------

// A register, and a number of six bits.
class WithSmall<bits<2> quadrant, bits<3> funct3, RegisterClass result, dag ins>
    : Short<quadrant, funct3, (outs result:$rd), ins, "$rd, $imm"> {
  bits<5> rd;
  bits<20> imm;
  let Inst{12}     = imm{5};
  let Inst{11...7} = rd;
  let Inst{6...2}  = imm{4...0};
}

class InPlace<bits<2> quadrant, bits<3> funct3, RegisterClass registers, Operand small>
    : WithSmall<quadrant, funct3, registers, (ins registers:$old, small:$imm)> {
  let Constraints = "$rd = $old";
}

class NearInPlace<bits<2> funct2, Operand small> : InPlace<0b01, 0b100, GPRC, small> {
  let Inst{11...10} = funct2;
}

class NearPair<bit isWord, bits<2> funct2>
    : Short<0b01, 0b100, (outs GPRC:$rd), (ins GPRC:$old, GPRC:$rs2), "$rd, $rs2"> {
  let Constraints = "$rd = $old";
  bits<3> rd;
  bits<3> rs2;
  let Inst{12...2} = {isWord, 0b11, rd, funct2, rs2};
}

// Two whole registers, either of which may be fixed at zero.
class Pair<bit funct1, dag outs, dag ins, string operands> : Short<0b10, 0b100, outs, ins, operands> {
  bits<5> rd;
  bits<5> rs2;
  let Inst{12...2} = {funct1, rd, rs2};
}

def C_ADDI  : InPlace<0b01, 0b000, GPRNoX0, Simm6>;
def C_ADDIW : InPlace<0b01, 0b001, GPRNoX0, Simm6>;
def C_SLLI  : InPlace<0b10, 0b000, GPR, Shift64>;
def C_SRLI  : NearInPlace<0b00, Shift64>;
def C_SRAI  : NearInPlace<0b01, Shift64>;
def C_ANDI  : NearInPlace<0b10, Simm6>;
def C_LI    : WithSmall<0b01, 0b010, GPR, (ins Simm6:$imm)>;

// Its six bits are signed, and are written as the twenty of `lui`.
def C_LUI : WithSmall<0b01, 0b011, GPRNoX2, (ins SmallPositive:$imm)> { let imm{19...5} = 0; }
def C_LUI_NEGATIVE : WithSmall<0b01, 0b011, GPRNoX2, (ins NegativeUpper:$imm)> {
  let AsmString = C_LUI.AsmString;
  let imm{19...5} = -1;
}

def C_ADDI16SP : InPlace<0b01, 0b011, SP, StackStep> {
  let Inst{12}    = imm{9};
  let Inst{6...2} = imm{4, 6, 8...7, 5};
}

def C_ADDI4SPN : Short<0b00, 0b000, (outs GPRC:$rd), (ins SP:$rs1, StackAddress:$imm), "$rd, $rs1, $imm"> {
  bits<3> rd;
  bits<10> imm;
  let Inst{12...2} = {imm{5...4, 9...6, 2, 3}, rd};
}

def C_SUB  : NearPair<0, 0b00>;
def C_XOR  : NearPair<0, 0b01>;
def C_OR   : NearPair<0, 0b10>;
def C_AND  : NearPair<0, 0b11>;
def C_SUBW : NearPair<1, 0b00>;
def C_ADDW : NearPair<1, 0b01>;

def C_MV  : Pair<0, (outs GPR:$rd), (ins GPRNoX0:$rs2), "$rd, $rs2">;
def C_ADD : Pair<1, (outs GPR:$rd), (ins GPR:$old, GPRNoX0:$rs2), "$rd, $rs2"> {
  let Constraints = "$rd = $old";
}

def C_NOP : Short<0b01, 0b000, (outs), (ins), ""> { let Inst{12...2} = 0; }
def C_NOP_HINT : WithSmall<0b01, 0b000, GPR, (ins NonzeroSimm6:$imm)> {
  let OutOperandList = (outs);
  let AsmString = "c.nop $imm";
  let rd = 0;
}

// What has no effect is a hint, and so no short form: a result in x0, or a shift by 0.
class Shortens<dag long, dag short> : CompressPat<long, short, [HasC]>;
class AlsoShortens<dag long, dag short> : Shortens<long, short> { let isCompressOnly = true; }

def : Shortens<(ADDI $rd, $sp, $imm),  (C_ADDI4SPN $rd, $sp, $imm)>;
def : Shortens<(ADDI X0, X0, 0),       (C_NOP)>;
def : Shortens<(ADDI $rd, $rd, $imm),  (C_ADDI $rd, SmallPositive:$imm)>;
def : Shortens<(ADDI $rd, $rd, $imm),  (C_ADDI $rd, SmallNegative:$imm)>;
def : Shortens<(ADDI $rd, X0, $imm),   (C_LI GPRNoX0:$rd, $imm)>;
def : Shortens<(ADDI $rd, $rd, $imm),  (C_ADDI16SP $rd, $imm)>;
def : Shortens<(ADDI $rd, $rs, 0),     (C_MV GPRNoX0:$rd, $rs)>;
def : Shortens<(ADDIW $rd, $rd, $imm), (C_ADDIW $rd, $imm)>;
def : Shortens<(LUI $rd, $imm),        (C_LUI GPRNoX0X2:$rd, $imm)>;
def : Shortens<(LUI $rd, $imm),        (C_LUI_NEGATIVE GPRNoX0X2:$rd, $imm)>;
def : Shortens<(SLLI $rd, $rd, $by),   (C_SLLI GPRNoX0:$rd, NonzeroShift:$by)>;
def : Shortens<(SRLI $rd, $rd, $by),   (C_SRLI $rd, NonzeroShift:$by)>;
def : Shortens<(SRAI $rd, $rd, $by),   (C_SRAI $rd, NonzeroShift:$by)>;
def : Shortens<(ANDI $rd, $rd, $imm),  (C_ANDI $rd, $imm)>;
def : Shortens<(SUB $rd, $rd, $rs),    (C_SUB $rd, $rs)>;
def : Shortens<(SUBW $rd, $rd, $rs),   (C_SUBW $rd, $rs)>;

def : AlsoShortens<(ADDIW $rd, X0, $imm), (C_LI GPRNoX0:$rd, $imm)>;
def : AlsoShortens<(ADD $rd, X0, $rs),    (C_MV GPRNoX0:$rd, $rs)>;
def : AlsoShortens<(ADD $rd, $rs, X0),    (C_MV GPRNoX0:$rd, $rs)>;

multiclass Commuting<Instruction long, Instruction short, RegisterClass result = GPRC> {
  def : Shortens<(long $rd, $rd, $rs),     (short result:$rd, $rs)>;
  def : AlsoShortens<(long $rd, $rs, $rd), (short result:$rd, $rs)>;
}

defm : Commuting<XOR,  C_XOR>;
defm : Commuting<OR,   C_OR>;
defm : Commuting<AND,  C_AND>;
defm : Commuting<ADDW, C_ADDW>;
defm : Commuting<ADD,  C_ADD, GPRNoX0>;

//--- Control -------------------------------------------------------------------------------------

class ShortBranch<bits<3> funct3>
    : Short<0b01, funct3, (outs), (ins GPRC:$rs1, ShortBranchTarget:$target), "$rs1, $target"> {
  bits<3> rs1;
  bits<9> target;
  let Inst{12...2} = {target{8, 4...3}, rs1, target{7...6, 2...1, 5}};
}

let isBranch = true, isTerminator = true in {
  def C_BEQZ : ShortBranch<0b110>;
  def C_BNEZ : ShortBranch<0b111>;

  let isBarrier = true in {
    def C_J : Short<0b01, 0b101, (outs), (ins ShortJumpTarget:$target), "$target"> {
      bits<12> target;
      let Inst{12...2} = target{11, 4, 9...8, 10, 6, 7, 3...1, 5};
    }
    let isIndirectBranch = true, rs2 = 0 in
      def C_JR : Pair<0, (outs), (ins GPRNoX0:$rd), "$rd">;
  }
}

let isCall = true, Defs = [X1], rs2 = 0 in
  def C_JALR : Pair<1, (outs), (ins GPRNoX0:$rd), "$rd">;

let hasSideEffects = true in {
  def C_EBREAK : Short<0b10, 0b100, (outs), (ins), ""> { let Inst{12...2} = 0x400; }
  def C_UNIMP  : Short<0b00, 0b000, (outs), (ins), ""> { let Inst{12...2} = 0; }
}

multiclass AgainstZeros<Instruction long, Instruction short> {
  def : Shortens<(long $rs, X0, $to),     (short $rs, $to)>;
  def : AlsoShortens<(long X0, $rs, $to), (short $rs, $to)>;
}

defm : AgainstZeros<BEQ, C_BEQZ>;
defm : AgainstZeros<BNE, C_BNEZ>;

def : Shortens<(JAL X0, $to),      (C_J $to)>;
def : Shortens<(JALR X0, $base, 0), (C_JR $base)>;
def : Shortens<(JALR X1, $base, 0), (C_JALR $base)>;
def : Shortens<(EBREAK),           (C_EBREAK)>;
def : Shortens<(UNIMP),            (C_UNIMP)>;
