//! The bytes that follow an instruction's `Inst` when an operand needs them, such as a literal.

use super::{ByteOrder, DecodeError};
use crate::tables::MAX_EXTENSION_BYTES;

/// An extension as the encoder builds it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extension {
    bytes: [u8; MAX_EXTENSION_BYTES],
    size: u8,
}

impl Extension {
    #[inline]
    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes[..self.size.into()]
    }

    /// Puts `value` in the `size` bytes at `offset`. Where they have been written already, they must
    /// agree, so that operands can share one literal.
    pub(super) fn write(
        &mut self,
        order: ByteOrder,
        offset: usize,
        size: usize,
        value: u64,
    ) -> Result<(), &'static str> {
        let (written, end) = (self.bytes().len(), offset.saturating_add(size));
        if !(1..=8).contains(&size) || offset > written || end > MAX_EXTENSION_BYTES {
            return Err("the instruction has no room for its extension");
        }
        if !fits(value, size) {
            return Err("it does not fit its extension");
        }
        let bytes: [u8; 8] = order.store(&[value], size);
        let shared = written.min(end) - offset;
        if self.bytes[offset..][..shared] != bytes[..shared] {
            return Err("it must equal the other operand that shares its extension");
        }
        self.bytes[offset..end].copy_from_slice(&bytes[..size]);
        self.size = written.max(end) as u8;
        Ok(())
    }
}

/// Whether `size` bytes hold `value`, signed or unsigned.
fn fits(value: u64, size: usize) -> bool {
    let spare = 64 - 8 * size as u32;
    value.leading_zeros() >= spare || value.leading_ones() > spare
}

/// What follows an instruction's `Inst`, and how much of it the decoder has read.
pub(super) struct Trailer<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) size: usize,
}

impl Trailer<'_> {
    /// The unsigned number in the `size` bytes at `offset`, which now belong to the instruction.
    #[inline]
    pub(super) fn read(
        &mut self,
        order: ByteOrder,
        offset: usize,
        size: usize,
    ) -> Result<u64, DecodeError> {
        let end = offset.saturating_add(size);
        if size > 8 || end > MAX_EXTENSION_BYTES {
            return Err(DecodeError::Invalid);
        }
        let bytes = self.bytes.get(offset..end).ok_or(DecodeError::Truncated)?;
        self.size = self.size.max(end);
        let [value] = order.gather(bytes.iter().copied(), size);
        Ok(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operands_share_bytes_only_if_they_agree() {
        let mut extension = Extension::default();
        assert_eq!(extension.write(ByteOrder::Big, 0, 2, 0x1234), Ok(()));
        assert_eq!(extension.write(ByteOrder::Big, 1, 2, 0x3456), Ok(()));
        assert!(extension.write(ByteOrder::Big, 0, 2, 0x1235).is_err());
        assert_eq!(extension.bytes(), [0x12, 0x34, 0x56]);
    }

    #[test]
    fn a_value_fits_with_either_sign_and_leaves_no_gap() {
        let write = |offset, size, value: i64| {
            Extension::default()
                .write(ByteOrder::Little, offset, size, value.cast_unsigned())
                .is_ok()
        };
        assert!(write(0, 1, 255) && write(0, 1, -128) && write(0, 8, i64::MIN));
        assert!(!write(0, 1, 256) && !write(0, 1, -129));
        assert!(!write(1, 1, 0) && !write(0, 0, 0) && !write(0, 9, 0));
    }

    #[test]
    fn short_input_is_told_from_too_long_an_extension() {
        let mut trailer = Trailer { bytes: &[1, 2, 3], size: 0 };
        assert_eq!(trailer.read(ByteOrder::Little, 1, 2), Ok(0x0302));
        assert_eq!(trailer.read(ByteOrder::Little, 2, 2), Err(DecodeError::Truncated));
        assert_eq!(trailer.read(ByteOrder::Little, 15, 2), Err(DecodeError::Invalid));
        assert_eq!(trailer.size, 3);
    }
}
