//! Building names, types and values.

use std::borrow::Cow;

use smallvec::{SmallVec, smallvec};

use super::Result;
use super::chunk::{Node, Part};
use super::expected::unknown_operator;
use super::grammar::Rule;
use super::reader::Reader;
use crate::ast::*;
use crate::preprocess::unescape;
use crate::token::Kind;
use crate::{Diagnostic, Operator, Span, raw_bytes};

#[inline]
pub(super) fn starts_value(part: Part) -> bool {
    use {Kind::*, Rule::*};
    matches!(
        part,
        Part::Token(Name | Number | Boolean | String | Code | Unset)
            | Part::Pair(list | dag | operation | cond | switch | bits | signed)
    )
}

#[inline]
fn starts_suffix(part: Part) -> bool {
    matches!(part, Part::Token(Kind::Dot) | Part::Pair(Rule::elements | Rule::bit_ranges))
}

#[inline]
fn starts_paste(part: Part) -> bool {
    matches!(part, Part::Token(Kind::Paste) | Part::Pair(Rule::trailing_paste))
}

/// Numbers from 2^63 to 2^64 - 1 stand for the negative ones with the same bits.
fn number(text: &str, span: Span) -> Result<ValueKind<'static>> {
    let unsigned = |digits, radix| u64::from_str_radix(digits, radix);
    let parsed = match text.split_at_checked(2) {
        Some(("0x", digits)) => unsigned(digits, 16).map(|n| ValueKind::Int(n.cast_signed())),
        Some(("0b", digits)) => unsigned(digits, 2).map(|n| ValueKind::Binary(n, digits.len())),
        _ if text.starts_with('-') => text.parse().map(ValueKind::Int),
        _ => unsigned(text, 10).map(|n| ValueKind::Int(n.cast_signed())),
    };
    parsed.map_err(|cause| match cause.kind() {
        std::num::IntErrorKind::InvalidDigit => {
            Diagnostic::error(span, format!("expected a number, found `{text}`"))
        }
        _ => Diagnostic::error(span, "this number does not fit in 64 bits"),
    })
}

impl<'s> Reader<'_, 's> {
    #[inline]
    pub(super) fn name(&mut self) -> Name<'s> {
        let (&Node { text, span, .. }, _) = self.next();
        Name { text, span }
    }

    pub(super) fn ty(&mut self) -> Result<Type<'s>> {
        let (&Node { part, text, span, .. }, _) = self.next();
        let error = |message: String| Err(Diagnostic::error(span, message));
        let argument = self.pair(Rule::type_argument);
        let whole = argument.as_ref().map_or(span, |(node, _)| span.to(node.span));
        let kind = match (text, argument) {
            ("list", Some((_, mut inside))) => TypeKind::List(self.arena.alloc(inside.ty()?)),
            ("bits", Some((_, mut inside))) => TypeKind::Bits(inside.width()?),
            ("list", None) => return error("expected an element type, as in `list<int>`".into()),
            ("bits", None) => return error("expected a width, as in `bits<8>`".into()),
            (_, Some(_)) => return error(format!("the type `{text}` takes nothing in `< >`")),
            ("bit", _) => TypeKind::Bit,
            ("int", _) => TypeKind::Int,
            ("string", _) => TypeKind::String,
            ("code", _) => TypeKind::Code,
            ("dag", _) => TypeKind::Dag,
            _ if part == Part::Token(Kind::Name) => TypeKind::Named(text),
            _ => return error(format!("expected a type, found `{text}`")),
        };
        Ok(Type { span: whole, kind })
    }

    fn width(&mut self) -> Result<u64> {
        let is_negative = self.token(Kind::Plus).is_none() && self.token(Kind::Minus).is_some();
        let Name { text, span } = self.name();
        match number(text, span) {
            Ok(ValueKind::Int(1..)) if is_negative => {
                Err(Diagnostic::error(span, "a number of bits cannot be negative"))
            }
            Ok(ValueKind::Int(width)) => Ok(width.cast_unsigned()),
            _ => Err(Diagnostic::error(span, format!("expected a number of bits, found `{text}`"))),
        }
    }

    #[inline]
    fn optional_type(&mut self) -> Result<Option<&'s Type<'s>>> {
        let Some((_, mut inside)) = self.pair(Rule::type_argument) else { return Ok(None) };
        Ok(Some(self.arena.alloc(inside.ty()?)))
    }

    #[inline(always)]
    pub(super) fn value(&mut self) -> Result<Value<'s>> {
        let first = self.suffixed()?;
        if self.peek().is_some_and(starts_paste) { self.paste(first) } else { Ok(first) }
    }

    fn paste(&mut self, first: Value<'s>) -> Result<Value<'s>> {
        let mut operands: SmallVec<[_; 8]> = smallvec![first];
        let mut span = first.span;
        while self.token(Kind::Paste).is_some() {
            let operand = self.suffixed()?;
            span = span.to(operand.span);
            operands.push(operand);
        }
        let trailing = self.pair(Rule::trailing_paste).map(|(node, _)| node.span);
        let span = span.to(trailing.unwrap_or(span));
        if self.peek() == Some(Part::Pair(Rule::bit_ranges)) {
            return Err(Diagnostic::error(span.last(), "expected a value after `#`"));
        }
        let (operands, trailing) = (&*self.arena.alloc_slice_copy(&operands), trailing.is_some());
        Ok(Value { span, kind: ValueKind::Paste { operands, trailing } })
    }

    #[inline(always)]
    fn suffixed(&mut self) -> Result<Value<'s>> {
        let primary = self.primary()?;
        if self.peek().is_some_and(starts_suffix) { self.suffixes(primary) } else { Ok(primary) }
    }

    fn suffixes(&mut self, primary: Value<'s>) -> Result<Value<'s>> {
        let suffixes = self.items_while(starts_suffix, Self::suffix)?;
        let span = suffixes.last().map_or(primary.span, |last| primary.span.to(last.span));
        Ok(Value { span, kind: ValueKind::Suffixed(self.arena.alloc(primary), suffixes) })
    }

    fn suffix(&mut self) -> Result<Suffix<'s>> {
        let (&Node { part, span, .. }, mut inside) = self.next();
        let kind = match part {
            Part::Pair(Rule::bit_ranges) => SuffixKind::Bits(inside.items(Self::range)?),
            Part::Pair(_) => SuffixKind::Elements {
                ranges: inside.items_while(starts_value, Self::range)?,
                trailing_comma: inside.pair(Rule::trailing_comma).is_some(),
            },
            Part::Token(_) => {
                let name = self.name();
                return Ok(Suffix { span: name.span, kind: SuffixKind::Field(name) });
            }
        };
        Ok(Suffix { span, kind })
    }

    pub(super) fn range(&mut self) -> Result<Range<'s>> {
        let first = self.value()?;
        if let Some((&Node { text, span, .. }, _)) = self.pair(Rule::unmarked_end) {
            let kind @ ValueKind::Int(0) = number(text, span)? else {
                return Err(Diagnostic::error(
                    span,
                    format!("expected `,` or `...`, found `{text}`"),
                ));
            };
            return Ok(Range { first, last: Some(Value { span, kind }), is_unmarked: true });
        }
        let last = self.pair(Rule::range_end).map(|(_, mut inside)| inside.value()).transpose()?;
        Ok(Range { first, last, is_unmarked: false })
    }

    #[inline(always)]
    fn primary(&mut self) -> Result<Value<'s>> {
        let (node, inside) = self.next();
        match (node.part, self.peek()) {
            (Part::Token(Kind::Name), next) if next != Some(Part::Pair(Rule::arguments)) => {
                Ok(Value { span: node.span, kind: ValueKind::Name(node.text) })
            }
            _ => self.other_primary(node, inside),
        }
    }

    /// Anything but a bare name, which is by far the most common value.
    fn other_primary(&mut self, node: &Node<'s>, mut inside: Self) -> Result<Value<'s>> {
        let &Node { part, text, span, .. } = node;
        let kind = match part {
            Part::Token(Kind::Name) => return self.class_instance(Name { text, span }),
            Part::Token(Kind::String) => return Ok(self.strings(node)),
            Part::Token(Kind::Number) => number(text, span)?,
            Part::Token(Kind::Boolean) => ValueKind::Int((text == "true").into()),
            Part::Token(Kind::Code) => self.literal(&text[2..text.len() - 2], true),
            Part::Token(_) => ValueKind::Unset,
            Part::Pair(Rule::signed) => number(&[text, inside.name().text].concat(), span)?,
            Part::Pair(Rule::list) => ValueKind::List(
                inside.items_while(starts_value, Self::value)?,
                inside.optional_type()?,
            ),
            Part::Pair(Rule::dag) => ValueKind::Dag(inside.items(Self::dag_part)?),
            Part::Pair(Rule::bits) => ValueKind::Bits(inside.items(Self::value)?),
            Part::Pair(_) => ValueKind::Operation(self.arena.alloc(inside.operation(node)?)),
        };
        Ok(Value { span, kind })
    }

    fn class_instance(&mut self, name: Name<'s>) -> Result<Value<'s>> {
        let (node, mut inside) = self.next();
        let reference = Reference { name, arguments: inside.items(Self::argument)? };
        let kind = ValueKind::Instance(self.arena.alloc(reference));
        Ok(Value { span: name.span.to(node.span), kind })
    }

    #[inline(always)]
    pub(super) fn argument(&mut self) -> Result<Argument<'s>> {
        let first = self.value()?;
        match (self.token(Kind::Equals), first.kind) {
            (None, _) => Ok(Argument { name: None, value: first }),
            (Some(_), ValueKind::Name(text) | ValueKind::String(text)) => {
                Ok(Argument { name: Some(Name { text, span: first.span }), value: self.value()? })
            }
            _ => Err(Diagnostic::error(first.span, "expected the name of a template argument")),
        }
    }

    fn strings(&mut self, first: &Node<'s>) -> Value<'s> {
        let (mut text, mut span) = (unescape(first.text), first.span);
        while let Some((further, _)) = self.pair(Rule::further_string) {
            text.to_mut().push_str(&unescape(further.text));
            span = span.to(further.span);
        }
        let text = match text {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => self.arena.alloc_str(&text),
        };
        Value { span, kind: self.literal(text, false) }
    }

    #[inline]
    fn literal(&self, text: &'s str, is_code: bool) -> ValueKind<'s> {
        match raw_bytes::restore(text) {
            Some(bytes) => ValueKind::Bytes { bytes: self.arena.alloc_slice_copy(&bytes), is_code },
            None if is_code => ValueKind::Code(text),
            None => ValueKind::String(text),
        }
    }

    #[inline(always)]
    fn dag_part(&mut self) -> Result<DagPart<'s>> {
        if let Some(&Node { text, span, .. }) = self.token(Kind::Label) {
            let value = Value { span, kind: ValueKind::Unset };
            return Ok(DagPart { value, name: text.strip_prefix('$') });
        }
        let value = self.value()?;
        let name = self.token(Kind::Colon).and_then(|_| self.name().text.strip_prefix('$'));
        Ok(DagPart { value, name })
    }

    fn operation(&mut self, node: &Node<'s>) -> Result<Operation<'s>> {
        let operator = Operator::named(&node.text[1..])
            .ok_or_else(|| unknown_operator(node.text, node.opening()))?;
        let operand = |reader: &mut Self| {
            // In a `!cond` or a `!switch`.
            reader.token(Kind::Colon);
            reader.value()
        };
        Ok(Operation { operator, ty: self.optional_type()?, operands: self.items(operand)? })
    }
}
