//! Assembles and disassembles RV64IMA.

use std::{env, io, process::ExitCode};

use riscv_example::{Riscv, processors};
use tdgen_mc::{Layout, Program};

fn main() -> ExitCode {
    let program = Program {
        name: "riscv-mc",
        about: "Reads RISC-V instructions, and prints each with its bytes",
        architectures: &["riscv64"],
        default_processor: Some(processors::rv64ima),
        layout: Layout::Compact,
        ..Program::new(Riscv, ())
    };
    program.main(env::args_os(), &mut io::stdout(), &mut io::stderr())
}
