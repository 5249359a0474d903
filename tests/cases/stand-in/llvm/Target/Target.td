// Stands in for LLVM's file where LLVM is not installed: our classes, under LLVM's leniency.
// `cargo xtask conformance` reads the same targets with the real one.
include "tdgen/Target/Types.td"
include "tdgen/Target/Subtargets.td"
include "tdgen/Target/Registers.td"
include "tdgen/Target/Operands.td"
include "tdgen/Target/Instructions.td"
include "tdgen/Target/Assembly.td"
include "tdgen/HwModes.td"
include "tdgen/VariableLength.td"

class Target {
  InstrInfo InstructionSet = DefaultInstrInfo;
  list<AsmParser> AssemblyParsers = [DefaultAsmParser];
  list<AsmParserVariant> AssemblyParserVariants = [DefaultAsmParserVariant];
  list<AsmWriter> AssemblyWriters = [DefaultAsmWriter];
}

multiclass RemapAllTargetPseudoPointerOperands<DAGOperand pointers> {
  def { DAGOperand Pointers = pointers; }
}
