//! The two programs, end to end. Expected bytes and text are those of `llvm-mc` 22.

use std::io::Write;
use std::process::{Command, Stdio};

/// What `program` prints, its errors first, with runs of spaces closed up.
fn run(program: &str, options: &[&str], input: &str) -> String {
    let mut command = Command::new(program);
    command.args(options).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.success(), output.stderr.is_empty());
    close_up(&String::from_utf8([output.stderr, output.stdout].concat()).unwrap())
}

fn riscv_mc(options: &[&str], input: &str) -> String {
    run(env!("CARGO_BIN_EXE_riscv-mc"), options, input)
}

fn close_up(text: &str) -> String {
    text.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ") + "\n").collect()
}

const LISTING: &str = include_str!("listing.s");

#[test]
fn a_listing_assembles_to_itself() {
    assert_eq!(riscv_mc(&[], LISTING), close_up(LISTING));
}

#[test]
fn a_listing_may_have_a_byte_order_mark_and_crlf() {
    let saved = format!("\u{feff}{}", LISTING.trim_end().replace('\n', "\r\n"));
    assert_eq!(riscv_mc(&[], &saved), close_up(LISTING));
}

#[test]
fn the_bytes_of_a_listing_disassemble_to_it() {
    let bytes = LISTING.lines().map(|line| line.split(['[', ']']).nth(1).unwrap());
    assert_eq!(riscv_mc(&["--disassemble"], &Vec::from_iter(bytes).join("\n")), close_up(LISTING));
}

#[test]
fn a_refusal_says_what_would_be_right() {
    for (line, advice) in [
        ("addi a0, a0, 2048", "from -2048 to 2047"),
        ("slliw a0, a0, 32", "from 0 to 31"),
        ("beq a0, a1, 7", "`7` must be a multiple of 2"),
        ("lw a0, 8(x32)", "from `x0` to `x31`"),
        ("mul a0, a0, a0", "this processor has no `mul`"),
    ] {
        let message = riscv_mc(&["--mcpu=rv64i"], line);
        assert!(message.starts_with("<stdin>:1:") && message.contains(advice), "{message}");
    }
}

#[test]
fn the_listing_has_its_bytes_in_a_column() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_riscv-mc"));
    let output = command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/listing.s")).output();
    assert_eq!(output.unwrap().stdout, LISTING.as_bytes());
}

#[test]
fn options_choose_the_features_and_the_style() {
    for (options, text) in [
        ("-triple=riscv64-linux-gnu -show-encoding", "li a0, 5"),
        ("-no-aliases", "addi a0, zero, 5"),
        ("--numeric", "li x10, 5"),
        ("-M no-aliases -Mnumeric", "addi x10, x0, 5"),
        ("-input-asm-variant=0 -output-asm-variant 0", "li a0, 5"),
    ] {
        let listing = riscv_mc(&Vec::from_iter(options.split(' ')), "li a0, 5");
        assert_eq!(listing, format!("{text} # encoding: [0x13,0x05,0x50,0x00]\n"));
    }
    for (options, has_mul) in [
        ("-mcpu=rv64i -mattr=+a,+m", true),
        ("-mattr -m", false),
        ("-mattr=-m -mattr=+m", true),
        ("-mattr=+m,-m,", false),
    ] {
        let listing = riscv_mc(&Vec::from_iter(options.split(' ')), "mul a0, a0, a0");
        let expected = if has_mul { "[0x33,0x05,0xa5,0x02]" } else { "has no `mul`" };
        assert!(listing.contains(expected), "{options}: {listing}");
    }
}

#[test]
fn only_the_markers_of_the_dialect_hide_the_start_of_a_comment() {
    let ret = "ret # encoding: [0x67,0x80,0x00,0x00]\n";
    assert_eq!(riscv_mc(&[], "ret # /*\n/* ; */ ret"), ret.repeat(2));
    assert!(riscv_mc(&[], "ret ; /*\nret").contains("1:7: error: this comment is never closed"));
}

#[test]
fn an_invalid_word_ends_its_stream() {
    let input = "[0xff 0xff 0xff 0xff 0x67 0x80 0 0]\n[0x67 0x80]\n0x67 0x80\n0 0";
    assert_eq!(
        riscv_mc(&["--disassemble"], input),
        "<stdin>:1:2: error: no instruction of this processor starts with these bytes\n\
         note: nothing more is decoded, up to the next `[` or `]`\n\
         <stdin>:2:2: error: the input ends in the middle of an instruction\n\
         ret # encoding: [0x67,0x80,0x00,0x00]\n"
    );
}

#[test]
fn descriptors_tell_what_an_instruction_does() {
    let rows = riscv_mc(&["--describe"], "");
    assert!(rows.contains("AMOADD_W_AQ (rd, rs2, rs1, imm) [MayLoad, MayStore]\n"), "{rows}");
    assert!(rows.contains("BNE (rs1, rs2, target) [Terminator, Branch]\n"), "{rows}");
}

#[test]
fn the_jit_gives_each_instruction_its_shortest_form() {
    let listing = run(env!("CARGO_BIN_EXE_riscv-jit"), &[], "");
    let bytes =
        listing.lines().map(|line| line.split(['[', ']']).nth(1).unwrap().replace(", ", ""));
    assert_eq!(
        String::from_iter(bytes),
        "85438213850381cd33867502af320516b2922f33551ae31b03fefd15f5f508618280"
    );
}
