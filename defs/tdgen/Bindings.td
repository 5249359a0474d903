// What LLVM's C++ knows about a target and its .td files do not.
//
// A bindings file includes this one, and is evaluated after the target. What it does not state is
// never guessed: it becomes a hook, or the engine that needs it is not generated.

#ifndef TDGEN_BINDINGS_TD
#define TDGEN_BINDINGS_TD

include "tdgen/Encoding.td"
include "tdgen/Extensions.td"
include "tdgen/Syntax.td"

// How the bits of `Inst` lie in memory.
class MemoryOrder<bit highHalfwordFirst, bit highByteFirst> {
  bit HighHalfwordFirst = highHalfwordFirst;
  bit HighByteFirst = highByteFirst;
}

def LittleEndianBytes : MemoryOrder<false, false>;
def BigEndianBytes : MemoryOrder<true, true>;
def LittleEndianHalfwords : MemoryOrder<true, false>;  // The high halfword first, as in Thumb-2.
def BigEndianHalfwords : MemoryOrder<false, true>;     // The low halfword first.

// What holds for the whole target. There is at most one def of it.
class TargetBindings {
  MemoryOrder ByteOrder = ?;           // The encoder and the decoder need it.
  list<string> DecoderNamespaces = ?;  // Those to try, in order. Needed if there are several.

  // These are about the operands that name no method.
  bit OperandsAreWrittenPlainly = false;    // A register by its name, and a number in decimal.
  bit RegistersAreTheirHWEncoding = false;  // The field of a register holds its HWEncoding.
  bit NumbersAreUnsigned = false;           // The field of a number holds that number, unsigned.

  bit UnsetBitsAreZero = false;        // The bits that `Inst` leaves unset are written as zero.
  bit EarlyClobbersAreChecked = true;  // An early clobber may not overlap another operand.
}

// Says that some operands are as `description` declares, whatever C++ methods they name.
class OperandBinding<DAGOperand description> {
  list<DAGOperand> Operands = [];
  list<string> Methods = [];
  DAGOperand Description = description;
}

// For these defs.
class BindOperands<list<DAGOperand> operands, DAGOperand description> : OperandBinding<description> {
  let Operands = operands;
}

// For every def that names one of these methods. Its other methods stay hooks until they are bound.
class BindMethods<list<string> methods, DAGOperand description> : OperandBinding<description> {
  let Methods = methods;
}

// A description: the operand is as its own def says, and its methods do nothing special.
def AsPlainOperand : DAGOperand;

#endif
