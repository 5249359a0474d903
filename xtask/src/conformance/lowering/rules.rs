//! Rules about the code around an atomic, which `llc`'s output must keep as well as ours.

use std::ops::RangeInclusive;

/// Whether `code` has the wavefront's lanes share one atomic.
pub(super) fn is_reduced(code: &[String]) -> bool {
    code.iter().any(|line| line.starts_with("v_mbcnt"))
}

/// The first line of gfx12's arithmetic that reads what a scalar instruction wrote, without a wait.
pub(super) fn early_scalar_read(code: &[String]) -> Option<&String> {
    let mut written: Vec<RangeInclusive<u32>> = Vec::new();
    code.iter().find(|line| {
        if line.contains("depctr_sa_sdst(0)") {
            written.clear();
        }
        let mut operands = line.split([' ', ',']).filter(|word| !word.is_empty()).skip(1);
        let result = operands.next().and_then(scalars).filter(|_| line.starts_with("s_"));
        let mut reads = operands.filter_map(scalars).flatten();
        let is_arithmetic = line.starts_with("s_") || line.starts_with("v_");
        let is_early = is_arithmetic && reads.any(|read| written.iter().any(|w| w.contains(&read)));
        written.extend(result);
        is_early
    })
}

/// The numbers in `s4` or `s[4:5]`.
fn scalars(operand: &str) -> Option<RangeInclusive<u32>> {
    let numbers = operand.strip_prefix('s')?.trim_matches(['[', ']']);
    let (first, last) = numbers.split_once(':').unwrap_or((numbers, numbers));
    Some(first.parse().ok()?..=last.parse().ok()?)
}
