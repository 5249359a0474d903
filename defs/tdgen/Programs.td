// What whole programs need: distances, operand modifiers, instructions that stand for others, and
// directives. tdgen/Elf.td adds object files.
//
// tdgen/Prelude.td does not include this file, so include it after that one. It also works on top
// of LLVM's Target.td.

#ifndef TDGEN_PROGRAMS_TD
#define TDGEN_PROGRAMS_TD

//--- Operands that refer to a place --------------------------------------------------------------

// For an Operand: it is a distance from its instruction, and a label may stand for it.
class PCRelative {
  string OperandType = "OPERAND_PCREL";

  bit IsFromEnd = false;    // It is measured from the end of `Inst`, and not from its start.
  int OriginOffset = 0;     // So many bytes are added to that place,
  int OriginAlignment = 1;  // and the sum is rounded down to a multiple of this.
  int DistanceUnit = 1;     // The number counts units of so many bytes.

  // It is written and printed as the address that it reaches, even without a label.
  bit IsWrittenAsAddress = false;
}

// For an Operand: it is the address at which execution goes on.
class JumpAddress;

// For an Operand: it takes no symbol but one that has been set to a number. Any other is left to
// another row.
class KnownAtOnce;

// Takes some bits of a value, as `%hi(x)` and `<x` do: `Width` bits of `(x + Bias) >> Shift`.
// With `InRange`, other values of x are refused.
class OperandModifier<string prefix> {
  string Prefix = prefix;
  string Suffix = "";        // For one that follows a symbol, as in `x@lo+4`, and applies to the sum.
  bit BindsLoosely = false;  // `:lo:x+4` applies to the sum, and not just to x.

  int Bias = 0;
  int Shift = 0;
  int Width = 64;
  bit IsSigned = false;

  bit IsPCRelative = false;  // It takes the distance from the instruction to x.
  bit IsPaired = false;      // x labels an instruction, and it takes the distance that this one took.
  bit NeedsLinker = false;   // Only a linker knows the value, as with a place in the GOT.
  bit IsThreadLocal = false; // x is a thread-local symbol.
}

//--- Instructions that stand for others ----------------------------------------------------------

// A pattern is an instruction with an argument for each operand; tied ones may be left out. In the
// pattern that is matched, `Kind:$name` takes what fits that kind, and `$name` takes anything.

// `output` is a shorter way to encode `input`. The assembler chooses it, and listings show `input`.
// LLVM's Target.td has this class too.
#ifdef TDGEN_TARGET_TD
class CompressPat<dag input, dag output, list<Predicate> predicates = []> {
  dag Input = input;
  dag Output = output;
  list<Predicate> Predicates = predicates;
  bit isCompressOnly = false;  // `output` is never shown as `input`.
}
#endif

// In a chain, `(modifier $name)` applies a modifier. One that `IsPaired` pairs with the first step.
class Rewrite<dag input, list<dag> chain> {
  dag Input = input;
  list<dag> Chain = chain;
  list<Predicate> Predicates = [];
}

// A pseudo instruction stands for a chain. The first def that fits applies.
class Expansion<dag pseudo, list<dag> chain> : Rewrite<pseudo, chain>;

// A hook makes the chain, from the values of the operands.
class ComputedExpansion<dag pseudo, string hook> : Rewrite<pseudo, []> {
  string ExpanderMethod = hook;
}

// What a branch becomes when it cannot reach its label, or only a linker could tell.
class FarForm<dag branch, list<dag> chain> : Rewrite<branch, chain>;

// Pads code. Without one, an instruction that is written `nop` does.
class NoOperation<dag instruction> : Rewrite<(?), [instruction]>;

// How control leaves an instruction, where that depends on its operands and its flags cannot say.
class ControlFlow;
def FlowFallsThrough : ControlFlow;
def FlowJumps        : ControlFlow;
def FlowBranches     : ControlFlow;
def FlowCalls        : ControlFlow;
def FlowReturns      : ControlFlow;

class FlowPattern<dag instruction, ControlFlow flow> : Rewrite<instruction, []> {
  ControlFlow Flow = flow;
}

//--- Source files --------------------------------------------------------------------------------

// A target has at most one def of it.
class ProgramDialect {
  string StatementSeparator = ?;  // One character or none. Unless set, it is `;` if nothing else is.
  list<string> HereSymbols = [];  // Other ways to write `.`, such as `*`.

  // A label that starts with this is known only between the two ordinary labels around it.
  string ScopedLabelPrefix = "";
}

// A directive of the target's own. Its text may be several words, as in ".option pic".
class AsmDirective<string text> {
  string Text = text;
}

// Another name for a directive. Targets differ on `.word` and `.align`, so each must say.
class DirectiveAlias<string text, string meaning> : AsmDirective<text> {
  string Meaning = meaning;
}

// It has no effect, whatever follows it.
class IgnoredDirective<string text> : AsmDirective<text>;

// It changes the features of the instructions that follow.
class FeatureDirective<string text, list<SubtargetFeature> on, list<SubtargetFeature> off = []>
    : AsmDirective<text> {
  list<SubtargetFeature> On = on;
  list<SubtargetFeature> Off = off;
}

class PushFeaturesDirective<string text> : AsmDirective<text>;
class PopFeaturesDirective<string text> : AsmDirective<text>;

#endif
