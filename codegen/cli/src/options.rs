//! The command line.

use std::path::{Path, PathBuf};

use clap::builder::{BoolishValueParser, OsStringValueParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgGroup, CommandFactory, Parser};
use tdgen::{Config, Table};

use crate::llvm_spelling;

/// LLVM's TableGen, with Rust as its output.
#[derive(Parser)]
#[command(
    name = "tdgen",
    version,
    args_override_self = true,
    after_help = "Long options also work with one dash, as in llvm-tblgen.\n\
                  `tdgen mc --isa FILE` assembles and disassembles: see `tdgen mc --help`."
)]
#[command(mut_args = allow_value)]
#[command(group(ArgGroup::new("target").args(["gen_rust", "check", "gen_bindings", "dump_target"])))]
#[command(group(ArgGroup::new("tables_made").args(["gen_rust", "check"])))]
#[command(group(ArgGroup::new("by_class").args(["dump_json", "print_enums"])))]
#[command(group(ArgGroup::new("files").args(["output", "out_dir"])))]
pub(crate) struct Options {
    /// The root .td file [default: standard input]
    file: Option<PathBuf>,

    #[command(flatten)]
    pub inputs: Inputs,

    /// Write to FILE [default: standard output]
    #[arg(short = 'o', value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write the included files to DEPFILE, as a rule for Make or Ninja
    #[arg(short = 'd', value_name = "DEPFILE", requires = "files")]
    depfile: Option<PathBuf>,

    /// Leave the file of -o, or the target of -d, alone if it would not change
    #[arg(long, default_value = "false")]
    pub write_if_changed: bool,

    /// Do not warn of template arguments that nothing reads
    #[arg(long, default_value = "false")]
    pub no_warn_on_unused_template_args: bool,

    /// Whether messages have colour [default: on a terminal, unless NO_COLOR is set]
    #[arg(long)]
    pub color: Option<bool>,

    /// Has no effect, since it is about C++. LLVM's build files pass it to every run under MSVC.
    #[arg(long, hide = true, num_args = 0..=1, require_equals = true)]
    long_string_literals: Option<Option<String>>,

    /// Has no effect, since tdgen's phases overlap. LLVM's build files may pass it.
    #[arg(long, hide = true, num_args = 0..=1, require_equals = true)]
    time_phases: Option<Option<String>>,

    /// With --dump-json or --print-enums: only the defs that derive from CLASS
    #[arg(long, requires = "by_class")]
    class: Option<String>,

    /// With --gen-rust: where to write mod.rs and a file for each table
    #[arg(long, value_name = "DIR", requires = "gen_rust")]
    out_dir: Option<PathBuf>,

    /// With --gen-rust or --check: only these tables, and those that they need
    #[arg(long, value_name = "LIST", value_delimiter = ',', requires = "tables_made")]
    pub tables: Vec<Table>,

    /// With an action on the target: only the instructions whose names match
    #[arg(long, value_name = "REGEX", requires = "target")]
    pub only: Option<String>,

    #[command(flatten, next_help_heading = "Actions")]
    action: ActionFlags,
}

/// What is read besides the root file.
#[derive(clap::Args)]
pub(crate) struct Inputs {
    /// Look for included files in DIR too
    #[arg(short = 'I', value_name = "DIR", value_parser = OsStringValueParser::new().map(PathBuf::from))]
    pub(crate) include_dirs: Vec<PathBuf>,

    /// Define a macro for #ifdef
    #[arg(short = 'D', value_name = "NAME")]
    macros: Vec<String>,

    /// For a target on LLVM's Target.td: what LLVM leaves to C++
    #[arg(long, value_name = "FILE")]
    bindings: Option<PathBuf>,
}

impl Inputs {
    /// Bindings are only for the model, so that the records alone stay as LLVM has them.
    pub(crate) fn configure(&self, mut config: Config, needs_model: bool) -> Config {
        config = self.include_dirs.iter().fold(config, Config::include_dir);
        config = self.macros.iter().fold(config, Config::define);
        self.bindings.iter().filter(|_| needs_model).fold(config, Config::bindings)
    }
}

/// At most one of these is given.
#[derive(clap::Args)]
#[group(multiple = false)]
struct ActionFlags {
    /// Print every class and def (the default)
    #[arg(long)]
    print_records: bool,

    /// Print every def as JSON
    #[arg(long)]
    dump_json: bool,

    /// Print the names of the defs of --class
    #[arg(long, requires = "class")]
    print_enums: bool,

    /// Evaluate every record, and print nothing
    #[arg(long)]
    null_backend: bool,

    /// Generate the target's tables as Rust
    #[arg(long, requires = "out_dir")]
    gen_rust: bool,

    /// Make every check that --gen-rust makes, and write nothing
    #[arg(long)]
    check: bool,

    /// Print a file for --bindings to start from
    #[arg(long)]
    gen_bindings: bool,

    /// Print the model that the tables are made from, as JSON
    #[arg(long)]
    dump_target: bool,

    /// Show where a record, or the value of a field, came from
    #[arg(long, value_name = "RECORD[.FIELD]")]
    explain: Option<String>,
}

/// What is done with the records.
#[derive(Clone, Copy)]
pub(crate) enum Action<'a> {
    PrintRecords,
    DumpJson { class: Option<&'a str> },
    PrintEnums { class: &'a str },
    Nothing,
    GenRust { dir: &'a Path },
    Check,
    GenBindings,
    DumpTarget,
    Explain { subject: &'a str },
}

impl Action<'_> {
    pub(crate) fn needs_model(self) -> bool {
        matches!(self, Self::GenRust { .. } | Self::Check | Self::GenBindings | Self::DumpTarget)
    }
}

/// Lets a switch take `=true` or `=false`, as LLVM's do.
fn allow_value(flag: Arg) -> Arg {
    const SWITCHES: [&str; 3] = ["write_if_changed", "no_warn_on_unused_template_args", "color"];
    if !SWITCHES.contains(&flag.get_id().as_str()) {
        return flag;
    }
    let flag = flag.action(ArgAction::Set).value_parser(BoolishValueParser::new());
    let flag = flag.num_args(0..=1).require_equals(true).default_missing_value("true");
    flag.value_name("BOOL").hide_possible_values(true).hide_default_value(true)
}

/// `path`, unless it is `-`, which means a standard stream.
fn on_disk(path: Option<&PathBuf>) -> Option<&Path> {
    path.map(PathBuf::as_path).filter(|path| path.as_os_str() != "-")
}

impl Options {
    /// Exits with status 2 if the command line is wrong.
    pub(crate) fn from_command_line() -> Self {
        let refuse = |kind, message| Self::command().error(kind, message).exit();
        let arguments = llvm_spelling::normalize(std::env::args_os());
        let options = Self::parse_from(
            arguments.unwrap_or_else(|message| refuse(ErrorKind::UnknownArgument, message)),
        );
        if options.depfile.is_some()
            && options.depfile().is_none_or(|(depfile, target)| depfile == target)
        {
            refuse(ErrorKind::ArgumentConflict, "-d needs -o to name another file".to_owned());
        }
        options
    }

    pub(crate) fn action(&self) -> Action<'_> {
        let (flags, class) = (&self.action, self.class.as_deref());
        match (&self.out_dir, &flags.explain, class) {
            (Some(dir), ..) => Action::GenRust { dir },
            (_, Some(subject), _) => Action::Explain { subject },
            (.., Some(class)) if flags.print_enums => Action::PrintEnums { class },
            _ if flags.dump_json => Action::DumpJson { class },
            _ if flags.check => Action::Check,
            _ if flags.gen_bindings => Action::GenBindings,
            _ if flags.dump_target => Action::DumpTarget,
            _ if flags.null_backend => Action::Nothing,
            _ => Action::PrintRecords,
        }
    }

    pub(crate) fn root(&self) -> Option<&Path> {
        on_disk(self.file.as_ref())
    }

    pub(crate) fn output(&self) -> Option<&Path> {
        on_disk(self.output.as_ref())
    }

    /// The depfile, and the file that its rule is for.
    pub(crate) fn depfile(&self) -> Option<(&Path, PathBuf)> {
        let module = self.out_dir.as_ref().map(|dir| dir.join("mod.rs"));
        self.depfile.as_deref().zip(module.or_else(|| self.output().map(Path::to_owned)))
    }
}
