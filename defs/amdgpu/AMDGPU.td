// AMD's GPUs, from gfx6 to gfx12: their atomic instructions, and the few that lowering one needs.
//
// A *pseudo* says what an instruction does. A *real* is a pseudo as one family of processors
// spells and encodes it, and is named after both: S_ATOMIC_ADD_IMM_gfx10.

include "tdgen/Prelude.td"
include "tdgen/Extensions.td"

include "Processors.td"
include "Registers.td"
include "Operands.td"
include "Families.td"
include "Instructions.td"
include "Atomics.td"

include "ScalarAtomics.td"

include "VectorAtomics.td"
include "BufferAtomics.td"
include "FlatAtomics.td"
include "ImageAtomics.td"
include "LocalAtomics.td"
include "Selection.td"

include "Alu.td"
include "ScalarAlu.td"
include "VectorAlu.td"
include "Waits.td"
include "BufferStores.td"

include "Lengths.td"

def AMDGPUInstrInfo : InstrInfo;

def AMDGPUAsmParser : AsmParser {
  let AllowDuplicateRegisterNames = true;  // Some registers move between generations.
}

def AMDGPUDialect : AsmDialect {
  let CommentMarkers = [";", "//", "#"];
  let CommasAreOptional = true;
  let HasRegisterRanges = true;
  let AnyOrder = ["glc", "slc", "dlc", "scc", "sc0", "nt", "sc1", "th", "scope",
                  "vmcnt", "expcnt", "lgkmcnt", "depctr_sa_sdst", "depctr_va_vcc"];
  let ModifierJoiners = ["&"];
  let Negatable = ["glc", "slc", "dlc", "scc", "sc0", "nt", "sc1",
                   "gds", "unorm", "r128", "a16", "tfe", "lwe", "da"];
  let NegationPrefix = "no";
  let EncodingSuffixes = ["_e32", "_e64"];
}

def AMDGPU : Target {
  let InstructionSet = AMDGPUInstrInfo;
  let AssemblyParsers = [AMDGPUAsmParser];
  let AllowRegisterRenaming = 1;
}
