//! The `.cfi_*` directives, and the unwind tables that they make.
//!
//! Each directive is one instruction of DWARF's call frame information, so it is encoded at once. The
//! tables are written after relaxation, when the distances between those are known.

use std::ops::Range;

use gimli::constants::{self as dwarf, DwCfa, DwEhPe};
use rustc_hash::FxHashMap;
use tdgen_runtime::{Operator, tables::FrameRow};

use super::arguments::{Arguments, Mistake};
use super::origins::Location;
use super::{Isa, Unit};
use crate::code::{Definition, Expr, Place, Problem, write_leb128};

/// How a frame refers to its code in `.eh_frame`.
const CODE_POINTER: DwEhPe = DwEhPe(dwarf::DW_EH_PE_pcrel.0 | dwarf::DW_EH_PE_sdata4.0);

/// Registers and advances below this fit in the opcode.
const INLINE_LIMIT: i64 = 64;

#[derive(Default)]
pub(super) struct Frames {
    closed: Vec<Frame>,
    open: Option<Frame>,
    /// Every instruction: where it takes effect, and where its bytes end.
    instructions: Vec<(Place, usize)>,
    bytes: Vec<u8>,
    /// From its register to the frame's address, and the values that have been remembered.
    offset: i64,
    remembered: Vec<i64>,
    /// Whether `.eh_frame` and `.debug_frame` are wanted, if that has been said.
    tables: Option<(bool, bool)>,
}

struct Frame {
    location: Location,
    code: Range<Place>,
    instructions: Range<usize>,
    common: Common,
    data: Option<Expr>,
}

/// What frames can share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Common {
    personality: Option<(DwEhPe, Expr)>,
    /// How each frame refers to its language's data.
    data_pointer: Option<DwEhPe>,
    return_address: u32,
    is_signal_frame: bool,
    is_simple: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Table {
    Unwind,
    Debug,
}

#[derive(Clone, Copy)]
enum Operand {
    Unsigned(i64),
    Signed(i64),
}

fn encode(opcode: DwCfa, operands: &[Operand], bytes: &mut Vec<u8>) {
    bytes.push(opcode.0);
    for &operand in operands {
        let (Operand::Unsigned(number) | Operand::Signed(number)) = operand;
        write_leb128(number, matches!(operand, Operand::Signed(_)), 0, |byte| bytes.push(byte));
    }
}

impl<T: Isa<H>, H: Clone> Unit<'_, '_, T, H> {
    /// `operation` is what follows `.cfi_`. Tells whether there is such a directive.
    pub(super) fn frame_directive(
        &mut self,
        operation: &str,
        arguments: &mut Arguments,
        whole: &Arguments,
    ) -> Result<bool, Mistake> {
        let refuse = |message| Mistake::new(whole.span(), message);
        let format = self.target().program_table().elf.and_then(|elf| elf.frames);
        let format = format.ok_or_else(|| refuse("the target declares no `CallFrameFormat`"))?;
        let here = self.assembly.here();
        match (operation, &self.frames.open) {
            ("sections", _) => {
                let names = Vec::from_iter(arguments.take_rest().split(',').map(str::trim));
                self.frames.tables =
                    Some((names.contains(&".eh_frame"), names.contains(&".debug_frame")));
            }
            ("startproc", None) => {
                let is_simple = arguments.rest() == "simple" && arguments.word().is_some();
                let common = Common {
                    personality: None,
                    data_pointer: None,
                    return_address: format.return_address,
                    is_signal_frame: false,
                    is_simple,
                };
                let first = self.frames.instructions.len();
                self.frames.open = Some(Frame {
                    location: whole.location(),
                    code: here..here,
                    instructions: first..first,
                    common,
                    data: None,
                });
                self.frames.offset = if is_simple { 0 } else { format.initial_offset.into() };
                self.frames.remembered.clear();
            }
            ("startproc", Some(_)) => {
                return Err(refuse("the last `.cfi_startproc` is still open"));
            }
            (_, None) => return Err(refuse("no `.cfi_startproc` is open")),
            (_, Some(frame)) if frame.code.start.section != here.section => {
                return Err(refuse("the `.cfi_startproc` is in another section"));
            }
            ("endproc", Some(_)) => {
                let (closed, last) = (self.frames.open.take(), self.frames.instructions.len());
                let finished = |frame: Frame| Frame {
                    code: frame.code.start..here,
                    instructions: frame.instructions.start..last,
                    ..frame
                };
                self.frames.closed.extend(closed.map(finished));
            }
            _ => {
                return Ok(self.frame_instruction(operation, format, arguments)?
                    || self.frame_property(operation, arguments)?);
            }
        }
        Ok(true)
    }

    fn frame_property(
        &mut self,
        operation: &str,
        arguments: &mut Arguments,
    ) -> Result<bool, Mistake> {
        let Some(Frame { mut common, mut data, .. }) = self.frames.open else { return Ok(false) };
        match operation {
            "personality" => common.personality = self.pointer(arguments)?,
            "lsda" => (common.data_pointer, data) = self.pointer(arguments)?.unzip(),
            "return_column" => common.return_address = self.dwarf_register(arguments)? as u32,
            "signal_frame" => common.is_signal_frame = true,
            _ => return Ok(false),
        }
        self.frames.open.iter_mut().for_each(|frame| (frame.common, frame.data) = (common, data));
        Ok(true)
    }

    /// `encoding, symbol`, or the encoding that stands for none.
    fn pointer(&mut self, arguments: &mut Arguments) -> Result<Option<(DwEhPe, Expr)>, Mistake> {
        let (before, encoding) = (*arguments, DwEhPe(self.number_in(0..=255, arguments)? as u8));
        if encoding == dwarf::DW_EH_PE_omit {
            return Ok(None);
        }
        let is_usable =
            matches!(encoding.application(), dwarf::DW_EH_PE_absptr | dwarf::DW_EH_PE_pcrel);
        self.pointer_size(encoding)
            .filter(|_| is_usable)
            .ok_or_else(|| before.expected("the encoding of a pointer of a fixed size"))?;
        arguments.expect(',')?;
        Ok(Some((encoding, self.expression(arguments)?)))
    }

    fn pointer_size(&self, encoding: DwEhPe) -> Option<u8> {
        match encoding.format() {
            dwarf::DW_EH_PE_absptr => Some(self.address_bytes()),
            dwarf::DW_EH_PE_udata2 | dwarf::DW_EH_PE_sdata2 => Some(2),
            dwarf::DW_EH_PE_udata4 | dwarf::DW_EH_PE_sdata4 => Some(4),
            dwarf::DW_EH_PE_udata8 | dwarf::DW_EH_PE_sdata8 => Some(8),
            _ => None,
        }
    }

    pub(super) fn address_bytes(&self) -> u8 {
        self.target().program_table().elf.map_or(8, |elf| elf.address_bytes)
    }

    fn dwarf_register(&mut self, arguments: &mut Arguments) -> Result<i64, Mistake> {
        let (before, mut rest) = (*arguments, *arguments);
        let Some(register) = rest.word().and_then(|name| self.register(name)) else {
            return self.number_in(0..=u32::MAX.into(), arguments);
        };
        *arguments = rest;
        register
            .dwarf_number(0)
            .map(i64::from)
            .ok_or_else(|| before.expected("a register that has a DWARF number"))
    }

    fn frame_instruction(
        &mut self,
        operation: &str,
        format: FrameRow,
        arguments: &mut Arguments,
    ) -> Result<bool, Mistake> {
        use Operand::{Signed, Unsigned};
        let (whole, unit) = (*arguments, i64::from(format.data_alignment));
        let factored = |offset: i64| {
            let uneven = || {
                Mistake::new(
                    whole.span(),
                    format_args!("the offset must be a multiple of {}", unit.abs()),
                )
            };
            (offset % unit == 0).then_some(offset / unit).ok_or_else(uneven)
        };
        let offset = |this: &mut Self, arguments: &mut Arguments| {
            this.number_in(-1 << 48..=1 << 48, arguments)
        };
        let pair = |this: &mut Self, arguments: &mut Arguments| {
            let register = this.dwarf_register(arguments)?;
            arguments.expect(',').and_then(|()| Ok((register, offset(this, arguments)?)))
        };
        let (opcode, operands): (_, &[_]) = match operation {
            "def_cfa" => {
                let register;
                (register, self.frames.offset) = pair(self, arguments)?;
                match self.frames.offset {
                    own @ 0.. => (dwarf::DW_CFA_def_cfa, &[Unsigned(register), Unsigned(own)]),
                    own => {
                        (dwarf::DW_CFA_def_cfa_sf, &[Unsigned(register), Signed(factored(own)?)])
                    }
                }
            }
            "def_cfa_offset" | "adjust_cfa_offset" => {
                let base = if operation == "def_cfa_offset" { 0 } else { self.frames.offset };
                self.frames.offset =
                    base.saturating_add(offset(self, arguments)?).clamp(-1 << 62, 1 << 62);
                match self.frames.offset {
                    own @ 0.. => (dwarf::DW_CFA_def_cfa_offset, &[Unsigned(own)]),
                    own => (dwarf::DW_CFA_def_cfa_offset_sf, &[Signed(factored(own)?)]),
                }
            }
            "offset" | "rel_offset" | "val_offset" => {
                let (register, own) = pair(self, arguments)?;
                match (
                    operation,
                    factored(own - if operation == "rel_offset" { self.frames.offset } else { 0 })?,
                ) {
                    ("val_offset", slots @ 0..) => {
                        (dwarf::DW_CFA_val_offset, &[Unsigned(register), Unsigned(slots)])
                    }
                    ("val_offset", slots) => {
                        (dwarf::DW_CFA_val_offset_sf, &[Unsigned(register), Signed(slots)])
                    }
                    (_, slots @ ..0) => {
                        (dwarf::DW_CFA_offset_extended_sf, &[Unsigned(register), Signed(slots)])
                    }
                    (_, slots) if register < INLINE_LIMIT => {
                        (DwCfa(dwarf::DW_CFA_offset.0 | register as u8), &[Unsigned(slots)])
                    }
                    (_, slots) => {
                        (dwarf::DW_CFA_offset_extended, &[Unsigned(register), Unsigned(slots)])
                    }
                }
            }
            "restore" => match self.dwarf_register(arguments)? {
                register @ ..INLINE_LIMIT => (DwCfa(dwarf::DW_CFA_restore.0 | register as u8), &[]),
                register => (dwarf::DW_CFA_restore_extended, &[Unsigned(register)]),
            },
            "def_cfa_register" => {
                (dwarf::DW_CFA_def_cfa_register, &[Unsigned(self.dwarf_register(arguments)?)])
            }
            "undefined" => (dwarf::DW_CFA_undefined, &[Unsigned(self.dwarf_register(arguments)?)]),
            "same_value" => {
                (dwarf::DW_CFA_same_value, &[Unsigned(self.dwarf_register(arguments)?)])
            }
            "register" => {
                let saved = self.dwarf_register(arguments)?;
                arguments.expect(',')?;
                (
                    dwarf::DW_CFA_register,
                    &[Unsigned(saved), Unsigned(self.dwarf_register(arguments)?)],
                )
            }
            "remember_state" => {
                self.frames.remembered.push(self.frames.offset);
                (dwarf::DW_CFA_remember_state, &[])
            }
            "restore_state" => {
                self.frames.offset =
                    self.frames.remembered.pop().ok_or_else(|| {
                        Mistake::new(whole.span(), "no state has been remembered")
                    })?;
                (dwarf::DW_CFA_restore_state, &[])
            }
            "window_save" | "negate_ra_state" => (dwarf::DW_CFA_GNU_window_save, &[]),
            "escape" => {
                arguments.list(|one| {
                    self.number_in(0..=255, one)
                        .map(|byte| self.add_frame_instruction(DwCfa(byte as u8), &[]))
                })?;
                return Ok(true);
            }
            _ => return Ok(false),
        };
        self.add_frame_instruction(opcode, operands);
        Ok(true)
    }

    fn add_frame_instruction(&mut self, opcode: DwCfa, operands: &[Operand]) {
        encode(opcode, operands, &mut self.frames.bytes);
        self.frames.instructions.push((self.assembly.here(), self.frames.bytes.len()));
    }

    /// Where a frame that is never closed began.
    pub(super) fn open_frame(&self) -> Option<Location> {
        self.frames.open.as_ref().map(|frame| frame.location)
    }

    pub(super) fn write_frames(&mut self) -> Result<(), Problem<T>> {
        let mut frames = std::mem::take(&mut self.frames);
        let Some(format) = self
            .target()
            .program_table()
            .elf
            .and_then(|elf| elf.frames)
            .filter(|_| !frames.closed.is_empty())
        else {
            return Ok(());
        };
        frames.closed.sort_by_key(|frame| {
            (frame.common.personality.is_some(), frame.common.data_pointer.is_some())
        });
        let (unwinds, debugs) = frames.tables.unwrap_or((true, false));
        for (is_wanted, table, name) in
            [(unwinds, Table::Unwind, ".eh_frame"), (debugs, Table::Debug, ".debug_frame")]
        {
            if is_wanted {
                self.within_section(name, |unit| unit.write_table(table, &frames, format))?;
            }
        }
        Ok(())
    }

    fn write_table(
        &mut self,
        table: Table,
        frames: &Frames,
        format: FrameRow,
    ) -> Result<(), Problem<T>> {
        let (address_bytes, mut written) = (self.address_bytes(), FxHashMap::default());
        self.assembly.require_alignment(address_bytes.into());
        let alignment = if table == Table::Unwind { 4 } else { address_bytes };
        for (position, frame) in frames.closed.iter().enumerate() {
            let common = match written.get(&frame.common) {
                Some(&place) => place,
                None => {
                    let place = *written.entry(frame.common).or_insert(self.assembly.here());
                    self.with_length(alignment, |unit| unit.write_common(table, frame, format))?;
                    place
                }
            };
            let alignment =
                if position + 1 == frames.closed.len() { address_bytes } else { alignment };
            self.with_length(alignment, |unit| unit.write_frame(table, common, frame, frames))?;
        }
        Ok(())
    }

    /// Writes the length of what `write` writes, and pads that with zeros.
    pub(super) fn with_length(
        &mut self,
        alignment: u8,
        write: impl FnOnce(&mut Self) -> Result<(), Problem<T>>,
    ) -> Result<(), Problem<T>> {
        let length = self.assembly.new_symbol(Definition::Undefined);
        self.assembly.data(4, length.into(), Location::START)?;
        let start = self.assembly.here().offset;
        write(self)?;
        let padding =
            self.assembly.address(self.assembly.here()).wrapping_neg() % u64::from(alignment);
        self.assembly.bytes(&[0; 8][..padding as usize])?;
        self.assembly.define(
            length,
            Definition::Equal((self.assembly.here().offset - start).cast_signed().into()),
        );
        Ok(())
    }

    pub(super) fn label_at(&mut self, place: Place) -> Expr {
        self.assembly.new_symbol(Definition::Label(place)).into()
    }

    fn write_pointer(
        &mut self,
        encoding: DwEhPe,
        mut target: Expr,
        location: Location,
    ) -> Result<(), Problem<T>> {
        if encoding.application() == dwarf::DW_EH_PE_pcrel {
            let here = self.label_at(self.assembly.here());
            target = self
                .assembly
                .combine(Operator::Subtract, target, here)
                .map_err(Problem::Arithmetic)?;
        }
        self.assembly.data(self.pointer_size(encoding).unwrap_or(4), target, location)
    }

    /// A common information entry, after its length.
    fn write_common(
        &mut self,
        table: Table,
        &Frame { common, location, .. }: &Frame,
        format: FrameRow,
    ) -> Result<(), Problem<T>> {
        let mut bytes = Vec::new();
        let leb128 = |number: i64, is_signed, bytes: &mut Vec<u8>| {
            write_leb128(number, is_signed, 0, |byte| bytes.push(byte))
        };
        self.assembly.data(4, if table == Table::Unwind { 0 } else { -1 }.into(), location)?;
        // The first version has one byte for the return address.
        let has_wide_register = common.return_address > 0x7f;
        bytes.push(if has_wide_register { 3 } else { 1 });
        if table == Table::Unwind {
            let letters = [
                (true, b'z'),
                (common.personality.is_some(), b'P'),
                (common.data_pointer.is_some(), b'L'),
                (true, b'R'),
                (common.is_signal_frame, b'S'),
            ];
            bytes
                .extend(letters.iter().filter(|(is_there, _)| *is_there).map(|(_, letter)| letter));
        }
        bytes.extend([0, 1]);
        leb128(format.data_alignment.into(), true, &mut bytes);
        leb128(common.return_address.into(), false, &mut bytes);
        if table == Table::Unwind {
            let personality =
                common.personality.and_then(|(encoding, _)| self.pointer_size(encoding));
            bytes.push(
                personality.map_or(0, |size| 1 + size)
                    + u8::from(common.data_pointer.is_some())
                    + 1,
            );
            if let Some((encoding, target)) = common.personality {
                bytes.push(encoding.0);
                self.assembly.bytes(&std::mem::take(&mut bytes))?;
                self.write_pointer(encoding, target, location)?;
            }
            bytes.extend(
                common.data_pointer.into_iter().chain([CODE_POINTER]).map(|encoding| encoding.0),
            );
        }
        if !common.is_simple {
            let operands = [format.stack_pointer, format.initial_offset]
                .map(|number| Operand::Unsigned(number.into()));
            encode(dwarf::DW_CFA_def_cfa, &operands, &mut bytes);
        }
        self.assembly.bytes(&bytes)
    }

    /// A frame description entry, after its length.
    fn write_frame(
        &mut self,
        table: Table,
        common: Place,
        frame: &Frame,
        frames: &Frames,
    ) -> Result<(), Problem<T>> {
        let (location, code, mut address) = (
            frame.location,
            self.label_at(frame.code.start),
            self.assembly.address(frame.code.start),
        );
        let length = (self.assembly.address(frame.code.end) - address).cast_signed().into();
        if table == Table::Unwind {
            self.assembly.data(
                4,
                (self.assembly.here().offset - common.offset).cast_signed().into(),
                location,
            )?;
            self.write_pointer(CODE_POINTER, code, location)?;
            self.assembly.data(4, length, location)?;
            self.assembly.bytes(&[frame
                .common
                .data_pointer
                .and_then(|encoding| self.pointer_size(encoding))
                .unwrap_or(0)])?;
            frame
                .common
                .data_pointer
                .zip(frame.data)
                .map_or(Ok(()), |(encoding, data)| self.write_pointer(encoding, data, location))?;
        } else {
            let common = self.label_at(common);
            [(4, common), (self.address_bytes(), code), (self.address_bytes(), length)]
                .into_iter()
                .try_for_each(|(size, value)| self.assembly.data(size, value, location))?;
        }
        let mut start =
            frame.instructions.start.checked_sub(1).map_or(0, |last| frames.instructions[last].1);
        for &(place, end) in &frames.instructions[frame.instructions.clone()] {
            let next = self.assembly.address(place);
            self.advance((next - std::mem::replace(&mut address, next)).cast_signed(), location)?;
            self.assembly.bytes(&frames.bytes[std::mem::replace(&mut start, end)..end])?;
        }
        Ok(())
    }

    fn advance(&mut self, distance: i64, location: Location) -> Result<(), Problem<T>> {
        let (opcode, size) = match distance {
            0 => return Ok(()),
            ..INLINE_LIMIT => {
                return self.assembly.bytes(&[dwarf::DW_CFA_advance_loc.0 | distance as u8]);
            }
            INLINE_LIMIT..=0xff => (dwarf::DW_CFA_advance_loc1, 1),
            0x100..=0xffff => (dwarf::DW_CFA_advance_loc2, 2),
            _ => (dwarf::DW_CFA_advance_loc4, 4),
        };
        self.assembly.bytes(&[opcode.0])?;
        self.assembly.data(size, distance.into(), location)
    }
}
