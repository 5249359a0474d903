// RV64GC: the 64-bit base integer instructions of RISC-V, with multiplication, atomics, floating
// point and compressed instructions.

include "tdgen/Prelude.td"
include "tdgen/Elf.td"

class Feature<string name, string description, list<SubtargetFeature> implies = []>
    : SubtargetFeature<name, NAME, "true", description, implies>;

def FeatureM : Feature<"m", "Integer multiplication and division">;
def FeatureA : Feature<"a", "Atomic instructions">;
def FeatureF : Feature<"f", "Single-precision floating point">;
def FeatureD : Feature<"d", "Double-precision floating point", [FeatureF]>;
def FeatureC : Feature<"c", "Compressed instructions">;

def FeaturePic          : Feature<"pic", "`la` loads an address from the global offset table">;
def FeatureSoftFloatAbi : Feature<"soft-float-abi", "No argument is passed in a floating-point register">;

class Has<SubtargetFeature feature, string description>
    : Predicate<NAME>, AssemblerPredicate<(all_of feature), description>;

def HasM  : Has<FeatureM, "the M extension">;
def HasA  : Has<FeatureA, "the A extension">;
def HasF  : Has<FeatureF, "the F extension">;
def HasD  : Has<FeatureD, "the D extension">;
def HasC  : Has<FeatureC, "the C extension">;
def IsPic : Has<FeaturePic, "position-independent code">;

def : ProcessorModel<"rv64i", NoSchedModel, []>;
def : ProcessorModel<"rv64ima", NoSchedModel, [FeatureM, FeatureA]>;
def : ProcessorModel<"rv64gc", NoSchedModel, [FeatureM, FeatureA, FeatureD, FeatureC]>;

include "Operands.td"
include "Formats.td"
include "Base.td"
include "Multiply.td"
include "Atomics.td"
include "Aliases.td"
include "Float.td"
include "System.td"
include "Compressed.td"
include "Chains.td"
include "Objects.td"

def : AsmDialect {
  let CommentMarkers = ["#", "//"];
  let HasCharacterLiterals = true;
  let PrintedNames = abi;
}

// Parentheses are tokens, for `8(sp)`.
def Syntax : AsmParserVariant {
  let TokenizingCharacters = "()";
}

def Instructions : InstrInfo;

def RISCV : Target {
  let InstructionSet = Instructions;
  let AssemblyParserVariants = [Syntax];
  let AllowRegisterRenaming = 1;
}
