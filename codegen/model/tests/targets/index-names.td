// Which index a register gets where several could name it.
include "common.td"

def Toy : Target { let InstructionSet = ToyInstrInfo; }
def NOP : Inst<"nop", (outs), (ins)>;

class Index<int size = -1, int offset = -1> : SubRegIndex<size, offset> { let Namespace = "Toy"; }
class Whole<list<SubRegIndex> indices, list<string> parts, bit isCovered = false> : Reg<NAME, 0> {
  let SubRegIndices = indices;
  let SubRegs = !foreach(part, parts, !cast<Register>(part));
  let CoveredBySubRegs = isCovered;
}
foreach family = ["A", "B", "C", "D", "E", "F", "G", "H"] in
  foreach n = 0...3 in def family#n : Reg<family#n, n>;

// Two parts bring the same index, and the one that is listed first keeps it. A declared part beats both.
foreach name = ["a_in", "a_x", "a_y"] in def name : Index;
def AP : Whole<[a_in], ["A0"]>;
def AQ : Whole<[a_in], ["A1"]>;
def AFIRST : Whole<[a_y, a_x], ["AP", "AQ"]>;
def AOWN : Whole<[a_x, a_in], ["AP", "A2"]>;

// A declared composition names a part of a part, even of one that is not a declared part itself.
foreach name = ["b_in", "b_mid", "b_out"] in def name : Index;
def b_two : Index { let ComposedOf = [b_out, b_mid]; }
def b_three : Index { let ComposedOf = [b_two, b_in]; }
def BP : Whole<[b_in], ["B0"]>;
def BQ : Whole<[b_mid], ["BP"]>;
def BALL : Whole<[b_out, b_mid, b_in], ["BQ", "B1", "B2"]>;

// An index that is free beats a declared composition.
foreach name = ["c_in", "c_out"] in def name : Index;
def c_both : Index { let ComposedOf = [c_out, c_in]; }
def CP : Whole<[c_in], ["C0"]>;
def CFREE : Whole<[c_out], ["CP"]>;
def CTAKEN : Whole<[c_out, c_in], ["CP", "C1"]>;

// Four bytes, the upper two of which are also the bytes of `_tail`.
multiclass Bytes {
  foreach n = 0...1 in def NAME#n : Index<8, !mul(n, 8)>;
  def _head : Index<16, 0>;
  def _tail : Index<16, 16>;
  foreach n = 0...1 in def NAME#!add(n, 2) : Index<8, !add(16, !mul(n, 8))> {
    let ComposedOf = [!cast<SubRegIndex>(NAME#"_tail"), !cast<SubRegIndex>(NAME#n)];
  }
}

// One register shows what `d_head` and `d_tail` are made of, and so names the rows in another.
defm d : Bytes;
def DHEAD : Whole<[d0, d1], ["D0", "D1"], true>;
def DTAIL : Whole<[d0, d1], ["D2", "D3"], true>;
def DUSES : Whole<[d0, d1, d2, d3], ["D0", "D1", "D2", "D3"], true>;
def DSHOWS : Whole<[d_head, d_tail], ["DHEAD", "DTAIL"]>;

// An artificial part shows nothing.
defm e : Bytes;
def EPAD : Reg<"", 0>;
def EHEAD : Whole<[e0, e1], ["E0", "E1"], true>;
def ETAIL : Whole<[e0, e1], ["E2", "E3"], true>;
def EPADDED : Whole<[e0, e1], ["E2", "EPAD"], true> { let isArtificial = true; }
def EMUTE : Whole<[e_head, e_tail], ["EHEAD", "EPADDED"]>;
def EUSES : Whole<[e0, e1, e2, e3], ["E0", "E1", "E2", "E3"], true>;

// A row may be made of rows, and takes its name from their smallest pieces. One part is no row.
foreach n = 0...3 in def f#n : Index<8, !mul(n, 8)>;
def f_pair : Index<16, 0>;
def FPAIR : Whole<[f0, f1], ["F1", "F2"], true>;
def FTRIPLE : Whole<[f_pair, f2], ["FPAIR", "F3"], true>;
def FSINGLE : Whole<[f0], ["F0"], true>;
def FALL : Whole<[f0, f1, f2, f3], ["F0", "F1", "F2", "F3"], true>;

// The order of a row's parts counts, and an index may be covered by indices that are covered.
foreach n = 0...3 in def g#n : Index<8, !mul(n, 8)>;
def g_mid : Index<16, 8> { let CoveringSubRegIndices = [g1, g2]; }
def g_top : Index<24, 8> { let CoveringSubRegIndices = [g_mid, g3]; }
def GBACK : Whole<[g0, g1], ["G2", "G1"], true>;
def GTRIPLE : Whole<[g0, g1, g2], ["G1", "G2", "G3"], true>;
def GALL : Whole<[g0, g1, g2, g3], ["G0", "G1", "G2", "G3"], true>;

// Registers of one shape share the indices that are made up for it, at any depth.
foreach name = ["h_in", "h_mid", "h_out"] in def name : Index;
foreach n = 0...1 in {
  def HP#n : Whole<[h_in], ["H"#n]>;
  def HQ#n : Whole<[h_mid], ["HP"#n]>;
  def HR#n : Whole<[h_out, h_mid, h_in], ["HQ"#n, "H2", "H3"]>;
}

// expect registers {"name": "AFIRST", "sub_registers": [["a_in", "A0"], ["a_x", "AQ"], ["a_y", "AP"], ["a_x_then_a_in", "A1"]]}
// expect registers {"name": "AOWN", "sub_registers": [["a_in", "A2"], ["a_x", "AP"], ["a_x_then_a_in", "A0"]]}
// expect registers {"name": "BALL", "sub_registers": [["b_in", "B2"], ["b_mid", "B1"], ["b_out", "BQ"], ["b_three", "B0"], ["b_two", "BP"]]}
// expect registers {"name": "CFREE", "sub_registers": [["c_in", "C0"], ["c_out", "CP"]]}
// expect registers {"name": "CTAKEN", "sub_registers": [["c_both", "C0"], ["c_in", "C1"], ["c_out", "CP"]]}
// expect registers {"name": "DUSES", "sub_registers": [["d0", "D0"], ["d1", "D1"], ["d2", "D2"], ["d3", "D3"], ["d_head", "DHEAD"], ["d_tail", "DTAIL"]]}
// expect registers {"name": "EUSES", "sub_registers": [["e0", "E0"], ["e1", "E1"], ["e2", "E2"], ["e3", "E3"], ["e_head", "EHEAD"], ["e2_e3", "ETAIL"]]}
// expect registers {"name": "FALL", "sub_registers": [["f0", "F0"], ["f1", "F1"], ["f2", "F2"], ["f3", "F3"], ["f1_f2", "FPAIR"], ["f1_f2_f3", "FTRIPLE"]]}
// expect registers {"name": "GALL", "sub_registers": [["g0", "G0"], ["g1", "G1"], ["g2", "G2"], ["g3", "G3"], ["g_top", "GTRIPLE"], ["g2_g1", "GBACK"]]}
// expect registers {"name": "GTRIPLE", "sub_registers": [["g0", "G1"], ["g1", "G2"], ["g2", "G3"], ["g1_g0", "GBACK"]]}
// expect registers {"name": "HR0", "sub_registers": [["h_in", "H3"], ["h_mid", "H2"], ["h_out", "HQ0"], ["h_out_then_h_in", "H0"], ["h_out_then_h_mid", "HP0"]]}
// expect registers {"name": "HR1", "sub_registers": [["h_in", "H3"], ["h_mid", "H2"], ["h_out", "HQ1"], ["h_out_then_h_in", "H1"], ["h_out_then_h_mid", "HP1"]]}
// expect sub_reg_indices {"name": "a_x_then_a_in", "offset": null, "size": null}
// expect sub_reg_indices {"name": "f1_f2_f3", "offset": 8, "size": 24}
// expect sub_reg_indices {"name": "g2_g1", "offset": null, "size": 16}
