// Encodings written as dags, for instructions of many lengths. The names are LLVM's.
//
//   dag Inst = (ascend 0b0001, (operand "$r", 4), (slice "$n", 7, 0));
//
// tdgen/Prelude.td does not include this file, so include it after that one.

#ifndef TDGEN_VARIABLE_LENGTH_TD
#define TDGEN_VARIABLE_LENGTH_TD

def ascend;   // Its parts, the least significant first.
def descend;  // Its parts, the most significant first.
def operand;  // (operand "$name", width): the low bits of an operand.
def slice;    // (slice "$name", high, low): some bits of an operand.

// Either of those two may end in these, to name the operand's hooks: (encoder "name").
def encoder;
def decoder;

#endif
