// Two separate pairs of encodings collide.
include "llvm/Target/Target.td"
def ToyInfo : InstrInfo;
def Toy : Target { let InstructionSet = ToyInfo; }
def : ProcessorModel<"base", NoSchedModel, []>;
let Namespace = "Toy" in
foreach n = 0...7 in def R#n : Register<"r"#n> { let HWEncoding = n; }
def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 7)>;
class Op<bits<4> major, dag o, dag i, string text> : Instruction {
  let Namespace = "Toy"; let OutOperandList = o; let InOperandList = i; let AsmString = text;
  let Size = 2; let hasSideEffects = false;
  bits<16> Inst = 0; let Inst{15...12} = major;
}
def INC : Op<1, (outs), (ins GPR:$r), "inc $r"> { bits<3> r; let Inst{2...0} = r; }
def DEC : Op<1, (outs), (ins GPR:$r), "dec $r"> { bits<3> r; let Inst{2...0} = r; }
def ROL : Op<2, (outs), (ins GPR:$r), "rol $r"> { bits<3> r; let Inst{2...0} = r; }
def ROR : Op<2, (outs), (ins GPR:$r), "ror $r"> { bits<3> r; let Inst{2...0} = r; }
// expect instructions {"name": "DEC", "size": 2}
