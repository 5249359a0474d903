//! `riscv-mc --objdump` against `llvm-objdump -d`.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::super::{args::Args, tally::Tally};
use super::same;
use crate::cargo::{self, Profile};
use crate::process;
use crate::riscv::SYSROOT;

const FILES: [&str; 5] =
    ["libc.so.6", "libm.so.6", "libstdc++.so.6", "ld-linux-riscv64-lp64d.so.1", "crt1.o"];

pub(crate) fn check(args: &Args) -> Result<Tally> {
    let ours = cargo::binary("riscv-example", "riscv-mc", Profile::Dev)?;
    let theirs = args.llvm.program("llvm-objdump")?;
    Tally::of_each(&FILES, |name| {
        let file = Path::new(SYSROOT).join("lib").join(name);
        let list = |program, option| process::succeed(Command::new(program).arg(option).arg(&file));
        let (ours, theirs) = (list(&ours, "--objdump")?, list(&theirs, "-d")?);
        let (ours, theirs) = (Vec::from_iter(ours.lines()), Vec::from_iter(theirs.lines()));
        // Line by line, so that the tally counts them.
        let pairs =
            (0..ours.len().max(theirs.len())).map(|line| (ours.get(line), theirs.get(line)));
        Ok(pairs
            .map(|(ours, theirs)| same(name, "lines are equal", ours.as_slice(), theirs.as_slice()))
            .collect())
    })
}
