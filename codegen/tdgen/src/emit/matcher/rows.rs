//! Mnemonics, their rows and aliases, and converters.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_records::Diagnostic;
use tdgen_runtime::tables::{ConvertStep, FormRow, GuardRow, MAX_MATCH_OPERANDS, MnemonicAliasRow};
use tdgen_target::{self as model, MatchClassId, MatchRow, Matcher, PredicateId};

use super::{
    Classes,
    groups::{Groups, Member},
    vocabulary::dictionary,
};
use crate::emit::{
    hooks::Hooks,
    literal::{Emit, emit_rows},
    pool::{self, ListPool, RowPool, fit},
};

/// The `AsmMatchConverter`s.
pub(super) fn hooks(matcher: &Matcher) -> impl Iterator<Item = String> {
    let steps = matcher.converters.iter().flat_map(|converter| &converter.steps);
    steps.filter_map(|step| match step {
        model::ConvertStep::Custom(name) => Some(name.clone()),
        _ => None,
    })
}

/// The rows of every variant, by mnemonic.
pub(super) struct Rows<'a> {
    matcher: &'a Matcher,
    mnemonics: BTreeMap<&'a str, Mnemonic<'a>>,
    forms: RowPool<FormRow>,
    guards: RowPool<GuardRow>,
    requirements: ListPool<u16>,
    pub(super) class_lists: ListPool<u16>,
}

#[derive(Default)]
struct Mnemonic<'a> {
    rows: Vec<Row<'a>>,
    /// What it stands for, and the guard on that.
    aliases: Vec<(&'a str, u16)>,
}

struct Row<'a> {
    opcode: u32,
    classes: &'a [MatchClassId],
    form: u16,
    guard: u16,
}

impl<'a> Rows<'a> {
    pub(super) fn new(matcher: &'a Matcher) -> Result<Self, Diagnostic> {
        fit::<u16>(matcher.converters.len(), "converters")?;
        let mut rows = Self {
            matcher,
            mnemonics: BTreeMap::new(),
            forms: RowPool::new("forms of operands"),
            guards: RowPool::new("conditions on matcher rows"),
            requirements: ListPool::new("conditions on matcher rows"),
            class_lists: ListPool::new("forms of operands"),
        };
        for (number, variant) in matcher.variants.iter().enumerate() {
            for row in &variant.rows {
                let packed = rows.pack(number, row)?;
                rows.mnemonics.entry(&row.mnemonic).or_default().rows.push(packed);
            }
            for alias in &variant.mnemonic_aliases {
                let guard = rows.guard(number, &alias.predicates)?;
                rows.mnemonics.entry(&alias.to).or_default();
                rows.mnemonics.entry(&alias.from).or_default().aliases.push((&alias.to, guard));
            }
        }
        Ok(rows)
    }

    pub(super) fn guard_count(&self) -> usize {
        self.guards.iter().len()
    }

    fn pack(&mut self, variant: usize, row: &'a MatchRow) -> Result<Row<'a>, Diagnostic> {
        if row.classes.len() > MAX_MATCH_OPERANDS {
            let message =
                format!("a syntax may have at most {MAX_MATCH_OPERANDS} operands and tokens");
            return Err(Diagnostic::error(row.span, message));
        }
        let form = FormRow {
            classes: self.class_lists.add(pool::indices(&row.classes))?,
            converter: pool::index(row.converter),
        };
        Ok(Row {
            opcode: row.opcode.raw(),
            classes: &row.classes,
            form: self.forms.add(form)?,
            guard: self.guard(variant, &row.predicates)?,
        })
    }

    fn guard(&mut self, variant: usize, predicates: &[PredicateId]) -> Result<u16, Diagnostic> {
        self.guards.add(GuardRow {
            variant: fit(variant, "assembler variants")?,
            requirements: self.requirements.add(pool::indices(predicates))?,
        })
    }

    fn groups(&self, classes: &Classes) -> Result<Groups, Diagnostic> {
        let (mut groups, mut numbers) = (Groups::default(), 0..);
        for mnemonic in self.mnemonics.values() {
            let rows = mnemonic.rows.iter().zip(&mut numbers);
            let members =
                rows.map(|(&Row { guard, classes, .. }, row)| Member { guard, classes, row });
            groups.add(members.collect(), |class| classes.has_hook(class))?;
        }
        Ok(groups)
    }

    pub(super) fn fields(
        self,
        hooks: &Hooks,
        classes: &Classes,
    ) -> Result<TokenStream, Diagnostic> {
        let groups = self.groups(classes)?;
        let Self { matcher, mnemonics, forms, guards, requirements, class_lists } = self;
        let names = Vec::from_iter(mnemonics.keys().copied());
        let aliases = pool::lists(mnemonics.values().map(|mnemonic| {
            let row = |&(to, guard): &(&str, u16)| MnemonicAliasRow {
                to: pool::position(names.partition_point(|&name| name < to)),
                guard,
            };
            Vec::from_iter(mnemonic.aliases.iter().map(row))
        }));
        let names = dictionary(&names, "mnemonics")?;
        let first_rows = pool::starts(mnemonics.values().map(|mnemonic| mnemonic.rows.len()));

        let rows = mnemonics.values().flat_map(|mnemonic| &mnemonic.rows);
        let opcode_of = Vec::from_iter(rows.clone().map(|row| row.opcode)).emit();
        let form_of = Vec::from_iter(rows.clone().map(|row| row.form)).emit();
        let guard_of = Vec::from_iter(rows.map(|row| row.guard)).emit();

        let converter_names = pool::names(matcher.converters.iter().map(|one| &*one.name));
        let converters = pool::lists(matcher.converters.iter().map(|converter| {
            Vec::from_iter(converter.steps.iter().flat_map(|step| steps(step, hooks)).flatten())
        }));
        Ok(quote! {
            mnemonics: #names,
            first_rows: #first_rows,
            aliases: #aliases,
            #groups
            opcode_of: #opcode_of,
            form_of: #form_of,
            guard_of: #guard_of,
            forms: #forms,
            guards: #guards,
            requirements: #requirements,
            class_lists: #class_lists,
            converter_names: #converter_names,
            converters: #converters,
        })
    }
}

/// The runtime's steps for one of the model's. A row's length is known to fit a `u8`.
fn steps(step: &model::ConvertStep, hooks: &Hooks) -> [Option<ConvertStep>; 2] {
    use model::ConvertStep as Model;
    let equal = |(a, b): (usize, usize)| ConvertStep::RequireEqual(a as u8, b as u8);
    let only = |step| [Some(step), None];
    match *step {
        Model::Register { source } | Model::Render { source, .. } => {
            only(ConvertStep::Slot(source as u8))
        }
        Model::Tied { operand, sources } => {
            [sources.map(equal), Some(ConvertStep::Copy(pool::position(operand)))]
        }
        Model::RequireEqual(a, b) => only(equal((a, b))),
        Model::Immediate(number) => only(ConvertStep::Immediate(number)),
        Model::FixedRegister(register) => only(ConvertStep::Register(register.map(pool::index))),
        Model::Custom(ref name) => [hooks.number(Some(name)).map(ConvertStep::Hook), None],
    }
}

impl Emit for ConvertStep {
    fn write(&self, source: &mut String) {
        source.push_str(&format!("tables::ConvertStep::{self:?}"));
    }
}

emit_rows! {
    FormRow { classes, converter }
    GuardRow { variant, requirements }
    MnemonicAliasRow { to, guard }
}
