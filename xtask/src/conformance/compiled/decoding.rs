//! The hook-free decoder against `llvm-mc`, on the inputs of LLVM's disassembler tests.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt, fs,
    path::Path,
    process::Command,
};

use anyhow::{Result, ensure};

use super::{
    scratch::Scratch,
    setups::{Options, Setup},
};
use crate::mc::hex;

/// Why the two may name different opcodes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Miss {
    Refused,
    Rewritten,
    Unknown,
}

impl Miss {
    /// `ours` is the decoder's choice, then every opcode whose fixed bits fit.
    fn of(llvms: &str, ours: &[&str]) -> Option<Self> {
        match ours {
            [] => Some(Self::Unknown),
            [chosen, ..] if *chosen == llvms => None,
            _ if ours.contains(&llvms) => Some(Self::Refused),
            _ => Some(Self::Rewritten),
        }
    }

    fn cause(self) -> &'static str {
        match self {
            Self::Refused => "LLVM's opcode fits too, but comes after one that its C++ passes over",
            Self::Rewritten => "LLVM's opcode does not fit: its C++ changes the bits or the opcode",
            Self::Unknown => "no opcode fits: its C++ changes the bits first",
        }
    }
}

/// How often the two agree.
#[derive(Default)]
pub(super) struct Score {
    inputs: usize,
    /// For each cause, how often LLVM named each opcode and the decoder another.
    misses: BTreeMap<Miss, BTreeMap<(String, String), usize>>,
}

impl Score {
    pub(super) fn percent(&self) -> f64 {
        let misses: usize = self.misses.values().flat_map(BTreeMap::values).sum();
        100.0 * (self.inputs - misses) as f64 / self.inputs as f64
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "llvm-mc's opcode for {:.2}% of {} inputs", self.percent(), self.inputs)?;
        for (miss, pairs) in &self.misses {
            write!(f, "\n    {:6} {}", pairs.values().sum::<usize>(), miss.cause())?;
            let mut commonest = Vec::from_iter(pairs);
            commonest.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
            for ((llvms, ours), count) in commonest.into_iter().take(3) {
                write!(f, "\n           {count} times {llvms}, where tdgen has {ours}")?;
            }
        }
        Ok(())
    }
}

/// Compares the two on every line of bytes under `tests`, with each `RUN` line's options.
pub(super) fn compare(
    scratch: &Scratch<'_>,
    llvm_mc: &Path,
    tests: &Path,
    setup: fn(&Options) -> Setup,
) -> Result<Score> {
    let (mut questions, mut llvms) = (String::new(), Vec::new());
    for (options, inputs) in read_tests(tests)? {
        questions += &format!("{}\n", setup(&options).line(&options));
        let inputs = Vec::from_iter(inputs.iter().map(Vec::as_slice));
        for (bytes, opcode) in ask_llvm(llvm_mc, &options, &inputs)? {
            questions += &format!("{}\n", hex(bytes, "", " "));
            llvms.push(opcode);
        }
    }
    ensure!(!llvms.is_empty(), "llvm-mc decoded nothing under {}", tests.display());

    let mut score = Score { inputs: llvms.len(), ..Score::default() };
    for (llvms, answer) in llvms.into_iter().zip(scratch.identify(&questions)?) {
        let ours = Vec::from_iter(answer.split_whitespace());
        if let Some(miss) = Miss::of(&llvms, &ours) {
            let ours = ours.first().unwrap_or(&"nothing").to_string();
            *score.misses.entry(miss).or_default().entry((llvms, ours)).or_default() += 1;
        }
    }
    Ok(score)
}

fn read_tests(dir: &Path) -> Result<BTreeMap<Options, BTreeSet<Vec<u8>>>> {
    let mut inputs = BTreeMap::<_, BTreeSet<_>>::new();
    for entry in walkdir::WalkDir::new(dir) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let text = String::from_utf8_lossy(&fs::read(entry.path())?).replace("\\\n", " ");
            let is_assembly = entry.path().extension().is_some_and(|end| end == "s");
            let bytes_of = if is_assembly { expected_encoding } else { byte_line };
            let lines = Vec::from_iter(text.lines().filter_map(bytes_of));
            for options in text.lines().filter_map(run_options) {
                inputs.entry(options).or_default().extend(lines.iter().cloned());
            }
        }
    }
    Ok(inputs)
}

fn byte_line(line: &str) -> Option<Vec<u8>> {
    let words =
        line.split('#').next()?.split([' ', '\t', ',', '[', ']']).filter(|word| !word.is_empty());
    let bytes = words.map(|word| u8::from_str_radix(word.strip_prefix("0x")?, 16).ok());
    bytes.collect::<Option<Vec<_>>>().filter(|bytes| !bytes.is_empty())
}

fn expected_encoding(line: &str) -> Option<Vec<u8>> {
    byte_line(line.split_once("encoding:")?.1)
}

fn run_options(line: &str) -> Option<Options> {
    let command = line.split_once("RUN:")?.1.split_once("llvm-mc")?.1.split('|').next()?;
    let words =
        command.split([' ', '=', '"', '\'']).filter(|word| !["", "#", "//", "RUN:"].contains(word));
    let mut options = Options::default();
    for pair in Vec::from_iter(words).windows(2) {
        match pair[0].trim_start_matches('-') {
            "triple" => pair[1].clone_into(&mut options.triple),
            "mcpu" => pair[1].clone_into(&mut options.cpu),
            "mattr" if options.features.is_empty() => pair[1].clone_into(&mut options.features),
            "mattr" => options.features += &format!(",{}", pair[1]),
            _ => {}
        }
    }
    (!options.triple.is_empty()).then_some(options)
}

/// The inputs that `llvm-mc` takes without complaint, each with the opcode that it starts with.
fn ask_llvm<'a>(
    llvm_mc: &Path,
    options: &Options,
    inputs: &[&'a [u8]],
) -> Result<Vec<(&'a [u8], String)>> {
    if inputs.is_empty() {
        return Ok(Vec::new());
    }
    let mut command = Command::new(llvm_mc);
    command.args(["--disassemble", "--show-inst", "--triple", &options.triple]);
    command.args([format!("--mcpu={}", options.cpu), format!("--mattr={}", options.features)]);
    let text: String =
        inputs.iter().map(|bytes| format!("[{}]\n", hex(bytes, "0x", " "))).collect();
    let output = crate::process::converse(&mut command, &text)?;

    let (stdout, stderr) =
        (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    let faulted = stderr
        .lines()
        .filter_map(|line| line.strip_prefix("<stdin>:")?.split(':').next()?.parse().ok());
    let faulted: BTreeSet<usize> = faulted.collect();
    if !faulted.is_empty() {
        let valid = (1..).zip(inputs).filter(|(line, _)| !faulted.contains(line));
        return ask_llvm(llvm_mc, options, &Vec::from_iter(valid.map(|(_, &bytes)| bytes)));
    }
    let opcodes =
        stdout.split("<MCInst #").skip(1).filter_map(|rest| rest.split([' ', '>', '\n']).nth(1));
    let opcodes = Vec::from_iter(opcodes.map(str::to_owned));
    if opcodes.len() == inputs.len() || inputs.len() == 1 {
        return Ok(inputs.iter().copied().zip(opcodes).collect());
    }
    // Some line holds several instructions, so the answers no longer line up.
    let (first, second) = inputs.split_at(inputs.len() / 2);
    Ok([ask_llvm(llvm_mc, options, first)?, ask_llvm(llvm_mc, options, second)?].concat())
}
