//! Seeded, well-typed programs that use every bang operator of LLVM 22.

mod expressions;
mod statements;

use anyhow::Result;
use tdgen_syntax::Operator;

use super::args::Args;
use super::records::Programs;
use super::tally::{Tally, Verdict};
use crate::llvm::Input;
use crate::process;
use crate::workspace::workspace_root;

const PROGRAMS: u64 = 1_500;

/// LLVM 22 does not have these.
const NEWER_THAN_LLVM: [Operator; 2] = [Operator::Sort, Operator::Switch];

pub(super) fn check(args: &Args) -> Result<Tally> {
    let seeds: Vec<u64> =
        (0..PROGRAMS).map(|index| args.seed.wrapping_mul(PROGRAMS).wrapping_add(index)).collect();
    let dir = workspace_root().join("target/random-programs");
    std::fs::create_dir_all(&dir)?;
    let programs = Programs::find(args)?;
    let outcomes = process::in_parallel(&seeds, |&seed| {
        let (root, text) = (dir.join(format!("{seed}.td")), statements::program(seed));
        std::fs::write(&root, &text)?;
        let input = Input {
            name: root.display().to_string(),
            root,
            include_dirs: Vec::new(),
            macros: Vec::new(),
        };
        let verdicts = programs.compare(&input)?;
        // One that differs stays, to be looked at.
        if !verdicts.iter().any(|verdict| matches!(verdict, Verdict::Differs(_))) {
            std::fs::remove_file(&input.root)?;
        }
        Ok((text, verdicts))
    })?;
    let accepted: Vec<_> =
        outcomes.iter().filter(|(_, verdicts)| verdicts.len() > 1).map(|(text, _)| text).collect();
    let is_used = |operator: &&Operator| {
        let uses = [format!("{operator}("), format!("{operator}<")];
        accepted.iter().any(|text| uses.iter().any(|call| text.contains(call)))
    };
    let compared = Operator::ALL.iter().filter(|operator| !NEWER_THAN_LLVM.contains(operator));
    let unused = compared.filter(|operator| !is_used(operator));
    let mut tally: Tally =
        unused.map(|operator| Verdict::Differs(format!("{operator} was never compared"))).collect();
    tally.extend(outcomes.into_iter().flat_map(|(_, verdicts)| verdicts));
    Ok(tally)
}
