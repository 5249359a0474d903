// Waiting. Nothing stalls a read of a register that memory has yet to fill: the program waits until
// few enough accesses are outstanding in a counter.
//
//   s_waitcnt vmcnt(0) lgkmcnt(0)        up to gfx11
//   s_wait_loadcnt 0x0                   on gfx12

//--- Operands ------------------------------------------------------------------------------------

// A counter is always at or below its greatest value, so that waits for nothing.
class Counter<int width, int greatest = !sub(!shl(1, width), 1)>
    : Operand<i32>, InRange<0, greatest>, WithDefault<greatest> {
  let OperandType = "OPERAND_IMMEDIATE";
}

def Counter3 : Counter<3>;
def Counter4 : Counter<4>;
def Counter6 : Counter<6>;

def CountersSyntax : AsmOperandClass {
  let Name = "Counters";
  let DiagnosticString = "expected one or more of vmcnt(N), expcnt(N) and lgkmcnt(N)";
}

class Counters<Counter vm, Counter lgkm> : Operand<i32> {
  let MIOperandInfo = (ops vm, Counter3, lgkm);
  let ParserMatchClass = CountersSyntax;
  let PrintMethod = "printCounters";
}

def Counters_gfx6  : Counters<Counter4, Counter4>;
def Counters_gfx9  : Counters<Counter6, Counter4>;
def Counters_gfx10 : Counters<Counter6, Counter6>;

class WaitFor<Counters counters>
    : Signature<(outs), (ins (counters $vmcnt, $expcnt, $lgkmcnt):$counters), "$counters">;

// The two counters of gfx12's arithmetic that lowering waits on, a bit each: scalar instructions that
// have yet to write a register, and vector ones that have yet to write vcc. At least one is 0.
def AluCountersSyntax : AsmOperandClass {
  let Name = "AluCounters";
  let DiagnosticString = "expected depctr_sa_sdst(0), depctr_va_vcc(0) or both";
}

def AluCounters : Operand<i32>, InRange<0, 2> {
  let OperandType = "OPERAND_IMMEDIATE";
  let ParserMatchClass = AluCountersSyntax;
  let PrintMethod = "printAluCounters";
}

class Counted<Operand count> : Signature<(outs), (ins count:$count), "$count">;

def WaitCount : Unsigned<6>, Hex;
def IdleCount : Unsigned<3>;  // One less than the number of wait states.

//--- Encodings -----------------------------------------------------------------------------------

class SOPP<AluPseudo pseudo, VectorFamily family, bits<7> opcode> : AluReal<pseudo, family, 4> {
  bits<32> Inst;

  let Inst{15...0}  = 0;
  let Inst{22...16} = opcode;
  let Inst{31...23} = 0b101111111;
}

class CountReal<AluPseudo pseudo, VectorFamily family, bits<7> opcode>
    : SOPP<pseudo, family, opcode> {
  bits<16> count;
  let Inst{15...0} = count;
}

class WaitReal<AluPseudo pseudo, VectorFamily family, bits<7> opcode, Counters counters>
    : SOPP<pseudo, family, opcode> {
  let InOperandList = WaitFor<counters>.Sources;

  bits<6> vmcnt;
  bits<3> expcnt;
  bits<6> lgkmcnt;
}

// gfx9 and gfx10 each widened a counter into spare bits, and gfx11 laid them out afresh.
class Wait_gfx6<AluPseudo pseudo, VectorFamily family, Counters counters = Counters_gfx6>
    : WaitReal<pseudo, family, 0x0c, counters> {
  let Inst{3...0}  = vmcnt{3...0};
  let Inst{6...4}  = expcnt;
  let Inst{11...8} = lgkmcnt{3...0};
}

class Wait_gfx9<AluPseudo pseudo, VectorFamily family, Counters counters = Counters_gfx9>
    : Wait_gfx6<pseudo, family, counters> {
  let Inst{15...14} = vmcnt{5...4};
}

class Wait_gfx10<AluPseudo pseudo> : Wait_gfx9<pseudo, GFX10, Counters_gfx10> {
  let Inst{13...12} = lgkmcnt{5...4};
}

class Wait_gfx11<AluPseudo pseudo> : WaitReal<pseudo, GFX11, 0x09, Counters_gfx10> {
  let Inst{2...0}   = expcnt;
  let Inst{9...4}   = lgkmcnt;
  let Inst{15...10} = vmcnt;
}

class AluWait<AluPseudo pseudo> : SOPP<pseudo, GFX12, 0x08> {
  bits<2> count;
  let Inst{15...0} = 0xff9f;  // Every other counter is at its greatest.
  let Inst{1...0}  = count;
}

//--- Instructions --------------------------------------------------------------------------------

multiclass Counting<Operand count, list<int> row> {
  def "" : AluPseudo<AluNames<!tolower(NAME)>, Counted<count>, SALU>;
  foreach family = Having<row>.Families in
    def "_" # family.Name : CountReal<!cast<AluPseudo>(NAME), family, row[family.Column]>;
}

let hasSideEffects = true in {
  def S_WAITCNT : AluPseudo<AluNames<"s_waitcnt">, WaitFor<Counters_gfx10>, SALU>;
  foreach family = [GFX6, GFX8] in
    def S_WAITCNT_#family.Name : Wait_gfx6<S_WAITCNT, family>;
  foreach family = [GFX9, GFX90A, GFX942] in
    def S_WAITCNT_#family.Name : Wait_gfx9<S_WAITCNT, family>;
  def S_WAITCNT_gfx10 : Wait_gfx10<S_WAITCNT>;
  def S_WAITCNT_gfx11 : Wait_gfx11<S_WAITCNT>;

  def S_WAIT_ALU : AluPseudo<AluNames<"s_wait_alu">, Counted<AluCounters>, SALU>;
  def S_WAIT_ALU_gfx12 : AluWait<S_WAIT_ALU>;

  defm S_WAIT_LOADCNT : Counting<WaitCount, Same<0x40, [GFX12]>.Row>;
  defm S_WAIT_DSCNT   : Counting<WaitCount, Same<0x46, [GFX12]>.Row>;
  defm S_NOP          : Counting<IdleCount, GCN<0x00, 0x00>.Row>;
}
