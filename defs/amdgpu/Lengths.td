// How long every instruction is, so that a disassembler can step over those that are not defined.
//
// An instruction is one to three 32-bit words, and more if it has a literal, a DPP or SDWA word, or
// further image addresses. The first def that fits applies, so a format's longer cases come first.

class Words<int count, list<Predicate> processors> : InstructionLength<!mul(4, count)> {
  let Predicates = processors;
}

// The high six bits of the first word give the format.
class Format<bits<6> format, int words, list<Predicate> processors = []>
    : Words<words, processors> {
  bits<32> Start;
  let Start{31...26} = format;
}

// A format whose length shows in its second word.
class WideFormat<bits<6> format, int words, list<Predicate> processors> : Words<words, processors> {
  bits<64> Start;
  let Start{31...26} = format;
}

// What a source field holds if the source is in a word of its own.
defvar LiteralFollows = 255;
defvar DPP16Follows   = 250;
defvar SDWAFollows    = 249;
defvar DPP8Follows    = [233, 234];

//--- VOP1, VOP2 and VOPC -------------------------------------------------------------------------

class VectorWords<int words, list<Predicate> processors = []> : Words<words, processors> {
  bits<32> Start;
  let Start{31} = 0;
}

class VectorExtension<int source, list<Predicate> processors = []> : VectorWords<2, processors> {
  let Start{8...0} = source;
}

def : VectorExtension<LiteralFollows>;
def : VectorExtension<DPP16Follows, [isGFX8Plus]>;
def : VectorExtension<SDWAFollows, [isGFX8Plus, isBeforeGFX11]>;
foreach source = DPP8Follows in
  def : VectorExtension<source, [isGFX10Plus]>;

// The multiply-adds whose names end in ak and mk always have a literal.
multiclass MultiplyAdds<list<int> opcodes, Predicate processors> {
  foreach opcode = opcodes in
    def : VectorWords<2, [processors]> { let Start{30...25} = opcode; }
}

defm : MultiplyAdds<[0x20, 0x21],             isGFX6GFX7>;
defm : MultiplyAdds<[0x17, 0x18, 0x24, 0x25], isGFX8GFX9>;
defm : MultiplyAdds<[0x20, 0x21],             isGFX10>;
defm : MultiplyAdds<[0x2c, 0x2d, 0x37, 0x38], isGFX10Plus>;

def : VectorWords<1>;

//--- SOP1, SOP2, SOPC, SOPK and SOPP -------------------------------------------------------------

class ScalarWords<bits<7> opcode, int words, list<Predicate> processors = []>
    : Words<words, processors> {
  bits<32> Start;
  let Start{31...30} = 0b10;
  let Start{29...23} = opcode;
}

multiclass WithScalarLiteral<bits<7> opcode> {
  def : ScalarWords<opcode, 2> { let Start{7...0}  = LiteralFollows; }
  def : ScalarWords<opcode, 2> { let Start{15...8} = LiteralFollows; }
}

// SOP1. The source of s_sendmsg_rtn_b32 and _b64 is a message.
foreach opcode = [0x4c, 0x4d] in
  def : ScalarWords<0x7d, 1, [isGFX11Plus]> { let Start{15...8} = opcode; }
def : ScalarWords<0x7d, 2> { let Start{7...0} = LiteralFollows; }

// SOPC.
defm : WithScalarLiteral<0x7e>;

// Of SOPK and SOPP, only s_setreg_imm32_b32 has a literal.
def : ScalarWords<0x75, 2, [isGFX6GFX7]>;
def : ScalarWords<0x74, 2, [isGFX8GFX9]>;
def : ScalarWords<0x75, 2, [isGFX10]>;
def : ScalarWords<0x73, 2, [isGFX11Plus]>;
def : ScalarWords<{1, 1, ?, ?, ?, ?, ?}, 1>;

// SOP2. s_fmaak_f32 and s_fmamk_f32 always have a literal.
foreach opcode = [0x45, 0x46] in
  def : ScalarWords<opcode, 2, [isGFX12]>;
defvar AnyOpcode = {?, ?, ?, ?, ?, ?, ?};
defm : WithScalarLiteral<AnyOpcode>;
def : ScalarWords<AnyOpcode, 1>;

//--- Vector arithmetic of two words --------------------------------------------------------------

// VINTRP, and from gfx11 VINTERP and the loads from LDS.
def : Format<0b110010, 1, [isGFX6GFX7]>;
def : Format<0b110101, 1, [isGFX8GFX9]>;
def : Format<0b110010, 1, [isGFX10]>;
def : Format<0b110011, 2, [isGFX11Plus]> { let Start{25...24} = 1; }
def : Format<0b110011, 1, [isGFX11Plus]> { let Start{25...24} = 2; }

// VOP3 and VOP3P. From gfx10 any of their three sources may be a literal.
def : Format<0b110100, 2, [isBeforeGFX10]>;
foreach format = [0b110101, 0b110011] in {
  def : WideFormat<format, 3, [isGFX10Plus]> { let Start{40...32} = LiteralFollows; }
  def : WideFormat<format, 3, [isGFX10Plus]> { let Start{49...41} = LiteralFollows; }
  def : WideFormat<format, 3, [isGFX10Plus]> { let Start{58...50} = LiteralFollows; }
  foreach source = [DPP16Follows] # DPP8Follows in
    def : WideFormat<format, 3, [isGFX11Plus]> { let Start{40...32} = source; }
  def : Format<format, 2, [isGFX10Plus]>;
}

// VOPD. Its two halves share one literal, which their opcodes 1 and 2 always have.
class Dual<int words> : WideFormat<0b110010, words, [isGFX11Plus]>;

foreach opcode = [1, 2] in {
  def : Dual<3> { let Start{25...22} = opcode; }
  def : Dual<3> { let Start{21...17} = opcode; }
}
def : Dual<3> { let Start{8...0}   = LiteralFollows; }
def : Dual<3> { let Start{40...32} = LiteralFollows; }
def : Dual<2>;

//--- Memory and export ---------------------------------------------------------------------------

// SMRD, whose offset may be a literal on gfx7, and SMEM.
defvar SMRDFormat = {1, 1, 0, 0, 0, ?};
def : Format<SMRDFormat, 2, [isGFX7]> { let Start{8...0} = LiteralFollows; }
def : Format<SMRDFormat, 1, [isGFX6GFX7]>;
def : Format<0b110000, 2, [isGFX8GFX9]>;
def : Format<0b111101, 2, [isGFX10Plus]>;

// EXP.
def : Format<0b111110, 2, [isGFX6GFX7]>;
def : Format<0b110001, 2, [isGFX8GFX9]>;
def : Format<0b111110, 2, [isGFX10Plus]>;

def : Format<0b110110, 2>;                               // DS
def : Format<0b110111, 2, [isGFX7Plus, isBeforeGFX12]>;  // FLAT
def : Format<0b111000, 2, [isBeforeGFX12]>;              // MUBUF
def : Format<0b111010, 2, [isBeforeGFX12]>;              // MTBUF

// MIMG, with its words of non-sequential addresses.
foreach more = 1...3 in
  def : Format<0b111100, !add(2, more), [isGFX10]> { let Start{2...1} = more; }
def : Format<0b111100, 3, [isGFX11]> { let Start{0} = 1; }
def : Format<0b111100, 2, [isBeforeGFX12]>;

// VBUFFER, VIMAGE, VSAMPLE and VFLAT.
foreach format = [0b110001, 0b110100, 0b111001, 0b111011] in
  def : Format<format, 3, [isGFX12]>;
