// The vocabulary of a target: features, registers, operands and instructions.
//
// Classes and fields are named as in LLVM's Target.td and mean the same, so definitions move
// between the two unchanged. Only what tdgen reads is declared.

#ifndef TDGEN_TARGET_TD
#define TDGEN_TARGET_TD

// Tells tdgen that this prelude is in use, so that it refuses what LLVM's targets get away with.
def TdgenPrelude;

include "tdgen/Target/Types.td"
include "tdgen/Target/Subtargets.td"
include "tdgen/Target/Registers.td"
include "tdgen/Target/Operands.td"
include "tdgen/Target/Instructions.td"
include "tdgen/Target/Assembly.td"

// The root of a description. There is exactly one def of it, and its name is the target's.
class Target {
  InstrInfo InstructionSet = DefaultInstrInfo;
  list<AsmParser> AssemblyParsers = [DefaultAsmParser];
  list<AsmParserVariant> AssemblyParserVariants = [DefaultAsmParserVariant];
  list<AsmWriter> AssemblyWriters = [DefaultAsmWriter];

  // With 0, every instruction gets the flags ExtraSrcRegAllocReq and ExtraDefRegAllocReq.
  int AllowRegisterRenaming = 0;
}

#endif
