// Which registers lie inside which, and under what index.
include "common.td"

def Toy : Target { let InstructionSet = ToyInstrInfo; }
def NOP : Inst<"nop", (outs), (ins)>;

class Index<int size, int offset = 0> : SubRegIndex<size, offset> { let Namespace = "Toy"; }
class Composed<SubRegIndex outer, SubRegIndex inner>
    : Index<inner.Size, !add(outer.Offset, inner.Offset)> {
  let ComposedOf = [outer, inner];
}
class Whole<list<SubRegIndex> indices, list<string> parts, bit isCovered = true> : Reg<NAME, 0> {
  let SubRegIndices = indices;
  let SubRegs = !foreach(part, parts, !cast<Register>(part));
  let CoveredBySubRegs = isCovered;
}

// Three levels of halves, with a declared name for some parts of parts.
def s0 : Index<32>;
def s1 : Index<32, 32>;
def d0 : Index<64>;
def d1 : Index<64, 64>;
def q0 : Index<128>;
def q1 : Index<128, 128>;
def s2 : Composed<d1, s0>;
def s3 : Composed<d1, s1>;
def d2 : Composed<q1, d0>;
def s4 : Composed<d2, s0>;
foreach n = 0...7 in def S#n : Reg<"s"#n, n>;
foreach n = 0...3 in def D#n : Whole<[s0, s1], ["S"#!mul(n, 2), "S"#!add(!mul(n, 2), 1)]>;
def Q0 : Whole<[d0, d1], ["D0", "D1"]>;
def Q1 : Whole<[d0, d1], ["D2", "D3"]>;
def Y0 : Whole<[q0, q1], ["Q0", "Q1"]>;

// Rows that straddle the halves. Only a covered register holds a row, or is one.
def ODD : Whole<[s0, s1], ["S1", "S2"]>;
def MID : Whole<[d0, d1], ["D1", "D2"]>;
def GAPPED : Whole<[s0, s2], ["S0", "S2"]>;
def LOOSE : Whole<[s0, s1], ["S5", "S6"], false>;
def OPEN : Whole<[d0, d1], ["D0", "D1"], false>;

// A declared name for a row, and positions that are not known.
def e0 : Index<16>;
def e1 : Index<16, 16>;
def e2 : Index<16, 32>;
def tail : Index<32, 16> { let CoveringSubRegIndices = [e1, e2]; }
def first : Index<-1, -1>;
def second : Index<48, 48>;
foreach n = 0...5 in def E#n : Reg<"e"#n, n>;
def EPAIR : Whole<[e0, e1], ["E1", "E2"]>;
def ELOW : Whole<[e0, e1, e2], ["E0", "E1", "E2"]>;
def EHIGH : Whole<[e0, e1, e2], ["E3", "E4", "E5"]>;
def EALL : Whole<[first, second], ["ELOW", "EHIGH"]>;

// Overlaps that parts do not explain.
def U : Reg<"u", 0>;
def V : Reg<"v", 0> { let Aliases = [U]; }
def X : Reg<"x", 0> { let Aliases = [U, EPAIR]; }
def UV : Whole<[s0], ["U"], false>;

def All : RegisterClass<"Toy", [untyped], 32,
                        (add Y0, ODD, MID, GAPPED, LOOSE, OPEN, EPAIR, EALL, V, X, UV)> {
  let Size = 256;
}

// expect registers {"name": "EALL", "sub_registers": [["e0", "E0"], ["e1", "E1"], ["e2", "E2"], ["first", "ELOW"], ["second", "EHIGH"], ["tail", "EPAIR"], ["second_then_e0", "E3"], ["second_then_e1", "E4"], ["second_then_e2", "E5"]]}
// expect registers {"name": "OPEN", "sub_registers": [["d0", "D0"], ["d1", "D1"], ["s0", "S0"], ["s1", "S1"], ["s2", "S2"], ["s3", "S3"]]}
// expect registers {"name": "Q0", "sub_registers": [["d0", "D0"], ["d1", "D1"], ["s0", "S0"], ["s1", "S1"], ["s2", "S2"], ["s3", "S3"], ["s0_s2", "GAPPED"], ["s1_s2", "ODD"]]}
// expect registers {"name": "Q1", "sub_registers": [["d0", "D2"], ["d1", "D3"], ["s0", "S4"], ["s1", "S5"], ["s2", "S6"], ["s3", "S7"]]}
// expect registers {"name": "Y0", "sub_registers": [["d0", "D0"], ["d1", "D1"], ["d2", "D2"], ["q0", "Q0"], ["q1", "Q1"], ["s0", "S0"], ["s1", "S1"], ["s2", "S2"], ["s3", "S3"], ["s4", "S4"], ["d2_then_s1", "S5"], ["q1_then_d1", "D3"], ["q1_then_s2", "S6"], ["q1_then_s3", "S7"], ["s0_s2", "GAPPED"], ["s1_s2", "ODD"], ["s2_s3_d2", "MID"]]}
// expect sub_reg_indices {"name": "first", "offset": null, "size": null}
// expect sub_reg_indices {"name": "d2_then_s1", "offset": 160, "size": 32}
// expect sub_reg_indices {"name": "s0_s2", "offset": null, "size": 64}
// expect sub_reg_indices {"name": "s2_s3_d2", "offset": 64, "size": 128}
// expect register_units {"roots": ["EPAIR", "X"]}
// expect register_units {"roots": ["U"]}
// expect register_units {"roots": ["U", "V"]}
// expect register_units {"roots": ["U", "X"]}
// expect register_units {"roots": ["V"]}
