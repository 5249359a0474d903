//! Whole programs, through the library. Expected bytes are those of `llvm-mc` 22.

use std::fmt::Write;
use std::fs;

use fastrand::Rng;
use tdgen_mc::Outcome;

/// What `riscv-mc` makes of `input`, or else its errors.
fn riscv_mc(options: &[&str], input: impl Into<Vec<u8>>) -> Result<Vec<u8>, String> {
    let program = riscv_example::program();
    let arguments = ["riscv-mc", "--mcpu=rv64gc"].iter().chain(options);
    let options = program.parse(arguments.map(Into::into)).unwrap();
    let (mut output, mut errors) = (Vec::new(), Vec::new());
    match program.run_on(&options, input.into(), &mut output, &mut errors) {
        Ok(Outcome::Clean) => Ok(output),
        Ok(Outcome::BadInput) => Err(String::from_utf8(errors).unwrap()),
        Err(error) => Err(error.to_string()),
    }
}

fn image(source: impl Into<Vec<u8>>) -> Result<Vec<u8>, String> {
    riscv_mc(&["--filetype=bin"], source)
}

/// Each paragraph is a source, `=>` and what is expected.
fn cases(text: &str) -> impl Iterator<Item = (String, &str)> {
    let cases = text.split("\n\n").map(|case| case.split_once("\n=>").unwrap());
    cases.map(|(source, expected)| (format!("{source}\n"), expected.trim()))
}

/// `0102 ab*3` is 1, 2 and three times 0xab.
fn bytes(text: &str) -> Vec<u8> {
    let run = |word: &str| {
        let (digits, count) = word.split_once('*').unwrap_or((word, "1"));
        let byte = |at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap();
        Vec::from_iter((0..digits.len()).step_by(2).map(byte)).repeat(count.parse().unwrap())
    };
    text.split(' ').flat_map(run).collect()
}

const PROGRAMS: &str = include_str!("data/programs.txt");

#[test]
fn each_program_has_its_bytes_however_it_is_saved() {
    for (source, expected) in cases(PROGRAMS) {
        let utf16 = format!("\u{feff}{source}");
        let saved = [
            source.clone().into_bytes(),
            format!("\u{feff}{}", source.trim_end().replace('\n', "\r\n")).into_bytes(),
            utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ];
        for text in saved {
            assert_eq!(image(text), Ok(bytes(expected)), "{source}");
        }
    }
}

#[test]
fn each_mistake_is_reported_at_its_place() {
    for (source, expected) in cases(include_str!("data/mistakes.txt")) {
        assert_eq!(image(&*source).expect_err(&source).trim_end(), expected);
    }
}

/// Workers remember the lines of the root file. Those of a repetition are each read afresh.
#[test]
fn a_line_means_the_same_each_time_and_in_a_repetition() {
    let (rng, mut source) = (&mut Rng::with_seed(1), String::new());
    for label in 0..3_000 {
        let (near, register) = (rng.usize(label..3_000.min(label + 40)), rng.u8(8..18));
        writeln!(source, ".L{label}:").unwrap();
        match rng.u8(..8) {
            0 => writeln!(source, "\tbeqz\tx{register}, .L{near}"),
            1 => writeln!(source, "\tj\t.L{}", rng.usize(..3_000)),
            2 => writeln!(source, "\tlla\ta0, .L{near} # a comment"),
            3 => writeln!(source, "\tli\ta0, {}", 1_u64 << rng.u8(..63)),
            4 => writeln!(source, "\t.half\t{}", rng.i8(..)),
            5 => writeln!(source, "\t.word\t.L{near}"),
            6 => writeln!(source, "\t.option {}", ["rvc", "norvc"][usize::from(rng.u8(..) < 9)]),
            _ => writeln!(source, "\tadd\tx{register}, a0, a1 ; mv a0, x{register}"),
        }
        .unwrap();
    }
    assert_eq!(image(&*source).unwrap(), image(format!(".rept 1\n{source}.endr")).unwrap());
}

/// Each branch just reaches until the next one grows, and the last one does not.
#[test]
fn growth_runs_down_a_long_chain_of_branches() {
    const BRANCHES: usize = 5_000;
    let link = |n| format!("beqz a0, {}f\n.zero 2\n{}: .zero 246\n", n + 1, n);
    let source = String::from_iter((0..BRANCHES).map(link)) + &format!(".zero 8\n{BRANCHES}:");
    assert_eq!(image(source).unwrap().len(), BRANCHES * (4 + 248) + 8);
}

#[test]
fn an_error_in_an_included_file_names_it_and_leaves_the_old_output() {
    let dir = tempfile::tempdir().unwrap();
    let path = |name| dir.path().join(name).to_str().unwrap().to_owned();
    fs::write(path("data.bin"), "abcdef").unwrap();
    fs::write(path("good.s"), "ret\n.incbin \"data.bin\", 1, 2").unwrap();
    fs::write(path("bad.s"), "ret\n  frob\n").unwrap();
    fs::write(path("loop.s"), ".include \"loop.s\"\n").unwrap();
    let (home, output) = (path(""), path("output"));
    let include = |name| {
        riscv_mc(&["--filetype=bin", "-I", &home, "-o", &output], format!(".include \"{name}\""))
    };

    include("good.s").unwrap();
    let errors = include("bad.s").unwrap_err();
    assert!(
        errors.starts_with(&(path("bad.s") + ":2:3: error"))
            && errors.contains("<stdin>:1:1: note"),
        "{errors}"
    );
    assert!(include("loop.s").unwrap_err().contains("at most 100 deep"));
    assert_eq!(fs::read(output).unwrap(), b"\x82\x80bc");
}

const FUNCTION: &str = "f: beqz a0, 1f\ncall g\n1: ret\ng: j f\n";

/// The expected text is that of `llvm-objdump -d` 22.
#[test]
fn an_object_is_listed_with_its_symbols_and_targets() {
    let object = riscv_mc(&["--filetype=obj"], FUNCTION).unwrap();
    let listing = String::from_utf8(riscv_mc(&["--objdump"], object).unwrap()).unwrap();
    assert_eq!(listing, include_str!("data/function.txt"));
}

#[test]
fn a_damaged_object_is_listed_or_refused() {
    let (object, rng) = (riscv_mc(&["--filetype=obj"], FUNCTION).unwrap(), &mut Rng::with_seed(1));
    for length in (4..object.len()).step_by(7) {
        assert!(
            riscv_mc(&["--objdump"], &object[..length]).unwrap_err().contains("damaged"),
            "{length}"
        );
    }
    let mut damage = || {
        let mut damaged = object.clone();
        (0..3).for_each(|_| damaged[rng.usize(4..object.len())] = rng.u8(..));
        riscv_mc(&["--objdump"], damaged).is_ok()
    };
    assert!((1..500).contains(&(0..500).filter(|_| damage()).count()));
}

/// As in the objects of `llvm-mc` and GNU `as`.
#[test]
fn code_is_aligned_and_a_local_name_for_a_weak_symbol_stays_local() {
    use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget};

    let source = ".set own, shared\n.weak shared\nshared: ret\n.data\n.quad own, shared";
    let bytes = riscv_mc(&["--filetype=obj"], source).unwrap();
    let file = object::File::parse(&*bytes).unwrap();
    assert_eq!(file.section_by_name(".text").unwrap().align(), 2);
    let subjects = file.section_by_name(".data").unwrap().relocations().map(|(_, relocation)| {
        let RelocationTarget::Symbol(index) = relocation.target() else { panic!("{relocation:?}") };
        file.symbol_by_index(index).unwrap().is_weak()
    });
    assert_eq!(Vec::from_iter(subjects), [false, true]);
}
