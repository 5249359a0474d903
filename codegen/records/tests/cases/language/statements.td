// foreach, if, let, defvar, defset and deftype.
deftype Byte = bits<8>;
class Reg<int n> { Byte Number = n; string Bank = "none"; }
defvar count = 3;
defset list<Reg> All = {
  foreach i = {0-1, 5...4} in def R # i : Reg<i>;
  defset list<Reg> Some = {
    let Bank = "upper", Number<7> = 1 in foreach i = !range(count) in {
      defvar shifted = !shl(i, 4);
      if !eq(i, 1) then def One : Reg<shifted>;
      else if i then def Two : Reg<shifted>;
    }
  }
}
foreach reg = Some in def : Reg<!cast<int>(reg.Number)>;
if !exists<Reg>("Missing") then def Never; else def Summary { list<Reg> Every = All; }
def 4way;
multiclass Same { def _def; }
foreach i = [1, 2] in defm : Same;
