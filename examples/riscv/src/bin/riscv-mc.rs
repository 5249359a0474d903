//! Assembles and disassembles RV64GC.

use std::{env, io, process::ExitCode};

fn main() -> ExitCode {
    riscv_example::program().main(env::args_os(), &mut io::stdout(), &mut io::stderr())
}
