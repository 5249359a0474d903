//! The matcher, its text front end and the printer, on `targets/Text.td`.

use std::fmt::{self, Write};

use tdgen_runtime::{MatchContext, Mismatch, PrintContext};
use tdgen_tests::text::{
    AsmVariant, Instruction, MatchClass, Matcher, MatcherHooks, Mnemonic, ParsedOperand, Printer,
    PrinterHooks, Processor, Text, opcodes, predicates,
    processors::{plain, short},
    registers::{D0, F0, R1, R2},
};

struct Hooks;

impl MatcherHooks for Hooks {
    fn match_percent(&self, context: &mut MatchContext<'_, Text>) -> bool {
        let number = context.take().and_then(|operand| operand.integer());
        let has_unit = context.take().is_some_and(|operand| operand.text() == "pct");
        has_unit && number.is_some_and(|number| context.push(number))
    }

    fn sort_pair(&self, context: &mut MatchContext<'_, Text>) -> bool {
        let mut pair = Vec::from_iter(context.matched().iter().filter_map(|one| one.register()));
        pair.sort();
        pair[0] != pair[1] && pair.into_iter().all(|register| context.push(register))
    }
}

impl PrinterHooks for Hooks {
    fn print_percent(&self, context: &mut PrintContext<'_, Text>) -> fmt::Result {
        context.print(context.operand())?;
        context.write_str(" pct")
    }
}

/// The line as it prints, or its error.
fn reprint(processor: Processor, line: &str) -> String {
    match Matcher::new(processor, Hooks).parse(line) {
        Ok(Some(made)) => Printer::new(processor, Hooks).display(&made).to_string(),
        Ok(None) => String::new(),
        Err(error) => format!("{:?}: {error}", error.span()),
    }
}

#[test]
fn lines_print_in_their_usual_form() {
    let cases = [
        (plain, "  # nothing", ""),
        (plain, "ADDI %r2,b , -(2+3)*2 // comment", "addi %a, %b, -10"),
        (plain, "addi a, b, 1+2&6", "addi %a, %b, 3"),
        (plain, "and a, 255", "and %a, 0xff"),
        (plain, "ld.acq a, -8(%sp)", "ld.acq %a, -8(%sp)"),
        (plain, "ld.acq a, (4+4) { sp )", "ld.acq %a, 8(%sp)"),
        (plain, "flush a, 4", "flush %a, 4"),
        (plain, "cvt f0, f0, near", "cvt %f0, %f0"),
        (plain, "cvt f0, f0, ceil", "cvt %f0, %f0, up"),
        (plain, "not a, r2", "not %a, %a"),
        (plain, "dim 50 pct", "dim 50 pct"),
        (plain, "swap b, a", "swap %a, %b"),
        (plain, "addi zero, zero, 0", "nop"),
        (plain, "copy a, b", "mv %a, %b"),
        (plain, "ld.acq a, 0(sp)", "peek %a, %sp"),
        (plain, "ld.acq a, 0(b)", "ld.acq %a, 0(%b)"),
        (plain, "addi a, a, 3", "addi %a, %a, 3"),
        (short, "addi a, a, 3", "bump %a, 3"),
        (short, "addi a, a, 4", "addi %a, %a, 4"),
        (short, "addi a, b, 3", "addi %a, %b, 3"),
        (short, "ld a, 1(b)", "ld.acq %a, 1(%b)"),
    ];
    for (processor, line, expected) in cases {
        assert_eq!(reprint(processor, line), expected, "{line}");
    }
}

#[test]
fn errors_point_at_the_operand() {
    let cases = [
        ("addi a b, 1", "7..8: expected `,` before this"),
        ("addi a, b, 1,", "13..13: expected an operand after `,`"),
        ("addi a, b", "9..9: expected a number from -128 to 127"),
        ("addi a, b, 128", "11..14: `128` is not allowed: expected a number from -128 to 127"),
        ("addi a, b, 1/0", "11..14: this expression has no value in 64 bits"),
        ("addi a, b, 1, 2", "14..15: expected the end of the line, found `2`"),
        ("addi a, f0, 1", "8..10: expected a GPR register like `r0`, found `f0`"),
        ("ld.acq a, 8(sp", "14..14: expected `)`"),
        ("not a, b", "7..8: `b` must be the same as operand 1"),
        ("dim 50", "4..6: expected a percentage, found `50`"),
        (
            "dim 50 percent",
            "7..14: expected a percentage, found `percent` (symbols are not supported)",
        ),
        ("swap a, a", "0..4: these operands do not go together"),
        ("bump a, 1", "0..4: this processor has no `bump`"),
        ("adi a, b, 1", "0..3: unknown instruction `adi`; did you mean `addi`?"),
        ("not.acq a, a", "0..7: unknown instruction `not.acq`"),
    ];
    for (line, expected) in cases {
        assert_eq!(reprint(plain, line), expected, "{line}");
    }
}

#[test]
fn input_past_the_limits_is_refused() {
    let deep = format!("and a, {}1", "(".repeat(100_000));
    assert!(reprint(plain, &deep).ends_with("nested too deeply"));
    let long = format!("and a{}", ", a".repeat(100_000));
    assert!(reprint(plain, &long).starts_with("7..8: "));
}

#[test]
fn a_class_chooses_among_registers_of_one_name() {
    let parsed = Matcher::new(plain, Hooks).parse("cvt f0, f0").unwrap();
    let expected = Instruction::from_operands(opcodes::CVT, [D0.into(), F0.into(), 0.into()]);
    assert_eq!(parsed, expected.ok());
}

#[test]
fn each_candidate_says_why_it_failed() {
    let matcher = Matcher::new(plain, Hooks);
    let outcome = |mnemonic, operands: &[ParsedOperand]| {
        let mut candidates = matcher.candidates(Mnemonic::from_name(mnemonic).unwrap(), operands);
        candidates.next().unwrap().1.map(|instruction| instruction.opcode())
    };
    let class = |name| MatchClass::from_name(name).unwrap();
    let (a, sp) = (R2.into(), R1.into());
    assert_eq!(outcome("addi", &[a, sp, 1.into()]), Ok(opcodes::ADDI));
    assert_eq!(outcome("addi", &[a, 1.into()]), Err(Mismatch::Expected(1, class("GPR"))));
    assert_eq!(
        outcome("addi", &[a, a, 999.into()]),
        Err(Mismatch::WrongValue(2, class("ImmSimm8")))
    );
    assert_eq!(outcome("nop", &[ParsedOperand::word("up")]), Err(Mismatch::Extra(0)));
    assert_eq!(outcome("not", &[a, sp]), Err(Mismatch::Unequal(0, 1)));
    assert_eq!(outcome("bump", &[a, 1.into()]), Err(Mismatch::Unavailable(predicates::HasShort)));
}

#[test]
fn the_variant_and_the_style_can_be_chosen() {
    let second = Matcher::new(plain, Hooks).variant(AsmVariant::from_name("second").unwrap());
    assert!(second.parse("and a, 1").is_err());
    let mask = second.parse("mask a, 1").unwrap().unwrap();
    let printer = Printer::new(plain, Hooks).writer(1).unwrap().name_style(None).without_aliases();
    assert_eq!(printer.display(&mask).to_string(), "mask %r2, 0x1");
    let nop = second.parse("nop").unwrap().unwrap();
    assert_eq!(printer.display(&nop).to_string(), "addi %r0, %r0, 0");
}

#[test]
fn what_has_no_syntax_still_prints() {
    let printer = Printer::new(plain, Hooks);
    assert_eq!(printer.display(&Instruction::new(opcodes::ANDI)).to_string(), "and ?, ?");
    let spin = Instruction::from_operands(opcodes::SPIN, [3.into()]).unwrap();
    assert_eq!(printer.display(&spin).to_string(), "SPIN(3)");
}
