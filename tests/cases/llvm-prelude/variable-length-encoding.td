// Encodings of one and two bytes, written as dags.
include "llvm/Target/Target.td"
def ToyInfo : InstrInfo;
def Toy : Target { let InstructionSet = ToyInfo; }
def : ProcessorModel<"base", NoSchedModel, []>;
let Namespace = "Toy" in
foreach n = 0...7 in def R#n : Register<"r"#n> { let HWEncoding = n; }
def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 7)>;
class Op<dag i, string text> : Instruction {
  let Namespace = "Toy"; let OutOperandList = (outs); let InOperandList = i; let AsmString = text;
  dag Inst;
}
def POP : Op<(ins GPR:$r), "pop $r"> { let Inst = (ascend 0b00000, (operand "$r", 3)); }
def SKIP : Op<(ins i8imm:$n), "skip $n"> { let Inst = (ascend 0b00000001, (operand "$n", 8)); }
// expect matches {"mnemonic": "skip"}
