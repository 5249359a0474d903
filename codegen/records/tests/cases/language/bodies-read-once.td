// A body is read once, where it stands, even if it never runs. `Tag` shows when each record is made.
class Tag<string text> { string Text = text; }

foreach i = []<int> in def Never # i { Tag Known = Tag<"in an empty loop">; Tag Waits = Tag<"no" # i>; }
if false then { def; def Skipped { Tag T = Tag<"in a false arm">; } } else def Taken { Tag T = Tag<"else">; }
multiclass Unused<string s> { def a { Tag Known = Tag<"in a multiclass">; Tag Waits = Tag<s>; } def; }
def : Tag<"after all those">;

// A body is a scope, and an inner variable hides an outer one.
defvar v = 1;
foreach i = [1, 2] in { defvar v = !mul(i, 10); def Copy # i { int V = v; } }
foreach i = [1] in foreach i = [7, 8] in def Inner # i;
if true then { defvar v = 2; def Then { int V = v; } }
def Outer { int V = v; }
