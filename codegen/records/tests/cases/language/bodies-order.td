// The order of a defset and the numbers of anonymous records show the order of the work.
class Tag<string text> { string Text = text; }
class Item<string s> {
  string S = s;
  Tag Early = Tag<"early " # s>;
  Tag Late = Tag<"late " # S>;
}
class Extra<string s> { Tag ForName = Tag<s # NAME>; }
class Given<Tag tag>;

defset list<Item> Loops = {
  foreach a = ["x", "y"] in {
    def First # a : Item<a>;
    foreach b = [2, 1] in if !eq(b, 1) then def One # a : Item<a # b>; else def Two # a : Item<a # b>;
    def Last # a : Item<a # "z">;
  }
}

multiclass Pair<string s, Tag unread = Tag<"default " # s>> { def _a : Item<s # "a">; def _b : Item<s # "b">; }
multiclass Single<Tag tag> { def _c : Item<tag.Text>; }
multiclass Derived<string s> : Pair<s>, Single<Tag<"parent " # s>> { def _d : Item<s # "d">; }

defset list<Item> Defms = {
  defm M : Pair<"m">, Single<Tag<"second argument">>, Extra<"one ">, Given<Tag<"class argument">>;
  foreach s = ["p", "q"] in defm L # s : Pair<s>, Extra<"two ">;
  defm D : Derived<"d">;
}
def Order { list<Item> InLoops = Loops; list<Item> InDefms = Defms; }

// Arguments and iterators that become known together are put in together, field by field.
multiclass Mixed<list<string> all, string s> {
  foreach each = all in def _ # each { Tag A = Tag<"iterator " # each>; Tag B = Tag<"argument " # s>; }
}
defm Together : Mixed<["e"], "s">;
foreach a = ["a"] in foreach b = ["b"] in def Nested { Tag A = Tag<"inner " # b>; Tag B = Tag<"outer " # a>; }
