//! What whole programs need, as `tdgen/Programs.td` and `tdgen/Elf.td` declare it.

mod directives;
mod elf;
mod modifiers;
mod pattern;
mod rewrites;

use index_vec::IndexVec;
use tdgen_records::Records;

pub use self::directives::{Directive, Effect};
pub use self::elf::{Elf, ElfFlags, Relocation};
pub use self::modifiers::Modifier;
pub use self::rewrites::{Rewrite, RewriteKind, Source, Step};
use crate::description::DescriptionReader;
use crate::fields::{Fields, at_most_one};
use crate::ids::number;
use crate::{Content, Dialect, Matcher, Mistakes, ModifierId, Target};

/// All that an assembler of whole programs needs beyond the engines.
#[derive(Clone, Debug)]
pub struct Program {
    /// What instructions may become, by opcode, then by kind, and then in the order of trying.
    pub rewrites: Vec<Rewrite>,
    /// The instructions that pad code, the longest first. Each is the one step of its chain.
    pub no_operations: Vec<Rewrite>,
    /// The operand modifiers, the longest text first.
    pub modifiers: IndexVec<ModifierId, Modifier>,
    /// What parts two statements of one line.
    pub statement_separator: Option<u8>,
    /// Whether `name = value` sets a symbol. It does unless an instruction is written so.
    pub has_assignments: bool,
    /// Other ways to write `.`.
    pub here_symbols: Vec<String>,
    /// What starts a label that is known only between two others; empty if nothing does.
    pub scoped_label_prefix: String,
    /// The target's own directives, those of most words first.
    pub directives: Vec<Directive>,
    /// How objects are written, if the definitions say.
    pub elf: Option<Elf>,
    is_separator_stated: bool,
}

impl Program {
    pub(crate) fn read<'r>(
        records: &'r Records,
        target: &Target,
        descriptions: &mut DescriptionReader<'_, 'r>,
    ) -> Result<Self, Mistakes> {
        let modifier_defs = modifiers::defs(records)?;
        let modifier_ids = number(&modifier_defs);
        let modifiers = Mistakes::gather(modifier_defs.iter().map(|&def| Modifier::read(def)))?;
        let mut reader = pattern::Reader { target, descriptions, modifier_ids: &modifier_ids };
        let (rewrites, no_operations) = rewrites::read_all(records, &mut reader)?;
        let mut program = Self {
            rewrites,
            no_operations,
            modifiers,
            statement_separator: None,
            has_assignments: true,
            here_symbols: Vec::new(),
            scoped_label_prefix: String::new(),
            directives: Directive::read_all(records, target)?,
            elf: Elf::read(records, target, &modifier_ids)?,
            is_separator_stated: false,
        };
        if let Some(def) = at_most_one(records, "ProgramDialect")? {
            let separator = def.optional::<&str>("StatementSeparator")?;
            if separator.is_some_and(|text| {
                text.len() > 1 || !text.bytes().all(|b| b.is_ascii_punctuation())
            }) {
                return Err(def.error("`StatementSeparator` must be one mark, or empty").into());
            }
            program.statement_separator = separator.and_then(|text| text.bytes().next());
            program.is_separator_stated = separator.is_some();
            program.here_symbols = def.get("HereSymbols")?;
            program.scoped_label_prefix = def.get("ScopedLabelPrefix")?;
        }
        Ok(program)
    }

    /// Adds what the syntax implies, where the definitions say nothing else.
    pub(crate) fn completed(
        mut self,
        target: &Target,
        dialect: &Dialect,
        matcher: Option<&Matcher>,
    ) -> Self {
        if !self.is_separator_stated {
            let syntax = target.instructions.iter().map(|instruction| &instruction.asm_string);
            let is_taken = syntax.chain(&dialect.comment_markers).any(|text| text.contains(';'));
            self.statement_separator = (!is_taken).then_some(b';');
        }
        self.has_assignments = !matcher.is_some_and(has_row_like_assignment);
        if self.no_operations.is_empty() {
            self.no_operations.extend(matcher.into_iter().flat_map(rewrites::written_nop));
        }
        self.no_operations
            .sort_by_key(|one| std::cmp::Reverse(target.instructions[one.opcode].size));
        self
    }
}

fn has_row_like_assignment(matcher: &Matcher) -> bool {
    matcher.variants.iter().flat_map(|variant| &variant.rows).any(|row| {
        let second = row.elements.get(usize::from(!matcher.has_mnemonic_first));
        row.mnemonic.contains('=')
            || second.is_some_and(|element| match element.content {
                _ if matcher.texts[element.gap].contains('=') => true,
                Content::Literal(text) => matcher.texts[text].starts_with('='),
                Content::Operand(_) => false,
            })
    })
}
