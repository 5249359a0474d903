// Waiting. Nothing stalls a read of a register that memory has yet to fill: the program waits until
// few enough accesses are outstanding in a counter.
//
//   s_waitcnt vmcnt(0) lgkmcnt(0)        up to gfx11
//   s_wait_loadcnt 0x0                   on gfx12

//--- Operands ------------------------------------------------------------------------------------

// The most accesses that may still be outstanding in a counter, written `vmcnt(0)`.
class Count<string counter, int least, int greatest> : Integer<least, greatest>, Keyed<counter> {
  let TextAfterKey = "(";
  let TextAfterValue = ")";
}

// A counter never exceeds its greatest value, so that count is idle: it waits for nothing.
class IdleCount<string counter, int greatest> : Count<counter, greatest, greatest>;

class Counter<string counter, int greatest> : Count<counter, 0, greatest>, WithDefault<greatest> {
  Count Idle = !cast<Count>(NAME # "_Idle");
}

multiclass CounterOfWidth<string counter, int width> {
  defvar greatest = !sub(!shl(1, width), 1);
  def _Idle : IdleCount<counter, greatest>;
  def ""    : Counter<counter, greatest>;
}

defm VmCount4   : CounterOfWidth<"vmcnt", 4>;
defm VmCount6   : CounterOfWidth<"vmcnt", 6>;
defm ExpCount   : CounterOfWidth<"expcnt", 3>;
defm LgkmCount4 : CounterOfWidth<"lgkmcnt", 4>;
defm LgkmCount6 : CounterOfWidth<"lgkmcnt", 6>;

class WaitFor<Counter vm, Counter lgkm>
    : Signature<(outs), (ins vm:$vmcnt, ExpCount:$expcnt, lgkm:$lgkmcnt),
                "$vmcnt $expcnt $lgkmcnt">;

// The two counters of gfx12's arithmetic that lowering waits on: scalar instructions that have yet
// to write a register, and vector ones that have yet to write vcc.
def ScalarResultCount : Count<"depctr_sa_sdst", 0, 1>, Optional<1>;
def CarryCount        : Count<"depctr_va_vcc", 0, 1>, Optional<1>;

def WaitForAlu : Signature<(outs), (ins ScalarResultCount:$sa_sdst, CarryCount:$va_vcc),
                           "$sa_sdst$va_vcc">;

class Counted<Operand count> : Signature<(outs), (ins count:$count), "$count">;

def WaitCount : Unsigned<6>, Hex;
def NopCount  : Unsigned<3>;  // One less than the number of wait states.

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

class WaitReal<AluPseudo pseudo, VectorFamily family, bits<7> opcode, Counter vm, Counter lgkm>
    : SOPP<pseudo, family, opcode> {
  Counter Vm = vm;
  Counter Lgkm = lgkm;
  let InOperandList = WaitFor<vm, lgkm>.Sources;

  bits<6> vmcnt;
  bits<3> expcnt;
  bits<6> lgkmcnt;
}

// gfx9 and gfx10 each widened a counter into spare bits, and gfx11 laid them out afresh.
class Wait_gfx6<AluPseudo pseudo, VectorFamily family, Counter vm = VmCount4,
                Counter lgkm = LgkmCount4>
    : WaitReal<pseudo, family, 0x0c, vm, lgkm> {
  let Inst{3...0}  = vmcnt{3...0};
  let Inst{6...4}  = expcnt;
  let Inst{11...8} = lgkmcnt{3...0};
}

class Wait_gfx9<AluPseudo pseudo, VectorFamily family, Counter lgkm = LgkmCount4>
    : Wait_gfx6<pseudo, family, VmCount6, lgkm> {
  let Inst{15...14} = vmcnt{5...4};
}

class Wait_gfx10<AluPseudo pseudo> : Wait_gfx9<pseudo, GFX10, LgkmCount6> {
  let Inst{13...12} = lgkmcnt{5...4};
}

class Wait_gfx11<AluPseudo pseudo> : WaitReal<pseudo, GFX11, 0x09, VmCount6, LgkmCount6> {
  let Inst{2...0}   = expcnt;
  let Inst{9...4}   = lgkmcnt;
  let Inst{15...10} = vmcnt;
}

def NoAluCounter : RefusedValues<(ins 1:$sa_sdst, 1:$va_vcc), "sa_sdst",
                                 "it needs depctr_sa_sdst(0), depctr_va_vcc(0) or both">;

class AluWait<AluPseudo pseudo> : SOPP<pseudo, GFX12, 0x08>, Refusing<[NoAluCounter]> {
  let AsmString = "s_wait_alu" # pseudo.OperandText;

  bit sa_sdst;
  bit va_vcc;
  let Inst{15...0} = 0xff9f;  // Every other counter is at its greatest.
  let Inst{0}      = sa_sdst;
  let Inst{1}      = va_vcc;
}

//--- Instructions --------------------------------------------------------------------------------

multiclass Counting<Operand count, list<int> row> {
  def "" : AluPseudo<AluNames<!tolower(NAME)>, Counted<count>, SALU>;
  foreach family = Having<row>.Families in
    def "_" # family.Name : CountReal<!cast<AluPseudo>(NAME), family, row[family.Column]>;
}

let hasSideEffects = true in {
  def S_WAITCNT : AluPseudo<AluNames<"s_waitcnt">, WaitFor<VmCount6, LgkmCount6>, SALU>;
  foreach family = [GFX6, GFX8] in
    def S_WAITCNT_#family.Name : Wait_gfx6<S_WAITCNT, family>;
  foreach family = [GFX9, GFX90A, GFX942] in
    def S_WAITCNT_#family.Name : Wait_gfx9<S_WAITCNT, family>;
  def S_WAITCNT_gfx10 : Wait_gfx10<S_WAITCNT>;
  def S_WAITCNT_gfx11 : Wait_gfx11<S_WAITCNT>;

  def S_WAIT_ALU : AluPseudo<AluNames<"s_wait_alu">, WaitForAlu, SALU>;
  def S_WAIT_ALU_gfx12 : AluWait<S_WAIT_ALU>;

  defm S_WAIT_LOADCNT : Counting<WaitCount, Same<0x40, [GFX12]>.Row>;
  defm S_WAIT_DSCNT   : Counting<WaitCount, Same<0x46, [GFX12]>.Row>;
  defm S_NOP          : Counting<NopCount, GCN<0x00, 0x00>.Row>;
}

// An idle counter is left out, unless all three are idle. At least one is always written.
multiclass ShortWaits<WaitReal wait> {
  defvar vm = wait.Vm;
  defvar lgkm = wait.Lgkm;
  defvar anyVm = (wait vm:$vmcnt);
  defvar anyExp = (wait ExpCount:$expcnt);
  defvar anyLgkm = (wait lgkm:$lgkmcnt);
  defvar noVm = (wait vm.DefaultValue);
  defvar noExp = (wait ExpCount.DefaultValue);
  defvar noLgkm = (wait lgkm.DefaultValue);

  let Predicates = wait.Predicates in {
    let EmitPriority = 3 in
      def : InstAlias<wait.AsmString,
                      (wait vm.Idle:$vmcnt, ExpCount.Idle:$expcnt, lgkm.Idle:$lgkmcnt)>;
    let EmitPriority = 2 in {
      def : InstAlias<"s_waitcnt $vmcnt",         !con(anyVm, noExp,  noLgkm)>;
      def : InstAlias<"s_waitcnt $expcnt",        !con(noVm,  anyExp, noLgkm)>;
      def : InstAlias<"s_waitcnt $lgkmcnt",       !con(noVm,  noExp,  anyLgkm)>;
    }
    def : InstAlias<"s_waitcnt $vmcnt $expcnt",   !con(anyVm, anyExp, noLgkm)>;
    def : InstAlias<"s_waitcnt $vmcnt $lgkmcnt",  !con(anyVm, noExp,  anyLgkm)>;
    def : InstAlias<"s_waitcnt $expcnt $lgkmcnt", !con(noVm,  anyExp, anyLgkm)>;
  }
}

foreach wait = !instances<WaitReal>() in
  defm : ShortWaits<wait>;
