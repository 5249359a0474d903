//! Puts the matcher together: syntax strings become forms, and forms become rows.

use std::cmp::Reverse;

use tdgen_records::{Record, Records};

use super::classes::{ClassRef, Classes, Wanted};
use super::converters::{Converters, Speller};
use super::form::{Form, FormBuilder};
use super::order::{self, Precedence, Ranked};
use super::words::{Lexicon, Word};
use super::{MatchRow, Matcher, Variant, mnemonics};
use crate::fields::{Fields, Result};
use crate::ids::sorted;
use crate::{InstAlias, Mistakes, Opcode, Prelude, Target, select_variant};

impl Matcher {
    /// Reads the syntax of the target's instructions and of their aliases.
    pub fn read(records: &Records, target: &Target) -> Result<Self, Mistakes> {
        let target_def = records.record(target.record);
        let aliases = InstAlias::read_all(records, target)?;
        let mut builder = RowBuilder {
            records,
            target,
            options: Options::read(target_def)?,
            wanted: Wanted::default(),
            converters: Converters::default(),
        };
        let sources = sources(records, target, &aliases)?;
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
            variant.rows = order::sort(rows.into_iter().map(|row| row.settle(&classes)).collect());
            mnemonics::drop_unmatchable(&mut variant.mnemonic_aliases, &variant.rows);
            if target.prelude == Prelude::Tdgen {
                order::check_distinct(records, target, &classes.all, &variant.rows)?;
            }
            variants.push(variant);
        }
        let has_mnemonic_first = builder.options.has_mnemonic_first;
        Ok(Self {
            converters: builder.converters.settle(&Speller {
                classes: &classes,
                register_file: &target.register_file,
                has_mnemonic_first,
            }),
            classes: classes.all,
            register_classes: classes.of_registers,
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

/// A row whose classes have yet to get their ids.
struct Draft {
    ranked: Ranked,
    classes: Vec<ClassRef>,
}

impl Draft {
    fn settle(mut self, classes: &Classes) -> Ranked {
        self.ranked.row.classes = self.classes.into_iter().map(|id| classes.ids[id]).collect();
        self.ranked
    }
}

struct RowBuilder<'a, 'r> {
    records: &'r Records,
    target: &'a Target,
    options: Options,
    wanted: Wanted<'r>,
    converters: Converters<'r>,
}

impl<'a, 'r> RowBuilder<'a, 'r> {
    /// The rows for instructions, then those for aliases, then the two-operand ones.
    fn rows(
        &mut self,
        variant: &Variant,
        comment_delimiter: &str,
        sources: &[Source<'a, 'r>],
    ) -> Result<Vec<Draft>, Mistakes> {
        let lexicon = Lexicon::new(variant, &self.target.register_file);
        let sources = sources.iter().filter(|source| ["", &variant.name].contains(&source.variant));
        let (mut rows, mut two_operand_rows) = (Vec::new(), Vec::new());
        let add = |&source: &Source<'a, 'r>| {
            let syntax = select_variant(source.asm_string, variant.number);
            check_one_line(source.def, &syntax, comment_delimiter)?;
            let Some((mnemonic, form)) = self.form(source, &lexicon, &syntax)? else {
                return Ok(());
            };
            rows.push(self.draft(source, mnemonic, &form)?);
            if let Some(short) = two_operand_form(source.def, &form)? {
                two_operand_rows.push(self.draft(source, mnemonic, &short)?);
            }
            Ok(())
        };
        Mistakes::gather::<(), ()>(sources.map(add))?;
        rows.append(&mut two_operand_rows);
        Ok(rows)
    }

    /// The mnemonic and the form, or `None` for a syntax that LLVM passes over.
    fn form<'s>(
        &mut self,
        source: Source<'a, 'r>,
        lexicon: &Lexicon<'_>,
        syntax: &'s str,
    ) -> Result<Option<(&'s str, Form<'a>)>> {
        let words = lexicon.split(syntax);
        let (mnemonic, words) = self.split_mnemonic(source.def, &words)?;
        if let Some(repeated) = repeated_operand(words)
            && source.alias.is_none()
            && source.def.text("AsmMatchConverter")?.is_empty()
        {
            return match self.target.prelude {
                Prelude::Llvm => Ok(None),
                Prelude::Tdgen => Err(source
                    .def
                    .error(format!("the syntax has `{repeated}` twice"))
                    .help("declare a second operand, and tie the two with `Constraints`")),
            };
        }

        let operands = &self.target.instructions[source.opcode].operands;
        let builder =
            FormBuilder::new(self.records, self.target, &mut self.wanted, source.def, operands);
        let meanings = words.iter().map(|&word| lexicon.meaning(word));
        let form = match source.alias {
            Some(alias) => builder.alias(alias, meanings)?,
            None => builder.instruction(meanings)?,
        };
        Ok(Some((mnemonic, form)))
    }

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
            (true, true) => Err(def.error("the syntax must start with a mnemonic")),
            (false, false) => Ok((first.text, words)),
            (false, true) => Ok(("", words)),
        }
    }

    fn draft(&mut self, source: Source<'a, 'r>, mnemonic: &str, form: &Form<'_>) -> Result<Draft> {
        let instruction = &self.target.instructions[source.opcode];
        let instruction_def = self.records.record(instruction.record);
        let may_be_custom = source.def.optional("UseInstAsmMatchConverter")? != Some(false);
        let converter = match instruction_def.text("AsmMatchConverter")? {
            method if may_be_custom && !method.is_empty() => self.converters.custom(method),
            _ => self.converters.for_form(form, &self.wanted),
        };
        let listed = self.target.subtargets.listed_predicates(source.def)?;
        let ranked = Ranked {
            size: self.options.prefers_smaller.then_some(instruction.size),
            precedence: if instruction_def.flag("HasPositionOrder")? {
                Precedence::Definition(instruction.record)
            } else {
                Precedence::Predicates(Reverse(listed.len()))
            },
            row: MatchRow {
                mnemonic: mnemonic.to_ascii_lowercase(),
                opcode: source.opcode,
                classes: Vec::new(),
                converter,
                predicates: sorted(listed),
                record: source.def.id(),
                span: source.def.span(),
            },
        };
        let classes = form.slots.iter().map(|slot| slot.class).collect();
        Ok(Draft { ranked, classes })
    }
}

/// The instructions and aliases that can be assembled.
fn sources<'a, 'r>(
    records: &'r Records,
    target: &'a Target,
    aliases: &'a [InstAlias],
) -> Result<Vec<Source<'a, 'r>>> {
    let source = |record, asm_string, opcode, alias| {
        let def = records.record(record);
        Ok(Source { def, asm_string, variant: def.text("AsmVariantName")?, opcode, alias })
    };
    let instructions = target
        .instructions
        .iter_enumerated()
        .filter(|(_, each)| !each.is_codegen_only)
        .filter(|(_, each)| target.prelude == Prelude::Llvm || !each.asm_string.is_empty())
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

fn repeated_operand<'s>(words: &[Word<'s>]) -> Option<&'s str> {
    let texts = || words.iter().map(|word| word.text);
    let mut operands = texts().enumerate().filter(|(_, text)| text.starts_with('$'));
    let repeated = operands.find(|&(index, text)| texts().take(index).any(|other| other == text));
    repeated.map(|(_, text)| text)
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
