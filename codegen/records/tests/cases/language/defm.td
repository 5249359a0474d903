class Base { int V = 0; string Seen = ""; }
class Named { string Own = NAME; }
class Sets<int v> { int V = v; }
multiclass One { def _a : Base { let V = 1; } }
multiclass Waits<list<int> all> { foreach i = all in def _ # i : Base { let Seen = NAME; } }

// Classes come after the record's own body, and a `let` comes after those.
defm Classes : One, Waits<[1]>, Named, Sets<2>;
let V = 3 in defm Let : One, Sets<2>;

// Both reach the records of a loop that is still waiting.
multiclass Passes<list<int> all> { let V = 4 in defm _p : Waits<all>, Named; }
defm Deep : Passes<[5, 6]>;

// A `let` around a multiclass does not reach its parents' records, which share its `NAME`.
let V = 7 in multiclass Child : One, Waits<[8]> { def _own : Base; }
defm Kid : Child;

// A name that is both means the multiclass in first place, and the class after that.
class Both { int FromClass = 1; }
multiclass Both { def _both; }
defm Twice : Both, Both;

// A `defm` without a name takes a number before its arguments are read.
multiclass Takes<Sets sets> { def _t { Sets S = sets; } }
defm : Takes<Sets<9>>;
defm ? : One;
multiclass Unnamed { defm : One; defm "" : One; defm x # NAME : One; }
defm U : Unnamed;

// A multiclass that names itself copies what it has so far.
multiclass Grows { def _a; defm _b : Grows; foreach i = [1] in { def _c; defm _d : Grows; } }
defm G : Grows;

// A `defm` converts its arguments, and a parent multiclass gets them as they are.
multiclass Shows<bits<2> b, bits<2> c = b> { def _s { string B = !repr(b); string C = !repr(c); } }
multiclass Heir : Shows<1>;
defm Converted : Shows<1>;
defm AsWritten : Heir;
