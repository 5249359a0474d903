//! Any bytes give a listing or an error, whether or not they start as an ELF file does.

#![no_main]

use std::io;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let program = riscv_example::program();
    let options = program.parse(["riscv-mc", "--objdump"].map(Into::into)).unwrap();
    _ = program.run_on(&options, file.to_vec(), &mut io::sink(), &mut io::sink());
});
