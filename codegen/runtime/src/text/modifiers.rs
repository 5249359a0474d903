//! The liberties that a dialect may allow with modifiers: any order, and spelling out an absence.

use arrayvec::ArrayVec;

use super::{
    HasMatcher, MatchWith, Matcher, Mnemonic, ParsedOperand, edit::Edit, element::Word,
    input::Scanned, line::Line,
};
use crate::tables::MAX_MATCH_OPERANDS;

impl<T: MatchWith<H>, H> Matcher<T, H> {
    /// `line` as the rows would have it, if the dialect's liberties make that another line.
    pub(super) fn in_row_order<'a>(&self, line: &Line<'a, T>) -> Option<Edit<'a>> {
        if line.dialect().any_order == 0 && line.dialect().negatable.is_empty() {
            return None;
        }
        let (mnemonic, start) = line.mnemonics().next()?;
        let written = line.operands(start);
        let is_kept = |&at: &usize| {
            !self.is_denial(line, mnemonic, &written, at) && !line.is_joiner(&written, at)
        };
        let places: ArrayVec<_, MAX_MATCH_OPERANDS> = (0..written.len()).filter(is_kept).collect();
        let mut order = places.clone();
        let rank = |&at: &usize| line.rank(&written[at]);
        for run in order.chunk_by_mut(|one, next| rank(one).is_some() && rank(next).is_some()) {
            run.sort_unstable_by_key(|at| (rank(at), *at));
        }
        if order.iter().copied().eq(0..written.len()) {
            return None;
        }

        let mut edit = Edit::new(line.text);
        edit.keep(0..written[0].1.start)?;
        for (count, (&place, &operand)) in places.iter().zip(&order).enumerate() {
            if count > 0 {
                edit.keep(written[place - 1].1.end..written[place].1.start)?;
                edit.insert(if rank(&operand).is_some() { " " } else { "" })?;
            }
            edit.keep(written[operand].1.clone())?;
        }
        let end = written.last()?.1.end;
        if !line.is_done(line.skip_blanks(end)) {
            edit.keep(end..line.text.len())?;
        }
        Some(edit)
    }

    /// `noglc` says nothing, provided that `glc` could have been there and is not.
    fn is_denial(
        &self,
        line: &Line<T>,
        mnemonic: Mnemonic<T>,
        written: &[Scanned<T>],
        at: usize,
    ) -> bool {
        line.denied(&written[at].0).is_some_and(|word| {
            written.iter().all(|(other, _)| other.leading_word() != Some(word))
                && self.takes(mnemonic, word)
        })
    }

    /// Whether `word` is a token, a key or a spelling anywhere in a row of `mnemonic`.
    pub(super) fn takes(&self, mnemonic: Mnemonic<T>, word: Word<T>) -> bool {
        self.rows(mnemonic).flat_map(|row| row.elements()).any(|element| element.has_word(word))
    }
}

impl<T: HasMatcher> Line<'_, T> {
    /// Its place among the modifiers that may come in any order, if it is one. After a comma, a
    /// word that is both a modifier and a register is the register.
    fn rank(&self, (operand, span): &Scanned<T>) -> Option<usize> {
        let follows_comma = self.byte(self.end_before(span.start).wrapping_sub(1)) == b',';
        let word = operand
            .leading_word()
            .filter(|_| !follows_comma || operand.register(|_| true).is_none())?;
        Some(word.index()).filter(|&rank| rank < self.dialect().any_order.into())
    }

    /// Only brackets keep a joiner from being read as an operator, as it is in `size:4 & 1`.
    fn is_joiner(&self, written: &[Scanned<T>], at: usize) -> bool {
        let is_bracketed = |(operand, _): &&Scanned<T>| {
            operand.leading_word().is_some_and(|key| key.row().key_mark == b'(')
        };
        let is_modifier = |at: usize| {
            written.get(at).filter(is_bracketed).and_then(|one| self.rank(one)).is_some()
        };
        self.dialect().joiners.contains(&written[at].0.text)
            && is_modifier(at.wrapping_sub(1))
            && is_modifier(at + 1)
    }

    /// The word whose absence `operand` spells out.
    fn denied(&self, operand: &ParsedOperand<T>) -> Option<Word<T>> {
        let word =
            self.look_up(operand.text.strip_prefix(self.dialect().negation_prefix)?.as_bytes())?;
        self.dialect().negatable.iter().any(|&one| usize::from(one) == word.index()).then_some(word)
    }
}
