//! Options as LLVM's build files spell them.

use std::ffi::OsString;

/// The tables that do the job of each of LLVM's generators.
const EQUIVALENTS: [(&str, &str); 8] = [
    ("gen-asm-matcher", "matcher"),
    ("gen-asm-writer", "printer"),
    ("gen-disassembler", "decoder"),
    ("gen-emitter", "encoder"),
    ("gen-instr-info", "instructions"),
    ("gen-register-info", "registers"),
    ("gen-searchable-tables", "searchable"),
    ("gen-subtarget", "features"),
];

/// Gives long options two dashes and short ones one, as clap wants them.
///
/// Fails on a generator of C++, with a message that names what tdgen has instead.
pub(crate) fn normalize(
    arguments: impl Iterator<Item = OsString>,
) -> Result<Vec<OsString>, String> {
    let mut arguments: Vec<_> = arguments.collect();
    for argument in arguments.iter_mut().skip(1).take_while(|argument| *argument != "--") {
        let Some(text) = argument.to_str().filter(|text| text.starts_with('-')) else { continue };
        let option = text.trim_start_matches('-');
        let name = option.split('=').next().unwrap_or(option);
        if name.starts_with("gen-") && !matches!(name, "gen-rust" | "gen-bindings") {
            return Err(refusal(name));
        }
        // Only these two take a value with nothing between.
        let is_short = name.len() <= 1 || name.starts_with(['I', 'D']);
        *argument = [if is_short { "-" } else { "--" }, option].concat().into();
    }
    Ok(arguments)
}

fn refusal(generator: &str) -> String {
    let instead = match EQUIVALENTS.iter().find(|&&(name, _)| name == generator) {
        Some((_, table)) => format!("For the same as Rust, use --gen-rust --tables {table} --out-dir DIR"),
        None => "--gen-rust writes the tables that tdgen has, and --dump-json feeds a generator of your own".to_owned(),
    };
    format!("-{generator} is a generator of LLVM's, and tdgen does not write C++\n{instead}")
}
