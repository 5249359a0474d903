// The shapes of `cargo xtask bench growth`. Each later paragraph is added to this one by itself,
// with `N` set to each of the sizes in its first line.
include "tdgen/Prelude.td"
def Shape : Target;
def Base : SubtargetFeature<"base", "", "", "">;
def : ProcessorModel<"base", NoSchedModel, [Base]>;
foreach n = 0...15 in def R#n : Register<"r"#n> { let HWEncoding = n; }
def GPR : RegisterClass<"Shape", [i32], 32, (sequence "R%u", 0, 15)>;
class Plain<int number, string text, dag inputs = (ins)> : Instruction {
  let OutOperandList = (outs);
  let InOperandList = inputs;
  let AsmString = text;
  let Size = 4;
  bits<32> Inst = 0;
  let Inst{31...16} = number;
}
class Unary<int number, string mnemonic, DAGOperand kind>
    : Plain<number, mnemonic # " $a", (ins kind:$a)> {
  bits<16> a;
  let Inst{15...0} = a;
}
def NOP : Plain<0xffff, "nop">;

// A predicate that shares its parts: 16 22 40
def P0 : Predicate<"-">, AssemblerPredicate<(all_of Base)>;
foreach n = 1...N in {
  defvar half = !cast<Predicate>("P" # !sub(n, 1)).AssemblerCondDag;
  def P#n : Predicate<"-">, AssemblerPredicate<(any_of half, half)>;
}

// A register set that shares its parts: 16 21 40
def C0 : RegisterClass<"Shape", [i32], 32, (add R0, R1)>;
foreach n = 1...N in {
  defvar half = !cast<RegisterClass>("C" # !sub(n, 1)).MemberList;
  def C#n : RegisterClass<"Shape", [i32], 32, (and (add half), (rotl half, 1))>;
}

// A selection pattern that shares its parts: 16 22 40
defvar tree = !foldl((add R0), !range(N), half, n, (add half, half));
foreach n = 1...100 in def I#n : Plain<n, "i"#n> { let Pattern = [tree]; }

// Tuples of tuples: 16 24 40
def lo : SubRegIndex<-1>;
def hi : SubRegIndex<-1, -1>;
def T0 : RegisterTuples<[lo, hi], [(add R0), (add R1)]>;
foreach n = 1...N in
  def T#n : RegisterTuples<[lo, hi], !listsplat((add !cast<RegisterTuples>("T" # !sub(n, 1))), 2)>;

// Classes that no instruction uses: 15000 30000 60000
foreach n = 1...N in {
  defvar members = !filter(i, !range(16), !and(!srl(n, i), 1));
  def C#n : RegisterClass<"Shape", [i32], 32,
                          !dag(add, !foreach(i, members, !cast<Register>("R"#i)), ?)>;
}

// Classes that instructions use: 7500 15000 30000
foreach n = 1...N in {
  defvar members = !filter(i, !range(16), !and(!srl(n, i), 1));
  def C#n : RegisterClass<"Shape", [i32], 32,
                          !dag(add, !foreach(i, members, !cast<Register>("R"#i)), ?)>;
  def I#n : Unary<n, "i"#n, !cast<RegisterClass>("C"#n)>;
}

// Classes that instructions use, with a register each: 7500 15000 30000
foreach n = 1...N in {
  def X#n : Register<"x"#n> { let HWEncoding = n; }
  def C#n : RegisterClass<"Shape", [i32], 32, (add !cast<Register>("X"#n))>;
  def I#n : Unary<n, "i"#n, !cast<RegisterClass>("C"#n)>;
}

// Classes that each add to the last: 2000 15000 30000
def C0 : RegisterClass<"Shape", [i32], 32, (add R0)>;
foreach n = 1...N in {
  def X#n : Register<"x"#n>;
  def C#n : RegisterClass<"Shape", [i32], 32,
                          (add !cast<RegisterClass>("C" # !sub(n, 1)), !cast<Register>("X"#n))>;
}

// A chain of sub-registers: 1900 30000 60000
def inner : SubRegIndex<32>;
def X0 : Register<"x0">;
foreach n = 1...N in let SubRegIndices = [inner] in
  def X#n : RegisterWithSubRegs<"x"#n, [!cast<Register>("X" # !sub(n, 1))]>;

// A chain of sub-registers, with an index each: 1900 30000 60000
def X0 : Register<"x0">;
foreach n = 1...N in {
  def inner#n : SubRegIndex<32>;
  let SubRegIndices = [!cast<SubRegIndex>("inner"#n)] in
  def X#n : RegisterWithSubRegs<"x"#n, [!cast<Register>("X" # !sub(n, 1))]>;
}

// Tuples with the same first part: 7500 15000 30000
def lo : SubRegIndex<32>;
def hi : SubRegIndex<32, 32>;
foreach n = 1...N in {
  def X#n : Register<"x"#n>;
  def T#n : RegisterTuples<[lo, hi], [(add R0), (add !cast<Register>("X"#n))]>;
}

// Operands of one instruction: 1000 30000 60000
def I : Instruction {
  let OutOperandList = (outs);
  let InOperandList = !dag(ins, !listsplat(GPR, N), !foreach(n, !range(N), "a"#n));
  let isPseudo = true;
}

// Kinds of operand: 7500 15000 30000
foreach n = 1...N in {
  def K#n : Integer<0, n>;
  def I#n : Unary<n, "i"#n, !cast<Operand>("K"#n)>;
}

// Spellings in one choice: 15000 30000 60000
def Word : Choice<!foreach(n, !range(N), Spelling<"w"#n, n>)>;
def I : Unary<0, "i", Word>;

// Rows of one mnemonic: 15000 30000 60000
foreach n = 1...N in def I#n : Plain<n, "i w"#n>;

// Rows of one mnemonic, with a range each: 7500 15000 30000
foreach n = 1...N in {
  def K#n : Integer<n, n>;
  def I#n : Unary<n, "i", !cast<Operand>("K"#n)>;
}

// Rows of one mnemonic, with a predicate each: 7500 15000 30000
foreach n = 1...N in {
  def F#n : SubtargetFeature<"f"#n, "", "", "">;
  def P#n : Predicate<"-">, AssemblerPredicate<(all_of !cast<SubtargetFeature>("F"#n))>;
  def I#n : Unary<n, "i", GPR>, Requires<[!cast<Predicate>("P"#n)]>;
}

// Encodings of two sizes: 7500 15000 30000
foreach n = 1...N in {
  // Its operand lies where the short ones differ.
  def LONG#n : Plain<n, "long"#n#" $a", (ins i32imm:$a)> {
    bits<15> a;
    let Inst{15} = 1;
    let Inst{14...0} = a;
  }
  def SHORT#n : Instruction {
    let OutOperandList = (outs);
    let InOperandList = (ins);
    let AsmString = "short"#n;
    let Size = 2;
    bits<16> Inst = n;
  }
}

// Hooks: 5000 10000 20000
// Each operand has three.
foreach n = 1...N in {
  let EncoderMethod = "encode"#n, DecoderMethod = "decode"#n, PrintMethod = "print"#n in
  def K#n : Operand<i32>;
  def I#n : Unary<n, "i"#n, !cast<Operand>("K"#n)>;
}

// Hooks of one kind: 15000 30000 60000
foreach n = 1...N in {
  let EncoderMethod = "encode"#n in def K#n : Operand<i32>;
  def I#n : Unary<n, "i"#n, !cast<Operand>("K"#n)>;
}

// Mappings of two instructions among many: 15000 30000 60000
class Shaded<string shade> { string Shade = shade; }
def DARK : Plain<0, "dark">, Shaded<"dark">;
def LIGHT : Plain<0xfffe, "light">, Shaded<"light">;
let FilterClass = "Shaded", ColFields = ["Shade"], KeyCol = ["dark"], ValueCols = [["light"]] in
foreach n = 1...N in def map#n : InstrMapping;
foreach n = 1...N in def I#n : Plain<n, "i"#n>;

// Mappings of all instructions: 1000 15000 30000
class Shaded<int family, string shade> { int Family = family; string Shade = shade; }
foreach n = 1...N in {
  def I#n : Plain<n, "i"#n>, Shaded<!srl(n, 1), !if(!and(n, 1), "dark", "light")>;
  let FilterClass = "Shaded", RowFields = ["Family"], ColFields = ["Shade"], KeyCol = ["dark"],
      ValueCols = [["light"]] in
  def map#n : InstrMapping;
}

// Searchable tables: 4900 30000 60000
class Row<int n> { bits<16> Number = n; string Name = "row"#n; }
foreach n = 1...4 in def : Row<n>;
foreach n = 1...N in {
  def Table#n : GenericTable { let FilterClass = "Row"; let Fields = ["Number", "Name"]; }
  def find#n : SearchIndex { let Table = !cast<GenericTable>("Table"#n); let Key = ["Name"]; }
}

// Rows of a searchable table, and members of an enum: 15000 30000 60000
class Row<int n> { bits<16> Number = n; string Name = "row"#n; }
foreach n = 1...N in def Row#n : Row<n>;
def Rows : GenericEnum { let FilterClass = "Row"; }
def All : GenericTable { let FilterClass = "Row"; let Fields = ["Number", "Name"]; }
def find : SearchIndex { let Table = All; let Key = ["Name"]; }

// The maximum of elements that are not yet known: 20 24 40
class Maximum<int base> {
  int Value = !foldl(0, !foreach(n, !range(N), !add(base, n)), most, x, !if(!gt(x, most), x, most));
}
def Greatest : Maximum<1>;

// Different patterns to match: 15000 30000 60000
foreach n = 1...N in def M#n { bit Matches = !match("name"#n, "^[a-z]+"#n#"$"); }

// Joining strings by a fold that tests its total: 13000 30000 60000
def Joined {
  string Text = !foldl("", !range(N), total, n, !if(!empty(total), "s"#n, total # ", s" # n));
}
