//! The printer's templates.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use tdgen_records::Diagnostic;
use tdgen_runtime::tables::{
    AliasTest, FormatRow, PieceRow, PrintAliasRow, PrinterTable, Reference, SpellingRow, WriterRow,
};
use tdgen_target::{self as model, DescriptionId, Model, PrintAlias, Printing, Template, Writer};

use super::Storage;
use super::hooks::Hooks;
use super::pool::{self, ListPool, RowPool};

/// The most values of one operand whose whole text is kept ready.
const MAX_PHRASES: i64 = 64;

#[derive(Debug, Default)]
pub(crate) struct PackedPrinter {
    pub(crate) table: PrinterTable,
    pub(crate) hooks: Hooks,
}

pub(super) fn pack(
    model: &Model,
    printing: &Printing,
    storage: &Storage,
) -> Result<PackedPrinter, Diagnostic> {
    let mut packer = Packer::new(model, storage);
    let writers = printing.writers.iter().map(|writer| packer.writer(writer));
    let writers = storage.slice(writers.collect::<Result<Vec<_>, _>>()?);
    let hex_prefix = model.dialect.number_prefixes.iter().find(|&&(_, radix)| radix == 16);
    let table = PrinterTable {
        writers,
        templates: packer.templates.finish(storage),
        tests: packer.tests.finish(storage),
        requirements: packer.requirements.finish(storage),
        formats: packer.formats.finish(storage),
        spellings: packer.spellings.finish(storage),
        phrases: packer.phrases.finish(storage),
        texts: storage.strings(packer.texts.iter().map(|text| &**text)),
        name_style: model.dialect.printed_names.map(pool::index),
        hex_prefix: storage.text(hex_prefix.map_or("0x", |(text, _)| text)),
    };
    Ok(PackedPrinter { table, hooks: packer.hooks })
}

/// The pools that the writers' rows index.
struct Packer<'a> {
    model: &'a Model,
    storage: &'a Storage,
    hooks: Hooks,
    texts: RowPool<Cow<'a, str>>,
    templates: ListPool<PieceRow>,
    tests: ListPool<AliasTest>,
    requirements: ListPool<u16>,
    formats: RowPool<FormatRow>,
    format_of: FxHashMap<DescriptionId, u16>,
    spellings: ListPool<SpellingRow>,
    phrases: ListPool<u16>,
}

impl<'a> Packer<'a> {
    fn new(model: &'a Model, storage: &'a Storage) -> Self {
        Self {
            model,
            storage,
            hooks: Hooks::default(),
            texts: RowPool::new("pieces of syntax"),
            templates: ListPool::new("forms of operands"),
            tests: ListPool::new("aliases"),
            requirements: ListPool::new("aliases"),
            formats: RowPool::new("declared operands"),
            format_of: FxHashMap::default(),
            spellings: ListPool::new("spellings"),
            phrases: ListPool::new("spellings"),
        }
    }

    fn writer(&mut self, writer: &'a Writer) -> Result<WriterRow, Diagnostic> {
        let own = writer.templates.iter().zip(&self.model.instructions);
        let templates = own.map(|(template, instruction)| {
            self.template(template).map_err(pool::at(instruction.span))
        });
        let (heads, templates): (Vec<_>, Vec<_>) = templates.collect::<Result<_, _>>()?;
        let aliases =
            writer.aliases.iter().map(|alias| self.alias(alias).map_err(pool::at(alias.span)));
        let aliases = aliases.collect::<Result<Vec<_>, _>>()?;
        Ok(WriterRow {
            head_of: self.storage.slice(heads),
            template_of: self.storage.slice(templates),
            aliases: self.storage.slice(aliases),
            register_prefix: self.storage.text(&writer.register_prefix),
        })
    }

    fn alias(&mut self, alias: &'a PrintAlias) -> Result<PrintAliasRow, Diagnostic> {
        let (head, template) = self.template(&alias.template)?;
        Ok(PrintAliasRow {
            opcode: alias.opcode.raw(),
            requirements: self.requirements.add(pool::indices(&alias.predicates))?,
            modes: alias.modes.bits(),
            tests: self.tests.add(alias.tests.iter().map(test).collect())?,
            head,
            template,
        })
    }

    /// The template's head, and its list of pieces. Instructions that differ only in their
    /// mnemonic share the list.
    fn template(&mut self, template: &'a Template) -> Result<(u16, u16), Diagnostic> {
        let mut pieces = Vec::with_capacity(template.pieces.len());
        for piece in &template.pieces {
            let hook = self.hooks.number(piece.hook.as_ref())?;
            pieces.push(PieceRow {
                index: pool::position(piece.operand),
                format: self.format(piece.description)?,
                hook: hook
                    .map(|hook| Ok::<_, Diagnostic>((hook, self.text(&piece.modifier)?)))
                    .transpose()?,
                confusable: piece.confusable,
                after: self.text(&piece.after)?,
            });
        }
        Ok((self.text(&template.head)?, self.templates.add(pieces)?))
    }

    fn format(&mut self, id: DescriptionId) -> Result<Option<u16>, Diagnostic> {
        let description = &self.model.descriptions[id];
        let notation = &description.notation;
        let reference = super::reference(description);
        let is_special = notation.is_declared || reference != Reference::None;
        let Some(numbers) =
            description.numbers().filter(|numbers| is_special || numbers.default.is_some())
        else {
            return Ok(None);
        };
        if let Some(&format) = self.format_of.get(&id) {
            return Ok(Some(format));
        }
        // Backwards, so that a value keeps its first spelling.
        let words =
            BTreeMap::from_iter(notation.spellings.iter().rev().map(|one| (one.value, &one.text)));
        let mut spellings = Vec::new();
        for (&value, word) in &words {
            spellings.push(SpellingRow { word: self.text(*word)?, value });
        }
        let (prefix, suffix) = (notation.prefix(), &notation.after_value);
        let hidden = numbers.default.filter(|_| notation.separator.is_some());
        let phrases = (0..MAX_PHRASES).map_while(|value| match Some(value) == hidden {
            true => Some(String::new()),
            false => Some([&*prefix, words.get(&value)?, suffix].concat()),
        });
        let phrases = phrases.map(|phrase| self.text(phrase)).collect::<Result<_, _>>()?;
        let row = FormatRow {
            prefix: self.text(prefix)?,
            suffix: (!suffix.is_empty()).then(|| self.text(suffix)).transpose()?,
            phrases: self.phrases.add(phrases)?,
            spellings: self.spellings.add(spellings)?,
            hex: notation.is_hex,
            default: numbers.default,
            hides_default: notation.separator.is_some(),
            reference,
        };
        let format = self.formats.add(row)?;
        self.format_of.insert(id, format);
        Ok(Some(format))
    }

    fn text(&mut self, text: impl Into<Cow<'a, str>>) -> Result<u16, Diagnostic> {
        self.texts.add(text.into())
    }
}

pub(super) fn test((operand, test): &(usize, model::AliasTest)) -> AliasTest {
    use model::AliasTest as Model;
    let operand = pool::position(*operand);
    match *test {
        Model::Register(register) => AliasTest::Register(operand, register.map(pool::index)),
        Model::InClass(class) => AliasTest::InClass(operand, pool::index(class)),
        Model::InRange(min, max) => AliasTest::InRange(operand, min, max),
        Model::SameAs(other) => AliasTest::SameAs(operand, pool::position(other)),
    }
}
