// The M extension.

class MulDiv<bits<7> major, bits<3> funct3> : Arithmetic<major, funct3, 0b0000001>, Requires<[HasM]>;

let isCommutable = true in {
  def MUL   : MulDiv<OP, 0b000>;
  def MULH  : MulDiv<OP, 0b001>;
  def MULHU : MulDiv<OP, 0b011>;
  def MULW  : MulDiv<OP_32, 0b000>;
}
def MULHSU : MulDiv<OP, 0b010>;
def DIV    : MulDiv<OP, 0b100>;
def DIVU   : MulDiv<OP, 0b101>;
def REM    : MulDiv<OP, 0b110>;
def REMU   : MulDiv<OP, 0b111>;
def DIVW   : MulDiv<OP_32, 0b100>;
def DIVUW  : MulDiv<OP_32, 0b101>;
def REMW   : MulDiv<OP_32, 0b110>;
def REMUW  : MulDiv<OP_32, 0b111>;
