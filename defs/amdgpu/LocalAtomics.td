// ds_*: the work-group's local data share, or with `gds` the device's global one. The returning
// forms have mnemonics of their own.
//
//   ds_add_u32     v1, v2 offset:16                     at each lane's v1, plus 16
//   ds_add_rtn_u32 v0, v1, v2                           the old value goes to v0

//--- Addressing ----------------------------------------------------------------------------------

def LocalOffset  : Unsigned<16>, Offset;
def LocalOffset0 : Unsigned<8>, Keyed<"offset0">, Optional<0>;
def LocalOffset1 : Unsigned<8>, Keyed<"offset1">, Optional<0>;
def GDS          : Flag<"gds">;

def OnePlace  : Form<"", VectorAddress, (ins LocalOffset:$offset), "$offset">;
def TwoPlaces : Form<"", VectorAddress, (ins LocalOffset0:$offset0, LocalOffset1:$offset1),
                     "$offset0$offset1">;

class LocalPseudo<Names names, Form form, Variant variant>
    : VectorPseudo<names, [DS, LGKM_CNT], Local, form, variant> {
  defvar value = variant.OneValue;
  defvar result = !if(!eq(form, TwoPlaces), variant.AllValues, value);
  defvar takesTwo = !eq(variant.Operation.Operands, 2);

  let OutOperandList = !if(variant.Returns, (outs result:$vdst), (outs));
  let InOperandList = !con((ins VGPR_32:$addr, value:$data0),
                           !if(takesTwo, (ins value:$data1), (ins)), form.Operands);
  let OperandText = !if(variant.Returns, "$vdst, ", "") # "$addr, $data0"
                    # !if(takesTwo, ", $data1", "") # form.Text;
  let SchedRW = [WriteLDS];
}

//--- Encodings -----------------------------------------------------------------------------------

class DSBase<LocalPseudo pseudo, Form form, Variant variant, VectorFamily family>
    : RealInstruction<pseudo, family, size = 8> {
  let Extra = !if(family.HasGDS, Modifiers<(ins GDS:$gds), "$gds">, Modifiers<(ins), "">);

  // Up to gfx8, m0 bounds the address.
  let Uses = !if(!or(!eq(family, GFX6), !eq(family, GFX8)), [EXEC, M0], [EXEC]);

  bits<64> Inst;
  bits<8> vdst;
  bits<8> addr;
  bits<8> data0;
  bits<8> data1;
  bits<16> offset;
  bits<8> offset0;
  bits<8> offset1;
  bit gds;

  let Inst{7...0}   = !if(!eq(form, TwoPlaces), offset0, offset{7...0});
  let Inst{15...8}  = !if(!eq(form, TwoPlaces), offset1, offset{15...8});
  let Inst{31...26} = 0b110110;
  let Inst{39...32} = addr;
  let Inst{47...40} = data0;
  let Inst{55...48} = !if(!eq(variant.Operation.Operands, 2), data1, 0);
  let Inst{63...56} = !if(variant.Returns, vdst, 0);
}

class DS_gfx6<LocalPseudo pseudo, Form form, Variant variant, bits<8> opcode, VectorFamily family>
    : DSBase<pseudo, form, variant, family> {
  let Inst{17}      = !if(family.HasGDS, gds, 0);
  let Inst{25...18} = opcode;
}

// gfx8 and gfx9 moved both fields down a bit, and gfx10 moved them back.
class DS_gfx8<LocalPseudo pseudo, Form form, Variant variant, bits<8> opcode, VectorFamily family>
    : DSBase<pseudo, form, variant, family> {
  let Inst{16}      = !if(family.HasGDS, gds, 0);
  let Inst{24...17} = opcode;
  let Inst{25}      = variant.UsesAGPRs;
}

//--- Instructions --------------------------------------------------------------------------------

multiclass LocalVariant<Names names, Form form, Variant variant, Cells on, list<Predicate> needs> {
  def "" : LocalPseudo<names, form, variant>, Requires<needs>;

  defvar pseudo = !cast<LocalPseudo>(NAME);
  foreach opcode = on.gfx6   in def _gfx6   : DS_gfx6<pseudo, form, variant, opcode, GFX6>;
  foreach opcode = on.gfx8   in def _gfx8   : DS_gfx8<pseudo, form, variant, opcode, GFX8>;
  foreach opcode = on.gfx9   in def _gfx9   : DS_gfx8<pseudo, form, variant, opcode, GFX9>;
  foreach opcode = on.gfx90a in def _gfx90a : DS_gfx8<pseudo, form, variant, opcode, GFX90A>;
  foreach opcode = on.gfx942 in def _gfx942 : DS_gfx8<pseudo, form, variant, opcode, GFX942>;
  foreach opcode = on.gfx10  in def _gfx10  : DS_gfx6<pseudo, form, variant, opcode, GFX10>;
  foreach opcode = on.gfx11  in def _gfx11  : DS_gfx6<pseudo, form, variant, opcode, GFX11>;
  foreach opcode = on.gfx12  in def _gfx12  : DS_gfx6<pseudo, form, variant, opcode, GFX12>;
}

// One mnemonic, which is the def's name. It returns if that has _RTN in it.
multiclass LocalAtomic<AtomicOperation operation, AtomicType type, list<int> row,
                       list<Predicate> needs = []> {
  defvar original = "ds_" # !tolower(NAME);
  defvar gfx11 = !subst("wrxchg", "storexchg",
                        !subst("wrxchg2", "wrxchg_2addr", !subst("st64", "_stride64", original)));
  defvar gfx12 = !if(!or(!eq(type, F32), !eq(type, F64)),
                     !subst("_min", "_min_num", !subst("_max", "_max_num", gfx11)), gfx11);
  defvar names = Names<original, gfx11, gfx12>;
  defm : EarlierNames<names, row>;

  defvar returns = !ne(!find(NAME, "_RTN"), -1);
  defvar form = !if(!or(!eq(operation, SwapTwo), !eq(operation, SwapTwoFar)), TwoPlaces, OnePlace);
  foreach file = [VGPRs, AGPRs] in {
    defvar on = Cells<row, file.Families>;
    if on.Any then
      defm DS_#NAME#file.Suffix
          : LocalVariant<names, form, Variant<operation, type, file, returns>, on, needs>;
  }
}

// `opcode` for the 32-bit type, and 0x40 more for the 64-bit one.
multiclass LocalWidths<AtomicOperation operation, NarrowType type, int opcode,
                       list<VectorFamily> families> {
  defm _#!toupper(type.Name)      : LocalAtomic<operation, type, Same<opcode, families>.Row>;
  defm _#!toupper(type.Wide.Name) : LocalAtomic<operation, type.Wide,
                                                Same<!add(opcode, 0x40), families>.Row>;
}

// Most operations have the same `index` in four blocks of opcodes, wherever they exist. Those
// that swap have only the two that return.
multiclass LocalReturning<AtomicOperation operation, NarrowType type, int index,
                          list<VectorFamily> families = EveryFamily> {
  defm _RTN : LocalWidths<operation, type, !add(index, 0x20), families>;
}

multiclass LocalBlocks<AtomicOperation operation, NarrowType type, int index,
                       list<VectorFamily> families = EveryFamily>
    : LocalWidths<operation, type, index, families>,
      LocalReturning<operation, type, index, families>;

defvar UpToGFX10 = !listremove(EveryFamily, [GFX11, GFX12]);

defm ADD         : LocalBlocks<Add,            U32, 0x00>;
defm SUB         : LocalBlocks<Sub,            U32, 0x01>;
defm RSUB        : LocalBlocks<ReverseSub,     U32, 0x02>;
defm INC         : LocalBlocks<Inc,            U32, 0x03>;
defm DEC         : LocalBlocks<Dec,            U32, 0x04>;
defm MIN         : LocalBlocks<Min,            I32, 0x05>;
defm MAX         : LocalBlocks<Max,            I32, 0x06>;
defm MIN         : LocalBlocks<Min,            U32, 0x07>;
defm MAX         : LocalBlocks<Max,            U32, 0x08>;
defm AND         : LocalBlocks<And,            B32, 0x09>;
defm OR          : LocalBlocks<Or,             B32, 0x0a>;
defm XOR         : LocalBlocks<Xor,            B32, 0x0b>;
defm MSKOR       : LocalBlocks<MaskOr,         B32, 0x0c>;
defm WRXCHG      : LocalReturning<Swap,        B32, 0x0d>;
defm WRXCHG2     : LocalReturning<SwapTwo,     B32, 0x0e>;
defm WRXCHG2ST64 : LocalReturning<SwapTwoFar,  B32, 0x0f>;
defm MIN         : LocalBlocks<Min,            F32, 0x12>;
defm MAX         : LocalBlocks<Max,            F32, 0x13>;

// cmpst takes the expected value first, and cmpstore the new one, so neither is the other's alias.
defm CMPST    : LocalBlocks<CompareSwap, B32, 0x10, UpToGFX10>;
defm CMPST    : LocalBlocks<CompareSwap, F32, 0x11, UpToGFX10>;
defm CMPSTORE : LocalBlocks<CompareSwap, B32, 0x10, [GFX11, GFX12]>;
defm CMPSTORE : LocalBlocks<CompareSwap, F32, 0x11, [GFX11]>;

//                                                         gfx6  gfx8  gfx9  90a   942   gfx10 gfx11 gfx12
defm ADD_F32            : LocalAtomic<Add,        F32,    [none, 0x15, 0x15, 0x15, 0x15, 0x15, 0x15, 0x15]>;
defm ADD_RTN_F32        : LocalAtomic<Add,        F32,    [none, 0x35, 0x35, 0x35, 0x35, 0x55, 0x79, 0x79]>;
defm ADD_F64            : LocalAtomic<Add,        F64,    [none, none, none, 0x5c, 0x5c, none, none, none]>;
defm ADD_RTN_F64        : LocalAtomic<Add,        F64,    [none, none, none, 0x7c, 0x7c, none, none, none]>;
defm PK_ADD_F16         : LocalAtomic<Add,        F16x2,  [none, none, none, none, 0x17, none, none, 0x9a]>;
defm PK_ADD_RTN_F16     : LocalAtomic<Add,        F16x2,  [none, none, none, none, 0xb7, none, none, 0xaa]>;
defm PK_ADD_BF16        : LocalAtomic<Add,        BF16x2, [none, none, none, none, 0x18, none, none, 0x9b]>;
defm PK_ADD_RTN_BF16    : LocalAtomic<Add,        BF16x2, [none, none, none, none, 0xb8, none, none, 0xab]>;
defm COND_SUB_U32       : LocalAtomic<SubIfFits,  U32,    [none, none, none, none, none, none, none, 0x98]>;
defm COND_SUB_RTN_U32   : LocalAtomic<SubIfFits,  U32,    [none, none, none, none, none, none, none, 0xa8]>;
defm SUB_CLAMP_U32      : LocalAtomic<SubClamp,   U32,    [none, none, none, none, none, none, none, 0x99]>;
defm SUB_CLAMP_RTN_U32  : LocalAtomic<SubClamp,   U32,    [none, none, none, none, none, none, none, 0xa9]>;
defm WRAP_RTN_B32       : LocalAtomic<Wrap,       B32,    [0x34, 0x34, 0x34, 0x34, 0x34, 0x34, 0x34, none], [isGFX7Plus]>;
defm CONDXCHG32_RTN_B64 : LocalAtomic<SwapMarked, B64,    [0x7e, 0x7e, 0x7e, 0x7e, 0x7e, 0x7e, 0x7e, 0x7e], [isGFX7Plus]>;

foreach suffix = ["u32", "u64", "rtn_u32", "rtn_u64"] in
  def : MnemonicAlias<"ds_subrev_" # suffix, "ds_rsub_" # suffix>, Requires<[isGFX12]>;
