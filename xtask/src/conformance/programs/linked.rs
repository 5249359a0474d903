//! Compilers' output through `riscv-mc`, the linker and the emulator.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use object::{Object, ObjectSection};

use super::super::{
    args::Args,
    tally::{Tally, Verdict},
};
use super::same;
use crate::cargo::{self, Profile};
use crate::process;
use crate::riscv::{self, Assembler, CSMITH_FLAGS, Toolchain};
use crate::workspace::workspace_root;

const CSMITH_PROGRAMS: u64 = 24;

/// The programs take turns at these. Those without `-fPIE` are linked to a fixed address.
const STYLES: [&[&str]; 6] = [
    &["-fPIE", "-O0"],
    &["-fPIE", "-O2"],
    &["-fPIE", "-O1", "-g"],
    &["-fPIE", "-Os", "-ffunction-sections", "-fdata-sections"],
    &["-fno-pic", "-O3"],
    &["-fno-pic", "-O1", "-mcmodel=medany", "-march=rv64g"],
];

const COMPARED_SECTIONS: [&str; 6] =
    [".text", ".rodata", ".data", ".tdata", ".eh_frame", ".gcc_except_table"];

struct Job<'a> {
    args: &'a Args,
    tools: &'a Toolchain,
    dir: &'a Path,
}

pub(crate) fn check(args: &Args) -> Result<Tally> {
    let (tools, dir) = (Toolchain::find(&args.llvm, Profile::Dev)?, tempfile::tempdir()?);
    let job = Job { args, tools: &tools, dir: dir.path() };
    let first = args.seed * CSMITH_PROGRAMS;
    let mut tally = Tally::of_each(&Vec::from_iter(first..first + CSMITH_PROGRAMS), |&seed| {
        let style = STYLES[seed as usize % STYLES.len()];
        job.program(&riscv::csmith(seed, job.dir)?, &[style, &CSMITH_FLAGS].concat())
    })?;
    for style in STYLES {
        tally.extend(job.program(&sample("exceptions.cpp"), style)?);
    }
    tally.extend(job.written_by_hand()?);
    tally.extend([job.jit()?]);
    Ok(tally)
}

fn sample(name: &str) -> PathBuf {
    workspace_root().join("xtask/src/conformance/programs").join(name)
}

impl Job<'_> {
    /// It must print what it does on this machine.
    fn program(&self, source: &Path, flags: &[&str]) -> Result<Vec<Verdict>> {
        let (dir, name) =
            (tempfile::tempdir_in(self.dir)?, format!("{} {}", source.display(), flags.join(" ")));
        let assembly = dir.path().join("program.s");
        fs::write(&assembly, self.tools.compile(source, flags)?)?;
        let placement = if flags.contains(&"-fPIE") { "-pie" } else { "-no-pie" };
        let (ours, mut verdicts) = self.link_both(&name, &assembly, placement)?;
        verdicts.push(match self.native_output(source, dir.path())? {
            Some(expected) => same(
                &name,
                "programs print what they should",
                &[riscv::emulate(&ours)?],
                &[expected],
            ),
            None => Verdict::Excused("programs run for too long to be tried"),
        });
        Ok(verdicts)
    }

    /// The program that our object links to, and how it compares with that of `llvm-mc`.
    fn link_both(
        &self,
        name: &str,
        assembly: &Path,
        placement: &str,
    ) -> Result<(PathBuf, Vec<Verdict>)> {
        let link = |assembler| -> Result<_> {
            let program = assembly.with_extension(format!("{assembler:?}"));
            let object = assembly.with_extension("o");
            process::succeed(&mut self.tools.assemble(assembler, assembly, &object))?;
            self.tools.link(&[&object, placement.as_ref(), "-lstdc++".as_ref()], &program)?;
            Ok(program)
        };
        let (ours, theirs) = (link(Assembler::Ours)?, link(Assembler::Llvm)?);
        let mut verdicts = Vec::new();
        for section in COMPARED_SECTIONS {
            let (ours, theirs) = (contents(&ours, section)?, contents(&theirs, section)?);
            if !ours.is_empty() || !theirs.is_empty() {
                verdicts.push(same(
                    &format!("{section} of {name}"),
                    "linked sections are equal",
                    &ours,
                    &theirs,
                ));
            }
        }
        let (our_lines, their_lines) = (self.line_table(&ours)?, self.line_table(&theirs)?);
        if !our_lines.is_empty() || !their_lines.is_empty() {
            verdicts.push(same(
                &format!("the lines of {name}"),
                "line tables are equal",
                &our_lines,
                &their_lines,
            ));
        }
        Ok((ours, verdicts))
    }

    /// Its rows. They can be encoded in many ways.
    fn line_table(&self, program: &Path) -> Result<Vec<String>> {
        let mut dump = Command::new(self.args.llvm.program("llvm-dwarfdump")?);
        let table = process::succeed(dump.arg("--debug-line").arg(program))?;
        Ok(table.lines().filter(|line| line.starts_with("0x")).map(str::to_owned).collect())
    }

    /// `None` if it does not finish soon, as some of Csmith's do not.
    fn native_output(&self, source: &Path, dir: &Path) -> Result<Option<String>> {
        let (program, mut clang) = (dir.join("native"), Command::new(&self.tools.clang));
        process::succeed(
            clang.args(CSMITH_FLAGS).arg(source).args(["-lstdc++", "-o"]).arg(&program),
        )?;
        let output = Command::new("timeout").arg("1").arg(&program).output()?;
        Ok(output.status.success().then(|| String::from_utf8(output.stdout)).transpose()?)
    }

    /// The directives and pseudo instructions that compilers do not use.
    fn written_by_hand(&self) -> Result<Vec<Verdict>> {
        let assembly = self.dir.join("by_hand.s");
        fs::copy(sample("by_hand.s"), &assembly)?;
        Ok(self.link_both("by_hand.s", &assembly, "-no-pie")?.1)
    }

    fn jit(&self) -> Result<Verdict> {
        let (code, program) = (self.dir.join("jit.bin"), self.dir.join("jit"));
        process::succeed(
            Command::new(cargo::binary("riscv-example", "riscv-jit", Profile::Dev)?).arg(&code),
        )?;
        let definition = PathBuf::from(format!("-DCODE={code:?}"));
        self.tools.link(&[&sample("jit.c"), &definition], &program)?;
        let expected = format!("{}\n", 7 + (1..=100).sum::<u64>() * 0x1_0000_0001);
        Ok(same(
            "the JIT's function",
            "function from the JIT gives the right sum",
            &[riscv::emulate(&program)?],
            &[expected],
        ))
    }
}

/// Empty if there is no such section.
fn contents(program: &Path, section: &str) -> Result<Vec<u8>> {
    let bytes = fs::read(program)?;
    let file = object::File::parse(&*bytes)?;
    Ok(file
        .section_by_name(section)
        .map(|section| section.data())
        .transpose()?
        .unwrap_or_default()
        .to_vec())
}
