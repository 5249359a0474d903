// The F and D extensions. Each operation comes in both precisions.

class Precision<string suffix, bits<2> format, bits<3> width, Predicate extension> {
  string Suffix = suffix;
  bits<2> Format = format;
  bits<3> Width = width;  // As loads and stores give it.
  Predicate Extension = extension;
}

def Single : Precision<"_S", 0b00, 0b010, HasF>;
def Double : Precision<"_D", 0b01, 0b011, HasD>;

class Rounding<int default>
    : Choice<[Spelling<"rne", 0>, Spelling<"rtz", 1>, Spelling<"rdn", 2>, Spelling<"rup", 3>,
              Spelling<"rmm", 4>, Spelling<"dyn", 7>]>, Optional<default> {
  let Separator = ", ";
}

def Rounded : Rounding<7>;
def Exact   : Rounding<0>;  // For a conversion that never has to round.

// `operands` are the results and then the sources, in the order in which they are written.
class FloatOp<bits<5> funct5, Precision precision, dag outs, dag ins, string operands>
    : Format<OP_FP, outs, ins, Mnemonic<NAME>.Text # " " # operands>, Requires<[precision.Extension]> {
  bits<5> rd;
  bits<5> rs1;
  bits<5> rs2;
  bits<3> rm;
  let Inst{31...27} = funct5;
  let Inst{26...25} = precision.Format;
  let Inst{24...20} = rs2;
  let Inst{19...15} = rs1;
  let Inst{14...12} = rm;
  let Inst{11...7}  = rd;
}

// Where there is no second source, its field chooses the operation.
class Conversion<bits<5> funct5, Precision precision, bits<5> kind, RegisterClass to,
                 RegisterClass from, Rounding rounding = Rounded>
    : FloatOp<funct5, precision, (outs to:$rd), (ins from:$rs1, rounding:$rm), "$rd, $rs1$rm"> {
  let rs2 = kind;
}

// Where there is no rounding, its field does.
class Unrounded<bits<5> funct5, Precision precision, bits<3> funct3, RegisterClass to>
    : FloatOp<funct5, precision, (outs to:$rd), (ins FPR:$rs1, FPR:$rs2), "$rd, $rs1, $rs2"> {
  let rm = funct3;
}

class Move<bits<5> funct5, Precision precision, bits<3> funct3, RegisterClass to, RegisterClass from>
    : FloatOp<funct5, precision, (outs to:$rd), (ins from:$rs1), "$rd, $rs1"> {
  let rs2 = 0;
  let rm = funct3;
}

multiclass Arithmetics<bits<5> funct5> {
  foreach p = [Single, Double] in
    def p.Suffix : FloatOp<funct5, p, (outs FPR:$rd), (ins FPR:$rs1, FPR:$rs2, Rounded:$rm),
                           "$rd, $rs1, $rs2$rm">;
}

multiclass Fused<bits<7> major> {
  foreach p = [Single, Double] in
    def p.Suffix : FloatOp<0, p, (outs FPR:$rd), (ins FPR:$rs1, FPR:$rs2, FPR:$rs3, Rounded:$rm),
                           "$rd, $rs1, $rs2, $rs3$rm"> {
      bits<5> rs3;
      let Inst{31...27} = rs3;
      let Inst{6...0}   = major;
    }
}

multiclass Unroundeds<bits<5> funct5, bits<3> funct3, RegisterClass to = FPR> {
  foreach p = [Single, Double] in
    def p.Suffix : Unrounded<funct5, p, funct3, to>;
}

defm FADD : Arithmetics<0b00000>;
defm FSUB : Arithmetics<0b00001>;
defm FMUL : Arithmetics<0b00010>;
defm FDIV : Arithmetics<0b00011>;

defm FMADD  : Fused<0b1000011>;
defm FMSUB  : Fused<0b1000111>;
defm FNMSUB : Fused<0b1001011>;
defm FNMADD : Fused<0b1001111>;

defm FSGNJ  : Unroundeds<0b00100, 0b000>;
defm FSGNJN : Unroundeds<0b00100, 0b001>;
defm FSGNJX : Unroundeds<0b00100, 0b010>;
defm FMIN   : Unroundeds<0b00101, 0b000>;
defm FMAX   : Unroundeds<0b00101, 0b001>;
defm FLE    : Unroundeds<0b10100, 0b000, GPR>;
defm FLT    : Unroundeds<0b10100, 0b001, GPR>;
defm FEQ    : Unroundeds<0b10100, 0b010, GPR>;

defvar IntegerTypes = ["_W", "_WU", "_L", "_LU"];

foreach p = [Single, Double] in {
  def FSQRT#p.Suffix  : Conversion<0b01011, p, 0, FPR, FPR>;
  def FCLASS#p.Suffix : Move<0b11100, p, 0b001, GPR, FPR>;

  foreach kind = !range(IntegerTypes) in {
    defvar isExact = !and(!eq(p, Double), !lt(kind, 2));
    defvar integer = IntegerTypes[kind];
    def FCVT#integer#p.Suffix : Conversion<0b11000, p, kind, GPR, FPR>;
    def FCVT#p.Suffix#integer : Conversion<0b11010, p, kind, FPR, GPR, !if(isExact, Exact, Rounded)>;
  }
}

def FCVT_S_D : Conversion<0b01000, Single, 1, FPR, FPR> { let Predicates = [HasD]; }
def FCVT_D_S : Conversion<0b01000, Double, 0, FPR, FPR, Exact>;

def FMV_X_W : Move<0b11100, Single, 0b000, GPR, FPR>;
def FMV_X_D : Move<0b11100, Double, 0b000, GPR, FPR>;
def FMV_W_X : Move<0b11110, Single, 0b000, FPR, GPR>;
def FMV_D_X : Move<0b11110, Double, 0b000, FPR, GPR>;

class FloatLoad<Precision precision>
    : IType<LOAD_FP, precision.Width, Simm12, Mnemonic<NAME>.Text # " $rd, $imm($rs1)">,
      Requires<[precision.Extension]> {
  let OutOperandList = (outs FPR:$rd);
  let mayLoad = true;
}

class FloatStore<Precision precision>
    : SType<STORE_FP, precision.Width, Mnemonic<NAME>.Text # " $rs2, $imm($rs1)", FPR>,
      Requires<[precision.Extension]> {
  let mayStore = true;
}

def FLW : FloatLoad<Single>;
def FLD : FloatLoad<Double>;
def FSW : FloatStore<Single>;
def FSD : FloatStore<Double>;

//--- Aliases -------------------------------------------------------------------------------------

class SignOfItself<string name, Instruction op>
    : Shorthand<name # " $to, $from", (op FPR:$to, FPR:$from, FPR:$from)>, Requires<op.Predicates> {
  let EmitPriority = 1;
}

class SwappedComparison<string name, Instruction op>
    : Synonym<name # " $to, $a, $b", (op GPR:$to, FPR:$b, FPR:$a)>, Requires<op.Predicates>;

def : SignOfItself<"fmv.s",  FSGNJ_S>;
def : SignOfItself<"fmv.d",  FSGNJ_D>;
def : SignOfItself<"fneg.s", FSGNJN_S>;
def : SignOfItself<"fneg.d", FSGNJN_D>;
def : SignOfItself<"fabs.s", FSGNJX_S>;
def : SignOfItself<"fabs.d", FSGNJX_D>;

def : SwappedComparison<"fgt.s", FLT_S>;
def : SwappedComparison<"fgt.d", FLT_D>;
def : SwappedComparison<"fge.s", FLE_S>;
def : SwappedComparison<"fge.d", FLE_D>;

def : MnemonicAlias<"fmv.x.s", "fmv.x.w">, Requires<[HasF]>;
def : MnemonicAlias<"fmv.s.x", "fmv.w.x">, Requires<[HasF]>;

foreach access = [FLW, FLD, FSW, FSD] in
  def : Synonym<Mnemonic<!cast<string>(access)>.Text # " $r, ($base)", (access FPR:$r, GPR:$base, 0)>,
        Requires<access.Predicates>;
