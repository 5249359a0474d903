// Limits on what can be encoded. The assembler, the encoder and the decoder all apply them.
//
// Without any of these, a number is unsigned and must fit the bits of its field that `Inst`
// places: with `imm{12...1}`, it is even and below 8192.

#ifndef TDGEN_ENCODING_TD
#define TDGEN_ENCODING_TD

// For an Operand: the highest bit that `Inst` places is its sign.
class Signed;

// For an Operand: its value lies from `min` to `max`, both included. A negative `min` makes it
// signed.
class InRange<int min, int max> {
  int MinValue = min;
  int MaxValue = max;
}

// For an Operand: its value is one of `values`.
class OneOf<list<int> values> {
  list<int> Values = values;
}

// For an Operand: its field holds the value shifted right by `shift`, so it counts units of
// 2^shift.
class Scaled<int shift> {
  int ScaleShift = shift;
}

// For an Operand: its value when none is given.
class WithDefault<int value> {
  int DefaultValue = value;
}

// For a Register or RegisterTuples: it exists only where all of `predicates` hold. A tuple also
// needs each of its parts.
class OnlyWith<list<Predicate> predicates> {
  list<Predicate> Predicates = predicates;
}

// For an Instruction: the bits that its `Inst` leaves unset are not a mistake. They are written as
// zero, and may be anything when read.
class WithIgnoredBits;

// Numbers that are allowed apart but not together, as in (ins 1:$shape, 0:$packed). The error is at
// the operand called `blamed`, and `reason` says what would be right.
class RefusedValues<dag values, string blamed, string reason> {
  dag Values = values;
  string Blamed = blamed;
  string Reason = reason;
}

// For an Instruction: it has none of `combinations`. Instructions may share their fixed bits if
// this tells them apart.
class Refusing<list<RefusedValues> combinations> {
  list<RefusedValues> RefusedCombinations = combinations;
}

// For an Instruction: each of `hooks` may refuse it, for a reason that cannot be declared.
class CheckedBy<list<string> hooks> {
  list<string> CheckMethods = hooks;
}

// For a Target: an instruction's most significant byte comes first in memory.
class BigEndian;

#endif
