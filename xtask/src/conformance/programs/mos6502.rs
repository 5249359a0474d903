//! `examples/mos6502` against cc65's assembler.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use fastrand::Rng;

use super::super::{
    args::Args,
    tally::{Tally, Verdict},
};
use super::same;
use crate::cargo::{self, Profile};
use crate::mos6502::{self, EXAMPLE, ORIGIN};
use crate::process;
use crate::workspace::workspace_root;

/// All but the branches, which only the programs have.
const MNEMONICS: &str = "adc and asl bit brk clc cld cli clv cmp cpx cpy dec dex dey eor inc inx iny jmp jsr \
    lda ldx ldy lsr nop ora pha php pla plp rol ror rti rts sbc sec sed sei sta stx sty tax tay tsx txa txs tya";

const OPERANDS: [&str; 20] = [
    "",
    "a",
    "#$7f",
    "#%101",
    "#256",
    "$12",
    "$12,x",
    "$12,y",
    "a:$12",
    "a:$1234",
    "010",
    "a:$12,x",
    "$1234",
    "$1234,x",
    "$1234,Y",
    "($12,x)",
    "($12),y",
    "($1234)",
    "($1234),y",
    "$12345",
];

/// Has the linker put all code in one file, from `--start-addr`.
const LAYOUT: &str = r#"
    MEMORY { M: file = %O, start = %S, size = $10000; Z: file = "", start = 0, size = $100; }
    SEGMENTS { CODE: load = M; BSS: load = Z, type = bss; }"#;

struct Job {
    tdgen: PathBuf,
    dir: tempfile::TempDir,
}

pub(crate) fn check(args: &Args) -> Result<Tally> {
    let job = Job {
        tdgen: cargo::binary("tdgen-cli", "tdgen", Profile::Dev)?,
        dir: tempfile::tempdir()?,
    };
    fs::write(job.dir.path().join("layout.cfg"), LAYOUT)?;
    let forms =
        MNEMONICS.split(' ').flat_map(|name| OPERANDS.map(|operand| format!("{name} {operand}\n")));
    let (forms, mut tally) = (Vec::from_iter(forms), Tally::default());

    fs::write(job.dir.path().join("program.s"), forms.concat())?;
    let ours = job.refused(mos6502::assembler(&job.tdgen).arg("program.s"), "program.s:", ':')?;
    let theirs = job.refused(Command::new("ca65").arg("program.s"), "program.s(", ')')?;
    tally.extend((1..).zip(&forms).map(|(line, form)| {
        match (ours.contains(&line), theirs.contains(&line)) {
            (true, true) => Verdict::Agrees("lines are refused by both"),
            (false, false) => Verdict::Agrees("lines are taken by both"),
            (is_ours, _) => Verdict::Differs(format!(
                "only {} refuses {form}",
                if is_ours { "tdgen" } else { "ca65" }
            )),
        }
    }));

    let taken =
        (1..).zip(&forms).filter(|(line, _)| !ours.contains(line) && !theirs.contains(line));
    let programs = [
        ("every form", taken.map(|(_, form)| &**form).collect()),
        ("a random program", mos6502::random_program(3_000, &mut Rng::with_seed(args.seed))),
        ("primes.s", fs::read_to_string(workspace_root().join(EXAMPLE).join("primes.s"))?),
    ];
    for (name, text) in programs {
        tally.extend([same(
            name,
            "images are equal",
            &job.our_image(&text)?,
            &job.their_image(&text)?,
        )]);
    }
    Ok(tally)
}

impl Job {
    /// The lines that have errors. Each error has its line's number between `before` and `after`.
    fn refused(
        &self,
        assembler: &mut Command,
        before: &str,
        after: char,
    ) -> Result<BTreeSet<usize>> {
        let errors = String::from_utf8(assembler.current_dir(&self.dir).output()?.stderr)?;
        let number = |error: &str| error.strip_prefix(before)?.split(after).next()?.parse().ok();
        Ok(errors
            .lines()
            .filter(|line| line.to_lowercase().contains("error"))
            .filter_map(number)
            .collect())
    }

    fn our_image(&self, text: &str) -> Result<Vec<u8>> {
        let mut tdgen = mos6502::assembler(&self.tdgen);
        self.image(tdgen.args(["--filetype=bin", "--base-address", &ORIGIN.to_string()]), text)
    }

    fn their_image(&self, text: &str) -> Result<Vec<u8>> {
        let mut cl65 = Command::new("cl65");
        cl65.args(["-t", "none", "-C", "layout.cfg", "--start-addr", &ORIGIN.to_string()]);
        self.image(&mut cl65, &text.replace(".text", ".code"))
    }

    fn image(&self, assembler: &mut Command, text: &str) -> Result<Vec<u8>> {
        let dir: &Path = self.dir.path();
        fs::write(dir.join("program.s"), text)?;
        process::succeed(assembler.current_dir(dir).args(["-o", "image", "program.s"]))?;
        Ok(fs::read(dir.join("image"))?)
    }
}
