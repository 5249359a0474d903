//! Any bytes give a listing, an object or an image, or else errors. An object can be listed.

#![no_main]

use std::io;

use tdgen_mc::Outcome;

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    // `.include` and `.incbin` would reach out of the input, into the machine's files.
    if source.windows(3).any(|word| word.eq_ignore_ascii_case(b"inc")) || source.contains(&0) {
        return;
    }
    let program = riscv_example::program();
    let run = |option: &str, input: Vec<u8>| {
        let options = program.parse(["riscv-mc", "--mcpu=rv64gc", option].map(Into::into)).unwrap();
        let mut output = Vec::new();
        let outcome = program.run_on(&options, input, &mut output, &mut io::sink());
        matches!(outcome, Ok(Outcome::Clean)).then_some(output)
    };
    let option = ["--filetype=obj", "--filetype=bin", "--show-encoding"][source.len() % 3];
    let output = run(option, source.to_vec()).filter(|output| output.len() < 1 << 16);
    if let (Some(object), "--filetype=obj") = (output, option) {
        assert!(run("--objdump", object).is_some());
    }
});
