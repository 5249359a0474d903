// Descriptors, operands, features, mappings and tables.
include "common.td"

def Toy : Target { let InstructionSet = ToyInstrInfo; let AllowRegisterRenaming = 1; }

def : ProcessorModel<"big", NoSchedModel, [FeatureFast], [FeatureWide]>;
def IsOdd : Predicate<"odd">, AssemblerPredicate<(any_of FeatureFast, (not FeatureWide))>;
def OnlyForCompilers : Predicate<"optimising">;
// expect features {"name": "FeatureFast", "key": "fast", "implies": ["FeatureWide"]}
// expect processors {"name": "big", "features": ["FeatureFast"], "tune_features": ["FeatureWide"]}
// expect processors {"name": "generic", "features": []}
// expect predicates {"name": "IsOdd", "condition": {"any_of": ["FeatureFast", {"not": "FeatureWide"}]}}

def WriteAlu : SchedWrite;
def ReadEarly : SchedRead;
def Address : Operand<i32> { let MIOperandInfo = (ops GPR:$base, i16imm:$offset); }

class Kind<bits<2> value> { bits<2> Value = value; }
def Plain : Kind<1>;
def Fancy : Kind<2>;

class Op<string syntax, dag results, dag inputs, Kind kind = Plain> : Inst<syntax, results, inputs> {
  bit IsWide = false;
  bits<3> Unit = 5;
  let TSFlags{1...0} = kind.Value;
  let TSFlags{4} = IsWide;
  let TSFlags{10...8} = Unit;
  string Family = NAME;
  Kind Flavour = kind;
  Instruction Self = !cast<Instruction>(NAME);
}
// expect ts_flag_fields {"name": "kind", "shift": 0, "width": 2}
// expect ts_flag_fields {"name": "IsWide", "shift": 4, "width": 1}
// expect ts_flag_fields {"name": "Unit", "shift": 8, "width": 3}

// Pseudos come first.
def ZAP : Op<"", (outs GPR:$dst), (ins variable_ops)> {
  let isPseudo = true;
  let isCodeGenOnly = true;
  let hasSideEffects = false;
  let Uses = [R1];
  let Defs = [R2, R0];
}
// expect instructions {"name": "ZAP", "opcode": 0, "flags": ["Variadic", "Pseudo"], "implicit_uses": ["R1"], "implicit_defs": ["R2", "R0"]}

let Family = "add", SchedRW = [WriteAlu, ReadEarly], UseNamedOperandTable = true in {
  def ADD : Op<"add $dst, $src", (outs GPR:$dst), (ins GPR:$acc, GPR:$src)> {
    let Constraints = "$acc = $dst";
    let isCommutable = true;
  }
  def ADD_WIDE : Op<"addw $dst, $src", (outs GPR:$dst), (ins Low:$src), Fancy> {
    let Constraints = "@earlyclobber $dst";
    let Predicates = [OnlyForCompilers, HasWide];
    let IsWide = true;
  }
}
// expect instructions {"name": "ADD", "num_defs": 1, "size": 4, "sched_class": 1, "flags": ["UnmodeledSideEffects", "Commutable"], "operands": [{"name": "dst"}, {"name": "acc", "tied_to": 0}, {"reg_class": "GPR", "type": "OPERAND_REGISTER"}]}
// expect instructions {"name": "ADD_WIDE", "ts_flags": 1298, "features": ["HasWide"], "operands": [{"early_clobber": true}, {"reg_class": "Low"}]}
// expect sched_classes "WriteAlu_ReadEarly"

let mayLoad = true, hasSideEffects = false, UseNamedOperandTable = true in {
  def LOAD : Op<"load $dst, $addr, $hint", (outs GPR:$dst, GPR:$next), (ins Address:$addr, i8imm:$hint)> {
    let Constraints = "$addr.base = $next";
  }
  def LOAD_NAMED : Op<"loadn $dst, $addr", (outs GPR:$dst), (ins (Address $from, $by):$addr)> {
    let Constraints = "$from = $dst";
  }
}
// expect instructions {"name": "LOAD", "flags": ["MayLoad"], "named_operands": [["dst", 0], ["next", 1], ["addr", 2], ["hint", 4]], "operands": [{}, {}, {"name": "addr.base", "reg_class": "GPR", "type": "OPERAND_UNKNOWN", "tied_to": 1}, {"name": "addr.offset"}, {"type": "OPERAND_IMMEDIATE"}]}
// expect instructions {"name": "LOAD_NAMED", "operands": [{}, {"name": "from", "tied_to": 0}, {"name": "by"}]}

def getFancy : InstrMapping {
  let FilterClass = "Op";
  let RowFields = ["Family"];
  let ColFields = ["IsWide"];
  let KeyCol = ["0"];
  let ValueCols = [["1"]];
}
// expect mappings {"name": "getFancy", "rows": [{"key": "ADD", "values": ["ADD_WIDE"]}]}

def Kinds : GenericEnum { let FilterClass = "Kind"; let ValueField = "Value"; }
def KindsByName : GenericEnum { let FilterClass = "Kind"; }
// expect enums {"name": "Kinds", "members": [["Fancy", 2], ["Plain", 1]]}
// expect enums {"name": "KindsByName", "members": [["Fancy", 0], ["Plain", 1]]}

def Ops : GenericTable {
  let FilterClass = "Op";
  let FilterClassField = "UseNamedOperandTable";
  let Fields = ["Family", "Self", "Flavour", "Unit", "IsWide"];
  string TypeOf_Flavour = "Kinds";
  let PrimaryKey = ["Flavour"];
  let PrimaryKeyName = "findByFlavour";
}
def findByOpcode : SearchIndex { let Table = Ops; let Key = ["Self"]; }
// expect tables {"name": "Ops", "rows": [["add", "ADD", "Plain", 5, false], ["LOAD", "LOAD", "Plain", 5, false], ["LOAD_NAMED", "LOAD_NAMED", "Plain", 5, false], ["add", "ADD_WIDE", "Fancy", 5, true]]}
// expect tables {"name": "Ops", "indices": [{"name": "findByFlavour"}, {"name": "findByOpcode", "order": [0, 3, 1, 2]}]}
