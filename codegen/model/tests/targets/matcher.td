// Matcher rows: their order, their classes and their converters, in two variants.
include "common.td"

def Bare : AsmParserVariant { let Name = "bare"; let BreakCharacters = "."; }
def Marked : AsmParserVariant { let Name = "marked"; let Variant = 1; let RegisterPrefix = "%"; }
def Toy : Target {
  let InstructionSet = ToyInstrInfo;
  let AssemblyParserVariants = [Bare, Marked];
}

class Parsed<string name, list<AsmOperandClass> supers = []> : AsmOperandClass {
  let Name = name;
  let SuperClasses = supers;
}
def WordClass : Parsed<"Word", [ImmAsmOperand]>;
def ByteClass : Parsed<"Byte", [WordClass]>;
def MemoryClass : Parsed<"Memory">;
def HintClass : Parsed<"Hint"> { let IsOptional = true; }

class Of<AsmOperandClass parsed> : Operand<i32> { let ParserMatchClass = parsed; }
def Word : Of<WordClass>;
def Byte : Of<ByteClass>;
def Hint : Of<HintClass>;
let MIOperandInfo = (ops GPR:$base, i16imm:$offset) in {
  def Memory : Of<MemoryClass>;
  def Indexed : Operand<i32>;
}

// Fewer operands first, then tokens, smaller register classes and deeper operand classes, then
// more predicates.
def ADD_A : Inst<"add $d, $s", (outs GPR:$d), (ins Word:$s)>;
def ADD_B : Inst<"add $d, $s", (outs GPR:$d), (ins Byte:$s)>;
def ADD_C : Inst<"add $d, $s", (outs GPR:$d), (ins GPR:$s)>;
def ADD_D : Inst<"add $d, $s", (outs GPR:$d), (ins GPR:$s)>, Requires<[HasWide]>;
def ADD_E : Inst<"add $d, $s", (outs Low:$d), (ins GPR:$s)>;
def ADD_F : Inst<"add {r0|%r0}, $s", (outs), (ins GPR:$s)>;
def ADD_G : Inst<"add *, $s", (outs), (ins GPR:$s)>;
def ADD_H : Inst<"ADD $d", (outs GPR:$d), (ins Byte:$unwritten)>;
// expect matches {"mnemonic": "add", "opcode": "ADD_H", "converter": "Convert__Reg1_0__imm_95_0"}
// expect matches {"opcode": "ADD_G", "classes": ["_STAR_", "GPR"], "converter": "Convert__Reg1_1"}
// expect matches {"opcode": "ADD_F", "classes": ["R0", "GPR"]}
// expect matches {"opcode": "ADD_E", "classes": ["Low", "GPR"]}
// expect matches {"opcode": "ADD_D", "features": ["HasWide"]}
// expect matches {"opcode": "ADD_C", "features": []}
// expect matches {"opcode": "ADD_B", "converter": "Convert__Reg1_0__Byte1_1"}
// expect matches {"opcode": "ADD_A", "classes": ["GPR", "Word"], "variant": 0}

def : InstAlias<"clr $d", (ADD_B Low:$d, -1)>;
def : InstAlias<"dbl $d", (ADD_C GPR:$d, GPR:$d)>;
// expect matches {"mnemonic": "clr", "classes": ["Low"], "converter": "Convert__Reg1_0__imm_95__MINUS_1"}
// expect matches {"mnemonic": "dbl", "converter": "Convert__Reg1_0__Reg1_0"}

let Constraints = "$d = $acc" in {
  def INC : Inst<"inc $d", (outs GPR:$d), (ins GPR:$acc)>;
  def INC2 : Inst<"inc $d, $acc", (outs GPR:$d), (ins GPR:$acc)>;
}
def : InstAlias<"inc2 $d, $d", (INC GPR:$d)>;
// expect matches {"opcode": "INC", "converter": "Convert__Reg1_0__Tie0_1_1"}
// expect matches {"opcode": "INC2", "converter": "Convert__Reg1_0__Tie0_1_2"}
// expect matches {"mnemonic": "inc2", "converter": "Convert__Reg1_0__Tie0_1_2"}

def LEA : Inst<"lea $d, $a", (outs GPR:$d), (ins Indexed:$a)>;
def LOAD : Inst<"load{.w|w} $d, [${a}]$h", (outs GPR:$d), (ins Memory:$a, Hint:$h)>;
def : InstAlias<"loadfirst $d", (LOAD GPR:$d, (Memory R1, 0), 0)>;
def : TokenAlias<".W", ".w">;
// expect matches {"opcode": "LEA", "classes": ["GPR", "GPR", "Imm"], "converter": "Convert__Reg1_0__Reg1_1__Imm1_2"}
// expect matches {"mnemonic": "load", "classes": ["_DOT_w", "GPR", "_91_", "Memory", "_93_", "Hint"], "converter": "Convert__Reg1_1__Memory2_3__Hint1_5"}
// expect matches {"mnemonic": "loadfirst", "converter": "Convert__Reg1_0__regR1__imm_95_0__imm_95_0"}

def MAC : Inst<"mac $d, $a, $acc", (outs GPR:$d), (ins GPR:$a, GPR:$acc, Indexed:$unwritten)> {
  let Constraints = "$d = $acc";
  let TwoOperandAliasConstraint = "$a = $d";
}
// expect matches {"opcode": "MAC", "converter": "Convert__Reg1_0__Reg1_0__Tie0_1_3__imm_95_0"}

def ODD : Inst<"odd $s", (outs), (ins GPR:$s)> {
  let AsmMatchConverter = "convertOdd";
  let AsmVariantName = "bare";
}
def SUB : Inst<"sub $d, $a, $b", (outs GPR:$d), (ins GPR:$a, Byte:$b)> {
  let TwoOperandAliasConstraint = "$a = $d";
}
// expect matches {"opcode": "ODD", "converter": "ConvertCustom_convertOdd"}
// expect matches {"opcode": "SUB", "converter": "Convert__Reg1_0__Reg1_0__Byte1_1"}
// expect matches {"opcode": "SUB", "converter": "Convert__Reg1_0__Reg1_1__Byte1_2"}
// expect matches {"opcode": "ADD_F", "classes": ["R0", "GPR"], "variant": 1}
// expect matches {"mnemonic": "loadw", "variant": 1}

// expect match_classes {"name": "_DOT_W", "superclasses": ["_DOT_w"]}
// expect match_classes {"name": "R0", "superclasses": ["Low", "GPR"]}
// expect match_classes {"name": "Byte", "superclasses": ["Word", "Imm"]}

def : MnemonicAlias<"plus", "add">;
def : MnemonicAlias<"Plus", "sub">, Requires<[HasFast]>;
def : MnemonicAlias<"plus", "inc", "marked">;
// expect mnemonic_aliases {"from": "plus", "to": "sub", "features": ["HasFast"], "variant": 0}
// expect mnemonic_aliases {"from": "plus", "to": "add", "features": [], "variant": 0}
// expect mnemonic_aliases {"from": "plus", "to": "inc", "variant": 1}
