// Each paragraph is added to a sound target by itself. It must be refused at the marked line.

def P : Predicate<"p">, AssemblerPredicate<!foldl((all_of FeatureWide), !range(23), c, i, (any_of c, c))>; // error: at most 1000000 terms

def P : Predicate<"p">, AssemblerPredicate<!dag(all_of, !listsplat(FeatureWide, 65536), ?)>; // error: at most 65535 arguments

include "tdgen/HwModes.td"
foreach n = 1...64 in def M#n : HwMode<[]>; // error: at most 64 hardware modes

foreach n = 0...65535 in def F#n : SubtargetFeature<"f"#n, "", "", "">; // error: at most 65535 features

foreach n = 0...65535 in def Z#n : Register<"">; // error: at most 65535 registers

foreach n = 0...3999 in def Z#n : Register<"">;
foreach n = 0...3999 in def C#n : RegisterClass<"Toy", [i32], 32, (sequence "Z%u", 0, 3999)>; // error: members passing through

def lo : SubRegIndex<-1>;
def hi : SubRegIndex<-1, -1>;
def T0 : RegisterTuples<[lo, hi], [(add R0), (add R1)]>;
foreach n = 1...40 in def T#n : RegisterTuples<[lo, hi], !listsplat((add !cast<RegisterTuples>("T"#!sub(n, 1))), 2)>; // error: members passing through

foreach n = 0...2000 in { def Z#n : Register<"">; def at#n : SubRegIndex<1, n>; }
let SubRegIndices = !instances<SubRegIndex>() in
def Wide : RegisterWithSubRegs<"", !instances<Register>("^Z")>; // error: at most 2000 sub-registers in one register

foreach n = 1...3000 in def at#n : SubRegIndex<-1, -1>;
def Z0 : Register<"">;
foreach n = 1...3000 in let SubRegIndices = [!cast<SubRegIndex>("at"#n)] in
def Z#n : RegisterWithSubRegs<"", [!cast<Register>("Z"#!sub(n, 1))]>; // error: at most 2000 sub-registers in one register

foreach n = 1...1000 in def at#n : SubRegIndex<1, 1>;
def Z0 : Register<"">;
foreach n = 1...1000 in let SubRegIndices = [!cast<SubRegIndex>("at"#n)] in
def Z#n : RegisterWithSubRegs<"", [!cast<Register>("Z"#!sub(n, 1))]>; // error: names of made-up sub-register indices

def at0 : SubRegIndex<1>;
foreach n = 1...40 in let CoveringSubRegIndices = !listsplat(!cast<SubRegIndex>("at"#!sub(n, 1)), 2) in
def at#n : SubRegIndex<1>; // error: at most 2000 pieces

def Z0 : Register<"">;
foreach n = 1...400 in def Z#n : Register<""> { let Aliases = !foreach(i, !range(n), !cast<Register>("Z"#i)); } // error: at most 65535 register units

def X : Inst<"x", (outs), !dag(ins, !listsplat(GPR, 1025), !foreach(i, !range(1025), "a"#i))>; // error: at most 1024 operands in one

class Op : Inst<NAME, (outs), (ins)> { string Shade = "dark"; }
foreach n = 0...2000 in def X#n : Op;
let ValueCols = !foreach(i, !range(2000), ["shade"#i]) in
def M : InstrMapping { let FilterClass = "Op"; let ColFields = ["Shade"]; let KeyCol = ["dark"]; } // error: at most 4000000 cells in its mappings

class Op : Inst<NAME, (outs), (ins)> { string Shade = "dark"; }
foreach n = 0...999 in def X#n : Op;
let RowFields = !listsplat("Size", 32000), ColFields = ["Shade"], KeyCol = ["dark"], ValueCols = [["light"]] in
def M : InstrMapping { let FilterClass = "Op"; } // error: fields for its mappings to compare

foreach n = 0...10000 in def T#n : GenericTable { let FilterClass = "Reg"; let Fields = ["AsmName"]; } // error: at most 20000 searchable tables

class Row { bit Flag = 0; }
foreach n = 0...3999 in def : Row;
def T : GenericTable { let FilterClass = "Row"; let Fields = !listsplat("Flag", 1000); } // error: at most 4000000 cells in its searchable

def T : GenericTable { let FilterClass = "Reg"; let Fields = ["AsmName"]; }
def find : SearchIndex { let Table = T; let Key = !listsplat("AsmName", 65); } // error: at most 64 fields in one key

class Member;
foreach n = 0...999 in def : Member;
foreach n = 0...250 in def E#n : GenericEnum { let FilterClass = "Member"; } // error: at most 250000 members
