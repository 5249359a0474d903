// A part of a part never keeps an index that misplaces it, though LLVM lets it.
include "llvm/Target/Target.td"
def ToyInfo : InstrInfo;
def Toy : Target { let InstructionSet = ToyInfo; }
def : ProcessorModel<"base", NoSchedModel, []>;
def NOP : Instruction {
  let Namespace = "Toy"; let OutOperandList = (outs); let InOperandList = (ins); let AsmString = "nop";
}
class Whole<list<SubRegIndex> indices, list<Register> parts> : RegisterWithSubRegs<NAME, parts> {
  let Namespace = "Toy";
  let SubRegIndices = indices;
}
def byte : SubRegIndex<8>;
def hi : SubRegIndex<16, 16>;
def lo : SubRegIndex<16>;
def somewhere : SubRegIndex<8, -1>;
foreach n = 0...2 in def B#n : Whole<[], []>;
def H0 : Whole<[byte], [B0]>;
def H1 : Whole<[byte], [B1]>;
def H2 : Whole<[somewhere], [B2]>;

// LLVM calls B1 `byte` here, so B0 does not get that name either.
def BACKWARDS : Whole<[hi, lo], [H1, H0]>;
// An index without an offset misplaces nothing.
def VAGUE : Whole<[hi], [H2]>;
def GPR : RegisterClass<"Toy", [i32], 32, (add BACKWARDS, VAGUE)>;

// expect registers {"name": "BACKWARDS", "sub_registers": [["hi", "H1"], ["lo", "H0"], ["lo_then_byte", "B0"], ["hi_then_byte", "B1"]]}
// expect registers {"name": "VAGUE", "sub_registers": [["hi", "H2"], ["somewhere", "B2"]]}
// expect sub_reg_indices {"name": "lo_then_byte", "size": 8, "offset": 0}
// expect sub_reg_indices {"name": "hi_then_byte", "size": 8, "offset": 16}
