// s_atomic_* and s_buffer_atomic_*: one access for the whole wavefront, through the scalar cache.
//
//   s_atomic_add        s5, s[2:3], 0x10         at the address in s[2:3], plus 16
//   s_buffer_atomic_add s5, s[4:7], s0 glc       in a buffer; glc returns the old value in s5

//--- Addressing ----------------------------------------------------------------------------------

// An offset that stands alone may be left out, but is always printed.
class ScalarOffset : Hex, Optional<0> {
  let HidesDefault = false;
}

def SignedScalarOffset   : TwosComplement<21>, ScalarOffset;
def UnsignedScalarOffset : Unsigned<20>, ScalarOffset;

def SignedScalarOffsetKey   : TwosComplement<21>, Hex, Keyed<"offset">;
def UnsignedScalarOffsetKey : Unsigned<20>, Hex, Keyed<"offset">;

// What an offset is added to.
class ScalarBase<AddressSpace space, RegisterClass registers, Operand offset, Operand keyed> {
  AddressSpace Space = space;
  RegisterClass Registers = registers;
  Operand Offset = offset;
  Operand KeyedOffset = keyed;
}

def Pointer  : ScalarBase<Global, SReg_64,  SignedScalarOffset,   SignedScalarOffsetKey>;
def Resource : ScalarBase<Buffer, SReg_128, UnsignedScalarOffset, UnsignedScalarOffsetKey>;

// The offset is an immediate, a register, or their sum.
class ScalarForm<string suffix, Addressing addressing, dag operands, string text>
    : Form<suffix, addressing, operands, text> {
  bit HasImmediate = !ne(addressing, ScalarRegister);
  bit HasRegister = !ne(addressing, ScalarImmediate);
}

class ScalarForms<ScalarBase base> {
  list<ScalarForm> All = [
    ScalarForm<"_IMM",      ScalarImmediate, (ins base.Offset:$offset), "$offset">,
    ScalarForm<"_SGPR",     ScalarRegister,  (ins SReg_32:$soffset),    "$soffset">,
    ScalarForm<"_SGPR_IMM", ScalarSum,       (ins SReg_32:$soffset, base.KeyedOffset:$offset),
                                             "$soffset $offset">,
  ];
}

//--- Pseudos -------------------------------------------------------------------------------------

class ScalarData<int dwords> {
  RegisterClass Registers = !cond(!eq(dwords, 1): SReg_32_XM0_XEXEC,
                                  !eq(dwords, 2): SReg_64_XEXEC,
                                  !eq(dwords, 4): SReg_128);
}

class ScalarPseudo<string mnemonic, AtomicOperation operation, AtomicType type, ScalarBase base,
                   ScalarForm form, bit returns>
    : AtomicPseudo<Names<mnemonic>, [SMRD, LGKM_CNT, ScalarStore]>,
      Atomic<operation, type, base.Space, form.Addressing, returns> {
  defvar data = ScalarData<!mul(type.Dwords, operation.Operands)>.Registers;

  let OutOperandList = !if(returns, (outs data:$sdst), (outs));
  let InOperandList = !con((ins data:$sdata, base.Registers:$sbase), form.Operands, (ins DLC:$dlc));
  let Constraints = !if(returns, "$sdst = $sdata", "");
  let OperandText = !if(returns, "$sdst, $sbase, " # form.Text # " glc$dlc",
                                 "$sdata, $sbase, " # form.Text # "$dlc");

  let Predicates = [HasScalarAtomics];
  let SchedRW = [WriteSMEM];
}

//--- Encodings -----------------------------------------------------------------------------------

// Scalar memory has two encodings, each wider than a family of the vector instructions.
def ScalarVI    : Family<"vi",    isGFX8GFX9>;
def ScalarGFX10 : Family<"gfx10", isGFX10Plus>;

class SMEM<ScalarPseudo pseudo, Family family, bits<8> opcode>
    : RealInstruction<pseudo, family, size = 8> {
  bits<64> Inst;
  bits<7> sdata;
  bits<7> sbase;
  bits<7> soffset;
  bits<21> offset;

  let Inst{5...0}   = sbase{6...1};  // Always even.
  let Inst{12...6}  = sdata;
  let Inst{16}      = pseudo.Returns;
  let Inst{25...18} = opcode;
}

class SMEM_vi<ScalarPseudo pseudo, ScalarForm form, bits<8> opcode>
    : SMEM<pseudo, ScalarVI, opcode> {
  defvar both = !and(form.HasImmediate, form.HasRegister);
  bit dlc = 0;  // New in gfx10.

  let Inst{14}      = both;
  let Inst{17}      = form.HasImmediate;
  let Inst{31...26} = 0b110000;
  let Inst{38...32} = !if(form.HasImmediate, offset{6...0}, soffset);  // A lone register is here.
  let Inst{52...39} = !if(form.HasImmediate, offset{20...7}, ?);
  let Inst{63...57} = !if(both, soffset, ?);
}

class SMEM_gfx10<ScalarPseudo pseudo, ScalarForm form, bits<8> opcode>
    : SMEM<pseudo, ScalarGFX10, opcode> {
  bit dlc;

  // An immediate of 0 has the bits of the register null. Those decode as the register.
  let DecoderNamespace = !if(form.HasImmediate, "gfx10_immediate", "gfx10");

  let Inst{14}      = dlc;
  let Inst{31...26} = 0b111101;
  let Inst{52...32} = !if(form.HasImmediate, offset, 0);
  let Inst{63...57} = !if(form.HasRegister, soffset, NULL.HWEncoding{6...0});
}

//--- Instructions --------------------------------------------------------------------------------

// One opcode and its mnemonic: each form, returning or not, as a pseudo and its reals.
multiclass ScalarOpcode<AtomicOperation operation, AtomicType type, ScalarBase base, int opcode> {
  foreach form = ScalarForms<base>.All in
  foreach returns = [false, true] in {
    defvar name = NAME # form.Suffix # !if(returns, "_RTN", "");
    def name          : ScalarPseudo<!tolower(NAME), operation, type, base, form, returns>;
    def name # _vi    : SMEM_vi<!cast<ScalarPseudo>(name), form, opcode>;
    def name # _gfx10 : SMEM_gfx10<!cast<ScalarPseudo>(name), form, opcode>;
  }
}

// One operation: its four mnemonics. It has the same `index` in four blocks of opcodes.
multiclass ScalarAtomic<AtomicOperation operation, NarrowType type, int index> {
  defm S_BUFFER_ATOMIC_#NAME     : ScalarOpcode<operation, type,      Resource, !add(0x40, index)>;
  defm S_BUFFER_ATOMIC_#NAME#_X2 : ScalarOpcode<operation, type.Wide, Resource, !add(0x60, index)>;
  defm S_ATOMIC_#NAME            : ScalarOpcode<operation, type,      Pointer,  !add(0x80, index)>;
  defm S_ATOMIC_#NAME#_X2        : ScalarOpcode<operation, type.Wide, Pointer,  !add(0xa0, index)>;
}

defm SWAP    : ScalarAtomic<Swap,        B32, 0>;
defm CMPSWAP : ScalarAtomic<CompareSwap, B32, 1>;
defm ADD     : ScalarAtomic<Add,         U32, 2>;
defm SUB     : ScalarAtomic<Sub,         U32, 3>;
defm SMIN    : ScalarAtomic<Min,         I32, 4>;
defm UMIN    : ScalarAtomic<Min,         U32, 5>;
defm SMAX    : ScalarAtomic<Max,         I32, 6>;
defm UMAX    : ScalarAtomic<Max,         U32, 7>;
defm AND     : ScalarAtomic<And,         B32, 8>;
defm OR      : ScalarAtomic<Or,          B32, 9>;
defm XOR     : ScalarAtomic<Xor,         B32, 10>;
defm INC     : ScalarAtomic<Inc,         U32, 11>;
defm DEC     : ScalarAtomic<Dec,         U32, 12>;
