// Hardware modes, as LLVM 22 declares them, and a table in the older style.
include "common.td"

def Toy : Target { let InstructionSet = ToyInstrInfo; }

def WideMode : HwMode<[HasWide]>;
def Native : RegisterClass<"Toy", [ValueTypeByHwMode<[DefaultMode, WideMode], [i32, i64]>], 32,
                           (shl GPR, 6)> {
  let RegInfos = RegInfoByHwMode<[DefaultMode, WideMode], [RegInfo<32, 32, 32>, RegInfo<64, 64, 64>]>;
}
def Pointer : RegClassByHwMode<[DefaultMode, WideMode], [Low, Native]>;
def PointerOperand : RegisterOperand<Pointer>;

def JUMP_A : Inst<"jump $to", (outs), (ins i32imm:$to)>;
def JUMP_B : Inst<"jump $to", (outs), (ins PointerOperand:$to)>;
def JUMP_C : Inst<"jump $to", (outs), (ins GPR:$to)>;
def COPY_POINTER : Inst<"copy $d, $s", (outs Pointer:$d), (ins Native:$s)>;

class Port<string name, bits<8> number> : SearchableTable {
  let SearchableFields = ["Name", "Number"];
  let EnumValueField = "Number";
  string Name = name;
  bits<8> Number = number;
  code Handler = [{ handle }];
}
def : Port<"timer", 64>;
def : Port<"Console", 3>;
