// What an atomic instruction does, whichever family it is in.

// The value that replaces `old` in memory, given the instruction's `data`.
class AtomicOperation {
  int Operands = 1;  // How many values `data` holds.
}

def Swap : AtomicOperation;  // data
def Add  : AtomicOperation;
def Sub  : AtomicOperation;
def Min  : AtomicOperation;
def Max  : AtomicOperation;
def And  : AtomicOperation;
def Or   : AtomicOperation;
def Xor  : AtomicOperation;
def Inc  : AtomicOperation;  // old >= data ? 0 : old + 1
def Dec  : AtomicOperation;  // old == 0 || old > data ? data : old - 1

let Operands = 2 in
def CompareSwap : AtomicOperation;  // old == expected ? new : old

// The type in memory. B is for bits, where the sign makes no difference.
class AtomicType<int dwords> {
  int Dwords = dwords;
}

def B64 : AtomicType<2>;
def U64 : AtomicType<2>;
def I64 : AtomicType<2>;

// A 32-bit type, and the one that the _X2 twin of an instruction has.
class NarrowType<AtomicType wide> : AtomicType<1> {
  AtomicType Wide = wide;
}

def B32 : NarrowType<B64>;
def U32 : NarrowType<U64>;
def I32 : NarrowType<I64>;

class AddressSpace;
def Global : AddressSpace;  // Device memory, by a 64-bit address.
def Buffer : AddressSpace;  // Device memory, through a buffer resource.

class Atomic<AtomicOperation operation, AtomicType type, AddressSpace space, bit returns> {
  Instruction Opcode = !cast<Instruction>(NAME);
  AtomicOperation Operation = operation;
  AtomicType Type = type;
  AddressSpace Space = space;
  bit Returns = returns;  // It gives back the old value.

  // The name that it shares with its twin, which differs only in Returns.
  string TwinName = !subst("_RTN", "", NAME);
}

class AtomicPseudo<string mnemonic, list<TSField> flags> : PseudoInstruction<mnemonic> {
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
def AtomicOp    : GenericEnum { let FilterClass = "AtomicOperation"; }
def AtomicTy    : GenericEnum { let FilterClass = "AtomicType"; }
def AtomicSpace : GenericEnum { let FilterClass = "AddressSpace"; }

def Atomics : GenericTable {
  let FilterClass = "Atomic";
  let Fields = ["Opcode", "Operation", "Type", "Space", "Returns"];
  string TypeOf_Operation = "AtomicOp";
  string TypeOf_Type = "AtomicTy";
  string TypeOf_Space = "AtomicSpace";

  let PrimaryKey = ["Opcode"];
  let PrimaryKeyName = "getAtomic";
}
