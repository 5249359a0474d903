// What hardware modes select, and the other names of processors.
include "common.td"
include "tdgen/HwModes.td"

def Toy : Target { let InstructionSet = ToyInstrInfo; }

def FeatureTiny : SubtargetFeature<"tiny", "IsTiny", "true", "Half the registers">;
def IsTiny : Predicate<"tiny">, AssemblerPredicate<(all_of FeatureTiny)>;
def : ProcessorModel<"fast", NoSchedModel, [FeatureFast]>;
def : ProcessorModel<"tiny", NoSchedModel, [FeatureTiny]>;

// LLVM declares this class only for the targets that use it.
class ProcessorAlias<string other, string processor> { string Name = other; string Alias = processor; }
def : ProcessorAlias<"quick", "fast">;
def : ProcessorAlias<"brisk", "fast">;

def CompilerOnly : HwMode<[Predicate<"onlyTheCompilerKnows()">]>;
def Idle : HwMode<[HasFast]>;  // It selects nothing, so it hides no other mode.
def Tiny : HwMode<[IsTiny]>;
def Wide : HwMode<[HasWide]>;
// expect processors {"name": "fast", "aliases": ["brisk", "quick"], "hw_mode": "Wide"}
// expect processors {"name": "generic", "aliases": [], "hw_mode": "DefaultMode"}
// expect processors {"name": "tiny", "hw_mode": "Tiny"}

def Pointer : RegClassByHwMode<[Wide, DefaultMode, CompilerOnly], [GPR, Low, GPR]>;
def JUMP : Inst<"jump $to", (outs), (ins Pointer:$to)>;
// expect classes_by_mode {"name": "Pointer", "classes": [["DefaultMode", "Low"], ["CompilerOnly", "GPR"], ["Wide", "GPR"]]}

class Word<int n> : SubRegIndex<32, !mul(n, 32)> {
  let Namespace = "Toy";
  SubRegRangeByHwMode SubRegRanges =
      SubRegRangeByHwMode<[Tiny, Wide], [SubRegRange<16, !mul(n, 16)>, SubRegRange<64, !mul(n, 64)>]>;
}
foreach n = 0...2 in def word#n : Word<n>;
def byte : SubRegIndex<8> { let Namespace = "Toy"; }
foreach n = 0...2 in {
  def B#n : Reg<"b"#n, n>;
  def W#n : Reg<"w"#n, n> { let SubRegs = [!cast<Register>("B"#n)]; let SubRegIndices = [byte]; }
}
def Pairs : RegisterTuples<[word0, word1], [(add W0, W1), (add W1, W2)]>;
def Triples : RegisterTuples<[word0, word1, word2], [(add W0), (add W1), (add W2)]>;
def Pair : RegisterClass<"Toy", [i64], 32, (add Pairs)> {
  RegInfoByHwMode RegInfos = RegInfoByHwMode<[Tiny, Wide], [RegInfo<32, 32, 32>, RegInfo<128, 128, 64>]>;
}
def Triple : RegisterClass<"Toy", [untyped], 32, (add Triples)> { let Size = 192; }
// expect register_classes {"name": "Pair", "sizes": [{"bits": 64}, {"mode": "Tiny", "bits": 32}, {"mode": "Wide", "bits": 128}]}
// expect sub_reg_indices {"name": "byte", "ranges": [{"mode": "DefaultMode", "size": 8, "offset": 0}]}
// expect sub_reg_indices {"name": "word1_then_byte", "ranges": [{"offset": 32}, {"mode": "Tiny", "size": 8, "offset": 16}, {"mode": "Wide", "offset": 64}]}
// expect sub_reg_indices {"name": "word1_word2", "ranges": [{"size": 64, "offset": 32}, {"size": 32, "offset": 16}, {"size": 128, "offset": 64}]}
