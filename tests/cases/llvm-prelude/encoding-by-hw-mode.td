// One instruction has another opcode in one hardware mode.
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
def FeatureLate : SubtargetFeature<"late", "IsLate", "true", "The second edition">;
def IsLate : Predicate<"Subtarget->isLate()">, AssemblerPredicate<(all_of FeatureLate)>;
def : ProcessorModel<"late", NoSchedModel, [FeatureLate]>;
def Late : HwMode<[IsLate]>;
class Bits<bits<4> major> : InstructionEncoding {
  let Size = 2; bits<16> Inst = 0; bits<3> r; let Inst{15...12} = major; let Inst{2...0} = r;
}
def EarlyBits : Bits<2>;
def LateBits : Bits<9>;
def STOP : Op<1, (outs), (ins), "stop">;
def PUSH : Instruction {
  let Namespace = "Toy"; let OutOperandList = (outs); let InOperandList = (ins GPR:$r);
  let AsmString = "push $r";
  let EncodingInfos = EncodingByHwMode<[DefaultMode, Late], [EarlyBits, LateBits]>;
}
// expect processors {"name": "late", "encoding_mode": "Late"}
