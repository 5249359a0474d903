//! `cargo xtask regenerate`: rewrites `generated/` from `defs/amdgpu`.

use anyhow::{Result, ensure};

use crate::llvm::Input;
use crate::workspace::workspace_root;

pub(crate) const AMDGPU: &str = "defs/amdgpu/AMDGPU.td";
const COMMAND: &str = "cargo xtask regenerate";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Write nothing, and fail if any file is stale
    #[arg(long)]
    check: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let root = workspace_root();
    let config = Input::own(AMDGPU).config();
    let generated = config.render(&config.load()?)?.remade_by(COMMAND);

    let dir = root.join("generated/src/generated");
    let stale = generated.stale_files(&dir)?;
    if !args.check {
        generated.write_to(&dir)?;
    }
    for file in &stale {
        let state = if args.check { "stale" } else { "updated" };
        println!("{state}: {}", file.strip_prefix(&root)?.display());
    }
    ensure!(!args.check || stale.is_empty(), "generated/ is out of date: run `{COMMAND}`");
    Ok(())
}
