// RV64IMA: the 64-bit base integer instructions of RISC-V, with multiplication and atomics.

include "tdgen/Prelude.td"

def FeatureM : SubtargetFeature<"m", "HasM", "true", "Integer multiplication and division">;
def FeatureA : SubtargetFeature<"a", "HasA", "true", "Atomic instructions">;

def HasM : Predicate<"hasM()">, AssemblerPredicate<(all_of FeatureM), "the M extension">;
def HasA : Predicate<"hasA()">, AssemblerPredicate<(all_of FeatureA), "the A extension">;

def : ProcessorModel<"rv64i", NoSchedModel, []>;
def : ProcessorModel<"rv64ima", NoSchedModel, [FeatureM, FeatureA]>;

include "Operands.td"
include "Formats.td"
include "Base.td"
include "Multiply.td"
include "Atomics.td"
include "Aliases.td"

def : AsmDialect {
  let CommentMarkers = ["#"];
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
