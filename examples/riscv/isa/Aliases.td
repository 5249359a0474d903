// The pseudoinstructions of the RISC-V assembly manual that stand for one instruction.

class FixedOperands<dag meaning> {
  int Count = !size(!filter(i, !range(!size(meaning)), !not(!initialized(!getdagname(meaning, i)))));
}

// The more operands a shorthand fixes, the more the printer prefers it. Among equals, the first wins.
class Shorthand<string text, dag meaning> : InstAlias<text, meaning> {
  let EmitPriority = FixedOperands<meaning>.Count;
}

// Read, but never printed.
class Synonym<string text, dag meaning> : InstAlias<text, meaning> {
  let EmitPriority = 0;
}

//--- Arithmetic ----------------------------------------------------------------------------------

class WithConstant<string name, Instruction op, int constant>
    : Shorthand<name # " $to, $from", (op GPR:$to, GPR:$from, constant)>;
class ZeroOnRight<string name, Instruction op>
    : Shorthand<name # " $to, $from", (op GPR:$to, GPR:$from, X0)>;
class ZeroOnLeft<string name, Instruction op>
    : Shorthand<name # " $to, $from", (op GPR:$to, X0, GPR:$from)>;
class Swapped<string name, Instruction op>
    : Synonym<name # " $to, $a, $b", (op GPR:$to, GPR:$b, GPR:$a)>;

def : Shorthand<"li $to, $value", (ADDI GPR:$to, X0, Simm12:$value)>;

def : WithConstant<"mv",     ADDI,  0>;
def : WithConstant<"not",    XORI,  -1>;
def : WithConstant<"seqz",   SLTIU, 1>;
def : WithConstant<"sext.w", ADDIW, 0>;
def : WithConstant<"zext.b", ANDI,  255>;

def : ZeroOnRight<"sltz", SLT>;
def : ZeroOnLeft<"neg",   SUB>;
def : ZeroOnLeft<"negw",  SUBW>;
def : ZeroOnLeft<"sgtz",  SLT>;
def : ZeroOnLeft<"snez",  SLTU>;

def : Synonym<"move $to, $from", (ADDI GPR:$to, GPR:$from, 0)>;

// `add a0, a1, 4` is `addi a0, a1, 4`.
foreach op = [ADDI, ANDI, ORI, XORI, SLTI, SLTIU, ADDIW, SLLI, SRLI, SRAI, SLLIW, SRLIW, SRAIW] in
  def : Synonym<!subst("i", "", Mnemonic<!cast<string>(op)>.Text) # " $rd, $rs1, $imm",
                !setdagop(!con((ins GPR:$rd), op.InOperandList), op)>;

def : Swapped<"sgt",  SLT>;
def : Swapped<"sgtu", SLTU>;

//--- Branches ------------------------------------------------------------------------------------

class Branching<string name, Instruction op, dag compared>
    : Shorthand<name # " $r, $to", !setdagop(!con(compared, (ins BranchTarget:$to)), op)>;
class SwappedBranch<string name, Instruction op>
    : Synonym<name # " $a, $b, $to", (op GPR:$b, GPR:$a, BranchTarget:$to)>;

defvar AgainstZero = (ins GPR:$r, X0);
defvar ZeroAgainst = (ins X0, GPR:$r);

def : Branching<"bltz", BLT, AgainstZero>;
def : Branching<"bgtz", BLT, ZeroAgainst>;
def : Branching<"blez", BGE, ZeroAgainst>;
def : Branching<"bgez", BGE, AgainstZero>;
def : Branching<"beqz", BEQ, AgainstZero>;
def : Branching<"bnez", BNE, AgainstZero>;

def : SwappedBranch<"bgt",  BLT>;
def : SwappedBranch<"bgtu", BLTU>;
def : SwappedBranch<"ble",  BGE>;
def : SwappedBranch<"bleu", BGEU>;

//--- Jumps ---------------------------------------------------------------------------------------

// The mnemonics that imply where the return address goes.
multiclass Linking<Register link, string direct, string indirect> {
  def : Shorthand<direct # " $to",              (JAL link, JumpTarget:$to)>;
  def : Shorthand<indirect # " $base",          (JALR link, GPR:$base, 0)>;
  def : Shorthand<indirect # " $offset($base)", (JALR link, GPR:$base, Simm12:$offset)>;
  def : Synonym<indirect # " $base, $offset",   (JALR link, GPR:$base, Simm12:$offset)>;
  def : Synonym<indirect # " ($base)",          (JALR link, GPR:$base, 0)>;
}

defm : Linking<X0, "j",   "jr">;
defm : Linking<X1, "jal", "jalr">;

def : Shorthand<"jalr $link, $base",        (JALR GPR:$link, GPR:$base, 0)>;
def : Synonym<"jalr $link, $base, $offset", (JALR GPR:$link, GPR:$base, Simm12:$offset)>;

//--- The rest ------------------------------------------------------------------------------------

def : Shorthand<"fence", (FENCE 0b1111, 0b1111)>;
def : Shorthand<"nop",   (ADDI X0, X0, 0)>;
def : Shorthand<"ret",   (JALR X0, X1, 0)>;

// An offset of 0 may be left out.
foreach access = [LB, LH, LW, LD, LBU, LHU, LWU, SB, SH, SW, SD, JALR] in
  def : Synonym<Mnemonic<!cast<string>(access)>.Text # " $r, ($base)", (access GPR:$r, GPR:$base, 0)>;
