// Flags that selection patterns decide, and operands that only LLVM's Target.td has.
include "common.td"

def Toy : Target { let InstructionSet = ToyInstrInfo; }

class Selected<dag results, dag inputs, list<dag> pattern = []> : Inst<"", results, inputs> {
  let Pattern = pattern;
  let isCodeGenOnly = true;
}
class Unary<SDPatternOperator op> : Selected<(outs GPR:$d), (ins GPR:$s), [(set GPR:$d, (op GPR:$s))]>;

def FPR : RegisterClass<"Toy", [f32], 32, (add R8, R9)>;
def trace : SDNode<"ToyISD::TRACE", SDTIntUnaryOp, [SDNPHasChain, SDNPSideEffect]>;
def loadOrNegate : PatFrags<(ops node:$x), [(load node:$x), (ineg node:$x)]>;
def Hidden : ComplexPattern<i32, 1, "selectHidden", [], [SDNPMayLoad]>;

class ToyIntrinsic<list<IntrinsicProperty> properties>
    : Intrinsic<[llvm_i32_ty], [llvm_i32_ty], properties>;
def int_toy_anything : ToyIntrinsic<[]>;
def int_toy_pure : ToyIntrinsic<[IntrNoMem]>;
def int_toy_reads : ToyIntrinsic<[IntrReadMem]>;
def int_toy_writes : ToyIntrinsic<[IntrWriteMem, IntrHasSideEffects]>;
def int_toy_local : ToyIntrinsic<[IntrArgMemOnly]>;

def NEGATE : Unary<ineg>;
def LOAD : Unary<load>;
def TRACE : Unary<trace>;
def EITHER : Unary<loadOrNegate>  { let mayStore = false; }
def NEVER : Unary<null_frag>;
def ANYTHING : Unary<int_toy_anything>;
def PURE : Unary<int_toy_pure>;
def READS : Unary<int_toy_reads>;
def WRITES : Unary<int_toy_writes>;
def LOCAL : Unary<int_toy_local>;
def CAST : Selected<(outs FPR:$d), (ins GPR:$s), [(set FPR:$d, (bitconvert GPR:$s))]>;
def SAME : Unary<bitconvert>;
def HIDDEN : Selected<(outs GPR:$d), (ins GPR:$s), [(set GPR:$d, (not Hidden:$s))]>;

// A separate pattern decides only if it produces one instruction.
def STORE : Selected<(outs), (ins GPR:$v, GPR:$p)>;
def INNER : Selected<(outs GPR:$d), (ins GPR:$s)>;
def : Pat<(store GPR:$v, GPR:$p), (STORE GPR:$v, GPR:$p)>;
def : Pat<(i32 (ctpop GPR:$s)), (INNER (NEGATE GPR:$s))>;

def Condition : PredicateOperand<i32, (ops i32imm, GPR), (ops (i32 14), (i32 zero_reg))>;
def MaybeResult : OptionalDefOperand<i32, (ops GPR), (ops (i32 zero_reg))>;
def MOVE : Inst<"move $d, $s, $r", (outs GPR:$d), (ins GPR:$s, Condition:$if, MaybeResult:$r)>;
def : InstAlias<"moves $d, $s", (MOVE GPR:$d, GPR:$s, (Condition 14, zero_reg), (MaybeResult R11))>;
