// What an atomic instruction does, whichever format it is in.

//--- Operations and types ------------------------------------------------------------------------

// The value that replaces `old` in memory. `name` is how gfx11's mnemonics spell the operation.
class AtomicOperation<string name, int operands = 1> {
  string Name = name;
  int Operands = operands;  // How many values the instruction supplies.
}

def Swap : AtomicOperation<"swap">;
def Add  : AtomicOperation<"add">;
def Sub  : AtomicOperation<"sub">;
def Min  : AtomicOperation<"min">;
def Max  : AtomicOperation<"max">;
def And  : AtomicOperation<"and">;
def Or   : AtomicOperation<"or">;
def Xor  : AtomicOperation<"xor">;

def Inc        : AtomicOperation<"inc">;          // old >= data ? 0 : old + 1
def Dec        : AtomicOperation<"dec">;          // old == 0 || old > data ? data : old - 1
def ReverseSub : AtomicOperation<"rsub">;         // data - old
def SubClamp   : AtomicOperation<"csub">;         // old >= data ? old - data : 0
def SubIfFits  : AtomicOperation<"cond_sub">;     // old >= data ? old - data : old
def OrderedAdd : AtomicOperation<"ordered_add">;  // Adds the high half if the low halves are equal.
def SwapMarked : AtomicOperation<"condxchg32">;   // Swaps each half whose top bit is set.

def CompareSwap : AtomicOperation<"cmpswap", 2>;  // old == expected ? new : old
def MaskOr      : AtomicOperation<"mskor", 2>;    // (old & ~mask) | data
def Wrap        : AtomicOperation<"wrap", 2>;     // old >= a ? old - a : old + b
def SwapTwo     : AtomicOperation<"storexchg_2addr", 2>;           // Two swaps, at two offsets.
def SwapTwoFar  : AtomicOperation<"storexchg_2addr_stride64", 2>;  // The offsets count 64 values.

// The type in memory. B is for bits, where the sign makes no difference.
class AtomicType<int dwords> {
  int Dwords = dwords;
  string Name = !tolower(NAME);
  bit IsFloat = !ne(!find(NAME, "F"), -1);
}

def B64 : AtomicType<2>;
def U64 : AtomicType<2>;
def I64 : AtomicType<2>;
def F64 : AtomicType<2>;

// A 32-bit type, and the one that the 64-bit twin of an instruction has.
class NarrowType<AtomicType wide> : AtomicType<1> {
  AtomicType Wide = wide;
}

def B32 : NarrowType<B64>;
def U32 : NarrowType<U64>;
def I32 : NarrowType<I64>;
def F32 : NarrowType<F64>;

// Two 16-bit values to a register. Image atomics also take four, in two registers.
def F16x4  : AtomicType<2>;
def BF16x4 : AtomicType<2>;
def F16x2  : NarrowType<F16x4>;
def BF16x2 : NarrowType<BF16x4>;

//--- Where it goes -------------------------------------------------------------------------------

class AddressSpace;
def Global : AddressSpace;  // Device memory, by a 64-bit address.
def Flat   : AddressSpace;  // Any memory, by a 64-bit address.
def Local  : AddressSpace;  // The work-group's local data share.
def Buffer : AddressSpace;  // Device memory, through a buffer resource.
def Image  : AddressSpace;  // A texel, through an image resource.

// What the instruction's operands make an address from.
class Addressing;
def ScalarImmediate : Addressing;  // A scalar base and an immediate.
def ScalarRegister  : Addressing;  // A scalar base and a scalar offset.
def ScalarSum       : Addressing;  // A scalar base, a scalar offset and an immediate.
def BufferOffset    : Addressing;  // The same place for every lane.
def BufferOffen     : Addressing;  // An offset for each lane.
def BufferIdxen     : Addressing;  // An index for each lane.
def BufferBothen    : Addressing;  // An index and an offset for each lane.
def BufferAddr64    : Addressing;  // A 64-bit address for each lane.
def VectorAddress   : Addressing;  // A whole address, or coordinates, in consecutive registers.
def ScalarBased     : Addressing;  // A scalar base, and a 32-bit offset for each lane.
def NonSequential   : Addressing;  // Coordinates in any registers.

// One way for a format to address memory. The pseudo's name gains `suffix`.
class Form<string suffix, Addressing addressing, dag operands, string text,
           list<VectorFamily> families = EveryFamily> {
  string Suffix = suffix;
  Addressing Addressing = addressing;
  dag Operands = operands;
  string Text = text;
  list<VectorFamily> Families = families;
}

//--- Pseudos -------------------------------------------------------------------------------------

class Atomic<AtomicOperation operation, AtomicType type, AddressSpace space, Addressing addressing,
             bit returns> {
  Instruction Opcode = !cast<Instruction>(NAME);
  AtomicOperation Operation = operation;
  AtomicType Type = type;
  AddressSpace Space = space;
  Addressing Addressing = addressing;
  bit Returns = returns;    // It gives back the old value.
  bit UsesAgprs = false;    // Its data is in accumulation registers.
  bit GivesStatus = false;  // One more data register says whether the texel was resident.

  // The name that it shares with its twin, which differs only in Returns.
  string TwinName = !subst("_RTN", "", NAME);
}

class AtomicPseudo<Names names, list<TSField> flags> : PseudoInstruction<names>, AtomicAccess {
  let mayLoad = true;
  let mayStore = true;
  let hasSideEffects = true;
  let TSFlags = TSFlagsOf<flags # [maybeAtomic]>.Bits;
}

// The returning form of an atomic, and the other way round.
class TwinMapping<string from, string to> : InstrMapping {
  let FilterClass = "Atomic";
  let RowFields = ["TwinName"];
  let ColFields = ["Returns"];
  let KeyCol = [from];
  let ValueCols = [[to]];
}

def getAtomicRetOp   : TwinMapping<from = "0", to = "1">;
def getAtomicNoRetOp : TwinMapping<from = "1", to = "0">;

// What each pseudo does. Ask a real for its pseudo first.
def AtomicOp         : GenericEnum { let FilterClass = "AtomicOperation"; }
def AtomicTy         : GenericEnum { let FilterClass = "AtomicType"; }
def AtomicSpace      : GenericEnum { let FilterClass = "AddressSpace"; }
def AtomicAddressing : GenericEnum { let FilterClass = "Addressing"; }

def Atomics : GenericTable {
  let FilterClass = "Atomic";
  let Fields = ["Opcode", "Operation", "Type", "Space", "Addressing", "Returns", "UsesAgprs",
                "GivesStatus"];
  string TypeOf_Operation = "AtomicOp";
  string TypeOf_Type = "AtomicTy";
  string TypeOf_Space = "AtomicSpace";
  string TypeOf_Addressing = "AtomicAddressing";

  let PrimaryKey = ["Opcode"];
  let PrimaryKeyName = "getAtomic";
}
