// Folds that are long enough to be collected piece by piece, and some that only look it.
class Box<int n> { int N = n; }
class Folds<list<int> l> {
  list<int> Appended = !foldl([]<int>, l, all, x, !listconcat(all, [x]));
  list<int> Around = !foldl([0], l, all, x, !if(!and(x, 7), all, !listconcat([x], all, [!mul(x, x)])));
  list<int> Reset = !foldl([0], l, all, x, !if(!eq(x, 60), [-1], all # [x]));
  string Text = !foldl("", l, all, x, !if(!eq(x, 9), !strconcat([{code}], all), all # x # ","));
  list<int> Counted = !foldl([]<int>, l, all, x, !if(!lt(!size(all), 3), all # [x], all));
  list<Box> Boxes = !foldl([]<Box>, l, all, x, !if(!and(x, 31), all, [Box<x>] # all));
  int Late = 5;
}
def A : Folds<!range(70)> {
  list<int> Open = !foldl([]<int>, !range(64), all, x, !if(!lt(x, 2), all # [Late], all));
}
