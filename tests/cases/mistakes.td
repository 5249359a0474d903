// Each paragraph is added to a sound target by itself. It must be refused at the marked line.

def X : Inst<"x $a", (outs GPR:$a), (ins)> { let Constraints = "$a = $b"; } // error: `$b` is not an operand of `X`

def X : Inst<"x $a", (outs), (ins GPR:$a, GPR:$b)> { let Constraints = "$a = $b"; } // error: `$a` cannot be tied to `$b`

def X : Inst<"x $a", (outs GPR:$a), (ins GPR:$b)> { let Constraints = "$a=$b"; } // error: is not a constraint

let Constraints = "$a = $b, $a = $c" in
def X : Inst<"x $a", (outs GPR:$a), (ins GPR:$b, GPR:$c)>; // error: two operands are tied to `$a`

def Two : Operand<i32> { let MIOperandInfo = (ops GPR:$base, GPR:$index); }
def X : Inst<"x $a", (outs GPR:$a), (ins Two:$b)> { let Constraints = "$a = $b"; } // error: `$b` has several parts

def X : Inst<"x $a", (outs GPR:$a), (ins GPR:$a)>; // error: two operands are named `$a`

def X : Inst<"x", (outs GPR), (ins)>; // error: the `GPR` operand has no name

def X : Inst<"x", (outs R0:$a), (ins)>; // error: `R0` cannot be an operand

def X : Inst<"x", (ins), (outs)>; // error: `OutOperandList` must be `(outs ...)`

def X : Inst<"x", (outs), (ins)> { let TSFlags{3} = ?; } // error: some bits of `TSFlags` have no value

let Width = 65 in def Wide : TSField<0>; // error: does not lie within the 64 bits

def X : Inst<"x $a, $c", (outs GPR:$a), (ins GPR:$b)>; // error: the syntax names `$c`

def X : Inst<"x", (outs), (ins i32imm:$n)> { bits<32> n; bits<32> Inst = n; } // error: the syntax leaves out `$n`

def X : Inst<"x\ny", (outs), (ins)>; // error: has several lines

def X : Inst<"x $a", (outs GPR:$a), (ins)> { let TwoOperandAliasConstraint = "$a = $b"; } // error: does not equate two operands

def X : Inst<"x $a", (outs GPR:$a), (ins)>;
def Y : Inst<"X $b", (outs), (ins GPR:$b)>; // error: `Y` cannot be written on `generic`

def X : Inst<"x", (outs), (ins)>;
def Y : Inst<"y", (outs), (ins)>, RealOf<X>;
def Z : Inst<"z", (outs), (ins)>, RealOf<Y>; // error: `Y` is itself a real instruction

def X : Inst<"x $a", (outs Low:$a), (ins)>;
def : InstAlias<"y", (X R7)>; // error: `R7` does not fit `Low:$a`

def X : Inst<"x $a", (outs Low:$a), (ins)>;
def : InstAlias<"y $a", (X GPR:$a)>; // error: `GPR` does not fit `Low:$a`

def X : Inst<"x $a", (outs Low:$a), (ins)>;
def : InstAlias<"y", (X)>; // error: the alias gives nothing for `Low:$a`

def X : Inst<"x $a", (outs Low:$a), (ins)>;
def : InstAlias<"y", (X R0, R1)>; // error: too many operands

def X : Inst<"x $a", (outs Low:$a), (ins)>;
def : InstAlias<"y", (X Low:$a)>; // error: the alias's syntax lacks `$a`

def X : Inst<"x $a", (outs GPR:$a), (ins)>;
def : InstAlias<"y", (X 1)>; // error: `1` does not fit `GPR:$a`

def X : Inst<"x $n", (outs), (ins i32imm:$n)>;
def : InstAlias<"y", (X R1)>; // error: `R1` does not fit `i32imm:$n`

def X : Inst<"x $n", (outs), (ins i32imm:$n)>;
def : InstAlias<"y $n", (X i16imm:$n)>; // error: `i16imm` does not fit `i32imm:$n`

def X : Inst<"x $n", (outs), (ins i32imm:$n)>;
def : InstAlias<"y", (X "one")>; // error: `"one"` does not fit `i32imm:$n`

def Two : Operand<i32> { let MIOperandInfo = (ops GPR:$base, Low:$index); }
def X : Inst<"x $a", (outs), (ins Two:$a)>;
def : InstAlias<"y", (X (Two R7, R8))>; // error: `R8` does not fit `Two:$a`

def Two : Operand<i32> { let MIOperandInfo = (ops GPR:$base, GPR:$index); }
def X : Inst<"x $a", (outs), (ins Two:$a)>;
def : InstAlias<"y", (X (Two R7))>; // error: the alias gives nothing for `Two:$a`

def Two : Operand<i32> { let MIOperandInfo = (ops GPR:$base, GPR:$index); }
def X : Inst<"x $a", (outs), (ins Two:$a)>;
def : InstAlias<"y ${a.base}", (X Two:$a)>; // error: the alias's syntax lacks `$a.index`

def X : Inst<"x $a", (outs GPR:$a), (ins GPR:$b)> { let Constraints = "$a = $b"; }
def : InstAlias<"y $a", (X GPR:$a, GPR:$a)>; // error: too many operands

def X : Inst<"x $a", (outs GPR:$a), (ins Low:$b)> { let Constraints = "$a = $b"; }
def : InstAlias<"y $a", (X GPR:$a)>; // error: the alias gives nothing for `Low:$b`

def Two : Operand<i32> { let MIOperandInfo = (ops GPR:$base, GPR:$index); }
def X : Inst<"x ${a.base}", (outs), (ins Two:$a)>; // error: the syntax leaves out `$a.index`

def Two : Operand<i32> { let MIOperandInfo = (ops GPR, GPR); }
def X : Inst<"x", (outs), (ins (Two $b, $i):$a)> { bits<32> i; bits<32> Inst = i; } // error: operand `$b` of `X` has no bits in `Inst`

def X : Inst<"x $a", (outs GPR:$a), (ins)> { let TwoOperandAliasConstraint = "$a = $a"; } // error: does not equate two operands

def X : Inst<"x $a, $b", (outs GPR:$a), (ins GPR:$b)> { let TwoOperandAliasConstraint = "a = b"; } // error: does not equate two operands

def : InstAlias<"y", (R0)>; // error: must stand for an instruction

def A : MnemonicAlias<"a", "b">;
def B : MnemonicAlias<"a", "c">; // error: `a` has two aliases

def C : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 4000000000)>; // error: the sequence names `R12`

def C : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 3, 0)>; // error: expected `(sequence

def C : RegisterClass<"Toy", [i32], 32, (decimate GPR, 0)>; // error: cannot take a count of 0

def C : RegisterClass<"Toy", [i32], 32, (add HasWide)>; // error: `HasWide` is neither a register nor a set

def C : RegisterClass<"Toy", [i32], 32, (outs R0)>; // error: `outs` is not a set operator

def C0 : RegisterClass<"Toy", [i32], 32, (sequence "C%u", 0, 0)>; // error: `C0` is defined in terms of itself

def P : Reg<"p", 0> { let SubRegs = [R0]; } // error: differ in length

def lo : SubRegIndex<32>;
def P : RegisterTuples<[lo, lo], [(add R0), (add R1)]>; // error: `lo` is given to two parts

def lo : SubRegIndex<32>;
def hi : SubRegIndex<32, 32>;
def P : RegisterTuples<[lo, hi], [(add R0), (add R1)]>;
def Q : RegisterTuples<[lo, hi], [(add R0), (add R1)]>; // error: there is already a register `R0_R1`

def lo : SubRegIndex<32>;
def P : Reg<"p", 0> { let SubRegIndices = [lo]; } // error: differ in length

def lo : SubRegIndex<32>;
def both : SubRegIndex<32> { let ComposedOf = [lo]; } // error: `ComposedOf` takes exactly two indices

def lo : SubRegIndex<32>;
def hi : SubRegIndex<48, 32>;
def P : RegisterWithSubRegs<"p", [R0, R1]> { let SubRegIndices = [lo, hi]; } // error: `hi` ends at bit 80, but `P` has only 64 bits
def Pairs : RegisterClass<"Toy", [i64], 64, (add P)>;

include "tdgen/HwModes.td"
def Wide : HwMode<[HasWide]>;
def lo : SubRegIndex<32> { SubRegRangeByHwMode SubRegRanges = SubRegRangeByHwMode<[Wide], [SubRegRange<128>]>; }
def P : RegisterWithSubRegs<"p", [R0]> { let SubRegIndices = [lo]; } // error: only 64 bits in mode `Wide`
def Pairs : RegisterClass<"Toy", [i64], 64, (add P)>;

include "tdgen/HwModes.td"
def Link : RegisterByHwMode<Low, [DefaultMode], [R7]>; // error: `R7` is not in `Low`

include "tdgen/HwModes.td"
def Pointer : RegClassByHwMode<[DefaultMode], [Low, GPR]>; // error: `Modes` and `Objects` differ in length

include "tdgen/HwModes.td"
def Wide : HwMode<[HasWide]>;
def Fast : HwMode<[HasFast]>;
def Pointer : RegClassByHwMode<[Wide, Fast], [Low, GPR]>;
def : ProcessorModel<"fast", NoSchedModel, [FeatureFast]>; // error: `fast` is in both modes `Fast` and `Wide`

class ProcessorAlias<string name, string alias> { string Name = name; string Alias = alias; }
def : ProcessorAlias<"plain", "generik">; // error: no processor is named `generik`

class ProcessorAlias<string name, string alias> { string Name = name; string Alias = alias; }
def : ProcessorAlias<"generic", "generic">; // error: another processor is named `generic`

def E : GenericEnum { let FilterClass = "Level"; let ValueField = "Rank"; }
class Level;
def Lowest : Level; // error: `Lowest` has no field `Rank`

def E : GenericEnum { let FilterClass = "Level"; let NameField = "Label"; }
class Level { int Label = 1; }
def Lowest : Level; // error: expected a string in `Lowest.Label`

class SearchableTable { list<string> SearchableFields = ?; }
class Port : SearchableTable { string Name = "port"; } // error: `Port.SearchableFields`

def Wider : SubtargetFeature<"wide", "", "", "">; // error: another feature is named `wide`

def P : Predicate<"p">, AssemblerPredicate<(all_of HasWide)>; // error: `HasWide` is not a `SubtargetFeature`

def P : Predicate<"p">, AssemblerPredicate<(add FeatureWide)>; // error: is not a condition on features

def Zed : Target; // error: more than one target

def X : Inst<"x", (outs), (ins)>;
def Y : Inst<"y", (outs), (ins)>;
def M : InstrMapping { let FilterClass = "Inst"; let ColFields = ["Size"]; let KeyCol = ["4"]; let ValueCols = [["4"]]; } // error: `X` has two counterparts

def M : InstrMapping { let FilterClass = "Nothing"; } // error: there is no class `Nothing`

def T : GenericTable { let FilterClass = "Reg"; let Fields = ["Colour"]; } // error: has no `Colour`

def T : GenericTable { let FilterClass = "Reg"; let Fields = ["AsmName"]; let PrimaryKey = ["Name"]; let PrimaryKeyName = "find"; } // error: the table has no field `Name`

def C : RegisterClass<"Toy", [i32], 32, !foldl((add R0), !range(5000), set, i, (rotl set, 1))>; // error: nests more than 128 deep

def P : Predicate<"p">, AssemblerPredicate<!foldl((all_of), !range(5000), c, i, (not c))>; // error: nests more than 128 deep

def X : Inst<"x", (outs), (ins)> { let Pattern = [!foldl((add), !range(5000), p, i, (add p))]; } // error: nests more than 128 deep

def Small : Unsigned<4>;
def X : Inst<"x $n", (outs), (ins Small:$n)>;
def : InstAlias<"y", (X 16)>; // error: `16` does not fit `Small:$n`

def Small : Unsigned<4>;
def Little : Unsigned<4>, Hex;
def X : Inst<"x $n", (outs), (ins Little:$n)>;
def Y : Inst<"x $n", (outs), (ins Small:$n)>; // error: `Y` cannot be written on `generic`
