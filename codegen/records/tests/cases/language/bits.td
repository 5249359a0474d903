// Ranges in both directions, operands that stay open, and conversions.
class Encoded<bits<4> op, bit wide> {
  bits<5> rd;
  bit flag;
  field bits<16> Inst;
  let Inst{15...12} = op;
  let Inst{0-4} = rd;
  let Inst{5} = flag;
  let Inst{7, 6} = !if(wide, rd{1-0}, 0b10);
  bits<6> Joined = { op, wide, 1 };
  int Number = op;
}
def Open : Encoded<9, 1>;
def Fixed : Encoded<0b0011, 0> { let rd = -2; let flag = 1; }
def Wide {
  bits<70> Ones = -1;
  bits<70> Top = { 1, 0b00000, 0xF0F0F0F0F0F0F0F0{63-0} };
  bits<1> Single = true;
  bit FromBits = Single;
  bits<0> None = {};
}
