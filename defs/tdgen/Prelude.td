// The whole prelude. A target's root file starts by including this one.

#ifndef TDGEN_PRELUDE_TD
#define TDGEN_PRELUDE_TD

// The classes that LLVM has too, under the same names.
include "tdgen/Target.td"
include "tdgen/SearchableTable.td"

// What LLVM leaves to hand-written C++. These files also work on top of LLVM's Target.td.
include "tdgen/Metadata.td"
include "tdgen/Encoding.td"
include "tdgen/Syntax.td"

#endif
