// Control and status registers, and the privileged instructions. Every processor has them.

class Names<list<string> names, int first> {
  list<Spelling> All = !foreach(i, !range(names), Spelling<names[i], !add(first, i)>);
}

// `prefix` and then each number from `first` to `last`, of which 0 would be at `base`.
class Numbered<string prefix, int base, int first, int last> {
  list<Spelling> All = !foreach(i, !range(first, !add(last, 1)), Spelling<prefix # i, !add(base, i)>);
}

def StatusRegister : Unsigned<12> {
  let Spellings = !listconcat(
    Names<["fflags", "frm", "fcsr"], 0x001>.All,
    Names<["cycle", "time", "instret"], 0xc00>.All,
    Numbered<"hpmcounter", 0xc00, 3, 31>.All,

    Names<["sstatus"], 0x100>.All,
    Names<["sie", "stvec", "scounteren"], 0x104>.All,
    Names<["senvcfg"], 0x10a>.All,
    Names<["sscratch", "sepc", "scause", "stval", "sip"], 0x140>.All,
    Names<["stimecmp"], 0x14d>.All,
    Names<["satp"], 0x180>.All,

    Names<["mvendorid", "marchid", "mimpid", "mhartid", "mconfigptr"], 0xf11>.All,
    Names<["mstatus", "misa", "medeleg", "mideleg", "mie", "mtvec", "mcounteren"], 0x300>.All,
    Names<["menvcfg"], 0x30a>.All,
    Names<["mcountinhibit"], 0x320>.All,
    Numbered<"mhpmevent", 0x320, 3, 31>.All,
    Names<["mscratch", "mepc", "mcause", "mtval", "mip"], 0x340>.All,
    !foreach(i, !range(0, 16, 2), Spelling<"pmpcfg" # i, !add(0x3a0, i)>),
    Numbered<"pmpaddr", 0x3b0, 0, 63>.All,
    [Spelling<"mcycle", 0xb00>, Spelling<"minstret", 0xb02>],
    Numbered<"mhpmcounter", 0xb00, 3, 31>.All);
}

def Uimm5 : Unsigned<5>;

class StatusAccess<bits<3> funct3, DAGOperand source>
    : IType<SYSTEM, funct3, StatusRegister, Mnemonic<NAME>.Text # " $rd, $imm, $rs1"> {
  let InOperandList = (ins StatusRegister:$imm, source:$rs1);
  let hasSideEffects = true;
}

def CSRRW  : StatusAccess<0b001, GPR>;
def CSRRS  : StatusAccess<0b010, GPR>;
def CSRRC  : StatusAccess<0b011, GPR>;
def CSRRWI : StatusAccess<0b101, Uimm5>;
def CSRRSI : StatusAccess<0b110, Uimm5>;
def CSRRCI : StatusAccess<0b111, Uimm5>;

// A write to `cycle`, which always traps.
def UNIMP   : Fixed<SYSTEM, 0xc00> { let Inst{14...12} = 0b001; }
def FENCE_I : Fixed<MISC_MEM, 0> { let Inst{14...12} = 0b001; }
def WFI     : Fixed<SYSTEM, 0x105>;

let isReturn = true, isBarrier = true, isTerminator = true in {
  def SRET : Fixed<SYSTEM, 0x102>;
  def MRET : Fixed<SYSTEM, 0x302>;
}

def SFENCE_VMA : RType<SYSTEM, 0b000, 0b0001001, (ins GPR:$rs1, GPR:$rs2), "sfence.vma $rs1, $rs2"> {
  let OutOperandList = (outs);
  let rd = 0;
  let hasSideEffects = true;
}

//--- Aliases -------------------------------------------------------------------------------------

def : Shorthand<"sfence.vma",          (SFENCE_VMA X0, X0)>;
def : Shorthand<"sfence.vma $address", (SFENCE_VMA GPR:$address, X0)>;

// A register that has mnemonics of its own is printed with those.
class OwnMnemonic<string text, dag meaning, list<Predicate> predicates = [HasF]>
    : Shorthand<text, meaning>, Requires<predicates> {
  let EmitPriority = !add(2, FixedOperands<meaning>.Count);
}

multiclass FloatStatus<string name, int number> {
  def : OwnMnemonic<"fr" # name # " $to",        (CSRRS GPR:$to, number, X0)>;
  def : OwnMnemonic<"fs" # name # " $from",      (CSRRW X0, number, GPR:$from)>;
  def : OwnMnemonic<"fs" # name # " $to, $from", (CSRRW GPR:$to, number, GPR:$from)>;
  if !ne(name, "csr") then {
    def : OwnMnemonic<"fs" # name # "i $value",      (CSRRWI X0, number, Uimm5:$value)>;
    def : OwnMnemonic<"fs" # name # "i $to, $value", (CSRRWI GPR:$to, number, Uimm5:$value)>;
  }
}

defm : FloatStatus<"flags", 1>;
defm : FloatStatus<"rm",    2>;
defm : FloatStatus<"csr",   3>;

def : OwnMnemonic<"rdcycle $to",   (CSRRS GPR:$to, 0xc00, X0), []>;
def : OwnMnemonic<"rdtime $to",    (CSRRS GPR:$to, 0xc01, X0), []>;
def : OwnMnemonic<"rdinstret $to", (CSRRS GPR:$to, 0xc02, X0), []>;

def : Shorthand<"csrr $to, $csr", (CSRRS GPR:$to, StatusRegister:$csr, X0)>;

// Without a result, and with a number where the mnemonic says a register.
multiclass StatusChange<string name, Instruction byRegister, Instruction byNumber> {
  def : Shorthand<"csr" # name # " $csr, $from",       (byRegister X0, StatusRegister:$csr, GPR:$from)>;
  def : Shorthand<"csr" # name # "i $csr, $value",     (byNumber X0, StatusRegister:$csr, Uimm5:$value)>;
  def : Synonym<"csr" # name # " $csr, $value",        (byNumber X0, StatusRegister:$csr, Uimm5:$value)>;
  def : Synonym<"csrr" # name # " $to, $csr, $value", (byNumber GPR:$to, StatusRegister:$csr, Uimm5:$value)>;
}

defm : StatusChange<"w", CSRRW, CSRRWI>;
defm : StatusChange<"s", CSRRS, CSRRSI>;
defm : StatusChange<"c", CSRRC, CSRRCI>;
