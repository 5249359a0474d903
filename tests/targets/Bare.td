// As little as can be: no registers, features or operands, and tables with nothing in them.

include "tdgen/Prelude.td"

class Op<string shade> : Instruction {
  let OutOperandList = (outs);
  let InOperandList = (ins);
  let isPseudo = true;

  string Family = "all";
  string Shade = shade;
}

def DARK  : Op<"dark">;
def LIGHT : Op<"light">;

class Nothing { bit Flag; }
def NoMembers : GenericEnum { let FilterClass = "Nothing"; }

def Ops : GenericTable {
  let FilterClass = "Op";
  let Fields = ["Family", "Shade"];
  let PrimaryKey = ["Family"];
  let PrimaryKeyName = "getFamily";
  let PrimaryKeyReturnRange = true;
}

def getShade : InstrMapping {
  let FilterClass = "Op";
  let RowFields = ["Family"];
  let ColFields = ["Shade"];
  let KeyCol = ["dark"];
  let ValueCols = [["light"], ["no such shade"]];
}

def Bare : Target;
