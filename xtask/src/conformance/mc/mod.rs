//! `amdgpu-mc` against `llvm-mc`: the comparisons, and the answers that the tests keep.

mod compare;

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result};
use fastrand::Rng;

use self::compare::Pair;
use super::args::Args;
use super::tally::{Tally, Verdict};
use crate::cargo::Profile;
use crate::llvm::Llvm;
use crate::mc::{Assembled, Isa, Mc, PROCESSORS, hex, is_atomic, mnemonic, near_misses};
use crate::workspace::workspace_root;

/// The mnemonics that must be defined, each with its processors.
const MNEMONICS: &str = "backend/tests/data/mnemonics.tsv";

/// Every line of `llvm/test/MC/AMDGPU` that has one of our mnemonics, on every processor.
pub(super) fn llvm_tests(args: &Args) -> Result<Tally> {
    let isa = Isa::load()?;
    let mut lines = BTreeSet::new();
    for entry in walkdir::WalkDir::new(args.llvm.source()?.join("llvm/test/MC/AMDGPU")) {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "s") {
            let text = fs::read(&path)?;
            let text = String::from_utf8_lossy(&text);
            let code = text.lines().filter_map(|line| line.split("//").next()?.split(';').next());
            lines.extend(code.filter(|line| isa.defines(line)).map(|line| line.trim().to_owned()));
        }
    }
    let lines = Vec::from_iter(lines);
    println!("  {} distinct lines", lines.len());
    on_each(args, &PROCESSORS, &isa, |pair| Ok(pair.assemble(&lines)?.0))
}

/// Random instructions of every opcode, and near misses of them, in both directions.
pub(super) fn random(args: &Args) -> Result<Tally> {
    let isa = Isa::load()?;
    let listed = fs::read_to_string(workspace_root().join(MNEMONICS))?;
    on_each(args, &Vec::from_iter(isa.processors()), &isa, |pair| {
        let rng = &mut Rng::with_seed(args.seed);
        let mut lines = isa.every_opcode(pair.processor, rng);
        // A chip that goes by a name has the instructions of one with a number.
        if !PROCESSORS.contains(&pair.processor) {
            lines = rng.choose_multiple(lines, 1000);
        }
        lines.extend(isa.near_misses(&lines, rng));
        let (mut verdicts, agreed) = pair.assemble(&lines)?;
        verdicts.extend(missing_mnemonics(&listed, pair.processor, &agreed));

        let mut encodings = Vec::from_iter(agreed.into_iter().map(|made| made.bytes));
        encodings.extend(near_misses::of_bytes(&encodings, rng));
        verdicts.extend(pair.disassemble(&encodings)?);
        Ok(verdicts)
    })
}

fn on_each(
    args: &Args,
    processors: &[&str],
    isa: &Isa,
    check: impl Fn(Pair) -> Result<Vec<Verdict>> + Sync,
) -> Result<Tally> {
    let (ours, theirs) = (&Mc::ours(Profile::Dev)?, &Mc::llvm(args.llvm.program("llvm-mc")?));
    let wanted = Vec::from_iter(processors.iter().copied().filter(|name| args.wants(name)));
    Tally::of_each(&wanted, |&processor| {
        check(Pair { ours, theirs, isa, processor }).context(processor.to_owned())
    })
}

fn missing_mnemonics(listed: &str, processor: &str, agreed: &[Assembled]) -> Vec<Verdict> {
    let printed = BTreeSet::from_iter(agreed.iter().map(|made| mnemonic(&made.text)));
    let rows = listed.lines().filter_map(|row| row.split_once('\t'));
    let wanted = rows.filter(|(_, processors)| processors.split(' ').any(|name| name == processor));
    let verdict = |(mnemonic, _)| match printed.contains(mnemonic) {
        true => Verdict::Agrees("listed mnemonics exist on their processors"),
        false => Verdict::Differs(format!("{processor} lacks {mnemonic}")),
    };
    wanted.map(verdict).collect()
}

/// Rewrites the answers of `llvm-mc` that the backend's tests check without it: on each processor,
/// one line for each mnemonic, and some near misses.
pub(crate) fn record(llvm: &Llvm) -> Result<()> {
    let (isa, theirs) = (Isa::load()?, Mc::llvm(llvm.program("llvm-mc")?));
    let mut table = "processor\tline\ttext\tbytes\n".to_owned();
    for processor in PROCESSORS {
        let rng = &mut Rng::with_seed(1);
        let mut lines = isa.every_opcode(processor, rng);
        rng.shuffle(&mut lines);
        let answers = lines.iter().zip(theirs.assemble(processor, &lines)?);
        let mut seen = BTreeSet::new();
        let firsts =
            answers.filter(|(line, answer)| answer.is_some() && seen.insert(mnemonic(line)));
        let mut lines = Vec::from_iter(firsts.map(|(line, _)| line.clone()));
        lines.sort();
        lines.extend(isa.near_misses(&lines, rng).into_iter().filter(|line| is_atomic(line)));
        lines.retain(|line| {
            !compare::denies_a_flag(line) && !compare::is_mishandled(processor, line)
        });
        for (line, answer) in lines.iter().zip(theirs.assemble(processor, &lines)?) {
            let answer = match answer {
                None => "error\t".to_owned(),
                // A real number that is not inline becomes a literal, which we do not take.
                Some(made)
                    if !is_atomic(line) && line.contains('.') && made.text.contains("0x") =>
                {
                    continue;
                }
                Some(made) if compare::excuse(processor, line, &made).is_some() => continue,
                Some(made) => format!("{}\t{}", made.text, hex(&made.bytes, "", "")),
            };
            table += &format!("{processor}\t{line}\t{answer}\n");
        }
    }
    Ok(fs::write(workspace_root().join("backend/tests/data/llvm-mc.tsv"), table)?)
}
