//! Prints the assembly for one atomic operation.

mod names;
mod options;

use std::{
    fmt::Write as _,
    io::{self, Write},
    process::ExitCode,
};

use amdgpu_backend::{Addressing, Encoder, Hooks, Input, Lowered, Printer, Request, lower};
use anyhow::{Context, Result};
use clap::{CommandFactory, Parser, error::ErrorKind};
use tdgen_amdgpu::searchable::{AtomicOp, AtomicSpace};

use crate::options::Options;

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            _ = writeln!(io::stderr(), "amdgpu-lower: error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Result<()> {
    let lowering = (options.lowering())
        .unwrap_or_else(|error| Options::command().error(ErrorKind::ValueValidation, error).exit());
    let lowered = lower(options.mcpu, &lowering).context(options.mcpu.name())?;
    let text = header(&lowering.request, &lowered)? + &listing(options, &lowered)?;
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => Ok(outcome?),
    }
}

/// Comments that say what the code expects, gives and changes.
fn header(request: &Request, lowered: &Lowered) -> Result<String> {
    let mut text = String::new();
    for &(input, register) in &lowered.inputs {
        writeln!(text, "; in:  {:<7} {}", register.asm_name(), describe(input, request))?;
    }
    if let Some(result) = lowered.result {
        writeln!(text, "; out: {:<7} the old value", result.asm_name())?;
    }
    let clobbers = Vec::from_iter(lowered.clobbers().into_iter().map(|one| one.asm_name()));
    if !clobbers.is_empty() {
        writeln!(text, "; changes: {}", clobbers.join(", "))?;
    }
    Ok(text)
}

fn describe(input: Input, request: &Request) -> &'static str {
    let compares = request.operation == AtomicOp::CompareSwap;
    match input {
        Input::Value if compares => "the new value",
        Input::Value => "the value",
        Input::Second if compares => "the expected value",
        Input::Second => "the second value",
        Input::Resource => "the resource",
        Input::Base => "the pointer",
        Input::Destination => "the resource to store through",
        Input::Address => match (request.space, request.addressing) {
            (AtomicSpace::Image, _) => "the coordinates",
            (_, Some(Addressing::Idxen)) => "the index",
            (_, Some(Addressing::Bothen)) => "the index and the offset",
            (AtomicSpace::Buffer, None) | (_, Some(Addressing::Offen | Addressing::Saddr)) => {
                "the offset"
            }
            _ => "the address",
        },
    }
}

fn listing(options: &Options, lowered: &Lowered) -> Result<String> {
    let (printer, encoder) = (Printer::new(options.mcpu, Hooks), Encoder::new(options.mcpu, Hooks));
    let mut text = String::new();
    for instruction in &lowered.instructions {
        let line = printer.display(instruction).to_string();
        if options.show_encoding {
            let bytes = encoder.encode(instruction)?;
            let bytes = Vec::from_iter(bytes.iter().map(|byte| format!("{byte:#04x}")));
            writeln!(text, "\t{line:<39} ; encoding: [{}]", bytes.join(","))?;
        } else {
            writeln!(text, "\t{line}")?;
        }
    }
    Ok(text)
}
