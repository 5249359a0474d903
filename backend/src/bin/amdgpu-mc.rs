//! Assembles and disassembles AMDGPU's atomics, with the text of `llvm-mc -triple=amdgcn`.

use std::{env, io, process::ExitCode};

use amdgpu_backend::{Disassembler, Hooks, Undecoded};
use tdgen_amdgpu::{Amdgpu, Subtarget};
use tdgen_mc::{Program, SizeOf};
use tdgen_runtime::DecodeError;

fn main() -> ExitCode {
    let program = Program {
        name: "amdgpu-mc",
        about: "Assembles and disassembles AMDGPU's atomic instructions",
        version: Some(env!("CARGO_PKG_VERSION")),
        architectures: &["amdgcn"],
        unknown_mnemonic_note: Some("amdgpu-mc knows the atomic instructions, and few others"),
        is_named_in_notes: |processor| processor.name().starts_with("gfx"),
        size_of: Some(size_of),
        ..Program::new(Amdgpu, Hooks)
    };
    program.main(env::args_os(), &mut io::stdout(), &mut io::stderr())
}

fn size_of(subtarget: Subtarget) -> SizeOf<'static> {
    let disassembler = Disassembler::new(subtarget);
    Box::new(move |bytes| {
        disassembler.size(bytes).map_err(|reason| match reason {
            Undecoded::Truncated => DecodeError::Truncated,
            _ => DecodeError::Invalid,
        })
    })
}
