//! Makes up a small target, and knows the text and the bytes of its instructions.

use fastrand::Rng;

const MNEMONICS: [&str; 8] = ["ld", "st", "b.eq", "b.ne", "mov", "add3", "x", "2nd"];

/// In each, `_` stands for the next operand.
const OPERAND_SHAPES: [&str; 16] = [
    "_", "_", "_", "_", "#_", "[_]", "(_)", "[_ + _]", "_(_)", "(_),y", "_!", "@_+", "<_:_>",
    "[_, _]!", "3", "acc",
];

/// Syntaxes that do not start with a mnemonic.
const INFIX_SHAPES: [&str; 4] = ["_ = _ + _", "_ += _", "*(u8 *)(_ + _) = _", "if _ > _ goto _"];

const KINDS: [Kind; 7] = [
    Kind::General,
    Kind::General,
    Kind::Float,
    Kind::Nibble,
    Kind::Byte,
    Kind::Signed,
    Kind::Choice,
];

const CHOICES: [&str; 3] = ["up", "down", "to.zero"];

const START: &str = r##"include "tdgen/Prelude.td"
foreach n = 0...11 in {
  def R#n : Register<"r"#n> { let HWEncoding = n; }
  def F#n : Register<"f"#n> { let HWEncoding = n; }
}
def General : RegisterClass<"T", [i32], 32, (sequence "R%u", 0, 11)>;
def Float : RegisterClass<"T", [f32], 32, (sequence "F%u", 0, 11)>;
def Nibble : Unsigned<4>;
def Byte : Unsigned<8>, Hex;
def Signed : TwosComplement<8>;
def Choice : Choice<[Spelling<"up", 0>, Spelling<"down", 1>, Spelling<"to.zero", 2>]>;
def Keyed : Unsigned<8>, Keyed<"by">, Optional<0>;
def Flag : Flag<"fast">;
def : ProcessorModel<"cpu", NoSchedModel, []>;
"##;

/// Each is named as its def.
#[derive(Clone, Copy, Debug)]
enum Kind {
    General,
    Float,
    Nibble,
    Byte,
    Signed,
    Choice,
    Keyed,
    Flag,
}

/// Its opcode is its first byte, and each operand has a further one.
struct Definition {
    opcode: u8,
    syntax: String,
    operands: Vec<Kind>,
}

pub(crate) struct Target {
    definitions: Vec<Definition>,
    register_prefix: &'static str,
    hex_prefix: &'static str,
    tokenizing_characters: &'static str,
    has_optional_commas: bool,
}

/// One instruction.
pub(crate) struct Sample {
    pub(crate) text: String,
    pub(crate) bytes: Vec<u8>,
}

fn any<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

impl Definition {
    fn random(rng: &mut Rng) -> Self {
        let mut syntax = if rng.u8(..8) == 0 {
            any(rng, &INFIX_SHAPES).to_owned()
        } else {
            let shapes = Vec::from_iter((0..rng.u8(..4)).map(|_| any(rng, &OPERAND_SHAPES)));
            let operands = shapes.join(any(rng, &[", ", ", ", ",", " "]));
            format!("{} {operands}", any(rng, &MNEMONICS)).trim_end().to_owned()
        };
        let mut operands = Vec::from_iter(syntax.matches('_').map(|_| any(rng, &KINDS)));
        for optional in [Kind::Keyed, Kind::Flag] {
            if rng.u8(..5) == 0 {
                syntax.push('_');
                operands.push(optional);
            }
        }
        Self { opcode: rng.u8(..), syntax, operands }
    }

    fn fill(&self, mut operand: impl FnMut(usize) -> String) -> String {
        let mut pieces = self.syntax.split('_');
        let head = pieces.next().unwrap_or_default().to_owned();
        pieces.enumerate().fold(head, |text, (place, after)| text + &operand(place) + after)
    }

    fn source(&self, name: usize) -> String {
        let (syntax, size) = (self.fill(|place| format!("${{o{place}}}")), self.operands.len() + 1);
        let operands = self.operands.iter().enumerate();
        let inputs = Vec::from_iter(operands.map(|(place, kind)| format!("{kind:?}:$o{place}")));
        let fields = (0..inputs.len()).map(|place| {
            format!(
                "bits<8> o{place}; let Inst{{{}...{}}} = o{place};",
                8 * place + 15,
                8 * place + 8
            )
        });
        format!(
            "def I{name} : Instruction {{ let OutOperandList = (outs); let InOperandList = (ins {}); \
             let AsmString = \"{syntax}\"; let Size = {size}; bits<{}> Inst; let Inst{{7...0}} = {}; {} }}\n",
            inputs.join(", "),
            8 * size,
            self.opcode,
            String::from_iter(fields),
        )
    }
}

impl Target {
    pub(crate) fn random(rng: &mut Rng) -> Self {
        Self {
            definitions: Vec::from_iter((0..rng.u8(2..10)).map(|_| Definition::random(rng))),
            register_prefix: any(rng, &["", "", "%"]),
            hex_prefix: any(rng, &["0x", "0x", "$"]),
            tokenizing_characters: any(rng, &["[]*!", "()[]#+", ""]),
            has_optional_commas: rng.u8(..4) == 0,
        }
    }

    pub(crate) fn source(&self) -> String {
        let Self {
            register_prefix, hex_prefix, tokenizing_characters, has_optional_commas, ..
        } = self;
        let definitions = self.definitions.iter().enumerate().map(|(name, one)| one.source(name));
        format!(
            "{START}{}\
             def : AsmDialect {{ let CommentMarkers = [\";\"]; let HexPrefixes = [\"{hex_prefix}\"]; \
             let CommasAreOptional = {has_optional_commas}; }}\n\
             def V : AsmParserVariant {{ let RegisterPrefix = \"{register_prefix}\"; \
             let TokenizingCharacters = \"{tokenizing_characters}\"; }}\n\
             def T : Target {{ let AssemblyParserVariants = [V]; }}\n",
            String::from_iter(definitions)
        )
    }

    pub(crate) fn sample(&self, rng: &mut Rng) -> Sample {
        let definition = &self.definitions[rng.usize(..self.definitions.len())];
        let mut bytes = vec![definition.opcode];
        let text = definition.fill(|place| {
            let (byte, text) = self.operand(definition.operands[place], rng);
            bytes.push(byte);
            text
        });
        Sample { text, bytes }
    }

    fn operand(&self, kind: Kind, rng: &mut Rng) -> (u8, String) {
        let count = match kind {
            Kind::General | Kind::Float => 12,
            Kind::Nibble => 16,
            Kind::Choice => 3,
            Kind::Flag => 2,
            Kind::Byte | Kind::Signed | Kind::Keyed => any(rng, &[4, 256]),
        };
        let value = rng.u16(..count) as u8;
        let text = match kind {
            Kind::General => format!("{}r{value}", self.register_prefix),
            Kind::Float => format!("{}f{value}", self.register_prefix),
            Kind::Nibble => value.to_string(),
            Kind::Byte => format!("{}{value:x}", self.hex_prefix),
            Kind::Signed => value.cast_signed().to_string(),
            Kind::Choice => CHOICES[usize::from(value)].to_owned(),
            Kind::Keyed | Kind::Flag if value == 0 => String::new(),
            Kind::Keyed => format!(" by:{value}"),
            Kind::Flag => " fast".to_owned(),
        };
        (value, text)
    }
}
