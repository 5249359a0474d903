//! Turns bytes into an instruction with its operands.

use super::{
    ByteOrder, DecodeContext, DecodeError, DecodeWith, DecoderNamespace, HasDecoder, RawDecoder,
    RawInstruction, extension::Trailer, field::Field, operands,
};
use crate::{
    HasInstructions, Instruction, Opcode, Operand, Subtarget,
    tables::{Codec, HookRole, MapEntry, ShortcutRow},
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

/// The bytes being decoded, and how many of those after `Inst` the operands have taken so far.
struct Input<'a> {
    bytes: &'a [u8],
    address: Option<u64>,
    extension_size: usize,
}

impl<'a> Input<'a> {
    #[inline]
    fn trailer<T: HasDecoder>(&self, raw: &RawInstruction<T>) -> Trailer<'a> {
        Trailer { bytes: &self.bytes[raw.size()..], size: self.extension_size }
    }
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
        self.decode_placed(bytes, None)
    }

    /// As [`decode`](Self::decode), and tells the hooks that the bytes lie at `address`.
    ///
    /// # Errors
    /// As for `decode`.
    #[inline]
    pub fn decode_at(&self, bytes: &[u8], address: u64) -> Result<Decoded<T>, DecodeError> {
        self.decode_placed(bytes, Some(address))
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
        self.refill(bytes, None, instruction)
    }

    /// Every instruction of `bytes`, with its offset. Ends after the first error; [`size`](Self::size)
    /// may tell where the next instruction starts.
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

    /// The size of the instruction that `bytes` start with. Where an `InstructionLength` def tells
    /// it, this is much quicker than decoding, and the instruction need not be defined.
    ///
    /// # Errors
    /// If `bytes` are too few, or nothing tells where the next instruction starts.
    #[inline]
    pub fn size(&self, bytes: &[u8]) -> Result<usize, DecodeError> {
        self.declared_size(bytes).unwrap_or_else(|| Ok(self.decode(bytes)?.size))
    }

    /// As [`size`](Self::size), where more may follow `bytes`.
    ///
    /// # Errors
    /// As for `size`. They are also too few if a longer instruction could start with them.
    #[inline]
    pub fn size_in_stream(&self, bytes: &[u8]) -> Result<usize, DecodeError> {
        self.declared_size(bytes).unwrap_or_else(|| match self.raw.could_be_longer(bytes) {
            true => Err(DecodeError::Truncated),
            false => Ok(self.decode(bytes)?.size),
        })
    }

    #[inline(always)]
    fn declared_size(&self, bytes: &[u8]) -> Option<Result<usize, DecodeError>> {
        let size = self.raw.declared_size(bytes)?;
        Some(if size <= bytes.len() { Ok(size) } else { Err(DecodeError::Truncated) })
    }

    /// The hook for want of which `bytes` do not decode. Only tables that are made at run time lack any.
    pub fn missing_hook(&self, bytes: &[u8]) -> Option<&'static str> {
        let hook = self.raw.find(bytes, |raw| raw.layout.missing_hook(HookRole::Decoder)).ok();
        hook.filter(|_| self.decode(bytes).is_err())
    }

    #[inline]
    fn decode_placed(&self, bytes: &[u8], address: Option<u64>) -> Result<Decoded<T>, DecodeError> {
        let mut instruction = Instruction::new(Opcode::of(self.raw.setup.target(), 0));
        let size = self.refill(bytes, address, &mut instruction)?;
        Ok(Decoded { instruction, size })
    }

    #[inline]
    fn refill(
        &self,
        bytes: &[u8],
        address: Option<u64>,
        instruction: &mut Instruction<T>,
    ) -> Result<usize, DecodeError> {
        // An instruction that lacks its extension is no reason to read its bytes as another.
        self.raw.find(bytes, |raw| {
            if raw.layout.missing_hook(HookRole::Decoder).is_some() {
                return Some(Err(DecodeError::Invalid));
            }
            *instruction = Instruction::new(raw.opcode());
            let mut input = Input { bytes, address, extension_size: 0 };
            match self.fill(raw, &mut input, instruction) {
                Ok(()) => Some(Ok(raw.size() + input.extension_size)),
                Err(DecodeError::Invalid) => None,
                Err(truncated) => Some(Err(truncated)),
            }
        })?
    }

    #[inline]
    fn fill(
        &self,
        raw: &RawInstruction<T>,
        input: &mut Input,
        instruction: &mut Instruction<T>,
    ) -> Result<(), DecodeError> {
        let (target, layout) = (self.raw.setup.target(), raw.layout);
        match layout.row.decoder {
            Some(hook) => self.call(hook, raw, input, None, raw.word(0), instruction)?,
            None => {
                for &row in layout.field_rows() {
                    let shortcut = &target.encoding_table().shortcuts[usize::from(row)];
                    let (index, is_register) = (shortcut.operand.into(), shortcut.is_register);
                    match self.take(shortcut, raw.words.as_ref()) {
                        Some(value) => instruction.store_parts(index, is_register, value),
                        None => self.fill_field(raw, input, Field::of(target, row), instruction)?,
                    }
                }
            }
        }
        let is_valid = layout.check(&self.hooks, instruction, self.subtarget()).is_ok()
            && !(layout.row.has_early_clobber && operands::clobbered(instruction).is_some());
        is_valid.then_some(()).ok_or(DecodeError::Invalid)
    }

    /// The operand's number or register, unless the field has to be decoded in full.
    #[inline(always)]
    fn take(&self, shortcut: &ShortcutRow, words: &[u64]) -> Option<i64> {
        let &ShortcutRow { piece, flip, bias, last, mapped, least, map, .. } = shortcut;
        let rank =
            Some((piece.read(words) ^ flip).wrapping_add(bias)).filter(|&rank| rank <= last)?;
        let maps = self.raw.setup.target().encoding_table().maps;
        let entry = MapEntry(maps[map as usize + (rank & mapped) as usize]);
        Some(least.wrapping_add_unsigned(rank & !mapped | u64::from(self.raw.setup.open(entry)?)))
    }

    #[inline(never)]
    fn fill_field(
        &self,
        raw: &RawInstruction<T>,
        input: &mut Input,
        field: Field<T>,
        instruction: &mut Instruction<T>,
    ) -> Result<(), DecodeError> {
        if let Codec::Tied(other) = field.row.codec {
            return tie(instruction, field.operand(), other.into());
        }
        let value = field.read_exactly(raw.words.as_ref()).ok_or(DecodeError::Invalid)?;
        if let Some(hook) = field.row.decoder {
            return self.call(hook, raw, input, Some(field), value, instruction);
        }
        let operand = match field.escape().filter(|escape| escape.value == value) {
            Some(escape) => {
                let (mut trailer, order) = (input.trailer(raw), self.raw.setup.byte_order);
                let value = trailer.read(order, input.extension_size, escape.size.into())?;
                input.extension_size = trailer.size;
                field.number(value, escape.sign)
            }
            None => field.decode(value, &self.raw.setup),
        };
        instruction.store(field.operand(), operand.ok_or(DecodeError::Invalid)?);
        Ok(())
    }

    #[inline]
    fn call(
        &self,
        hook: u16,
        raw: &RawInstruction<T>,
        input: &mut Input,
        field: Option<Field<T>>,
        bits: u64,
        instruction: &mut Instruction<T>,
    ) -> Result<(), DecodeError> {
        let mut context = DecodeContext {
            raw,
            setup: &self.raw.setup,
            address: input.address,
            instruction,
            trailer: input.trailer(raw),
            field,
            bits,
            next: field.map_or(0, Field::operand),
        };
        T::decode(&self.hooks, hook, &mut context)?;
        input.extension_size = context.trailer.size;
        Ok(())
    }
}

/// Copies whichever of two tied operands has bits to the other. If both have, they must agree.
fn tie<T: HasInstructions>(
    instruction: &mut Instruction<T>,
    one: usize,
    other: usize,
) -> Result<(), DecodeError> {
    match (instruction.operand(one), instruction.operand(other)) {
        (Operand::Unset, value) => instruction.store(one, value),
        (value, Operand::Unset) => instruction.store(other, value),
        (one, other) if one != other => return Err(DecodeError::Invalid),
        _ => {}
    }
    Ok(())
}
