// What the scalar and vector arithmetic have in common. Only what lowering an atomic needs is
// defined: no source modifiers, no SDWA or DPP, and a literal only in a move.

def SALU : TSField<0>;
def VALU : TSField<1>;

def WriteALU : SchedWrite;

// A constant that is not inline. It follows the instruction, whose source field then holds 255.
def LiteralSyntax : AsmOperandClass {
  let Name = "Literal";
  let DiagnosticString = "expected a register or an integer of 32 bits";
}

def Literal : Operand<i32> {
  let OperandType = "OPERAND_IMMEDIATE";
  let ParserMatchClass = LiteralSyntax;
  let PrintMethod = "printLiteral";
}

defvar LiteralFollows = 0b11111111;

// An instruction's mnemonic, and what later generations renamed it to.
class AluNames<string gfx6, string gfx8 = gfx6, string gfx9 = gfx8, string gfx10 = gfx9,
               string gfx12 = gfx10> {
  list<string> ByColumn = [gfx6, gfx8, gfx9, gfx9, gfx9, gfx10, gfx10, gfx12];
}

// The row of an instruction that is defined up to gfx9. gfx8 renumbered most opcodes.
class GCN<int gfx6, int gfx8> {
  list<int> Row = [gfx6, gfx8, gfx8, gfx8, gfx8, none, none, none];
}

// The families whose cell of `row` is not empty.
class Having<list<int> row> {
  list<VectorFamily> Families = !filter(family, EveryFamily, !ne(row[family.Column], none));
}

// An instruction's operands, and how they are written.
class Signature<dag results, dag sources, string text> {
  dag Results = results;
  dag Sources = sources;
  string Text = text;
}

class AluPseudo<AluNames names, Signature signature, TSField unit>
    : PseudoInstruction<Names<!head(names.ByColumn)>> {
  list<string> MnemonicByColumn = names.ByColumn;

  let OutOperandList = signature.Results;
  let InOperandList = signature.Sources;
  let OperandText = signature.Text;

  let mayLoad = false;
  let mayStore = false;
  let hasSideEffects = false;
  let TSFlags = TSFlagsOf<[unit]>.Bits;
  let SchedRW = [WriteALU];
}

class AluReal<AluPseudo pseudo, VectorFamily family, int size>
    : RealInstruction<pseudo, family, size> {
  let AsmString = pseudo.MnemonicByColumn[family.Column] # " " # pseudo.OperandText;
}
