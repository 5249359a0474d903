// What an ELF object needs: the machine, its relocations and its call frames.

#ifndef TDGEN_ELF_TD
#define TDGEN_ELF_TD

include "tdgen/Programs.td"
include "tdgen/Syntax.td"

// A target has at most one def of it. Its relocations have addends, as in SHT_RELA.
class ElfFormat<int machine, int addressBits> {
  int Machine = machine;
  int AddressBits = addressBits;  // 32 or 64
  int OSABI = 0;
  int ABIVersion = 0;

  string FormatName = "";  // What a listing calls such a file.
  int ListedBytes = 1;     // A listing shows an instruction as numbers of up to so many bytes.

  // The stubs in `.plt`, which a listing names after the functions that they call.
  int PltHeaderBytes = 0;
  int PltEntryBytes = 0;
}

// The bits of `Mask` in the header's flags are `value` if the subtarget has all of `features`. For
// each mask, the first def that fits applies. In a file that is listed, they turn those features on.
class ElfFlags<int value, list<SubtargetFeature> features> {
  int Value = value;
  int Mask = value;
  list<SubtargetFeature> Features = features;
}

def NoModifier : OperandModifier<"">;

// A type of 0 is never written. It is for an operand that an earlier relocation fills too.
class ElfRelocation<int type, OperandModifier modifier> {
  int RelocationType = type;
  OperandModifier Modifier = modifier;
}

// It fills one of `operands`.
class OperandRelocation<int type, list<DAGOperand> operands, OperandModifier modifier = NoModifier>
    : ElfRelocation<type, modifier> {
  list<DAGOperand> Operands = operands;
  string FilterClass = "Instruction";  // Only in instructions of this class.
  int Offset = 0;                      // Where it applies, in bytes from the instruction's start.
}

// What a relocation does to data.
class DataEffect;
def StoresAddress    : DataEffect;
def StoresDistance   : DataEffect;  // From the data itself.
def AddsAddress      : DataEffect;  // With the next, it gives the difference of any two symbols.
def SubtractsAddress : DataEffect;

class DataRelocation<int type, int bytes, DataEffect effect = StoresAddress,
                     OperandModifier modifier = NoModifier> : ElfRelocation<type, modifier> {
  int Bytes = bytes;
  DataEffect Effect = effect;
}

// What the `.cfi_*` directives need. A target has at most one def of it.
class CallFrameFormat<Register returnAddress, Register stackPointer, int slotBytes> {
  Register ReturnAddress = returnAddress;
  Register StackPointer = stackPointer;
  int DataAlignment = !sub(0, slotBytes);
  int InitialOffset = 0;  // From the stack pointer to the frame's address, as a function is entered.
}

// `text tag, value` sets a build attribute. `tags` name some of the numbers.
class AttributeDirective<string text, string section, int sectionType, string vendor,
                         list<Spelling> tags> : AsmDirective<text> {
  string Section = section;
  int SectionType = sectionType;
  string Vendor = vendor;
  list<Spelling> Tags = tags;
}

#endif
