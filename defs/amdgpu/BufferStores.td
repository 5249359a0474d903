// buffer_store_dword, up to gfx908. It addresses memory as the buffer atomics do.
//
//   buffer_store_dword v1, off, s[4:7], 0 offset:4

def GLC : Flag<"glc">;  // It bypasses the first level of cache.

class BufferStorePseudo<BufferForm form> : PseudoInstruction<Names<"buffer_store_dword">> {
  let OutOperandList = (outs);
  let InOperandList = !con((ins VGPR_32:$vdata), form.Operands,
                           (ins SReg_128:$srsrc, ScalarSource:$soffset, BufferOffset12:$offset,
                                GLC:$glc, SLC:$slc));
  let OperandText = "$vdata, " # form.Text # "$offset$glc$slc";

  let Uses = [EXEC];
  let mayLoad = false;
  let mayStore = true;
  let hasSideEffects = false;
  let TSFlags = TSFlagsOf<[MUBUF, VM_CNT]>.Bits;
  let SchedRW = [WriteVMEM];
}

class BufferStoreReal<BufferStorePseudo pseudo, BufferForm form, VectorFamily family>
    : RealInstruction<pseudo, family, 8> {
  defvar isEarly = !eq(family, GFX6);

  bits<64> Inst = 0;
  bits<8> vdata;
  bits<8> vaddr;
  bits<7> srsrc;
  bits<8> soffset;
  bits<12> offset;
  bit glc;
  bit slc;

  let Inst{11...0}  = offset;
  let Inst{12}      = form.HasOffset;
  let Inst{13}      = form.HasIndex;
  let Inst{14}      = glc;
  let Inst{15}      = !eq(form.Addressing, BufferAddr64);
  let Inst{17}      = !if(isEarly, 0, slc);
  let Inst{24...18} = 0x1c;
  let Inst{31...26} = 0b111000;
  let Inst{39...32} = !if(form.HasAddress, vaddr, ?);
  let Inst{47...40} = vdata;
  let Inst{52...48} = srsrc{6...2};
  let Inst{54}      = !if(isEarly, slc, 0);
  let Inst{63...56} = soffset;
}

multiclass BufferStore<BufferForm form> {
  def "" : BufferStorePseudo<form>;
  foreach family = Common<form.Families, [GFX6, GFX8, GFX9]>.Families in
    def "_" # family.Name : BufferStoreReal<!cast<BufferStorePseudo>(NAME), form, family>;
}

foreach form = BufferForms in
  defm BUFFER_STORE_DWORD#form.Suffix : BufferStore<form>;
