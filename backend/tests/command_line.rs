//! `amdgpu-mc`, run as a user runs it.

use std::{
    fs,
    io::{Read, Write},
    process::{Child, Command, Stdio},
    thread,
};

const ADD: &str = "\tds_add_u32 v6, v9 offset:16\n";
const ADD_BYTES: &str = "0x10,0x00,0x00,0xd8,0x06,0x09,0x00,0x00";

fn spawn(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_amdgpu-mc"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

/// The exit status, the output and the errors.
fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> (i32, String, String) {
    let mut child = spawn(arguments);
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn the_listing_is_laid_out_as_llvm_mc_does() {
    let (status, output, _) =
        run(&["-mcpu=tonga", "-show-encoding"], "\n; x\nds_add_u32 v6, v9 offset:16");
    let expected =
        format!("\n\tds_add_u32 v6, v9 offset:16             ; encoding: [{ADD_BYTES}]\n");
    assert_eq!((status, output), (0, expected));
}

#[test]
fn one_instruction_can_be_written_and_saved_in_many_ways() {
    let utf16 = "\u{feff}ds_add_u32 v6, v9 offset:16\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    let inputs: [&[u8]; 9] = [
        b"  DS_ADD_U32\tv6 v9 offset : 0x10 // comment\r\n",
        b"\xef\xbb\xbfds_add_u32 v[6], [v9] offset:020 ; caf\xe9",
        b"ds_add_u32 v[2*3:6],v9,offset:0b10000\n",
        b"ds_add_u32 v6, v9 offset:(1<<3)*2 nogds\n",
        b"ds_add_u32 /* ; */ v6, v9 offset:16 ; /*\n",
        b"/* ds_add_u32 v0, v0\n\n*/ ds_add_u32 v6, v9 offset:16\n",
        b"ds_add_u32 v6, v9 /* one\n two\n */ offset:16\n",
        b"# comment\rds_add_u32 v6, v9 offset:16\r",
        &Vec::from_iter(utf16),
    ];
    for input in inputs {
        assert_eq!(run(&["--mcpu=gfx900"], input), (0, ADD.to_owned(), String::new()));
    }
}

/// Each case is a processor, and then what `amdgpu-mc` prints for the line that it shows.
#[test]
fn a_bad_line_is_explained_and_the_rest_still_assembled() {
    for case in include_str!("data/errors.txt").split("\n\n") {
        let (processor, expected) = case.split_once('\n').unwrap();
        let line = expected.lines().nth(1).unwrap();
        let input = format!("{line}\nds_add_u32 v6, v9 offset:16\n");
        let (status, output, errors) = run(&["--mcpu", processor], input);
        assert_eq!((status, &*output, errors.trim_end()), (1, ADD, expected.trim_end()));
    }
}

#[test]
fn an_atomic_is_never_found_inside_another_instruction() {
    // v_not_b32 v0, with a literal that is the first word of the atomic that follows.
    let input = format!("0xff 0x56 0x00 0x7e 0x10 0x00\n0x00 0xd8 # comment\n{ADD_BYTES}\n0x10 0");
    let (status, output, errors) = run(&["--mcpu=gfx900", "--disassemble"], input);
    assert_eq!((status, &*output), (1, ADD));
    assert_eq!(
        errors,
        "<stdin>:1:1: error: unknown instruction of 8 bytes: [0xff,0x56,0x00,0x7e,0x10,0x00,0x00,0xd8]\n\
         <stdin>:4:1: error: the input ends in the middle of an instruction\n"
    );
}

#[test]
fn a_long_input_keeps_its_order_and_its_positions() {
    let offsets = 1..=20_000_u16;
    let listing =
        String::from_iter(offsets.clone().map(|n| format!("\tds_add_u32 v6, v9 offset:{n}\n")));
    let (status, output, errors) = run(&["--mcpu=gfx900"], format!("{listing}loop:\n"));
    assert!(status == 1 && output == listing && errors.starts_with("<stdin>:20001:1:"), "{errors}");

    // Each instruction starts at the end of a line, and the last is s_endpgm.
    let bytes = offsets.flat_map(|n| [n as u8, (n >> 8) as u8, 0x00, 0xd8, 0x06, 0x09, 0x00, 0x00]);
    let bytes = Vec::from_iter(bytes.chain([0x00, 0x00, 0x81, 0xbf]));
    let numeral = |(index, byte)| format!("{byte:#04x}{}", if index % 8 == 0 { '\n' } else { ',' });
    let input = String::from_iter(bytes.iter().enumerate().map(numeral));
    let (status, output, errors) = run(&["--mcpu=gfx900", "--disassemble"], input);
    assert!(
        status == 1 && output == listing && errors.starts_with("<stdin>:20001:36:"),
        "{errors}"
    );
}

#[test]
fn counters_may_be_joined() {
    for joiner in [" ", ", ", " & ", "&"] {
        let (_, output, _) =
            run(&["--mcpu=gfx900"], format!("s_waitcnt lgkmcnt(1+1){joiner}vmcnt(0)"));
        assert_eq!(output, "\ts_waitcnt vmcnt(0) lgkmcnt(2)\n");
    }
}

#[test]
fn after_bytes_of_no_format_decoding_stops_until_a_bracket() {
    for bad in ["0 0 0 0xfc", "0x100", "zero"] {
        let input = format!("{bad} {ADD_BYTES}\n[{ADD_BYTES}]");
        let (status, output, _) = run(&["--mcpu=gfx900", "--disassemble"], input);
        assert_eq!((status, &*output), (1, ADD));
    }
}

#[test]
fn the_output_may_not_replace_the_input() {
    let path = format!("{}/same.s", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, ADD).unwrap();
    let (status, _, errors) = run(&["--mcpu=gfx900", &path, "-o", &path], "");
    assert!(status == 1 && errors.contains("is the input"), "{errors}");
    assert_eq!(fs::read_to_string(path).unwrap(), ADD);
}

#[test]
fn an_unreadable_input_leaves_the_output_as_it_was() {
    let path = format!("{}/kept.s", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, ADD).unwrap();
    assert_eq!(run(&["--mcpu=gfx900", ".", "-o", &path], "").0, 1);
    assert_eq!(fs::read_to_string(path).unwrap(), ADD);
}

#[test]
fn a_comment_of_any_length_may_interrupt_an_instruction() {
    let comment = "x".repeat(5_000) + "\n";
    let input = format!("ds_add_u32 v6, v9 /*{}*/ offset:16\n", comment.repeat(3));
    assert_eq!(run(&["--mcpu=gfx900"], input), (0, ADD.to_owned(), String::new()));
}

#[test]
fn a_closed_pipe_ends_the_run_with_the_status_so_far() {
    for (first, status) in [(ADD, 0), ("bad\n", 1)] {
        let mut child = spawn(&["--mcpu=gfx900"]);
        drop(child.stdout.take());
        // It stops reading, so this may fail.
        _ = child
            .stdin
            .take()
            .unwrap()
            .write_all((first.to_owned() + &ADD.repeat(50_000)).as_bytes());
        assert_eq!(child.wait().unwrap().code(), Some(status));
    }
}

#[test]
fn a_whole_line_is_answered_while_the_next_is_being_typed() {
    let mut child = spawn(&["--mcpu=gfx900"]);
    child.stdin.as_mut().unwrap().write_all(format!("{ADD}ds_").as_bytes()).unwrap();
    let mut answer = [0; ADD.len()];
    child.stdout.as_mut().unwrap().read_exact(&mut answer).unwrap();
    child.wait().unwrap();
    assert_eq!(answer, ADD.as_bytes());
}

#[test]
fn an_unknown_processor_is_a_bad_command_line() {
    let (status, _, errors) = run(&["--mcpu=gfx9000"], "");
    assert!(status == 2 && errors.contains("gfx90a"), "{errors}");
}
