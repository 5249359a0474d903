// NAME, nesting, inheritance between multiclasses, and classes after a defm.
class Op<int width> { int Width = width; string Tag = ""; }
class Marked { bit Marked = 1; string Who = NAME; }
multiclass Pair<int width, int wide = !mul(width, 2)> {
  def _lo : Op<width>;
  let Tag = "high" in def _hi : Op<wide>;
  def pre_ # NAME : Op<0> { Op Twin = !cast<Op>(NAME # "_lo"); }
  def : Op<!add(width, 100)>;
}
multiclass Sized<list<int> widths> : Pair<1> {
  foreach width = widths in
    if !gt(width, 8) then defm _ # width : Pair<width>;
    else def _small # width : Op<width>;
  assert !not(!empty(widths)), "no widths";
}
defm A : Pair<4>, Marked;
let Width = 7 in defm B : Sized<[8, 16]>;
defm : Pair<2>;
defm "" : Pair<3, wide = 5>;
