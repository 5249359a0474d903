// Registers are 32 bits wide. Wider values live in tuples of consecutive ones: s[4:7].
//
// A register that moved between generations is one def for each place, all with the same
// spelling; a processor has at most one of them.

let Namespace = "AMDGPU" in
foreach i = 0...7 in
  def sub#i : SubRegIndex<32, !mul(32, i)>;

class Reg<string name, int encoding, list<Predicate> predicates = [], list<string> aliases = []>
    : Register<name, aliases>, OnlyWith<predicates> {
  let Namespace = "AMDGPU";
  let HWEncoding = encoding;
}

// The tuples of `width` registers out of `count`, one starting at every `stride`th from `first`.
// `format` gives the registers' def names, and `prefix` their spelling.
class Tuples<string format, string prefix, int count, int width, int stride, int first = 0>
    : RegisterTuples<[], []> {
  defvar last = !sub(count, width);
  let SubRegIndices = !foreach(i, !range(width), !cast<SubRegIndex>("sub" # i));
  let SubRegs = !foreach(i, !range(width),
                         (sequence format, !add(first, i), !add(last, i), stride));
  let RegAsmNames = !foreach(i, !range(first, !add(last, 1), stride),
                             prefix # "[" # i # ":" # !add(i, width, -1) # "]");
}

// A class whose members are `width` registers wide.
class RegClass<int width, dag members>
    : RegisterClass<"AMDGPU", [!cast<ValueType>(!if(!eq(width, 1), "i32", "v" # width # "i32"))],
                    32, members>;

//--- Scalar registers: one value for the whole wavefront -----------------------------------------

foreach i = 0...105 in
  def SGPR#i : Reg<"s" # i, i, !cond(!lt(i, 102): [],
                                     !lt(i, 104): [HasSGPR102],
                                     true:        [isGFX10Plus])>;

// The trap handler's temporaries. gfx9 has four more, and starts them four places earlier.
foreach i = 0...11 in
  def TTMP#i#_gfx6 : Reg<"ttmp" # i, !add(112, i), [isBeforeGFX9]>;
foreach i = 0...15 in
  def TTMP#i : Reg<"ttmp" # i, !add(108, i), [isGFX9Plus]>;

// A pair starts at an even register, and anything wider at a multiple of four.
multiclass ScalarTuples<int width, int alignment> {
  def _SGPR      : Tuples<"SGPR%u",      "s",    106, width, alignment>;
  def _TTMP      : Tuples<"TTMP%u",      "ttmp", 16,  width, alignment>;
  def _TTMP_gfx6 : Tuples<"TTMP%u_gfx6", "ttmp", 12,  width, alignment>;
}

defm Tuples64  : ScalarTuples<2, alignment = 2>;
defm Tuples128 : ScalarTuples<4, alignment = 4>;
defm Tuples256 : ScalarTuples<8, alignment = 4>;

// A 64-bit register with a name of its own, and its halves NAME_LO and NAME_HI.
multiclass Pair<string name, int encoding, list<Predicate> predicates = []> {
  def _LO : Reg<name # "_lo", encoding, predicates>;
  def _HI : Reg<name # "_hi", !add(encoding, 1), predicates>;
  def ""  : Reg<name, encoding, predicates> {
    let SubRegs = [!cast<Register>(NAME # "_LO"), !cast<Register>(NAME # "_HI")];
    let SubRegIndices = [sub0, sub1];
    let CoveredBySubRegs = true;
  }
}

defm FLAT_SCR      : Pair<"flat_scratch", 102, [isGFX8GFX9]>;
defm FLAT_SCR_gfx7 : Pair<"flat_scratch", 104, [isGFX7]>;
defm XNACK_MASK    : Pair<"xnack_mask",   104, [HasXnackMask]>;
defm VCC           : Pair<"vcc",          106>;
defm TBA           : Pair<"tba",          108, [isBeforeGFX9]>;
defm TMA           : Pair<"tma",          110, [isBeforeGFX9]>;
defm EXEC          : Pair<"exec",         126>;

// gfx11 swaps m0 and null. null reads as zero and drops what is written, at any width.
def M0         : Reg<"m0",   124, [isBeforeGFX11]>;
def M0_gfx11   : Reg<"m0",   125, [isGFX11Plus]>;
def NULL       : Reg<"null", 125, [isGFX10]>;
def NULL_gfx11 : Reg<"null", 124, [isGFX11Plus]>;

// Values that only an eight-bit source field can name. Each may be written without its "src_".
class Source<string name, int encoding, list<Predicate> predicates = []>
    : Reg<"src_" # name, encoding, predicates, [name]>;

def SRC_SHARED_BASE   : Source<"shared_base",          235, [isGFX9Plus]>;
def SRC_SHARED_LIMIT  : Source<"shared_limit",         236, [isGFX9Plus]>;
def SRC_PRIVATE_BASE  : Source<"private_base",         237, [isGFX9Plus]>;
def SRC_PRIVATE_LIMIT : Source<"private_limit",        238, [isGFX9Plus]>;
def SRC_POPS_WAVE_ID  : Source<"pops_exiting_wave_id", 239, [isGFX9GFX10]>;
def SRC_VCCZ          : Source<"vccz",                 251, [isBeforeGFX11]>;
def SRC_EXECZ         : Source<"execz",                252, [isBeforeGFX11]>;
def SRC_SCC           : Source<"scc",                  253>;

// X in a name means "without": scalar memory instructions cannot write m0 or exec.
def SReg_32_XM0_XEXEC : RegClass<1, (add
  (sequence "SGPR%u", 0, 105), (sequence "TTMP%u", 0, 15), (sequence "TTMP%u_gfx6", 0, 11),
  VCC_LO, VCC_HI, FLAT_SCR_LO, FLAT_SCR_HI, FLAT_SCR_gfx7_LO, FLAT_SCR_gfx7_HI,
  XNACK_MASK_LO, XNACK_MASK_HI, TBA_LO, TBA_HI, TMA_LO, TMA_HI, NULL, NULL_gfx11)>;
def SReg_32 : RegClass<1, (add SReg_32_XM0_XEXEC, M0, M0_gfx11, EXEC_LO, EXEC_HI)>;
def SReg_32_Source : RegClass<1, (add
  SReg_32, SRC_SHARED_BASE, SRC_SHARED_LIMIT, SRC_PRIVATE_BASE, SRC_PRIVATE_LIMIT,
  SRC_POPS_WAVE_ID, SRC_VCCZ, SRC_EXECZ, SRC_SCC)>;

def SReg_64_XEXEC : RegClass<2, (add
  Tuples64_SGPR, Tuples64_TTMP, Tuples64_TTMP_gfx6,
  VCC, FLAT_SCR, FLAT_SCR_gfx7, XNACK_MASK, TBA, TMA, NULL, NULL_gfx11)>;
def SReg_64_XEXEC_XNULL : RegClass<2, (sub SReg_64_XEXEC, NULL, NULL_gfx11)>;
def SReg_64 : RegClass<2, (add SReg_64_XEXEC_XNULL, EXEC)>;  // An address is even; null is not.

def SReg_128 : RegClass<4, (add Tuples128_SGPR, Tuples128_TTMP, Tuples128_TTMP_gfx6)>;
def SReg_256 : RegClass<8, (add Tuples256_SGPR, Tuples256_TTMP, Tuples256_TTMP_gfx6)>;

//--- Vector registers: one value for each lane ---------------------------------------------------

foreach i = 0...255 in
  def VGPR#i : Reg<"v" # i, i>;

def VGPR_32 : RegClass<1, (sequence "VGPR%u", 0, 255)>;

foreach width = 2...5 in {
  defvar size = !mul(32, width);
  def Tuples#size#_VGPR_even : Tuples<"VGPR%u", "v", 256, width, stride = 2>;
  def Tuples#size#_VGPR_odd  : Tuples<"VGPR%u", "v", 256, width, stride = 2, first = 1>,
                               OnlyWith<[HasOddTuples]>;
  def VReg_#size : RegClass<width, (interleave !cast<Tuples>("Tuples" # size # "_VGPR_even"),
                                               !cast<Tuples>("Tuples" # size # "_VGPR_odd"))>;
}

// CDNA's second file of vector registers, which its matrix instructions accumulate in.
foreach i = 0...255 in
  def AGPR#i : Reg<"a" # i, i, [HasAGPRs], ["acc" # i]>;

def Tuples64_AGPR  : Tuples<"AGPR%u", "a", 256, 2, stride = 2>;
def Tuples128_AGPR : Tuples<"AGPR%u", "a", 256, 4, stride = 2>;

def AGPR_32  : RegClass<1, (sequence "AGPR%u", 0, 255)>;
def AReg_64  : RegClass<2, (add Tuples64_AGPR)>;
def AReg_128 : RegClass<4, (add Tuples128_AGPR)>;
