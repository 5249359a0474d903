// The atomics, found by what they do. Several pseudos may share a key: they differ in their
// registers, or in the processors that have them.

def AtomicChoices : GenericTable {
  let FilterClass = "Atomic";
  let CppTypeName = "AtomicChoice";
  let Fields = ["Operation", "Type", "Space", "Addressing", "Returns", "Opcode"];
  string TypeOf_Operation = "AtomicOp";
  string TypeOf_Type = "AtomicTy";
  string TypeOf_Space = "AtomicSpace";
  string TypeOf_Addressing = "AtomicAddressing";

  let PrimaryKey = ["Operation", "Type", "Space", "Addressing", "Returns"];
  let PrimaryKeyName = "findAtomics";
  let PrimaryKeyReturnRange = true;
}
