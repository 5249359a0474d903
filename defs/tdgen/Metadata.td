// Facts about instructions that the generated tables answer by name.

#ifndef TDGEN_METADATA_TD
#define TDGEN_METADATA_TD

// Names `width` bits of TSFlags, from bit `offset` up. The def's name is the field's.
class TSField<int offset, int width = 1> {
  int Offset = offset;
  int Width = width;

  assert !and(!ge(offset, 0), !ge(width, 1), !le(!add(offset, width), 64)),
         NAME # " does not lie within the 64 bits of TSFlags";
}

// The TSFlags in which each of `fields` is 1: `let TSFlags = TSFlagsOf<[IsFloat, IsWide]>.Bits;`.
class TSFlagsOf<list<TSField> fields> {
  bits<64> Bits = !foldl(0, fields, flags, flag, !or(flags, !shl(1, flag.Offset)));
}

// Marks an instruction as one encoding of `pseudo`. Whether it loads or stores is then the
// pseudo's answer, and the tables map each of the two to the other.
class RealOf<Instruction pseudo> {
  Instruction Pseudo = pseudo;
}

// Marks an instruction whose access to memory is atomic.
class AtomicAccess;

#endif
