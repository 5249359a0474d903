//! Builds a function as a JIT would, with no text in between. It lists the code, or writes it to a file.

use std::{env, error::Error, fs};

use riscv_example::{Code, Decoder, Hooks, Printer, processors::rv64gc, typed_registers::*};

/// `fn(address: *mut u64, count: u64) -> u64`. It adds each number from `count` down to 1 to the word at
/// `address`, atomically and times a large factor, and returns that word.
fn add_multiples(code: &mut Code<Hooks>, factor: i64) {
    let done = code.label();
    code.li(t2, factor);
    code.beqz(a1, done);

    let again = code.here();
    code.mul(a2, a1, t2);
    let retry = code.here();
    code.lr_d_aqrl(t0, a0);
    code.add(t0, t0, a2);
    code.sc_d_rl(t1, t0, a0);
    code.bnez(t1, retry);
    code.addi(a1, a1, -1);
    code.bne(a1, zero, again);

    code.place(done);
    code.ld(a0, 0, a0);
    code.ret();
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut code = Code::new(rv64gc, Hooks);
    add_multiples(&mut code, 0x1_0000_0001);
    let code = code.finish(0)?;

    if let Some(path) = env::args_os().nth(1) {
        return Ok(fs::write(path, &*code)?);
    }
    let (decoder, printer, mut offset) = (Decoder::new(rv64gc, ()), Printer::new(rv64gc, ()), 0);
    while offset < code.len() {
        let decoded = decoder.decode(&code[offset..])?;
        let bytes = format!("{:02x?}", &code[offset..][..decoded.size]);
        println!("{offset:2}: {bytes:16}  {}", printer.display(&decoded.instruction));
        offset += decoded.size;
    }
    Ok(())
}
