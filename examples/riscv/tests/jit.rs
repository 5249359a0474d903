//! The typed builder, and how control leaves an instruction. Expected bytes are those of `llvm-mc` 22.

use riscv_example::{Assembler, Code, Hooks, processors::*, typed_registers::*};
use tdgen_runtime::Flow;

#[test]
fn a_branch_grows_until_it_reaches_its_label() {
    for (gap, start) in [
        (252, &[0x7d, 0xcd][..]),
        (254, &[0x63, 0x01, 0x05, 0x10]),
        (4096, &[0x19, 0xe1, 0x6f, 0x10, 0x40, 0x00]),
    ] {
        let mut code = Code::new(rv64gc, Hooks);
        let end = code.label();
        code.beqz(a0, end);
        code.bytes(&vec![0; gap]);
        code.place(end);
        let code = code.finish(0x1000).unwrap();
        assert_eq!((&code[..start.len()], code.offset(end)), (start, Some(start.len() + gap)));
    }
}

#[test]
fn a_table_holds_the_addresses_of_labels() {
    let mut code = Code::new(rv64ima, Hooks);
    let entry = code.label();
    code.data(4, entry);
    code.align(8);
    code.place(entry);
    code.ret();
    assert_eq!(*code.finish(0x1000).unwrap(), [8, 0x10, 0, 0, 0x13, 0, 0, 0, 0x67, 0x80, 0, 0]);
}

#[test]
fn the_first_mistake_is_an_error_at_its_call() {
    type Build = fn(&mut Code<Hooks>);
    #[rustfmt::skip]
    let cases: [(u32, Build, &str); 5] = [
        (line!(), |code| code.addi(a0, a0, 2048), "from -2048 to 2047"),
        (line!(), |code| code.fadd_d(fa0, fa0, fa1), "the D extension"),
        (line!(), |code| { let never = code.label(); code.j(never) }, "never placed"),
        (line!(), |code| { let twice = code.here(); code.place(twice) }, "placed already"),
        (line!(), |code| { let far = code.here(); code.bytes(&vec![0; 1 << 21]); code.j(far) }, "-2097152"),
    ];
    for (line, build, expected) in cases {
        let mut code = Code::new(rv64ima, Hooks);
        build(&mut code);
        code.ret();
        let error = code.finish(0).unwrap_err();
        assert!(error.caller().line() == line && error.to_string().contains(expected), "{error}");
    }
}

/// As the ISA manual has it, in its hints for a predictor of return addresses.
#[test]
fn an_instruction_tells_how_control_leaves_it_and_where_to() {
    for (line, flow, destination) in [
        ("addi a0, a0, 8", Flow::FallsThrough, None),
        ("auipc a0, 8", Flow::FallsThrough, None),
        ("bne a0, a1, -8", Flow::Branches, Some(0xff8)),
        ("c.beqz a0, 8", Flow::Branches, Some(0x1008)),
        ("j 16", Flow::Jumps, Some(0x1010)),
        ("c.j 16", Flow::Jumps, Some(0x1010)),
        ("jr a0", Flow::Jumps, None),
        ("jal 16", Flow::Calls, Some(0x1010)),
        ("c.jalr a0", Flow::Calls, None),
        ("ret", Flow::Returns, None),
        ("c.jr ra", Flow::Returns, None),
        ("mret", Flow::Returns, None),
    ] {
        let instruction = Assembler::new(rv64gc, ()).assemble(line).unwrap().unwrap().instruction;
        assert_eq!(
            (instruction.flow(), instruction.destination(0x1000)),
            (flow, destination),
            "{line}"
        );
        assert_eq!(
            instruction.opcode().operands().any(|one| one.is_branch_target()),
            destination.is_some()
        );
    }
}
