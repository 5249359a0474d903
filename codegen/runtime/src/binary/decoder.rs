//! Turns bytes into an instruction with its operands.

use super::{
    ByteOrder, DecodeContext, DecodeError, DecodeWith, DecoderNamespace, HasDecoder, RawDecoder,
    RawInstruction, field::Field,
};
use crate::{
    HasInstructions, Instruction, Opcode, Operand, Subtarget,
    tables::{Codec, MapEntry, ShortcutRow},
};

/// An instruction, and how many bytes it took.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Decoded<T: HasInstructions> {
    /// The instruction.
    pub instruction: Instruction<T>,
    /// Its size in bytes.
    pub size: usize,
}

/// Decodes instructions for one subtarget, with the target's hooks `H`.
#[derive(Clone, Copy, Debug)]
pub struct Decoder<T: HasDecoder, H = ()> {
    raw: RawDecoder<T>,
    hooks: H,
}

impl<T: HasDecoder + DecodeWith<H>, H> Decoder<T, H> {
    /// A decoder for all the instructions of `subtarget`. A target without hooks takes `()`.
    pub fn new(subtarget: impl Into<Subtarget<T>>, hooks: H) -> Self {
        Self { raw: RawDecoder::new(subtarget), hooks }
    }

    /// This decoder with another byte order than the target's.
    #[must_use]
    pub fn byte_order(self, byte_order: ByteOrder) -> Self {
        Self { raw: self.raw.byte_order(byte_order), ..self }
    }

    /// This decoder limited to `namespaces`, as in [`RawDecoder::namespaces`].
    #[must_use]
    pub fn namespaces(self, namespaces: impl IntoIterator<Item = DecoderNamespace<T>>) -> Self {
        Self { raw: self.raw.namespaces(namespaces), ..self }
    }

    /// The subtarget that it decodes for.
    pub fn subtarget(&self) -> &Subtarget<T> {
        &self.raw.setup.subtarget
    }

    /// The instruction that `bytes` start with: the first whose bits fit and whose operands are
    /// all valid.
    ///
    /// # Errors
    /// If `bytes` are too few, or start with no instruction of the subtarget.
    #[inline]
    pub fn decode(&self, bytes: &[u8]) -> Result<Decoded<T>, DecodeError> {
        let mut instruction = Instruction::new(Opcode::at(0));
        let size = self.decode_into(bytes, &mut instruction)?;
        Ok(Decoded { instruction, size })
    }

    /// As [`decode`](Self::decode), but refills `instruction` and returns its size, which spares a
    /// loop the copying of each instruction.
    ///
    /// # Errors
    /// As for `decode`. `instruction` then holds nothing of use.
    #[inline]
    pub fn decode_into(
        &self,
        bytes: &[u8],
        instruction: &mut Instruction<T>,
    ) -> Result<usize, DecodeError> {
        self.raw.find(bytes, |raw| {
            *instruction = Instruction::new(raw.opcode());
            self.fill(raw, instruction).map(|()| raw.size())
        })
    }

    /// Every instruction of `bytes`, with its offset. Ends after the first error, since only the
    /// caller can know where the next instruction starts.
    pub fn decode_all(
        &self,
        bytes: &[u8],
    ) -> impl Iterator<Item = (usize, Result<Instruction<T>, DecodeError>)> {
        let mut next = 0;
        core::iter::from_fn(move || {
            let offset = next;
            let decoded = self.decode(bytes.get(offset..).filter(|rest| !rest.is_empty())?);
            next = decoded.as_ref().map_or(bytes.len(), |decoded| offset + decoded.size);
            Some((offset, decoded.map(|decoded| decoded.instruction)))
        })
    }

    #[inline]
    fn fill(&self, raw: &RawInstruction<T>, instruction: &mut Instruction<T>) -> Option<()> {
        match raw.layout.row.decoder {
            Some(hook) => self.call(hook, raw, None, raw.word(0), instruction)?,
            None => {
                for &row in raw.layout.field_rows() {
                    let shortcut = &T::ENCODINGS.shortcuts[usize::from(row)];
                    let (index, is_register) = (shortcut.operand.into(), shortcut.is_register);
                    match self.take(shortcut, raw.words.as_ref()) {
                        Some(value) => instruction.store_parts(index, is_register, value),
                        None => self.fill_field(raw, Field::at(row), instruction)?,
                    }
                }
            }
        }
        raw.layout.check(&self.hooks, instruction, self.subtarget()).ok()
    }

    /// The operand's number or register, unless the field has to be decoded in full.
    #[inline(always)]
    fn take(&self, shortcut: &ShortcutRow, words: &[u64]) -> Option<i64> {
        let &ShortcutRow { piece, flip, bias, last, mapped, least, map, .. } = shortcut;
        let rank =
            Some((piece.read(words) ^ flip).wrapping_add(bias)).filter(|&rank| rank <= last)?;
        let entry = MapEntry(T::ENCODINGS.maps[map as usize + (rank & mapped) as usize]);
        Some(least.wrapping_add_unsigned(rank & !mapped | u64::from(self.raw.setup.open(entry)?)))
    }

    #[inline(never)]
    fn fill_field(
        &self,
        raw: &RawInstruction<T>,
        field: Field<T>,
        instruction: &mut Instruction<T>,
    ) -> Option<()> {
        if let Codec::Tied(other) = field.row.codec {
            return tie(instruction, field.operand(), other.into());
        }
        let value = field.read_exactly(raw.words.as_ref())?;
        if let Some(hook) = field.row.decoder {
            return self.call(hook, raw, Some(field), value, instruction);
        }
        instruction.store(field.operand(), field.decode(value, &self.raw.setup)?);
        Some(())
    }

    #[inline]
    fn call(
        &self,
        hook: u16,
        raw: &RawInstruction<T>,
        field: Option<Field<T>>,
        bits: u64,
        instruction: &mut Instruction<T>,
    ) -> Option<()> {
        let (setup, next) = (&self.raw.setup, field.map_or(0, Field::operand));
        let mut context = DecodeContext { raw, setup, instruction, field, bits, next };
        T::decode(&self.hooks, hook, &mut context).ok()
    }
}

/// Copies whichever of two tied operands has bits to the other. If both have, they must agree.
fn tie<T: HasInstructions>(
    instruction: &mut Instruction<T>,
    one: usize,
    other: usize,
) -> Option<()> {
    match (instruction.operand(one), instruction.operand(other)) {
        (Operand::Unset, value) => instruction.store(one, value),
        (value, Operand::Unset) => instruction.store(other, value),
        (one, other) => return (one == other).then_some(()),
    }
    Some(())
}
