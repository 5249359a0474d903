//! What `llvm-mc` 22 answered, checked without it. `cargo xtask record-mc` rewrites `llvm-mc.tsv`.

use std::collections::BTreeSet;

use amdgpu_backend::{Assembler, Disassembler, Hooks, Printer};
use tdgen_amdgpu::{MatchRow, Processor};

/// The rows after the heading.
fn rows<const COLUMNS: usize>(table: &str) -> Vec<[&str; COLUMNS]> {
    let rows = table.lines().skip(1).map(|row| Vec::from_iter(row.split('\t')));
    rows.map(|cells| cells.try_into().expect("every row is full")).collect()
}

fn processor(name: &str) -> Processor {
    Processor::from_name(name).expect("the processor exists")
}

/// The printed text and the bytes, unless the line is refused.
fn assemble(processor: Processor, line: &str) -> Option<(String, Vec<u8>)> {
    let made = Assembler::new(processor, Hooks).assemble(line).ok()??;
    let text = Printer::new(processor, Hooks).display(&made.instruction).to_string();
    Some((text, made.bytes.to_vec()))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn lines_get_the_verdict_text_and_bytes_of_llvm_mc() {
    let rows = rows(include_str!("data/llvm-mc.tsv"));
    assert!(rows.len() > 4000);
    for [name, line, text, bytes] in rows {
        let answer = assemble(processor(name), line).map(|(text, bytes)| (text, hex(&bytes)));
        let expected = (text != "error").then(|| (text.to_owned(), bytes.to_owned()));
        assert_eq!(answer, expected, "{name}: {line}");
    }
}

/// Before gfx10 the bytes of an image instruction do not say how wide its address is, so the text
/// may change on the way. The bytes may not.
#[test]
fn decoding_and_assembling_again_gives_the_same_bytes() {
    for [name, line, _, _] in rows(include_str!("data/llvm-mc.tsv")) {
        let processor = processor(name);
        let Some((_, bytes)) = assemble(processor, line) else { continue };
        let decoded = Disassembler::new(processor).decode(&bytes).expect(line);
        assert_eq!(decoded.size, bytes.len(), "{name}: {line}");

        let encoded = amdgpu_backend::Encoder::new(processor, Hooks).encode(&decoded.instruction);
        assert_eq!(encoded.as_deref(), Ok(&bytes[..]), "{name}: {line}");

        let text = Printer::new(processor, Hooks).display(&decoded.instruction).to_string();
        // Like llvm-mc, we cannot read the hints that have no name.
        let expected = (!text.contains("TH_ATOMIC_0x")).then_some(bytes);
        assert_eq!(assemble(processor, &text).map(|(_, bytes)| bytes), expected, "{name}: {text}");
    }
}

#[test]
fn lines_from_bug_reports_get_the_right_answer() {
    for [case, name, line, expected, why] in rows(include_str!("data/reports.tsv")) {
        let answer = assemble(processor(name), line);
        let answer = answer.map_or("error".to_owned(), |(_, bytes)| hex(&bytes));
        assert_eq!(answer, expected, "{case}: {why}");
    }
}

#[test]
fn each_atomic_exists_on_just_the_processors_that_print_it() {
    let listed = rows::<2>(include_str!("data/mnemonics.tsv"));
    assert_eq!(listed.len(), 410);
    let pairs =
        listed.iter().flat_map(|&[mnemonic, all]| all.split(' ').map(move |one| (mnemonic, one)));
    let expected = BTreeSet::from_iter(pairs);

    let names = BTreeSet::from_iter(expected.iter().map(|&(_, name)| name));
    let subtargets = Vec::from_iter(names.iter().map(|&name| (name, processor(name).subtarget())));
    let atomics = MatchRow::all().filter(|row| row.opcode().is_atomic());
    let defined = atomics.flat_map(|row| {
        let having = subtargets.iter().filter(move |(_, one)| one.meets(row.requirements()));
        having.map(move |&(name, _)| (row.mnemonic().name(), name))
    });
    assert_eq!(BTreeSet::from_iter(defined), expected);
}

/// `lengths.tsv` has an instruction of each format, and of each way to make one longer.
#[test]
fn other_instructions_are_skipped_whole() {
    for [name, text, digits] in rows(include_str!("data/lengths.tsv")) {
        let byte = |at| u8::from_str_radix(&digits[at..at + 2], 16).expect("the bytes are in hex");
        let mut bytes = Vec::from_iter((0..digits.len()).step_by(2).map(byte));
        let (disassembler, size) = (Disassembler::new(processor(name)), bytes.len());
        for end in 0..size {
            let cut = disassembler.decode(&bytes[..end]);
            assert_eq!(cut, Err(amdgpu_backend::Undecoded::Truncated), "{name}: {text}");
        }
        bytes.extend([0; 12]);
        let skipped = match disassembler.decode(&bytes) {
            Ok(decoded) => decoded.size,
            Err(amdgpu_backend::Undecoded::Unknown { size }) => size,
            Err(reason) => panic!("{name}: {text}: {reason}"),
        };
        assert_eq!(skipped, size, "{name}: {text}");
    }
}
