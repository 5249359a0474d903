//! Explains a modifier that belongs to another form of the instruction, by the register that
//! this form would need.

use super::{
    AsmProblem, Expected, HasMatcher, MatchRow, MatchWith, Matcher,
    edit::Edit,
    element::Element,
    error::{Fault, Mention, Repair},
    input::{Scan, Scanned},
    line::{Line, starts_name},
};
use crate::tables::ConvertStep;

impl<T: MatchWith<H>, H> Matcher<T, H> {
    /// The error for a modifier at `at` that would be right with one register added or replaced
    /// further left.
    pub(super) fn other_form(&self, line: &Line<T>, at: usize) -> Option<Fault<T>> {
        let (modifier, blamed) = line.scan(at).ok()?.filter(|_| starts_name(line.byte(at)))?;
        let word = modifier.leading_word().filter(|_| modifier.register(|_| true).is_none())?;
        let (mnemonic, start) = line.mnemonics().next()?;
        let operands = line.operands(start);
        let earlier = operands.iter().take_while(|(_, span)| span.end <= at).enumerate();
        let rows = self.rows(mnemonic).filter(|row| row.elements().any(|one| one.has_word(word)));
        let repairs = earlier.flat_map(|(slot, operand)| {
            let mut elements = Expected::new();
            let here = rows.clone().filter_map(|row| Some(row.element(slot)?.on(&self.subtarget)));
            here.filter(|element| element.takes_registers())
                .for_each(|element| elements.add(element));
            elements.into_elements().filter_map(move |element| {
                Some((self.repair(line, slot, operand, element)?, slot, element))
            })
        });
        let (repair, slot, element) = repairs.min_by_key(|&(repair, slot, _)| (repair, slot))?;
        let mut needed = Expected::new();
        needed.add(element);
        let mention = Mention::Span(operands[slot].1.clone());
        Some(Fault { span: blamed, mention, problem: AsmProblem::NeedsRegister(needed, repair) })
    }

    /// How a register of `element` makes the line match: before the operand in `slot`, or in its place.
    fn repair(
        &self,
        line: &Line<T>,
        slot: usize,
        (_, span): &Scanned<T>,
        element: Element<T>,
    ) -> Option<Repair> {
        let name = element.example(|register| register.exists_on(&self.subtarget))?.asm_name();
        let length = line.end_of_operands(span.end);
        let row_of = |span, text: &[&str]| {
            let edit = Edit::replacing(line.text, length, span, text)?;
            Some(self.furthest(&self.line(edit.text(), line.scope)).matched?.0)
        };
        let added = row_of(span.start..span.start, &[name, ", "]);
        let added = added
            .map(|row| if is_result(row, slot) { Repair::AddResult } else { Repair::AddSource });
        let replaced = row_of(span.clone(), &[name]).map(|_| Repair::Replace);
        added.into_iter().chain(replaced).min()
    }
}

fn is_result<T: HasMatcher>(row: MatchRow<T>, slot: usize) -> bool {
    let mut results = row.converter().steps().iter().take(row.opcode().descriptor().num_defs());
    results.any(|&step| matches!(step, ConvertStep::Slot(one) if usize::from(one) == slot))
}
