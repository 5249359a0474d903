// What the test targets share.
include "tdgen/Prelude.td"

def ToyInstrInfo : InstrInfo;

def FeatureWide : SubtargetFeature<"wide", "HasWide", "true", "Wide operands">;
def FeatureFast : SubtargetFeature<"fast", "HasFast", "true", "Fast forms", [FeatureWide]>;
def HasWide : Predicate<"wide">, AssemblerPredicate<(all_of FeatureWide), "wide operands">;
def HasFast : Predicate<"fast">, AssemblerPredicate<(all_of FeatureFast)>;
def : ProcessorModel<"generic", NoSchedModel, []>;

class Reg<string name, int encoding, list<string> altNames = []> : Register<name, altNames> {
  let Namespace = "Toy";
  let HWEncoding = encoding;
}
foreach i = 0...11 in def R#i : Reg<"r"#i, i>, DwarfRegNum<[i, !add(i, 16)]>;
def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 11)>;
def Low : RegisterClass<"Toy", [i32], 32, (trunc GPR, 4)>;

class Inst<string syntax, dag results, dag inputs> : Instruction {
  let Namespace = "Toy";
  let AsmString = syntax;
  let OutOperandList = results;
  let InOperandList = inputs;
  let Size = 4;
}
