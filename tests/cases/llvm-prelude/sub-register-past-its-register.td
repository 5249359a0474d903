// The second half is declared 48 bits wide, so it ends at bit 80 of a 64-bit register.
include "llvm/Target/Target.td"
def ToyInfo : InstrInfo;
def Toy : Target { let InstructionSet = ToyInfo; }
def : ProcessorModel<"base", NoSchedModel, []>;
let Namespace = "Toy" in
foreach n = 0...7 in def R#n : Register<"r"#n> { let HWEncoding = n; }
def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 7)>;
def low : SubRegIndex<32, 0>;
def high : SubRegIndex<48, 32>;
def P0 : RegisterWithSubRegs<"p0", [R0, R1]> {
  let Namespace = "Toy"; let SubRegIndices = [low, high]; let CoveredBySubRegs = true;
}
def Pairs : RegisterClass<"Toy", [i64], 64, (add P0)>;
def NOP : Instruction {
  let Namespace = "Toy"; let OutOperandList = (outs); let InOperandList = (ins); let AsmString = "nop";
}
// expect sub_reg_indices {"name": "high", "size": 48, "offset": 32}
// warning: `high` ends at bit 80, but `P0` has only 64 bits
