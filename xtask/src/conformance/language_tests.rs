//! LLVM's own tests of the language, as inputs.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;

use super::args::Args;
use super::records::Programs;
use super::tally::Tally;
use crate::llvm::{self, Input};

pub(super) fn check(args: &Args) -> Result<Tally> {
    let tree = args.llvm.source()?;
    let dir = tree.join("llvm/test/TableGen");
    let mut inputs = Vec::new();
    for file in llvm::td_files(&dir)? {
        for macros in macro_sets(&file)? {
            let mut name = file.strip_prefix(&dir)?.display().to_string();
            name.extend(macros.iter().map(|name| format!(" -D{name}")));
            let mut input = Input { name, macros, ..llvm::tree_input(tree, &file) };
            input.include_dirs.extend([dir.join("Common"), tree.join("llvm/lib/Target")]);
            inputs.extend(args.wants(&input.name).then_some(input));
        }
    }
    let programs = Programs::find(args)?;
    Tally::of_each(&inputs, |input| programs.compare(input))
}

/// No macros, and the macros of each of the file's RUN lines.
fn macro_sets(file: &Path) -> Result<BTreeSet<Vec<String>>> {
    let bytes = std::fs::read(file)?;
    let text = String::from_utf8_lossy(&bytes);
    let commands = text.lines().filter_map(|line| Some(line.split_once("RUN:")?.1));
    let commands =
        commands.collect::<Vec<_>>().join("\n").replace("\\\n", " ").replace("-D ", "-D");
    let macros_of = |command: &str| {
        let before_checker = command.split("FileCheck").next().unwrap_or(command);
        before_checker
            .split_whitespace()
            .filter_map(|word| word.strip_prefix("-D"))
            .map(str::to_owned)
            .collect()
    };
    Ok(commands.lines().map(macros_of).chain([Vec::new()]).collect())
}
