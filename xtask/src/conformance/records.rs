//! `--print-records` and `--dump-json`, byte for byte.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::args::Args;
use super::tally::{Tally, Verdict};
use crate::cargo::{self, Profile};
use crate::llvm::{self, Input};
use crate::process;
use crate::workspace::workspace_root;

/// An action, and the words for its verdicts.
struct Dump {
    action: &'static str,
    same: &'static str,
    unfinished: &'static str,
    /// LLVM is not asked for more output than this.
    most_bytes: u64,
}

const RECORDS: Dump = Dump {
    action: "--print-records",
    same: "identical record dumps",
    unfinished: "on which LLVM crashes",
    most_bytes: u64::MAX,
};

const JSON: Dump = Dump {
    action: "--dump-json",
    same: "identical JSON dumps",
    unfinished: "JSON dumps that LLVM cannot finish in 8 GB",
    // LLVM takes 40 bytes of memory for each byte of JSON, and is slow to run out.
    most_bytes: 220_000_000,
};

pub(super) fn own(args: &Args) -> Result<Tally> {
    let root = workspace_root();
    let mut files = llvm::td_files(&root.join("codegen/records/tests/cases/language"))?;
    files.extend(["defs/tdgen/Prelude.td", "defs/amdgpu/AMDGPU.td"].map(|file| root.join(file)));
    check(args, files.iter().map(|file| llvm::tree_input(&root, file)))
}

pub(super) fn installed(args: &Args) -> Result<Tally> {
    let dir = args.llvm.installed_includes()?;
    check(args, llvm::td_files(&dir)?.iter().map(|file| llvm::tree_input(&dir, file)))
}

pub(super) fn targets(args: &Args) -> Result<Tally> {
    check(args, args.targets()?)
}

pub(super) fn tree(args: &Args) -> Result<Tally> {
    let (tree, targets) = (args.llvm.source()?, args.llvm.targets()?);
    let language_tests = tree.join("llvm/test/TableGen");
    let mut files = llvm::td_files(tree)?;
    files.retain(|file| {
        !file.starts_with(&language_tests) && targets.iter().all(|target| target.root != *file)
    });
    check(args, files.iter().map(|file| llvm::tree_input(tree, file)))
}

fn check(args: &Args, inputs: impl IntoIterator<Item = Input>) -> Result<Tally> {
    let programs = Programs::find(args)?;
    let inputs: Vec<_> = inputs.into_iter().filter(|input| args.wants(&input.name)).collect();
    Tally::of_each(&inputs, |input| programs.compare(input))
}

pub(super) struct Programs {
    tdgen: PathBuf,
    tblgen: PathBuf,
}

/// How a run ended.
enum Answer {
    Output(File),
    Refusal(String),
    Crash(String),
}

impl Programs {
    pub(super) fn find(args: &Args) -> Result<Self> {
        Ok(Programs {
            tdgen: cargo::binary("tdgen-cli", "tdgen", Profile::Dev)?,
            tblgen: args.llvm.program("llvm-tblgen")?,
        })
    }

    /// Compares the record dumps of `input` and then, if they agree, its JSON.
    pub(super) fn compare(&self, input: &Input) -> Result<Vec<Verdict>> {
        let mut verdicts = vec![self.compare_dump(input, &RECORDS)?];
        if matches!(verdicts[0], Verdict::Agrees(words) if words == RECORDS.same) {
            verdicts.push(self.compare_dump(input, &JSON)?);
        }
        Ok(verdicts)
    }

    fn compare_dump(&self, input: &Input, dump: &Dump) -> Result<Verdict> {
        let &Dump { action, same, unfinished, most_bytes } = dump;
        let ours = answer(&self.tdgen, input, action)?;
        if let Answer::Output(output) = &ours
            && output.metadata()?.len() > most_bytes
        {
            return Ok(Verdict::Excused(unfinished));
        }
        let differs = |how: String| Verdict::Differs(format!("{} {action}: {how}", input.name));
        Ok(match (ours, answer(&self.tblgen, input, action)?) {
            (Answer::Crash(errors), _) => differs(format!("tdgen crashes\n{errors}")),
            (_, Answer::Crash(_)) => Verdict::Excused(unfinished),
            (Answer::Output(ours), Answer::Output(theirs)) => {
                first_difference(ours, theirs)?.map_or(Verdict::Agrees(same), differs)
            }
            (Answer::Refusal(ours), Answer::Output(_)) => {
                differs(format!("only tdgen refuses it\n{ours}"))
            }
            (Answer::Output(_), Answer::Refusal(theirs)) => {
                differs(format!("only LLVM refuses it\n{theirs}"))
            }
            (Answer::Refusal(ours), Answer::Refusal(theirs)) => match llvm_error_line(&theirs) {
                None => Verdict::Agrees("refused by both, by LLVM without a place"),
                Some(line) if tdgen_error_line(&ours) == Some(line) => {
                    Verdict::Agrees("refused by both, on the same line")
                }
                Some(_) => {
                    differs(format!("the first errors are on different lines\n{ours}\n{theirs}"))
                }
            },
        })
    }
}

fn answer(program: &Path, input: &Input, action: &str) -> Result<Answer> {
    /// Enough for the first error.
    const LINES: usize = 12;

    let mut stdout = tempfile::tempfile()?;
    let mut command = process::limited(&input.command(program, action));
    let output = command.stdout(stdout.try_clone()?).output()?;
    stdout.rewind()?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    let errors = stderr.lines().skip_while(|line| {
        !line.starts_with("error") && !line.contains(": error: ") && !line.contains("panicked")
    });
    let errors = errors.take(LINES).collect::<Vec<_>>().join("\n");
    Ok(match output.status.code() {
        Some(0) => Answer::Output(stdout),
        Some(1) => Answer::Refusal(errors),
        _ => Answer::Crash(errors),
    })
}

/// `FILE:LINE` out of `FILE:LINE:COLUMN`.
fn without_column(place: &str) -> Option<&str> {
    place.rsplit_once(':').filter(|(_, column)| column.parse::<u32>().is_ok()).map(|(rest, _)| rest)
}

fn llvm_error_line(errors: &str) -> Option<&str> {
    without_column(errors.lines().next()?.split_once(": error: ")?.0)
}

fn tdgen_error_line(errors: &str) -> Option<&str> {
    without_column(errors.lines().find_map(|line| line.trim_start().strip_prefix("--> "))?)
}

/// The text around the first byte that differs.
fn first_difference(ours: File, theirs: File) -> Result<Option<String>> {
    const CONTEXT: usize = 150;
    let [mut ours, mut theirs] = [ours, theirs].map(|file| BufReader::with_capacity(1 << 20, file));
    loop {
        let (a, b) = (ours.fill_buf()?, theirs.fill_buf()?);
        let length = a.len().min(b.len());
        if a.is_empty() && b.is_empty() {
            return Ok(None);
        }
        if length == 0 || a[..length] != b[..length] {
            let at = std::iter::zip(a, b).take_while(|(a, b)| a == b).count();
            let around = |text: &[u8]| {
                text[at.saturating_sub(CONTEXT)..text.len().min(at + CONTEXT)]
                    .escape_ascii()
                    .to_string()
            };
            return Ok(Some(format!(
                "the outputs differ\ntdgen: {}\nLLVM:  {}",
                around(a),
                around(b)
            )));
        }
        ours.consume(length);
        theirs.consume(length);
    }
}
