//! How each kind of element reads its own text.

use super::{
    HasMatcher,
    element::{Element, Word},
    input::{Flaw, Input, Miss, Reading},
    line::{Line, Places, starts_name},
    numbers::Number,
    open::placeholder,
    operand::Value,
    parse_integer,
    symbols::Estimate,
};
use crate::tables::{Accepts, ElementRow, Extent, Gap, NotationRow, Reference};

impl<T: HasMatcher> Input<T> for Line<'_, T> {
    #[inline(always)]
    fn cross(&self, gap: Gap, at: usize, follows_operand: bool) -> Result<usize, usize> {
        let next = self.skip_blanks(at);
        let has_comma = self.byte(next) == b',';
        let is_loose = self.dialect().optional_commas;
        match gap {
            Gap::Glued if next > at && self.joins(at, next) => Err(next),
            Gap::Glued | Gap::Open => Ok(next),
            Gap::Comma if has_comma => Ok(self.skip_blanks(next + 1)),
            Gap::Comma if !is_loose => Err(next),
            Gap::Blank if has_comma && is_loose && follows_operand => {
                Ok(self.skip_blanks(next + 1))
            }
            Gap::Blank | Gap::Comma if next == at && self.joins(at, at) => Err(at),
            Gap::Blank | Gap::Comma => Ok(next),
            Gap::Marks(marks) => self.cross_marks(marks, at, next),
        }
    }

    #[inline]
    fn excess(&self, at: usize) -> Option<usize> {
        let next = self.skip_blanks(at);
        if self.byte(next) != b',' {
            return (!self.is_done(next)).then_some(next);
        }
        let next = self.skip_blanks(next + 1);
        (!self.dialect().optional_commas || !self.is_done(next)).then_some(next)
    }

    #[inline(always)]
    fn read(&self, element: Element<T>, at: usize, limit: usize) -> Result<Reading<T>, Miss> {
        let &ElementRow { extent, initials, accepts, .. } = element.row();
        if initials & ElementRow::initial(self.byte(at)) == 0 {
            return Err(Miss::Kind);
        }
        match accepts {
            Accepts::Token(list) => self.token(list, extent, at, limit),
            Accepts::Numeral(word) => self.numeral(word, extent, at),
            Accepts::Registers { .. } => self.register(element, at, limit),
            Accepts::Number(notation) => {
                self.declared(&self.table().notations[usize::from(notation)], extent, at, limit)
            }
            Accepts::ByMode(_) | Accepts::Hook(_) => Err(Miss::Kind),
        }
    }
}

impl<T: HasMatcher> Line<'_, T> {
    #[inline(never)]
    fn cross_marks(&self, marks: u16, at: usize, next: usize) -> Result<usize, usize> {
        let marks = self.table().words.get(marks.into());
        let is_spaced = marks.starts_with(char::is_whitespace);
        let end = self.literal(marks.trim().as_bytes(), next);
        let end = end.filter(|_| !self.joins(at, next) || is_spaced == (next > at));
        end.map(|end| self.skip_blanks(end)).ok_or(next)
    }

    #[inline(never)]
    fn token(
        &self,
        list: u16,
        extent: Extent,
        at: usize,
        limit: usize,
    ) -> Result<Reading<T>, Miss> {
        let mut longest = None;
        for &word in self.table().word_lists.get(list.into()) {
            let end = self.literal(self.table().words.strings.bytes(word.into()), at);
            let may_end = |&end: &usize| {
                end <= limit && (extent == Extent::PartOfWord || !self.joins(end, end))
            };
            longest = longest.max(end.filter(may_end));
        }
        longest.map(|end| Reading::new(None, end)).ok_or(Miss::Kind)
    }

    #[inline(never)]
    fn numeral(&self, word: u16, extent: Extent, at: usize) -> Result<Reading<T>, Miss> {
        let wanted = parse_signed(self.table().words.get(word.into()));
        let (number, reading) = self.number(extent, Reference::None, at)?;
        let is_wanted = number.is_some() && number == wanted;
        is_wanted.then_some(Reading { value: None, ..reading }).ok_or(Miss::Kind)
    }

    #[inline(always)]
    fn register(&self, element: Element<T>, at: usize, limit: usize) -> Result<Reading<T>, Miss> {
        if let Some(start) = self.after_register_prefix(at)
            && let Some(reading) = self.prefixed_register(element, start, limit)
        {
            return Ok(reading);
        }
        self.unprefixed_register(element, at, limit)
    }

    #[inline(never)]
    fn prefixed_register(
        &self,
        element: Element<T>,
        at: usize,
        limit: usize,
    ) -> Option<Reading<T>> {
        self.unprefixed_register(element, at, limit).ok()
    }

    #[inline(always)]
    fn unprefixed_register(
        &self,
        element: Element<T>,
        at: usize,
        limit: usize,
    ) -> Result<Reading<T>, Miss> {
        let (value, end) = self.name(at)?;
        if let Some(register) = element.member(value, self.subtarget).filter(|_| end <= limit) {
            let is_enclosed = self.byte(at) == b'[' && !matches!(value, Value::Word(_));
            return Ok(Reading { is_enclosed, ..Reading::new(Some(register.into()), end) });
        }
        if !element.row().extent.is_partial() {
            return Err(Miss::Kind);
        }
        self.register_within(element, at, limit)
    }

    #[inline(never)]
    fn register_within(
        &self,
        element: Element<T>,
        at: usize,
        limit: usize,
    ) -> Result<Reading<T>, Miss> {
        let mut words = self.words_within(element.row().extent, at, limit);
        let found = words.find_map(|(word, end)| {
            Some((element.member(Value::Word(word), self.subtarget)?, end))
        });
        found.map(|(register, end)| Reading::new(Some(register.into()), end)).ok_or(Miss::Kind)
    }

    /// An operand that is a number: its key, its value, and what follows that.
    #[inline]
    fn declared(
        &self,
        notation: &NotationRow,
        extent: Extent,
        at: usize,
        limit: usize,
    ) -> Result<Reading<T>, Miss> {
        let start = match notation.keys {
            0 => at,
            _ => self.after_key(notation, at).ok_or(Miss::Kind)?,
        };
        let reading = match self.value(notation, extent, start, limit) {
            reading if notation.keys == 0 => reading,
            Ok(reading) => Ok(Reading { is_enclosed: false, ..reading }),
            Err(Miss::Kind) => Err(self.wrong_after_key(notation, at, start)),
            Err(miss) => Err(miss),
        };
        match notation.after_value {
            Some(suffix) => self.with_suffix(reading, suffix, at, limit),
            None => reading,
        }
    }

    /// The `reading` of the operand at `at`, extended over the word that must follow its value.
    fn with_suffix(
        &self,
        reading: Result<Reading<T>, Miss>,
        suffix: u16,
        at: usize,
        limit: usize,
    ) -> Result<Reading<T>, Miss> {
        let suffix = self.table().words.get(suffix.into()).trim();
        let after = |end| {
            self.literal(suffix.as_bytes(), self.skip_blanks(end)).filter(|&end| end <= limit)
        };
        let unfinished = match suffix {
            ")" => "this `(` is never closed",
            _ => "this operand is not finished",
        };
        match reading {
            Ok(reading) => match after(reading.end) {
                Some(end) => Ok(Reading { end, ..reading }),
                None => Err(Flaw::new(at..reading.end, unfinished).into()),
            },
            Err(Miss::Value(end)) => Err(Miss::Value(after(end).unwrap_or(end))),
            Err(miss) => Err(miss),
        }
    }

    /// Where the value starts, if one of the keys of `notation` is at `at`.
    #[inline(always)]
    fn after_key(&self, notation: &NotationRow, at: usize) -> Option<usize> {
        let marks = self.table().words.strings.bytes(notation.after_key.into());
        for &key in self.table().word_lists.get(notation.keys.into()) {
            if let Some(end) = self.after_word(key, at)
                && let Some(end) = self.literal(marks, self.skip_blanks(end))
            {
                return Some(self.skip_blanks(end));
            }
        }
        None
    }

    #[cold]
    fn wrong_after_key(&self, notation: &NotationRow, key: usize, value: usize) -> Miss {
        if self.is_done(value) {
            let end = self.end_before(value);
            return Flaw::new(end..end, "expected a value here").into();
        }
        let end = self.token_end(value);
        let is_symbol =
            self.scope.is_none() && notation.spellings == 0 && starts_name(self.byte(value));
        if is_symbol { Flaw::symbol(key..end).into() } else { Miss::Value(end) }
    }

    /// A spelling, or a number in range.
    #[inline(always)]
    fn value(
        &self,
        notation: &NotationRow,
        extent: Extent,
        at: usize,
        limit: usize,
    ) -> Result<Reading<T>, Miss> {
        if notation.spellings != 0
            && let Some((value, end)) = self.spelling(notation, extent, at, limit)
        {
            return Ok(Reading::new(Some(value.into()), end));
        }
        if notation.min > notation.max {
            return Err(Miss::Kind);
        }
        let (number, reading) = match extent {
            Extent::PartOfWord => self.digits(at, limit).ok_or(Miss::Kind)?,
            _ => self.number(extent, notation.reference, at)?,
        };
        let is_allowed = |number| (notation.min..=notation.max).contains(&number);
        match number.is_none_or(is_allowed) || notation.reference == Reference::Address {
            true => Ok(reading),
            false => Err(Miss::Value(reading.end)),
        }
    }

    #[inline]
    fn spelling(
        &self,
        notation: &NotationRow,
        extent: Extent,
        at: usize,
        limit: usize,
    ) -> Option<(i64, usize)> {
        let value = |(word, end): (Word<T>, usize)| Some((word.value_in(notation)?, end));
        match self.table().spellings.get(notation.spellings.into()) {
            _ if extent.is_partial() => self.words_within(extent, at, limit).find_map(value),
            [only] => Some((only.value, self.after_word(only.word, at)?)),
            _ => match self.name(at) {
                Ok((Value::Word(word), end)) => value((word, end)),
                _ => None,
            },
        }
    }

    /// An expression. If a row has brackets around one, as in `(${address}),y`, those brackets are
    /// tokens in every row, so that a value too large for that row cannot pass as another.
    #[inline]
    fn number(
        &self,
        extent: Extent,
        reference: Reference,
        at: usize,
    ) -> Result<(Option<i64>, Reading<T>), Miss> {
        let is_distance = matches!(reference, Reference::Distance | Reference::Address);
        if !self.starts_number(at) && !self.starts_symbol(at, is_distance) {
            return Err(Miss::Kind);
        }
        let number = self.expression(extent, at)?;
        let is_reserved = || {
            self.dialect().reserves_parentheses && b" \t,".contains(&self.byte(at.wrapping_sub(1)))
        };
        if number.is_enclosed
            && (self.claimed.get().meets(Places::default().with(at)) || is_reserved())
        {
            return Err(Miss::Kind);
        }
        let before = self.end_before(at).wrapping_sub(1);
        if self.byte(before) == b'(' && self.after(b')', number.end).is_some() {
            self.claimed.set(self.claimed.get().with(before));
        }
        // A distance to an address waits for the instruction's own.
        let known = match (number.value, reference) {
            (_, Reference::Address) if self.scope.is_some() => None,
            (Estimate::Named(_), Reference::Distance) => None,
            (Estimate::Unknown, Reference::Constant) => return Err(Miss::Kind),
            (estimate, _) => estimate.value(),
        };
        let Number { end, is_enclosed, .. } = number;
        let value = Some(known.map_or_else(|| placeholder(at..end), Into::into));
        Ok((known, Reading { value, end, is_enclosed, is_open: known.is_none() }))
    }

    /// The longest literal that the word at `at` starts with.
    fn digits(&self, at: usize, limit: usize) -> Option<(Option<i64>, Reading<T>)> {
        let start = at + usize::from(self.byte(at) == b'-');
        let (number, end) = self.leading_literal(start, limit)?;
        let number = if start > at { number.wrapping_neg() } else { number };
        Some((Some(number), Reading::new(Some(number.into()), end)))
    }
}

/// The number that a token of an `AsmString` is.
pub(super) fn parse_signed(text: &str) -> Option<i64> {
    match text.strip_prefix('-') {
        Some(digits) => parse_integer(digits).ok().map(i64::wrapping_neg),
        None => parse_integer(text).ok(),
    }
}
