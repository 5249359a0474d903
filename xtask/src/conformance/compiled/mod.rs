//! Checks that compile a target's generated code, and then question it.

mod decoding;
mod describe;
mod scratch;
mod setups;

use std::iter::zip;

use anyhow::{Context, Result};
use tdgen::Config;
use tdgen::target::{Encodings, Target};

use self::scratch::Scratch;
use super::{Args, Tally, Verdict};
use crate::llvm::Input;

/// What a debug build of one target's code may take. CPU time holds on a busy machine too.
const MOST_SECONDS: f64 = 60.0;
const MOST_BYTES: f64 = 3e9;

/// A made-up target as large as LLVM's largest, which needs no sources of LLVM's.
pub(super) fn synthetic(_: &Args) -> Result<Tally> {
    let config = Config::from_source("synthetic.td", include_str!("synthetic.td"));
    let records = config.load()?;
    let (target, scratch) = (config.model(&records)?, Scratch::new(&config.render(&records)?)?);
    let mut verdicts = compile_and_compare("Synthetic", &target, &scratch)?;
    verdicts.extend(decode_each(&target, &Encodings::read(&records, &target)?, &scratch)?);
    Ok(Tally::from_iter(verdicts))
}

/// Each of LLVM's targets.
pub(super) fn targets(args: &Args) -> Result<Tally> {
    let mut tally = Tally::default();
    for input in args.llvm.targets()?.iter().filter(|input| args.wants(&input.name)) {
        let check = || {
            let config = config(input);
            let records = config.load()?;
            let scratch = Scratch::new(&config.render(&records)?)?;
            compile_and_compare(&input.name, &config.model(&records)?, &scratch)
        };
        tally.extend(
            check().unwrap_or_else(|error| {
                vec![Verdict::Differs(format!("{}: {error:#}", input.name))]
            }),
        );
    }
    Ok(tally)
}

/// The hook-free decoder against `llvm-mc`.
pub(super) fn decoders(args: &Args) -> Result<Tally> {
    let (inputs, llvm_mc) = (args.llvm.targets()?, args.llvm.source_program("llvm-mc")?);
    let mut verdicts = Vec::new();
    for subject in setups::SUBJECTS.iter().filter(|subject| args.wants(subject.name)) {
        let name = subject.name;
        let input = inputs
            .iter()
            .find(|input| input.name == name)
            .with_context(|| format!("no target {name}"))?;
        let config = config(input).tables([tdgen::Table::Decoder]);
        let scratch = Scratch::new(&config.render(&config.load()?)?)?;
        let tests = args.llvm.source()?.join("llvm/test/MC").join(subject.tests);
        let score = decoding::compare(&scratch, &llvm_mc, &tests, subject.setup)?;
        println!("  {}: {score}", subject.tests);
        verdicts.push(match subject.least_percent {
            Some(least) if score.percent() < least => {
                Verdict::Differs(format!("{name} is under {least}%"))
            }
            Some(_) => Verdict::Agrees("sets of tests meet their goal"),
            None => Verdict::Agrees("sets of tests are measured, with no goal"),
        });
    }
    Ok(Tally::from_iter(verdicts))
}

fn config(input: &Input) -> Config {
    input.include_dirs.iter().fold(Config::new(&input.root), Config::include_dir)
}

fn compile_and_compare(name: &str, target: &Target, scratch: &Scratch) -> Result<Vec<Verdict>> {
    let cost = scratch.compile()?;
    println!("  {name}: {} instructions, {scratch}; compiles in {cost}", target.instructions.len());
    let limits = if cost.cpu < MOST_SECONDS && cost.memory < MOST_BYTES {
        Verdict::Agrees("targets compile without warnings, within the limits")
    } else {
        Verdict::Differs(format!("{name} takes too much to compile: {cost}"))
    };
    let (expected, actual) = (describe::expected_lines(target), scratch.describe()?);
    Ok([limits]
        .into_iter()
        .chain(compare_lines(name, &expected, &actual, "compiled rows equal the model"))
        .collect())
}

/// Decodes each instruction's bits with all its operands zero.
fn decode_each(target: &Target, encodings: &Encodings, scratch: &Scratch) -> Result<Vec<Verdict>> {
    let (mut questions, mut expected) = (String::from("use all + little *\n"), Vec::new());
    for (instruction, encoding) in zip(&target.instructions, &encodings.by_opcode) {
        let Some(encoding) = encoding else { continue };
        let bytes = Vec::from_iter(encoding.fixed.iter().flat_map(|word| word.to_le_bytes()));
        questions += &format!("{}\n", decoding::hex(&bytes[..encoding.size], ""));
        expected.push(format!("{0} {0}", instruction.name));
    }
    Ok(compare_lines(
        &target.name,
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
