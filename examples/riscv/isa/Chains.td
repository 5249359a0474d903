// Operand modifiers, and what stands for several instructions.

//--- Modifiers -----------------------------------------------------------------------------------

// The low part is signed, so the high part is rounded to make up for it.
class High<string text> : OperandModifier<text> {
  let Bias = 0x800;
  let Shift = 12;
  let Width = 20;
}

class Low<string text> : OperandModifier<text> {
  let Width = 12;
  let IsSigned = true;
}

class HighDistance<string text> : High<text>, InRange<-2147485696, 2147481599> {
  let IsPCRelative = true;
}

def hi : High<"%hi">, InRange<-2147483648, 0xffffffff>;
def lo : Low<"%lo">;

def pcrel_hi : HighDistance<"%pcrel_hi">;
def call_hi  : HighDistance<"">;

let IsPaired = true in {
  def pcrel_lo : Low<"%pcrel_lo">;
  def call_lo  : Low<"">;
}

let NeedsLinker = true in {
  def got_pcrel_hi : High<"%got_pcrel_hi">;

  let IsThreadLocal = true in {
    def tls_ie_pcrel_hi : High<"%tls_ie_pcrel_hi">;
    def tls_gd_pcrel_hi : High<"%tls_gd_pcrel_hi">;
    def tprel_hi        : High<"%tprel_hi">;
    def tprel_lo        : Low<"%tprel_lo">;
    def tprel_add       : OperandModifier<"%tprel_add">;
  }
}

//--- Pseudo instructions -------------------------------------------------------------------------

def Symbol : Operand<i64>, PCRelative;

class Pseudo<dag outs, dag ins, string text, int size = 8> : Instruction {
  let Namespace = "RISCV";
  let OutOperandList = outs;
  let InOperandList = ins;
  let AsmString = text;
  let Size = size;
  let isPseudo = true;
  let hasSideEffects = false;
}

// Which chain is shortest depends on the value, so this one is computed in Rust.
def LI : Pseudo<(outs GPR:$rd), (ins i64imm:$value), "li $rd, $value">;
def : ComputedExpansion<(LI $rd, $value), "expandLi">;

multiclass Extending<Instruction right, int width> {
  def "" : Pseudo<(outs GPR:$rd), (ins GPR:$rs), Mnemonic<NAME>.Text # " $rd, $rs">;
  def : Expansion<(!cast<Instruction>(NAME) $rd, $rs),
                  [(SLLI $rd, $rs, !sub(64, width)), (right $rd, $rd, !sub(64, width))]>;
}

defm SEXT_B : Extending<SRAI, 8>;
defm SEXT_H : Extending<SRAI, 16>;
defm ZEXT_H : Extending<SRLI, 16>;
defm ZEXT_W : Extending<SRLI, 32>;

// The last operand only tells a linker what it could leave out.
def Marker : Integer<0, 0>;
def ADD_TPREL : Pseudo<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2, Marker:$marker),
                       "add $rd, $rs1, $rs2, $marker", 4>;
def ADD_UNSHORTENED : Arithmetic<OP, 0b000> { let isCodeGenOnly = true; }
def : Expansion<(ADD_TPREL $rd, $rs1, $rs2, ?), [(ADD_UNSHORTENED $rd, $rs1, $rs2)]>;

//--- Calls ---------------------------------------------------------------------------------------

let isCall = true in
  def CALL : Pseudo<(outs GPR:$link), (ins Symbol:$to), "call $link, $to">;

let isBranch = true, isBarrier = true, isTerminator = true in
  def JUMP : Pseudo<(outs GPR:$scratch), (ins Symbol:$to), "jump $to, $scratch">;

def : Expansion<(CALL $link, $to),
                [(AUIPC $link, (call_hi $to)), (JALR $link, $link, (call_lo $to))]>;
def : Expansion<(JUMP $scratch, $to),
                [(AUIPC $scratch, (call_hi $to)), (JALR X0, $scratch, (call_lo $to))]>;

foreach suffix = ["", "@plt"] in {
  def : Synonym<"call ${to}" # suffix, (CALL X1, Symbol:$to)>;
  def : Synonym<"tail ${to}" # suffix, (JUMP X6, Symbol:$to)>;
}

//--- Addresses, loads and stores -----------------------------------------------------------------

class Addressing<string name> : Pseudo<(outs GPR:$rd), (ins Symbol:$symbol), name # " $rd, $symbol">;

class InTwoSteps<Instruction pseudo, OperandModifier high, Instruction second>
    : Expansion<(pseudo $rd, $symbol),
                [(AUIPC $rd, (high $symbol)), (second $rd, $rd, (pcrel_lo $symbol))]>;

foreach name = ["LA", "LLA", "LGA", "LA_TLS_IE", "LA_TLS_GD"] in
  def name : Addressing<Mnemonic<name>.Text>;

def : InTwoSteps<LA,        got_pcrel_hi,    LD>, Requires<[IsPic]>;
def : InTwoSteps<LA,        pcrel_hi,        ADDI>;
def : InTwoSteps<LLA,       pcrel_hi,        ADDI>;
def : InTwoSteps<LGA,       got_pcrel_hi,    LD>;
def : InTwoSteps<LA_TLS_IE, tls_ie_pcrel_hi, LD>;
def : InTwoSteps<LA_TLS_GD, tls_gd_pcrel_hi, ADDI>;

// The address of a device is the same wherever the code lies.
def FixedAddress : Operand<i64>, KnownAtOnce;
foreach name = ["la", "lla"] in
  def : Synonym<name # " $rd, $address", (LI GPR:$rd, FixedAddress:$address)>;

foreach load = [LB, LH, LW, LD, LBU, LHU, LWU] in {
  defvar name = !cast<string>(load);
  def name # "_SYMBOL" : Addressing<Mnemonic<name>.Text> { let mayLoad = true; }
  def : InTwoSteps<!cast<Instruction>(name # "_SYMBOL"), pcrel_hi, load>;
}

// These need another register for the address.
multiclass WithScratch<Instruction access, RegisterClass value> {
  def "" : Pseudo<(outs GPR:$scratch), (ins value:$r, Symbol:$symbol),
                  Mnemonic<!cast<string>(access)>.Text # " $r, $symbol, $scratch"> {
    let Predicates = access.Predicates;
    let mayLoad = access.mayLoad;
    let mayStore = access.mayStore;
  }
  def : Expansion<(!cast<Instruction>(NAME) $scratch, $r, $symbol),
                  [(AUIPC $scratch, (pcrel_hi $symbol)), (access $r, $scratch, (pcrel_lo $symbol))]>;
}

foreach access = [SB, SH, SW, SD] in
  defm access # "_SYMBOL" : WithScratch<access, GPR>;
foreach access = [FLW, FLD, FSW, FSD] in
  defm access # "_SYMBOL" : WithScratch<access, FPR>;

//--- Branches that cannot reach ------------------------------------------------------------------

// The opposite branch steps over a jump.
foreach short = [[BEQ, C_BNEZ], [BNE, C_BEQZ]] in {
  defvar branch = short[0];
  defvar opposite = short[1];
  def : FarForm<(branch GPRC:$r, X0, $to), [(opposite $r, 6), (JAL X0, $to)]>, Requires<[HasC]>;
  def : FarForm<(branch X0, GPRC:$r, $to), [(opposite $r, 6), (JAL X0, $to)]>, Requires<[HasC]>;
}

foreach pair = [[BEQ, BNE], [BLT, BGE], [BLTU, BGEU]] in
  foreach i = [0, 1] in {
    defvar branch = pair[i];
    defvar opposite = pair[!sub(1, i)];
    def : FarForm<(branch $a, $b, $to), [(opposite $a, $b, 8), (JAL X0, $to)]>;
  }

def : NoOperation<(ADDI X0, X0, 0)>;
def : NoOperation<(C_NOP)>, Requires<[HasC]>;
