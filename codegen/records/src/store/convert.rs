//! Conversions of values between types.

use super::bits::number_in;
use super::value::Payload;
use super::{BitsBuilder, Form, Head, Node, Store, Type, TypeId, ValueId};
use crate::limits::Limit;

type Converted = Result<Option<ValueId>, Limit>;

/// Whether `width` bits hold `number`, read as either signed or unsigned.
fn fits(number: i64, width: u16) -> bool {
    match width {
        // LLVM lets every negative number through.
        0 => number <= 0,
        1..64 => number >> width == 0 || number >> (width - 1) == -1,
        64.. => true,
    }
}

impl Store {
    /// The number in an `int`, a `bit`, or `bits` that are all known.
    #[inline(always)]
    pub(crate) fn to_int(&self, value: ValueId) -> Option<i64> {
        match value.payload() {
            Payload::Int(number) => Some(number.into()),
            _ if value == ValueId::TRUE || value == ValueId::FALSE => {
                Some((value == ValueId::TRUE).into())
            }
            Payload::Node(_) if value.is_concrete() => self.node_to_int(value),
            _ => None,
        }
    }

    fn node_to_int(&self, value: ValueId) -> Option<i64> {
        match self.node(value) {
            Node::Int(number) => Some(number),
            Node::Bits(runs) => number_in(self.runs(runs)).map(u64::cast_signed),
            _ => None,
        }
    }

    /// `value` as a `ty`, if that can be had now.
    pub(crate) fn convert(&mut self, value: ValueId, ty: TypeId) -> Converted {
        let own = self.type_of(value);
        if own == ty || value == ValueId::UNSET {
            return Ok(Some(value));
        }
        match (self.node(value), &self.types[ty]) {
            (Node::Compound(Form::List, _), &Type::List(element)) => {
                self.convert_items(value, element)
            }
            (Node::Int(number @ (0 | 1)), Type::Bit) => Ok(Some(ValueId::bit(number == 1))),
            (Node::Int(number), &Type::Bits(width)) if fits(number, width) => {
                self.spread(value, width).map(Some)
            }
            (Node::Bits(_), Type::Bit) if self.types.width_of(own) == Some(1) => {
                self.bit_of(value, 0).map(Some)
            }
            (Node::Bit(_) | Node::Bits(_), Type::Int) => {
                self.to_int(value).map(|number| self.int(number)).transpose()
            }
            (_, Type::Bits(1)) if own == TypeId::BIT => {
                BitsBuilder::from_iter([self.run_of(value)]).finish(self).map(Some)
            }
            _ => Ok(self.types.is_a(own, ty).then_some(value)),
        }
    }

    /// A list whose items need no change keeps its own type.
    fn convert_items(&mut self, list: ValueId, element: TypeId) -> Converted {
        let Some(items) = self.as_list(list) else { return Ok(None) };
        let mut items = items.to_vec();
        self.meter.work(items.len())?;
        let mut is_changed = false;
        for item in &mut items {
            let Some(converted) = self.convert(*item, element)? else { return Ok(None) };
            is_changed |= converted != *item;
            *item = converted;
        }
        if is_changed { self.list(element, &items).map(Some) } else { Ok(Some(list)) }
    }

    /// `value` as a `ty`, in a `!cast` if the conversion must wait. `None` if the types forbid it.
    #[inline]
    pub(crate) fn cast(&mut self, value: ValueId, ty: TypeId) -> Converted {
        let own = self.type_of(value);
        if self.types.is_a(own, ty) {
            return Ok(Some(value));
        }
        match self.convert(value, ty)? {
            None if self.types.converts(own, ty) => {
                self.compound(Head::new(Form::CAST, ty), &[value]).map(Some)
            }
            converted => Ok(converted),
        }
    }

    /// What a field of type `ty` holds once it is given `value`. A `bits` field always holds a row
    /// of bits, so that a `let` can replace some of them.
    #[inline]
    pub(crate) fn coerce(&mut self, value: ValueId, ty: TypeId) -> Converted {
        if self.type_of(value) == ty && (value.is_concrete() || self.types.width_of(ty).is_none()) {
            return Ok(Some(value));
        }
        self.coerce_other(value, ty)
    }

    fn coerce_other(&mut self, value: ValueId, ty: TypeId) -> Converted {
        match (self.cast(value, ty)?, self.types.width_of(ty)) {
            (Some(cast), Some(width)) if self.as_bits(cast).is_none() => {
                self.spread(cast, width).map(Some)
            }
            (cast, _) => Ok(cast),
        }
    }
}
