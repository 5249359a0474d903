// The type of a choice shows in the `!cast` that a field needs, and in what `!isa` can tell at once.
class Numbers<bit c, bit b, int n, bits<1> one, bits<2> two, list<int> ints, list<bit> flags> {
  int BitThenInt = !if(c, b, n);
  int IntThenBit = !if(c, n, b);
  int BitsThenInt = !if(c, two, n);
  int IntThenBits = !if(c, n, two);
  bit BitThenOne = !if(c, b, one);
  bit OneThenBit = !if(c, one, b);
  list<int> FlagsThenInts = !if(c, flags, ints);
  list<int> IntsThenFlags = !if(c, ints, flags);
}

class Top;
class Other;
class Left : Top;
class Right : Top;
class Low : Left;
class Mixed : Low, Other;
class Also : Right, Other;
class Alone;
class Records<bit c, Left left, Right right, Low low, Mixed mixed, Also also, Alone alone> {
  list<int> Siblings = [!isa<Top>(!if(c, left, right)), !isa<Left>(!if(c, left, right))];
  list<int> Down = [!isa<Left>(!if(c, left, low)), !isa<Low>(!if(c, left, low))];
  list<int> Up = [!isa<Left>(!if(c, low, left)), !isa<Low>(!if(c, low, left))];
  list<int> Two = [!isa<Top>(!if(c, mixed, also)), !isa<Other>(!if(c, mixed, also)), !isa<Left>(!if(c, mixed, also))];
  list<int> None = [!isa<Top>(!if(c, left, alone)), !isa<Alone>(!if(c, left, alone))];
  list<int> Lists = [!isa<list<Top>>(!if(c, [left], [right])), !isa<list<Left>>(!if(c, [left], [right]))];
  list<int> Wider = [!isa<list<Left>>(!if(c, [left], [low])), !isa<list<Low>>(!if(c, [left], [low]))];
  int Deep = !isa<list<list<Top>>>(!if(c, [[left]], [[right]]));
}
