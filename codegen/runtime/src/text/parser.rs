//! The matcher's text front end: from a line to an instruction.

use super::{
    AsmError, Candidates, HasMatcher, MatchWith, Matcher, Mnemonic, Scope,
    choice::{Choice, Finish, Refusal},
    error::Fault,
    furthest::Furthest,
    line::Line,
    names::in_lower_case,
    search::Search,
};
use crate::Instruction;

impl<T: MatchWith<H>, H> Matcher<T, H> {
    /// The instruction on `line`, or `None` if it has only blanks and a comment.
    ///
    /// # Errors
    /// If the line is not one instruction of the subtarget.
    pub fn parse<'a>(&self, line: &'a str) -> Result<Option<Instruction<T>>, AsmError<'a, T>> {
        self.parse_then(line, 0, &self.unencoded())
    }

    /// What `finish` makes of the best instruction that `text` can be, at `address`.
    #[inline]
    pub(super) fn parse_then<'a, R>(
        &self,
        text: &'a str,
        address: u64,
        finish: &impl Finish<T, R>,
    ) -> Result<Option<R>, AsmError<'a, T>> {
        let line = self.line(text, None);
        if line.is_done(line.start) {
            return Ok(None);
        }
        let finish = |row, instruction: &Instruction<T>| match line.dialect().has_addresses {
            true => finish(row, &instruction.measured_from(address)),
            false => finish(row, instruction),
        };
        let result = self.choose(&line, &finish, None);
        let result = result.or_else(|refusal| self.retry(&line, refusal, &finish, None));
        result.map_err(|fault| fault.in_line(text))
    }

    #[inline]
    pub(super) fn line<'a>(&'a self, text: &'a str, scope: Option<Scope<'a>>) -> Line<'a, T> {
        Line::new(text, self.variant, &self.subtarget, scope)
    }

    /// `None` if the choice waits for a symbol, so that `open` has the candidates.
    pub(super) fn choose<R>(
        &self,
        line: &Line<T>,
        finish: &impl Finish<T, R>,
        mut open: Option<&mut Candidates<T>>,
    ) -> Result<Option<R>, Option<Refusal<T>>> {
        loop {
            let mut choice = Choice::new(finish, open.as_deref_mut());
            for (mnemonic, start) in line.mnemonics() {
                Search::new(self, line, start, &mut choice).try_mnemonic(mnemonic);
                if choice.is_made() {
                    break;
                }
            }
            // A later row may have shown that the brackets which the best one took are tokens.
            // Such a reading is refused from then on.
            if !choice.enclosed().meets(line.claimed.get()) {
                return choice.outcome();
            }
        }
    }

    /// Tries the line with its modifiers in the rows' order, and explains it if that fails too.
    #[cold]
    pub(super) fn retry<R>(
        &self,
        line: &Line<T>,
        refusal: Option<Refusal<T>>,
        finish: &impl Finish<T, R>,
        mut open: Option<&mut Candidates<T>>,
    ) -> Result<Option<R>, Fault<T>> {
        let Some(edit) = refusal.is_none().then(|| self.in_row_order(line)).flatten() else {
            return Err(self.diagnose(line, refusal));
        };
        let (line, original) = (self.line(edit.text(), line.scope), |span| edit.original(span));
        let result = self.choose(&line, finish, open.as_deref_mut());
        open.into_iter().for_each(|open| open.move_spans(original));
        result.map_err(|refusal| self.diagnose(&line, refusal).moved(original))
    }

    /// How far the rows get in `line`.
    pub(super) fn furthest(&self, line: &Line<T>) -> Furthest<T> {
        let mut furthest = Furthest::new();
        for (mnemonic, start) in line.mnemonics() {
            Search::new(self, line, start, &mut furthest).try_mnemonic(mnemonic);
        }
        furthest
    }
}

impl<T: HasMatcher> Line<'_, T> {
    /// Each mnemonic that the line starts with, the longest first, and where its rows' elements
    /// start. The shorter ones are for such syntax as `b${condition}` and `jmp(${address})`.
    #[inline]
    pub(super) fn mnemonics(&self) -> impl Iterator<Item = (Mnemonic<T>, usize)> {
        let table = self.table();
        let head = self.rest(self.start).iter().take(table.longest_mnemonic);
        let length = head.take_while(|byte| !byte.is_ascii_whitespace()).count();
        (self.start..=self.start + length).rev().filter_map(move |end| {
            let named = |name: &str| Mnemonic::from_name_in(self.target(), name);
            let name = self.text.get(self.start..end)?;
            let mnemonic = named(name).or_else(|| named(&in_lower_case(name)?))?;
            Some((mnemonic, if table.has_mnemonic_first { end } else { self.start }))
        })
    }

    /// The mnemonic that is the line's whole first word, and its end.
    pub(super) fn whole_mnemonic(&self) -> Option<(Mnemonic<T>, usize)> {
        let end = |mnemonic: Mnemonic<T>| self.start + mnemonic.name().len();
        let (mnemonic, _) = self.mnemonics().next()?;
        Some((mnemonic, end(mnemonic)))
            .filter(|&(_, end)| end > self.start && !self.joins(end, end))
    }
}
