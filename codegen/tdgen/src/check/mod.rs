//! Runs the engines on the tables, to find the definitions that they would get wrong.
//!
//! On each declared processor, what encodes must decode, what prints must read back, and some line
//! must make each instruction. The operands that are tried are the edges of each one's values, every
//! register and spelling once, and a few seeded random ones. What needs a hook is not tried.

mod plan;
mod samples;
mod trial;

use tdgen_target::{Mistakes, Model};

use self::plan::Plan;
use self::trial::Engines;
use crate::Loaded;

/// Enough work to pay for setting up the engines.
const SUBJECTS_PER_JOB: usize = 256;

pub(crate) fn round_trips(model: &Model, target: Loaded) -> Mistakes {
    let plan = Plan::new(model, target);
    let jobs = plan.subjects.iter().flat_map(|(profile, subjects)| {
        subjects.chunks(SUBJECTS_PER_JOB).map(move |chunk| (*profile, chunk))
    });
    let jobs = Vec::from_iter(jobs);
    let count: usize = jobs.iter().map(|(_, subjects)| subjects.len()).sum();
    let threads = if count > SUBJECTS_PER_JOB { tdgen_threads::cores() } else { 1 };
    let found = tdgen_threads::map(threads, jobs, |(profile, subjects)| {
        let engines = Engines::new(model, &plan.rows, target, profile);
        Vec::from_iter(
            subjects
                .iter()
                .filter_map(|subject| Some((subject.opcode, engines.examine(subject).err()?))),
        )
    });
    // An instruction that is wrong on several processors is reported for the first.
    let mut found = Vec::from_iter(found.into_iter().flatten());
    found.sort_by_key(|&(opcode, _)| (model.instructions[opcode].record, opcode));
    found.dedup_by_key(|&mut (opcode, _)| opcode);
    found.into_iter().map(|(_, mistake)| mistake).collect()
}
