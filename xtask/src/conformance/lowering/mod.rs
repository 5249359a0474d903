//! `amdgpu-lower` against `llc`, for the atomic that it chooses and the code around
//! that, and against `llvm-mc`, for all that it prints.

mod cases;
mod ir;
mod rules;

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;

use self::cases::{Case, Form};
use super::args::Args;
use super::tally::{Tally, Verdict};
use crate::cargo::{self, Profile};
use crate::mc::{Assembled, Mc, PROCESSORS, file_of, is_atomic};
use crate::process::{limited, succeed};

/// The programs, and the processor that they are asked about.
struct Tools<'a> {
    lower: &'a Path,
    llc: &'a Path,
    mc: &'a Mc,
    processor: &'a str,
}

/// Whether `llc` may turn the lanes' atomics into one.
#[derive(Clone, Copy, PartialEq)]
enum Optimizer {
    Off,
    On,
}

pub(super) fn check(args: &Args) -> Result<Tally> {
    let lower = &cargo::binary("amdgpu-backend", "amdgpu-lower", Profile::Dev)?;
    let (llc, mc) = (&args.llvm.program("llc")?, &Mc::llvm(args.llvm.program("llvm-mc")?));
    let wanted = Vec::from_iter(PROCESSORS.into_iter().filter(|name| args.wants(name)));
    Tally::of_each(&wanted, |&processor| {
        Tools { lower, llc, mc, processor }.compare(args.seed).context(processor)
    })
}

impl Tools<'_> {
    fn compare(&self, seed: u64) -> Result<Vec<Verdict>> {
        let cases = cases::for_llc(self.processor);
        let (mut verdicts, mut printed) = (Vec::new(), Vec::new());
        for (case, theirs) in cases.iter().zip(self.compile(&cases, Optimizer::Off)?) {
            let ours = self.lower(&case.options())?;
            verdicts.push(self.judge(case, ours.as_deref(), first_atomic(&theirs)?));
            verdicts.extend(self.judge_waits("llc", &theirs));
            printed.extend(ours);
        }
        for options in cases::at_random(&mut Rng::with_seed(seed)) {
            printed.extend(self.lower(&options)?);
        }
        let waits = |code: &Vec<Assembled>| self.judge_waits("amdgpu-lower", &texts(code));
        verdicts.extend(printed.iter().filter_map(waits));
        verdicts.extend(self.compare_reductions()?);
        let printed = printed.into_iter().flatten().collect();
        verdicts.extend(self.assemble(printed)?);
        Ok(verdicts)
    }

    /// We must reduce nothing that `llc` leaves to each lane.
    fn compare_reductions(&self) -> Result<Vec<Verdict>> {
        let (cases, mut verdicts) = (cases::uniform(self.processor), Vec::new());
        for (case, theirs) in cases.iter().zip(self.compile(&cases, Optimizer::On)?) {
            let ours = self.lower(&case.options())?.context("a uniform addition was refused")?;
            verdicts.push(match (rules::is_reduced(&texts(&ours)), rules::is_reduced(&theirs)) {
                (true, true) => Verdict::Agrees("uniform atomics are reduced, as by llc"),
                (false, false) => Verdict::Agrees("uniform atomics are not reduced, nor by llc"),
                (false, true) => Verdict::Excused("uniform atomics are reduced by llc alone"),
                (true, false) => Verdict::Differs(format!(
                    "{} {}: llc does not reduce it",
                    self.processor,
                    case.options()
                )),
            });
        }
        Ok(verdicts)
    }

    fn judge_waits(&self, author: &str, code: &[String]) -> Option<Verdict> {
        (self.processor == "gfx1200").then(|| match rules::early_scalar_read(code) {
            None => Verdict::Agrees("sequences, ours and llc's, wait for their scalar results"),
            Some(line) => {
                Verdict::Differs(format!("{author} has no wait before `{line}` in {code:#?}"))
            }
        })
    }

    /// `None` if it says that the processor cannot.
    fn lower(&self, options: &str) -> Result<Option<Vec<Assembled>>> {
        let output = Command::new(self.lower)
            .args(["--show-encoding", "--mcpu", self.processor])
            .args(options.split_whitespace())
            .output()?;
        let message = String::from_utf8_lossy(&output.stderr);
        ensure!(matches!(output.status.code(), Some(0 | 1)), "amdgpu-lower {options}: {message}");
        let lines = str::from_utf8(&output.stdout)?.lines().filter_map(Assembled::parse);
        Ok(output.status.success().then(|| lines.collect()))
    }

    /// The lines that `llc` makes of each case.
    fn compile(&self, cases: &[Case], optimizer: Optimizer) -> Result<Vec<Vec<String>>> {
        let (buffers, rest): (Vec<_>, Vec<_>) = (cases.iter().enumerate())
            .partition(|(_, case)| matches!(case.form, Form::UniformPointer));
        let mut code = BTreeMap::new();
        for (cases, features) in [(buffers, "-flat-for-global"), (rest, "")] {
            let functions =
                cases.iter().map(|(name, case)| ir::function(*name, case, self.processor));
            let module = file_of(&Vec::from_iter(functions.chain([ir::METADATA.to_owned()])))?;
            let mut llc = Command::new(self.llc);
            llc.args(["-mtriple=amdgcn", "-o", "-"]);
            llc.args(
                (optimizer == Optimizer::Off).then_some("-amdgpu-atomic-optimizer-strategy=None"),
            );
            llc.args([format!("-mcpu={}", self.processor), format!("-mattr={features}")]);
            code.extend(lines_by_function(&succeed(&mut limited(llc.arg(module.path())))?));
        }
        ensure!(code.len() == cases.len(), "llc left out some functions");
        Ok(code.into_values().collect())
    }

    fn judge(&self, case: &Case, ours: Option<&[Assembled]>, theirs: &str) -> Verdict {
        let ours = ours.and_then(|code| code.iter().find(|line| is_atomic(&line.text)));
        let loops = theirs.contains("_cmp") && case.operation.ours != "cmpswap";
        match ours.map(|line| line.text.as_str()) {
            Some(ours) if shape(ours, case.offset) == shape(theirs, case.offset) => {
                Verdict::Agrees("atomics are those that llc chooses")
            }
            None if loops => Verdict::Agrees("atomics are missing, and llc loops instead"),
            None if case.form == Form::Flat && theirs.starts_with("global_") => {
                Verdict::Excused("flat atomics are missing, and llc branches on the address space")
            }
            Some(_)
                if case.form == Form::ScalarBase && case.offset < 0 && theirs.contains(", off") =>
            {
                Verdict::Excused("offsets make llc leave the scalar-base form")
            }
            ours => Verdict::Differs(format!(
                "{} {}\nours: {}\nllc:  {theirs}",
                self.processor,
                case.options(),
                ours.unwrap_or("refused")
            )),
        }
    }

    fn assemble(&self, mut ours: Vec<Assembled>) -> Result<Vec<Verdict>> {
        ours.sort_by(|a, b| a.text.cmp(&b.text));
        ours.dedup();
        let lines = Vec::from_iter(ours.iter().map(|line| line.text.clone()));
        let pairs = ours.into_iter().zip(self.mc.assemble(self.processor, &lines)?);
        let verdict = |(ours, theirs): (Assembled, _)| match Some(&ours) == Option::as_ref(&theirs)
        {
            true => Verdict::Agrees("distinct lines get the same text and bytes from llvm-mc"),
            false => {
                Verdict::Differs(format!("{}: llvm-mc differs on {}", self.processor, ours.text))
            }
        };
        Ok(pairs.map(verdict).collect())
    }
}

/// The lines of each function, by the number in its name.
fn lines_by_function(assembly: &str) -> BTreeMap<usize, Vec<String>> {
    let (mut code, mut function) = (BTreeMap::<_, Vec<_>>::new(), None);
    for line in assembly.lines().filter_map(|line| line.split(';').next()).map(str::trim) {
        let label = line.strip_prefix('f').and_then(|label| label.strip_suffix(':'));
        function = label.and_then(|number| number.parse().ok()).or(function);
        if let Some(function) = function {
            code.entry(function).or_default().push(line.to_owned());
        }
    }
    code
}

fn first_atomic(code: &[String]) -> Result<&String> {
    let is_load = |line: &str| line.starts_with("ds_read") || line.starts_with("ds_load");
    let atomic = code.iter().find(|line| is_atomic(line) && !is_load(line));
    atomic.context("one of llc's functions has no atomic")
}

fn texts(code: &[Assembled]) -> Vec<String> {
    code.iter().map(|line| line.text.clone()).collect()
}

/// An atomic with only the kinds and widths of its registers, and with its offset only if that is
/// the whole of `offset`. `llc` folds part of one that does not fit, and may put the rest in a
/// buffer's scalar offset.
fn shape(line: &str, offset: i64) -> Vec<String> {
    let whole = format!("offset:{offset}");
    let words = line.split([' ', ',']).filter(|word| !word.is_empty());
    let words = words.filter(|&word| !word.starts_with("offset:") || word == whole);
    let shape = |word: &str| {
        let (kind, numbers) = word.split_at(word.find(|c: char| c.is_ascii_digit())?);
        let numbers = numbers.trim_end_matches(']');
        let (first, last) = numbers.split_once(':').unwrap_or((numbers, numbers));
        let width = last.parse::<u32>().ok()? - first.parse::<u32>().ok()? + 1;
        match kind.trim_matches('[') {
            "" | "s" => Some(format!("{width} scalar")),
            "v" => Some(format!("{width} vector")),
            _ => None,
        }
    };
    let words = words.map(|word| if word == "null" { "0" } else { word });
    words.map(|word| shape(word).unwrap_or_else(|| word.to_owned())).collect()
}
