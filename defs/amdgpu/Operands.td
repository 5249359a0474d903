// Operands that several formats share.

// A scalar register or an inline constant: -16 to 64, or one of a few floating-point values.
def ScalarSourceSyntax : AsmOperandClass {
  let Name = "ScalarSource";
  let DiagnosticString = "expected a scalar register or an inline constant: an integer from -16 to "
                         "64, or 0.5, 1.0, 2.0 or 4.0 with either sign";
}

def ScalarSource : RegisterOperand<SReg_32_Source, "printScalarSource"> {
  let ParserMatchClass = ScalarSourceSyntax;
  let EncoderMethod = "encodeScalarSource";
  let DecoderMethod = "decodeScalarSource";
}

// A byte offset, added to the address.
class Offset : Keyed<"offset">, Optional<0>;

//--- Cache policy --------------------------------------------------------------------------------
// An atomic that returns has one more modifier, which is part of its AsmString.

def SLC : Flag<"slc">;  // Coherent across the system.
def DLC : Flag<"dlc">;  // Coherent across the device.
def SCC : Flag<"scc">;  // Coherent across the system, on gfx90a.
def NT  : Flag<"nt">;   // Not expected to be used again.
def SC1 : Flag<"sc1">;  // Of system scope.

// gfx12 has a temporal hint and a scope instead. The hint's lowest bit asks for the old value.
def Hint : Choice<[Spelling<"TH_DEFAULT", 0>,
                   Spelling<"TH_ATOMIC_RT", 0>,
                   Spelling<"TH_ATOMIC_NT", 2>,
                   Spelling<"TH_ATOMIC_CASCADE_RT", 4>,
                   Spelling<"TH_ATOMIC_CASCADE_NT", 6>]>, Keyed<"th">, Optional<0> {
  let PrintMethod = "printHint";  // The cascading hints have no name below device scope.
}

def ReturningHint : Choice<[Spelling<"TH_ATOMIC_RETURN", 1>,
                            Spelling<"TH_ATOMIC_RT_RETURN", 1>,
                            Spelling<"TH_ATOMIC_NT_RETURN", 3>]>, Keyed<"th">, WithDefault<1>;

def Scope : Unsigned<2>, Keyed<"scope">, Optional<0> {
  let Spellings = [Spelling<"SCOPE_CU", 0>, Spelling<"SCOPE_SE", 1>,
                   Spelling<"SCOPE_DEV", 2>, Spelling<"SCOPE_SYS", 3>];
}

// Some operands, and their part of the AsmString.
class Modifiers<dag operands, string text> {
  dag Operands = operands;
  string Text = text;
}

// The modifiers of one family, for an atomic that does not return and for one that does.
class CachePolicy<Modifiers plain, Modifiers returning> {
  Modifiers Plain = plain;
  Modifiers Returning = returning;
}

class CacheFlags<string returning, dag operands, string text>
    : CachePolicy<Modifiers<operands, text>, Modifiers<operands, " " # returning # text>>;

def GCNPolicy   : CacheFlags<"glc", (ins SLC:$slc),           "$slc">;
def CDNA2Policy : CacheFlags<"glc", (ins SLC:$slc, SCC:$scc), "$slc$scc">;
def CDNA3Policy : CacheFlags<"sc0", (ins NT:$nt, SC1:$sc1),   "$nt$sc1">;
def RDNAPolicy  : CacheFlags<"glc", (ins SLC:$slc, DLC:$dlc), "$slc$dlc">;
def GFX12Policy : CachePolicy<Modifiers<(ins Hint:$th, Scope:$scope), "$th$scope">,
                              Modifiers<(ins ReturningHint:$th, Scope:$scope), " $th$scope">>;
