// Processors, the features that they have, and conditions on those features.

// A capability that some processors have. Whatever has it also has all that it `implies`.
// `fieldName` and `value` name a C++ member for LLVM; tdgen does not need them.
class SubtargetFeature<string name, string fieldName, string value, string description,
                       list<SubtargetFeature> implies = []> {
  string Name = name;
  string FieldName = fieldName;
  string Value = value;
  string Desc = description;
  list<SubtargetFeature> Implies = implies;
}

// A condition under which something exists. `cpp` is code for LLVM; tdgen evaluates only the
// predicates that are also an AssemblerPredicate.
class Predicate<string cpp> {
  string CondString = cpp;
  bit AssemblerMatcherPredicate = false;
  dag AssemblerCondDag = ?;
  string PredicateName = "";
}

// The operators of a condition: (all_of FeatureA, (not FeatureB)), (any_of FeatureA, FeatureB).
def all_of;
def any_of;
def not;

// Gives a Predicate its condition. Messages say "needs <description>".
class AssemblerPredicate<dag condition, string description = ""> {
  bit AssemblerMatcherPredicate = true;
  dag AssemblerCondDag = condition;
  string PredicateName = description;
}

// Restricts an instruction or an alias to the processors on which all of `predicates` hold.
class Requires<list<Predicate> predicates> {
  list<Predicate> Predicates = predicates;
}

// tdgen numbers scheduling classes but models no latencies, so these carry no data.
class SchedMachineModel;
class ProcessorItineraries;
def NoSchedModel : SchedMachineModel;
def NoItineraries : ProcessorItineraries;

class Processor<string name, ProcessorItineraries itineraries, list<SubtargetFeature> features,
                list<SubtargetFeature> tuning = []> {
  string Name = name;
  SchedMachineModel SchedModel = NoSchedModel;
  ProcessorItineraries ProcItin = itineraries;
  list<SubtargetFeature> Features = features;
  list<SubtargetFeature> TuneFeatures = tuning;
}

// The usual way to define a processor.
class ProcessorModel<string name, SchedMachineModel model, list<SubtargetFeature> features,
                     list<SubtargetFeature> tuning = []>
    : Processor<name, NoItineraries, features, tuning> {
  let SchedModel = model;
}
