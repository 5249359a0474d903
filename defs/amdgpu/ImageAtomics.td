// image_atomic_*: a texel for each lane, through the resource in eight scalar registers.
//
//   image_atomic_add v0, v[1:2], s[0:7] dmask:0x1 unorm glc                       up to gfx9
//   image_atomic_add v0, [v4, v1], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D unorm glc  from gfx10

//--- Addressing ----------------------------------------------------------------------------------

class Dimension<int encoding, string name, int coordinates, bit isArray> {
  bits<3> Encoding = encoding;
  string Name = name;
  bits<3> Coordinates = coordinates;
  bit IsArray = isArray;  // Up to gfx9, which has no dim, it takes `da`.
}

def Dim1D          : Dimension<0, "1D",            1, isArray = false>;
def Dim2D          : Dimension<1, "2D",            2, isArray = false>;
def Dim3D          : Dimension<2, "3D",            3, isArray = false>;
def DimCube        : Dimension<3, "CUBE",          3, isArray = true>;
def Dim1DArray     : Dimension<4, "1D_ARRAY",      2, isArray = true>;
def Dim2DArray     : Dimension<5, "2D_ARRAY",      3, isArray = true>;
def Dim2DMsaa      : Dimension<6, "2D_MSAA",       3, isArray = false>;
def Dim2DMsaaArray : Dimension<7, "2D_MSAA_ARRAY", 4, isArray = true>;

def Dimensions : GenericTable {
  let FilterClass = "Dimension";
  let Fields = ["Encoding", "Name", "Coordinates", "IsArray"];
  let PrimaryKey = ["Encoding"];
  let PrimaryKeyName = "getDimension";
}

defvar EveryDimension = [Dim1D, Dim2D, Dim3D, DimCube, Dim1DArray, Dim2DArray, Dim2DMsaa,
                         Dim2DMsaaArray];

def Dim : Choice<!foreach(d, EveryDimension, Spelling<"SQ_RSRC_IMG_" # d.Name, d.Encoding>)
                 # !foreach(d, EveryDimension, Spelling<d.Name, d.Encoding>)>, Keyed<"dim">;

def Unorm : Flag<"unorm">;  // Coordinates count texels, as an atomic's always do.
def R128  : Flag<"r128">;   // The resource has 128 bits.
def A16   : Flag<"a16">;    // Coordinates have 16 bits, two to a register.
def LWE   : Flag<"lwe">;    // Warn of a level of detail below the resource's limit.
def DA    : Flag<"da">;     // The last coordinate picks a slice of an array.

// From gfx10 there is a register for each coordinate, or with a16 for each two.
class AddressSize<Dimension dim, bit a16> {
  int Registers = !if(a16, !div(!add(dim.Coordinates, 1), 2), dim.Coordinates);

  defvar amounts = [?, "one address register", "two address registers",
                    "three address registers", "four address registers"];
  RefusedValues Otherwise = RefusedValues<(ins dim.Encoding:$dim, a16:$a16), "vaddr0",
                                          "this dim and a16 take " # amounts[Registers]>;
}

defvar AddressSizes = !foreach(dim, EveryDimension, AddressSize<dim, false>)
                    # !foreach(dim, EveryDimension, AddressSize<dim, true>);

class ImageForm<string suffix, Addressing addressing, int registers, dag operands, string text,
                list<VectorFamily> families>
    : Form<suffix, addressing, operands, text, families> {
  int Registers = registers;
  int Fields = !size(operands);  // How many of the encoding's address fields it uses.
  list<RefusedValues> OtherSizes
      = !foreach(size, !filter(size, AddressSizes, !ne(size.Registers, registers)), size.Otherwise);
}

// gfx12 has a field for each register, and so no tuples.
class Sequential<int registers>
    : ImageForm<"_V" # registers, VectorAddress, registers,
                (ins VGPRs.ByDwords[registers]:$vaddr0), "$vaddr0",
                !if(!eq(registers, 1), EveryFamily, !listremove(EveryFamily, [GFX12]))>;

class Scattered<int registers, list<string> names = !foreach(i, !range(registers), "vaddr" # i)>
    : ImageForm<"_NSA" # registers, NonSequential, registers,
                !dag(ins, !listsplat(VGPR_32, registers), names),
                "[$" # !interleave(names, ", $") # "]", [GFX10, GFX11, GFX12]>;

defvar ImageForms = [Sequential<1>, Sequential<2>, Sequential<3>, Sequential<4>,
                     Scattered<2>, Scattered<3>, Scattered<4>];

//--- Data ----------------------------------------------------------------------------------------

// dmask has a bit for each data register.
class DMask<int mask> : Integer<mask, mask>, Hex, Keyed<"dmask">, WithDefault<mask>;
def DMask1 : DMask<0b0001>;
def DMask2 : DMask<0b0011>;
def DMask4 : DMask<0b1111>;

// `status` is the modifier tfe, which asks for one more register.
class ImageData<string suffix, int dwords, bit status> {
  string Suffix = suffix # !if(status, "_TFE", "");
  int Dwords = !add(dwords, status);
  DMask Mask = !cast<DMask>("DMask" # dwords);
  bit Status = status;
  string StatusText = !if(status, " tfe", "");

  // gfx90a uses tfe's bit for AGPRs.
  list<VectorFamily> Families = !if(status, !listremove(EveryFamily, [GFX90A]), EveryFamily);
}

// All that tells the pseudos of one mnemonic apart.
class ImageShape<ImageForm form, ImageData data, Variant variant> {
  ImageForm Form = form;
  ImageData Data = data;
  Variant Variant = variant;
}

class ImagePseudo<Names names, ImageForm form, ImageData data, Variant variant>
    : VectorPseudo<names, [MIMG, VM_CNT], Image, form, variant> {
  defvar registers = variant.File.ByDwords[data.Dwords];

  let GivesStatus = data.Status;
  let OutOperandList = !if(variant.Returns, (outs registers:$vdst), (outs));
  let InOperandList = !con((ins registers:$vdata), form.Operands,
                           (ins SReg_256:$srsrc, data.Mask:$dmask));
  let Constraints = !if(variant.Returns, "$vdst = $vdata", "");
  let OperandText = "$vdata, " # form.Text # ", $srsrc $dmask";
}

//--- Encodings -----------------------------------------------------------------------------------

// The cache policy stands in the middle of an image instruction's modifiers.
class ImageReal<ImagePseudo pseudo, ImageShape shape, VectorFamily family, int size,
                Modifiers before, Modifiers after>
    : RealInstruction<pseudo, family, size> {
  defvar policy = PolicyOf<shape.Variant, family.Policy>.Value;
  let Extra = Modifiers<!con(before.Operands, policy.Operands, after.Operands),
                        before.Text # policy.Text # after.Text>;

  bits<8> vdata;
  bits<8> vaddr0;
  bits<7> srsrc;
  bits<4> dmask = shape.Data.Mask.DefaultValue;
}

// Before gfx10 only the resource knows how many coordinates there are, so the bytes of every
// width decode as the narrowest. Bit 15 is r128 up to gfx8, and then a16.
class MIMGEarly<ImagePseudo pseudo, ImageShape shape, bits<7> opcode,
                VectorFamily family, Modifiers bit15>
    : ImageReal<pseudo, shape, family, 8, Modifiers<(ins Unorm:$unorm), "$unorm">,
                Modifiers<!con(bit15.Operands, (ins LWE:$lwe, DA:$da)),
                          bit15.Text # shape.Data.StatusText # "$lwe$da">> {
  let isAsmParserOnly = !gt(shape.Form.Registers, 1);

  bits<64> Inst;
  bit unorm;
  bit slc;
  bit lwe;
  bit da;

  let Inst{0}       = 0;
  let Inst{11...8}  = dmask;
  let Inst{12}      = unorm;
  let Inst{13}      = shape.Variant.Returns;
  let Inst{14}      = da;
  let Inst{16}      = !or(shape.Data.Status, shape.Variant.UsesAGPRs);
  let Inst{17}      = lwe;
  let Inst{24...18} = opcode;
  let Inst{25}      = slc;
  let Inst{31...26} = 0b111100;
  let Inst{39...32} = vaddr0;
  let Inst{47...40} = vdata;
  let Inst{52...48} = srsrc{6...2};  // Always a multiple of four.
  let Inst{57...53} = 0;             // No sampler.
  let Inst{63}      = 0;
}

class MIMG_gfx6<ImagePseudo pseudo, ImageShape shape, bits<7> opcode,
                VectorFamily family>
    : MIMGEarly<pseudo, shape, opcode, family, Modifiers<(ins R128:$r128), "$r128">> {
  bit r128;
  let Inst{15} = r128;
}

class MIMG_gfx9<ImagePseudo pseudo, ImageShape shape, bits<7> opcode,
                VectorFamily family = GFX9>
    : MIMGEarly<pseudo, shape, opcode, family, Modifiers<(ins A16:$a16), "$a16">> {
  bit a16;
  let Inst{15} = a16;
}

class MIMG_gfx90a<ImagePseudo pseudo, ImageShape shape, bits<7> opcode>
    : MIMG_gfx9<pseudo, shape, opcode, GFX90A> {
  bit scc;
  let Inst{7} = scc;
}

// From gfx10, only dim and a16 tell the widths of an address apart.
class Dimensioned {
  bits<3> dim;
  bit r128;
  bit a16;
  bits<8> vaddr1;
  bits<8> vaddr2;
  bits<8> vaddr3;
}

// A non-sequential address takes a third word.
class MIMGLate<ImagePseudo pseudo, ImageShape shape, VectorFamily family>
    : ImageReal<pseudo, shape, family, !if(!gt(shape.Form.Fields, 1), 12, 8),
                Modifiers<(ins Dim:$dim, Unorm:$unorm), " $dim$unorm">,
                Modifiers<(ins R128:$r128, A16:$a16, LWE:$lwe),
                          "$r128$a16" # shape.Data.StatusText # "$lwe">>,
      Dimensioned, Refusing<shape.Form.OtherSizes> {
  bits<96> Inst;
  bit unorm;
  bit slc;
  bit dlc;
  bit lwe;

  let Inst{11...8}  = dmask;
  let Inst{15}      = r128;
  let Inst{31...26} = 0b111100;
  let Inst{39...32} = vaddr0;
  let Inst{47...40} = vdata;
  let Inst{52...48} = srsrc{6...2};
  let Inst{71...64} = !if(!gt(shape.Form.Fields, 1), vaddr1, ?);
  let Inst{79...72} = !if(!gt(shape.Form.Fields, 2), vaddr2, ?);
  let Inst{87...80} = !if(!gt(shape.Form.Fields, 3), vaddr3, ?);
}

class MIMG_gfx10<ImagePseudo pseudo, ImageShape shape, bits<7> opcode>
    : MIMGLate<pseudo, shape, GFX10> {
  let Inst{0}       = 0;
  let Inst{1}       = !gt(shape.Form.Fields, 1);
  let Inst{2}       = 0;
  let Inst{5...3}   = dim;
  let Inst{7}       = dlc;
  let Inst{12}      = unorm;
  let Inst{13}      = shape.Variant.Returns;
  let Inst{16}      = shape.Data.Status;
  let Inst{17}      = lwe;
  let Inst{24...18} = opcode;
  let Inst{25}      = slc;
  let Inst{57...53} = 0;
  let Inst{62}      = a16;
  let Inst{63}      = 0;
}

class MIMG_gfx11<ImagePseudo pseudo, ImageShape shape, bits<8> opcode>
    : MIMGLate<pseudo, shape, GFX11> {
  let Inst{0}       = !gt(shape.Form.Fields, 1);
  let Inst{4...2}   = dim;
  let Inst{7}       = unorm;
  let Inst{12}      = slc;
  let Inst{13}      = dlc;
  let Inst{14}      = shape.Variant.Returns;
  let Inst{16}      = a16;
  let Inst{17}      = 0;
  let Inst{25...18} = opcode;
  let Inst{53}      = shape.Data.Status;
  let Inst{54}      = lwe;
  let Inst{62...58} = 0;
}

class VIMAGE<ImagePseudo pseudo, ImageShape shape, bits<8> opcode>
    : ImageReal<pseudo, shape, GFX12, 12, Modifiers<(ins Dim:$dim), " $dim">,
                Modifiers<(ins R128:$r128, A16:$a16), "$r128$a16" # shape.Data.StatusText>>,
      Dimensioned, GFX12Encoding<shape.Variant, 0b110100, opcode, shape.Form.OtherSizes> {
  let Inst{2...0}   = dim;
  let Inst{4}       = r128;
  let Inst{5}       = 0;
  let Inst{6}       = a16;
  let Inst{25...22} = dmask;
  let Inst{39...32} = vdata;
  let Inst{47...41} = srsrc;
  let Inst{49...48} = 0;
  let Inst{55}      = shape.Data.Status;
  let Inst{63...56} = 0;
  let Inst{71...64} = vaddr0;
  let Inst{79...72} = !if(!gt(shape.Form.Fields, 1), vaddr1, ?);
  let Inst{87...80} = !if(!gt(shape.Form.Fields, 2), vaddr2, ?);
  let Inst{95...88} = !if(!gt(shape.Form.Fields, 3), vaddr3, ?);
}

//--- Instructions --------------------------------------------------------------------------------

multiclass ImageVariant<Names names, ImageForm form, ImageData data, Variant variant, Cells on> {
  def "" : ImagePseudo<names, form, data, variant>;

  defvar pseudo = !cast<ImagePseudo>(NAME);
  defvar shape = ImageShape<form, data, variant>;
  foreach opcode = on.gfx6   in def _gfx6   : MIMG_gfx6<pseudo, shape, opcode, GFX6>;
  foreach opcode = on.gfx8   in def _gfx8   : MIMG_gfx6<pseudo, shape, opcode, GFX8>;
  foreach opcode = on.gfx9   in def _gfx9   : MIMG_gfx9<pseudo, shape, opcode>;
  foreach opcode = on.gfx90a in def _gfx90a : MIMG_gfx90a<pseudo, shape, opcode>;
  foreach opcode = on.gfx10  in def _gfx10  : MIMG_gfx10<pseudo, shape, opcode>;
  foreach opcode = on.gfx11  in def _gfx11  : MIMG_gfx11<pseudo, shape, opcode>;
  foreach opcode = on.gfx12  in def _gfx12  : VIMAGE<pseudo, shape, opcode>;
}

multiclass ImageWithData<Names names, AtomicOperation operation, AtomicType type, ImageData data,
                         list<int> row> {
  foreach form = ImageForms in
  foreach variant = Variants<operation, type>.All in {
    defvar families = Common<form.Families, data.Families>.Families;
    defvar on = Cells<row, Common<families, variant.File.Families>.Families>;
    if on.Any then
      defm NAME#data.Suffix#form.Suffix#variant.Suffix
          : ImageVariant<names, form, data, variant, on>;
  }
}

// One mnemonic serves 32 and 64 bits; dmask tells them apart.
multiclass ImageAtomic<AtomicOperation operation, NarrowType type, list<int> row,
                       string gfx12 = !tolower(NAME)> {
  defvar original = "image_atomic_" # !tolower(NAME);
  defvar names = Names<original, original, "image_atomic_" # gfx12>;
  defvar dwords = operation.Operands;
  defm : EarlierNames<names, row>;

  foreach status = [false, true] in
    defm IMAGE_ATOMIC_#NAME
        : ImageWithData<names, operation, type, ImageData<"", dwords, status>, row>,
          ImageWithData<names, operation, type.Wide, ImageData<"_X2", !mul(2, dwords), status>,
                        row>;

  // Existing assembly has compare-and-swaps whose dmask covers only the new value.
  if !eq(operation, CompareSwap) then
    defm IMAGE_ATOMIC_#NAME
        : ImageWithData<names, operation, type, ImageData<"_SHORT", 1, status = true>, row>;
}

//                                                   gfx6  gfx8  gfx9  90a   942   gfx10 gfx11 gfx12
defm SWAP        : ImageAtomic<Swap,        B32,    [0x0f, 0x10, 0x10, 0x10, none, 0x0f, 0x0a, 0x0a]>;
defm CMPSWAP     : ImageAtomic<CompareSwap, B32,    [0x10, 0x11, 0x11, 0x11, none, 0x10, 0x0b, 0x0b]>;
defm ADD         : ImageAtomic<Add,         U32,    [0x11, 0x12, 0x12, 0x12, none, 0x11, 0x0c, 0x0c], "add_uint">;
defm SUB         : ImageAtomic<Sub,         U32,    [0x12, 0x13, 0x13, 0x13, none, 0x12, 0x0d, 0x0d], "sub_uint">;
defm RSUB        : ImageAtomic<ReverseSub,  U32,    [0x13, none, none, none, none, none, none, none]>;
defm SMIN        : ImageAtomic<Min,         I32,    [0x14, 0x14, 0x14, 0x14, none, 0x14, 0x0e, 0x0e], "min_int">;
defm UMIN        : ImageAtomic<Min,         U32,    [0x15, 0x15, 0x15, 0x15, none, 0x15, 0x0f, 0x0f], "min_uint">;
defm SMAX        : ImageAtomic<Max,         I32,    [0x16, 0x16, 0x16, 0x16, none, 0x16, 0x10, 0x10], "max_int">;
defm UMAX        : ImageAtomic<Max,         U32,    [0x17, 0x17, 0x17, 0x17, none, 0x17, 0x11, 0x11], "max_uint">;
defm AND         : ImageAtomic<And,         B32,    [0x18, 0x18, 0x18, 0x18, none, 0x18, 0x12, 0x12]>;
defm OR          : ImageAtomic<Or,          B32,    [0x19, 0x19, 0x19, 0x19, none, 0x19, 0x13, 0x13]>;
defm XOR         : ImageAtomic<Xor,         B32,    [0x1a, 0x1a, 0x1a, 0x1a, none, 0x1a, 0x14, 0x14]>;
defm INC         : ImageAtomic<Inc,         U32,    [0x1b, 0x1b, 0x1b, 0x1b, none, 0x1b, 0x15, 0x15], "inc_uint">;
defm DEC         : ImageAtomic<Dec,         U32,    [0x1c, 0x1c, 0x1c, 0x1c, none, 0x1c, 0x16, 0x16], "dec_uint">;
defm FCMPSWAP    : ImageAtomic<CompareSwap, F32,    [0x1d, none, none, none, none, 0x1d, none, none]>;
defm FMIN        : ImageAtomic<Min,         F32,    [0x1e, none, none, none, none, 0x1e, none, 0x84], "min_flt">;
defm FMAX        : ImageAtomic<Max,         F32,    [0x1f, none, none, none, none, 0x1f, none, 0x85], "max_flt">;
defm ADD_FLT     : ImageAtomic<Add,         F32,    [none, none, none, none, none, none, none, 0x83]>;
defm PK_ADD_F16  : ImageAtomic<Add,         F16x2,  [none, none, none, none, none, none, none, 0x86]>;
defm PK_ADD_BF16 : ImageAtomic<Add,         BF16x2, [none, none, none, none, none, none, none, 0x87]>;

let Predicates = [isGFX12] in {
  def : MnemonicAlias<"image_atomic_min_num_flt", "image_atomic_min_flt">;
  def : MnemonicAlias<"image_atomic_max_num_flt", "image_atomic_max_flt">;
}
