//! The rows of `cases/answers.tsv`, through compiled code. The command line's tests give the same rows
//! to `tdgen mc`.

use tdgen_runtime::{
    Assembler, DecodeWith, Decoder, EncodeWith, HasDecoder, MatchWith, PrintWith, Printer,
    Processor,
};

include!("../cases/config.rs");

/// Each has a target, a processor, a line and an answer.
fn rows() -> impl Iterator<Item = [&'static str; 4]> {
    let lines = include_str!("../cases/answers.tsv").lines().skip(1);
    lines.map(|line| Vec::from_iter(line.split('\t')).try_into().unwrap())
}

/// What `line` assembles to, after a check that it prints as a line with the same bytes.
fn answer<T>(processor: Processor<T>, line: &str) -> String
where
    T: MatchWith<()> + PrintWith<()> + EncodeWith<()> + DecodeWith<()> + HasDecoder,
{
    let assembler = Assembler::new(processor, ());
    let Ok(Some(assembled)) = assembler.assemble(line) else { return "error".to_owned() };
    let decoded = Decoder::new(processor, ()).decode(&assembled.bytes).unwrap();
    for instruction in [assembled.instruction, decoded.instruction] {
        let text = Printer::new(processor, ()).display(&instruction).to_string();
        assert_eq!(assembler.assemble(&text).unwrap().unwrap().bytes, assembled.bytes, "{text}");
    }
    assembled.bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

macro_rules! compiled {
    ($($module:ident: $file:literal,)*) => {
        $(mod $module { include!(concat!(env!("OUT_DIR"), "/", $file, ".rs")); })*

        fn compiled_answer(case: &str, processor: &str, line: &str) -> String {
            match case.split_once('/').unwrap().1 {
                $($file => answer($module::Processor::from_name(processor).unwrap(), line),)*
                _ => panic!("{case} is not compiled"),
            }
        }
    };
}

compiled! {
    class_by_hw_mode: "class-by-hw-mode",
    disjoint_by_class: "disjoint-by-class",
    encoding_by_hw_mode: "encoding-by-hw-mode",
    fixed_numbers: "fixed-numbers",
    mnemonic_not_first: "mnemonic-not-first",
    mos6502: "mos6502",
    optional_shifts: "optional-shifts",
    register_by_hw_mode: "register-by-hw-mode",
    short_form_hides_long: "short-form-hides-long",
    table_column_width: "table-column-width",
    unreadable_syntax: "unreadable-syntax",
    variable_length_encoding: "variable-length-encoding",
    write_back: "write-back",
}

fn refusal(case: &str) -> String {
    let config = case_config(case);
    config.render(&config.load().unwrap()).map(drop).expect_err(case).to_string()
}

#[test]
fn every_line_has_its_answer() {
    for [case, processor, line, expected] in rows().filter(|row| row[3] != "refused") {
        assert_eq!(compiled_answer(case, processor, line), expected, "{case}: {line}");
    }
}

#[test]
fn an_unsound_target_is_refused_at_a_def() {
    for [case, ..] in rows().filter(|row| row[3] == "refused") {
        let message = refusal(case);
        assert!(message.contains(&format!("{case}.td:")), "{message}");
    }
}

#[test]
fn every_collision_is_reported() {
    let message = refusal("llvm-prelude/all-decoding-conflicts");
    assert!(["INC", "DEC", "ROL", "ROR"].iter().all(|name| message.contains(name)), "{message}");
}

#[test]
fn an_error_names_the_class_of_the_hardware_mode() {
    use class_by_hw_mode::processors::{base, wide};
    for (processor, line, class) in [(base, "jump a1", "GPR"), (wide, "jump r1", "AR")] {
        let message = Assembler::new(processor, ()).assemble(line).unwrap_err().to_string();
        assert!(message.contains(class), "{message}");
    }
}

#[test]
fn a_register_by_mode_follows_the_processor() {
    use register_by_hw_mode::{operands::to, processors::*, registers::*};
    for (processor, link) in [(base, R7), (wide, A7)] {
        let back = Assembler::new(processor, ()).assemble("back").unwrap().unwrap();
        assert_eq!(back.instruction.get(to), Some(link.into()));
    }
}

#[test]
fn a_column_holds_its_widest_value() {
    use table_column_width::searchable::S;
    assert_eq!(Vec::from_iter(S::all().map(S::v)), [1, 300]);
}
