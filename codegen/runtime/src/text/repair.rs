//! Explains a modifier that belongs to another form of the instruction, by the register that
//! this form would need.

use super::{
    HasMatcher, MatchClass, MatchRow, MatchWith, Matcher, ParsedOperand, error::Repair,
    progress::Values,
};
use crate::tables::{Accepts, ConvertStep};

impl<T: MatchWith<H>, H> Matcher<T, H> {
    /// The one register to add or to replace, left of the operand at `blamed`, after which one of
    /// `rows` matches. Gives the position where it goes as well.
    pub(super) fn repair(
        &self,
        rows: impl Iterator<Item = MatchRow<T>>,
        operands: &[ParsedOperand<T>],
        blamed: usize,
    ) -> Option<(usize, MatchClass<T>, Repair)> {
        let places = rows.flat_map(|row| row.classes().enumerate().map(move |place| (row, place)));
        let registers = places.filter(|(_, (_, class))| {
            matches!(class.row().accepts, Accepts::Registers { .. } | Accepts::ByMode(_))
        });
        let repairs = registers.flat_map(|(row, (slot, class))| {
            let addition = if is_result(row, slot) { Repair::AddResult } else { Repair::AddSource };
            [addition, Repair::Replace].into_iter().filter_map(move |repair| {
                Some((self.match_around(row, slot, repair, operands)?, class, repair))
            })
        });
        repairs.filter(|&(at, ..)| at < blamed).min_by_key(|&(at, _, repair)| (repair, at))
    }

    /// Matches `row` as if the class at `slot` had its operand, and gives the position of that.
    fn match_around(
        &self,
        row: MatchRow<T>,
        slot: usize,
        repair: Repair,
        operands: &[ParsedOperand<T>],
    ) -> Option<usize> {
        let mut values = Values::new();
        let mut step = |at, class| self.try_class(row, class, operands, at, &mut values).ok();
        let gap = row.classes().take(slot).try_fold(0, &mut step)?;
        let after = Some(gap + usize::from(repair == Repair::Replace));
        let after = after.filter(|&after| after <= operands.len())?;
        let end = row.classes().skip(slot + 1).try_fold(after, step)?;
        (end == operands.len()).then_some(gap)
    }
}

fn is_result<T: HasMatcher>(row: MatchRow<T>, slot: usize) -> bool {
    let mut results = row.converter().steps().iter().take(row.opcode().descriptor().num_defs());
    results.any(|&step| step == ConvertStep::Slot(slot as u8))
}
