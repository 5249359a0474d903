//! `cargo xtask regenerate`: rewrites `generated/` from `defs/amdgpu`.

use anyhow::{Result, ensure};
use tdgen::Config;

use crate::workspace_root;

const COMMAND: &str = "cargo xtask regenerate";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Write nothing, and fail if any file is stale
    #[arg(long)]
    check: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let root = workspace_root();
    let config =
        Config::new(root.join("defs/amdgpu/AMDGPU.td")).include_dir(root.join("defs/amdgpu"));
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
