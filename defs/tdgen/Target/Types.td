// The types of the values that registers and operands hold.

class ValueType<int size> {
  int Size = size;  // In bits.
}

def OtherVT : ValueType<0>;  // Not a number: a branch target, for example.
def untyped : ValueType<8>;

foreach size = [1, 8, 16, 32, 64, 128] in
  def i#size : ValueType<size>;

foreach size = [16, 32, 64, 128] in
  def f#size : ValueType<size>;

foreach lanes = [2, 3, 4, 8, 16] in {
  foreach size = [8, 16, 32, 64] in
    def v#lanes#i#size : ValueType<!mul(lanes, size)>;
  foreach size = [16, 32, 64] in
    def v#lanes#f#size : ValueType<!mul(lanes, size)>;
}

foreach lanes = 5...7 in
  def v#lanes#i32 : ValueType<!mul(lanes, 32)>;
