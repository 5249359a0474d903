//! A chosen instruction, and how its operands are filled in.

use tdgen_amdgpu::{
    Instruction, Opcode, Operand, OperandName, Register, RegisterClass, Subtarget,
    classes::SReg_32_Source,
    operands::{
        addr, da, data0, data1, dim, nt, offset, saddr, scope, slc, soffset, srsrc, th, unorm,
        vaddr, vaddr0, vaddr1, vaddr2, vaddr3, vdata, vdst,
    },
    predicates::isGFX11Plus,
    registers::NULL_gfx11,
    searchable::{Atomic, AtomicAddressing, AtomicOp, Dimension},
};

use super::{Request, SelectError};
use crate::{Encoder, Hooks};

/// The operands that an address in vector registers is dealt out to, in order.
pub(super) const ADDRESS: [OperandName; 6] = [addr, vaddr, vaddr0, vaddr1, vaddr2, vaddr3];

/// Without it, a gfx12 atomic is atomic only within its compute unit.
const DEVICE_SCOPE: i64 = 2;

/// A real instruction that waits for its registers.
#[derive(Clone, Copy, Debug)]
pub struct Selection {
    pub(super) subtarget: Subtarget,
    pub(super) request: Request,
    pub(super) atomic: Atomic,
    pub(super) real: Opcode,
    pub(super) folded: i64,
}

/// The registers of an atomic. Each slice has 32-bit registers, lowest first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Registers<'a> {
    /// Where the old value goes, unless it [replaces the value](Selection::replaces_value).
    pub result: &'a [Register],
    /// The value; for a compare-and-swap, the new one.
    pub value: &'a [Register],
    /// The [second value](Selection::takes_second_value), which must follow the first; for a
    /// compare-and-swap, the expected one.
    pub second: &'a [Register],
    /// The address in vector registers: a pointer, an index and an offset, or coordinates.
    pub address: &'a [Register],
    /// The resource, or the pointer in scalar registers.
    pub base: &'a [Register],
    /// A scalar offset into a buffer.
    pub scalar_offset: Option<Register>,
}

impl Selection {
    /// The real instruction.
    pub fn opcode(&self) -> Opcode {
        self.real
    }

    /// What its operands make an address from.
    pub fn addressing(&self) -> AtomicAddressing {
        self.atomic.addressing()
    }

    /// The offset, if the instruction cannot hold it, and else 0. The caller must add it.
    pub fn remainder(&self) -> i64 {
        self.request.offset - self.folded
    }

    /// Whether it gives the old value. Some do, even when that was not asked for.
    pub fn returns(&self) -> bool {
        self.atomic.returns()
    }

    /// Whether it puts the old value in the registers of the value.
    pub fn replaces_value(&self) -> bool {
        self.real.operands().any(|operand| operand.tied_to().is_some())
    }

    /// Whether it takes two values.
    pub fn takes_second_value(&self) -> bool {
        width_of(self.real, &[vdata, data0, data1]) > self.request.width()
    }

    /// How many vector registers its address takes.
    pub fn address_width(&self) -> usize {
        width_of(self.real, &ADDRESS)
    }

    /// How many scalar registers its resource or its pointer takes.
    pub fn base_width(&self) -> usize {
        width_of(self.real, &[srsrc, saddr])
    }

    /// The instruction with these registers, checked as the encoder checks it.
    ///
    /// # Errors
    /// If registers are missing, left over, or not ones that it can take.
    pub fn instruction(&self, registers: &Registers) -> Result<Instruction, SelectError> {
        let mut instruction = Instruction::new(self.real);
        for (name, value) in self.modifiers() {
            if self.real.operand_index(name).is_some() {
                instruction = instruction.with(name, value)?;
            }
        }
        if let Some(value) = registers.scalar_offset.map(Operand::from).or(self.no_offset()) {
            instruction = instruction.with(soffset, value)?;
        }
        let values = match self.expects_first() {
            true => [registers.second, registers.value],
            false => [registers.value, registers.second],
        };
        deal(&mut instruction, &[vdata, data0, data1], &values.concat())?;
        deal(&mut instruction, &ADDRESS, registers.address)?;
        deal(&mut instruction, &[srsrc, saddr], registers.base)?;
        if !self.replaces_value() {
            deal(&mut instruction, &[vdst], registers.result)?;
        }
        Encoder::new(self.subtarget, Hooks).encode(&instruction)?;
        Ok(instruction.with_defaults())
    }

    /// Each is set if the instruction has it.
    fn modifiers(&self) -> [(OperandName, i64); 8] {
        let Request { dimension, is_streaming, .. } = self.request;
        [
            (offset, self.folded),
            (scope, DEVICE_SCOPE),
            (slc, is_streaming.into()),
            (nt, is_streaming.into()),
            (th, i64::from(is_streaming) << 1 | i64::from(self.returns())),
            (unorm, 1),
            (dim, dimension.map_or(0, Dimension::encoding).into()),
            (da, dimension.is_some_and(Dimension::is_array).into()),
        ]
    }

    /// A scalar offset of zero: the register that always reads so, where no constant is allowed.
    fn no_offset(&self) -> Option<Operand> {
        let takes_constants = class_of(self.real, soffset)? == SReg_32_Source;
        Some(if takes_constants { 0.into() } else { NULL_gfx11.into() })
    }

    /// `ds_cmpst` takes the expected value first. gfx11's `ds_cmpstore` is like all the rest.
    fn expects_first(&self) -> bool {
        self.request.operation == AtomicOp::CompareSwap
            && self.real.ts_flags().ds()
            && !self.subtarget.satisfies(isGFX11Plus)
    }
}

fn class_of(opcode: Opcode, name: OperandName) -> Option<RegisterClass> {
    opcode.descriptor().operand(opcode.operand_index(name)?)?.reg_class()
}

/// How many 32-bit registers those of `names` that `opcode` has take together.
pub(super) fn width_of(opcode: Opcode, names: &[OperandName]) -> usize {
    let classes = names.iter().filter_map(|&name| class_of(opcode, name));
    classes.map(|class| class.bits() as usize / 32).sum()
}

/// Gives each of `names` that the instruction has as many of `registers` as it takes.
fn deal(
    instruction: &mut Instruction,
    names: &[OperandName],
    mut registers: &[Register],
) -> Result<(), SelectError> {
    let opcode = instruction.opcode();
    let mut last = names[0];
    for &name in names.iter().filter(|&&name| opcode.operand_index(name).is_some()) {
        let register = registers.split_off(..width_of(opcode, &[name])).and_then(tuple);
        *instruction =
            instruction.with(name, register.ok_or(SelectError::WrongRegisters(name))?)?;
        last = name;
    }
    if registers.is_empty() { Ok(()) } else { Err(SelectError::WrongRegisters(last)) }
}

/// The register that consists of `parts`.
pub(crate) fn tuple(parts: &[Register]) -> Option<Register> {
    match parts {
        [] => None,
        &[only] => Some(only),
        [first, ..] => {
            first.super_registers().find(|whole| whole.parts().eq(parts.iter().copied()))
        }
    }
}
