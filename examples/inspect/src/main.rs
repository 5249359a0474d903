//! Finds an instruction through the generated matcher, and prints what the tables know of it.
//!
//! ```text
//! cargo run -p inspect -- gfx900 "s_atomic_add s5, s[2:3], 0x10 glc"
//! ```

use std::{env, process::ExitCode};

use amdgpu_backend::Hooks;
use tdgen_amdgpu::{Instruction, Matcher, Processor};

fn main() -> ExitCode {
    match find(&Vec::from_iter(env::args().skip(1))) {
        Ok(instruction) => {
            describe(&instruction);
            ExitCode::SUCCESS
        }
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn find(args: &[String]) -> Result<Instruction, String> {
    let [processor, line] = args else { return Err("give a processor and an instruction".into()) };
    let processor = Processor::from_name(processor).ok_or(format!("no processor `{processor}`"))?;
    let found = Matcher::new(processor, Hooks).parse(line).map_err(|error| error.to_string())?;
    found.ok_or("the line is blank".into())
}

fn describe(instruction: &Instruction) {
    let opcode = instruction.opcode();
    println!("{opcode}, {} bytes", opcode.descriptor().size());
    println!("{:?}", opcode.flags());
    println!("{:?}", opcode.ts_flags());
    for (operand, value) in opcode.operands().zip(instruction.operands()) {
        let kind = operand.reg_class().map_or(operand.ty().name(), |class| class.name());
        let tie = operand.tied_to().map(|other| format!(", tied to operand {other}"));
        println!("  {:8}{value:<14?}{kind}{}", operand.name(), tie.unwrap_or_default());
    }
}
