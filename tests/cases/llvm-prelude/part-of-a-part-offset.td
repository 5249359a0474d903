// T is the top half of the top half of W, so it starts at bit 24 of W.
include "llvm/Target/Target.td"
def ToyInfo : InstrInfo;
def Toy : Target { let InstructionSet = ToyInfo; }
def : ProcessorModel<"base", NoSchedModel, []>;
let Namespace = "Toy" in
foreach n = 0...7 in def R#n : Register<"r"#n> { let HWEncoding = n; }
def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 7)>;
def top8 : SubRegIndex<8, 8>;
def top16 : SubRegIndex<16, 16>;
let Namespace = "Toy" in {
  def T : Register<"t">;
  def H : RegisterWithSubRegs<"h", [T]> { let SubRegIndices = [top8]; }
  def W : RegisterWithSubRegs<"w", [H]> { let SubRegIndices = [top16]; }
}
def Bytes : RegisterClass<"Toy", [i8], 8, (add T)>;
def Halves : RegisterClass<"Toy", [i16], 16, (add H)>;
def Words : RegisterClass<"Toy", [i32], 32, (add W)>;
def NOP : Instruction {
  let Namespace = "Toy"; let OutOperandList = (outs); let InOperandList = (ins); let AsmString = "nop";
}
// expect registers {"name": "W", "sub_registers": [["top16", "H"], ["top16_then_top8", "T"]]}
// expect sub_reg_indices {"name": "top16_then_top8", "size": 8, "offset": 24}
