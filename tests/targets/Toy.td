// A little of everything. Instructions have 2 or 4 bytes, and their first byte tells which.

include "tdgen/Prelude.td"

def FeatureMul  : SubtargetFeature<"mul", "HasMul", "true", "Multiplication">;
def FeatureBank : SubtargetFeature<"bank", "HasBank", "true", "A second bank of registers">;
def FeaturePro  : SubtargetFeature<"pro", "IsPro", "true", "Everything", [FeatureMul, FeatureBank]>;

def HasMul  : Predicate<"-">, AssemblerPredicate<(all_of FeatureMul), "multiplication">;
def HasBank : Predicate<"-">, AssemblerPredicate<(any_of FeatureBank, FeaturePro)>;
def NoBank  : Predicate<"-">, AssemblerPredicate<(all_of (not FeatureBank))>;

def : ProcessorModel<"base", NoSchedModel, []>;
def : ProcessorModel<"pro", NoSchedModel, [FeaturePro]>;

//--- Registers -----------------------------------------------------------------------------------

def abi : RegAltNameIndex;
def lo : SubRegIndex<32>;
def hi : SubRegIndex<32, 32>;

class Numbered<string name, int number> : Register<name>, DwarfRegNum<[number]> {
  let HWEncoding = number;
}

foreach n = 0...6 in
  def R#n : Numbered<"r"#n, n>;
let AltNames = ["sp"], RegAltNameIndices = [abi] in
  def R7 : Numbered<"r7", 7>;

// One number, two registers: which it is depends on the processor.
def TMP  : Numbered<"tmp", 8>, OnlyWith<[NoBank]>;
def BANK : Numbered<"bank", 8>, OnlyWith<[HasBank]>;

def FLAGS : Register<"flags">;
def CARRY : Register<"carry"> { let Aliases = [FLAGS]; }

def Pairs : RegisterTuples<[lo, hi], [(add R0, R2, R4), (add R1, R3, R5)], ["d0", "d1", "d2"]>;

def GPR  : RegisterClass<"Toy", [i32], 32, (add (sequence "R%u", 0, 7), TMP, BANK)>;
def Pair : RegisterClass<"Toy", [i64], 64, (add Pairs)>;

//--- Operands ------------------------------------------------------------------------------------

def simm12 : Operand<i32>, Signed;
def words  : Operand<i32>, Scaled<2>;
def amount : Operand<i32>, InRange<1, 31>, WithDefault<1>;
def order  : Operand<i32>, OneOf<[0, 2, 3]>;

def target : Operand<OtherVT>, Signed {
  let OperandType = "OPERAND_PCREL";
}

def memory : Operand<i32> {
  let MIOperandInfo = (ops GPR, words);
}

def power : Operand<i32> {
  let EncoderMethod = "encodePower";
  let DecoderMethod = "decodePower";
}

//--- Instructions --------------------------------------------------------------------------------

def Slow : TSField<0>;
def Unit : TSField<4, 3>;

class Op<int size, bits<8> opcode, dag outs, dag ins, string text> : Instruction {
  let Namespace = "Toy";
  let OutOperandList = outs;
  let InOperandList = ins;
  let AsmString = text;
  let hasSideEffects = false;
  let Size = size;

  bits<32> Inst;
  let Inst{7...0} = opcode;
}

class Short<bits<8> opcode, dag outs, dag ins, string text> : Op<2, opcode, outs, ins, text> {
  bits<4> rd;
  let Inst{11...8} = rd;
}

def MOV : Short<0x01, (outs GPR:$rd), (ins GPR:$rs), "mov $rd, $rs"> {
  bits<4> rs;
  let Inst{15...12} = rs;
}

// A special case of MOV.
def NOP : Op<2, 0x01, (outs), (ins), "nop"> {
  let Inst{15...8} = 0;
}

// Another way to write a MOV.
def CLEAR : Short<0x01, (outs GPR:$rd), (ins), "clear $rd"> {
  let Inst{15...12} = 0;
  let isAsmParserOnly = true;
}

def INC : Short<0x02, (outs GPR:$rd), (ins GPR:$old), "inc $rd">, WithIgnoredBits {
  let Constraints = "$rd = $old";
  let Defs = [FLAGS];
}

def BIT : Short<0x03, (outs GPR:$rd), (ins power:$mask), "bit $rd, $mask"> {
  bits<4> mask;
  let Inst{15...12} = mask;
}

def FENCE : Op<2, 0x04, (outs), (ins order:$order), "fence $order"> {
  bits<8> order;
  let Inst{15...8} = order;
}

// Takes the bytes that FENCE has no use for, and would take the others if it were asked first.
def HINT : Op<2, 0x04, (outs), (ins i8imm:$hint), "hint $hint"> {
  bits<8> hint;
  let Inst{15...8} = hint;
  let DecoderNamespace = "Hints";
}

class Long<bits<8> opcode, dag outs, dag ins, string text> : Op<4, opcode, outs, ins, text> {
  bits<4> rd;
  bits<4> rs;
  let Inst{11...8} = rd;
  let Inst{15...12} = rs;
}

def ADDI : Long<0x81, (outs GPR:$rd), (ins GPR:$rs, simm12:$imm), "addi $rd, $rs, $imm"> {
  bits<12> imm;
  let Inst{31...20} = imm;
  let Inst{19...16} = 0;
}

def SHL : Long<0x82, (outs GPR:$rd), (ins GPR:$rs, amount:$by), "shl $rd, $rs, $by"> {
  bits<16> by;
  let Inst{31...16} = by;
}

def MULW : Long<0x83, (outs Pair:$rd), (ins GPR:$rs), "mulw $rd, $rs">,
           Requires<[HasMul]>, CheckedBy<["checkNoOverlap"]> {
  let Constraints = "@earlyclobber $rd";
  let Inst{31...16} = 0;
  let TSFlags = 0x51;
}

def BEQZ : Op<4, 0x84, (outs), (ins GPR:$rs, target:$to), "beqz $rs, $to"> {
  bits<4> rs;
  bits<13> to;
  let Inst{11...8}  = to{4...1};
  let Inst{15...12} = rs;
  let Inst{23...16} = 0;
  let Inst{31...24} = to{12...5};
  let isBranch = true;
}

// The same fixed bits, which only their operands tell apart: `count` says how many registers follow.
class Push<int registers, dag ins, string text> : Op<4, 0x87, (outs), ins, text>, WithIgnoredBits,
    Refusing<!foreach(n, !filter(n, [0, 1, 2, 3], !ne(n, registers)),
                      RefusedValues<(ins n:$count), "count", "it must count the registers">)> {
  bits<2> count;
  bits<4> ra;
  bits<4> rb;
  let Inst{9...8}   = count;
  let Inst{15...12} = ra;
}

def PUSH1 : Push<1, (ins i8imm:$count, GPR:$ra), "push $count, $ra">;
def PUSH2 : Push<2, (ins i8imm:$count, GPR:$ra, GPR:$rb), "push $count, $ra, $rb"> {
  let Inst{19...16} = rb;
}

class Access<string kind, int bytes> {
  Instruction Opcode = !cast<Instruction>(NAME);
  string Kind = kind;
  bits<8> Bytes = bytes;
}

class Load<bits<8> opcode, string mnemonic, int bytes>
    : Long<opcode, (outs GPR:$rd), (ins (memory $rs, $offset):$address),
           mnemonic # " $rd, $address">, Access<"load", bytes> {
  bits<8> offset;
  let Inst{23...16} = offset;
  let Inst{31...24} = 0;
}

def LOAD : Instruction {
  let Namespace = "Toy";
  let OutOperandList = (outs GPR:$rd);
  let InOperandList = (ins memory:$address);
  let isPseudo = true;
  let mayLoad = true;
  let hasSideEffects = false;
}

def LDW : Load<0x85, "ldw", 4>, RealOf<LOAD>, Requires<[NoBank]>;
def LDD : Load<0x86, "ldd", 8>, RealOf<LOAD>, Requires<[HasBank]>;

//--- Tables --------------------------------------------------------------------------------------

def getWider : InstrMapping {
  let FilterClass = "Access";
  let RowFields = ["Kind"];
  let ColFields = ["AsmString"];
  let KeyCol = [LDW.AsmString];
  let ValueCols = [[LDD.AsmString]];
}

def Accesses : GenericTable {
  let FilterClass = "Access";
  let Fields = ["Opcode", "Kind", "Bytes"];
  let PrimaryKey = ["Opcode"];
  let PrimaryKeyName = "getAccess";
}

def getAccessBySize : SearchIndex {
  let Table = Accesses;
  let Key = ["Kind", "Bytes"];
}

def Toy : Target { let AllowRegisterRenaming = 1; }
