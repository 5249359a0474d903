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
    let (status, output, errors) = run(&["--mcpu=gfx900"], format!("{listing}loop\n"));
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
    for ending in ["\nds_", "\r\n", "\r"] {
        let mut child = spawn(&["--mcpu=gfx900"]);
        let typed = ADD.replace('\n', ending);
        child.stdin.as_mut().unwrap().write_all(typed.as_bytes()).unwrap();
        let mut answer = [0; ADD.len()];
        child.stdout.as_mut().unwrap().read_exact(&mut answer).unwrap();
        child.wait().unwrap();
        assert_eq!(answer, ADD.as_bytes());
    }
}

#[test]
fn an_error_beside_a_long_comment_is_placed_in_its_own_line() {
    for (input, place, shown) in [
        ("ds_add_u32 v6, /* a\n b\n */ s9", "3:5", "    s9\n    ^~\n"),
        ("ds_add_u32 s6, /* a\n b\n */ v9", "1:12", "ds_add_u32 s6,\n           ^~\n"),
        ("ds_add_u32 /*\n\u{e9}*/ s6, /*\n*/ v9", "2:5", "    s6,\n    ^~\n"),
        ("/* a\n*/ ds_add_u32 v6, s9", "2:19", "s9\n                  ^~\n"),
    ] {
        let (_, _, errors) = run(&["--mcpu=gfx900"], input);
        let start = format!("<stdin>:{place}: error: ");
        assert!(errors.starts_with(&start) && errors.ends_with(shown), "{errors}");
    }
}

#[test]
fn an_option_that_does_not_fit_the_target_is_a_bad_command_line() {
    let path = format!("{}/untouched.s", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, ADD).unwrap();
    for (options, advice) in [
        ("-triple=amdgcn", "gfx90a"),
        ("--mcpu=gfx9000", "gfx90a"),
        ("--mcpu=gfx900 -mattr=+xnak", "xnack"),
        ("--mcpu=gfx900 -mattr=xnack", "`+xnack`"),
        ("--mcpu=gfx900 -triple=r600-amd-amdhsa", "amdgcn"),
        ("--mcpu=gfx900 -input-asm-variant=1", "the only choice is 0"),
        ("--mcpu=gfx900 -output-asm-variant=1", "the only choice is 0"),
        ("--mcpu=gfx900 -describe -disassemble", "cannot be used with"),
    ] {
        let (status, _, errors) = run(&Vec::from_iter(options.split(' ').chain(["-o", &path])), "");
        assert!(status == 2 && errors.contains(advice), "{options}: {errors}");
        assert_eq!(fs::read_to_string(&path).unwrap(), ADD);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn it_works_where_no_thread_can_be_started() {
    use std::os::unix::{
        fs::{MetadataExt, PermissionsExt},
        process::CommandExt,
    };

    // The limit does not bind root, and another user may not be allowed into the build folder.
    const NOBODY: u32 = 65_534;
    let dir = tempfile::tempdir().unwrap();
    let (program, input) = (dir.path().join("amdgpu-mc"), dir.path().join("input.s"));
    // A file that this process had open for writing could still be busy in another test's child.
    let mut copy = Command::new("cp");
    assert!(copy.arg(env!("CARGO_BIN_EXE_amdgpu-mc")).arg(&program).status().unwrap().success());
    let listing = ADD.repeat(5_000);
    fs::write(&input, format!("{listing}bad\n")).unwrap();
    for path in [dir.path(), &program, &input] {
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    let mut command = Command::new("prlimit");
    command.arg("--nproc=1").arg(&program).arg("--mcpu=gfx900").arg(&input);
    if fs::metadata(&program).unwrap().uid() == 0 {
        command.uid(NOBODY);
    }
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && errors.contains(":5001:1:"), "{errors}");
    assert!(output.stdout == listing.as_bytes());
}
