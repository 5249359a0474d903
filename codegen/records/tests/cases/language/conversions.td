// A number fits if it does so either signed or unsigned. `field` lets the others stay unconverted.
def Fits {
  bits<2> Most = 3;
  bits<2> Least = -2;
  field bits<2> Over = 4;
  field bits<2> Under = -3;
  bits<1> MinusOne = -1;
  list<bits<0>> Empty = [0, -1];
  field list<bits<0>> NotEmpty = [1];
  field list<bits<0>> NorThis = [-2];
  field list<bits<63>> Wide = [0x7fffffffffffffff, -4611686018427387904];
  field list<bits<63>> TooWide = [-4611686018427387905];
  bits<64> All = -9223372036854775808;
  bits<66> Longer = -1;
}

class Base;
class Derived : Base;
def derived : Derived;

// A list is converted only if every item can be now. If none changes, it keeps its own type.
class Lists<int n, bit b, list<int> all> {
  list<bit> Known = [1, ?, 0];
  list<list<bits<2>>> Nested = [[1], [2, 3]];
  list<bit> OneWaits = [1, n];
  list<bits<1>> Wrapped = [b];
  list<bit> Whole = all;
}
defvar nothing = []<string>;
def Kept : Lists<0, 1, [1]> {
  list<int> FromEmpty = nothing;
  bit StillDerived = !isa<list<Derived>>(!cast<list<Base>>([derived]));
  bit NowBits = !isa<list<bits<3>>>(!cast<list<bits<2>>>([1]));
}

// A conversion that must wait is a `!cast`, and a `bits` field is always a row of bits.
class Takes<bit b, bits<2> two, int n>;
class Waits<int n, bit b, bits<1> one, bits<2> two, Derived d> {
  bit FromInt = n;
  int FromBit = b;
  int FromBits = two;
  bit FromOneBit = one;
  Base Wider = d;
  bits<2> Unset;
  bits<2> Unset2 = ?;
  bits<2> Same = two;
  bits<2> Number = n;
  bits<1> Single = b;
  bits<2> Chosen = !if(b, two, 0b01);
  Takes Arguments = Takes<n, n, two>;
  Takes Whole = Takes<b, two, ?>;
}
def Done : Waits<1, 0, 1, 2, derived>;
def Stuck { field bit Two = 2; field int Open = {1, ?}; }
