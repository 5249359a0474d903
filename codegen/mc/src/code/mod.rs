//! Sections, labels, fixups and relaxation: what the assembler and the JIT have in common.
//!
//! An [`Assembly`] gathers bytes. What cannot be encoded yet becomes a fixup if its size is known,
//! and otherwise a fragment. Relaxation then settles the fragments' sizes, and each section is
//! written out. `O` tells where something came from, for errors.

mod emit;
mod engine;
mod expr;
mod forms;
mod layout;
mod problem;
mod relax;

use alloc::{boxed::Box, vec::Vec};
use core::ops::{Range, RangeInclusive};

use tdgen_runtime::{ExpandWith, Instruction, Opcode, Operand, Reach, Subtarget};

#[cfg(feature = "toolchain")]
pub(crate) use self::emit::{Contents, Relocation, Subject, write_leb128};
pub(crate) use self::engine::Engine;
use self::expr::Symbols;
#[cfg(feature = "toolchain")]
pub(crate) use self::expr::Value;
pub(crate) use self::expr::{Definition, Expr, Symbol};
pub(crate) use self::layout::{Filler, Place, Placement, SectionId, SectionKind};
use self::layout::{Fixup, Fragment, Piece, Section, Sweep, Watch};
pub(crate) use self::problem::Problem;

/// The most bytes that all sections may store together. `docs/limits.md` states it.
pub(crate) const MAX_BYTES: u64 = 1 << 30;

/// The most bytes of a section that stores none.
const MAX_RESERVED_BYTES: u64 = 1 << 48;

pub(crate) struct Assembly<T: ExpandWith<H>, H, O> {
    target: T,
    /// One for each subtarget that has been in force, and the position of the one that is.
    engines: Vec<Engine<T, H>>,
    engine: u16,
    symbols: Symbols,
    sections: Vec<Section<O>>,
    section: SectionId,
    placement: Placement,
    sweep: Sweep,
    stored_bytes: u64,
    /// The instructions of the fragments.
    candidates: Vec<Candidate<T>>,
    operands: Vec<Operand<T>>,
    holes: Vec<Hole<O>>,
}

/// An operand whose number is not known yet.
#[derive(Clone)]
pub(crate) struct Hole<O> {
    pub(crate) operand: usize,
    pub(crate) expr: Expr,
    pub(crate) range: RangeInclusive<i64>,
    pub(crate) origin: O,
}

/// An instruction that a fragment may be. Its operands are pooled, since most are few.
struct Candidate<T> {
    opcode: Opcode<T>,
    operands: Range<u32>,
    holes: Range<u32>,
}

/// The instructions that one statement may be, while they are being added.
#[must_use]
pub(crate) struct Choices(u32);

impl<T: ExpandWith<H>, H: Clone, O: Copy> Assembly<T, H, O> {
    /// It starts in a section of code.
    pub(crate) fn new(subtarget: Subtarget<T>, hooks: H) -> Self {
        Self {
            target: subtarget.target(),
            engines: alloc::vec![Engine::new(subtarget, hooks)],
            engine: 0,
            symbols: Symbols::default(),
            sections: alloc::vec![Section::new(SectionKind::Code)],
            section: SectionId::FIRST,
            placement: Placement::Pending,
            sweep: Sweep::default(),
            stored_bytes: 0,
            candidates: Vec::new(),
            operands: Vec::new(),
            holes: Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn engine(&self) -> &Engine<T, H> {
        &self.engines[usize::from(self.engine)]
    }

    #[inline]
    fn current(&mut self) -> &mut Section<O> {
        &mut self.sections[self.section.index()]
    }

    /// Where the next byte goes.
    #[inline]
    pub(crate) fn here(&self) -> Place {
        self.end_of(self.section)
    }

    #[inline]
    pub(crate) fn end_of(&self, id: SectionId) -> Place {
        let section = &self.sections[id.index()];
        Place { section: id, fragments: section.fragments.len() as u32, offset: section.length }
    }

    /// Adds bytes that are final.
    #[inline]
    pub(crate) fn bytes(&mut self, bytes: &[u8]) -> Result<(), Problem<T>> {
        let section = &mut self.sections[self.section.index()];
        if section.kind == SectionKind::Zeros {
            bytes.iter().all(|&byte| byte == 0).then_some(()).ok_or(Problem::OnlyZeros)?;
        } else if self.stored_bytes + bytes.len() as u64 > MAX_BYTES {
            return Err(Problem::TooLarge);
        } else {
            self.stored_bytes += bytes.len() as u64;
            section.bytes.extend_from_slice(bytes);
        }
        section.length += bytes.len() as u64;
        Ok(())
    }

    /// Adds a number of 1 to 8 bytes, signed or unsigned.
    #[inline]
    pub(crate) fn data(&mut self, size: u8, expr: Expr, origin: O) -> Result<(), Problem<T>> {
        if let Some(number) = expr.as_number() {
            return self.bytes(&number_bytes(self.target, number, size)?[..size.into()]);
        }
        self.require_storage()?;
        let Place { fragments, offset, .. } = self.here();
        self.bytes(&[0; 8][..size.into()])?;
        self.current().fixups.push(Fixup { fragments, size, offset, expr, origin });
        Ok(())
    }

    /// Adds bytes whose number depends on the layout.
    pub(crate) fn filler(&mut self, filler: Filler, origin: O) -> Result<(), Problem<T>> {
        if let Filler::Align { alignment, .. } = filler {
            self.current().alignment = self.current().alignment.max(alignment);
        }
        if !filler.is_zeros() {
            self.require_storage()?;
        }
        self.add_fragment(Piece::Filler(Box::new(filler)), 0, origin);
        Ok(())
    }

    fn require_storage(&self) -> Result<(), Problem<T>> {
        (self.sections[self.section.index()].kind != SectionKind::Zeros)
            .then_some(())
            .ok_or(Problem::OnlyZeros)
    }

    fn add_fragment(&mut self, piece: Piece, size: u64, origin: O) {
        let (engine, section) = (self.engine, self.current());
        section.fragments.push(Fragment {
            offset: section.length,
            size,
            growth: 0,
            engine,
            piece,
            origin,
        });
    }

    /// Adds an instruction whose operands are all known, in its shortest form.
    #[inline]
    pub(crate) fn instruction(&mut self, instruction: &Instruction<T>) -> Result<(), Problem<T>> {
        self.require_storage()?;
        let section = &mut self.sections[self.section.index()];
        let (start, engine) = (section.bytes.len(), &self.engines[usize::from(self.engine)]);
        let size =
            engine.encode(instruction, &mut |_, bytes| section.bytes.extend_from_slice(bytes));
        let size =
            size.map_err(Problem::from).and_then(|size| match self.stored_bytes + size as u64 {
                ..=MAX_BYTES => Ok(size as u64),
                _ => Err(Problem::TooLarge),
            });
        let size = size.inspect_err(|_| section.bytes.truncate(start))?;
        (section.length, self.stored_bytes) = (section.length + size, self.stored_bytes + size);
        Ok(())
    }

    /// Starts an instruction that waits for symbols.
    pub(crate) fn begin_choices(&self) -> Choices {
        Choices(self.candidates.len() as u32)
    }

    /// Adds what it may be, the shortest first. The operands that have `holes` are unset.
    pub(crate) fn add_choice(
        &mut self,
        instruction: &Instruction<T>,
        holes: impl Iterator<Item = Hole<O>>,
    ) {
        let starts = (self.operands.len() as u32, self.holes.len() as u32);
        self.operands.extend(instruction.operands());
        self.holes.extend(holes);
        self.candidates.push(Candidate {
            opcode: instruction.opcode(),
            operands: starts.0..self.operands.len() as u32,
            holes: starts.1..self.holes.len() as u32,
        });
    }

    /// Adds the instruction: at once if its symbols are numbers by now, and otherwise as a fragment.
    pub(crate) fn end_choices(
        &mut self,
        Choices(first): Choices,
        origin: O,
    ) -> Result<(), Problem<T>> {
        self.require_storage()?;
        let choices = first..self.candidates.len() as u32;
        for index in choices.clone() {
            if let Some(known) = self.if_known(&self.candidates[index as usize])
                && self.instruction(&known).is_ok()
            {
                return Ok(());
            }
        }
        let size = self.least_size(choices.clone());
        let watch = Watch { label: self.only_label(choices.clone()), distance: None };
        self.add_fragment(
            Piece::Instruction { choices, form: 0, watch: Some(watch) },
            size,
            origin,
        );
        Ok(())
    }

    fn if_known(&self, candidate: &Candidate<T>) -> Option<Instruction<T>> {
        let number = |hole: &Hole<O>| {
            let is_plain = matches!(candidate.reach(hole), Reach::Number | Reach::Address);
            hole.expr.as_number().filter(|number| is_plain && hole.range.contains(number))
        };
        let holes = self.holes_of(candidate);
        let mut instruction = holes
            .iter()
            .all(|hole| number(hole).is_some())
            .then(|| self.instruction_of(candidate))?;
        holes.iter().try_for_each(|hole| instruction.set(hole.operand, number(hole)?).ok())?;
        Some(instruction)
    }

    #[inline]
    fn holes_of(&self, candidate: &Candidate<T>) -> &[Hole<O>] {
        &self.holes[candidate.holes.start as usize..candidate.holes.end as usize]
    }

    #[inline]
    fn instruction_of(&self, candidate: &Candidate<T>) -> Instruction<T> {
        let mut instruction = Instruction::new(candidate.opcode);
        let operands =
            &self.operands[candidate.operands.start as usize..candidate.operands.end as usize];
        for (index, &operand) in operands.iter().enumerate() {
            // They came from an instruction with this opcode.
            _ = instruction.set(index, operand);
        }
        instruction
    }
}

#[cfg(feature = "toolchain")]
impl<T: ExpandWith<H>, H: Clone, O: Copy> Assembly<T, H, O> {
    /// The most subtargets that one program may use.
    const MAX_ENGINES: usize = 1_024;

    /// Makes the instructions that follow those of `subtarget`.
    pub(crate) fn use_subtarget(&mut self, subtarget: Subtarget<T>) -> Result<(), Problem<T>> {
        let known = self.engines.iter().position(|engine| *engine.subtarget() == subtarget);
        let position = known.unwrap_or(self.engines.len());
        if position == Self::MAX_ENGINES {
            return Err(Problem::TooManySubtargets(Self::MAX_ENGINES));
        }
        self.engines.extend(known.is_none().then(|| self.engine().on(subtarget)));
        self.engine = position as u16;
        Ok(())
    }

    pub(crate) fn add_section(&mut self, kind: SectionKind) -> SectionId {
        self.sections.push(Section::new(kind));
        SectionId::at(self.sections.len() - 1)
    }

    pub(crate) fn section(&self) -> SectionId {
        self.section
    }

    pub(crate) fn enter(&mut self, section: SectionId) {
        self.section = section;
    }

    /// Makes the current section start at a multiple of `alignment`.
    pub(crate) fn require_alignment(&mut self, alignment: u64) {
        self.current().alignment = self.current().alignment.max(alignment);
    }

    /// Makes each section of code start where an instruction may, and where distances count from.
    pub(crate) fn align_code(&mut self) {
        let exists = |opcode: &Opcode<T>| {
            self.engines.iter().any(|engine| opcode.exists_on(engine.subtarget()))
        };
        let opcodes =
            Opcode::all_in(self.target).filter(|opcode| !opcode.is_pseudo() && exists(opcode));
        let (mut sizes, mut alignment) = (0, 1);
        for descriptor in opcodes.map(Opcode::descriptor) {
            sizes |= descriptor.size() as u64;
            for info in descriptor.operands() {
                if let Reach::Distance(distance) = info.reach() {
                    alignment = alignment.max(u64::from(distance.alignment).next_power_of_two());
                }
            }
        }
        let alignment = alignment.max(sizes & sizes.wrapping_neg());
        for section in self.sections.iter_mut().filter(|section| section.kind == SectionKind::Code)
        {
            section.alignment = section.alignment.max(alignment);
        }
    }

    pub(crate) fn alignment_of(&self, section: SectionId) -> u64 {
        self.sections[section.index()].alignment
    }

    pub(crate) fn kind_of(&self, section: SectionId) -> SectionKind {
        self.sections[section.index()].kind
    }
}

/// The bytes of `number` as data, at the start of the array.
#[inline]
pub(crate) fn number_bytes<T: tdgen_runtime::HasProgram>(
    target: T,
    number: i64,
    size: u8,
) -> Result<[u8; 8], Problem<T>> {
    let spare = 64 - 8 * u32::from(size);
    if number.leading_zeros() < spare && number.leading_ones() <= spare {
        let range = i64::MIN >> spare..=(u64::MAX >> spare).cast_signed();
        return Err(Problem::OutOfRange(number, range));
    }
    Ok(if target.is_big_endian() { (number << spare).to_be_bytes() } else { number.to_le_bytes() })
}

impl<T: tdgen_runtime::HasInstructions> Candidate<T> {
    #[inline]
    fn reach<O>(&self, hole: &Hole<O>) -> Reach {
        self.opcode.descriptor().operand(hole.operand).map_or(Reach::Number, |info| info.reach())
    }
}
