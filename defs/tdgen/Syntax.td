// How operands are written. The assembler and the printer follow these declarations, so an
// operand made from them needs no hook.
//
//   def Simm12 : Integer<-2048, 2047>;                                       // -8
//   def Offset : Integer<0, 4095>, Keyed<"offset">, Optional<0>;             // offset:16
//   def Fast   : Flag<"fast">;                                               // fast
//   def Round  : Choice<[Spelling<"down", 0>, Spelling<"up", 1>]>;           // up

#ifndef TDGEN_SYNTAX_TD
#define TDGEN_SYNTAX_TD

// A word that stands for a value.
class Spelling<string text, int value> {
  string Text = text;
  int Value = value;
}

// An immediate operand that is its own match class, named Imm<NAME>.
class DeclaredOperand : Operand<i32>, AsmOperandClass {
  let Name = "Imm" # NAME;
  let ParserMatchClass = !cast<AsmOperandClass>(NAME);
  let OperandType = "OPERAND_IMMEDIATE";

  list<string> Keys = [];         // It is written `key:value`, and printed with the first key.
  string TextAfterKey = ":";      // With "(" here and ")" in the next, it is written `key(value)`.
  string TextAfterValue = "";
  list<Spelling> Spellings = [];  // A value prints as its first spelling.
  bit TakesNumbers = false;       // A value may be written as a number.
  bit PrintsInHex = false;
  bit TakesEitherSign = false;    // Of 8 bits, -1 is another way to write 255.

  // An optional operand is printed after Separator, or not at all if it has its default value.
  // So the AsmString puts nothing before it: "load $dst, $address$offset".
  bit HidesDefault = false;
  string Separator = " ";
}

// A number from `min` to `max`. If `min` is negative, its field is in two's complement.
class Integer<int min, int max> : DeclaredOperand, InRange<min, max> {
  let TakesNumbers = true;
}

class Unsigned<int width> : Integer<0, !sub(!shl(1, width), 1)>;
class TwosComplement<int width>
    : Integer<!sub(0, !shl(1, !sub(width, 1))), !sub(!shl(1, !sub(width, 1)), 1)>;

// One word of several.
class Choice<list<Spelling> spellings>
    : DeclaredOperand, OneOf<!foreach(spelling, spellings, spelling.Value)> {
  let Spellings = spellings;
}

// Mixins for the classes above.
class Keyed<string key, list<string> otherKeys = []> {
  list<string> Keys = [key] # otherKeys;
}

class Hex {
  bit PrintsInHex = true;
}

class Optional<int default> : WithDefault<default> {
  bit IsOptional = true;
  bit HidesDefault = true;
}

// A word that is 1 if it is there and 0 if not.
class Flag<string word> : DeclaredOperand, InRange<0, 1>, Optional<0> {
  let Spellings = [Spelling<word, 1>];
}

// The rules of the assembly language as a whole. A target has at most one def of it.
class AsmDialect {
  list<string> CommentMarkers = ["#", "//"];  // Each hides the rest of its line.
  bit CommasAreOptional = false;

  // A register may be written by its parts: r[4:5] or [r4, r5], and r[4] for r4.
  bit HasRegisterRanges = false;

  bit RegistersInAnyCase = false;    // `R1` is read as `r1`.
  bit HasCharacterLiterals = false;  // `'a'` is read as 97.
  bit HasDecimalZeros = false;       // `010` is ten, and not eight.

  // An operand that is wholly in parentheses is never a number, even where no instruction of its
  // mnemonic has them. It keeps `ldx ($12),y` from being read as `ldx $12,y`.
  bit ParenthesesAreIndirect = false;

  // What may stand before the digits of a number, besides 0x, 0b and a leading 0. A `Hex` operand
  // is printed with the first of HexPrefixes, if there is one.
  list<string> HexPrefixes = [];     // ["$"] for $ff
  list<string> OctalPrefixes = [];
  list<string> BinaryPrefixes = [];  // ["%"] for %1010

  // The names that registers are printed by. Every name of a register is read.
  RegAltNameIndex PrintedNames = NoRegAltName;

  // Words and keys that may be written in any order when they are next to each other. List them
  // in the order that the AsmStrings have them.
  list<string> AnyOrder = [];

  // Marks, such as "&", that may stand between two of those that are written `key(value)`.
  list<string> ModifierJoiners = [];

  // Words whose absence may be spelled out, with NegationPrefix in front.
  list<string> Negatable = [];
  string NegationPrefix = "no";

  // Ends of mnemonics that only choose an encoding. Suggestions for a mnemonic may add or drop one.
  list<string> EncodingSuffixes = [];
}

#endif
