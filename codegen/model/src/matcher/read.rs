//! Puts the matcher together: syntax strings become forms, and forms become rows.

use std::cmp::Reverse;

use tdgen_records::Record;

use super::classes::{Classes, Wanted};
use super::converters::{Converters, Namer};
use super::form::{self, Form, FormBuilder};
use super::order::{self, Precedence, Ranked};
use super::words::{Lexicon, Word, printed_gap};
use super::{Content, Element, MatchRow, Matcher, Variant, mnemonics};
use crate::fields::{Fields, Result};
use crate::ids::sorted;
use crate::model::Context;
use crate::sets::Set;
use crate::{InstAlias, MatchClassId, Mistakes, Opcode, Target, TextId, limits, select_variant};

impl Matcher {
    /// Reads the syntax of the target's instructions and of their aliases.
    pub(crate) fn read(cx: Context, aliases: &[InstAlias]) -> Result<Self, Mistakes> {
        let Context { records, target, .. } = cx;
        let target_def = records.record(target.record);
        let mut builder = RowBuilder {
            cx,
            options: Options::read(target_def)?,
            wanted: Wanted::default(),
            converters: Converters::default(),
            texts: Set::default(),
        };
        let sources = sources(cx, aliases)?;
        let mnemonic_aliases = records.defs_of("MnemonicAlias");
        let mut drafts = Vec::new();
        for def in target_def.defs("AssemblyParserVariants")? {
            let variant = read_variant(def, &mnemonic_aliases, target)?;
            let rows = builder.rows(&variant, def.text("CommentDelimiter")?, &sources)?;
            drafts.push((variant, rows));
        }

        let classes = builder.wanted.settle(records, target)?;
        let mut variants = Vec::new();
        for (mut variant, rows) in drafts {
            variant.rows = order::sort(rows.into_iter().map(|row| settle(row, &classes)).collect());
            for rows in variant.rows.chunk_by(|one, next| one.mnemonic == next.mnemonic) {
                limits::ROWS_OF_ONE
                    .check(rows.len(), records.record(rows[rows.len() - 1].record))?;
            }
            mnemonics::drop_unmatchable(&mut variant.mnemonic_aliases, &variant.rows);
            variants.push(variant);
        }
        let has_mnemonic_first = builder.options.has_mnemonic_first;
        let namer =
            Namer { classes: &classes, register_file: &target.register_file, has_mnemonic_first };
        Ok(Self {
            converters: builder.converters.settle(&namer),
            classes: classes.all,
            texts: builder.texts.into_iter().collect(),
            variants,
            has_mnemonic_first,
        })
    }
}

fn read_variant(def: Record<'_>, aliases: &[Record<'_>], target: &Target) -> Result<Variant> {
    let name = def.text("Name")?;
    Ok(Variant {
        name: name.to_owned(),
        number: def.or_default("Variant")?,
        register_prefix: def.or_default("RegisterPrefix")?,
        tokenizing_characters: def.or_default("TokenizingCharacters")?,
        separator_characters: def.or_default("SeparatorCharacters")?,
        break_characters: def.or_default("BreakCharacters")?,
        rows: Vec::new(),
        mnemonic_aliases: mnemonics::read(aliases, target, name)?,
    })
}

/// What the target's `AsmParser` def asks for.
struct Options {
    has_mnemonic_first: bool,
    prefers_smaller: bool,
}

impl Options {
    fn read(target: Record<'_>) -> Result<Self> {
        let parser = target.defs("AssemblyParsers")?.first().copied();
        let parser = parser.ok_or_else(|| target.error("`AssemblyParsers` is empty"))?;
        Ok(Self {
            has_mnemonic_first: parser.optional("HasMnemonicFirst")?.unwrap_or(true),
            prefers_smaller: parser.flag("PreferSmallerInstructions")?,
        })
    }
}

/// An instruction or alias, as something that has a syntax.
#[derive(Clone, Copy)]
struct Source<'a, 'r> {
    def: Record<'r>,
    asm_string: &'a str,
    /// The one variant that has it; empty for all.
    variant: &'r str,
    opcode: Opcode,
    alias: Option<&'a InstAlias>,
}

/// Until the classes are settled, an element has the number of its class's request.
fn settle(mut draft: Ranked, classes: &Classes) -> Ranked {
    for element in &mut draft.row.elements {
        element.class = classes.ids.raw[element.class.index()];
    }
    draft
}

struct RowBuilder<'a, 'r> {
    cx: Context<'a, 'r>,
    options: Options,
    wanted: Wanted<'r>,
    converters: Converters<'r>,
    texts: Set<String>,
}

impl<'a, 'r> RowBuilder<'a, 'r> {
    /// The rows for instructions, then those for aliases, then the two-operand ones.
    fn rows(
        &mut self,
        variant: &Variant,
        comment_delimiter: &str,
        sources: &[Source<'a, 'r>],
    ) -> Result<Vec<Ranked>, Mistakes> {
        let cx = self.cx;
        let lexicon = Lexicon::new(variant, &cx.target.register_file, cx.target.prelude);
        let sources = sources.iter().filter(|source| ["", &variant.name].contains(&source.variant));
        let (mut rows, mut two_operand_rows) = (Vec::new(), Vec::new());
        let add = |&source: &Source<'a, 'r>| {
            let syntax = select_variant(source.asm_string, variant.number);
            check_one_line(source.def, &syntax, comment_delimiter)?;
            let operands = &*cx.target.instructions[source.opcode].operands;
            let (words, closing) =
                lexicon.split(&syntax, |name| source.has_operand(operands, name));
            let (mnemonic, words) = self.split_mnemonic(source.def, &words)?;
            if !cx.is_strict() && is_passed_over(source, words)? {
                return Ok(());
            }
            let builder = FormBuilder { cx, lexicon: &lexicon, def: source.def, operands };
            let form = match source.alias {
                Some(alias) => builder.alias(alias, words, &mut self.wanted)?,
                None => builder.instruction(words, &mut self.wanted)?,
            };
            limits::ELEMENTS_OF_ONE.check(form.slots.len(), source.def)?;
            rows.push(self.draft(source, mnemonic, &form, closing)?);
            if let Some(short) = two_operand_form(source.def, &form)? {
                two_operand_rows.push(self.draft(source, mnemonic, &short, closing)?);
            }
            Ok(())
        };
        Mistakes::gather::<(), ()>(sources.map(add))?;
        rows.append(&mut two_operand_rows);
        Ok(rows)
    }

    /// A syntax that starts with an operand has the empty mnemonic.
    fn split_mnemonic<'s, 'w>(
        &self,
        def: Record<'_>,
        words: &'w [Word<'s>],
    ) -> Result<(&'s str, &'w [Word<'s>])> {
        let Some((first, rest)) = words.split_first() else {
            let error = def.error(format!("`{}` has no syntax", def.name()));
            return Err(error.help("give it an `AsmString`, or set `isCodeGenOnly`"));
        };
        match (self.options.has_mnemonic_first, first.text.starts_with('$')) {
            (true, false) => Ok((first.text, rest)),
            (true, true) if !self.cx.is_strict() => {
                Err(def.error("the syntax must start with a mnemonic"))
            }
            (false, false) => Ok((first.text, words)),
            (_, true) => Ok(("", words)),
        }
    }

    fn draft(
        &mut self,
        source: Source<'a, 'r>,
        mnemonic: &str,
        form: &Form<'_>,
        closing: &str,
    ) -> Result<Ranked> {
        let Context { records, target, bindings, .. } = self.cx;
        let instruction = &target.instructions[source.opcode];
        let instruction_def = records.record(instruction.record);
        let may_be_custom = source.def.optional("UseInstAsmMatchConverter")? != Some(false);
        let method = Some(instruction_def.text("AsmMatchConverter")?)
            .filter(|one| may_be_custom && !one.is_empty());
        let converter = match method {
            Some(method) if !bindings.binds(method) => self.converters.hooked(method),
            _ => self.converters.for_form(form, &self.wanted, method),
        };
        let listed = target.subtargets.listed_predicates(source.def)?;
        Ok(Ranked {
            size: self.options.prefers_smaller.then_some(instruction.size),
            precedence: if instruction_def.flag("HasPositionOrder")? {
                Precedence::Definition(instruction.record)
            } else {
                Precedence::Predicates(Reverse(listed.len()))
            },
            row: MatchRow {
                mnemonic: mnemonic.to_ascii_lowercase(),
                opcode: source.opcode,
                elements: form.slots.iter().map(|slot| self.element(slot)).collect(),
                closing: self.text(&printed_gap(closing)),
                converter,
                predicates: sorted(listed),
                record: source.def.id(),
                span: source.def.span(),
                is_alias: source.alias.is_some(),
                may_be_hidden: instruction_def.flag("isDisassemblyOnly")?,
            },
        })
    }

    fn element(&mut self, slot: &form::Slot) -> Element {
        let content = match slot.content {
            form::Content::Literal(text) => Content::Literal(self.text(text)),
            form::Content::Operand(_, description) => Content::Operand(description),
        };
        Element {
            class: MatchClassId::new(slot.class.index()),
            gap: self.text(&printed_gap(slot.gap)),
            content,
        }
    }

    fn text(&mut self, text: &str) -> TextId {
        TextId::new(
            self.texts
                .get_index_of(text)
                .unwrap_or_else(|| self.texts.insert_full(text.to_owned()).0),
        )
    }
}

impl Source<'_, '_> {
    fn has_operand(self, operands: &crate::OperandList, name: &str) -> bool {
        match self.alias {
            Some(alias) => {
                alias.arguments.iter().any(|one| one.named().is_some_and(|(own, _)| own == name))
            }
            None => {
                operands.position(name).is_some()
                    || !name.contains('.') && operands.find(name).is_some()
            }
        }
    }
}

/// The instructions and aliases that can be assembled.
fn sources<'a, 'r>(cx: Context<'a, 'r>, aliases: &'a [InstAlias]) -> Result<Vec<Source<'a, 'r>>> {
    let source = |record, asm_string, opcode, alias| {
        let def = cx.records.record(record);
        Ok(Source { def, asm_string, variant: def.text("AsmVariantName")?, opcode, alias })
    };
    let instructions = (cx.target.instructions.iter_enumerated())
        .filter(|(_, each)| !each.is_codegen_only)
        .filter(|(_, each)| !cx.is_strict() || !each.asm_string.is_empty())
        .map(|(opcode, each)| source(each.record, &*each.asm_string, opcode, None));
    let aliases =
        aliases.iter().map(|each| source(each.record, &*each.asm_string, each.opcode, Some(each)));
    instructions.chain(aliases).collect()
}

fn check_one_line(def: Record<'_>, syntax: &str, comment_delimiter: &str) -> Result<()> {
    let fault = if syntax.contains('\n') {
        "has several lines"
    } else if !comment_delimiter.is_empty() && syntax.contains(comment_delimiter) {
        "has a comment in it"
    } else {
        return Ok(());
    };
    let error = def.error(format!("the syntax of `{}` {fault}", def.name()));
    Err(error.help("set `isCodeGenOnly` if it is not to be assembled"))
}

/// LLVM has no row for an instruction that names an operand twice, unless C++ converts it.
fn is_passed_over(source: Source, words: &[Word]) -> Result<bool> {
    let texts = || words.iter().map(|word| word.text);
    let mut operands = texts().enumerate().filter(|(_, text)| text.starts_with('$'));
    let repeats = source.alias.is_none()
        && operands.any(|(index, text)| texts().take(index).any(|other| other == text));
    Ok(repeats && source.def.text("AsmMatchConverter")?.is_empty())
}

fn two_operand_form<'a>(def: Record<'_>, form: &Form<'a>) -> Result<Option<Form<'a>>> {
    match def.text("TwoOperandAliasConstraint")? {
        "" => Ok(None),
        constraint => form.two_operand(constraint).map(Some).ok_or_else(|| {
            let message = format!("`{constraint}` does not equate two operands of the syntax");
            def.error(message).help("write `$left_out = $kept`")
        }),
    }
}
