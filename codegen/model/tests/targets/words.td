// How a syntax falls into words, and which of them are registers, operands and tokens.
include "common.td"

def Bare : AsmParserVariant { let Name = "bare"; let BreakCharacters = "."; }
def Dollar : AsmParserVariant {
  let Name = "dollar";
  let Variant = 1;
  let RegisterPrefix = "$";
  let BreakCharacters = "+";
  let TokenizingCharacters = "+()";
  let SeparatorCharacters = " (;";
}
def Toy : Target {
  let InstructionSet = ToyInstrInfo;
  let AssemblyParserVariants = [Bare, Dollar];
}

class Says<string syntax, dag inputs = (ins)> : Inst<syntax, (outs), inputs> {
  let AsmVariantName = "bare";
}

// Separators are dropped, tokenizing characters stand alone, and break characters start a word.
def A : Says<" a\tx,,y , z ">;
def B : Says<"b[$a]!x*", (ins Low:$a)>;
def C : Says<"c.w.X p..q">;
// expect matches {"mnemonic": "a", "classes": ["x", "y", "z"]}
// expect matches {"mnemonic": "b", "classes": ["_91_", "Low", "_93_", "_EXCLAIM_", "x", "_STAR_"]}
// expect matches {"mnemonic": "c", "classes": ["_DOT_w", "_DOT_X", "p", "_DOT_", "_DOT_q"]}

// An escaped character is a word, whatever it would be otherwise.
def D : Says<"d p\\+q\\,\\.r \\{s\\}">;
// expect matches {"mnemonic": "d", "classes": ["p", "_43_", "q", "_44_", "_DOT_", "r", "_123_", "s", "_125_"]}

// A dollar starts a word, braces end it, and a dollar that starts nothing is dropped.
def E : Says<"e #$n$a.h", (ins GPR:$a, i32imm:$n)>;
def F : Says<"f (${a})x${n}y", (ins GPR:$a, i32imm:$n)>;
def G : Says<"g $$4, $ x$[$a$", (ins GPR:$a)>;
// expect matches {"mnemonic": "e", "classes": ["_HASH_", "Imm", "GPR", "_DOT_h"]}
// expect matches {"mnemonic": "f", "classes": ["_40_", "GPR", "_41_x", "Imm", "y"]}
// expect matches {"mnemonic": "g", "classes": ["_36_4", "x", "_91_", "GPR"]}

// A register's name, in either case, is a register only where it stands apart.
def I : Says<"i r1, R2[r3]r4">;
def J : Says<"j r1$a, r2${b}r3", (ins GPR:$a, GPR:$b)>;
def K : Says<"k r1.h, r2\\+r3, r12">;
// expect matches {"mnemonic": "i", "classes": ["R1", "R2", "_91_", "R3", "_93_", "R4"]}
// expect matches {"mnemonic": "j", "classes": ["R1", "GPR", "R2", "GPR", "r3"]}
// expect matches {"mnemonic": "k", "classes": ["r1", "_DOT_h", "r2", "_43_", "r3", "r12"]}

let AsmVariantName = "dollar" in {
  // Breaking wins over tokenizing, and tokenizing over separating.
  def L : Says<"l p+q(r;s,t[u">;
  // A prefix is required, and makes a register even of an operand's name.
  def M : Says<"m $$r1 r2 $r3 $R4", (ins GPR:$r3, GPR:$R4)>;
}
// expect matches {"mnemonic": "l", "classes": ["p", "_43_q", "_40_", "r", "s_44_t_91_u"]}
// expect matches {"mnemonic": "m", "classes": ["R1", "r2", "R3", "GPR"], "converter": "Convert__imm_95_0__Reg1_3"}
