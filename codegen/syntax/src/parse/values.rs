//! Building names, types and values from pairs.

use std::borrow::Cow;

use super::Result;
use super::grammar::Rule;
use super::pairs::Pairs;
use crate::ast::*;
use crate::preprocess::unescape;
use crate::{Diagnostic, Operator, Span};

/// What a `word` pair turns out to be.
enum Word {
    Name,
    Keyword,
    Number,
}

fn classify(word: &str) -> Word {
    match word.as_bytes() {
        [b'0', b'x', digit, ..] if digit.is_ascii_hexdigit() => Word::Number,
        [b'0', b'b', b'0' | b'1', ..] => Word::Number,
        // A name may start with digits.
        digits @ [b'0'..=b'9', ..] if digits.iter().all(u8::is_ascii_digit) => Word::Number,
        b"assert" | b"bit" | b"bits" | b"class" | b"code" | b"dag" | b"def" | b"defm"
        | b"defset" | b"deftype" | b"defvar" | b"dump" | b"else" | b"false" | b"field"
        | b"foreach" | b"if" | b"in" | b"int" | b"let" | b"list" | b"multiclass" | b"string"
        | b"then" | b"true" => Word::Keyword,
        _ => Word::Name,
    }
}

fn unexpected(expected: &str, word: &str, span: Span) -> Diagnostic {
    let keyword = if matches!(classify(word), Word::Keyword) { "the keyword " } else { "" };
    Diagnostic::error(span, format!("expected {expected}, found {keyword}`{word}`"))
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
        std::num::IntErrorKind::InvalidDigit => unexpected("a number", text, span),
        _ => Diagnostic::error(span, "this number does not fit in 64 bits"),
    })
}

impl<'s> Pairs<'s> {
    /// Reads `item`s up to the end of the enclosing pair.
    pub(super) fn rest<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while self.peek().is_some() {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Reads the children of the next pair.
    pub(super) fn inside<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, Span)> {
        let entered = self.enter();
        let content = read(self)?;
        Ok((content, self.leave(entered)))
    }

    /// Reads the children of the next pair if it is a `rule`.
    pub(super) fn optional<T>(
        &mut self,
        rule: Rule,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.at(rule).then(|| Ok(self.inside(read)?.0)).transpose()
    }

    /// The `item`s inside the next pair if it is a `rule`, or else none.
    pub(super) fn items<T>(
        &mut self,
        rule: Rule,
        item: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.optional(rule, |pairs| pairs.rest(item))?.unwrap_or_default())
    }

    pub(super) fn name(&mut self) -> Result<Name<'s>> {
        let (text, span) = self.token();
        match classify(text) {
            Word::Name => Ok(Name { text, span }),
            _ => Err(unexpected("a name", text, span)),
        }
    }

    pub(super) fn ty(&mut self) -> Result<Type<'s>> {
        let (kind, span) = self.inside(Self::type_kind)?;
        Ok(Type { span, kind })
    }

    fn type_kind(&mut self) -> Result<TypeKind<'s>> {
        let (word, span) = self.token();
        let error = |message: String| Err(Diagnostic::error(span, message));
        Ok(match (word, self.at(Rule::ty)) {
            ("list", true) => TypeKind::List(Box::new(self.ty()?)),
            ("bits", true) => TypeKind::Bits(self.inside(Self::width)?.0),
            ("list", false) => return error("expected an element type, as in `list<int>`".into()),
            ("bits", false) => return error("expected a width, as in `bits<8>`".into()),
            (_, true) => return error(format!("the type `{word}` takes nothing in `< >`")),
            ("bit", _) => TypeKind::Bit,
            ("int", _) => TypeKind::Int,
            ("string", _) => TypeKind::String,
            ("code", _) => TypeKind::Code,
            ("dag", _) => TypeKind::Dag,
            _ if matches!(classify(word), Word::Name) => TypeKind::Named(word),
            _ => return Err(unexpected("a type", word, span)),
        })
    }

    fn width(&mut self) -> Result<u64> {
        let (word, span) = self.token();
        match number(word, span) {
            Ok(ValueKind::Int(width)) if self.peek().is_none() => Ok(width.cast_unsigned()),
            _ => Err(unexpected("a number of bits", word, span)),
        }
    }

    fn optional_type(&mut self) -> Result<Option<Type<'s>>> {
        self.at(Rule::ty).then(|| self.ty()).transpose()
    }

    /// Whether a value starts at the next pair.
    pub(super) fn at_value(&self) -> bool {
        use Rule::{bits, code, dag, list, operation, signed, strings, unset, word};
        matches!(
            self.peek(),
            Some(word | strings | list | dag | operation | bits | unset | signed | code)
        )
    }

    pub(super) fn value(&mut self) -> Result<Value<'s>> {
        let first = self.suffixed()?;
        if !self.at(Rule::paste) {
            return Ok(first);
        }
        let mut span = first.span;
        let mut operands = vec![first];
        let mut trailing = false;
        while !trailing && self.at(Rule::paste) {
            span = span.to(self.token().1);
            trailing = self.eat(Rule::nothing);
            if !trailing {
                let operand = self.suffixed()?;
                span = span.to(operand.span);
                operands.push(operand);
            }
        }
        if self.at(Rule::bit_ranges) {
            return Err(Diagnostic::error(span.last(), "expected a value after `#`"));
        }
        Ok(Value { span, kind: ValueKind::Paste { operands: operands.into(), trailing } })
    }

    fn suffixed(&mut self) -> Result<Value<'s>> {
        let primary = self.primary()?;
        let mut suffixes = Vec::new();
        loop {
            let (kind, span) = match self.peek() {
                Some(Rule::field) => self.inside(|pairs| pairs.name().map(SuffixKind::Field))?,
                Some(Rule::elements) => self.inside(Self::elements)?,
                Some(Rule::bit_ranges) => {
                    self.inside(|pairs| pairs.rest(Self::range).map(SuffixKind::Bits))?
                }
                _ => break,
            };
            suffixes.reserve_exact(usize::from(suffixes.is_empty()));
            suffixes.push(Suffix { span, kind });
        }
        let Some(last) = suffixes.last() else { return Ok(primary) };
        let span = primary.span.to(last.span);
        Ok(Value { span, kind: ValueKind::Suffixed(Box::new(primary), suffixes.into()) })
    }

    fn elements(&mut self) -> Result<SuffixKind<'s>> {
        let mut ranges = Vec::new();
        while self.at_value() {
            ranges.push(self.range()?);
        }
        Ok(SuffixKind::Elements { ranges, trailing_comma: self.eat(Rule::nothing) })
    }

    pub(super) fn range(&mut self) -> Result<Range<'s>> {
        Ok(Range { first: self.value()?, last: self.optional(Rule::range_end, Self::value)? })
    }

    fn primary(&mut self) -> Result<Value<'s>> {
        let (kind, span) = match self.peek() {
            Some(Rule::word) => self.word_value()?,
            Some(Rule::strings) => self.inside(|pairs| Ok(pairs.strings()))?,
            Some(Rule::list) => self.inside(Self::list)?,
            Some(Rule::dag) => self.inside(Self::dag)?,
            Some(Rule::operation) => self.inside(Self::operation)?,
            Some(Rule::bits) => {
                self.inside(|pairs| pairs.rest(Self::value).map(ValueKind::Bits))?
            }
            rule => {
                let (text, span) = self.token();
                let kind = match rule {
                    Some(Rule::code) => ValueKind::Code(&text[2..text.len() - 2]),
                    Some(Rule::signed) => number(text, span)?,
                    _ => ValueKind::Unset,
                };
                (kind, span)
            }
        };
        Ok(Value { span, kind })
    }

    fn word_value(&mut self) -> Result<(ValueKind<'s>, Span)> {
        let (text, span) = self.token();
        let kind = match (classify(text), self.at(Rule::arguments)) {
            (Word::Name, false) => ValueKind::Name(text),
            (Word::Name, true) => {
                let (arguments, end) = self.inside(|pairs| pairs.rest(Self::argument))?;
                let reference = Reference { name: Name { text, span }, arguments };
                return Ok((ValueKind::Instance(Box::new(reference)), span.to(end)));
            }
            (Word::Number, false) => number(text, span)?,
            (_, false) if text == "true" => ValueKind::Int(1),
            (_, false) if text == "false" => ValueKind::Int(0),
            (_, false) => return Err(unexpected("a value", text, span)),
            (_, true) => return Err(unexpected("the name of a class", text, span)),
        };
        Ok((kind, span))
    }

    pub(super) fn argument(&mut self) -> Result<Argument<'s>> {
        let first = self.value()?;
        let Some(value) = self.optional(Rule::named_value, Self::value)? else {
            return Ok(Argument { name: None, value: first });
        };
        match first.kind {
            ValueKind::Name(text) | ValueKind::String(Cow::Borrowed(text)) => {
                Ok(Argument { name: Some(Name { text, span: first.span }), value })
            }
            _ => Err(Diagnostic::error(first.span, "expected the name of a template argument")),
        }
    }

    fn strings(&mut self) -> ValueKind<'s> {
        let mut text = unescape(self.token().0);
        while self.at(Rule::string) {
            text.to_mut().push_str(&unescape(self.token().0));
        }
        ValueKind::String(text)
    }

    fn list(&mut self) -> Result<ValueKind<'s>> {
        let mut items = Vec::new();
        while self.at_value() {
            items.push(self.value()?);
        }
        Ok(ValueKind::List(items, self.optional_type()?.map(Box::new)))
    }

    fn dag(&mut self) -> Result<ValueKind<'s>> {
        self.rest(Self::dag_part).map(ValueKind::Dag)
    }

    fn dag_part(&mut self) -> Result<DagPart<'s>> {
        let label = |pairs: &mut Self| pairs.at(Rule::variable).then(|| &pairs.token().0[1..]);
        if self.at(Rule::bare_label) {
            let (name, span) = self.inside(|pairs| Ok(label(pairs)))?;
            return Ok(DagPart { value: Value { span, kind: ValueKind::Unset }, name });
        }
        Ok(DagPart { value: self.value()?, name: label(self) })
    }

    fn operation(&mut self) -> Result<ValueKind<'s>> {
        let (text, span) = self.token();
        let operator = Operator::named(&text[1..]).ok_or_else(|| {
            let known: Vec<String> = Operator::ALL.iter().map(Operator::to_string).collect();
            let error = Diagnostic::error(span, format!("unknown operator `{text}`"));
            let meant = match text {
                "!getop" => "!getdagop",
                "!setop" => "!setdagop",
                misspelt => misspelt,
            };
            error.suggest(meant, known.iter().map(String::as_str))
        })?;
        let (ty, operands) = (self.optional_type()?, self.rest(Self::value)?);
        Ok(ValueKind::Operation(Box::new(Operation { operator, ty, operands })))
    }
}
