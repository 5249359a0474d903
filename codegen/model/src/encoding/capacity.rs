//! The numbers that a field has room for.

use super::FieldBits;
use crate::{Escape, Sign};

impl FieldBits {
    /// The least and the greatest number that it can hold.
    pub(super) fn capacity(&self, sign: Sign) -> (i64, i64) {
        range(self.constant, self.placed(), self.highest(), sign)
    }

    /// The same for any field of its width. Bits that the def fixes narrow an operand on purpose.
    pub(super) fn room(&self, sign: Sign) -> (i64, i64) {
        range(0, self.span(), self.highest(), sign)
    }
}

impl Escape {
    /// The highest bit of the extension, as a mask.
    pub fn highest(self) -> u64 {
        1 << (8 * self.size - 1)
    }

    /// The least and the greatest number that the extension can hold.
    pub(super) fn capacity(self, sign: Sign) -> (i64, i64) {
        range(0, self.highest() | (self.highest() - 1), self.highest(), sign)
    }
}

/// The least and the greatest number with the `constant` bits, and any of the `free` ones.
fn range(constant: u64, free: u64, highest: u64, sign: Sign) -> (i64, i64) {
    let with_sign = |sign: u64| {
        let number = |value: u64| (value ^ sign).wrapping_sub(sign).cast_signed();
        (number(constant | free & sign), number(constant | free & !sign))
    };
    match sign {
        // An operand is an `i64`, so a field of all 64 bits is signed either way.
        _ if highest == 1 << 63 => with_sign(highest),
        Sign::Signed => with_sign(highest),
        Sign::Unsigned | Sign::PresumedUnsigned => with_sign(0),
        Sign::Either => (with_sign(highest).0.min(with_sign(0).0), with_sign(0).1),
    }
}
