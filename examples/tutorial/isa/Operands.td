foreach n = 0...7 in
  def R#n : Register<"r"#n> { let HWEncoding = n; }

def GPR : RegisterClass<"Toy", [i16], 16, (sequence "R%u", 0, 7)>;

def Byte : TwosComplement<8>;
def Distance : TwosComplement<9> { let OperandType = "OPERAND_PCREL"; }
