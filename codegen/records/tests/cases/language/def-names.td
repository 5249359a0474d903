class Tag<string text> { string Text = text; }
class Knows { string Own = NAME; string Label = "of " # Own; Tag Late = Tag<Label>; }

// The first copy of an anonymous def keeps its number. Each other takes the next, before its fields do.
foreach i = [1, 2, 3] in def : Knows { int I = i; }
multiclass M<int n> { def : Knows { int I = n; } }
def : Tag<"between">;
defm A : M<4>;
defm B : M<5>;

// It also gives way to a def that has taken its name.
def anonymous_11;
def : Knows;

// Copies that have one name only once they are complete are one def, if they are equal.
multiclass Same { def _same { int N = 1; } }
foreach i = [1, 2] in defm : Same;

// A def is hidden from the records that it makes while it is completed.
class C;
class Asks<string name> { bit Found = !exists<C>(name); }
def Hidden : C { string Own = "Hidden"; bit ByOther = Asks<Own>.Found; bit ByItself = !exists<C>(Own); }

// Every enclosing defset gets it, and none gets the records that expressions make.
defset list<C> Outer = {
  def O : C { Tag T = Tag<"not collected">; }
  defset list<C> Inner = { foreach i = [1, 2] in def : C; }
}
def Sets { list<C> O = Outer; list<C> I = Inner; }
