//! Checks an instruction and turns it into bytes.

use core::{cell::Cell, fmt, ops::Deref};

use super::{
    ByteOrder, EncodeContext, EncodeError, EncodeWith, HasEncodings, OperandProblem, Rejection,
    extension::Extension, field::Field, layout::Layout, operands, setup::Setup,
};
use crate::{Instruction, Opcode, Operand, Subtarget, tables::HookRole};

/// Encodes instructions for one subtarget, with the target's hooks `H`.
///
/// It never cuts a value to fit: features, register classes, ties, ranges, alignment, early clobbers
/// and the results of hooks are all checked, and these are the checks that the assembler makes too.
#[derive(Clone, Copy, Debug)]
pub struct Encoder<T: HasEncodings, H = ()> {
    setup: Setup<T>,
    hooks: H,
}

/// An instruction on its way to bytes.
struct Draft<'a, T: HasEncodings> {
    instruction: &'a Instruction<T>,
    address: Option<u64>,
    words: T::Words,
    extension: Cell<Extension>,
}

impl<T: EncodeWith<H>, H> Encoder<T, H> {
    /// An encoder for `subtarget`. A target without hooks takes `()` for them.
    pub fn new(subtarget: impl Into<Subtarget<T>>, hooks: H) -> Self {
        Self { setup: Setup::new(subtarget.into()), hooks }
    }

    /// This encoder with another byte order than the target's.
    #[must_use]
    pub fn byte_order(mut self, byte_order: ByteOrder) -> Self {
        self.setup.byte_order = byte_order;
        self
    }

    /// The subtarget that it encodes for.
    pub fn subtarget(&self) -> &Subtarget<T> {
        &self.setup.subtarget
    }

    /// The bytes of `instruction`, [with its defaults](Instruction::with_defaults).
    ///
    /// # Errors
    /// If the subtarget lacks the instruction, or an operand is missing or not allowed.
    #[inline]
    pub fn encode(&self, instruction: &Instruction<T>) -> Result<Encoded<T>, EncodeError<T>> {
        self.encode_placed(instruction, None)
    }

    /// As [`encode`](Self::encode), and tells the hooks that the instruction lies at `address`.
    ///
    /// # Errors
    /// As for `encode`.
    #[inline]
    pub fn encode_at(
        &self,
        instruction: &Instruction<T>,
        address: u64,
    ) -> Result<Encoded<T>, EncodeError<T>> {
        self.encode_placed(instruction, Some(address))
    }

    pub(crate) fn encode_placed(
        &self,
        instruction: &Instruction<T>,
        address: Option<u64>,
    ) -> Result<Encoded<T>, EncodeError<T>> {
        let opcode = instruction.opcode();
        let layout = self.layout(opcode)?;
        let instruction = if instruction.is_complete() {
            instruction
        } else {
            &layout.with_defaults(*instruction)
        };
        self.check_operands(instruction)?;
        let mut draft =
            Draft { instruction, address, words: layout.fixed_bits(), extension: Cell::default() };
        for field in layout.fields() {
            self.place(field, &mut draft)?;
        }
        layout.apply_rules(&draft.words).map_err(rejected(opcode))?;
        layout.check(&self.hooks, instruction, self.subtarget()).map_err(rejected(opcode))?;
        if layout.row.has_early_clobber
            && let Some((index, problem)) = operands::clobbered(instruction)
        {
            return Err(EncodeError::Operand { opcode, index, problem });
        }
        if let Some(hook) = layout.row.post_encoder {
            draft.words.as_mut()[0] = self.post_encode(hook, layout, &draft)?;
        }
        Ok(self.finish(layout, &draft))
    }

    /// Sets the pc-relative operand of the `opcode` that `code` starts with, as when the target of
    /// a forward branch becomes known. The operand is the one of type `OPERAND_PCREL`.
    ///
    /// # Errors
    /// If `code` does not start with `opcode`, or `displacement` does not fit its field. It is then
    /// unchanged.
    pub fn patch(
        &self,
        code: &mut [u8],
        opcode: Opcode<T>,
        displacement: i64,
    ) -> Result<(), EncodeError<T>> {
        let layout = self.layout(opcode)?;
        let index = opcode.operands().position(|info| info.is_pc_relative());
        let field = index.and_then(|index| layout.field(index));
        let field = field.ok_or(EncodeError::NotPcRelative(opcode))?;

        let code = code.get_mut(..layout.size()).ok_or(EncodeError::NotThere(opcode))?;
        let words: T::Words = self.setup.byte_order.load(code, layout.size());
        if !layout.matches(&words) {
            return Err(EncodeError::NotThere(opcode));
        }
        let was_extended =
            field.escape().is_some_and(|row| field.read(words.as_ref()) == row.value);
        let mut instruction = Instruction::new(opcode);
        instruction.store(field.operand(), displacement.into());
        let mut draft =
            Draft { instruction: &instruction, address: None, words, extension: Cell::default() };
        self.place(field, &mut draft)?;
        layout.apply_rules(&draft.words).map_err(rejected(opcode))?;
        let patched = self.finish(layout, &draft);
        if was_extended || patched.len() != code.len() {
            let reason = "a distance in an extension cannot be patched";
            return Err(at_operand(opcode, field.operand())(OperandProblem::Rejected(reason)));
        }
        code.copy_from_slice(&patched);
        Ok(())
    }

    #[inline]
    fn finish(&self, layout: Layout<T>, draft: &Draft<T>) -> Encoded<T> {
        let mut bytes: T::Bytes = self.setup.byte_order.store(draft.words.as_ref(), layout.size());
        let extension = draft.extension.get();
        let size = layout.size() + extension.bytes().len();
        if size > layout.size() {
            bytes.as_mut()[layout.size()..size].copy_from_slice(extension.bytes());
        }
        Encoded { bytes, size: size as u16 }
    }

    #[inline]
    fn layout(&self, opcode: Opcode<T>) -> Result<Layout<T>, EncodeError<T>> {
        let layout = Layout::of(opcode, self.subtarget()).ok_or(EncodeError::NoEncoding(opcode))?;
        match self.subtarget().first_unmet(opcode.requirements()) {
            Some(needs) => Err(EncodeError::Unavailable { opcode, needs }),
            None => layout
                .missing_hook(HookRole::Encoder)
                .map_or(Ok(layout), |hook| Err(EncodeError::NeedsHook(hook))),
        }
    }

    #[inline]
    fn check_operands(&self, instruction: &Instruction<T>) -> Result<(), EncodeError<T>> {
        let opcode = instruction.opcode();
        for (index, info) in opcode.operands().enumerate() {
            let operand = instruction.operand(index);
            match info.tied_to().filter(|&other| instruction.operand(other) != operand) {
                Some(other) => Err(OperandProblem::NotTiedTo(other)),
                None => operands::check_register(operand, info, self.subtarget()),
            }
            .map_err(at_operand(opcode, index))?;
        }
        Ok(())
    }

    #[inline]
    fn place(&self, field: Field<T>, draft: &mut Draft<T>) -> Result<(), EncodeError<T>> {
        let blame = at_operand(draft.instruction.opcode(), field.operand());
        let value = self.value_of(field, draft).map_err(blame)?;
        field.write(draft.words.as_mut(), value);
        Ok(())
    }

    #[inline]
    fn value_of(&self, field: Field<T>, draft: &Draft<T>) -> Result<u64, OperandProblem<T>> {
        let operand = draft.instruction.operand(field.operand());
        let context = || self.context(draft, field.operand(), field.width());
        if let Operand::Immediate(number) = operand {
            field.admit(number)?;
            if let Some(escape) = field.escape().filter(|row| !field.holds_number(number, row)) {
                let (context, value) = (context(), number.cast_unsigned());
                let written =
                    context.write_extension(context.extension_size(), escape.size.into(), value);
                return written.map(|()| escape.value).map_err(OperandProblem::Rejected);
            }
        }
        let Some(hook) = field.row.encoder else {
            return field.encode(operand, &self.setup);
        };
        field.check_hooked(
            T::encode(&self.hooks, hook, &context()).map_err(OperandProblem::Rejected)?,
        )
    }

    fn post_encode(
        &self,
        hook: u16,
        layout: Layout<T>,
        draft: &Draft<T>,
    ) -> Result<u64, EncodeError<T>> {
        let width = u64::BITS.min(8 * u32::from(layout.row.size));
        let context = EncodeContext { operand: Operand::Unset, ..self.context(draft, 0, width) };
        let bits = T::encode(&self.hooks, hook, &context).and_then(|bits| {
            let fits = bits.checked_shr(width).unwrap_or(0) == 0;
            fits.then_some(bits).ok_or("its `PostEncoderMethod` gave more bits than it has")
        });
        bits.map_err(|reason| EncodeError::Rejected { opcode: layout.opcode, reason })
    }

    #[inline]
    fn context<'a>(
        &'a self,
        draft: &'a Draft<T>,
        index: usize,
        width: u32,
    ) -> EncodeContext<'a, T> {
        EncodeContext {
            instruction: draft.instruction,
            subtarget: self.subtarget(),
            address: draft.address,
            index,
            operand: draft.instruction.operand(index),
            width,
            bits: draft.words.as_ref()[0],
            byte_order: self.setup.byte_order,
            extension: &draft.extension,
        }
    }
}

fn at_operand<T: HasEncodings>(
    opcode: Opcode<T>,
    index: usize,
) -> impl FnOnce(OperandProblem<T>) -> EncodeError<T> {
    move |problem| EncodeError::Operand { opcode, index, problem }
}

fn rejected<T: HasEncodings>(opcode: Opcode<T>) -> impl FnOnce(Rejection) -> EncodeError<T> {
    move |Rejection { operand, reason }| match operand {
        Some(index) => at_operand(opcode, index)(OperandProblem::Rejected(reason)),
        None => EncodeError::Rejected { opcode, reason },
    }
}

/// The bytes of one instruction. It dereferences to `[u8]`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Encoded<T: HasEncodings> {
    bytes: T::Bytes,
    size: u16,
}

impl<T: HasEncodings> Deref for Encoded<T> {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes.as_ref()[..self.size.into()]
    }
}

impl<T: HasEncodings> AsRef<[u8]> for Encoded<T> {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl<T: HasEncodings> fmt::Debug for Encoded<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02x?}", &**self)
    }
}
