// What the formats with one access for each lane have in common.

// Where an atomic's data is. One bit of the encoding chooses, for data and result alike.
class DataFile<string suffix, list<RegisterClass> classes, list<VectorFamily> families> {
  string Suffix = suffix;
  list<RegisterClass> ByDwords = classes;
  list<VectorFamily> Families = families;
}

def VGPRs : DataFile<"",      [?, VGPR_32, VReg_64, VReg_96, VReg_128, VReg_160],
                         EveryFamily # [GFX7]>;
def AGPRs : DataFile<"_AGPR", [?, AGPR_32, AReg_64, ?, AReg_128], [GFX90A, GFX942]>;

// One pseudo of a mnemonic.
class Variant<AtomicOperation operation, AtomicType type, DataFile file, bit returns> {
  AtomicOperation Operation = operation;
  AtomicType Type = type;
  DataFile File = file;
  bit Returns = returns;

  string Suffix = file.Suffix # !if(returns, "_RTN", "");
  bit UsesAGPRs = !eq(file, AGPRs);
  int DataDwords = !mul(type.Dwords, operation.Operands);
  RegisterClass OneValue = file.ByDwords[type.Dwords];
  RegisterClass AllValues = file.ByDwords[DataDwords];

  // gfx908, the only one of its family to add floats, cannot return the sum.
  defvar addsFloats = !and(!eq(operation, Add), !or(!eq(type, F32), !eq(type, F16x2)));
  list<VectorFamily> DeviceFamilies
      = !listremove(file.Families, !if(!and(addsFloats, returns), [GFX9], []<VectorFamily>));
}

class Variants<AtomicOperation operation, AtomicType type> {
  list<Variant> All = [Variant<operation, type, VGPRs, returns = false>,
                       Variant<operation, type, VGPRs, returns = true>,
                       Variant<operation, type, AGPRs, returns = false>,
                       Variant<operation, type, AGPRs, returns = true>];
}

// gfx11 named the buffer, flat and global atomics after their operation and type.
class RegularNames<string prefix, string original, AtomicOperation operation, AtomicType type> {
  defvar typed = !cond(!eq(type, F16x2):  "pk_add_f16",
                       !eq(type, BF16x2): "pk_add_bf16",
                       true:              operation.Name # "_" # type.Name);
  defvar gfx12 = !cond(!eq(typed, "csub_u32"): "sub_clamp_u32",
                       !eq(typed, "min_f32"):  "min_num_f32",
                       !eq(typed, "max_f32"):  "max_num_f32",
                       true:                   typed);
  Names Value = Names<prefix # !tolower(original), prefix # typed, prefix # gfx12>;
}

class VectorPseudo<Names names, list<TSField> flags, AddressSpace space, Form form, Variant variant>
    : AtomicPseudo<names, flags>,
      Atomic<variant.Operation, variant.Type, space, form.Addressing, variant.Returns> {
  let UsesAgprs = variant.UsesAGPRs;
  let Uses = [EXEC];
  let SchedRW = [WriteVMEM];
}

class PolicyOf<Variant variant, CachePolicy policy> {
  // gfx90a's floating-point atomics have no scc.
  defvar actual = !if(!and(!eq(policy, CDNA2Policy), variant.Type.IsFloat), GCNPolicy, policy);
  Modifiers Value = !if(variant.Returns, actual.Returning, actual.Plain);
}

// A real that ends in its family's cache policy. `offset` replaces the pseudo's unbounded one.
class DeviceReal<VectorPseudo pseudo, Variant variant, VectorFamily family, int size,
                 Operand offset>
    : RealInstruction<pseudo, family, size> {
  dag Inputs = !setdagarg(pseudo.InOperandList, "offset", offset);

  let Extra = PolicyOf<variant, family.Policy>.Value;
  let InOperandList = !con(Inputs, Extra.Operands);
}

// At system scope, llvm-mc reads the bits of TH_ATOMIC_NT_RETURN as a load's bypass, and refuses
// them. We make nothing that it would not.
def BypassingReturn : RefusedValues<(ins 3:$th, 3:$scope), "th",
                                    "at system scope, a returning atomic takes TH_ATOMIC_RETURN">;

// The fields that gfx12's 96-bit formats share.
class GFX12Encoding<Variant variant, bits<6> format, bits<8> opcode,
                    list<RefusedValues> refused = []>
    : Refusing<refused # [BypassingReturn]> {
  bits<96> Inst;
  bits<3> th;
  bits<2> scope;

  let th{0} = variant.Returns;

  let Inst{7}       = 0;
  let Inst{21...14} = opcode;
  let Inst{31...26} = format;
  let Inst{51...50} = scope;
  let Inst{54...52} = th;
}
