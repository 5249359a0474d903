//! Checks that compile a target's generated code, and then question it.

mod decoding;
mod describe;
mod scratch;
mod setups;

use std::iter::zip;

use anyhow::Result;
use tdgen::target::Model;
use tdgen::{Config, Table};

use self::scratch::{Compiler, Scratch};
use self::setups::SUBJECTS;
use super::args::Args;
use super::tally::{Tally, Verdict};
use crate::llvm::{self, Input};
use crate::mc::hex;

/// What a debug build of one target's code may take. CPU time holds on a busy machine too.
const MOST_SECONDS: f64 = 60.0;
const MOST_BYTES: f64 = 3e9;

/// A made-up target as large as LLVM's largest, which needs no sources of LLVM's.
pub(super) fn synthetic(_: &Args) -> Result<Tally> {
    let config = Config::from_source("synthetic.td", include_str!("synthetic.td"));
    let (compiler, records) = (Compiler::new()?, config.load()?);
    let (model, scratch) = (config.model(&records)?, compiler.compile(&config.render(&records)?)?);
    let mut verdicts = compare_with_model("Synthetic", &model, &scratch)?;
    verdicts.extend(decode_each(&model, &scratch)?);
    Ok(Tally::from_iter(verdicts))
}

/// Each of LLVM's targets.
pub(super) fn targets(args: &Args) -> Result<Tally> {
    let compiler = Compiler::new()?;
    let check = |input: &Input| {
        let config = with_engines(input);
        let records = config.load()?;
        let scratch = compiler.compile(&config.render(&records)?)?;
        compare_with_model(&input.name, &config.model(&records)?, &scratch)
    };
    Tally::of_each(&args.targets()?, |input| {
        check(input)
            .or_else(|error| Ok(vec![Verdict::Differs(format!("{}: {error:#}", input.name))]))
    })
}

/// The hook-free decoder against `llvm-mc`.
pub(super) fn decoders(args: &Args) -> Result<Tally> {
    let (compiler, llvm_mc) = (Compiler::new()?, args.llvm.source_program("llvm-mc")?);
    let tests = args.llvm.source()?.join("llvm/test/MC");
    let subjects = Vec::from_iter(SUBJECTS.iter().filter(|subject| args.wants(subject.name)));
    Tally::of_each(&subjects, |subject| {
        let config = with_engines(&args.llvm.target(subject.name)?).tables([Table::Decoder]);
        let scratch = compiler.compile(&config.render(&config.load()?)?)?;
        let judge = |&dir| {
            let score = decoding::compare(&scratch, &llvm_mc, &tests.join(dir), subject.setup)?;
            println!("  {dir}: {score}");
            Ok(match subject.least_percent {
                Some(least) if score.percent() < least => {
                    Verdict::Differs(format!("{dir} is under {least}%"))
                }
                Some(_) => Verdict::Agrees("sets of tests meet their goal"),
                None => Verdict::Agrees("sets of tests are measured, with no goal"),
            })
        };
        subject.tests.iter().map(judge).collect()
    })
}

fn with_engines(input: &Input) -> Config {
    input.config().bindings(llvm::bindings())
}

fn compare_with_model(name: &str, model: &Model, scratch: &Scratch<'_>) -> Result<Vec<Verdict>> {
    println!("  {name}: {} instructions, {scratch}", model.instructions.len());
    let cost = scratch.cost;
    let limits = if cost.cpu < MOST_SECONDS && cost.memory < MOST_BYTES {
        Verdict::Agrees("targets compile without warnings, within the limits")
    } else {
        Verdict::Differs(format!("{name} takes too much to compile: {cost}"))
    };
    let (expected, actual) = (describe::expected_lines(model), scratch.describe()?);
    let mut verdicts = compare_lines(name, &expected, &actual, "compiled rows equal the model");
    if let (Ok(matcher), Some(actual)) = (&model.matcher, scratch.describe_matcher()?) {
        let expected = describe::expected_matcher_lines(matcher);
        verdicts.extend(compare_lines(name, &expected, &actual, "matcher rows equal the model"));
    }
    verdicts.push(limits);
    Ok(verdicts)
}

/// Decodes each instruction's bits with all its operands zero.
fn decode_each(model: &Model, scratch: &Scratch<'_>) -> Result<Vec<Verdict>> {
    let (mut questions, mut expected) = (String::from("use all + little *\n"), Vec::new());
    for encoding in model.encodings.iter().flat_map(|encodings| &encodings.all) {
        let bytes = Vec::from_iter(encoding.fixed.iter().flat_map(|word| word.to_le_bytes()));
        questions += &format!("{}\n", hex(&bytes[..encoding.size.into()], "", " "));
        expected.push(format!("{0} {0}", model.instructions[encoding.opcode].name));
    }
    Ok(compare_lines(
        &model.name,
        &expected,
        &scratch.identify(&questions)?,
        "encodings decode as their own opcode",
    ))
}

fn compare_lines(
    name: &str,
    expected: &[String],
    actual: &[String],
    agreement: &'static str,
) -> Vec<Verdict> {
    if expected.len() != actual.len() {
        return vec![Verdict::Differs(format!(
            "{name}: {} rows, not {}",
            actual.len(),
            expected.len()
        ))];
    }
    let verdict = |(expected, actual)| match expected == actual {
        true => Verdict::Agrees(agreement),
        false => Verdict::Differs(format!("{name}\nmodel:    {expected}\ncompiled: {actual}")),
    };
    zip(expected, actual).map(verdict).collect()
}
