// For the targets on LLVM's Target.td: little-endian, and nothing special.

include "tdgen/Bindings.td"

def : TargetBindings {
  let ByteOrder = LittleEndianBytes;
  let OperandsAreWrittenPlainly = true;
  let RegistersAreTheirHWEncoding = true;
  let NumbersAreUnsigned = true;
}
