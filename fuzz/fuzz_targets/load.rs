//! Any bytes give records or errors, and either can be printed.

#![no_main]

use tdgen_records::Loader;

/// A short input can ask for gigabytes of output. This much of it shows any fault.
const OUTPUT_BYTES: usize = 1 << 16;

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    // An include would reach out of the input, into the machine's files. UTF-16 could hide one.
    if source.windows(7).any(|word| word == b"include") || source.contains(&0) {
        return;
    }
    let loader = Loader::new().warn_of_unused_arguments(true).keep_history(true);
    match loader.load_source("input.td", source) {
        Err(errors) => assert!(errors.to_string().contains("error")),
        Ok(records) => {
            let mut output = vec![0; OUTPUT_BYTES];
            _ = records.write_records(&mut output[..]);
            _ = records.write_json(&mut output[..], |_| true);
            let field = records.defs().last().and_then(|def| def.fields().last());
            let notes =
                records.messages().iter().cloned().chain(field.map(|field| field.explain()));
            _ = records.report(notes).to_string();
        }
    }
});
