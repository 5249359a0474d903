// Registers and immediates.

def abi : RegAltNameIndex {
  let Namespace = "RISCV";
}

defvar AbiNames = [
  "zero", "ra", "sp",  "gp",  "tp", "t0", "t1", "t2",
  "s0",   "s1", "a0",  "a1",  "a2", "a3", "a4", "a5",
  "a6",   "a7", "s2",  "s3",  "s4", "s5", "s6", "s7",
  "s8",   "s9", "s10", "s11", "t3", "t4", "t5", "t6",
];

foreach n = !range(AbiNames) in
  def X#n : Register<"x"#n>, DwarfRegNum<[n]> {
    let Namespace = "RISCV";
    let HWEncoding = n;
    let AltNames = [AbiNames[n]] # !if(!eq(n, 8), ["fp"], []<string>);
    let RegAltNameIndices = [abi];
    let isConstant = !eq(n, 0);
  }

def GPR : RegisterClass<"RISCV", [i64], 64, (sequence "X%u", 0, 31)>;

def Simm12 : TwosComplement<12>;
def Uimm20 : Unsigned<20>;
def Shift32 : Unsigned<5>;
def Shift64 : Unsigned<6>;

// A distance in bytes from the instruction itself. It must be even, as no format has its bit 0.
class Displacement<int width> : TwosComplement<width> {
  let OperandType = "OPERAND_PCREL";
  let MaxValue = !sub(!shl(1, !sub(width, 1)), 2);
}

def BranchTarget : Displacement<13>;
def JumpTarget : Displacement<21>;

// The accesses that a fence orders: device input and output, and memory reads and writes.
class AccessSet<bits<4> set>
    : Spelling<!if(set{3}, "i", "") # !if(set{2}, "o", "") #
               !if(set{1}, "r", "") # !if(set{0}, "w", ""), set>;

def Accesses : Unsigned<4> {
  let Spellings = !foreach(set, !range(1, 16), AccessSet<set>);
}
