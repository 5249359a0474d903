//! The matcher's rows, and the words that its text front end knows.

mod breadth;
mod elements;
mod extent;
mod groups;
mod vocabulary;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use tdgen_records::Diagnostic;
use tdgen_runtime::tables::{ConvertStep, FormRow, Gap, GuardRow, MatcherTable, MnemonicAliasRow};
use tdgen_target::{
    self as model, Converter, Element, Fixed, MatchRow, Matcher, Model, PredicateId, TextId,
};

use self::elements::ElementPacker;
use self::groups::{Groups, Member};
use super::pool::{self, ListPool, RowPool, fit, position};
use super::{Hooks, Storage};

#[derive(Debug, Default)]
pub(crate) struct PackedMatcher {
    pub(crate) table: MatcherTable,
    pub(crate) hooks: Hooks,
}

/// The rows of one mnemonic in every variant, and what it stands for with the guard on that.
#[derive(Default)]
struct Mnemonic<'a> {
    rows: Vec<Row>,
    aliases: Vec<(&'a str, u16)>,
}

#[derive(Clone, Copy)]
struct Row {
    opcode: u32,
    elements: u16,
    form: u16,
    guard: u16,
}

struct Packer<'a> {
    model: &'a Model,
    matcher: &'a Matcher,
    elements: ElementPacker<'a>,
    /// The list of elements and the closing gap, by variant and syntax.
    syntaxes: FxHashMap<(usize, &'a [Element], TextId), (u16, Gap)>,
    forms: RowPool<FormRow>,
    guards: RowPool<GuardRow>,
    guard_of: FxHashMap<(usize, &'a [PredicateId]), u16>,
    requirements: ListPool<u16>,
    registers_by_mode: ListPool<Option<u16>>,
}

pub(super) fn pack(
    model: &Model,
    matcher: &Matcher,
    storage: &Storage,
) -> Result<PackedMatcher, Diagnostic> {
    let mut packer = Packer {
        model,
        matcher,
        elements: ElementPacker::new(model, matcher)?,
        syntaxes: FxHashMap::default(),
        forms: RowPool::new("forms of operands"),
        guards: RowPool::new("conditions on matcher rows"),
        guard_of: FxHashMap::default(),
        requirements: ListPool::new("conditions on matcher rows"),
        registers_by_mode: ListPool::new("registers by hardware mode"),
    };
    let mnemonics = packer.mnemonics()?;
    packer.finish(&mnemonics, storage)
}

impl<'a> Packer<'a> {
    fn mnemonics(&mut self) -> Result<BTreeMap<&'a str, Mnemonic<'a>>, Diagnostic> {
        let mut mnemonics = BTreeMap::<_, Mnemonic>::new();
        for (number, variant) in self.matcher.variants.iter().enumerate() {
            for rows in variant.rows.chunk_by(|one, next| one.mnemonic == next.mnemonic) {
                let packed =
                    rows.iter().map(|row| self.row(number, row).map_err(pool::at(row.span)));
                let packed = packed.collect::<Result<Vec<_>, _>>()?;
                mnemonics.entry(&*rows[0].mnemonic).or_default().rows.extend(packed);
                fit::<u16>(mnemonics.len(), "mnemonics").map_err(pool::at(rows[0].span))?;
            }
            for alias in &variant.mnemonic_aliases {
                let guard = self.guard(number, &alias.predicates).map_err(pool::at(alias.span))?;
                mnemonics.entry(&alias.to).or_default();
                mnemonics.entry(&alias.from).or_default().aliases.push((&alias.to, guard));
                fit::<u16>(mnemonics.len(), "mnemonics").map_err(pool::at(alias.span))?;
            }
        }
        Ok(mnemonics)
    }

    fn row(&mut self, variant: usize, row: &'a MatchRow) -> Result<Row, Diagnostic> {
        let key = (variant, &*row.elements, row.closing);
        let (elements, closing) = match self.syntaxes.get(&key) {
            Some(&syntax) => syntax,
            None => {
                let syntax = self.elements.add(&self.matcher.variants[variant], row)?;
                *self.syntaxes.entry(key).or_insert(syntax)
            }
        };
        let (size, breadth) = breadth::cost(self.model, self.matcher, row);
        let converter = fit(row.converter.index(), "converters")?;
        let form = self.forms.add(FormRow { elements, closing, converter, size, breadth })?;
        Ok(Row {
            opcode: row.opcode.raw(),
            elements,
            form,
            guard: self.guard(variant, &row.predicates)?,
        })
    }

    fn guard(&mut self, variant: usize, predicates: &'a [PredicateId]) -> Result<u16, Diagnostic> {
        if let Some(&guard) = self.guard_of.get(&(variant, predicates)) {
            return Ok(guard);
        }
        let requirements = self.requirements.add(pool::indices(predicates))?;
        let guard = self
            .guards
            .add(GuardRow { variant: fit(variant, "assembler variants")?, requirements })?;
        self.guard_of.insert((variant, predicates), guard);
        Ok(guard)
    }

    /// Without a parser, the rows are only for reading, and need no more than their names.
    fn steps(&mut self, converter: &Converter) -> Result<Vec<ConvertStep>, Diagnostic> {
        let slot = |element| fit::<u8>(element, "operands and tokens in one syntax");
        let steps = converter.steps.iter().filter(|_| self.model.parsing.is_ok()).map(|step| {
            Ok(match *step {
                model::ConvertStep::Element { element, .. } => ConvertStep::Slot(slot(element)?),
                model::ConvertStep::Repeat(operand) => ConvertStep::Copy(position(operand)),
                model::ConvertStep::RequireEqual(a, b) => {
                    ConvertStep::RequireEqual(slot(a)?, slot(b)?)
                }
                model::ConvertStep::Unwritten => ConvertStep::Immediate(0),
                model::ConvertStep::Fixed(Fixed::Immediate(number)) => {
                    ConvertStep::Immediate(number)
                }
                model::ConvertStep::Fixed(Fixed::Register(register)) => {
                    ConvertStep::Register(register.map(pool::index))
                }
                model::ConvertStep::Fixed(Fixed::RegisterByMode(_, ref registers)) => {
                    ConvertStep::RegisterByMode(
                        self.registers_by_mode.add(pool::in_each_mode(self.model, registers))?,
                    )
                }
                model::ConvertStep::Hook(ref hook) => {
                    ConvertStep::Hook(self.elements.hooks.add(hook)?)
                }
            })
        });
        steps.collect()
    }

    fn finish(
        mut self,
        mnemonics: &BTreeMap<&str, Mnemonic>,
        storage: &Storage,
    ) -> Result<PackedMatcher, Diagnostic> {
        let Matcher { classes, converters, variants, has_mnemonic_first, .. } = self.matcher;
        let steps = converters
            .iter()
            .map(|converter| self.steps(converter))
            .collect::<Result<Vec<_>, _>>()?;
        let (mut groups, mut first_rows) = (Groups::new(), vec![0]);
        for mnemonic in mnemonics.values() {
            let first = first_rows[first_rows.len() - 1];
            let rows = mnemonic.rows.iter().zip(first..).filter(|_| self.model.parsing.is_ok());
            let members = rows.map(|(row, number)| Member {
                guard: row.guard,
                elements: self.elements.list(row.elements),
                number,
            });
            groups.add(members.collect(), &|element| self.elements.has_hook(element))?;
            first_rows.push(first + pool::offset(mnemonic.rows.len()));
        }
        let names = Vec::from_iter(mnemonics.keys().copied());
        let alias = |&(to, guard): &(&str, u16)| MnemonicAliasRow {
            to: position(names.partition_point(|&name| name < to)),
            guard,
        };
        let rows = || mnemonics.values().flat_map(|mnemonic| &mnemonic.rows);
        let table = MatcherTable {
            mnemonics: storage.dictionary(names.iter().copied()),
            longest_mnemonic: names.iter().map(|name| name.len()).max().unwrap_or(0),
            has_mnemonic_first: *has_mnemonic_first,
            first_rows: storage.slice(first_rows),
            aliases: storage
                .lists(mnemonics.values().map(|mnemonic| mnemonic.aliases.iter().map(alias))),
            opcode_of: storage.slice(rows().map(|row| row.opcode)),
            form_of: storage.slice(rows().map(|row| row.form)),
            guard_of: storage.slice(rows().map(|row| row.guard)),
            forms: self.forms.finish(storage),
            guards: self.guards.finish(storage),
            requirements: self.requirements.finish(storage),
            class_names: storage.names(classes.iter().map(|class| &*class.name)),
            class_diagnostics: storage
                .strings(classes.iter().map(|class| class.diagnostic.as_deref().unwrap_or(""))),
            converter_names: storage.names(converters.iter().map(|converter| &*converter.name)),
            converters: storage.lists(steps),
            registers_by_mode: self.registers_by_mode.finish(storage),
            variant_names: storage.names(variants.iter().map(|variant| &*variant.name)),
            ..groups.finish(storage)
        };
        self.elements.finish(table, storage)
    }
}
