// Limits on what can be encoded. The assembler, the encoder and the decoder all apply them.

#ifndef TDGEN_ENCODING_TD
#define TDGEN_ENCODING_TD

// For an Operand: its value lies from `min` to `max`, both included.
class InRange<int min, int max> {
  int MinValue = min;
  int MaxValue = max;
}

// For an Operand: its value is one of `values`.
class OneOf<list<int> values> {
  list<int> Values = values;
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

#endif
