// Anonymous records are shared, and numbered in the order in which LLVM makes them.
class Box<int n> { int N = n; }
class Lazy<int n, Box unused = Box<!add(n, 1000)>, Box used = Box<!add(n, 2000)>> { Box Used = used; }
class Arms<int n> {
  bit Late = n;
  Box ByArgument = !if(n, Box<!add(n, 10)>, Box<!add(n, 20)>);
  Box ByField = !if(Late, Box<!add(n, 30)>, Box<!add(n, 40)>);
  Box ByCond = !cond(n : Box<!add(n, 50)>, true : Box<!add(n, 60)>);
}
class Sum<int n> { int Total = !if(n, !add(n, Sum<!sub(n, 1)>.Total), 0); }
class Decided<int n> { list<Box> Boxes = [Box<!and(0, n)>, Box<!or(7, !or(-1, n))>]; }
def A : Lazy<1>, Arms<1>, Sum<3>;
def B { Box Same = Box<11>; Box Named = Box<n = 11>; }
foreach i = [1, 2] in def : Box<i> { string Own = "n" # i; }
