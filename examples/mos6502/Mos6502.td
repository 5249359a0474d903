// The MOS 6502, with all 151 of its documented opcodes. It needs no Rust:
//
//   tdgen mc --isa Mos6502.td --filetype=bin primes.s -o primes.bin

include "tdgen/Prelude.td"
include "tdgen/Programs.td"

def A : Register<"a">;
def X : Register<"x">;
def Y : Register<"y">;

def Registers : RegisterClass<"Mos6502", [i8], 8, (add A, X, Y)>;

def Byte     : Unsigned<8>, Hex { let TakesEitherSign = true; }
def ZeroPage : Unsigned<8>, Hex;
def Address  : Unsigned<16>, Hex;
def Routine  : Unsigned<16>, Hex, JumpAddress;

def Nearby : TwosComplement<8>, PCRelative {
  let IsFromEnd = true;
  let IsWrittenAsAddress = true;
}

def low  : OperandModifier<"<">, InRange<-32768, 65535> { let Width = 8; }
def high : OperandModifier<">">, InRange<-32768, 65535> { let Width = 8; let Shift = 8; }

//--- Addressing modes ----------------------------------------------------------------------------

// An opcode, and then an operand of no, one or two bytes.
class Mode<string suffix, string text, int bytes, dag ins = (ins)> {
  string Suffix = suffix;
  string Text = text;
  int Bytes = bytes;
  dag Operands = ins;
}

def Implied     : Mode<"",     "",          0>;
def Accumulator : Mode<"_A",   " a",        0>;
def Immediate   : Mode<"_IMM", " #$m",      1, (ins Byte:$m)>;
def Zp          : Mode<"_ZP",  " $m",       1, (ins ZeroPage:$m)>;
def ZpX         : Mode<"_ZPX", " $m,x",     1, (ins ZeroPage:$m)>;
def ZpY         : Mode<"_ZPY", " $m,y",     1, (ins ZeroPage:$m)>;
def Abs         : Mode<"_ABS", " $m",       2, (ins Address:$m)>;
def AbsX        : Mode<"_ABX", " $m,x",     2, (ins Address:$m)>;
def AbsY        : Mode<"_ABY", " $m,y",     2, (ins Address:$m)>;
def IndX        : Mode<"_IZX", " (${m},x)", 1, (ins ZeroPage:$m)>;
def IndY        : Mode<"_IZY", " (${m}),y", 1, (ins ZeroPage:$m)>;
def Indirect    : Mode<"_IND", " (${m})",   2, (ins Address:$m)>;
def Direct      : Mode<"",     " $m",       2, (ins Routine:$m)>;
def Relative    : Mode<"",     " $m",       1, (ins Nearby:$m)>;

class Op<bits<8> opcode, Mode mode = Implied, string name = NAME> : Instruction {
  let Namespace = "Mos6502";
  let OutOperandList = (outs);
  let InOperandList = mode.Operands;
  let AsmString = !tolower(name) # mode.Text;
  let Size = !add(1, mode.Bytes);

  bits<16> m;
  bits<24> Inst;
  let Inst{7...0}   = opcode;
  let Inst{15...8}  = !if(!ge(mode.Bytes, 1), m{7...0}, ?);
  let Inst{23...16} = !if(!ge(mode.Bytes, 2), m{15...8}, ?);
}

//--- Instructions --------------------------------------------------------------------------------

defvar Columns = [Immediate, Accumulator, Zp, ZpX, ZpY, Abs, AbsX, AbsY, IndX, IndY];
defvar ____ = -1;

multiclass Row<list<int> opcodes> {
  foreach column = !filter(i, !range(opcodes), !ne(opcodes[i], ____)) in {
    defvar mode = Columns[column];
    def mode.Suffix : Op<opcodes[column], mode, NAME>;

    defvar op = !cast<Instruction>(NAME # mode.Suffix);
    if !eq(mode, Accumulator) then
      def : InstAlias<!tolower(NAME), (op), 0>;

    // An address in the zero page takes the shorter form, unless `a:` is in front of it.
    if !eq(mode.Bytes, 2) then {
      defvar forced = !tolower(NAME) # !subst("$m", "a:$m", mode.Text);
      def : InstAlias<forced, (op ZeroPage:$m)>;
      def : InstAlias<forced, (op Address:$m), 0>;
    }
  }
}

//               #     a     zp    zp,x  zp,y  abs   abs,x abs,y (,x)  (),y
defm ADC : Row<[0x69, ____, 0x65, 0x75, ____, 0x6d, 0x7d, 0x79, 0x61, 0x71]>;
defm AND : Row<[0x29, ____, 0x25, 0x35, ____, 0x2d, 0x3d, 0x39, 0x21, 0x31]>;
defm CMP : Row<[0xc9, ____, 0xc5, 0xd5, ____, 0xcd, 0xdd, 0xd9, 0xc1, 0xd1]>;
defm EOR : Row<[0x49, ____, 0x45, 0x55, ____, 0x4d, 0x5d, 0x59, 0x41, 0x51]>;
defm LDA : Row<[0xa9, ____, 0xa5, 0xb5, ____, 0xad, 0xbd, 0xb9, 0xa1, 0xb1]>;
defm ORA : Row<[0x09, ____, 0x05, 0x15, ____, 0x0d, 0x1d, 0x19, 0x01, 0x11]>;
defm SBC : Row<[0xe9, ____, 0xe5, 0xf5, ____, 0xed, 0xfd, 0xf9, 0xe1, 0xf1]>;
defm STA : Row<[____, ____, 0x85, 0x95, ____, 0x8d, 0x9d, 0x99, 0x81, 0x91]>;
defm ASL : Row<[____, 0x0a, 0x06, 0x16, ____, 0x0e, 0x1e]>;
defm LSR : Row<[____, 0x4a, 0x46, 0x56, ____, 0x4e, 0x5e]>;
defm ROL : Row<[____, 0x2a, 0x26, 0x36, ____, 0x2e, 0x3e]>;
defm ROR : Row<[____, 0x6a, 0x66, 0x76, ____, 0x6e, 0x7e]>;
defm DEC : Row<[____, ____, 0xc6, 0xd6, ____, 0xce, 0xde]>;
defm INC : Row<[____, ____, 0xe6, 0xf6, ____, 0xee, 0xfe]>;
defm LDX : Row<[0xa2, ____, 0xa6, ____, 0xb6, 0xae, ____, 0xbe]>;
defm LDY : Row<[0xa0, ____, 0xa4, 0xb4, ____, 0xac, 0xbc]>;
defm STX : Row<[____, ____, 0x86, ____, 0x96, 0x8e]>;
defm STY : Row<[____, ____, 0x84, 0x94, ____, 0x8c]>;
defm CPX : Row<[0xe0, ____, 0xe4, ____, ____, 0xec]>;
defm CPY : Row<[0xc0, ____, 0xc4, ____, ____, 0xcc]>;
defm BIT : Row<[____, ____, 0x24, ____, ____, 0x2c]>;

def CLC : Op<0x18>;  def SEC : Op<0x38>;  def CLI : Op<0x58>;  def SEI : Op<0x78>;
def CLV : Op<0xb8>;  def CLD : Op<0xd8>;  def SED : Op<0xf8>;  def NOP : Op<0xea>;
def INX : Op<0xe8>;  def DEX : Op<0xca>;  def INY : Op<0xc8>;  def DEY : Op<0x88>;
def TAX : Op<0xaa>;  def TXA : Op<0x8a>;  def TAY : Op<0xa8>;  def TYA : Op<0x98>;
def PHA : Op<0x48>;  def PLA : Op<0x68>;  def PHP : Op<0x08>;  def PLP : Op<0x28>;
def TSX : Op<0xba>;  def TXS : Op<0x9a>;  def BRK : Op<0x00>;

let isCall = true in
  def JSR : Op<0x20, Direct>;

let isTerminator = true, isBarrier = true in {
  def RTS     : Op<0x60> { let isReturn = true; }
  def RTI     : Op<0x40> { let isReturn = true; }
  def JMP     : Op<0x4c, Direct> { let isBranch = true; }
  def JMP_IND : Op<0x6c, Indirect, "jmp"> { let isIndirectBranch = true; }
}

def : InstAlias<"jsr a:$m", (JSR Routine:$m), 0>;
def : InstAlias<"jmp a:$m", (JMP Routine:$m), 0>;

// One that cannot reach becomes its opposite, which steps over a jump.
multiclass Branches<string clear, string set, bits<8> opcode> {
  let isBranch = true, isTerminator = true in {
    def NAME # clear : Op<opcode, Relative, NAME # clear>;
    def NAME # set   : Op<!add(opcode, 0x20), Relative, NAME # set>;
  }
  defvar ifClear = !cast<Instruction>(NAME # clear);
  defvar ifSet = !cast<Instruction>(NAME # set);
  def : FarForm<(ifClear $to), [(ifSet 3), (JMP $to)]>;
  def : FarForm<(ifSet $to), [(ifClear 3), (JMP $to)]>;
}

defm B : Branches<"PL", "MI", 0x10>;
defm B : Branches<"VC", "VS", 0x50>;
defm B : Branches<"CC", "CS", 0x90>;
defm B : Branches<"NE", "EQ", 0xd0>;

//--- Source files --------------------------------------------------------------------------------

def : AsmDialect {
  let CommentMarkers = [";"];
  let HexPrefixes = ["$"];
  let BinaryPrefixes = ["%"];
  let HasCharacterLiterals = true;
  let HasDecimalZeros = true;
  let ParenthesesAreIndirect = true;
  let RegistersInAnyCase = true;
}

def : ProgramDialect {
  let HereSymbols = ["*"];
  let ScopedLabelPrefix = "@";
}

def : DirectiveAlias<".word",   ".2byte">;
def : DirectiveAlias<".res",    ".space">;
def : DirectiveAlias<".align",  ".balign">;
def : DirectiveAlias<".asciiz", ".asciz">;

def : ProcessorModel<"6502", NoSchedModel, []>;
def Mos6502 : Target;
