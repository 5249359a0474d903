// Other spellings of instructions, and the settings of the assembler and the printer.

// Reads the mnemonic `from` as `to`.
class MnemonicAlias<string from, string to, string variant = ""> {
  string FromMnemonic = from;
  string ToMnemonic = to;
  string AsmVariantName = variant;
  list<Predicate> Predicates = [];
}

// Accepts the token `from` wherever an AsmString has `to`.
class TokenAlias<string from, string to> {
  string FromToken = from;
  string ToToken = to;
}

// A short form of one instruction: InstAlias<"clear $r", (LOADI GPR:$r, 0)>.
// The printer uses the alias of highest `priority` that fits, and never one of priority 0.
class InstAlias<string text, dag instruction, int priority = 1, string variant = ""> {
  string AsmString = text;
  dag ResultInst = instruction;
  int EmitPriority = priority;
  string AsmVariantName = variant;
  list<Predicate> Predicates = [];
  bit UseInstAsmMatchConverter = true;
}

class AsmParser {
  bit HasMnemonicFirst = true;
  bit ShouldEmitMatchRegisterName = true;
  bit ShouldEmitMatchRegisterAltName = false;
  bit AllowDuplicateRegisterNames = false;
  bit PreferSmallerInstructions = false;  // Of two rows that match, the shorter encoding wins.
}
def DefaultAsmParser : AsmParser;

// One dialect of the assembly language. In an AsmString, "{a|b}" is `a` in variant 0 and `b` in 1.
class AsmParserVariant {
  int Variant = 0;
  string Name = "";
  string CommentDelimiter = "";
  string RegisterPrefix = "";

  // How an AsmString splits into tokens.
  string SeparatorCharacters = " \t,";   // End a token and are dropped.
  string TokenizingCharacters = "[]*!";  // Are each a token.
  string BreakCharacters = "";           // Start a new token.
}
def DefaultAsmParserVariant : AsmParserVariant;

class AsmWriter {
  int Variant = 0;
}
def DefaultAsmWriter : AsmWriter;
