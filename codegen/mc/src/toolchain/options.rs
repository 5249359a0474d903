//! The command line.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use clap::{Args, Command, ValueEnum};
use tdgen_runtime::parse_integer;

/// The options of every assembler and disassembler.
#[derive(Args, Clone, Debug)]
#[command(about = None, long_about = None)]
#[group(id = "mc-options")]
pub struct Options {
    /// The input; without it, or with `-`, standard input
    #[arg(value_name = "FILE")]
    input: Option<PathBuf>,

    /// Write to FILE instead of standard output
    #[arg(short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The processor
    #[arg(long, value_name = "NAME")]
    pub(crate) mcpu: Option<String>,

    /// Turn features on or off, from left to right
    #[arg(long, value_name = "+A,-B", value_delimiter = ',', allow_hyphen_values = true)]
    pub(crate) mattr: Vec<String>,

    /// Check that the target is this one
    #[arg(long)]
    pub(crate) triple: Option<String>,

    /// Print each instruction's bytes after it
    #[arg(long)]
    pub(crate) show_encoding: bool,

    /// Read bytes, written as numbers, instead of assembly
    #[arg(long)]
    pub(crate) disassemble: bool,

    /// What to make of assembly
    #[arg(long, value_name = "TYPE", default_value = "asm", conflicts_with_all = ["disassemble", "objdump"])]
    pub(crate) filetype: FileType,

    /// List the code of an ELF file or a flat image, with addresses and symbols
    #[arg(long, conflicts_with_all = ["disassemble", "show_encoding"])]
    pub(crate) objdump: bool,

    /// Where a flat image starts, unless its source says
    #[arg(long, value_name = "ADDRESS", default_value = "0", value_parser = parse_integer)]
    pub(crate) base_address: i64,

    /// Define a symbol before the first line
    #[arg(long, value_name = "NAME=NUMBER", value_parser = parse_definition)]
    pub(crate) defsym: Vec<(String, i64)>,

    /// Where `.include` and `.incbin` look, besides the working directory and that of the file
    #[arg(skip)]
    pub include_dirs: Vec<PathBuf>,

    /// Print each instruction in full, never as an alias
    #[arg(long)]
    no_aliases: bool,

    /// Print registers by their plain names, such as `x10` in place of `a0`
    #[arg(long)]
    numeric: bool,

    /// The same as the option of that name
    #[arg(short = 'M', value_name = "STYLE", value_delimiter = ',')]
    styles: Vec<Style>,

    /// The variant of the syntax to read, by its name or its position from 0
    #[arg(long, value_name = "VARIANT")]
    pub(crate) input_asm_variant: Option<String>,

    /// The variant of the syntax to print, by its position from 0
    #[arg(long, value_name = "N")]
    pub(crate) output_asm_variant: Option<usize>,

    /// Read nothing, and print the descriptor of each of the processor's opcodes
    #[arg(long, conflicts_with_all = [
        "input", "show_encoding", "disassemble", "no_aliases", "numeric", "styles",
        "input_asm_variant", "output_asm_variant", "filetype", "objdump",
    ])]
    pub(crate) describe: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub(crate) enum FileType {
    /// A listing
    Asm,
    /// An ELF object
    Obj,
    /// A flat image
    Bin,
}

fn parse_definition(text: &str) -> Result<(String, i64), &'static str> {
    let (name, number) = text.split_once('=').ok_or("expected a name, `=` and a number")?;
    let negated =
        number.strip_prefix('-').map(|digits| parse_integer(digits).map(i64::wrapping_neg));
    Ok((name.to_owned(), negated.unwrap_or_else(|| parse_integer(number))?))
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Style {
    NoAliases,
    Numeric,
}

impl Options {
    /// The file to read, unless it is standard input.
    pub fn input(&self) -> Option<&Path> {
        named_file(self.input.as_deref())
    }

    /// The file to write, unless it is the caller's stream.
    pub fn output(&self) -> Option<&Path> {
        named_file(self.output.as_deref())
    }

    /// Whether the input is bytes, so that the target needs a decoder.
    pub fn disassembles(&self) -> bool {
        self.disassemble || self.objdump
    }

    pub(crate) fn uses_aliases(&self) -> bool {
        !self.no_aliases && !self.styles.contains(&Style::NoAliases)
    }

    pub(crate) fn is_numeric(&self) -> bool {
        self.numeric || self.styles.contains(&Style::Numeric)
    }
}

fn named_file(argument: Option<&Path>) -> Option<&Path> {
    argument.filter(|&path| path != Path::new("-"))
}

/// `arguments`, with a second dash on each long option of `command` that has only one. `llvm-mc`
/// takes them with one, and scripts are written that way.
pub fn with_two_dashes(
    command: &Command,
    arguments: impl IntoIterator<Item = OsString>,
) -> Vec<OsString> {
    let is_long = |name: &str| {
        let mut declared = command.get_arguments().filter_map(|argument| argument.get_long());
        matches!(name, "help" | "version") || declared.any(|long| long == name)
    };
    let mut arguments = Vec::from_iter(arguments);
    for argument in arguments.iter_mut().take_while(|argument| *argument != "--") {
        if let Some(option) = argument.to_str().and_then(|text| text.strip_prefix('-'))
            && is_long(option.split_once('=').map_or(option, |(name, _)| name))
        {
            *argument = format!("--{option}").into();
        }
    }
    arguments
}
