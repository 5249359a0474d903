// Numbers that do not fit a byte, in a target whose marker type would be `TABLE`.

include "tdgen/Prelude.td"

foreach n = 0...1 in def R#n : Register<"r"#n>;
def GPR : RegisterClass<"Large", [i32], 32, (add R0, R1)>;

// Operand 257 is tied to operand 256.
def MANY : Instruction {
  let OutOperandList = !con(!dag(outs, !listsplat(i32imm, 256), !foreach(n, !range(256), "unused"#n)),
                            (outs GPR:$result));
  let InOperandList = (ins GPR:$input);
  let Constraints = "$result = $input";
  let AsmString = "many $result";
}

// The first row is the narrowest. The key is empty, and a column has a name that a trait has too.
class Row;
def Row1 : Row { bit Value = 1; bit cmp = 0; }
def Row2 : Row { bits<4> Value = 9; bit cmp = 0; }
def Row3 : Row { bits<40> Value = 0xff00000000; bit cmp = 1; }
def Rows : GenericTable {
  let FilterClass = "Row";
  let Fields = ["Value", "cmp"];
  let PrimaryKey = ["Value"];
  let PrimaryKeyName = "findByValue";
}
def findAny : SearchIndex { let Table = Rows; let Key = []; }

def T_A_B_L_E : Target;
