//! Assembles and disassembles RV64IMA, one instruction to a line.

use std::io::{self, BufRead, BufWriter, Write};
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};
use clap::Parser;
use riscv_example::{Assembler, Decoder, Instruction, Opcode, Printer, Processor};
use tdgen_runtime::parse_integer;

/// Reads RISC-V instructions from standard input, and prints each with its bytes
#[derive(Parser)]
struct Options {
    /// The processor: rv64i or rv64ima
    #[arg(long, default_value = "rv64ima", value_parser = processor)]
    mcpu: Processor,

    /// Read bytes, such as `0x13 0x05 0x50 0x00`, in place of text
    #[arg(long)]
    disassemble: bool,

    /// Print `addi a0, zero, 5` in place of `li a0, 5`
    #[arg(long)]
    no_aliases: bool,

    /// Print `x10` in place of `a0`
    #[arg(long)]
    numeric: bool,

    /// Read nothing, and print the descriptor of each of the processor's opcodes
    #[arg(long, conflicts_with_all = ["disassemble", "no_aliases", "numeric"])]
    describe: bool,
}

/// An instruction and its bytes, unless the line is blank.
type Reading = Result<Option<(Instruction, Vec<u8>)>>;

fn main() -> Result<ExitCode> {
    let options = Options::parse();
    let mut out = BufWriter::new(io::stdout().lock());
    let is_sound = if options.describe {
        describe(options.mcpu, &mut out)?;
        true
    } else if options.disassemble {
        let decoder = Decoder::new(options.mcpu, ());
        list(&options, |line| disassemble(&decoder, line), &mut out)?
    } else {
        let assembler = Assembler::new(options.mcpu, ());
        list(&options, |line| assemble(&assembler, line), &mut out)?
    };
    out.flush()?;
    Ok(if is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn processor(name: &str) -> Result<Processor> {
    Processor::from_name(name).ok_or_else(|| anyhow!("expected rv64i or rv64ima"))
}

fn assemble(assembler: &Assembler, line: &str) -> Reading {
    let assembled = assembler.assemble(line).map_err(|error| anyhow!("{error}"))?;
    Ok(assembled.map(|assembled| (assembled.instruction, assembled.bytes.to_vec())))
}

fn disassemble(decoder: &Decoder, line: &str) -> Reading {
    let byte = |word: &str| {
        let byte = parse_integer(word).ok().and_then(|number| u8::try_from(number).ok());
        byte.ok_or_else(|| anyhow!("`{word}` is not a byte"))
    };
    let words = line.split([' ', '\t', '\r', ',']).filter(|word| !word.is_empty());
    let bytes: Vec<u8> = words.map(byte).collect::<Result<_>>()?;
    if bytes.is_empty() {
        return Ok(None);
    }
    let decoded = decoder.decode(&bytes)?;
    ensure!(decoded.size == bytes.len(), "expected the bytes of just one instruction");
    Ok(Some((decoded.instruction, bytes)))
}

/// Prints what `read` makes of each line of the input, and tells whether it accepted them all.
fn list(options: &Options, read: impl Fn(&str) -> Reading, out: &mut impl Write) -> Result<bool> {
    let mut printer = Printer::new(options.mcpu, ());
    if options.no_aliases {
        printer = printer.without_aliases();
    }
    if options.numeric {
        printer = printer.name_style(None);
    }
    let mut is_sound = true;
    for (number, line) in (1..).zip(io::stdin().lock().split(b'\n')) {
        match read(String::from_utf8_lossy(&line?).trim_start_matches('\u{feff}')) {
            Ok(Some((instruction, bytes))) => {
                let text = printer.display(&instruction).to_string();
                let bytes = Vec::from_iter(bytes.iter().map(|byte| format!("{byte:#04x}")));
                writeln!(out, "{text:31} # encoding: [{}]", bytes.join(","))?;
            }
            Ok(None) => {}
            Err(error) => {
                eprintln!("<stdin>:{number}: error: {error}");
                is_sound = false;
            }
        }
    }
    Ok(is_sound)
}

fn describe(processor: Processor, out: &mut impl Write) -> io::Result<()> {
    let subtarget = processor.subtarget();
    for opcode in Opcode::all().filter(|opcode| opcode.exists_on(&subtarget)) {
        let operands = Vec::from_iter(opcode.operands().map(|operand| operand.name().name()));
        let flags = Vec::from_iter(opcode.flags().iter_names().map(|(name, _)| name));
        writeln!(out, "{:15} ({}) [{}]", opcode.name(), operands.join(", "), flags.join(", "))?;
    }
    Ok(())
}
