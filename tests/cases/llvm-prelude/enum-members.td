// Members that share a name, values of any size, and a table of the older style without a key.
include "llvm/Target/Target.td"
include "llvm/TableGen/SearchableTable.td"
def ToyInfo : InstrInfo;
def Toy : Target { let InstructionSet = ToyInfo; }
def : ProcessorModel<"base", NoSchedModel, []>;
def R0 : Register<"r0"> { let Namespace = "Toy"; }
def GPR : RegisterClass<"Toy", [i32], 32, (add R0)>;
def NOP : Instruction {
  let Namespace = "Toy"; let OutOperandList = (outs); let InOperandList = (ins); let AsmString = "nop";
}

class Level<string label, int rank> { string Label = label; int Rank = rank; }
def L1 : Level<"same", -4>;
def L2 : Level<"other", 5000000000>;
def L3 : Level<"same", 0>;
def ByLabel : GenericEnum { let FilterClass = "Level"; let NameField = "Label"; }
def ByRank : GenericEnum { let FilterClass = "Level"; let ValueField = "Rank"; }

class Bell<string name> : SearchableTable {
  let SearchableFields = [];
  string Name = name;
}
def First : Bell<"dong">;
def Second : Bell<"ding">;

// expect enums {"name": "ByLabel", "members": [["other", 0], ["same", 1], ["same", 2]]}
// expect enums {"name": "ByRank", "members": [["L1", -4], ["L2", 5000000000], ["L3", 0]]}
// expect enums {"name": "BellValues", "members": [["ding", 0], ["dong", 1]]}
// expect tables {"name": "BellsList", "columns": ["Name"], "rows": [["ding"], ["dong"]], "indices": []}
