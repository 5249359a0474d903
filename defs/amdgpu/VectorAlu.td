// v_*: arithmetic in each lane whose bit of exec is set. A comparison or a carry gives a mask, in
// which the other lanes' bits are clear.
//
//   v_add_co_u32_e32 v0, vcc, s0, v1     one word: the second source is a vector register
//   v_mul_u32_u24_e64 v0, s0, 5          two words: either source may be anything

//--- Operands ------------------------------------------------------------------------------------

// The scalar registers come first, as a source field numbers them.
let isAllocatable = false in
def VS_32 : RegClass<1, (add SReg_32_Source, VGPR_32)>;

// A vector register, or any ScalarSource.
def VectorSourceSyntax : AsmOperandClass {
  let Name = "VectorSource";
  let DiagnosticString = "expected a register or an inline constant: an integer from -16 to 64, or "
                         "0.5, 1.0, 2.0 or 4.0 with either sign";
}

def VectorSource : RegisterOperand<VS_32, "printScalarSource"> {
  let ParserMatchClass = VectorSourceSyntax;
  let EncoderMethod = "encodeVectorSource";
  let DecoderMethod = "decodeVectorSource";
}

def VectorMoveSyntax : MoveSourceSyntax<"VectorMoveSource", "a register">;
def VectorMoveSource : MoveSource<VS_32, VectorMoveSyntax>;

class VectorUnary<RegisterClass result, DAGOperand source>
    : Signature<(outs result:$dst), (ins source:$src0), "$dst, $src0">;

class Narrow<string text, dag results = (outs VGPR_32:$dst)>
    : Signature<results, (ins VectorSource:$src0, VGPR_32:$src1), text>;

def NoCarry    : Narrow<"$dst, $src0, $src1">;
def CarryOut   : Narrow<"$dst, vcc, $src0, $src1">;
def CarryInOut : Narrow<"$dst, vcc, $src0, $src1, vcc">;
def Comparison : Narrow<"vcc, $src0, $src1", (outs)>;

class WideBinary<RegisterClass result>
    : Signature<(outs result:$dst), (ins VectorSource:$src0, VectorSource:$src1),
                "$dst, $src0, $src1">;

class VectorAluPseudo<AluNames names, Signature signature> : AluPseudo<names, signature, VALU> {
  let Uses = [EXEC];
}

//--- Encodings -----------------------------------------------------------------------------------

// All that an instruction reads from scalar registers comes over one bus, a carry included.
class VectorAluReal<AluPseudo pseudo, VectorFamily family, int size>
    : AluReal<pseudo, family, size>, CheckedBy<["checkConstantBus"]> {
  // From gfx10, assembly is written for 32 lanes, whose mask is vcc_lo. The bytes serve 64 too.
  defvar mask = !if(!ge(family.Column, GFX10.Column), "vcc_lo", "vcc");
  let AsmString = pseudo.MnemonicByColumn[family.Column] # " "
                  # !subst("vcc", mask, pseudo.OperandText);

  bits<8> dst;
  bits<9> src0;
}

class VOP1Real<AluPseudo pseudo, VectorFamily family, bits<8> opcode>
    : VectorAluReal<pseudo, family, 4> {
  bits<32> Inst = { 0b0111111, dst, opcode, src0 };
}

// The source can only be a vector register, and those are numbered from 256.
class VOP1LaneReal<AluPseudo pseudo, VectorFamily family, bits<8> opcode>
    : AluReal<pseudo, family, 4> {
  bits<8> dst;
  bits<8> src0;
  bits<32> Inst = { 0b0111111, dst, opcode, 1, src0 };
}

class VOP2Real<AluPseudo pseudo, VectorFamily family, bits<6> opcode>
    : VectorAluReal<pseudo, family, 4> {
  bits<8> src1;
  bits<32> Inst = { 0, opcode, dst, src1, src0 };
}

class VOPCReal<AluPseudo pseudo, VectorFamily family, bits<8> opcode>
    : VectorAluReal<pseudo, family, 4> {
  bits<8> src1;
  bits<32> Inst = { 0b0111110, opcode, src1, src0 };
}

class VOP3Real<AluPseudo pseudo, VectorFamily family, int opcode>
    : VectorAluReal<pseudo, family, 8> {
  bits<64> Inst = 0;  // No modifiers, and no third source.
  bits<9> src1;

  let Inst{7...0}   = dst;
  let Inst{25...16} = !shl(opcode, !eq(family, GFX6));  // gfx8 widened it downwards.
  let Inst{31...26} = 0b110100;
  let Inst{40...32} = src0;
  let Inst{49...41} = src1;
}

// From gfx10, the addition that starts a carry takes two words, and names where the carry goes.
class VOP3CarryReal<AluPseudo pseudo, VectorFamily family, int opcode>
    : VOP3Real<pseudo, family, opcode> {
  let Inst{14...8}  = VCC.HWEncoding{6...0};
  let Inst{31...26} = 0b110101;
  let Inst{49}      = 1;  // src1 is a vector register.
}

//--- Instructions --------------------------------------------------------------------------------

multiclass VectorMove<string mnemonic, bits<8> opcode> {
  def "" : VectorAluPseudo<AluNames<mnemonic>, VectorUnary<VGPR_32, VectorMoveSource>>;
  foreach family = EveryFamily in
    def "_" # family.Name : VOP1Real<!cast<AluPseudo>(NAME), family, opcode>;
}

multiclass ReadLane<list<int> row> {
  let isConvergent = true in
  def "" : VectorAluPseudo<AluNames<!tolower(NAME)>, VectorUnary<SReg_32_XM0_XEXEC, VGPR_32>>;
  foreach family = Having<row>.Families in
    def "_" # family.Name : VOP1LaneReal<!cast<AluPseudo>(NAME), family, row[family.Column]>;
}

multiclass VOP2<Signature signature, list<int> row, AluNames names> {
  def "" : VectorAluPseudo<names, signature>;
  foreach family = Having<row>.Families in
    def "_" # family.Name : VOP2Real<!cast<AluPseudo>(NAME), family, row[family.Column]>;
}

multiclass VOPC<list<int> row> {
  let Defs = [VCC], isCompare = true in
  def "" : VectorAluPseudo<AluNames<!tolower(NAME)>, Comparison>;
  foreach family = Having<row>.Families in
    def "_" # family.Name : VOPCReal<!cast<AluPseudo>(NAME), family, row[family.Column]>;
}

multiclass VOP3<list<int> row, AluNames names, RegisterClass result = VGPR_32> {
  def "" : VectorAluPseudo<names, WideBinary<result>>;
  foreach family = Having<row>.Families in
    def "_" # family.Name : VOP3Real<!cast<AluPseudo>(NAME), family, row[family.Column]>;
}

// An instruction that has both lengths. Its opcode in two words is 0x100 more.
multiclass VOP2And3<int gfx6, int gfx8> {
  defm _e32 : VOP2<NoCarry, GCN<gfx6, gfx8>.Row, AluNames<!tolower(NAME) # "_e32">>;
  defm _e64 : VOP3<GCN<!add(0x100, gfx6), !add(0x100, gfx8)>.Row,
                   AluNames<!tolower(NAME) # "_e64">>;
}

defm V_MOV_B32           : VectorMove<"v_mov_b32_e32", 0x01>;
defm V_READFIRSTLANE_B32 : ReadLane<GCN<0x02, 0x02>.Row>;  // With no active lane, it reads lane 0.

defm V_CMP_EQ_U32_e32 : VOPC<GCN<0xc2, 0xca>.Row>;
let isCompare = true in
defm V_CMP_NE_U32_e64 : VOP3<GCN<0xc5, 0xcd>.Row, AluNames<"v_cmp_ne_u32_e64">, SReg_64_XEXEC>;

// src1, plus the bits of src0 that stand for lower lanes. src0 is one half of a mask.
defm V_MBCNT_LO_U32_B32 : VOP3<GCN<0x123, 0x28c>.Row,
                               AluNames<"v_mbcnt_lo_u32_b32_e64", "v_mbcnt_lo_u32_b32">>;
defm V_MBCNT_HI_U32_B32 : VOP3<GCN<0x124, 0x28d>.Row,
                               AluNames<"v_mbcnt_hi_u32_b32_e64", "v_mbcnt_hi_u32_b32">>;

// The halves of a product. The quick ones read only the low 24 bits of each source.
defm V_MUL_U32_U24    : VOP2And3<0x0b, 0x08>;
defm V_MUL_HI_U32_U24 : VOP2And3<0x0c, 0x09>;
defm V_MUL_LO_U32     : VOP3<GCN<0x169, 0x285>.Row, AluNames<"v_mul_lo_u32">>;
defm V_MUL_HI_U32     : VOP3<GCN<0x16a, 0x286>.Row, AluNames<"v_mul_hi_u32">>;

// gfx9 gave the name v_add_u32 to an addition that leaves vcc alone.
//                              gfx6  gfx8  gfx9  90a   942   gfx10 gfx11 gfx12
defm V_ADD_U32 : VOP2<NoCarry, [none, none, 0x34, 0x34, 0x34, 0x25, 0x25, 0x25],
                      AluNames<"v_add_u32_e32", gfx10 = "v_add_nc_u32_e32">>;

let Defs = [VCC] in {
  defm V_ADD_CO_U32 : VOP2<CarryOut, GCN<0x25, 0x19>.Row,
                           AluNames<"v_add_i32_e32", "v_add_u32_e32", "v_add_co_u32_e32",
                                    "v_add_co_u32">>;
  defm V_SUB_CO_U32 : VOP2<CarryOut, GCN<0x26, 0x1a>.Row,
                           AluNames<"v_sub_i32_e32", "v_sub_u32_e32", "v_sub_co_u32_e32">>;
}

def V_ADD_CO_U32_gfx10 : VOP3CarryReal<V_ADD_CO_U32, GFX10, 0x30f>;
def V_ADD_CO_U32_gfx11 : VOP3CarryReal<V_ADD_CO_U32, GFX11, 0x300>;
def V_ADD_CO_U32_gfx12 : VOP3CarryReal<V_ADD_CO_U32, GFX12, 0x300>;

let Uses = [EXEC, VCC], Defs = [VCC] in {
  defm V_ADDC_CO_U32 : VOP2<CarryInOut, [0x28, 0x1c, 0x1c, 0x1c, 0x1c, 0x28, 0x20, 0x20],
                            AluNames<"v_addc_u32_e32", gfx9 = "v_addc_co_u32_e32",
                                     gfx10 = "v_add_co_ci_u32_e32">>;
  defm V_SUBB_CO_U32 : VOP2<CarryInOut, GCN<0x29, 0x1d>.Row,
                            AluNames<"v_subb_u32_e32", gfx9 = "v_subb_co_u32_e32">>;
}
