// Which defs a body can see.
class C;

// In a loop, each def exists before the next is worked on.
foreach i = [0, 1, 2] in {
  if !exists<C>("Step" # !sub(i, 1)) then def After # i { C Before = !cast<C>("Step" # !sub(i, 1)); }
  def Step # i : C;
  def Sees # i { bit Own = !exists<C>("Step" # i); bit Next = !exists<C>("Step" # !add(i, 1)); }
  foreach name = !if(!exists<C>("Step2"), ["Full"], ["Part"]) in def name # i;
}

// The conditions of a `defm` are decided before any of its defs exists.
multiclass M {
  def _a : C;
  if !exists<C>(NAME # "_a") then def _seen; else def _unseen;
  def _b { C A = !cast<C>(NAME # "_a"); }
}
defm Top : M;
foreach i = [1] in defm Loop # i : M;

// In a multiclass, a condition waits for a record that does not exist yet.
multiclass Asks { if !exists<C>("Later") then def _yes; else def _no; }
defm Before : Asks;
def Later : C;
defm After : Asks;

// Each arm asks the condition for itself, and the first is done before the second is read.
if !not(!exists<C>("Made")) then def Made : C; else def Also { C Made0 = Made; }

// `!instances` in a record waits until that record is complete, and elsewhere it does not.
class K;
multiclass Lists<string pattern> {
  def _k : K;
  def _all { list<K> All = !instances<K>(pattern); }
  foreach k = !instances<K>(pattern) in def _for # k;
}
def K0 : K;
defm Ks : Lists<"K">;
