//! Spells instructions.

use core::fmt::{self, Write};

use super::{PrintContext, PrintWith, buffer::Buffer};
use crate::{
    HasInstructions, Instruction, NameStyle, Operand, Register, Subtarget,
    tables::{FormatRow, HookRole, PieceRow, PrintAliasRow, PrinterTable, Reference, WriterRow},
};

/// A target with a printer.
pub trait HasPrinter: HasInstructions {
    /// The table.
    #[doc(hidden)]
    fn printer_table(self) -> &'static PrinterTable;
}

/// Prints instructions for one subtarget, with the target's hooks `H`. It does not allocate.
#[derive(Clone, Copy, Debug)]
pub struct Printer<T: HasPrinter, H = ()> {
    subtarget: Subtarget<T>,
    style: Style<T>,
    uses_aliases: bool,
    hooks: H,
}

/// The choices that decide how an operand's value is spelled.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style<T: HasPrinter> {
    target: T,
    writer: &'static WriterRow,
    names: Option<NameStyle<T>>,
    is_hex: bool,
    shows_addresses: bool,
}

impl<T: PrintWith<H>, H> Printer<T, H> {
    /// A printer for `subtarget` and the first `AsmWriter`. A target without hooks takes `()`.
    pub fn new(subtarget: impl Into<Subtarget<T>>, hooks: H) -> Self {
        let subtarget = subtarget.into();
        let (target, table) = (subtarget.target(), subtarget.target().printer_table());
        let names = table.name_style.map(|style| NameStyle::of(target, style));
        let style = Style {
            target,
            writer: &table.writers[0],
            names,
            is_hex: false,
            shows_addresses: false,
        };
        Self { subtarget, style, uses_aliases: true, hooks }
    }

    /// This printer for the `AsmWriter` at `index` in the target's list, if there is one.
    pub fn writer(mut self, index: usize) -> Option<Self> {
        self.style.writer = self.style.table().writers.get(index)?;
        Some(self)
    }

    /// This printer with registers named in `style`, or with `None` by their `AsmName`.
    #[must_use]
    pub fn name_style(mut self, style: Option<NameStyle<T>>) -> Self {
        self.style.names = style;
        self
    }

    /// This printer, but never choosing an `InstAlias`.
    #[must_use]
    pub fn without_aliases(mut self) -> Self {
        self.uses_aliases = false;
        self
    }

    /// This printer with every number in hexadecimal.
    #[must_use]
    pub fn in_hex(mut self) -> Self {
        self.style.is_hex = true;
        self
    }

    /// This printer with each distance as the address that it reaches, as a disassembler lists it.
    #[must_use]
    pub fn with_addresses(mut self) -> Self {
        self.style.shows_addresses = true;
        self
    }

    /// Writes `instruction` to `out`. An operand that is unset and has no default prints as `?`,
    /// and an instruction without an `AsmString` as it would with `{:?}`.
    ///
    /// # Errors
    /// If `out` fails.
    #[inline]
    pub fn print(&self, instruction: &Instruction<T>, out: &mut impl Write) -> fmt::Result {
        self.print_placed(instruction, None, out)
    }

    /// As [`print`](Self::print), for an instruction that lies at `address` and not at 0.
    ///
    /// # Errors
    /// If `out` fails.
    #[inline]
    pub fn print_at(
        &self,
        instruction: &Instruction<T>,
        address: u64,
        out: &mut impl Write,
    ) -> fmt::Result {
        self.print_placed(instruction, Some(address), out)
    }

    #[inline]
    fn print_placed(
        &self,
        instruction: &Instruction<T>,
        address: Option<u64>,
        out: &mut impl Write,
    ) -> fmt::Result {
        let (style, (head, template)) = (&self.style, self.template(instruction));
        if template == 0 && style.table().texts.get(head.into()).is_empty() {
            return write!(out, "{instruction:?}");
        }
        let buffer: &mut Buffer<dyn Write> = &mut Buffer::new(out);
        style.text(head, buffer)?;
        let mut pieces = style.table().templates.get(template.into());
        while let Some(piece) = pieces.split_off_first() {
            self.operand(instruction, address, piece, pieces, buffer)?;
            style.text(piece.after, buffer)?;
        }
        buffer.flush()
    }

    /// `instruction` as something to `format!` or `println!`.
    pub fn display<'a>(&'a self, instruction: &'a Instruction<T>) -> impl fmt::Display + 'a {
        Displayed(self, instruction)
    }

    /// The hook for want of which `instruction` cannot be printed. Only tables that are made at run
    /// time lack any.
    #[inline]
    pub fn missing_hook(&self, instruction: &Instruction<T>) -> Option<&'static str> {
        let (_, template) = T::LACKS_HOOKS.then(|| self.template(instruction))?;
        let (hook, _) = self
            .style
            .table()
            .templates
            .get(template.into())
            .iter()
            .find_map(|piece| piece.hook)?;
        Some(self.style.target.hook_name(HookRole::Printer, hook))
    }

    /// The text before the first operand, and the list of pieces.
    #[inline(always)]
    fn template(&self, instruction: &Instruction<T>) -> (u16, u16) {
        let (writer, opcode) = (self.style.writer, instruction.opcode().index());
        match self.alias(instruction) {
            Some(alias) => (alias.head, alias.template),
            None => (writer.head_of[opcode], writer.template_of[opcode]),
        }
    }

    #[inline]
    fn alias(&self, instruction: &Instruction<T>) -> Option<&'static PrintAliasRow> {
        let aliases = if self.uses_aliases { self.style.writer.aliases } else { &[] };
        let (table, opcode) = (self.style.table(), instruction.opcode().index());
        if !(aliases.first()?.opcode..=aliases.last()?.opcode).contains(&(opcode as u32)) {
            return None;
        }
        let first = aliases.partition_point(|alias| (alias.opcode as usize) < opcode);
        let mut own = aliases[first..].iter().take_while(|alias| alias.opcode as usize == opcode);
        own.find(|alias| {
            let mut tests = table.tests.get(alias.tests.into()).iter();
            tests.all(|&test| instruction.passes(test))
                && alias.modes >> self.subtarget.hw_mode().index() & 1 != 0
                && self.subtarget.holds(table.requirements.get(alias.requirements.into()))
        })
    }

    #[inline(always)]
    fn operand(
        &self,
        instruction: &Instruction<T>,
        address: Option<u64>,
        piece: &PieceRow,
        later: &[PieceRow],
        out: &mut Buffer<dyn Write + '_>,
    ) -> fmt::Result {
        let style = &self.style;
        let (operand, format) = style.operand(instruction, piece);
        if let Some(format) = format {
            let is_needed =
                piece.confusable != 0 && style.prints_any(instruction, later, piece.confusable);
            if let Some(phrase) =
                style.phrase(format, operand).filter(|_| piece.hook.is_none() && !is_needed)
            {
                return style.text(phrase, out);
            }
            if is_hidden(operand, format) && !is_needed {
                return Ok(());
            }
            style.text(format.prefix, out)?;
        }
        match piece.hook {
            None if format.is_some_and(|format| format.reference != Reference::None) => {
                style.distance(instruction, piece, address.unwrap_or(0), out)?;
            }
            None => style.value(operand, format, out)?,
            Some((hook, modifier)) => {
                let mut context = PrintContext {
                    instruction,
                    subtarget: &self.subtarget,
                    address,
                    index: piece.index.into(),
                    modifier: style.table().texts.get(modifier.into()),
                    style,
                    format,
                    out,
                };
                T::print_hook(&self.hooks, hook, &mut context)?;
            }
        }
        format.and_then(|format| format.suffix).map_or(Ok(()), |suffix| style.text(suffix, out))
    }
}

impl<T: HasPrinter> Style<T> {
    #[inline(always)]
    fn table(&self) -> &'static PrinterTable {
        self.target.printer_table()
    }

    /// The operand that `piece` prints, or its default, with its format.
    #[inline(always)]
    fn operand(
        &self,
        instruction: &Instruction<T>,
        piece: &PieceRow,
    ) -> (Operand<T>, Option<&'static FormatRow>) {
        let format = piece.format.map(|format| &self.table().formats[usize::from(format)]);
        match (instruction.operand(piece.index.into()), format.and_then(|format| format.default)) {
            (Operand::Unset, Some(default)) => (default.into(), format),
            (operand, _) => (operand, format),
        }
    }

    #[inline(never)]
    fn distance(
        &self,
        instruction: &Instruction<T>,
        piece: &PieceRow,
        address: u64,
        out: &mut Buffer<dyn Write + '_>,
    ) -> fmt::Result {
        let (operand, format) = self.operand(instruction, piece);
        let is_address = format.is_some_and(|format| format.reference == Reference::Address);
        match instruction.address_of(piece.index.into(), address) {
            Some(place) if is_address => self.in_hex(place.cast_signed(), out),
            Some(place) if self.shows_addresses => {
                out.write_str(self.table().hex_prefix)?;
                hex(place, out)
            }
            _ => self.value(operand, format, out),
        }
    }

    fn in_hex(&self, number: i64, out: &mut Buffer<dyn Write + '_>) -> fmt::Result {
        if number < 0 {
            out.write_str("-")?;
        }
        out.write_str(self.table().hex_prefix)?;
        hex(number.unsigned_abs(), out)
    }

    /// Whether any of the `pieces` that have their bit in `chosen` is printed.
    fn prints_any(&self, instruction: &Instruction<T>, pieces: &[PieceRow], chosen: u64) -> bool {
        (0..u64::BITS).zip(pieces).filter(|(place, _)| chosen >> place & 1 != 0).any(
            |(_, piece)| {
                let (operand, format) = self.operand(instruction, piece);
                format.is_none_or(|format| !is_hidden(operand, format))
            },
        )
    }

    #[inline(always)]
    pub(super) fn value(
        &self,
        operand: Operand<T>,
        format: Option<&FormatRow>,
        out: &mut Buffer<dyn Write + '_>,
    ) -> fmt::Result {
        match operand {
            Operand::Unset => out.write_str("?"),
            Operand::Register(register) => self.register(register, out),
            Operand::Immediate(value) => self.number(value, format, out),
        }
    }

    #[inline(always)]
    fn register(&self, register: Register<T>, out: &mut Buffer<dyn Write + '_>) -> fmt::Result {
        if !self.writer.register_prefix.is_empty() {
            out.write_str(self.writer.register_prefix)?;
        }
        match self.names {
            Some(style) => out.write_str(register.name_in(style)),
            None => out.write_pooled(&self.target.register_table().asm_names, register.index()),
        }
    }

    /// All that `format` prints for `operand`, if the table has that ready.
    #[inline(always)]
    fn phrase(&self, format: &FormatRow, operand: Operand<T>) -> Option<u16> {
        let phrases = self.table().phrases.get(format.phrases.into());
        phrases.get(usize::try_from(operand.immediate()?).ok()?).copied()
    }

    fn number(
        &self,
        number: i64,
        format: Option<&FormatRow>,
        out: &mut Buffer<dyn Write + '_>,
    ) -> fmt::Result {
        if let Some(word) = format.and_then(|format| self.spelling(format.spellings, number)) {
            self.text(word, out)
        } else if self.is_hex || format.is_some_and(|format| format.hex) {
            self.in_hex(number, out)
        } else {
            out.write_str(itoa::Buffer::new().format(number))
        }
    }

    #[inline]
    fn spelling(&self, list: u16, number: i64) -> Option<u16> {
        let spellings = self.table().spellings.get(list.into());
        Some(spellings[spellings.binary_search_by_key(&number, |one| one.value).ok()?].word)
    }

    #[inline(always)]
    fn text(&self, index: u16, out: &mut Buffer<dyn Write + '_>) -> fmt::Result {
        out.write_pooled(&self.table().texts, index.into())
    }
}

#[inline(always)]
fn is_hidden<T>(operand: Operand<T>, format: &FormatRow) -> bool {
    format.hides_default && operand.immediate() == format.default
}

/// As `{:x}` would, in a fraction of its time.
#[inline]
fn hex(number: u64, out: &mut Buffer<dyn Write + '_>) -> fmt::Result {
    let digit = |place: u32| char::from(b"0123456789abcdef"[(number >> (4 * place)) as usize % 16]);
    (0..=(number | 1).ilog2() / 4).rev().try_for_each(|place| out.write_char(digit(place)))
}

struct Displayed<'a, T: HasPrinter, H>(&'a Printer<T, H>, &'a Instruction<T>);

impl<T: PrintWith<H>, H> fmt::Display for Displayed<'_, T, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.print(self.1, f)
    }
}
