// Where each operand of an instruction comes from, in its own syntax and in an alias's.
include "common.td"

def Toy : Target { let InstructionSet = ToyInstrInfo; }

def MemoryClass : AsmOperandClass { let Name = "Memory"; }
def ByteClass : AsmOperandClass { let Name = "Byte"; }
def Byte : Operand<i32> { let ParserMatchClass = ByteClass; }
def AnyRegister : RegisterOperand<GPR>;
let MIOperandInfo = (ops GPR:$base, i16imm:$offset) in {
  def Memory : Operand<i32> { let ParserMatchClass = MemoryClass; }
  def Indexed : Operand<i32>;
}

// A result comes from the first spelling of itself or of the input that is tied to it.
class Tied<string syntax, DAGOperand input = GPR> : Inst<syntax, (outs GPR:$d), (ins input:$s)> {
  let Constraints = "$d = $s";
}
def SAME : Tied<"a1 *, $d">;
def A2 : Tied<"a2 *, $s">;
def A3 : Tied<"a3 $s, $d">;
def A4 : Tied<"a4">;
def MIXED : Tied<"a5 $d, $s", Low>;
// expect matches {"mnemonic": "a1", "converter": "Convert__Reg1_1__Tie0_1_1"}
// expect matches {"mnemonic": "a2", "converter": "Convert__Reg1_1__Tie0_2_2"}
// expect matches {"mnemonic": "a3", "converter": "Convert__Reg1_0__Tie0_1_1"}
// expect matches {"mnemonic": "a4", "converter": "Convert__imm_95_0__Tie0_1_1"}
// expect matches {"mnemonic": "a5", "classes": ["GPR", "Low"], "converter": "Convert__Reg1_0__Tie0_1_2"}

// A tie on a part of an input changes nothing.
def B1 : Inst<"b1 $a", (outs GPR:$d), (ins Memory:$a)> { let Constraints = "$d = $a.base"; }
def B2 : Inst<"b2 $a, $d", (outs GPR:$d), (ins Indexed:$a)> { let Constraints = "$d = $a.base"; }
def B3 : Inst<"b3", (outs), (ins)>;
// expect matches {"mnemonic": "b1", "converter": "Convert__imm_95_0__Memory2_0"}
// expect matches {"mnemonic": "b2", "converter": "Convert__Reg1_2__Reg1_0__Imm1_1"}
// expect matches {"mnemonic": "b3", "converter": "Convert_NoOperands"}

// An alias gives a tied input only if its kind differs from the result's.
def : InstAlias<"c1 *, $d", (SAME GPR:$d)>;
def : InstAlias<"c2", (SAME R1)>;
def : InstAlias<"c3 $a, $b", (MIXED GPR:$a, Low:$b)>;
// expect matches {"mnemonic": "c1", "converter": "Convert__Reg1_1__Tie0_2_2"}
// expect matches {"mnemonic": "c2", "converter": "Convert__regR1__Tie0_1_1"}
// expect matches {"mnemonic": "c3", "converter": "Convert__Reg1_0__Tie255_1_2__Reg1_1"}

// Each tie accounts for one more spelling of its result.
def SWAP : Inst<"d1 $a, $b", (outs GPR:$a, GPR:$b), (ins GPR:$x, GPR:$y)> {
  let Constraints = "$a = $x, $b = $y";
}
def : InstAlias<"d2 $a, $a, $a", (SWAP GPR:$a, GPR:$a)>;
def : InstAlias<"d3 $a, $a", (SWAP GPR:$a, GPR:$a)>;
def : InstAlias<"d4 $b, $a, $b, $a", (SWAP GPR:$a, GPR:$b)>;
// expect matches {"mnemonic": "d2", "converter": "Convert__Reg1_0__Reg1_0__Tie0_1_2__Tie1_1_3"}
// expect matches {"mnemonic": "d3", "converter": "Convert__Reg1_0__Reg1_0__Tie0_1_2__Tie1_1_1"}
// expect matches {"mnemonic": "d4", "converter": "Convert__Reg1_1__Reg1_0__Tie0_2_4__Tie1_1_3"}

// An alias's operand is parsed as the alias declares it.
def MOVE : Inst<"e1 $d, $s, $n", (outs GPR:$d), (ins AnyRegister:$s, i32imm:$n)>;
def : InstAlias<"e2 $n, $s, $d", (MOVE AnyRegister:$d, Low:$s, Byte:$n)>;
def : InstAlias<"e3", (MOVE zero_reg, R5, 7)>;
// expect matches {"mnemonic": "e2", "classes": ["Byte", "Low", "GPR"], "converter": "Convert__Reg1_2__Reg1_1__Byte1_0"}
// expect matches {"mnemonic": "e3", "converter": "Convert__reg0__regR5__imm_95_7"}

// A compound operand is given whole or in parts.
def LOAD : Inst<"f1 $a", (outs), (ins Memory:$a)>;
def LEA : Inst<"f2 $a", (outs), (ins Indexed:$a)>;
def : InstAlias<"f3 $m", (LOAD Memory:$m)>;
def : InstAlias<"f4 $n, $r", (LOAD (Memory Low:$r, i16imm:$n))>;
def : InstAlias<"f5 $r", (LEA (Indexed GPR:$r, 4))>;
// expect matches {"mnemonic": "f3", "classes": ["Memory"], "converter": "Convert__Memory2_0"}
// expect matches {"mnemonic": "f4", "classes": ["Imm", "Low"], "converter": "Convert__Reg1_1__Imm1_0"}
// expect matches {"mnemonic": "f5", "converter": "Convert__Reg1_0__imm_95_4"}

// The operand that a two-operand form leaves out may come before the one that it keeps.
def G1 : Inst<"g1 $d, $n, $s", (outs GPR:$d), (ins Byte:$n, Low:$s)> {
  let TwoOperandAliasConstraint = "$d=$s";
}
// expect matches {"mnemonic": "g1", "classes": ["Byte", "Low"], "converter": "Convert__Reg1_1__Byte1_0__Reg1_1"}
// expect matches {"mnemonic": "g1", "converter": "Convert__Reg1_0__Byte1_1__Reg1_2"}
