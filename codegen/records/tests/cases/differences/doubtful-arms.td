// Nothing fails, or recurses, in an arm that is not taken.
class Count<int n> { int Steps = !cond(!eq(n, 0) : 0, true : !add(1, Count<!sub(n, 1)>.Steps)); }
class Positive<int n> { assert !gt(n, 0), "not positive"; int N = n; }
class Guarded<int n, list<int> l> {
  bit Zero = !eq(n, 0);
  int Quotient = !if(Zero, 0, !div(1, n));
  int Checked = !if(Zero, 0, Positive<n>.N);
  int First = !cond(!empty(l) : -1, true : !head(l));
  list<int> Each = [];
  list<int> Shifted = !foreach(x, Each, !shl(1, !sub(n, 1)));
}
def A : Guarded<0, []> { int Literal = !if(true, 1, !logtwo(0)); int Steps = Count<3>.Steps; }
