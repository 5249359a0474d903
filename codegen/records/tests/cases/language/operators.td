// Every bang operator, unevaluated in the class and evaluated in the def.
class Op;
def plus : Op;
def minus : Op;
class Box<int n> { int N = n; }
def box10 : Box<10>;
def box9 : Box<9>;
class All<int i, string s, list<int> l, dag d, Op o> {
  list<int> Numbers = [!add(i, 1, 2), !sub(i, 9), !mul(i, i), !div(-7, i), !and(i, 6), !or(i, 8), !xor(i, 1),
                       !shl(i, 62), !sra(-16, i), !srl(-1, i), !not(i), !logtwo(i)];
  list<bit> Tests = [!eq(o, plus), !ne(s, "a"), !lt(i, 3), !le(i, 3), !gt(s, "B"), !ge(i, 4), !match(s, "^A[b-d]+$")];
  list<int> Facts = [!isa<Op>(o), !isa<Box>(o), !exists<Box>("box" # !mul(i, 3)), !initialized(s),
                     !size(l), !size(s), !size(d), !empty(l), !find(s, "c"), !find(s, "A", 1), !head(l), l[1]];
  list<string> Strings = [!strconcat(s, "-", s), !tolower(s), !toupper(s), !subst("b", "BB", s), !substr(s, 1),
                          !substr(s, 0, 2), !interleave(l, "+"), !cast<string>(o), !repr(l), s # i # o];
  list<list<int>> Lists = [!listconcat(l, [0]), l # l, !listremove(l, [2]), !listsplat(i, 2), !tail(l), l[2...0],
                           !listflatten([l, l]), !range(i), !range(i, -3, -2), !range(l),
                           !foreach(x, l, !mul(x, i)), !filter(x, l, !gt(x, 1))];
  int Sum = !foldl(0, l, total, x, !add(total, x));
  string Picked = !cond(!lt(i, 0) : "negative", true : !if(i, "positive", "zero"));
  list<dag> Dags = [!con(d, (plus:$top 9)), !dag(o, l, ["p", "q", "r"]), !setdagop(d, minus), !setdagopname(d, s),
                    !setdagarg(d, "a", s), !setdagname(d, 1, s), !foreach(x, d, !subst(plus, minus, x))];
  Op Operator = !getdagop<Op>(d);
  string Label = !getdagopname(!setdagopname(d, "root"));
  Op Argument = !getdagarg<Op>(d, 0);
  string Name = !getdagname(d, 0);
  list<Box> Boxes = !instances<Box>("^box");
}
def Result : All<3, "Abc", [1, 2, 3], (plus:$root plus:$a, (plus minus)), plus>;

// The same body on the same element, before and after one more def.
class Listed;
def Listed1 : Listed;
defvar listedEarly = !foreach(pattern, ["Listed.*"], !instances<Listed>(pattern));
def Listed2 : Listed;
defvar listedLate = !foreach(pattern, ["Listed.*"], !instances<Listed>(pattern));
def Listings {
  list<list<Listed>> Early = listedEarly;
  list<list<Listed>> Late = listedLate;
}

// The same again for the other questions whose answer a later def changes.
class Answer<int given> { int Given = given; }
class Ignores<Listed ignored = Listed1> { int Given = 0; Listed Kept = !if(0, ignored, Listed1); }
class Asks<list<int> numbers> {
  list<int> Found = !foreach(n, numbers, Answer<!exists<Listed>("Listed" # n)>.Given);
  list<int> Cast = !foreach(n, numbers, Ignores<!cast<Listed>("Listed" # n)>.Given);
}
def AsksEarly : Asks<[3]>;
def Listed3 : Listed;
def AsksLate : Asks<[3]>;
