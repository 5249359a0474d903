// s_*: arithmetic on one value for the whole wavefront. It runs whatever exec holds.
//
//   s_mul_i32 s0, s1, 5
//   s_and_saveexec_b64 s[2:3], vcc       s[2:3] = exec; exec &= vcc

//--- Operands ------------------------------------------------------------------------------------

def ScalarMoveSyntax : MoveSourceSyntax<"ScalarMoveSource", "a scalar register">;
def ScalarMoveSource : MoveSource<SReg_32_Source, ScalarMoveSyntax>;

class ScalarUnary<RegisterClass result, DAGOperand source>
    : Signature<(outs result:$dst), (ins source:$src0), "$dst, $src0">;

def ScalarBinary : Signature<(outs SReg_32:$dst), (ins ScalarSource:$src0, ScalarSource:$src1),
                             "$dst, $src0, $src1">;

//--- Encodings -----------------------------------------------------------------------------------

class SOP1Real<AluPseudo pseudo, VectorFamily family, bits<8> opcode> : AluReal<pseudo, family, 4> {
  bits<7> dst;
  bits<8> src0;
  bits<32> Inst = { 0b101111101, dst, opcode, src0 };
}

class SOP2Real<AluPseudo pseudo, VectorFamily family, bits<7> opcode> : AluReal<pseudo, family, 4> {
  bits<7> dst;
  bits<8> src0;
  bits<8> src1;
  bits<32> Inst = { 0b10, opcode, dst, src1, src0 };
}

//--- Instructions --------------------------------------------------------------------------------

multiclass SOP1<Signature signature, list<int> row> {
  def "" : AluPseudo<AluNames<!tolower(NAME)>, signature, SALU>;
  foreach family = Having<row>.Families in
    def "_" # family.Name : SOP1Real<!cast<AluPseudo>(NAME), family, row[family.Column]>;
}

multiclass SOP2<list<int> row, AluNames names> {
  def "" : AluPseudo<names, ScalarBinary, SALU>;
  foreach family = Having<row>.Families in
    def "_" # family.Name : SOP2Real<!cast<AluPseudo>(NAME), family, row[family.Column]>;
}

defm S_MOV_B32 : SOP1<ScalarUnary<SReg_32, ScalarMoveSource>,
//                     gfx6  gfx8  gfx9  90a   942   gfx10 gfx11 gfx12
                      [0x03, 0x00, 0x00, 0x00, 0x00, 0x03, 0x00, 0x00]>;
defm S_MOV_B64 : SOP1<ScalarUnary<SReg_64, SReg_64>, GCN<0x04, 0x01>.Row>;
defm S_MUL_I32 : SOP2<GCN<0x26, 0x24>.Row, AluNames<"s_mul_i32">>;

// SRC_SCC is the condition bit, scc: a carry, or whether the result is not zero.
let Defs = [SRC_SCC] in {
  defm S_BCNT1_I32_B64 : SOP1<ScalarUnary<SReg_32, SReg_64>, GCN<0x10, 0x0d>.Row>;
  defm S_ADD_U32       : SOP2<Same<0x00>.Row, AluNames<"s_add_u32", gfx12 = "s_add_co_u32">>;

  let Uses = [SRC_SCC] in
  defm S_ADDC_U32      : SOP2<Same<0x04>.Row, AluNames<"s_addc_u32", gfx12 = "s_add_co_ci_u32">>;
}

let Uses = [EXEC], Defs = [EXEC, SRC_SCC], hasSideEffects = true in
defm S_AND_SAVEEXEC_B64 : SOP1<ScalarUnary<SReg_64, SReg_64>, GCN<0x24, 0x20>.Row>;
