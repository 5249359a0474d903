// What the scalar and vector arithmetic have in common. Only what lowering an atomic needs is
// defined: no source modifiers, no SDWA or DPP, and a literal only in a move.

def SALU : TSField<0>;
def VALU : TSField<1>;

def WriteALU : SchedWrite;

// What a move reads: a register of its class, an inline constant, or any other 32 bits as a literal.
// A literal follows the instruction, in a word that its Size does not count.
class MoveSourceSyntax<string name, string register> : AsmOperandClass {
  let Name = name;
  let DiagnosticString = "expected " # register # ", an integer of 32 bits, or 0.5, 1.0, 2.0 or 4.0 "
                         "with either sign";
}

class MoveSource<RegisterClass registers, MoveSourceSyntax syntax>
    : RegisterOperand<registers, "printScalarSource"> {
  let ParserMatchClass = syntax;
  let EncoderMethod = "encodeMoveSource";
  let DecoderMethod = "decodeMoveSource";
}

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
