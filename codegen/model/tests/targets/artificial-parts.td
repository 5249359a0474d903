// What a part with artificial parts shows about the pieces of its index. The answers are LLVM's.
include "common.td"

def Toy : Target { let InstructionSet = ToyInstrInfo; }
def NOP : Inst<"nop", (outs), (ins)>;

class Index<int size, int offset> : SubRegIndex<size, offset> { let Namespace = "Toy"; }
class Whole<list<SubRegIndex> indices, list<string> parts, bit isCovered = true> : Reg<NAME, 0> {
  let SubRegIndices = indices;
  let SubRegs = !foreach(part, parts, !cast<Register>(part));
  let CoveredBySubRegs = isCovered;
}
class Pad : Reg<"", 0> { let isArtificial = true; }

// `EPADDED` is real, so it shows that `e2` and `e3` cover `e_tail`, although `EPAD` is artificial.
foreach n = 0...3 in def E#n : Reg<"e"#n, n>;
def e_head : Index<16, 0>;
def e_tail : Index<16, 16>;
def e0 : Index<8, 0>;
def e1 : Index<8, 8>;
def e2 : Index<8, 16> { let ComposedOf = [e_tail, e0]; }
def e3 : Index<8, 24> { let ComposedOf = [e_tail, e1]; }
def EPAD : Pad;
def EHEAD : Whole<[e0, e1], ["E0", "E1"]>;
def ETAIL : Whole<[e0, e1], ["E2", "E3"]>;
def EPADDED : Whole<[e0, e1], ["E2", "EPAD"]>;
def ESHOWS : Whole<[e_head, e_tail], ["EHEAD", "EPADDED"], false>;
def EUSES : Whole<[e0, e1, e2, e3], ["E0", "E1", "E2", "E3"]>;

// `_LOW` has an artificial part under `_x`. It shows the pieces of `_low` unless `_x` is padding.
multiclass Padded {
  def _0 : Index<8, 0>;
  def _x : Index<8, 8>;
  def _y : Index<8, 16>;
  def _z : Index<8, 24>;
  def _low : Index<16, 0>;
  foreach name = ["_A", "_B", "_C"] in def NAME#name : Reg<NAME#name, 0>;
  def _PAD : Pad;
  defvar low = !cast<SubRegIndex>(NAME#"_low");
  defvar y = !cast<SubRegIndex>(NAME#"_y");
  def _LOW : Whole<[!cast<SubRegIndex>(NAME#"_0"), !cast<SubRegIndex>(NAME#"_x")],
                   [NAME#"_A", NAME#"_PAD"]>;
  def _ROW : Whole<[low, y], [NAME#"_LOW", NAME#"_B"]>;
  def _USES : Whole<[low, y, !cast<SubRegIndex>(NAME#"_z")], [NAME#"_LOW", NAME#"_B", NAME#"_C"]>;
}

// No real register is ever under `f_x`.
defm f : Padded;

// A real one is under `g_x`, in a register that is numbered before `g_ROW`.
defm g : Padded;
def g_EARLY : Whole<[g_x], ["g_C"], false>;

// Such a register does not count if it is numbered after all that have `h_LOW` as a part.
defm h : Padded;
def h_ZLATE : Whole<[h_x], ["h_C"], false>;

// It does count if an earlier register holds it.
defm i : Padded;
def i_all : Index<16, 0>;
def i_ZLATE : Whole<[i_x], ["i_C"], false>;
def i_EARLY : Whole<[i_all], ["i_ZLATE"], false>;

// expect registers {"name": "EUSES", "sub_registers": [["e0", "E0"], ["e1", "E1"], ["e2", "E2"], ["e3", "E3"], ["e_head", "EHEAD"], ["e_tail", "ETAIL"]]}
// expect registers {"name": "f_USES", "sub_registers": [["f_0", "f_A"], ["f_low", "f_LOW"], ["f_x", "f_PAD"], ["f_y", "f_B"], ["f_z", "f_C"], ["f_low_f_y", "f_ROW"]]}
// expect registers {"name": "g_USES", "sub_registers": [["g_0", "g_A"], ["g_low", "g_LOW"], ["g_x", "g_PAD"], ["g_y", "g_B"], ["g_z", "g_C"], ["g_0_g_x_g_y", "g_ROW"]]}
// expect registers {"name": "h_USES", "sub_registers": [["h_0", "h_A"], ["h_low", "h_LOW"], ["h_x", "h_PAD"], ["h_y", "h_B"], ["h_z", "h_C"], ["h_low_h_y", "h_ROW"]]}
// expect registers {"name": "i_USES", "sub_registers": [["i_0", "i_A"], ["i_low", "i_LOW"], ["i_x", "i_PAD"], ["i_y", "i_B"], ["i_z", "i_C"], ["i_0_i_x_i_y", "i_ROW"]]}
