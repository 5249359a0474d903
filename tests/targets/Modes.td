// Hardware modes and processor aliases.

include "tdgen/Prelude.td"
include "tdgen/HwModes.td"

def FeatureWide : SubtargetFeature<"wide", "", "", "">;
def FeatureTiny : SubtargetFeature<"tiny", "", "", "">;
def IsWide : Predicate<"-">, AssemblerPredicate<(all_of FeatureWide)>;
def IsTiny : Predicate<"-">, AssemblerPredicate<(all_of FeatureTiny)>;
def : ProcessorModel<"base", NoSchedModel, []>;
def : ProcessorModel<"tiny", NoSchedModel, [FeatureTiny]>;
def : ProcessorModel<"wide", NoSchedModel, [FeatureWide]>;

class ProcessorAlias<string other, string processor> { string Name = other; string Alias = processor; }
def : ProcessorAlias<"broad", "wide">;

def CompilerOnly : HwMode<[Predicate<"-">]>;
def Tiny : HwMode<[IsTiny]>;
def Wide : HwMode<[IsWide]>;

def lo : SubRegIndex<32>;
def hi : SubRegIndex<32, 32> {
  SubRegRangeByHwMode SubRegRanges = SubRegRangeByHwMode<[Tiny], [SubRegRange<16, 16>]>;
}
foreach n = 0...1 in {
  def R#n : Register<"r"#n>;
  def A#n : Register<"a"#n>;
}
def Pairs : RegisterTuples<[lo, hi], [(add R0), (add R1)]>;
def GPR : RegisterClass<"Modes", [i32], 32, (add R0, R1)>;
def AR : RegisterClass<"Modes", [i64], 64, (add A0, A1)>;
def Address : RegClassByHwMode<[DefaultMode, Wide, CompilerOnly], [GPR, AR, AR]>;
def Link : RegisterByHwMode<Address, [DefaultMode, Wide], [R1, A1]>;

def JUMP : Instruction {
  let OutOperandList = (outs);
  let InOperandList = (ins Address:$to);
  let isPseudo = true;
}

def Modes : Target;
