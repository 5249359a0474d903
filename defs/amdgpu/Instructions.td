// What every pseudo and every real has in common.

// TSFlags, at the positions that LLVM 10 gave them.
def SMRD        : TSField<18>;  // Its format is scalar memory.
def LGKM_CNT    : TSField<34>;  // It is outstanding in the lgkmcnt counter.
def ScalarStore : TSField<39>;  // It writes through the scalar cache.
def maybeAtomic : TSField<43>;  // The memory model has to look at it.

// Scheduling classes. A compiler schedules pseudos, so the reals share one.
def WriteSMEM : SchedWrite;
def WriteReal : SchedWrite;

// A set of processors that spell and encode an instruction alike. Columns of `getRealOpcode`.
class Family<string name, Predicate processors> {
  string Name = name;
  Predicate Processors = processors;
}

def VI    : Family<"vi",    isGFX8GFX9>;
def GFX10 : Family<"gfx10", isGFX10Plus>;

class AMDGPUInstruction : Instruction {
  let Namespace = "AMDGPU";
  let UseNamedOperandTable = true;

  // Its place in the mappings below.
  string PseudoName = NAME;
  string FamilyName = "pseudo";
}

class PseudoInstruction<string mnemonic> : AMDGPUInstruction {
  let isPseudo = true;
  let isCodeGenOnly = true;

  string Mnemonic = mnemonic;
  string OperandText = ?;  // The rest of the AsmString, as far as all families share it.
}

class RealInstruction<PseudoInstruction pseudo, Family family, int size>
    : AMDGPUInstruction, RealOf<pseudo> {
  let PseudoName = pseudo.PseudoName;
  let FamilyName = family.Name;

  let OutOperandList = pseudo.OutOperandList;
  let InOperandList = pseudo.InOperandList;
  let Constraints = pseudo.Constraints;
  let AsmString = pseudo.Mnemonic # " " # pseudo.OperandText;
  let Predicates = pseudo.Predicates # [family.Processors];

  let Size = size;
  let DecoderNamespace = family.Name;
  let hasSideEffects = pseudo.hasSideEffects;
  let SchedRW = [WriteReal];
}

class FamilyMapping<string from, list<string> to> : InstrMapping {
  let FilterClass = "AMDGPUInstruction";
  let RowFields = ["PseudoName"];
  let ColFields = ["FamilyName"];
  let KeyCol = [from];
  let ValueCols = !foreach(name, to, [name]);
}

def getRealOpcode : FamilyMapping<"pseudo", [VI.Name, GFX10.Name]>;
