//! Runs an assembler on many inputs at once, and gives each input its answer.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::cargo::{self, Profile};
use crate::process::limited;

/// Stands between inputs, to tell which output belongs to which.
const DIVIDER: &str = "ds_xor_b32 v251, v252 offset:54321";

/// `llvm-mc`, or `amdgpu-mc`, which reads and prints the same.
pub(crate) struct Mc {
    program: PathBuf,
    options: &'static [&'static str],
}

#[derive(Clone, PartialEq)]
pub(crate) struct Assembled {
    pub text: String,
    pub bytes: Vec<u8>,
}

struct Output {
    printed: String,
    /// The numbers of the lines that got errors.
    refused: BTreeSet<usize>,
}

impl Mc {
    pub(crate) fn ours(profile: Profile) -> Result<Self> {
        Ok(Self { program: cargo::binary("amdgpu-backend", "amdgpu-mc", profile)?, options: &[] })
    }

    pub(crate) fn llvm(program: PathBuf) -> Self {
        Self { program, options: &["--triple=amdgcn"] }
    }

    pub(crate) fn command(&self, processor: &str, action: &str, input: &Path) -> Command {
        let mut command = Command::new(&self.program);
        command.args(self.options).arg(format!("--mcpu={processor}")).arg(action).arg(input);
        command
    }

    /// For each line, its instruction, or `None` if it is refused.
    pub(crate) fn assemble(
        &self,
        processor: &str,
        lines: &[String],
    ) -> Result<Vec<Option<Assembled>>> {
        let divided = Vec::from_iter(lines.iter().map(|line| format!("{line}\n{DIVIDER}")));
        let output = self.run(processor, "--show-encoding", &divided)?;
        let Output { printed, refused } =
            output.with_context(|| format!("{} crashed", self.program.display()))?;
        let printed = Vec::from_iter(printed.lines().filter_map(Assembled::parse));
        let groups = Vec::from_iter(printed.split(|made| made.text == DIVIDER));
        ensure!(groups.len() == lines.len() + 1, "lines and answers do not pair up");
        // llvm-mc prints some lines in spite of their errors.
        let answer = |index: usize| {
            groups[index].first().filter(|_| !refused.contains(&(2 * index + 1))).cloned()
        };
        Ok((0..lines.len()).map(answer).collect())
    }

    /// For each string of bytes, the instructions that are found in it, or `None` if it crashes.
    pub(crate) fn disassemble(
        &self,
        processor: &str,
        inputs: &[Vec<u8>],
    ) -> Result<Vec<Option<Vec<String>>>> {
        let output = self.run(processor, "--show-encoding", &[DIVIDER.to_owned()])?;
        let divider = output.and_then(|output| output.printed.lines().find_map(Assembled::parse));
        let divider = hex(&divider.context("the divider does not assemble")?.bytes, "0x", ",");
        let line = |bytes: &Vec<u8>| format!("[{}] [{divider}]", hex(bytes, "0x", ","));
        self.disassemble_lines(processor, &Vec::from_iter(inputs.iter().map(line)))
    }

    /// After a crash, halves the lines until it has those that are to blame.
    fn disassemble_lines(
        &self,
        processor: &str,
        lines: &[String],
    ) -> Result<Vec<Option<Vec<String>>>> {
        let Some(Output { printed, .. }) = self.run(processor, "--disassemble", lines)? else {
            if lines.len() == 1 {
                return Ok(vec![None]);
            }
            let halves = lines.chunks(lines.len().div_ceil(2));
            let answers = halves.map(|half| self.disassemble_lines(processor, half));
            return Ok(answers.collect::<Result<Vec<_>>>()?.concat());
        };
        let printed = Vec::from_iter(printed.lines().map(|line| line.trim().to_owned()));
        let mut answers =
            Vec::from_iter(printed.split(|line| line == DIVIDER).map(|one| Some(one.to_vec())));
        answers.pop();
        ensure!(answers.len() == lines.len(), "inputs and answers do not pair up");
        Ok(answers)
    }

    /// `None` if it crashes.
    fn run(&self, processor: &str, action: &str, lines: &[String]) -> Result<Option<Output>> {
        let input = file_of(lines)?;
        let output = limited(&self.command(processor, action, input.path())).output()?;
        if !matches!(output.status.code(), Some(0 | 1)) {
            return Ok(None);
        }
        let place = format!("{}:", input.path().display());
        let messages = String::from_utf8_lossy(&output.stderr);
        let errors = messages.lines().filter(|message| message.contains(": error: "));
        let numbers =
            errors.filter_map(|error| error.strip_prefix(&place)?.split(':').next()?.parse().ok());
        Ok(Some(Output { printed: String::from_utf8(output.stdout)?, refused: numbers.collect() }))
    }
}

impl Assembled {
    pub(crate) fn parse(line: &str) -> Option<Self> {
        let (text, bytes) = line.split_once("; encoding: [")?;
        let byte = |text: &str| u8::from_str_radix(text.trim_start_matches("0x"), 16).ok();
        // A symbol leaves letters in place of bytes.
        let bytes = bytes.trim_end_matches(']').split(',').map(byte).collect::<Option<_>>();
        Some(Self { text: text.trim().to_owned(), bytes: bytes.unwrap_or_default() })
    }
}

pub(crate) fn file_of(lines: &[String]) -> Result<NamedTempFile> {
    let mut file = NamedTempFile::new()?;
    file.write_all((lines.join("\n") + "\n").as_bytes())?;
    Ok(file)
}

pub(crate) fn hex(bytes: &[u8], prefix: &str, separator: &str) -> String {
    Vec::from_iter(bytes.iter().map(|byte| format!("{prefix}{byte:02x}"))).join(separator)
}
