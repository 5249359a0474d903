// Instructions, and relations between them.

// Instructions with the same itinerary and the same SchedRW share a scheduling class.
class InstrItinClass;
def NoItinerary : InstrItinClass;

class SchedReadWrite;
class SchedRead : SchedReadWrite;
class SchedWrite : SchedReadWrite;

class Sched<list<SchedReadWrite> readsAndWrites> {
  list<SchedReadWrite> SchedRW = readsAndWrites;
}

class EncodingByHwMode;  // In tdgen/HwModes.td.

// An instruction that has an encoding also declares `bits<N> Inst`, and places in it a field
// named after each operand.
class Instruction {
  string Namespace = "";
  list<Predicate> Predicates = [];

  // Operands.
  dag OutOperandList = ?;    // (outs GPR:$rd)
  dag InOperandList = ?;     // (ins GPR:$rs, i32imm:$imm)
  string Constraints = "";   // "$rd = $rs, @earlyclobber $rd"
  list<Register> Uses = [];  // Read without being named.
  list<Register> Defs = [];  // Written without being named.
  bit UseNamedOperandTable = false;
  bit variadicOpsAreDefs = false;

  // Text.
  string AsmString = "";          // "add $rd, $rs, $imm"
  string AsmVariantName = "";     // Empty for every variant.
  string AsmMatchConverter = "";  // A hook that finishes the matched instruction.
  string TwoOperandAliasConstraint = "";

  // Bytes.
  int Size = 0;
  string DecoderNamespace = "";   // Encodings may collide only across namespaces.
  string DecoderMethod = "";      // A hook that decodes all the operands.
  bit hasCompleteDecoder = true;  // For LLVM. If a hook refuses, tdgen always tries on.
  string PostEncoderMethod = "";  // A hook that adjusts the finished bits.
  EncodingByHwMode EncodingInfos = ?;  // In place of `Inst` and `Size`, where they depend on the mode.

  // Where it exists.
  bit isPseudo = false;         // It has no encoding.
  bit isCodeGenOnly = false;    // It is neither assembled nor decoded.
  bit isAsmParserOnly = false;  // It is assembled, but its bytes decode as another instruction.
  bit isMeta = false;           // It emits nothing.

  // It is decoded, but its text may assemble as another instruction.
  bit isDisassemblyOnly = false;

  // Effects. InstrInfo.guessInstructionProperties says what `?` means.
  bit mayLoad = ?;
  bit mayStore = ?;
  bit hasSideEffects = ?;
  bit mayRaiseFPException = false;
  bit isConvergent = false;
  bit isAuthenticated = false;

  // Control flow.
  bit isBranch = false;
  bit isIndirectBranch = false;
  bit isCall = false;
  bit isReturn = false;
  bit isEHScopeReturn = false;
  bit isTrap = false;
  bit isTerminator = false;  // It may end a basic block.
  bit isBarrier = false;     // Control never reaches the next instruction.
  bit hasDelaySlot = false;

  // What it computes.
  bit isAdd = false;
  bit isBitcast = false;
  bit isCompare = false;
  bit isMoveImm = false;
  bit isMoveReg = false;
  bit isSelect = false;
  bit isRegSequence = false;
  bit isExtractSubreg = false;
  bit isInsertSubreg = false;

  // What a compiler may, or must, do with it.
  bit canFoldAsLoad = false;
  bit isAsCheapAsAMove = false;
  bit isCommutable = false;
  bit isConvertibleToThreeAddress = false;
  bit isNotDuplicable = false;
  bit isPredicable = false;
  bit isUnpredicable = false;
  bit isReMaterializable = false;
  bit isPreISelOpcode = false;
  bit usesCustomInserter = false;
  bit hasPostISelHook = false;
  bit hasExtraSrcRegAllocReq = false;
  bit hasExtraDefRegAllocReq = false;

  // Scheduling.
  InstrItinClass Itinerary = NoItinerary;
  list<SchedReadWrite> SchedRW = ?;
  bit hasNoSchedulingInfo = false;

  // The target's own flags; TSField names them.
  bits<64> TSFlags = 0;

  // tdgen selects no instructions, but accepts the field so that `let Pattern = []` works.
  list<dag> Pattern = ?;
}

// Settings for the whole instruction set.
class InstrInfo {
  // An instruction that leaves `hasSideEffects` unset is taken to have them.
  bit guessInstructionProperties = true;

  // Inst{0} is the most significant bit, as some manuals number them.
  bit isLittleEndianEncoding = false;
}
def DefaultInstrInfo : InstrInfo;

// A generated lookup from an instruction to its relatives. Think of the instructions of
// FilterClass as a grid: those that agree on RowFields share a row, and ColFields give the column.
// The lookup goes from the instruction in KeyCol to those in ValueCols of the same row.
class InstrMapping {
  string FilterClass = ?;
  list<string> RowFields = [];
  list<string> ColFields = [];
  list<string> KeyCol = [];
  list<list<string>> ValueCols = [];
}
