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

defvar FloatAbiNames = [
  "ft0", "ft1", "ft2",  "ft3",  "ft4", "ft5", "ft6",  "ft7",
  "fs0", "fs1", "fa0",  "fa1",  "fa2", "fa3", "fa4",  "fa5",
  "fa6", "fa7", "fs2",  "fs3",  "fs4", "fs5", "fs6",  "fs7",
  "fs8", "fs9", "fs10", "fs11", "ft8", "ft9", "ft10", "ft11",
];

foreach n = !range(FloatAbiNames) in
  def F#n : Register<"f"#n>, DwarfRegNum<[!add(32, n)]> {
    let Namespace = "RISCV";
    let HWEncoding = n;
    let AltNames = [FloatAbiNames[n]];
    let RegAltNameIndices = [abi];
  }

def GPR : RegisterClass<"RISCV", [i64], 64, (sequence "X%u", 0, 31)>;
def FPR : RegisterClass<"RISCV", [f64], 64, (sequence "F%u", 0, 31)>;

def Simm12 : TwosComplement<12>;
def StoreOffset : TwosComplement<12>;  // Its bits lie elsewhere, so it has relocations of its own.
def Uimm20 : Unsigned<20>;
def Shift32 : Unsigned<5>;
def Shift64 : Unsigned<6>;

// A distance in bytes from the instruction itself. It must be even, as no format has its bit 0.
class Displacement<int width> : TwosComplement<width>, PCRelative {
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
