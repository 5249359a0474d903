// Big-endian instructions of one and ten bytes, with a field that spans two words.

include "tdgen/Prelude.td"

foreach n = 0...1 in
  def A#n : Register<"a"#n> { let HWEncoding = !mul(n, 0xf000); }
def Far : RegisterClass<"Wide", [i64], 64, (add A0, A1)>;

class Op<int size, dag ins, string text> : Instruction {
  let Namespace = "Wide";
  let OutOperandList = (outs);
  let InOperandList = ins;
  let AsmString = text;
  let Size = size;
}

def HALT : Op<1, (ins), "halt"> {
  bits<8> Inst = 0xff;
}

def PUSH : Op<10, (ins i64imm:$value), "push $value"> {
  bits<64> value;
  bits<80> Inst;
  let Inst{79...72} = 0x10;
  let Inst{71...8} = value;
  let Inst{7...0} = 0xee;
}

// Holds its register twice.
def TEST : Op<5, (ins Far:$a), "test $a"> {
  bits<16> a;
  bits<40> Inst;
  let Inst{39...32} = 0x20;
  let Inst{31...16} = a;
  let Inst{15...0} = a;
}

def Wide : Target, BigEndian;
