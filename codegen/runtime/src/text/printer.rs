//! Spells instructions.

use core::fmt::{self, Write};

use super::{PrintContext, PrintWith, buffer::Buffer};
use crate::{
    HasInstructions, Instruction, NameStyle, Operand, Register, RegisterClass, Requirements,
    Subtarget,
    tables::{AliasTest, FormatRow, PieceRow, PrintAliasRow, PrinterTable, WriterRow},
};

/// A target with a printer.
pub trait HasPrinter: HasInstructions {
    /// The table.
    const PRINTER: &'static PrinterTable;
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
    writer: &'static WriterRow,
    names: Option<NameStyle<T>>,
}

impl<T: PrintWith<H>, H> Printer<T, H> {
    /// A printer for `subtarget` and the first `AsmWriter`. A target without hooks takes `()`.
    pub fn new(subtarget: impl Into<Subtarget<T>>, hooks: H) -> Self {
        Self {
            subtarget: subtarget.into(),
            style: Style {
                writer: &T::PRINTER.writers[0],
                names: T::PRINTER.name_style.map(NameStyle::at),
            },
            uses_aliases: true,
            hooks,
        }
    }

    /// This printer for the `AsmWriter` at `index` in the target's list, if there is one.
    pub fn writer(mut self, index: usize) -> Option<Self> {
        self.style.writer = T::PRINTER.writers.get(index)?;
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

    /// Writes `instruction` to `out`. An operand that is unset and has no default prints as `?`,
    /// and an instruction without an `AsmString` as it would with `{:?}`.
    ///
    /// # Errors
    /// If `out` fails.
    #[inline]
    pub fn print(&self, instruction: &Instruction<T>, out: &mut impl Write) -> fmt::Result {
        let (writer, opcode) = (self.style.writer, instruction.opcode().index());
        let (head, template) = match self.alias(instruction) {
            Some(alias) => (alias.head, alias.template),
            None => (writer.head_of[opcode], writer.template_of[opcode]),
        };
        if template == 0 && text::<T>(head).is_empty() {
            return write!(out, "{instruction:?}");
        }
        let buffer: &mut Buffer<dyn Write> = &mut Buffer::new(out);
        write_text::<T>(head, buffer)?;
        for piece in T::PRINTER.templates.get(template.into()) {
            self.operand(instruction, piece, buffer)?;
            write_text::<T>(piece.after, buffer)?;
        }
        buffer.flush()
    }

    /// `instruction` as something to `format!` or `println!`.
    pub fn display<'a>(&'a self, instruction: &'a Instruction<T>) -> impl fmt::Display + 'a {
        Displayed(self, instruction)
    }

    #[inline]
    fn alias(&self, instruction: &Instruction<T>) -> Option<&'static PrintAliasRow> {
        let aliases = if self.uses_aliases { self.style.writer.aliases } else { &[] };
        let opcode = instruction.opcode().index() as u32;
        let first = aliases.partition_point(|alias| alias.opcode < opcode);
        let mut own = aliases[first..].iter().take_while(|alias| alias.opcode == opcode);
        own.find(|alias| {
            let requirements = T::PRINTER.requirements.get(alias.requirements.into());
            let mut tests = T::PRINTER.tests.get(alias.tests.into()).iter();
            self.subtarget.meets(Requirements::of(requirements))
                && tests.all(|&test| passes(instruction, test))
        })
    }

    #[inline(always)]
    fn operand(
        &self,
        instruction: &Instruction<T>,
        piece: &PieceRow,
        out: &mut Buffer<dyn Write + '_>,
    ) -> fmt::Result {
        let index = piece.index.into();
        let mut operand = instruction.operand(index);
        let format = piece.format.map(|format| &T::PRINTER.formats[usize::from(format)]);
        if let Some(format) = format {
            if let (Operand::Unset, Some(default)) = (operand, format.default) {
                operand = default.into();
            }
            if let Some(phrase) = phrase::<T>(format, operand).filter(|_| piece.hook.is_none()) {
                return write_text::<T>(phrase, out);
            }
            if format.hides_default && operand.immediate() == format.default {
                return Ok(());
            }
            write_text::<T>(format.prefix, out)?;
        }
        let Some((hook, modifier)) = piece.hook else {
            return self.style.value(operand, format, out);
        };
        let mut context = PrintContext {
            instruction,
            subtarget: &self.subtarget,
            index,
            modifier: text::<T>(modifier),
            style: &self.style,
            format,
            out,
        };
        T::print_hook(&self.hooks, hook, &mut context)
    }
}

impl<T: HasPrinter> Style<T> {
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
            Operand::Immediate(value) => number::<T>(value, format, out),
        }
    }

    #[inline(always)]
    fn register(&self, register: Register<T>, out: &mut Buffer<dyn Write + '_>) -> fmt::Result {
        if !self.writer.register_prefix.is_empty() {
            out.write_str(self.writer.register_prefix)?;
        }
        match self.names {
            Some(style) => out.write_str(register.name_in(style)),
            None => out.write_pooled(&T::REGISTERS.asm_names, register.index()),
        }
    }
}

/// All that `format` prints for `operand`, if the table has that ready.
#[inline(always)]
fn phrase<T: HasPrinter>(format: &FormatRow, operand: Operand<T>) -> Option<u16> {
    let phrases = T::PRINTER.phrases.get(format.phrases.into());
    phrases.get(usize::try_from(operand.immediate()?).ok()?).copied()
}

fn number<T: HasPrinter>(
    number: i64,
    format: Option<&FormatRow>,
    out: &mut Buffer<dyn Write + '_>,
) -> fmt::Result {
    let spellings = T::PRINTER.spellings.get(format.map_or(0, |f| f.spellings.into()));
    if let Some(spelling) = spellings.iter().find(|spelling| spelling.value == number) {
        write_text::<T>(spelling.word, out)
    } else if format.is_some_and(|format| format.hex) {
        if number < 0 { out.write_str("-0x") } else { out.write_str("0x") }?;
        hex(number.unsigned_abs(), out)
    } else {
        out.write_str(itoa::Buffer::new().format(number))
    }
}

/// As `{:x}` would, in a fraction of its time.
#[inline]
fn hex(number: u64, out: &mut Buffer<dyn Write + '_>) -> fmt::Result {
    let digit = |place: u32| char::from(b"0123456789abcdef"[(number >> (4 * place)) as usize % 16]);
    (0..=(number | 1).ilog2() / 4).rev().try_for_each(|place| out.write_char(digit(place)))
}

#[inline(always)]
fn write_text<T: HasPrinter>(index: u16, out: &mut Buffer<dyn Write + '_>) -> fmt::Result {
    out.write_pooled(&T::PRINTER.texts, index.into())
}

#[inline]
fn text<T: HasPrinter>(index: u16) -> &'static str {
    T::PRINTER.texts.get(index.into())
}

fn passes<T: HasPrinter>(instruction: &Instruction<T>, test: AliasTest) -> bool {
    let operand = |index: u16| instruction.operand(index.into());
    match test {
        AliasTest::Register(index, None) => operand(index) == Operand::Unset,
        AliasTest::Register(index, Some(fixed)) => operand(index) == Register::at(fixed).into(),
        AliasTest::InClass(index, class) => {
            let register = operand(index).register();
            register.is_some_and(|register| RegisterClass::at(class).contains(register))
        }
        AliasTest::InRange(index, min, max) => {
            let number = operand(index).immediate();
            number.is_some_and(|number| (min..=max).contains(&number))
        }
        AliasTest::SameAs(index, other) => operand(index) == operand(other),
    }
}

struct Displayed<'a, T: HasPrinter, H>(&'a Printer<T, H>, &'a Instruction<T>);

impl<T: PrintWith<H>, H> fmt::Display for Displayed<'_, T, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.print(self.1, f)
    }
}
