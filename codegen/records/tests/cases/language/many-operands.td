// More than two operands group to the right, so only known ones at the end fold at once.
def op;
class Chains<int n, string s, list<int> l, dag d> {
  int KnownLast = !add(n, 1, 2);
  int KnownFirst = !add(1, 2, n);
  int Long = !mul(2, n, 3, 4, 5);
  int And = !and(0, n, 1);
  int Or = !or(n, -1, n);
  int Xor = !xor(n, n, 1, 2);
  string Text = !strconcat("a", "b", s, "c", [{d}]);
  list<int> List = !listconcat([1], [2], l, [3], [4]);
  dag Dag = !con((op 1), d, (op 2), (? 3));
}
def All : Chains<6, "s", [0], (op:$name 0)>;
