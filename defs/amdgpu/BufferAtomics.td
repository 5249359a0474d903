// buffer_atomic_*: device memory, through the resource in four scalar registers.
//
//   buffer_atomic_add v1, off, s[4:7], s0 offset:16     every lane at s0 + 16
//   buffer_atomic_add v1, v2, s[4:7], 0 offen glc       each at its v2; the old value goes to v1

//--- Addressing ----------------------------------------------------------------------------------

def BufferOffset12 : Unsigned<12>, Offset;
def BufferOffset23 : Unsigned<23>, Offset;

class BufferForm<string suffix, Addressing addressing, dag vaddr, string keywords,
                 list<VectorFamily> families = EveryFamily>
    : Form<suffix, addressing, vaddr,
           !if(!empty(vaddr), "off", "$vaddr") # ", $srsrc, $soffset" # keywords, families> {
  bit HasAddress = !not(!empty(vaddr));
  bit HasOffset = !or(!eq(addressing, BufferOffen), !eq(addressing, BufferBothen));
  bit HasIndex = !or(!eq(addressing, BufferIdxen), !eq(addressing, BufferBothen));
}

defvar BufferForms = [
  BufferForm<"_OFFSET", BufferOffset, (ins),                "">,
  BufferForm<"_OFFEN",  BufferOffen,  (ins VGPR_32:$vaddr), " offen">,
  BufferForm<"_IDXEN",  BufferIdxen,  (ins VGPR_32:$vaddr), " idxen">,
  BufferForm<"_BOTHEN", BufferBothen, (ins VReg_64:$vaddr), " idxen offen">,
  BufferForm<"_ADDR64", BufferAddr64, (ins VReg_64:$vaddr), " addr64", [GFX6]>,
];

class BufferPseudo<Names names, BufferForm form, Variant variant>
    : VectorPseudo<names, [MUBUF, VM_CNT], Buffer, form, variant> {
  let OutOperandList = !if(variant.Returns, (outs variant.AllValues:$vdst), (outs));
  let InOperandList = !con((ins variant.AllValues:$vdata), form.Operands,
                           (ins SReg_128:$srsrc, ScalarSource:$soffset, i32imm:$offset));
  let Constraints = !if(variant.Returns, "$vdst = $vdata", "");
  let OperandText = "$vdata, " # form.Text # "$offset";
}

//--- Encodings -----------------------------------------------------------------------------------

class MUBUFBase<BufferPseudo pseudo, BufferForm form, Variant variant, VectorFamily family>
    : DeviceReal<pseudo, variant, family, 8, BufferOffset12> {
  bits<64> Inst;
  bits<8> vdata;
  bits<8> vaddr;
  bits<7> srsrc;
  bits<8> soffset;
  bits<12> offset;

  let Inst{11...0}  = offset;
  let Inst{14}      = variant.Returns;
  let Inst{31...26} = 0b111000;
  let Inst{39...32} = !if(form.HasAddress, vaddr, ?);
  let Inst{47...40} = vdata;
  let Inst{52...48} = srsrc{6...2};  // Always a multiple of four.
  let Inst{63...56} = soffset;
}

// Up to gfx10.
class MUBUFEarly<BufferPseudo pseudo, BufferForm form, Variant variant, VectorFamily family,
                 bits<7> opcode>
    : MUBUFBase<pseudo, form, variant, family> {
  let Inst{12}      = form.HasOffset;
  let Inst{13}      = form.HasIndex;
  let Inst{16}      = 0;
  let Inst{24...18} = opcode;
  let Inst{55}      = variant.UsesAGPRs;
}

class MUBUF_gfx6<BufferPseudo pseudo, BufferForm form, Variant variant, bits<7> opcode>
    : MUBUFEarly<pseudo, form, variant, GFX6, opcode> {
  bit slc;
  let Inst{15} = !eq(form.Addressing, BufferAddr64);
  let Inst{54} = slc;
}

class MUBUF_gfx8<BufferPseudo pseudo, BufferForm form, Variant variant, bits<7> opcode,
                 VectorFamily family>
    : MUBUFEarly<pseudo, form, variant, family, opcode> {
  bit slc;
  let Inst{17} = slc;
}

class MUBUF_gfx90a<BufferPseudo pseudo, BufferForm form, Variant variant, bits<7> opcode>
    : MUBUF_gfx8<pseudo, form, variant, opcode, GFX90A> {
  bit scc;
  let Inst{15} = !if(variant.Type.IsFloat, 0, scc);
}

class MUBUF_gfx942<BufferPseudo pseudo, BufferForm form, Variant variant, bits<7> opcode>
    : MUBUFEarly<pseudo, form, variant, GFX942, opcode> {
  bit nt;
  bit sc1;
  let Inst{15} = sc1;
  let Inst{17} = nt;
}

class MUBUF_gfx10<BufferPseudo pseudo, BufferForm form, Variant variant, bits<7> opcode>
    : MUBUFEarly<pseudo, form, variant, GFX10, opcode> {
  let Extra = PolicyOf<variant, GCNPolicy>.Value;  // No dlc.

  bit slc;
  let Inst{15} = 0;
  let Inst{25} = 0;
  let Inst{54} = slc;
}

class MUBUF_gfx11<BufferPseudo pseudo, BufferForm form, Variant variant, bits<8> opcode>
    : MUBUFBase<pseudo, form, variant, GFX11> {
  bit slc;
  bit dlc;
  let Inst{12}      = slc;
  let Inst{13}      = dlc;
  let Inst{25...18} = opcode;
  let Inst{53}      = 0;
  let Inst{54}      = form.HasOffset;
  let Inst{55}      = form.HasIndex;
}

class VBUFFER<BufferPseudo pseudo, BufferForm form, Variant variant, bits<8> opcode>
    : DeviceReal<pseudo, variant, GFX12, 12, BufferOffset23>,
      GFX12Encoding<variant, 0b110001, opcode> {
  // Its soffset has no room for a constant.
  let InOperandList = !con(!setdagarg(Inputs, "soffset", SReg_32), Extra.Operands);

  bits<8> vdata;
  bits<8> vaddr;
  bits<7> srsrc;
  bits<7> soffset;
  bits<24> offset;

  let Inst{6...0}   = soffset;
  let Inst{22}      = 0;
  let Inst{39...32} = vdata;
  let Inst{47...41} = srsrc;
  let Inst{49...48} = 0;
  let Inst{61...55} = 1;  // The data format, which only typed accesses use.
  let Inst{62}      = form.HasOffset;
  let Inst{63}      = form.HasIndex;
  let Inst{71...64} = !if(form.HasAddress, vaddr, ?);
  let Inst{95...72} = offset;
}

//--- Instructions --------------------------------------------------------------------------------

multiclass BufferVariant<Names names, BufferForm form, Variant variant, Cells on,
                         list<Predicate> needs> {
  def "" : BufferPseudo<names, form, variant>, Requires<needs>;

  defvar pseudo = !cast<BufferPseudo>(NAME);
  foreach opcode = on.gfx6   in def _gfx6   : MUBUF_gfx6<pseudo, form, variant, opcode>;
  foreach opcode = on.gfx8   in def _gfx8   : MUBUF_gfx8<pseudo, form, variant, opcode, GFX8>;
  foreach opcode = on.gfx9   in def _gfx9   : MUBUF_gfx8<pseudo, form, variant, opcode, GFX9>;
  foreach opcode = on.gfx90a in def _gfx90a : MUBUF_gfx90a<pseudo, form, variant, opcode>;
  foreach opcode = on.gfx942 in def _gfx942 : MUBUF_gfx942<pseudo, form, variant, opcode>;
  foreach opcode = on.gfx10  in def _gfx10  : MUBUF_gfx10<pseudo, form, variant, opcode>;
  foreach opcode = on.gfx11  in def _gfx11  : MUBUF_gfx11<pseudo, form, variant, opcode>;
  foreach opcode = on.gfx12  in def _gfx12  : VBUFFER<pseudo, form, variant, opcode>;
}

multiclass BufferAtomic<AtomicOperation operation, AtomicType type, list<int> row,
                        list<Predicate> needs = []> {
  defvar names = RegularNames<"buffer_atomic_", NAME, operation, type>.Value;
  defm : EarlierNames<names, row>;

  foreach form = BufferForms in
  foreach variant = Variants<operation, type>.All in {
    defvar on = Cells<row, Common<form.Families, variant.DeviceFamilies>.Families>;
    if on.Any then
      defm BUFFER_ATOMIC_#NAME#form.Suffix#variant.Suffix
          : BufferVariant<names, form, variant, on, needs>;
  }
}

//                                                 gfx6  gfx8  gfx9  90a   942   gfx10 gfx11 gfx12
defm SWAP        : BufferAtomic<Swap,        B32, [0x30, 0x40, 0x40, 0x40, 0x40, 0x30, 0x33, 0x33]>;
defm CMPSWAP     : BufferAtomic<CompareSwap, B32, [0x31, 0x41, 0x41, 0x41, 0x41, 0x31, 0x34, 0x34]>;
defm ADD         : BufferAtomic<Add,         U32, [0x32, 0x42, 0x42, 0x42, 0x42, 0x32, 0x35, 0x35]>;
defm SUB         : BufferAtomic<Sub,         U32, [0x33, 0x43, 0x43, 0x43, 0x43, 0x33, 0x36, 0x36]>;
defm SMIN        : BufferAtomic<Min,         I32, [0x35, 0x44, 0x44, 0x44, 0x44, 0x35, 0x38, 0x38]>;
defm UMIN        : BufferAtomic<Min,         U32, [0x36, 0x45, 0x45, 0x45, 0x45, 0x36, 0x39, 0x39]>;
defm SMAX        : BufferAtomic<Max,         I32, [0x37, 0x46, 0x46, 0x46, 0x46, 0x37, 0x3a, 0x3a]>;
defm UMAX        : BufferAtomic<Max,         U32, [0x38, 0x47, 0x47, 0x47, 0x47, 0x38, 0x3b, 0x3b]>;
defm AND         : BufferAtomic<And,         B32, [0x39, 0x48, 0x48, 0x48, 0x48, 0x39, 0x3c, 0x3c]>;
defm OR          : BufferAtomic<Or,          B32, [0x3a, 0x49, 0x49, 0x49, 0x49, 0x3a, 0x3d, 0x3d]>;
defm XOR         : BufferAtomic<Xor,         B32, [0x3b, 0x4a, 0x4a, 0x4a, 0x4a, 0x3b, 0x3e, 0x3e]>;
defm INC         : BufferAtomic<Inc,         U32, [0x3c, 0x4b, 0x4b, 0x4b, 0x4b, 0x3c, 0x3f, 0x3f]>;
defm DEC         : BufferAtomic<Dec,         U32, [0x3d, 0x4c, 0x4c, 0x4c, 0x4c, 0x3d, 0x40, 0x40]>;
defm FCMPSWAP    : BufferAtomic<CompareSwap, F32, [0x3e, none, none, none, none, 0x3e, 0x50, none]>;
defm FMIN        : BufferAtomic<Min,         F32, [0x3f, none, none, none, none, 0x3f, 0x51, 0x51]>;
defm FMAX        : BufferAtomic<Max,         F32, [0x40, none, none, none, none, 0x40, 0x52, 0x52]>;
defm SWAP_X2     : BufferAtomic<Swap,        B64, [0x50, 0x60, 0x60, 0x60, 0x60, 0x50, 0x41, 0x41]>;
defm CMPSWAP_X2  : BufferAtomic<CompareSwap, B64, [0x51, 0x61, 0x61, 0x61, 0x61, 0x51, 0x42, 0x42]>;
defm ADD_X2      : BufferAtomic<Add,         U64, [0x52, 0x62, 0x62, 0x62, 0x62, 0x52, 0x43, 0x43]>;
defm SUB_X2      : BufferAtomic<Sub,         U64, [0x53, 0x63, 0x63, 0x63, 0x63, 0x53, 0x44, 0x44]>;
defm SMIN_X2     : BufferAtomic<Min,         I64, [0x55, 0x64, 0x64, 0x64, 0x64, 0x55, 0x45, 0x45]>;
defm UMIN_X2     : BufferAtomic<Min,         U64, [0x56, 0x65, 0x65, 0x65, 0x65, 0x56, 0x46, 0x46]>;
defm SMAX_X2     : BufferAtomic<Max,         I64, [0x57, 0x66, 0x66, 0x66, 0x66, 0x57, 0x47, 0x47]>;
defm UMAX_X2     : BufferAtomic<Max,         U64, [0x58, 0x67, 0x67, 0x67, 0x67, 0x58, 0x48, 0x48]>;
defm AND_X2      : BufferAtomic<And,         B64, [0x59, 0x68, 0x68, 0x68, 0x68, 0x59, 0x49, 0x49]>;
defm OR_X2       : BufferAtomic<Or,          B64, [0x5a, 0x69, 0x69, 0x69, 0x69, 0x5a, 0x4a, 0x4a]>;
defm XOR_X2      : BufferAtomic<Xor,         B64, [0x5b, 0x6a, 0x6a, 0x6a, 0x6a, 0x5b, 0x4b, 0x4b]>;
defm INC_X2      : BufferAtomic<Inc,         U64, [0x5c, 0x6b, 0x6b, 0x6b, 0x6b, 0x5c, 0x4c, 0x4c]>;
defm DEC_X2      : BufferAtomic<Dec,         U64, [0x5d, 0x6c, 0x6c, 0x6c, 0x6c, 0x5d, 0x4d, 0x4d]>;
defm FCMPSWAP_X2 : BufferAtomic<CompareSwap, F64, [0x5e, none, none, none, none, 0x5e, none, none]>;
defm FMIN_X2     : BufferAtomic<Min,         F64, [0x5f, none, none, none, none, 0x5f, none, none]>;
defm FMAX_X2     : BufferAtomic<Max,         F64, [0x60, none, none, none, none, 0x60, none, none]>;

//                                                   gfx6  gfx8  gfx9  90a   942   gfx10 gfx11 gfx12
defm CSUB         : BufferAtomic<SubClamp,  U32,    [none, none, none, none, none, 0x34, 0x37, 0x37], [HasSubClamp]>;
defm COND_SUB_U32 : BufferAtomic<SubIfFits, U32,    [none, none, none, none, none, none, none, 0x50]>;
defm ADD_F32      : BufferAtomic<Add,       F32,    [none, none, 0x4d, 0x4d, 0x4d, none, 0x56, 0x56], [HasFloatAdd]>;
defm PK_ADD_F16   : BufferAtomic<Add,       F16x2,  [none, none, 0x4e, 0x4e, 0x4e, none, none, 0x59], [HasFloatAdd]>;
defm PK_ADD_BF16  : BufferAtomic<Add,       BF16x2, [none, none, none, none, none, none, none, 0x5a]>;
defm ADD_F64      : BufferAtomic<Add,       F64,    [none, none, none, 0x4f, 0x4f, none, none, none]>;
defm MIN_F64      : BufferAtomic<Min,       F64,    [none, none, none, 0x50, 0x50, none, none, none]>;
defm MAX_F64      : BufferAtomic<Max,       F64,    [none, none, none, 0x51, 0x51, none, none, none]>;
