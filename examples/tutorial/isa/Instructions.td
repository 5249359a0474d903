class Op<bits<4> opcode, dag outs, dag ins, string text> : Instruction {
  let Namespace = "Toy";
  let OutOperandList = outs;
  let InOperandList = ins;
  let AsmString = text;
  let Size = 2;

  bits<16> Inst = 0;
  let Inst{15...12} = opcode;
}

def HALT : Op<0, (outs), (ins), "halt">;

def LI : Op<1, (outs GPR:$rd), (ins Byte:$value), "li $rd, $value"> {
  bits<3> rd;
  bits<8> value;
  let Inst{10...8} = rd;
  let Inst{7...0} = value;
}

def ADD : Op<2, (outs GPR:$rd), (ins GPR:$a, GPR:$b), "add $rd, $a, $b"> {
  bits<3> rd;
  bits<3> a;
  bits<3> b;
  let Inst{10...8} = rd;
  let Inst{6...4} = a;
  let Inst{2...0} = b;
}

def LOAD : Op<3, (outs GPR:$rd), (ins GPR:$address), "load $rd, [$address]"> {
  bits<3> rd;
  bits<3> address;
  let Inst{10...8} = rd;
  let Inst{6...4} = address;
  let mayLoad = true;
}

def BNZ : Op<4, (outs), (ins GPR:$rs, Distance:$to), "bnz $rs, $to"> {
  bits<3> rs;
  bits<9> to;
  let Inst{10...8} = rs;
  let Inst{7...0} = to{8...1};
  let isBranch = true;
}

def : InstAlias<"clear $rd", (LI GPR:$rd, 0)>;
