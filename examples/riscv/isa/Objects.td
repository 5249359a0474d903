// Directives and ELF objects, as RISC-V's assembly manual and its ELF psABI give them.

def : DirectiveAlias<".half",  ".2byte">;
def : DirectiveAlias<".word",  ".4byte">;
def : DirectiveAlias<".dword", ".8byte">;
def : DirectiveAlias<".align", ".p2align">;

def : FeatureDirective<".option rvc",   [FeatureC]>;
def : FeatureDirective<".option norvc", [], [FeatureC]>;
def : FeatureDirective<".option pic",   [FeaturePic]>;
def : FeatureDirective<".option nopic", [], [FeaturePic]>;
def : PushFeaturesDirective<".option push">;
def : PopFeaturesDirective<".option pop">;

// No instruction is marked as one that a linker may shorten, which is always right.
def : IgnoredDirective<".option relax">;
def : IgnoredDirective<".option norelax">;

def : AttributeDirective<".attribute", ".riscv.attributes", 0x70000003, "riscv", [
  Spelling<"stack_align", 4>, Spelling<"arch", 5>, Spelling<"unaligned_access", 6>,
  Spelling<"priv_spec", 8>, Spelling<"priv_spec_minor", 10>, Spelling<"priv_spec_revision", 12>,
  Spelling<"atomic_abi", 14>]>;

def : ElfFormat<243, 64> {
  let FormatName = "elf64-littleriscv";
  let ListedBytes = 4;
  let PltHeaderBytes = 32;
  let PltEntryBytes = 16;
}

def : ElfFlags<0x1, [FeatureC]>;

// Floating-point arguments are passed in the widest registers that there are, unless told otherwise.
let Mask = 0x6 in {
  def : ElfFlags<0x0, [FeatureSoftFloatAbi]>;
  def : ElfFlags<0x4, [FeatureD]>;
  def : ElfFlags<0x2, [FeatureF]>;
}

def : CallFrameFormat<X1, X2, 8>;

def R_RISCV_32       : DataRelocation<1, 4>;
def R_RISCV_64       : DataRelocation<2, 8>;
def R_RISCV_32_PCREL : DataRelocation<57, 4, StoresDistance>;

foreach i = 0...3 in {
  defvar bytes = !shl(1, i);
  def R_RISCV_ADD#!mul(8, bytes) : DataRelocation<!add(33, i), bytes, AddsAddress>;
  def R_RISCV_SUB#!mul(8, bytes) : DataRelocation<!add(37, i), bytes, SubtractsAddress>;
}

def R_RISCV_BRANCH       : OperandRelocation<16, [BranchTarget]>;
def R_RISCV_JAL          : OperandRelocation<17, [JumpTarget]>;
def R_RISCV_CALL_PLT     : OperandRelocation<19, [Uimm20],      call_hi>;
def R_RISCV_NONE         : OperandRelocation<0,  [Simm12],      call_lo>;
def R_RISCV_GOT_HI20     : OperandRelocation<20, [Uimm20],      got_pcrel_hi>;
def R_RISCV_TLS_GOT_HI20 : OperandRelocation<21, [Uimm20],      tls_ie_pcrel_hi>;
def R_RISCV_TLS_GD_HI20  : OperandRelocation<22, [Uimm20],      tls_gd_pcrel_hi>;
def R_RISCV_PCREL_HI20   : OperandRelocation<23, [Uimm20],      pcrel_hi>;
def R_RISCV_PCREL_LO12_I : OperandRelocation<24, [Simm12],      pcrel_lo>;
def R_RISCV_PCREL_LO12_S : OperandRelocation<25, [StoreOffset], pcrel_lo>;
def R_RISCV_HI20         : OperandRelocation<26, [Uimm20],      hi>;
def R_RISCV_LO12_I       : OperandRelocation<27, [Simm12],      lo>;
def R_RISCV_LO12_S       : OperandRelocation<28, [StoreOffset], lo>;
def R_RISCV_TPREL_HI20   : OperandRelocation<29, [Uimm20],      tprel_hi>;
def R_RISCV_TPREL_LO12_I : OperandRelocation<30, [Simm12],      tprel_lo>;
def R_RISCV_TPREL_LO12_S : OperandRelocation<31, [StoreOffset], tprel_lo>;
def R_RISCV_RVC_BRANCH   : OperandRelocation<44, [ShortBranchTarget]>;
def R_RISCV_RVC_JUMP     : OperandRelocation<45, [ShortJumpTarget]>;
