// Names and strings that would break Rust, or rustdoc, if they were pasted into it.

include "tdgen/Prelude.td"

defvar Text = [{*/ "quoted" \ it's <b>[link]</b> http://example.com é
```
panic!("not a doctest");
```
    indented}];

def "fn" : SubtargetFeature<"a-b", "", "", Text>;
def "a-b" : SubtargetFeature<"  two  blanks", "", "", "- ```">;
def a_b : SubtargetFeature<"a_b", "", "", "">;

foreach name = ["cortex-a53", "cortex.a53", "64", "self", "_"] in
  def : ProcessorModel<name, NoSchedModel, []>;

def "match" : Register<"*/">;
def "Self" : Register<"\""> { let HWEncoding = 1; }
def "type" : RegisterClass<"Awkward", [i32], 32, (add !cast<Register>("match"), !cast<Register>("Self"))>;

def bits_ : TSField<0>;
def "loop" : TSField<1>;
def isFoo : TSField<2>;
def is_foo : TSField<3, 2>;

def first : Operand<i32> {
  let EncoderMethod = "encode<1, 2>";
  let DecoderMethod = "move";
}

def second : Operand<i32> {
  let EncoderMethod = "encode_1_2";
  let DecoderMethod = "Move";
}

class Colour<string label> { string Label = label; }
def : Colour<"None">;
def : Colour<"all">;
def : Colour<"r#x">;

class Op<int opcode> : Instruction {
  let Namespace = "Awkward";
  let OutOperandList = (outs);
  let InOperandList = (ins first:$ref, second:$super);
  let AsmString = "op" # opcode # " `${ref}`, $super";
  let DecoderNamespace = "name space";
  let Size = 1;

  bits<2> ref;
  bits<2> super;
  bits<8> Inst;
  let Inst{7...4} = opcode;
  let Inst{3...2} = ref;
  let Inst{1...0} = super;

  string all = Text;
  string row = NAME;
}

def "add.w" : Op<0>;
def "add-w" : Op<1>;
def add_w : Op<2>;
def Opcode : Op<3>;
def "crate" : Op<4>;
def "ünï code" : Op<5>;

def Some : GenericEnum {
  let FilterClass = "Colour";
  let NameField = "Label";
}

def Result : GenericTable {
  let FilterClass = "Op";
  let CppTypeName = "std::pair<int, int>";
  let Fields = ["row", "all"];
  let PrimaryKey = ["row"];
  let PrimaryKeyName = "impl";
}

def Option : Target;
