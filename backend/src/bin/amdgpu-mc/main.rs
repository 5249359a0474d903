//! Assembles and disassembles AMDGPU's atomics, with the text of `llvm-mc -triple=amdgcn`.

mod assemble;
mod comments;
mod disassemble;
mod errors;
mod input;
mod listing;
mod pending;
mod workers;

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use same_file::Handle;
use tdgen_amdgpu::Processor;

use crate::{input::Input, listing::Listing, workers::Output};

/// Assembles and disassembles AMDGPU's atomic instructions.
#[derive(Parser)]
#[command(name = "amdgpu-mc", version)]
struct Options {
    /// The processor, such as gfx900 or tonga
    #[arg(long, value_name = "NAME", value_parser = processor)]
    mcpu: Processor,

    /// Print each instruction's bytes after it
    #[arg(long)]
    show_encoding: bool,

    /// Read bytes, written as numbers, instead of assembly
    #[arg(long)]
    disassemble: bool,

    /// Write to FILE instead of standard output
    #[arg(short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The input; without it, or with `-`, standard input
    file: Option<PathBuf>,
}

fn main() -> ExitCode {
    match run(&Options::parse_from(std::env::args_os().map(with_two_dashes))) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            _ = writeln!(io::stderr(), "amdgpu-mc: error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Tells whether all of the input was good.
fn run(options: &Options) -> Result<bool> {
    let (source, destination) = (named_file(&options.file), named_file(&options.output));
    let input = Input::open(source)?;
    let output: Output = match destination {
        Some(path) => Box::new(create(path, source)?),
        None => Box::new(io::stdout()),
    };
    let listing = Listing::new(options.mcpu, options.show_encoding);
    let translate = if options.disassemble { disassemble::run } else { assemble::run };
    translate(options.mcpu, input, &listing, output)
}

fn create(path: &Path, source: Option<&Path>) -> Result<File> {
    let input = || source.map_or_else(Handle::stdin, Handle::from_path).ok();
    let is_input =
        path.is_file() && Handle::from_path(path).is_ok_and(|file| input() == Some(file));
    ensure!(!is_input, "{} is the input; writing to it would destroy it", path.display());
    File::create(path).with_context(|| format!("cannot write {}", path.display()))
}

fn named_file(argument: &Option<PathBuf>) -> Option<&Path> {
    argument.as_deref().filter(|&path| path != Path::new("-"))
}

fn processor(name: &str) -> Result<Processor, String> {
    Processor::from_name(name).ok_or_else(|| {
        let names = Vec::from_iter(Processor::all().map(Processor::name));
        format!("the processors are {}", names.join(", "))
    })
}

/// `llvm-mc` takes its long options with one dash, and scripts are written that way.
fn with_two_dashes(argument: OsString) -> OsString {
    const LONG: [&str; 3] = ["-mcpu", "-show-encoding", "-disassemble"];
    let long = argument.to_str().filter(|text| LONG.iter().any(|long| text.starts_with(long)));
    long.map(|text| format!("-{text}").into()).unwrap_or(argument)
}
