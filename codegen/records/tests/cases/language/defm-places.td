// The JSON lists a `defm` among a record's places, unless a block that was still waiting came between.
multiclass Inner<bit flag> {
  def _plain;
  foreach i = [1] in def _unrolled;
  if flag then def _waited;
}
multiclass Outer<bit flag> {
  defm _m : Inner<flag>;
}
multiclass Heir<bit flag> : Inner<flag>;
defm A : Outer<true>;
defm B :
  Heir<true>;
foreach i = [1] in
  defm C : Inner<true>;
