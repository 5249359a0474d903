//! A mistake in an encoding is an error at its def.

use tdgen::{Config, Table};

const START: &str = r##"include "tdgen/Prelude.td"
foreach n = 0...3 in def R#n : Register<"r"#n> { let HWEncoding = n; }
def GPR : RegisterClass<"T", [i32], 32, (sequence "R%u", 0, 3)>;
class Op<dag ins = (ins), int size = 1> : Instruction { let OutOperandList = (outs); let InOperandList = ins; let Size = size; }
def T : Target;
"##;

/// The definitions start on line 6. Each case lists what its message must hold.
const CASES: &[(&str, &[&str])] = &[
    (
        "def A : Op { bits<8> Inst; let Inst{5...3} = 0; let Inst{1} = 0; }",
        &["T.td:6:", "`A` leaves `Inst{7...6, 2, 0}` unset"],
    ),
    (
        "def A : Op { bits<16> Inst = 0; }",
        &["T.td:6:", "`Size` 1, or 8 bits, but its `Inst` has 16", "let Size = 2;"],
    ),
    (
        "def A : Op<size = 4> { bits<16> Inst = 0; }",
        &["T.td:6:", "`Size` 4, or 32 bits, but its `Inst` has 16"],
    ),
    ("def A : Op<size = 0> { bits<8> Inst = 0; }", &["T.td:6:", "let Size = 1;"]),
    (
        "def A : Op<(ins GPR:$rs)> { bits<8> rd; bits<8> Inst = rd; }",
        &["T.td:6:", "uses `rd`, which is not one of its operands", "`$rs`"],
    ),
    (
        "def A : Op<(ins GPR:$rs)> { bits<8> Inst = 0; }",
        &["T.td:6:", "operand `$rs` of `A` has no bits in `Inst`"],
    ),
    (
        "def Big : Operand<i32>, InRange<300, 400>;\ndef A : Op<(ins Big:$n)> { bits<8> n; bits<8> Inst = n; }",
        &["T.td:7:", "operand `$n` of `A` allows no value"],
    ),
    (
        "def Big : Unsigned<9>;\ndef A : Op<(ins Big:$n)> { bits<8> n; bits<8> Inst = n; }",
        &[
            "T.td:7:",
            "`$n` of `A` may be 511, but its bits hold only 0 to 255",
            "narrower than `Big`",
        ],
    ),
    (
        "def Low : Integer<-129, 0>;\ndef A : Op<(ins Low:$n)> { bits<8> n; bits<8> Inst = n; }",
        &["T.td:7:", "may be -129, but its bits hold only -128 to 127"],
    ),
    (
        "def Few : Operand<i32>, OneOf<[1, 256]>;\ndef A : Op<(ins Few:$n)> { bits<8> n; bits<8> Inst = n; }",
        &["T.td:7:", "may be 256"],
    ),
    (
        "def A : Op, Refusing<[RefusedValues<(ins 1:$n), \"n\", \"\">]> { bits<8> Inst = 0; }",
        &["T.td:6:", "name `$n`, which is not one of its operands"],
    ),
    (
        "def A : Op<(ins GPR:$n)>, Refusing<[RefusedValues<(ins 1:$n), \"n\", \"\">]> { bits<8> n; bits<8> Inst = n; }",
        &["T.td:6:", "name `$n`, which is not a plain number"],
    ),
    (
        "def A : Op<(ins i16imm:$n), 2>, Refusing<[RefusedValues<(ins 1:$n), \"n\", \"\">]> { bits<16> n; bits<16> Inst = n; }",
        &["T.td:6:", "at most 10 bits", "`CheckedBy`"],
    ),
    (
        "foreach i = [0, 1] in def A#i : Op<(ins i8imm:$n)>, Refusing<[RefusedValues<(ins i:$n), \"n\", \"\">]> { bits<8> n; bits<8> Inst = n; }",
        &["could decode as `A0` or as `A1`"],
    ),
    (
        "def Mem : Operand<i32> { let MIOperandInfo = (ops GPR, i8imm); }\ndef A : Op<(ins Mem:$m)> { bits<8> m; bits<8> Inst = m; }",
        &["T.td:7:", "needs an `EncoderMethod` and a `DecoderMethod`"],
    ),
    (
        "def A : Op { bits<8> Inst = 1; }\ndef B : Op { bits<8> Inst = 1; }",
        &["T.td:7:", "could decode as `A` or as `B`", "def A", "def B"],
    ),
    (
        "def A : Op, WithIgnoredBits { bits<8> Inst; let Inst{1...0} = 0; }\ndef B : Op, WithIgnoredBits { bits<8> Inst; let Inst{7} = 0; }",
        &["could decode as `A` or as `B`"],
    ),
    (
        "def A : Op<(ins i8imm:$n), 2> { bits<8> n; bits<16> Inst; let Inst{15...8} = n; let Inst{7...0} = 1; }\ndef B : Op { bits<8> Inst = 1; }",
        &["could decode as `A` or as `B`"],
    ),
    (
        "def A : Op<(ins GPR:$rs)>, WithIgnoredBits { bits<1> rs; bits<8> Inst; let Inst{0} = rs; }",
        &["T.td:6:", "the same bits for `R0` and `R2`", "more bits"],
    ),
    (
        "def X : Register<\"x\">;\ndef Two : RegisterClass<\"T\", [i32], 32, (add R0, X)>;\ndef A : Op<(ins Two:$r)> { bits<8> r; bits<8> Inst = r; }",
        &["T.td:8:", "the same bits for `R0` and `X`", "its own `HWEncoding`"],
    ),
];

fn message_for(definitions: &str) -> String {
    let config = Config::from_source("T.td", format!("{START}{definitions}"));
    let config = config.tables([Table::Decoder]);
    config.render(&config.load().unwrap()).expect_err(definitions).to_string()
}

#[test]
fn each_mistake_is_named_and_located() {
    for &(definitions, expected) in CASES {
        let message = message_for(definitions);
        for part in expected {
            assert!(message.contains(part), "no {part:?} in:\n{message}");
        }
    }
}

/// A tree that told all of these apart would have 2^64 leaves.
#[test]
fn encodings_that_nearly_all_overlap_are_refused_in_time() {
    let def = |n: usize| {
        let (bit, value) = (n / 2, n % 2);
        format!(
            "def A{n} : Op<size = 8>, WithIgnoredBits {{ bits<64> Inst; let Inst{{{bit}}} = {value}; }}"
        )
    };
    assert!(message_for(&String::from_iter((0..128).map(def))).contains("could decode as"));
}
