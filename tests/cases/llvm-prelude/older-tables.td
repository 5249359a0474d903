// Enums, and tables in the style that predates GenericTable.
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

class Level<string label, bits<8> rank> { string Label = label; bits<8> Rank = rank; }
def L9  : Level<"low", 7>;
def L10 : Level<"High", 7>;
def L2  : Level<"mid", 1>;
def A : GenericEnum { let FilterClass = "Level"; }
def B : GenericEnum { let FilterClass = "Level"; let NameField = "Label"; }
def C : GenericEnum { let FilterClass = "Level"; let ValueField = "Rank"; }
def D : GenericEnum { let FilterClass = "Level"; let NameField = "Label"; let ValueField = "Rank"; }
// expect enums {"name": "A", "members": [["L10", 0], ["L2", 1], ["L9", 2]]}
// expect enums {"name": "B", "members": [["High", 0], ["low", 1], ["mid", 2]]}
// expect enums {"name": "C", "members": [["L2", 1], ["L9", 7], ["L10", 7]]}
// expect enums {"name": "D", "members": [["mid", 1], ["low", 7], ["High", 7]]}

class Task<bits<4> number, Level level> { bits<4> Number = number; Level Urgency = level; }
def : Task<1, L2>;
def : Task<2, L10>;
def Tasks : GenericTable {
  let FilterClass = "Task";
  let Fields = ["Number", "Urgency"];
  string TypeOf_Urgency = "B";
}

class Port<string name, bits<8> number> : SearchableTable {
  let SearchableFields = ["Number", "Name"];
  let EnumValueField = "Number";
  string Name = name;
  bits<8> Number = number;
  bit IsFast = false;
}
class Special { int Extra = 1; }
class FastPort<string name, bits<8> number> : Port<name, number>, Special { let IsFast = true; }
def : Port<"timer", 64>;
def : FastPort<"Console", 3>;

class Bell<string name> : SearchableTable {
  let SearchableFields = ["Name"];
  let EnumNameField = ?;
  string Name = name;
}
def : Bell<"dong">;
def : Bell<"ding">;
// expect enums {"name": "PortValues", "members": [["timer", 64], ["Console", 3]]}
// expect tables {"name": "Tasks", "rows": [[1, "mid"], [2, "High"]]}
// expect tables {"name": "BellsList", "columns": ["Name"], "rows": [["ding"], ["dong"]]}
// expect tables {"name": "PortsList", "columns": ["Name", "Number", "IsFast"], "rows": [["Console", 3, true], ["timer", 64, false]]}
// expect tables {"name": "PortsList", "indices": [{"name": "lookupPortByNumber", "key": ["Number"]}, {"name": "lookupPortByName", "key": ["Name"]}]}
