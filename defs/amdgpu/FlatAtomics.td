// flat_atomic_* and global_atomic_*: a 64-bit address for each lane. A flat address may point into
// any memory, a global one only into device memory.
//
//   flat_atomic_add   v0, v[2:3], v1 glc                the old value goes to v0
//   global_atomic_add v[2:3], v1, off offset:-16
//   global_atomic_add v2, v1, s[4:5]                    at s[4:5] plus each lane's v2

//--- Addressing ----------------------------------------------------------------------------------

class FlatOffset : Keyed<"offset", ["inst_offset"]>, Optional<0>;

def FlatOffset0    : Integer<0, 0>, FlatOffset;
def FlatOffset11   : Unsigned<11>, FlatOffset;
def FlatOffset12   : Unsigned<12>, FlatOffset;
def SignedOffset12 : TwosComplement<12>, FlatOffset;
def SignedOffset13 : TwosComplement<13>, FlatOffset;
def SignedOffset24 : TwosComplement<24>, FlatOffset;

class FlatForm<string suffix, AddressSpace space, Addressing addressing, dag operands, string text,
               list<VectorFamily> families>
    : Form<suffix, addressing, operands, text, families> {
  AddressSpace Space = space;
  bit IsGlobal = !eq(space, Global);
  bit HasBase = !eq(addressing, ScalarBased);
}

defvar GlobalFamilies = [GFX9, GFX90A, GFX942, GFX10, GFX11, GFX12];

def FlatPointer   : FlatForm<"", Flat, VectorAddress, (ins VReg_64:$vaddr), "",
                             [GFX7, GFX8] # GlobalFamilies>;
def GlobalPointer : FlatForm<"", Global, VectorAddress, (ins VReg_64:$vaddr), ", off",
                             GlobalFamilies>;
def GlobalBased   : FlatForm<"_SADDR", Global, ScalarBased,
                             (ins VGPR_32:$vaddr, SReg_64_XEXEC_XNULL:$saddr), ", $saddr",
                             GlobalFamilies>;

class FlatPseudo<Names names, FlatForm form, Variant variant>
    : VectorPseudo<names, [FLAT, VM_CNT] # !if(form.IsGlobal, []<TSField>, [LGKM_CNT]), form.Space,
                   form, variant> {
  let OutOperandList = !if(variant.Returns, (outs variant.OneValue:$vdst), (outs));
  let InOperandList = !con(form.Operands, (ins variant.AllValues:$vdata, i32imm:$offset));
  let OperandText = !if(variant.Returns, "$vdst, ", "") # "$vaddr, $vdata" # form.Text # "$offset";
}

//--- Encodings -----------------------------------------------------------------------------------

// `noBase` is what the saddr field holds when there is no scalar base.
class FLATBase<FlatPseudo pseudo, FlatForm form, Variant variant, bits<7> opcode,
               VectorFamily family, Operand offsets, bits<7> noBase>
    : DeviceReal<pseudo, variant, family, 8, offsets> {
  bits<64> Inst;
  bits<8> vdst;
  bits<8> vaddr;
  bits<8> vdata;
  bits<7> saddr;
  bits<13> offset;

  let Inst{12...0}  = offset;
  let Inst{24...18} = opcode;
  let Inst{31...26} = 0b110111;
  let Inst{39...32} = vaddr;
  let Inst{47...40} = vdata;
  let Inst{54...48} = !if(form.HasBase, saddr, noBase);
  let Inst{55}      = variant.UsesAGPRs;
  let Inst{63...56} = !if(variant.Returns, vdst, ?);
}

// Up to gfx10.
class FLATEarly<FlatPseudo pseudo, FlatForm form, Variant variant, bits<7> opcode,
                VectorFamily family, Operand offsets, bits<7> noBase>
    : FLATBase<pseudo, form, variant, opcode, family, offsets, noBase> {
  let Inst{14...13} = 0;
  let Inst{15}      = form.IsGlobal;
  let Inst{16}      = variant.Returns;
}

class FLAT_gfx7<FlatPseudo pseudo, FlatForm form, Variant variant, bits<7> opcode,
                VectorFamily family>
    : FLATEarly<pseudo, form, variant, opcode, family, FlatOffset0, noBase = 0> {
  bit slc;
  let Inst{17} = slc;
}

class FLATGCN5<FlatPseudo pseudo, FlatForm form, Variant variant, bits<7> opcode,
               VectorFamily family>
    : FLATEarly<pseudo, form, variant, opcode, family,
                !if(form.IsGlobal, SignedOffset13, FlatOffset12), !if(form.IsGlobal, 0x7f, 0)>;

class FLAT_gfx9<FlatPseudo pseudo, FlatForm form, Variant variant, bits<7> opcode>
    : FLATGCN5<pseudo, form, variant, opcode, GFX9> {
  bit slc;
  let Inst{17} = slc;
}

class FLAT_gfx90a<FlatPseudo pseudo, FlatForm form, Variant variant, bits<7> opcode>
    : FLATGCN5<pseudo, form, variant, opcode, GFX90A> {
  bit slc;
  bit scc;
  let Inst{17} = slc;
  let Inst{25} = !if(variant.Type.IsFloat, 0, scc);
}

class FLAT_gfx942<FlatPseudo pseudo, FlatForm form, Variant variant, bits<7> opcode>
    : FLATGCN5<pseudo, form, variant, opcode, GFX942> {
  bit nt;
  bit sc1;
  let Inst{17} = nt;
  let Inst{25} = sc1;
}

class FLAT_gfx10<FlatPseudo pseudo, FlatForm form, Variant variant, bits<7> opcode>
    : FLATEarly<pseudo, form, variant, opcode, GFX10,
                !if(form.IsGlobal, SignedOffset12, FlatOffset11), NULL.HWEncoding{6...0}> {
  bit slc;
  bit dlc;
  let Inst{12} = dlc;  // The offset loses its top bit to this.
  let Inst{17} = slc;
}

class FLAT_gfx11<FlatPseudo pseudo, FlatForm form, Variant variant, bits<7> opcode>
    : FLATBase<pseudo, form, variant, opcode, GFX11,
               !if(form.IsGlobal, SignedOffset13, FlatOffset12), NULL_gfx11.HWEncoding{6...0}> {
  bit slc;
  bit dlc;
  let Inst{13} = dlc;
  let Inst{14} = variant.Returns;
  let Inst{15} = slc;
  let Inst{16} = 0;
  let Inst{17} = form.IsGlobal;
}

class VFLAT<FlatPseudo pseudo, FlatForm form, Variant variant, bits<8> opcode>
    : DeviceReal<pseudo, variant, GFX12, 12, SignedOffset24>,
      GFX12Encoding<variant, 0b111011, opcode> {
  bits<8> vdst;
  bits<8> vaddr;
  bits<8> vdata;
  bits<7> saddr;
  bits<24> offset;

  let Inst{6...0}   = !if(form.HasBase, saddr, NULL_gfx11.HWEncoding{6...0});
  let Inst{24}      = 0;
  let Inst{25}      = form.IsGlobal;
  let Inst{39...32} = !if(variant.Returns, vdst, ?);
  let Inst{49...48} = 0;
  let Inst{62...55} = vdata;
  let Inst{71...64} = vaddr;
  let Inst{95...72} = offset;
}

//--- Instructions --------------------------------------------------------------------------------

multiclass FlatVariant<Names names, FlatForm form, Variant variant, Cells on,
                       list<Predicate> needs> {
  def "" : FlatPseudo<names, form, variant>, Requires<needs>;

  defvar pseudo = !cast<FlatPseudo>(NAME);
  foreach opcode = on.gfx7   in def _gfx7   : FLAT_gfx7<pseudo, form, variant, opcode, GFX7>;
  foreach opcode = on.gfx8   in def _gfx8   : FLAT_gfx7<pseudo, form, variant, opcode, GFX8>;
  foreach opcode = on.gfx9   in def _gfx9   : FLAT_gfx9<pseudo, form, variant, opcode>;
  foreach opcode = on.gfx90a in def _gfx90a : FLAT_gfx90a<pseudo, form, variant, opcode>;
  foreach opcode = on.gfx942 in def _gfx942 : FLAT_gfx942<pseudo, form, variant, opcode>;
  foreach opcode = on.gfx10  in def _gfx10  : FLAT_gfx10<pseudo, form, variant, opcode>;
  foreach opcode = on.gfx11  in def _gfx11  : FLAT_gfx11<pseudo, form, variant, opcode>;
  foreach opcode = on.gfx12  in def _gfx12  : VFLAT<pseudo, form, variant, opcode>;
}

multiclass FlatMnemonic<Names names, list<FlatForm> forms, AtomicOperation operation,
                        AtomicType type, list<int> row, list<Predicate> needs> {
  defm : EarlierNames<names, row>;

  foreach form = forms in
  foreach variant = Variants<operation, type>.All in {
    defvar on = Cells<row, Common<form.Families, variant.DeviceFamilies>.Families>;
    if on.Any then
      defm NAME#form.Suffix#variant.Suffix : FlatVariant<names, form, variant, on, needs>;
  }
}

multiclass FlatOnly<AtomicOperation operation, AtomicType type, list<int> row> {
  defm FLAT_ATOMIC_#NAME
      : FlatMnemonic<RegularNames<"flat_atomic_", NAME, operation, type>.Value,
                     [FlatPointer], operation, type, row, []>;
}

multiclass GlobalOnly<AtomicOperation operation, AtomicType type, list<int> row,
                      list<Predicate> needs = []> {
  defm GLOBAL_ATOMIC_#NAME
      : FlatMnemonic<RegularNames<"global_atomic_", NAME, operation, type>.Value,
                     [GlobalPointer, GlobalBased], operation, type, row, needs>;
}

multiclass FlatGlobal<AtomicOperation operation, AtomicType type, list<int> row>
    : FlatOnly<operation, type, row>, GlobalOnly<operation, type, row>;

// There are no global instructions before gfx9.
//                                               gfx7  gfx8  gfx9  90a   942   gfx10 gfx11 gfx12
defm SWAP        : FlatGlobal<Swap,        B32, [0x30, 0x40, 0x40, 0x40, 0x40, 0x30, 0x33, 0x33]>;
defm CMPSWAP     : FlatGlobal<CompareSwap, B32, [0x31, 0x41, 0x41, 0x41, 0x41, 0x31, 0x34, 0x34]>;
defm ADD         : FlatGlobal<Add,         U32, [0x32, 0x42, 0x42, 0x42, 0x42, 0x32, 0x35, 0x35]>;
defm SUB         : FlatGlobal<Sub,         U32, [0x33, 0x43, 0x43, 0x43, 0x43, 0x33, 0x36, 0x36]>;
defm SMIN        : FlatGlobal<Min,         I32, [0x35, 0x44, 0x44, 0x44, 0x44, 0x35, 0x38, 0x38]>;
defm UMIN        : FlatGlobal<Min,         U32, [0x36, 0x45, 0x45, 0x45, 0x45, 0x36, 0x39, 0x39]>;
defm SMAX        : FlatGlobal<Max,         I32, [0x37, 0x46, 0x46, 0x46, 0x46, 0x37, 0x3a, 0x3a]>;
defm UMAX        : FlatGlobal<Max,         U32, [0x38, 0x47, 0x47, 0x47, 0x47, 0x38, 0x3b, 0x3b]>;
defm AND         : FlatGlobal<And,         B32, [0x39, 0x48, 0x48, 0x48, 0x48, 0x39, 0x3c, 0x3c]>;
defm OR          : FlatGlobal<Or,          B32, [0x3a, 0x49, 0x49, 0x49, 0x49, 0x3a, 0x3d, 0x3d]>;
defm XOR         : FlatGlobal<Xor,         B32, [0x3b, 0x4a, 0x4a, 0x4a, 0x4a, 0x3b, 0x3e, 0x3e]>;
defm INC         : FlatGlobal<Inc,         U32, [0x3c, 0x4b, 0x4b, 0x4b, 0x4b, 0x3c, 0x3f, 0x3f]>;
defm DEC         : FlatGlobal<Dec,         U32, [0x3d, 0x4c, 0x4c, 0x4c, 0x4c, 0x3d, 0x40, 0x40]>;
defm FCMPSWAP    : FlatGlobal<CompareSwap, F32, [0x3e, none, none, none, none, 0x3e, 0x50, none]>;
defm FMIN        : FlatGlobal<Min,         F32, [0x3f, none, none, none, none, 0x3f, 0x51, 0x51]>;
defm FMAX        : FlatGlobal<Max,         F32, [0x40, none, none, none, none, 0x40, 0x52, 0x52]>;
defm SWAP_X2     : FlatGlobal<Swap,        B64, [0x50, 0x60, 0x60, 0x60, 0x60, 0x50, 0x41, 0x41]>;
defm CMPSWAP_X2  : FlatGlobal<CompareSwap, B64, [0x51, 0x61, 0x61, 0x61, 0x61, 0x51, 0x42, 0x42]>;
defm ADD_X2      : FlatGlobal<Add,         U64, [0x52, 0x62, 0x62, 0x62, 0x62, 0x52, 0x43, 0x43]>;
defm SUB_X2      : FlatGlobal<Sub,         U64, [0x53, 0x63, 0x63, 0x63, 0x63, 0x53, 0x44, 0x44]>;
defm SMIN_X2     : FlatGlobal<Min,         I64, [0x55, 0x64, 0x64, 0x64, 0x64, 0x55, 0x45, 0x45]>;
defm UMIN_X2     : FlatGlobal<Min,         U64, [0x56, 0x65, 0x65, 0x65, 0x65, 0x56, 0x46, 0x46]>;
defm SMAX_X2     : FlatGlobal<Max,         I64, [0x57, 0x66, 0x66, 0x66, 0x66, 0x57, 0x47, 0x47]>;
defm UMAX_X2     : FlatGlobal<Max,         U64, [0x58, 0x67, 0x67, 0x67, 0x67, 0x58, 0x48, 0x48]>;
defm AND_X2      : FlatGlobal<And,         B64, [0x59, 0x68, 0x68, 0x68, 0x68, 0x59, 0x49, 0x49]>;
defm OR_X2       : FlatGlobal<Or,          B64, [0x5a, 0x69, 0x69, 0x69, 0x69, 0x5a, 0x4a, 0x4a]>;
defm XOR_X2      : FlatGlobal<Xor,         B64, [0x5b, 0x6a, 0x6a, 0x6a, 0x6a, 0x5b, 0x4b, 0x4b]>;
defm INC_X2      : FlatGlobal<Inc,         U64, [0x5c, 0x6b, 0x6b, 0x6b, 0x6b, 0x5c, 0x4c, 0x4c]>;
defm DEC_X2      : FlatGlobal<Dec,         U64, [0x5d, 0x6c, 0x6c, 0x6c, 0x6c, 0x5d, 0x4d, 0x4d]>;
defm FCMPSWAP_X2 : FlatGlobal<CompareSwap, F64, [0x5e, none, none, none, none, 0x5e, none, none]>;
defm FMIN_X2     : FlatGlobal<Min,         F64, [0x5f, none, none, none, none, 0x5f, none, none]>;
defm FMAX_X2     : FlatGlobal<Max,         F64, [0x60, none, none, none, none, 0x60, none, none]>;

//                                                     gfx7  gfx8  gfx9  90a   942   gfx10 gfx11 gfx12
defm COND_SUB_U32    : FlatGlobal<SubIfFits,  U32,    [none, none, none, none, none, none, none, 0x50]>;
defm ADD_F64         : FlatGlobal<Add,        F64,    [none, none, none, 0x4f, 0x4f, none, none, none]>;
defm MIN_F64         : FlatGlobal<Min,        F64,    [none, none, none, 0x50, 0x50, none, none, none]>;
defm MAX_F64         : FlatGlobal<Max,        F64,    [none, none, none, 0x51, 0x51, none, none, none]>;
defm PK_ADD_BF16     : FlatGlobal<Add,        BF16x2, [none, none, none, none, 0x52, none, none, 0x5a]>;
defm CSUB_U32        : FlatOnly<SubClamp,     U32,    [none, none, none, none, none, none, none, 0x37]>;
defm ADD_F32         : FlatOnly<Add,          F32,    [none, none, none, none, 0x4d, none, 0x56, 0x56]>;
defm PK_ADD_F16      : FlatOnly<Add,          F16x2,  [none, none, none, none, 0x4e, none, none, 0x59]>;
defm CSUB            : GlobalOnly<SubClamp,   U32,    [none, none, none, none, none, 0x34, 0x37, 0x37], [HasSubClamp]>;
defm ADD_F32         : GlobalOnly<Add,        F32,    [none, none, 0x4d, 0x4d, 0x4d, none, 0x56, 0x56], [HasFloatAdd]>;
defm PK_ADD_F16      : GlobalOnly<Add,        F16x2,  [none, none, 0x4e, 0x4e, 0x4e, none, none, 0x59], [HasFloatAdd]>;
defm ORDERED_ADD_B64 : GlobalOnly<OrderedAdd, B64,    [none, none, none, none, none, none, none, 0x73]>;
