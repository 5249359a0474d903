// What every pseudo and every real has in common.

// TSFlags, at the positions that LLVM 10 gave them. First the formats:
def MUBUF : TSField<16>;
def SMRD  : TSField<18>;
def MIMG  : TSField<19>;
def FLAT  : TSField<21>;
def DS    : TSField<22>;

def VM_CNT      : TSField<32>;  // It is outstanding in the vmcnt counter.
def LGKM_CNT    : TSField<34>;  // It is outstanding in the lgkmcnt counter.
def ScalarStore : TSField<39>;  // It writes through the scalar cache.
def maybeAtomic : TSField<43>;  // The memory model has to look at it.

// Scheduling classes. A compiler schedules pseudos, so the reals share one.
def WriteSMEM : SchedWrite;
def WriteVMEM : SchedWrite;
def WriteLDS  : SchedWrite;
def WriteReal : SchedWrite;

class AMDGPUInstruction : Instruction {
  let Namespace = "AMDGPU";
  let UseNamedOperandTable = true;

  // Its row and column in getRealOpcode.
  string PseudoName = NAME;
  string FamilyName = "pseudo";
}

class PseudoInstruction<Names names> : AMDGPUInstruction {
  let isPseudo = true;
  let isCodeGenOnly = true;

  list<string> Mnemonics = names.ByEra;
  string OperandText = ?;  // The rest of the AsmString, as far as all families share it.
}

class RealInstruction<PseudoInstruction pseudo, Family family, int size>
    : AMDGPUInstruction, RealOf<pseudo>, WithIgnoredBits {
  let PseudoName = pseudo.PseudoName;
  let FamilyName = family.Name;

  Modifiers Extra = Modifiers<(ins), "">;  // What the family adds to the pseudo's operands.

  let OutOperandList = pseudo.OutOperandList;
  let InOperandList = !con(pseudo.InOperandList, Extra.Operands);
  let AsmString = pseudo.Mnemonics[family.Era] # " " # pseudo.OperandText # Extra.Text;
  let Constraints = pseudo.Constraints;
  let Uses = pseudo.Uses;
  let Defs = pseudo.Defs;
  let Predicates = pseudo.Predicates # [family.Processors];

  let Size = size;
  let DecoderNamespace = family.Name;
  let hasSideEffects = pseudo.hasSideEffects;
  let SchedRW = [WriteReal];
}

def getRealOpcode : InstrMapping {
  let FilterClass = "AMDGPUInstruction";
  let RowFields = ["PseudoName"];
  let ColFields = ["FamilyName"];
  let KeyCol = ["pseudo"];
  let ValueCols = [["vi"], [GFX7.Name]] # !foreach(family, EveryFamily, [family.Name]);
}
