// Syntax that AMDGPU does not have: required commas, a register prefix, brackets, aliases,
// variants and each kind of hook.

include "tdgen/Prelude.td"

def FeatureShort : SubtargetFeature<"short", "", "", "Short forms">;
def HasShort : Predicate<"true">, AssemblerPredicate<(all_of FeatureShort), "short forms">;

def : ProcessorModel<"plain", NoSchedModel, []>;
def : ProcessorModel<"short", NoSchedModel, [FeatureShort]>;

defvar RoleNames = ["zero", "sp", "a", "b"];

let Namespace = "Text" in {
  def Roles : RegAltNameIndex;

  foreach i = 0...3 in
    def R#i : Register<"r" # i, [RoleNames[i]]> { let RegAltNameIndices = [Roles]; }

  // Two registers of one name, which only an operand's class tells apart.
  def F0 : Register<"f0">;
  def D0 : Register<"f0">;
}

def GPR    : RegisterClass<"Text", [i32], 32, (sequence "R%u", 0, 3)>;
def Stack  : RegisterClass<"Text", [i32], 32, (add R1)>;
def Single : RegisterClass<"Text", [f32], 32, (add F0)>;
def Double : RegisterClass<"Text", [f64], 64, (add D0)>;

def Simm8 : TwosComplement<8>;
def Small : Integer<1, 3>;
def Mask  : Unsigned<16>, Hex;

def Round : Choice<[Spelling<"near", 0>, Spelling<"up", 1>, Spelling<"ceil", 1>]>, Optional<0> {
  let Separator = ", ";
}

def Indexed : Operand<i32> {
  let MIOperandInfo = (ops GPR, Simm8);
}

def PercentSyntax : AsmOperandClass {
  let Name = "Percent";
  let DiagnosticString = "expected a percentage";
}

def Percent : Operand<i32> {
  let ParserMatchClass = PercentSyntax;
  let PrintMethod = "printPercent";
}

class Op<dag outs, dag ins, string text> : Instruction {
  let Namespace = "Text";
  let OutOperandList = outs;
  let InOperandList = ins;
  let AsmString = text;
}

def ADDI  : Op<(outs GPR:$rd), (ins GPR:$rs, Simm8:$value), "addi $rd, $rs, $value">;
def ANDI  : Op<(outs GPR:$rd), (ins Mask:$mask), "{and|mask} $rd, $mask">;
def LOAD  : Op<(outs GPR:$rd), (ins GPR:$base, Simm8:$offset), "ld.acq $rd, ${offset}(${base})">;
def FLUSH : Op<(outs), (ins Indexed:$address), "flush $address">;
def CVT   : Op<(outs Double:$fd), (ins Single:$fs, Round:$round), "cvt $fd, $fs$round">;
def DIM   : Op<(outs), (ins Percent:$level), "dim $level">;
def SPIN  : Op<(outs), (ins i32imm:$turns), "">  { let isPseudo = true; let isCodeGenOnly = true; }

let Constraints = "$rd = $rs" in
def NOT : Op<(outs GPR:$rd), (ins GPR:$rs), "not $rd, $rs">;

let AsmMatchConverter = "sortPair" in
def SWAP : Op<(outs), (ins GPR:$low, GPR:$high), "swap $low, $high">;

def : InstAlias<"nop", (ADDI R0, R0, 0), priority = 2>;
def : InstAlias<"mv $rd, $rs", (ADDI GPR:$rd, GPR:$rs, 0)>;
def : InstAlias<"copy $rd, $rs", (ADDI GPR:$rd, GPR:$rs, 0), priority = 0>;
def : InstAlias<"bump $rd, $value", (ADDI GPR:$rd, GPR:$rd, Small:$value)>, Requires<[HasShort]>;
def : InstAlias<"peek $rd, $base", (LOAD GPR:$rd, Stack:$base, 0)>;
def : MnemonicAlias<"ld", "ld.acq">, Requires<[HasShort]>;
def : TokenAlias<"{", "(">;

def : AsmDialect { let PrintedNames = Roles; }

let RegisterPrefix = "%" in {
  def First  : AsmParserVariant { let Name = "first"; }
  def Second : AsmParserVariant { let Name = "second"; let Variant = 1; }
}
def SecondWriter : AsmWriter { let Variant = 1; }

def Text : Target {
  let AssemblyParserVariants = [First, Second];
  let AssemblyWriters = [DefaultAsmWriter, SecondWriter];
}
