// What a loop or an `if` does while its list or condition is not known.
class Tag<string text> { string Text = text; }

// In a multiclass, all that can be decided is decided at the end of the outermost block.
multiclass Early<bit flag, string s> {
  foreach i = ["1", s] in { def _ # i { Tag T = Tag<"unrolled " # i>; } def _b # i { Tag T = Tag<"read first">; } }
  if flag then foreach j = ["3"] in def _ # j { Tag T = Tag<"inside a waiting if " # j>; }
  if false then foreach k = ["4"] in def _ # k { Tag T = Tag<"never " # k>; }
}
def : Tag<"after Early">;
defm E : Early<true, "2">;

// A block that goes on waiting still gets the values that are known.
multiclass Inner<bit flag, string s> { if flag then def _x { Tag T = Tag<s>; } }
multiclass Outer<bit flag> { defm _i : Inner<flag, "put in while waiting">; }
def : Tag<"after Outer">;
defm No : Outer<false>;
defm Dropped : Inner<false, "never made">;
foreach flag = [0, 1] in defm Loop # flag : Inner<flag, "made once">;

// Any number is a condition.
foreach n = [0, 2, -1] in if n then def Int # n;
if 0b10 then def Bits;
if !eq(1, 2) then def NotBit; else def Bit;

// Variables are told apart by name alone.
multiclass Captures<list<int> all, int n> { foreach i = all in def _ # i { int N = n; } }
foreach i = [5] in defm Same # i : Captures<[1, 2], i>;
multiclass Hidden<list<int> all> { foreach i = [9] in foreach i = all in def _ # i; }
defm Hid : Hidden<[1]>;
class Holder { int i = 4; int Copy = i; }
foreach i = [6] in def Field : Holder;
