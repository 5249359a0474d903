// Register order, parts, tuples and set expressions.
include "common.td"

def Toy : Target { let InstructionSet = ToyInstrInfo; }
def NOP : Inst<"nop", (outs), (ins)>;

let Namespace = "Toy" in {
  def lo : SubRegIndex<32>;
  def hi : SubRegIndex<32, 32>;
  foreach i = 0...3 in def word#i : SubRegIndex<32, !mul(i, 32)>;
  def byte : SubRegIndex<8>;
  def half : SubRegIndex<16>;
  def abi : RegAltNameIndex;
}

// Names without numbers come first, and numbers count as numbers.
def AL : Reg<"al", 1>;
def AX : Reg<"ax", 1> { let SubRegs = [AL]; let SubRegIndices = [byte]; }
def BL : Reg<"bl", 2>;
def BX : Reg<"bx", 2> { let SubRegs = [BL]; let SubRegIndices = [byte]; }
def EAX : Reg<"eax", 1> { let SubRegs = [AX]; let SubRegIndices = [half]; }
def EBX : Reg<"ebx", 2> { let SubRegs = [BX]; let SubRegIndices = [half]; }
def SP : Reg<"sp", 11, ["stack"]> { let Aliases = [R11]; let RegAltNameIndices = [abi]; }
def ZERO : Reg<"zero", 31> { let isConstant = true; }
def Legacy : RegisterClass<"Toy", [i32], 32, (add EAX, EBX, SP, ZERO)> { let CopyCost = -1; }
// expect registers {"name": "AL", "number": 1, "super_registers": ["AX", "EAX", "EAX_EBX"]}
// expect registers {"name": "EAX", "sub_registers": [["byte", "AL"], ["half", "AX"]]}
// expect registers {"name": "SP", "aliases": ["R11"], "alt_names": [{"name": "stack", "style": "abi"}]}
// expect registers {"name": "ZERO", "number": 8, "encoding": 31, "constant": true}
// expect registers {"name": "R2", "number": 11, "dwarf_numbers": [2, 18]}
// expect registers {"name": "R11", "number": 20, "aliases": ["SP"]}

// The parts of the second half have no index of their own.
def Both : RegisterTuples<[lo, hi], [(add EAX), (add EBX)]>;
def BothClass : RegisterClass<"Toy", [i64], 32, (add Both)>;
// expect registers {"name": "EAX_EBX", "number": 21, "encoding": 1, "dwarf_numbers": []}
// expect sub_reg_indices {"name": "hi_then_byte", "size": 8, "offset": 32}

// A pair lies inside a quad, though nothing says so.
def Pairs : RegisterTuples<[word0, word1], [(trunc GPR, 3), (shl GPR, 1)], ["p0", "p1", "p2"]>;
def Quads : RegisterTuples<[word0, word1, word2, word3], [(add R0), (add R1), (add R2), (add R3)]>;
def Pair : RegisterClass<"Toy", [i64], 64, (add Pairs)>;
def Quad : RegisterClass<"Toy", [v4i32], 128, (add Quads)>;
// expect registers {"name": "R1_R2", "asm_name": "p1", "super_registers": ["R0_R1_R2_R3"]}
// expect sub_reg_indices {"name": "word1_word2", "size": 64, "offset": 32}

class Set<dag members> : RegisterClass<"Toy", [i32], 32, members>;
def SetA : Set<(and (decimate GPR, 3), (shl GPR, 2))>;
def SetB : Set<(sub Low, R1, (add R3))>;
def SetC : Set<(rotl Low, 1)>;
def SetD : Set<(rotr Low, 5)>;
def SetE : Set<(interleave (sequence "R%u", 10, 6, 2), Low)>;
def SetF : Set<(add R3, Low, [R5, R3])>;
def SetG : Set<!foldl((add R1), !range(300), set, i, (add set, R0))>;
// expect register_classes {"name": "Legacy", "copy_cost": -1}
// expect register_classes {"name": "SetA", "members": ["R3", "R6", "R9"]}
// expect register_classes {"name": "SetB", "members": ["R0", "R2"]}
// expect register_classes {"name": "SetC", "members": ["R1", "R2", "R3", "R0"]}
// expect register_classes {"name": "SetD", "members": ["R3", "R0", "R1", "R2"]}
// expect register_classes {"name": "SetE", "members": ["R10", "R0", "R8", "R1", "R6", "R2", "R3"]}
// expect register_classes {"name": "SetF", "members": ["R3", "R0", "R1", "R2", "R5"]}
// expect register_classes {"name": "SetG", "members": ["R1", "R0"]}
