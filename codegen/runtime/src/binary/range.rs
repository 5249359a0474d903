//! What an operand can hold, for code that must know before it builds the instruction.

use core::ops::RangeInclusive;

use super::{HasEncodings, layout::Layout};
use crate::{Opcode, OperandName, tables::Codec};

impl<T: HasEncodings> Opcode<T> {
    /// The least and the greatest value of the number called `name`, if it encodes one.
    ///
    /// A value between them may still be refused, for its alignment or by `OneOf`.
    pub fn immediate_range(self, name: OperandName<T>) -> Option<RangeInclusive<i64>> {
        let index = self.operand_index(name)?;
        match Layout::of(self).fields().find(|field| field.operand() == index)?.row.codec {
            Codec::Immediate { min, max, .. } => Some(min..=max),
            _ => None,
        }
    }
}
