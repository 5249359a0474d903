// A made-up target as large as LLVM's largest: 15,000 pseudos, each with two encodings.

include "tdgen/Prelude.td"

foreach n = 0...319 in {
  def Feature#n : SubtargetFeature<"f"#n, "", "", "Extension "#n>;
  def Has#n : Predicate<"-">, AssemblerPredicate<(all_of !cast<SubtargetFeature>("Feature"#n))>;
}
def : ProcessorModel<"all", NoSchedModel, !foreach(n, !range(320), !cast<SubtargetFeature>("Feature"#n))>;
def : ProcessorModel<"few", NoSchedModel, [Feature0, Feature319]>;

foreach n = 0...1023 in
  def R#n : Register<"r"#n> { let HWEncoding = n; }

def lo : SubRegIndex<32>;
def hi : SubRegIndex<32, 32>;
def Pairs : RegisterTuples<[lo, hi], [(sequence "R%u", 0, 1022), (sequence "R%u", 1, 1023)],
                           !foreach(n, !range(1023), "p"#n)>;
def Pair : RegisterClass<"Synthetic", [i64], 32, (add Pairs)>;

foreach n = 0...49 in {
  def Class#n : RegisterClass<"Synthetic", [i32], 32, (sequence "R%u", 0, !add(!mul(n, 20), 15))>;
  def Number#n : Operand<i32>, InRange<0, !mul(n, 5)>;
  def Write#n : SchedWrite;
}

class Pseudo<int n> : Instruction {
  let Namespace = "Synthetic";
  let OutOperandList = (outs !cast<RegisterClass>("Class" # !div(n, 300)):$dst);
  let InOperandList = (ins Pair:$src, !cast<Operand>("Number" # !and(n, 31)):$imm);
  let SchedRW = [!cast<SchedWrite>("Write" # !and(!srl(n, 2), 31))];
  let TSFlags = !shl(!and(n, 127), 40);
  let Defs = !if(!and(n, 8), [R0], []);
  let mayLoad = !and(n, 1);
  let isPseudo = true;
}

class Real<Pseudo pseudo, int n, bit generation> : Instruction, RealOf<pseudo> {
  let Namespace = "Synthetic";
  let OutOperandList = pseudo.OutOperandList;
  let InOperandList = pseudo.InOperandList;
  let AsmString = "op" # n # "_" # !cast<int>(generation) # " $dst, $src, $imm";
  let Predicates = [!cast<Predicate>("Has" # !div(n, 47))];
  let Size = 8;

  bits<10> dst;
  bits<10> src;
  bits<8> imm;
  bits<64> Inst;
  let Inst{9...0} = dst;
  let Inst{19...10} = src;
  let Inst{27...20} = imm;
  let Inst{28} = generation;
  let Inst{63...29} = !mul(n, 40503);
}

foreach n = 0...14999 in {
  def OPERATION_#n : Pseudo<n>;
  def OPERATION_#n#_old : Real<!cast<Pseudo>("OPERATION_"#n), n, false>;
  def OPERATION_#n#_new : Real<!cast<Pseudo>("OPERATION_"#n), n, true>;
}

// Its columns are named like the methods of the traits that a row has.
class Comparison { bit Cmp = 1; bit Eq = 0; bits<2> Fmt = 2; bit Hash = 0; }
def : Comparison;
def Comparisons : GenericTable {
  let FilterClass = "Comparison";
  let Fields = ["Cmp", "Eq", "Fmt", "Hash"];
}

def Synthetic : Target;
