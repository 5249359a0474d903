//! The directives that add data, and those that pad.

use super::arguments::{Arguments, Mistake};
use super::{Isa, Unit};
use crate::code::{Expr, Filler, number_bytes, write_leb128};

/// The greatest alignment, as a power of two.
const MAX_ALIGNMENT_BITS: i64 = 31;

/// A fill of up to so many bytes is written at once, so that distances across it are known.
const MAX_EAGER_BYTES: i64 = 1 << 16;

impl<T: Isa<H>, H: Clone> Unit<'_, '_, T, H> {
    /// Tells whether `directive` is one of this file's.
    pub(super) fn data_directive(
        &mut self,
        directive: &str,
        arguments: &mut Arguments,
    ) -> Result<bool, Mistake> {
        if let Some(size) = integer_size(directive) {
            return self.integers(size, arguments).map(|()| true);
        }
        match directive {
            ".float" | ".single" => self.reals(
                4,
                |text| text.parse().ok().map(|real: f32| real.to_bits().into()),
                arguments,
            ),
            ".double" => self.reals(
                8,
                |text| text.parse().ok().map(|real: f64| real.to_bits().cast_signed()),
                arguments,
            ),
            ".ascii" => self.strings(&[], arguments),
            ".asciz" | ".string" => self.strings(&[0], arguments),
            ".uleb128" | ".sleb128" => {
                arguments.list(|one| self.leb128(directive == ".sleb128", one))
            }
            ".zero" | ".space" | ".skip" => self.space(arguments),
            ".fill" => self.fill(arguments),
            ".balign" | ".balignw" | ".balignl" | ".p2align" | ".p2alignw" | ".p2alignl" => {
                self.align(directive, arguments)
            }
            ".org" => {
                let (whole, address) = (*arguments, self.expression(arguments)?);
                let fill = self.pattern(1, arguments)?.map_or(0, |pattern| pattern[0]);
                self.filler(Filler::Origin { address, fill }, &whole)
            }
            _ => return Ok(false),
        }?;
        Ok(true)
    }

    /// Adds `bytes`, which come from what `arguments` have read since `start`.
    pub(super) fn bytes(
        &mut self,
        bytes: &[u8],
        start: usize,
        arguments: &Arguments,
    ) -> Result<(), Mistake> {
        self.assembly.bytes(bytes).map_err(|problem| self.mistake(arguments.since(start), &problem))
    }

    pub(super) fn filler(&mut self, filler: Filler, whole: &Arguments) -> Result<(), Mistake> {
        self.assembly
            .filler(filler, whole.location())
            .map_err(|problem| self.mistake(whole.span(), &problem))
    }

    fn integers(&mut self, size: u8, arguments: &mut Arguments) -> Result<(), Mistake> {
        arguments.list(|arguments| {
            let before = *arguments;
            if size == 1 && arguments.has_string() {
                return self.bytes(&arguments.string()?, before.position(), arguments);
            }
            let expr = self.expression(arguments)?;
            let added = self.assembly.data(size, expr, before.location());
            added.map_err(|problem| self.mistake(arguments.since(before.position()), &problem))
        })
    }

    fn reals(
        &mut self,
        size: u8,
        bits_of: fn(&str) -> Option<i64>,
        arguments: &mut Arguments,
    ) -> Result<(), Mistake> {
        arguments.list(|arguments| {
            let before = *arguments;
            let bits = arguments
                .word()
                .and_then(bits_of)
                .ok_or_else(|| before.expected("a number, such as 1.5 or 2e-3"))?;
            let added = self.assembly.data(size, bits.into(), before.location());
            added.map_err(|problem| self.mistake(arguments.since(before.position()), &problem))
        })
    }

    fn strings(&mut self, terminator: &[u8], arguments: &mut Arguments) -> Result<(), Mistake> {
        arguments.list(|arguments| {
            let (start, mut bytes) = (arguments.position(), arguments.string()?);
            while arguments.has_string() {
                bytes.extend(arguments.string()?);
            }
            bytes.extend(terminator);
            self.bytes(&bytes, start, arguments)
        })
    }

    fn leb128(&mut self, is_signed: bool, arguments: &mut Arguments) -> Result<(), Mistake> {
        let (before, value) = (*arguments, self.expression(arguments)?);
        let Some(number) = value.as_number() else {
            return self.filler(Filler::Leb128 { value, is_signed }, &before);
        };
        self.bytes(&leb128(number, is_signed), before.position(), arguments)
    }

    /// The bytes of the value after a comma, if one is there.
    fn pattern(&mut self, size: u8, arguments: &mut Arguments) -> Result<Option<Vec<u8>>, Mistake> {
        if !arguments.eat(',') || arguments.rest().starts_with(',') {
            return Ok(None);
        }
        let (start, number) = (arguments.position(), self.number(arguments)?);
        let bytes = number_bytes(self.target(), number, size)
            .map_err(|problem| self.mistake(arguments.since(start), &problem))?;
        Ok(Some(bytes[..size.into()].to_vec()))
    }

    fn space(&mut self, arguments: &mut Arguments) -> Result<(), Mistake> {
        let (whole, count) = (*arguments, self.expression(arguments)?);
        let pattern = self.pattern(1, arguments)?.unwrap_or(vec![0]);
        self.repeat(count, pattern, &whole)
    }

    fn fill(&mut self, arguments: &mut Arguments) -> Result<(), Mistake> {
        let (whole, count) = (*arguments, self.expression(arguments)?);
        let size = if arguments.eat(',') { self.number_in(1..=8, arguments)? as u8 } else { 1 };
        let (start, pattern) =
            (arguments.position(), self.pattern(size, arguments)?.unwrap_or(vec![0; size.into()]));
        if pattern.iter().skip(4).any(|&byte| byte != 0) {
            let message =
                "other assemblers cut this value to four bytes: use `.rept` with a data directive";
            return Err(Mistake::new(arguments.since(start), message));
        }
        self.repeat(count, pattern, &whole)
    }

    fn repeat(&mut self, count: Expr, pattern: Vec<u8>, whole: &Arguments) -> Result<(), Mistake> {
        match count.as_number() {
            Some(count @ 0..) if count <= MAX_EAGER_BYTES / pattern.len() as i64 => {
                let added = self.assembly.bytes(&pattern.repeat(count as usize));
                added.map_err(|problem| self.mistake(whole.span(), &problem))
            }
            _ => self.filler(Filler::Repeat { count, pattern }, whole),
        }
    }

    /// A number of bytes that is a power of two.
    pub(super) fn alignment(&mut self, arguments: &mut Arguments) -> Result<u64, Mistake> {
        let start = arguments.position();
        let alignment =
            self.number_in(0..=1 << MAX_ALIGNMENT_BITS, arguments)?.cast_unsigned().max(1);
        let uneven = || Mistake::new(arguments.since(start), "an alignment must be a power of two");
        alignment.is_power_of_two().then_some(alignment).ok_or_else(uneven)
    }

    fn align(&mut self, directive: &str, arguments: &mut Arguments) -> Result<(), Mistake> {
        let whole = *arguments;
        let alignment = match directive.starts_with(".p2") {
            true => 1 << self.number_in(0..=MAX_ALIGNMENT_BITS, arguments)?,
            false => self.alignment(arguments)?,
        };
        let size = match directive.as_bytes() {
            [.., b'w'] => 2,
            [.., b'l'] => 4,
            _ => 1,
        };
        let pattern = self.pattern(size, arguments)?;
        let limit = if arguments.eat(',') { self.number_in(0..=i64::MAX, arguments)? } else { 0 };
        let limit = if limit == 0 { u64::MAX } else { limit.cast_unsigned() };
        self.filler(Filler::Align { alignment, limit, pattern }, &whole)
    }
}

/// How many bytes each number has, if `directive` adds integers.
pub(super) fn integer_size(directive: &str) -> Option<u8> {
    match directive {
        ".byte" | ".1byte" => Some(1),
        ".2byte" | ".short" | ".hword" => Some(2),
        ".4byte" | ".long" | ".int" => Some(4),
        ".8byte" | ".quad" => Some(8),
        _ => None,
    }
}

pub(super) fn leb128(number: i64, is_signed: bool) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_leb128(number, is_signed, 0, |byte| bytes.push(byte));
    bytes
}
