//! `examples/riscv` against `llvm-mc`, in both directions.
//!
//! The inputs come from the shape of a RISC-V word and from LLVM's answers, never from our tables,
//! so an instruction that the definitions lack shows as a difference.

mod inputs;

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::args::Args;
use super::tally::{Tally, Verdict};
use crate::cargo::{self, Profile};
use crate::process::{self, converse};

/// How many words are made from the samples of each mnemonic.
const VARIANTS: usize = 200;

/// What LLVM knows whatever the features: the returns of the debugger and of a resumable interrupt.
const BEYOND_RV64GC: &[&str] = &["dret", "mnret"];

/// Opcodes that share the mnemonic of another.
const SECOND_FORMS: &[&str] = &["ADD_UNSHORTENED", "C_LUI_NEGATIVE", "C_NOP_HINT"];

#[derive(Clone, Copy)]
enum Direction {
    Assemble,
    Disassemble,
}

/// Options of `riscv-mc`. `llvm-mc` takes each after `-M`, without its dashes.
type Style = &'static [&'static str];
const USUAL: Style = &[];
const PLAIN: Style = &["--no-aliases"];
const NUMERIC: Style = &["--no-aliases", "--numeric"];

/// For each line: its text and bytes, or `None` if it was refused.
type Answers = Vec<Option<String>>;

struct Tools {
    ours: PathBuf,
    theirs: PathBuf,
}

pub(super) fn check(args: &Args) -> Result<Tally> {
    let tools = Tools {
        ours: cargo::binary("riscv-example", "riscv-mc", Profile::Dev)?,
        theirs: args.llvm.program("llvm-mc")?,
    };
    let (mut rng, mut tally) = (Rng::with_seed(args.seed), Tally::default());

    let sweep = inputs::sweep();
    let found = tools.compare(Direction::Disassemble, PLAIN, &inputs::spell(&sweep), &mut tally)?;
    let mut samples = BTreeMap::<_, Vec<_>>::new();
    for (&word, answer) in sweep.iter().zip(&found) {
        if let Some(answer) = answer {
            samples.entry(mnemonic(answer)).or_default().push(word);
        }
    }
    samples.retain(|mnemonic, _| !BEYOND_RV64GC.contains(mnemonic));
    let halfwords = inputs::halfwords();
    let short = tools.compare(Direction::Disassemble, PLAIN, &halfwords, &mut tally)?;
    let short = Vec::from_iter(short.iter().flatten().map(|answer| text(answer).to_owned()));
    let found: HashSet<_> =
        short.iter().map(|line| mnemonic(line)).chain(samples.keys().copied()).collect();
    tally.extend(tools.mnemonics()?.into_iter().map(|name| match found.contains(&*name) {
        true => Verdict::Agrees("opcodes are among the inputs"),
        false => Verdict::Differs(format!("no input is a `{name}`")),
    }));

    let samples = samples.values().flat_map(|words| [words; VARIANTS]);
    let words = Vec::from_iter(samples.map(|words| inputs::variant(words, &mut rng)));
    let words = [inputs::spell(&words), halfwords].concat();
    let mut lines = inputs::unprinted_forms(&mut rng);
    let mut texts = |style| -> Result<Vec<String>> {
        let answers = tools.compare(Direction::Disassemble, style, &words, &mut tally)?;
        let known = answers.into_iter().flatten().filter(|answer| !is_beyond(answer));
        Ok(known.map(|answer| text(&answer).to_owned()).collect())
    };
    let plain = texts(PLAIN)?;
    lines.extend(plain.iter().filter_map(|line| inputs::with_edge_number(line, &mut rng)));
    lines.extend([plain, texts(USUAL)?, texts(NUMERIC)?].into_iter().flatten());
    lines.sort_unstable();
    lines.dedup();
    tools.compare(Direction::Assemble, USUAL, &lines, &mut tally)?;
    Ok(tally)
}

impl Tools {
    /// Tallies both programs' answers to `lines`, and gives those of LLVM that we could read.
    fn compare(
        &self,
        direction: Direction,
        style: Style,
        lines: &[String],
        tally: &mut Tally,
    ) -> Result<Answers> {
        let (option, same, refused) = match direction {
            Direction::Assemble => (None, "lines assemble alike", "lines are refused by both"),
            Direction::Disassemble => {
                (Some("--disassemble"), "words disassemble alike", "words are refused by both")
            }
        };
        let ours =
            answers(Command::new(&self.ours).arg("--mcpu=rv64gc").args(option).args(style), lines)?;
        let mut llvm = Command::new(&self.theirs);
        llvm.args(["-triple=riscv64", "-mattr=+m,+a,+f,+d,+c", "--show-encoding"]).args(option);
        llvm.args(style.iter().flat_map(|option| ["-M", option.trim_start_matches('-')]));
        let theirs = answers(&llvm, lines)?;

        tally.extend(lines.iter().zip(&ours).zip(&theirs).map(|((line, ours), theirs)| {
            match (ours, theirs) {
                (None, None) => Verdict::Agrees(refused),
                _ if ours == theirs => Verdict::Agrees(same),
                (Some(ours), Some(theirs)) if *ours == theirs.replace(", dyn", "") => {
                    Verdict::Excused("words have the default rounding, which LLVM spells out")
                }
                (Some(ours), Some(theirs)) if lacks_name(ours, theirs) => {
                    Verdict::Excused("words have a status register that only LLVM has a name for")
                }
                (None, Some(answer)) if is_beyond(answer) => {
                    Verdict::Excused("words are instructions beyond RV64GC")
                }
                _ => Verdict::Differs(format!("{line}\nours:   {ours:?}\ntheirs: {theirs:?}")),
            }
        }));
        let is_comparable = |ours: &Option<String>, theirs: &str| {
            !ours.as_ref().is_some_and(|ours| lacks_name(ours, theirs))
        };
        Ok(ours
            .iter()
            .zip(theirs)
            .map(|(ours, theirs)| theirs.filter(|it| is_comparable(ours, it)))
            .collect())
    }

    /// Those of our opcodes that are named after theirs and have an encoding.
    fn mnemonics(&self) -> Result<Vec<String>> {
        let mut describe = Command::new(&self.ours);
        let rows = process::succeed(describe.args(["--mcpu=rv64gc", "--describe"]))?;
        let rows = rows.lines().filter(|row| !row.contains("Pseudo")).map(mnemonic);
        let names = rows.filter(|name| !SECOND_FORMS.contains(name));
        Ok(names.map(|name| name.to_lowercase().replace('_', ".")).collect())
    }
}

/// Both programs print a line for each that they accept, and the number of each that they refuse.
fn answers(command: &Command, lines: &[String]) -> Result<Answers> {
    let output = converse(&mut process::limited(command), &(lines.join("\n") + "\n"))?;
    let (listing, errors) = (String::from_utf8(output.stdout)?, String::from_utf8(output.stderr)?);
    let number = |error: &str| error.strip_prefix("<stdin>:")?.split(':').next()?.parse().ok();
    let refused: HashSet<usize> = errors.lines().filter_map(number).collect();
    let accepted = Vec::from_iter(listing.lines().filter(|line| line.contains("encoding:")));
    ensure!(
        accepted.len() + refused.len() == lines.len(),
        "{command:?} did not give one answer to each line\n{errors:.2000}"
    );
    let mut accepted =
        accepted.into_iter().map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
    let answer = |number| if refused.contains(&number) { None } else { accepted.next() };
    Ok((1..=lines.len()).map(answer).collect())
}

fn mnemonic(answer: &str) -> &str {
    answer.split(' ').next().unwrap_or(answer)
}

fn text(answer: &str) -> &str {
    answer.split(" #").next().unwrap_or(answer)
}

/// Whether all that differs is a status register, which we give as a number.
fn lacks_name(ours: &str, theirs: &str) -> bool {
    let mut differing =
        ours.split([' ', ',']).zip(theirs.split([' ', ','])).filter(|(one, other)| one != other);
    let is_number = |word: &str| word.parse::<u16>().is_ok();
    let is_unnamed = |(ours, theirs)| is_number(ours) && !is_number(theirs);
    ours.starts_with("csr")
        && differing.next().is_some_and(is_unnamed)
        && differing.next().is_none()
}

fn is_beyond(answer: &str) -> bool {
    BEYOND_RV64GC.contains(&mnemonic(answer))
}
