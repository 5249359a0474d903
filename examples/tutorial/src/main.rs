//! Assembles standard input, and disassembles the result.

use std::{error::Error, io};

use isa::{Assembler, Decoder, Printer, processors};

mod isa {
    include!(concat!(env!("OUT_DIR"), "/Toy.rs"));
}

fn main() -> Result<(), Box<dyn Error>> {
    let cpu = processors::generic;

    let assembler = Assembler::new(cpu, ());
    let mut code = Vec::new();
    for (number, line) in (1..).zip(io::stdin().lines()) {
        match assembler.assemble(&line?) {
            Ok(Some(assembled)) => code.extend_from_slice(&assembled.bytes),
            Ok(None) => {} // A blank line, or a comment.
            Err(error) => {
                eprintln!("{number}:{}: {error}", error.span().start + 1);
                std::process::exit(1);
            }
        }
    }
    println!("{code:02x?}");

    let printer = Printer::new(cpu, ());
    for (offset, instruction) in Decoder::new(cpu, ()).decode_all(&code) {
        println!("{offset:2}: {}", printer.display(&instruction?));
    }
    Ok(())
}
