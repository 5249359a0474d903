//! Writes out a section whose layout is settled.

use alloc::vec::Vec;

use tdgen_runtime::{
    EncodeError, ExpandWith, Modifier, Rule,
    tables::{DataEffect, ModifierInput, RelocationRow, Site},
};

use super::expr::Value;
use super::forms::Failure;
use super::layout::{Fixup, Fragment, Piece};
use super::{Assembly, Filler, Place, Problem, SectionId, SectionKind, Symbol};

/// The bytes of a section, unless they are all zeros and not stored, and what a linker must do to them.
#[derive(Default)]
pub(crate) struct Contents {
    pub(crate) bytes: Vec<u8>,
    /// In the order of their offsets.
    pub(crate) relocations: Vec<Relocation>,
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "toolchain"), allow(dead_code, reason = "a JIT has no linker"))]
pub(crate) struct Relocation {
    pub(crate) offset: u64,
    pub(crate) row: &'static RelocationRow,
    pub(crate) subject: Subject,
    pub(crate) addend: i64,
}

/// Whose address a relocation takes.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "toolchain"), allow(dead_code, reason = "a JIT has no linker"))]
pub(crate) enum Subject {
    Nothing,
    Symbol(Symbol),
    /// A place that has no label.
    Place(Place),
}

/// Gives `out` the bytes of `value` as a LEB128 number of at least `least` bytes.
pub(crate) fn write_leb128(mut value: i64, is_signed: bool, least: u64, mut out: impl FnMut(u8)) {
    for count in 1.. {
        let low = value as u8 & 0x7f;
        value = if is_signed { value >> 7 } else { (value.cast_unsigned() >> 7).cast_signed() };
        let is_last = count >= least && value == if is_signed && low & 0x40 != 0 { -1 } else { 0 };
        out(if is_last { low } else { low | 0x80 });
        if is_last {
            break;
        }
    }
}

impl<T: ExpandWith<H>, H: Clone, O: Copy> Assembly<T, H, O> {
    /// The contents of a section. What is wrong is given to `report` with its start, and left as zeros.
    pub(crate) fn emit(
        &self,
        id: SectionId,
        report: &mut impl FnMut(Problem<T>, O, Place),
    ) -> Contents {
        let (section, mut contents, mut copied) =
            (&self.sections[id.index()], Contents::default(), 0);
        let is_stored = section.kind != SectionKind::Zeros;
        contents.bytes.reserve_exact(if is_stored {
            self.extent(id).end.wrapping_sub(section.address) as usize
        } else {
            0
        });
        for (index, fragment) in section.fragments.iter().enumerate() {
            let start = self.start_of(id, index);
            if let (false, Piece::Filler(filler)) = (is_stored, &fragment.piece) {
                self.size_of(filler, start, 0)
                    .map_or_else(|problem| report(problem, fragment.origin, start), drop);
                continue;
            }
            contents.bytes.extend_from_slice(&section.bytes[copied..fragment.offset as usize]);
            copied = fragment.offset as usize;
            let end = contents.bytes.len() + fragment.size as usize;
            match self.emit_fragment(fragment, start, &mut contents) {
                Ok(()) if contents.bytes.len() == end => continue,
                Ok(()) => report(Problem::Unsettled, fragment.origin, start),
                Err(Failure(problem, origin)) => {
                    report(problem, origin.unwrap_or(fragment.origin), start)
                }
            }
            contents.bytes.resize(end, 0);
        }
        contents.bytes.extend_from_slice(&section.bytes[copied..]);
        for fixup in &section.fixups {
            let start = Place { section: id, fragments: fixup.fragments, offset: fixup.offset };
            self.emit_fixup(start, fixup, &mut contents)
                .unwrap_or_else(|problem| report(problem, fixup.origin, start));
        }
        contents.relocations.retain(|relocation| relocation.row.number != 0);
        contents.relocations.sort_by_key(|relocation| relocation.offset);
        contents
    }

    fn emit_fragment(
        &self,
        fragment: &Fragment<O>,
        start: Place,
        contents: &mut Contents,
    ) -> Result<(), Failure<T, O>> {
        let (Contents { bytes, relocations }, engine) =
            (contents, &self.engines[usize::from(fragment.engine)]);
        let (choices, current) = match fragment.piece {
            Piece::Instruction { ref choices, form, .. } => (choices.clone(), form),
            Piece::Filler(ref filler) => {
                return self
                    .emit_filler(filler, fragment, start, bytes)
                    .map_err(|problem| Failure(problem, None));
            }
        };
        // If its own form does not fit, none does, and the one that reaches furthest says why.
        let mut failure =
            Failure::from(EncodeError::NoEncoding(self.candidates[choices.start as usize].opcode));
        let (length, count) = (bytes.len(), relocations.len());
        for form in self.forms(engine, choices).skip(current.into()) {
            let out = &mut |_: &_, encoded: &[u8]| bytes.extend_from_slice(encoded);
            match self
                .attempt(engine, form, start, out, &mut |relocation| relocations.push(relocation))
            {
                Some(Ok(_)) => return Ok(()),
                Some(Err(own)) => failure = own,
                None => {}
            }
            bytes.truncate(length);
            relocations.truncate(count);
        }
        Err(failure)
    }

    fn emit_filler(
        &self,
        filler: &Filler,
        fragment: &Fragment<O>,
        start: Place,
        bytes: &mut Vec<u8>,
    ) -> Result<(), Problem<T>> {
        let size = self.size_of(filler, start, fragment.size)? as usize;
        let is_code = self.sections[start.section.index()].kind == SectionKind::Code;
        let pattern = match *filler {
            _ if size == 0 => return Ok(()),
            Filler::Align { pattern: None, .. } if is_code => {
                return self.pad(fragment, size, bytes);
            }
            Filler::Align { ref pattern, .. } => pattern.as_deref().unwrap_or(&[0]),
            Filler::Repeat { ref pattern, .. } => pattern,
            Filler::Origin { ref fill, .. } => core::slice::from_ref(fill),
            Filler::Leb128 { value, is_signed } => {
                write_leb128(self.number(value)?, is_signed, fragment.size, |byte| {
                    bytes.push(byte)
                });
                return Ok(());
            }
        };
        match *pattern {
            [only] => bytes.resize(bytes.len() + size, only),
            _ if size.is_multiple_of(pattern.len()) => {
                bytes.extend(pattern.iter().cycle().take(size))
            }
            _ => return Err(Problem::Uneven(size as u64)),
        }
        Ok(())
    }

    /// As many of the longest instructions that do nothing as fit, after the shorter ones. Zeros come
    /// first if even those leave a gap, which execution then could not have reached.
    fn pad(
        &self,
        fragment: &Fragment<O>,
        size: usize,
        bytes: &mut Vec<u8>,
    ) -> Result<(), Problem<T>> {
        let (engine, start) = (&self.engines[usize::from(fragment.engine)], bytes.len());
        bytes.resize(start + size, 0);
        let (mut gap, mut is_declared) = (&mut bytes[start..], false);
        for instruction in Rule::no_operations(engine.subtarget()) {
            let mut encoded = Vec::new();
            if let Ok(1..) = engine.exactly(&instruction, None, &mut |_: &_, own: &[u8]| {
                encoded.extend_from_slice(own)
            }) {
                let (rest, filled) = gap.split_at_mut(gap.len() % encoded.len());
                filled.chunks_mut(encoded.len()).for_each(|chunk| chunk.copy_from_slice(&encoded));
                (gap, is_declared) = (rest, true);
            }
        }
        is_declared.then_some(()).ok_or(Problem::NoPadding)
    }

    fn emit_fixup(
        &self,
        start: Place,
        fixup: &Fixup<O>,
        contents: &mut Contents,
    ) -> Result<(), Problem<T>> {
        let (&Fixup { size, expr, .. }, section, address) =
            (fixup, start.section, self.address(start));
        let Value { plus, minus, addend } = self.for_linker(expr)?;
        let is_linked =
            |modifier| self.target.program_table().modifier(modifier).input != ModifierInput::Value;
        if plus.or(minus).is_none() && !expr.modifier.is_some_and(is_linked) {
            let start = address.wrapping_sub(self.sections[section.index()].address) as usize;
            let bytes = super::number_bytes(self.target, self.number(expr)?, size)?;
            contents.bytes[start..][..size.into()].copy_from_slice(&bytes[..size.into()]);
            return Ok(());
        }
        let relocation = |effect, symbol: Option<Symbol>, addend| {
            let (row, subject) = (
                self.relocation(Site::Data(size, effect), expr.modifier)?,
                symbol.map_or(Subject::Nothing, Subject::Symbol),
            );
            Some(Relocation { offset: address, row, subject, addend })
        };
        let from_here =
            minus.and_then(|minus| self.place_of(minus)).filter(|place| place.section == section);
        let as_distance = from_here.and_then(|from| {
            relocation(
                DataEffect::Distance,
                plus,
                addend.wrapping_add_unsigned(address.wrapping_sub(self.address(from))),
            )
        });
        let (first, second) = match (minus, as_distance) {
            _ if self.placement != super::Placement::Relocatable => None,
            (None, _) => relocation(DataEffect::Address, plus, addend).map(|only| (only, None)),
            (_, Some(only)) => Some((only, None)),
            _ => relocation(DataEffect::Add, plus, addend)
                .zip(relocation(DataEffect::Subtract, minus, 0).map(Some)),
        }
        .ok_or(Problem::NoRelocation(plus.or(minus)))?;
        contents.relocations.extend([first].into_iter().chain(second));
        Ok(())
    }

    pub(super) fn relocation(
        &self,
        site: Site,
        modifier: Option<Modifier>,
    ) -> Option<&'static RelocationRow> {
        let rows = self.target.program_table().elf.as_ref()?.relocations;
        rows.binary_search_by_key(&(site, modifier), |row| (row.site, row.modifier))
            .ok()
            .map(|index| &rows[index])
    }
}
