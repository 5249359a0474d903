//! The table of what whole programs need.

use tdgen_records::Diagnostic;
use tdgen_runtime::Modifier;
use tdgen_runtime::tables::{
    AliasTest, DirectiveRow, Effect, ElfFlagsRow, ElfRow, ModifierRow, ProgramTable, RelocationRow,
    RuleKind, RuleRow, Source, StepRow,
};
use tdgen_target::{self as model, Model, Program, Rewrite, RewriteKind};

use super::pool::{self, ListPool};
use super::{Hooks, Storage, printer};

#[derive(Debug, Default)]
pub(crate) struct PackedProgram {
    pub(crate) table: ProgramTable,
    pub(crate) hooks: Hooks,
}

pub(super) fn pack(
    model: &Model,
    program: &Program,
    storage: &Storage,
) -> Result<PackedProgram, Diagnostic> {
    let (mut packer, mut rules) = (RulePacker::new(), ListPool::new("lists of rewrites"));
    let mut rules_of =
        vec![0; if program.rewrites.is_empty() { 0 } else { model.instructions.len() }];
    for own in program.rewrites.chunk_by(|one, next| one.opcode == next.opcode) {
        rules_of[own[0].opcode.index()] = rules.add(packer.rules(own)?)?;
    }
    let table = ProgramTable {
        rules_of: storage.slice(rules_of),
        rules: rules.finish(storage),
        no_operations: storage.slice(packer.rules(&program.no_operations)?),
        requirements: packer.requirements.finish(storage),
        tests: packer.tests.finish(storage),
        chains: packer.chains.finish(storage),
        sources: packer.sources.finish(storage),
        modifiers: storage.slice(program.modifiers.iter().map(|one| modifier(one, storage))),
        statement_separator: program.statement_separator,
        has_assignments: program.has_assignments,
        here_symbols: storage.texts(&program.here_symbols),
        scoped_label_prefix: storage.text(&program.scoped_label_prefix),
        directives: storage.slice(program.directives.iter().map(|one| directive(one, storage))),
        elf: program.elf.as_ref().map(|one| elf(one, storage)),
    };
    Ok(PackedProgram { table, hooks: packer.hooks })
}

struct RulePacker {
    hooks: Hooks,
    requirements: ListPool<u16>,
    tests: ListPool<AliasTest>,
    chains: ListPool<StepRow>,
    sources: ListPool<Source>,
}

impl RulePacker {
    fn new() -> Self {
        Self {
            hooks: Hooks::default(),
            requirements: ListPool::new("conditions on rewrites"),
            tests: ListPool::new("patterns"),
            chains: ListPool::new("chains"),
            sources: ListPool::new("steps of chains"),
        }
    }

    fn rules(&mut self, rewrites: &[Rewrite]) -> Result<Vec<RuleRow>, Diagnostic> {
        rewrites.iter().map(|one| self.rule(one).map_err(pool::at(one.span))).collect()
    }

    fn rule(&mut self, rewrite: &Rewrite) -> Result<RuleRow, Diagnostic> {
        let steps = rewrite.chain.iter().map(|step| {
            let sources = self.sources.add(step.sources.iter().map(source).collect())?;
            Ok(StepRow { opcode: step.opcode.raw(), sources })
        });
        let steps = steps.collect::<Result<_, Diagnostic>>()?;
        Ok(RuleRow {
            kind: match &rewrite.kind {
                RewriteKind::Shorten => RuleKind::Shorten,
                RewriteKind::Expand(None) => RuleKind::Expand,
                RewriteKind::Expand(Some(hook)) => RuleKind::ExpandBy(self.hooks.add(hook)?),
                RewriteKind::Far => RuleKind::Far,
                RewriteKind::Lengthen => RuleKind::Lengthen,
                &RewriteKind::Leaves(flow) => RuleKind::Leaves(flow),
            },
            requirements: self.requirements.add(pool::indices(&rewrite.predicates))?,
            tests: self.tests.add(rewrite.tests.iter().map(printer::test).collect())?,
            chain: self.chains.add(steps)?,
        })
    }
}

fn source(source: &model::Source) -> Source {
    match *source {
        model::Source::Operand(operand, None) => Source::Operand(pool::position(operand)),
        model::Source::Operand(operand, Some(modifier)) => {
            Source::Modified(pool::position(operand), Modifier(pool::index(modifier)))
        }
        model::Source::Register(register) => Source::Register(register.map(pool::index)),
        model::Source::Immediate(number) => Source::Immediate(number),
    }
}

fn modifier(modifier: &model::Modifier, storage: &Storage) -> ModifierRow {
    let model::Modifier {
        ref text,
        position,
        input,
        ref range,
        bias,
        shift,
        width,
        is_signed,
        is_thread_local,
    } = *modifier;
    let (text, min, max) = (storage.text(text), *range.start(), *range.end());
    ModifierRow {
        text,
        position,
        input,
        min,
        max,
        bias,
        shift,
        width,
        signed: is_signed,
        thread_local: is_thread_local,
    }
}

fn directive(directive: &model::Directive, storage: &Storage) -> DirectiveRow {
    let effect = match &directive.effect {
        model::Effect::Ignored => Effect::Ignored,
        model::Effect::Alias(meaning) => Effect::Alias(storage.text(meaning)),
        model::Effect::Features { on, off } => Effect::Features {
            on: storage.slice(pool::indices(on)),
            off: storage.slice(pool::indices(off)),
        },
        model::Effect::Push => Effect::Push,
        model::Effect::Pop => Effect::Pop,
        model::Effect::Attribute { section, section_type, vendor, tags } => Effect::Attribute {
            section: storage.text(section),
            section_type: *section_type,
            vendor: storage.text(vendor),
            tags: storage.slice(tags.iter().map(|tag| (storage.text(&tag.text), tag.value))),
        },
    };
    DirectiveRow { words: storage.texts(&directive.words), effect }
}

fn elf(elf: &model::Elf, storage: &Storage) -> ElfRow {
    let flags = elf.flags.iter().map(|&model::ElfFlags { mask, value, ref features }| {
        ElfFlagsRow { mask, value, features: storage.slice(pool::indices(features)) }
    });
    let relocations = elf.relocations.iter().map(|(&(site, modifier), relocation)| RelocationRow {
        site,
        modifier: modifier.map(|id| Modifier(pool::index(id))),
        number: relocation.number,
        offset: relocation.offset,
        name: storage.text(&relocation.name),
    });
    ElfRow {
        machine: elf.machine,
        address_bytes: elf.address_bytes,
        os_abi: elf.os_abi,
        abi_version: elf.abi_version,
        name: storage.text(&elf.name),
        listed_bytes: elf.listed_bytes,
        plt_header_bytes: elf.plt_header_bytes,
        plt_entry_bytes: elf.plt_entry_bytes,
        flags: storage.slice(flags),
        relocations: storage.slice(relocations),
        frames: elf.frames,
    }
}
