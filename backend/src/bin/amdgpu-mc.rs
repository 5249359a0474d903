//! Assembles and disassembles AMDGPU's atomics, with the text of `llvm-mc -triple=amdgcn`.

use std::{env, io, process::ExitCode};

use amdgpu_backend::Hooks;
use tdgen_amdgpu::Amdgpu;
use tdgen_mc::Program;

fn main() -> ExitCode {
    let program = Program {
        name: "amdgpu-mc",
        about: "Assembles and disassembles AMDGPU's atomic instructions",
        version: Some(env!("CARGO_PKG_VERSION")),
        architectures: &["amdgcn"],
        unknown_mnemonic_note: Some("amdgpu-mc knows the atomic instructions, and few others"),
        is_named_in_notes: |processor| processor.name().starts_with("gfx"),
        ..Program::new(Amdgpu, Hooks)
    };
    program.main(env::args_os(), &mut io::stdout(), &mut io::stderr())
}
