//! The forms of an expression, and types.

use smallvec::SmallVec;
use tdgen_syntax::Span;
use tdgen_syntax::ast::{self, Name, TypeKind, ValueKind};

use super::arguments::Passing;
use super::scope::TemplateId;
use super::state::Elaborator;
use crate::eval::reduce::GivenList;
use crate::eval::report::Result;
use crate::limits::Limit;
use crate::store::{BitsBuilder, Form, Quoting, Run, Signature, TypeId, ValueId};

/// What a name means if it is not local.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::eval) enum Globals {
    /// The def or the global variable.
    Looked,
    /// Its own spelling. That holds in the name of a record, and after a `#`.
    Spelt,
}

/// The value that `value` starts with.
pub(in crate::eval) fn leftmost<'v, 's>(value: &'v ast::Value<'s>) -> &'v ast::Value<'s> {
    match &value.kind {
        ValueKind::Suffixed(first, _) => leftmost(first),
        ValueKind::Paste { operands, .. } => operands.first().map_or(value, leftmost),
        _ => value,
    }
}

impl Elaborator<'_> {
    #[inline]
    pub(in crate::eval) fn value(
        &mut self,
        value: &ast::Value<'_>,
        expected: Option<TypeId>,
    ) -> Result<ValueId> {
        self.value_with(value, expected, Globals::Looked)
    }

    #[inline]
    pub(in crate::eval) fn value_with(
        &mut self,
        value: &ast::Value<'_>,
        expected: Option<TypeId>,
        globals: Globals,
    ) -> Result<ValueId> {
        let outcome = match value.kind {
            // By far the most common, and much the cheapest without the stack frame of the rest.
            ValueKind::Name(text) => self.name(Name { text, span: value.span }, globals),
            _ => self.elaborate(value, expected, globals),
        };
        outcome.map_err(|stop| self.reducer.locate(stop, value.span))
    }

    #[inline(never)]
    fn elaborate(
        &mut self,
        value: &ast::Value<'_>,
        expected: Option<TypeId>,
        globals: Globals,
    ) -> Result<ValueId> {
        let span = value.span;
        Ok(match &value.kind {
            ValueKind::Unset => ValueId::UNSET,
            &ValueKind::Int(number) => self.reducer.store.int(number)?,
            &ValueKind::Binary(number, digits) => {
                let digits = digits.try_into().map_err(|_| Limit::BitsWidth)?;
                BitsBuilder::from_iter(Run::of_number(number, 0, digits))
                    .finish(&mut self.reducer.store)?
            }
            ValueKind::String(text) => self.reducer.store.string(&**text, Quoting::Plain)?,
            ValueKind::Code(text) => self.reducer.store.string(text, Quoting::Code)?,
            &ValueKind::Bytes { bytes, is_code } => self
                .reducer
                .store
                .string(bytes, if is_code { Quoting::Code } else { Quoting::Plain })?,
            ValueKind::Name(text) => self.name(Name { text, span }, globals)?,
            ValueKind::Instance(reference) => self.class_instance(reference)?,
            ValueKind::Bits(parts) => self.bits(parts, span)?,
            ValueKind::List(items, element) => {
                self.list(items, element.as_deref(), expected, span)?
            }
            ValueKind::Dag(parts) => self.dag(parts)?,
            ValueKind::Operation(operation) => self.operation(operation, expected, span)?,
            ValueKind::Suffixed(first, suffixes) => {
                let start = self.value_with(first, expected, globals)?;
                suffixes.iter().try_fold(start, |value, suffix| self.select(value, suffix, span))?
            }
            ValueKind::Paste { operands, trailing } => {
                self.paste(operands, *trailing, expected, globals)?
            }
        })
    }

    #[inline(never)]
    fn name(&mut self, name: Name<'_>, globals: Globals) -> Result<ValueId> {
        let symbol = self.reducer.store.symbol(name.text)?;
        match self.local(symbol)? {
            Some(value) => Ok(value),
            None if globals == Globals::Spelt => Ok(ValueId::string(symbol)),
            None => self.global_or_fail(name, symbol),
        }
    }

    #[inline(never)]
    fn class_instance(&mut self, reference: &ast::Reference<'_>) -> Result<ValueId> {
        let class = self.class_named(reference.name)?;
        let mut given = GivenList::new();
        self.arguments(TemplateId::Class(class), reference, Passing::Converted, &mut given)?;
        let signature = Signature { class, keys: given.iter().map(|each| each.key).collect() };
        let signature = self.reducer.store.signature(signature);
        let head = self.head(
            Form::Instance(signature),
            self.reducer.store.classes[class].ty,
            reference.name.span,
        );
        self.reducer
            .instance(head, &given.iter().map(|each| each.value).collect::<SmallVec<[_; 8]>>())
    }

    /// Joins lists, or anything else as strings. What an operand is decides how the next is read.
    #[inline(never)]
    fn paste(
        &mut self,
        operands: &[ast::Value<'_>],
        trailing: bool,
        mut expected: Option<TypeId>,
        mut globals: Globals,
    ) -> Result<ValueId> {
        let mut values = SmallVec::<[ValueId; 8]>::new();
        for (index, operand) in operands.iter().enumerate() {
            let value = self.value_with(operand, expected, globals)?;
            let is_last = index + 1 == operands.len() && !trailing;
            let follows_list = index > 0 && globals == Globals::Looked;
            if value == ValueId::UNSET && !(is_last && follows_list) {
                return Err(self.reducer.fail_at(operand.span, "`?` cannot be pasted"));
            }
            if is_last
                || self.reducer.store.types.element_of(self.reducer.store.type_of(value)).is_some()
            {
                globals = Globals::Looked;
                values.push(value);
            } else {
                (expected, globals) = (None, Globals::Spelt);
                values.push(self.as_text(value, operand.span)?);
            }
        }
        if trailing && globals == Globals::Spelt {
            values.push(self.reducer.store.string("", Quoting::Plain)?);
        }
        if let Some(joined) = self.reducer.join_many(&values)? {
            return Ok(joined);
        }
        let mut joined = values.pop().unwrap_or(ValueId::UNSET);
        for (index, &value) in values.iter().enumerate().rev() {
            let ty = self.reducer.store.type_of(value);
            if ty == TypeId::STRING {
                joined =
                    self.as_text(joined, operands.get(index + 1).unwrap_or(&operands[index]).span)?;
            }
            joined = self.reducer.join(ty, value, joined)?;
        }
        Ok(joined)
    }

    fn as_text(&mut self, value: ValueId, span: Span) -> Result<ValueId> {
        if self.reducer.store.type_of(value) == TypeId::STRING {
            return Ok(value);
        }
        let head = self.head(Form::CAST, TypeId::STRING, span);
        self.reducer.build(head, &[value])
    }

    pub(in crate::eval) fn ty(&mut self, ty: &ast::Type<'_>) -> Result<TypeId> {
        Ok(match &ty.kind {
            TypeKind::Bit => TypeId::BIT,
            TypeKind::Int => TypeId::INT,
            TypeKind::String | TypeKind::Code => TypeId::STRING,
            TypeKind::Dag => TypeId::DAG,
            &TypeKind::Bits(width) => {
                let bits = self.reducer.store.types.bits(width.try_into().unwrap_or(usize::MAX));
                bits.map_err(|limit| self.reducer.locate(limit.into(), ty.span))?
            }
            TypeKind::List(element) => {
                let element = self.ty(element)?;
                self.reducer.store.types.list_of(element)
            }
            TypeKind::Named(text) => {
                let alias = self
                    .reducer
                    .store
                    .find_symbol(text)
                    .and_then(|name| self.scopes.type_aliases.get(&name));
                match alias {
                    Some(&meaning) => meaning,
                    None => self
                        .class_named(Name { text, span: ty.span })
                        .map(|class| self.reducer.store.classes[class].ty)?,
                }
            }
        })
    }
}
