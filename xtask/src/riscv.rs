//! The programs that compile, assemble, link and run code for RV64GC on Linux.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::cargo::{self, Profile};
use crate::llvm::Llvm;
use crate::process;

/// Where Debian puts the libraries of the target.
pub(crate) const SYSROOT: &str = "/usr/riscv64-linux-gnu";

/// What a compiler needs for a program of Csmith's.
pub(crate) const CSMITH_FLAGS: [&str; 2] = ["-w", "-I/usr/include/csmith"];

#[derive(Clone, Copy, Debug)]
pub(crate) enum Assembler {
    Ours,
    Llvm,
    Gnu,
}

pub(crate) struct Toolchain {
    pub riscv_mc: PathBuf,
    pub clang: PathBuf,
    llvm_mc: PathBuf,
}

impl Toolchain {
    pub(crate) fn find(llvm: &Llvm, profile: Profile) -> Result<Self> {
        Ok(Self {
            clang: llvm.program("clang")?,
            llvm_mc: llvm.program("llvm-mc")?,
            riscv_mc: cargo::binary("riscv-example", "riscv-mc", profile)?,
        })
    }

    fn cross_compiler(&self) -> Command {
        let mut clang = Command::new(&self.clang);
        clang.args(["--target=riscv64-linux-gnu", "-march=rv64gc"]);
        clang
    }

    /// The assembly of a file of C or C++.
    pub(crate) fn compile(&self, source: &Path, flags: &[&str]) -> Result<String> {
        process::succeed(self.cross_compiler().args(flags).args(["-S", "-o", "-"]).arg(source))
    }

    /// No assembler leaves anything for the linker to shorten.
    pub(crate) fn assemble(&self, assembler: Assembler, source: &Path, object: &Path) -> Command {
        let (program, options) = match assembler {
            Assembler::Ours => (&*self.riscv_mc, "--mcpu=rv64gc --filetype=obj"),
            Assembler::Llvm => (
                &*self.llvm_mc,
                "--triple=riscv64 --mattr=+m,+a,+f,+d,+c --target-abi=lp64d --filetype=obj",
            ),
            Assembler::Gnu => ("riscv64-linux-gnu-as".as_ref(), "-march=rv64gc -mno-relax"),
        };
        let mut command = Command::new(program);
        command.args(options.split(' ')).arg(source).arg("-o").arg(object);
        command
    }

    /// `inputs` are objects, sources and flags.
    pub(crate) fn link(&self, inputs: &[&Path], program: &Path) -> Result<()> {
        let mut clang = self.cross_compiler();
        clang.args(["-fuse-ld=lld", "-Wl,--build-id=none"]).args(inputs).arg("-o").arg(program);
        process::succeed(&mut clang).map(drop)
    }
}

/// What a program for the target prints.
pub(crate) fn emulate(program: &Path) -> Result<String> {
    process::succeed(
        Command::new("timeout").args(["120", "qemu-riscv64", "-L", SYSROOT]).arg(program),
    )
}

/// Writes Csmith's program for `seed` into `dir`.
pub(crate) fn csmith(seed: u64, dir: &Path) -> Result<PathBuf> {
    let source = dir.join(format!("{seed}.c"));
    // It leaves a file in the current directory.
    let mut csmith = Command::new("csmith");
    process::succeed(
        csmith.current_dir(dir).args(["--seed", &seed.to_string(), "-o"]).arg(&source),
    )?;
    Ok(source)
}
