// LLVM gives a definite result for each of these, though it is unlikely to be what was meant.
class Shape;
class Colour;
def red : Colour;
multiclass Drawn<Shape shape> { def _drawn { dag What = (? shape); } }
multiclass Painted<Colour colour> : Drawn<colour>; // warning: expected a value of type `Shape`
defm Wall : Painted<red>;

multiclass Numbered<int n> { def _only { int N = n; } } // warning: this different one is dropped
foreach n = [1, 2, 3] in defm : Numbered<n>;

def Wrapped {
  bits<4> Set = 0;
  let Set{4294967296} = 1;                   // warning: is taken to mean bit 0
  bits<2> Read = Set{4294967297-4294967296}; // warning: is taken to mean bit 1
}

class Last<list<int> all> {
  int Twice = !foldl(100, all, x, x, !add(x, x)); // warning: both variables are called `x`
}
def Short : Last<[1, 2]>;
def Long : Last<!range(70)>;

def Unmarked {
  bits<4> All = 0b1010;
  bits<4> Range = All{3 0};         // warning: the end of a range
  list<int> Items = [5, 6, 7][2 0]; // warning: the end of a range
  bits<-0> None;
}
