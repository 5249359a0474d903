// The least that gives any of LLVM's targets its engines: every operand is left to a hook. The probe
// sets the real byte order and namespaces on its decoder.

include "tdgen/Bindings.td"

def : TargetBindings {
  let ByteOrder = LittleEndianBytes;
  let DecoderNamespaces = [];
}
