//! Checks an instruction and turns it into bytes.

use core::{fmt, ops::Deref};

use super::{
    ByteOrder, EncodeContext, EncodeError, EncodeWith, HasEncodings, OperandProblem, Rejection,
    field::Field, layout::Layout, setup::Setup,
};
use crate::{Instruction, Opcode, Operand, OperandInfo, Subtarget};

/// Encodes instructions for one subtarget, with the target's hooks `H`.
///
/// It never cuts a value to fit: features, register classes, ties, ranges and alignment are all
/// checked, and these are the checks that the assembler makes too.
#[derive(Clone, Copy, Debug)]
pub struct Encoder<T: HasEncodings, H = ()> {
    setup: Setup<T>,
    hooks: H,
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
    pub fn encode(&self, instruction: &Instruction<T>) -> Result<Encoded<T>, EncodeError<T>> {
        let instruction =
            if instruction.is_complete() { instruction } else { &instruction.with_defaults() };
        let opcode = instruction.opcode();
        let layout = self.layout(opcode)?;
        for (index, info) in opcode.operands().enumerate() {
            self.check_operand(instruction, index, info).map_err(at_operand(opcode, index))?;
        }
        let mut words = layout.fixed_bits();
        for field in layout.fields() {
            self.place(instruction, field, &mut words)?;
        }
        layout.apply_rules(&words).map_err(rejected(opcode))?;
        layout.check(&self.hooks, instruction, &self.setup.subtarget).map_err(rejected(opcode))?;
        if let Some(hook) = layout.row.post_encoder {
            let context = self.context(instruction, 0, Operand::Unset, &words);
            words.as_mut()[0] = T::encode(&self.hooks, hook, &context)
                .map_err(|reason| EncodeError::Rejected { opcode, reason })?
                & u64::MAX >> (64 - 8 * layout.size().min(8));
        }
        Ok(self.finish(layout, &words))
    }

    /// Sets the pc-relative operand of the `opcode` that `code` starts with, as when the target of
    /// a forward branch becomes known. The operand is the one of type `OPERAND_PCREL`.
    ///
    /// # Errors
    /// If `code` does not start with `opcode`, or `displacement` does not fit. It is then unchanged.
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
        let mut words = self.setup.byte_order.load(code, layout.size());
        if !layout.matches(&words) {
            return Err(EncodeError::NotThere(opcode));
        }
        let mut instruction = Instruction::new(opcode);
        instruction.store(field.operand(), displacement.into());
        self.place(&instruction, field, &mut words)?;
        layout.apply_rules(&words).map_err(rejected(opcode))?;
        code.copy_from_slice(&self.finish(layout, &words));
        Ok(())
    }

    fn finish(&self, layout: Layout<T>, words: &T::Words) -> Encoded<T> {
        let bytes = self.setup.byte_order.store(words.as_ref(), layout.size());
        Encoded { bytes, size: layout.row.size }
    }

    fn layout(&self, opcode: Opcode<T>) -> Result<Layout<T>, EncodeError<T>> {
        let layout = Layout::of(opcode);
        if layout.size() == 0 {
            return Err(EncodeError::NoEncoding(opcode));
        }
        match self.setup.subtarget.first_unmet(opcode.requirements()) {
            Some(needs) => Err(EncodeError::Unavailable { opcode, needs }),
            None => Ok(layout),
        }
    }

    /// Checks what the descriptor says of an operand, whether or not it has bits.
    fn check_operand(
        &self,
        instruction: &Instruction<T>,
        index: usize,
        info: OperandInfo<T>,
    ) -> Result<(), OperandProblem<T>> {
        let operand = instruction.operand(index);
        if let Some(other) = info.tied_to().filter(|&other| instruction.operand(other) != operand) {
            return Err(OperandProblem::NotTiedTo(other));
        }
        let Operand::Register(register) = operand else {
            return Ok(());
        };
        if let Some(class) = info.reg_class().filter(|class| !class.contains(register)) {
            return Err(OperandProblem::NotInClass(class));
        }
        if register.exists_on(&self.setup.subtarget) {
            return Ok(());
        }
        match self.setup.subtarget.first_unmet(register.requirements()) {
            Some(needs) => Err(OperandProblem::Unavailable(needs)),
            None => Ok(()),
        }
    }

    fn place(
        &self,
        instruction: &Instruction<T>,
        field: Field<T>,
        words: &mut T::Words,
    ) -> Result<(), EncodeError<T>> {
        let blame = at_operand(instruction.opcode(), field.operand());
        let value = self.value_of(instruction, field, words).map_err(blame)?;
        field.write(words.as_mut(), value);
        Ok(())
    }

    fn value_of(
        &self,
        instruction: &Instruction<T>,
        field: Field<T>,
        words: &T::Words,
    ) -> Result<u64, OperandProblem<T>> {
        let operand = instruction.operand(field.operand());
        if let Operand::Immediate(number) = operand {
            field.admit(number)?;
        }
        let Some(hook) = field.row.encoder else {
            return field.encode(operand, &self.setup);
        };
        let context = self.context(instruction, field.operand(), operand, words);
        T::encode(&self.hooks, hook, &context).map_err(OperandProblem::Rejected)
    }

    fn context<'a>(
        &'a self,
        instruction: &'a Instruction<T>,
        index: usize,
        operand: Operand<T>,
        words: &T::Words,
    ) -> EncodeContext<'a, T> {
        let (subtarget, bits) = (&self.setup.subtarget, words.as_ref()[0]);
        EncodeContext { instruction, subtarget, index, operand, bits }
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
    size: u8,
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
