//! What the printer needs: a template for each instruction and alias.

use index_vec::IndexVec;
use tdgen_records::Record;

use super::{PrintAlias, Template};
use crate::fields::{Fields, Result};
use crate::model::Context;
use crate::{Absence, InstAlias, Instruction, Mistakes, Opcode, Part, select_variant};

/// The printer's view of a target.
#[derive(Clone, Debug)]
pub struct Printing {
    /// The target's `AssemblyWriters`, in order.
    pub writers: Vec<Writer>,
}

/// An `AsmWriter` def: one variant of the syntax.
#[derive(Clone, Debug)]
pub struct Writer {
    /// Each instruction's template. That of one without an `AsmString` is empty.
    pub templates: IndexVec<Opcode, Template>,
    /// The aliases that may be printed, by opcode and then in the order to try them.
    pub aliases: Vec<PrintAlias>,
    /// What stands before a register's name.
    pub register_prefix: String,
    /// The position of the `AsmParserVariant` that reads what it prints, if one does.
    pub variant: Option<usize>,
}

impl Printing {
    pub(crate) fn read(cx: Context, aliases: &[InstAlias]) -> Result<Self, Mistakes> {
        let defs = cx.records.record(cx.target.record).defs("AssemblyWriters")?;
        let writers = defs.into_iter().map(|def| Writer::read(cx, def, aliases));
        Ok(Self { writers: writers.collect::<Result<_, _>>()? })
    }

    pub(crate) fn unless_empty(self) -> Part<Self> {
        let is_empty = |template: &Template| template.pieces.is_empty() && template.head.is_empty();
        let is_empty = self.writers.iter().flat_map(Writer::all_templates).all(is_empty);
        match is_empty {
            true => Err(Absence::undefined("none of its instructions has an `AsmString`")),
            false => Ok(self),
        }
    }
}

impl Writer {
    /// The templates of the instructions, and then of the aliases.
    pub fn all_templates(&self) -> impl Iterator<Item = &Template> {
        let of_aliases = self.aliases.iter().map(|alias| &alias.template);
        self.templates.iter().chain(of_aliases)
    }

    fn read(cx: Context, def: Record<'_>, aliases: &[InstAlias]) -> Result<Self, Mistakes> {
        let number = def.get("Variant")?;
        let templates = cx.target.instructions.iter().map(|instruction| {
            template(cx, instruction, number).map_err(|name| {
                let message = format!("the syntax names `${name}`, which is not an operand");
                let error = cx.records.record(instruction.record).error(message);
                error.help(instruction.operands.names_hint())
            })
        });
        let parsers = cx.records.record(cx.target.record).defs("AssemblyParserVariants")?;
        let variant = parsers.iter().position(|def| def.get("Variant").ok() == Some(number));
        let text = |field| variant.map_or(Ok(""), |variant| parsers[variant].text(field));
        Ok(Self {
            templates: Mistakes::gather(templates)?,
            aliases: PrintAlias::select(cx, aliases, number, text("Name")?),
            register_prefix: text("RegisterPrefix")?.to_owned(),
            variant,
        })
    }
}

fn template(cx: Context, instruction: &Instruction, variant: usize) -> Result<Template, String> {
    let operands = &instruction.operands;
    Template::parse(&select_variant(&instruction.asm_string, variant), cx.descriptions, |name| {
        let (whole, part) = operands.find(name)?;
        let whole = &operands.declared[whole];
        let flat = whole.flat.start + part.unwrap_or(0);
        Some((flat, cx.descriptions.of(part.map_or(whole.kind, |_| operands.flat[flat].kind))))
    })
}
