// The Programmer's Reference of LLVM 23 gives these.
class Tool<bits<2> size> { bits<2> Size = size; }
def Awl : Tool<1>;
def Saw : Tool<3>;
def Pin : Tool<0>;
class Box<Tool tool, int n> {
  string Use = !switch(tool, Awl: "pierce", Saw: "cut", "hold");
  int Share = !switch(n, 0: 0, !div(12, n));
  int Unset = !switch(n, 0: ?, 1: 5, 6);
  int OnlyDefault = !switch(n, 7);
  int FirstWins = !switch(n, 4: 1, 4: 2, 3);
  list<Tool> BySize = !sort(t, [tool, Saw, Awl], t.Size);
}
def Empty : Box<Pin, 0>;
def Full : Box<Saw, 4> {
  list<string> ByBytes = !sort(s, ["b", "R10", "a", "R9", ""], s);
  list<int> EvenFirst = !sort(n, [1, 2, 3, 4], !ne(!and(n, 1), 0));
  list<list<int>> Inner = !foreach(k, [1, -1], !sort(n, [2, 3, 1], !mul(n, k)));
}
