// Dags that share their parts, each of which unfolds to millions. LLVM cannot read this file.
include "common.td"

def Toy : Target;

class Doubled<dag seed, dag operator> {
  dag Value = !foldl(seed, !range(22), all, i, !con(operator, !dag(!getdagop(operator), [all, all], ?)));
}
class Set<dag members> : RegisterClass<"Toy", [i32], 32, members>;
def SetA : Set<Doubled<(add R2, R1), (add)>.Value>;
def SetB : Set<Doubled<(add R2, R1), (and)>.Value>;
def SetC : Set<Doubled<(add R2, R1), (interleave)>.Value>;
// expect register_classes {"name": "SetA", "members": ["R2", "R1"]}
// expect register_classes {"name": "SetB", "members": ["R2", "R1"]}
// expect register_classes {"name": "SetC", "members": ["R2", "R1"]}

foreach n = 0...199 in
  def X#n : Inst<"x"#n, (outs), (ins)> { let Pattern = [Doubled<(add R0), (add)>.Value]; }
// expect instructions {"name": "X0"}
