//! What every check works with.

use std::cmp::Reverse;

use anyhow::Result;

use crate::llvm::{self, Input, Llvm};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    pub llvm: Llvm,

    /// Take only the inputs whose names contain this
    #[arg(long, value_name = "TEXT", default_value = "")]
    filter: String,

    /// Where random inputs start from
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

impl Args {
    /// Whether `--filter` lets the input called `name` through.
    pub(super) fn wants(&self, name: &str) -> bool {
        name.contains(&self.filter)
    }

    /// The wanted ones of LLVM's targets. The largest come first, so that all cores finish together.
    pub(super) fn targets(&self) -> Result<Vec<Input>> {
        let mut targets = self.llvm.targets()?;
        targets.retain(|target| self.wants(&target.name));
        targets.sort_by_cached_key(|target| {
            let files = target.root.parent().into_iter().flat_map(llvm::td_files).flatten();
            Reverse(files.flat_map(|file| file.metadata()).map(|file| file.len()).sum::<u64>())
        });
        Ok(targets)
    }
}
