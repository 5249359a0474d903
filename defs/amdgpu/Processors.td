// Features, the conditions that instructions and registers put on them, and processors.

class Feature<string name, string description, list<SubtargetFeature> implies = []>
    : SubtargetFeature<name, NAME, "true", description, implies>;

def FeatureXnack         : Feature<"xnack", "Replays an access after a page fault">;
def FeatureScalarAtomics : Feature<"scalar-atomics", "Atomics on the scalar cache">;

// A processor has exactly one generation.
def FeatureGFX6  : Feature<"gfx6",  "GCN 1, Southern Islands">;
def FeatureGFX7  : Feature<"gfx7",  "GCN 2, Sea Islands">;
def FeatureGFX8  : Feature<"gfx8",  "GCN 3 and 4, Volcanic Islands">;
def FeatureGFX9  : Feature<"gfx9",  "GCN 5 and CDNA", [FeatureXnack, FeatureScalarAtomics]>;
def FeatureGFX10 : Feature<"gfx10", "RDNA 1 and 2">;
def FeatureGFX11 : Feature<"gfx11", "RDNA 3">;
def FeatureGFX12 : Feature<"gfx12", "RDNA 4">;

// Steps within a generation.
def FeatureCDNA1 : Feature<"cdna1", "What gfx908 adds to gfx9",    [FeatureGFX9]>;
def FeatureCDNA2 : Feature<"cdna2", "What gfx90a adds to gfx908",  [FeatureCDNA1]>;
def FeatureCDNA3 : Feature<"cdna3", "What gfx942 adds to gfx90a",  [FeatureCDNA2]>;
def FeatureRDNA2 : Feature<"rdna2", "What gfx1030 adds to gfx10",  [FeatureGFX10]>;

// `description` completes the message "... needs".
class Condition<dag features, string description>
    : Predicate<"true">, AssemblerPredicate<features, description>;

def isGFX7      : Condition<(all_of FeatureGFX7), "gfx7">;
def isGFX8      : Condition<(all_of FeatureGFX8), "gfx8">;
def isGCN5      : Condition<(all_of FeatureGFX9, (not FeatureCDNA2)), "gfx900 or gfx908">;
def isCDNA2     : Condition<(all_of FeatureCDNA2, (not FeatureCDNA3)), "gfx90a">;
def isCDNA3     : Condition<(all_of FeatureCDNA3), "gfx942">;
def isGFX10     : Condition<(all_of FeatureGFX10), "gfx10">;
def isGFX11     : Condition<(all_of FeatureGFX11), "gfx11">;
def isGFX12     : Condition<(all_of FeatureGFX12), "gfx12">;
def isGFX6GFX7  : Condition<(any_of FeatureGFX6, FeatureGFX7), "gfx6 or gfx7">;
def isGFX8GFX9  : Condition<(any_of FeatureGFX8, FeatureGFX9), "gfx8 or gfx9">;
def isGFX9GFX10 : Condition<(any_of FeatureGFX9, FeatureGFX10), "gfx9 or gfx10">;

def isGFX7Plus  : Condition<(all_of (not FeatureGFX6)), "gfx7 or later">;
def isGFX8Plus  : Condition<(all_of (not FeatureGFX6), (not FeatureGFX7)), "gfx8 or later">;
def isGFX9Plus  : Condition<(any_of FeatureGFX9, FeatureGFX10, FeatureGFX11, FeatureGFX12),
                            "gfx9 or later">;
def isGFX10Plus : Condition<(any_of FeatureGFX10, FeatureGFX11, FeatureGFX12), "gfx10 or later">;
def isGFX11Plus : Condition<(any_of FeatureGFX11, FeatureGFX12), "gfx11 or later">;

def isBeforeGFX9  : Condition<(any_of FeatureGFX6, FeatureGFX7, FeatureGFX8), "gfx8 or earlier">;
def isBeforeGFX10 : Condition<(any_of FeatureGFX6, FeatureGFX7, FeatureGFX8, FeatureGFX9),
                              "gfx9 or earlier">;
def isBeforeGFX11 : Condition<(all_of (not FeatureGFX11), (not FeatureGFX12)), "gfx10 or earlier">;
def isBeforeGFX12 : Condition<(all_of (not FeatureGFX12)), "gfx11 or earlier">;

def HasScalarAtomics : Condition<(all_of FeatureScalarAtomics), "scalar atomics">;
def HasFloatAdd      : Condition<(any_of FeatureCDNA1, FeatureGFX11, FeatureGFX12),
                                 "floating-point add in device memory">;
def HasSubClamp      : Condition<(any_of FeatureRDNA2, FeatureGFX11, FeatureGFX12),
                                 "gfx1030 or later">;

def HasAGPRs     : Condition<(all_of FeatureCDNA1), "accumulation registers">;
def HasXnackMask : Condition<(all_of FeatureXnack), "a processor with xnack_mask">;
def HasSGPR102   : Condition<(all_of (not FeatureGFX8), (not FeatureGFX9)),
                             "more than the 102 scalar registers of gfx8 and gfx9">;
def HasOddTuples : Condition<(all_of (not FeatureCDNA2)),
                             "a processor on which a tuple may start at an odd register">;

// One processor, under each of its names.
multiclass GPU<list<string> names, list<SubtargetFeature> features> {
  foreach name = names in
    def _#name : ProcessorModel<name, NoSchedModel, features>;
}

defm GPU : GPU<["gfx600", "tahiti"],                         [FeatureGFX6]>;
defm GPU : GPU<["gfx700", "kaveri"],                         [FeatureGFX7]>;
defm GPU : GPU<["gfx803", "fiji", "polaris10", "polaris11"], [FeatureGFX8]>;
defm GPU : GPU<["gfx900"],                                   [FeatureGFX9]>;
defm GPU : GPU<["gfx908"],                                   [FeatureCDNA1]>;
defm GPU : GPU<["gfx90a"],                                   [FeatureCDNA2]>;
defm GPU : GPU<["gfx942"],                                   [FeatureCDNA3]>;
defm GPU : GPU<["gfx1010"],                                  [FeatureGFX10, FeatureScalarAtomics]>;
defm GPU : GPU<["gfx1030"],                                  [FeatureRDNA2]>;
defm GPU : GPU<["gfx1100"],                                  [FeatureGFX11]>;
defm GPU : GPU<["gfx1200"],                                  [FeatureGFX12]>;

// Other chips, whose atomics are those of one above.
defm GPU : GPU<["pitcairn", "verde", "oland", "hainan"],  [FeatureGFX6]>;
defm GPU : GPU<["hawaii", "kabini", "mullins", "bonaire"], [FeatureGFX7]>;
defm GPU : GPU<["iceland", "tonga"],                       [FeatureGFX8]>;
defm GPU : GPU<["carrizo", "stoney"],                      [FeatureGFX8, FeatureXnack]>;
