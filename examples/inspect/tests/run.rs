//! The program, run as the README runs it.

use std::process::Command;

#[test]
fn it_prints_flags_and_operands() {
    let args = ["gfx900", "s_atomic_add s5, s[2:3], 0x10 glc"];
    let output = Command::new(env!("CARGO_BIN_EXE_inspect")).args(args).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    for part in [
        "S_ATOMIC_ADD_IMM_RTN_vi, 8 bytes",
        "MayLoad | MayStore",
        "SGPR2_SGPR3",
        "tied to operand 0",
    ] {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
