// An alias names a register that depends on the hardware mode (LLVM 23's Target.td).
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
def FeatureWide : SubtargetFeature<"wide", "IsWide", "true", "Addresses in A registers">;
def IsWide : Predicate<"Subtarget->isWide()">, AssemblerPredicate<(all_of FeatureWide)>;
def : ProcessorModel<"wide", NoSchedModel, [FeatureWide]>;
def Wide : HwMode<[IsWide]>;
let Namespace = "Toy" in
foreach n = 0...7 in def A#n : Register<"a"#n> { let HWEncoding = n; }
def AR : RegisterClass<"Toy", [i64], 64, (sequence "A%u", 0, 7)>;
def Address : RegClassByHwMode<[DefaultMode, Wide], [GPR, AR]>;
defm : RemapAllTargetPseudoPointerOperands<Address>;
def Link : RegisterByHwMode<Address, [DefaultMode, Wide], [R7, A7]>;
def JUMP : Op<1, (outs), (ins Address:$to), "jump $to"> { bits<3> to; let Inst{2...0} = to; }
def : InstAlias<"back", (JUMP Link)>;
// expect registers_by_mode {"name": "Link", "registers": [["DefaultMode", "R7"], ["Wide", "A7"]]}
