//! What the printer needs: a template for each instruction, and how each operand is spelled.

use std::collections::{BTreeMap, BTreeSet};

use index_vec::IndexVec;
use tdgen_records::{Record, RecordId, Records};

use super::{OperandSyntax, PrintAlias, Template};
use crate::fields::{Fields, Result};
use crate::{InstAlias, Instruction, Mistakes, Opcode, OperandKindId, Target, select_variant};

/// The `PrintMethod` that needs no hook.
const PLAIN_METHOD: &str = "printOperand";

/// The printer's view of a target.
#[derive(Clone, Debug)]
pub struct Printing {
    /// The target's `AssemblyWriters`, in order.
    pub writers: Vec<Writer>,
    /// How each kind of operand that a template has is printed.
    pub styles: BTreeMap<RecordId, OperandStyle>,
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
}

/// How one kind of operand is printed.
#[derive(Clone, Debug)]
pub struct OperandStyle {
    /// Its declared syntax.
    pub syntax: Option<OperandSyntax>,
    /// Its `PrintMethod`.
    method: String,
}

impl OperandStyle {
    /// The hook that prints it with `modifier`. Only a hook can know what a modifier means.
    pub fn hook(&self, modifier: &str) -> Option<&String> {
        (self.method != PLAIN_METHOD || !modifier.is_empty()).then_some(&self.method)
    }

    fn read(def: Record<'_>) -> Result<Self> {
        Ok(Self {
            syntax: OperandSyntax::read(def)?,
            method: def.non_empty("PrintMethod")?.unwrap_or_else(|| PLAIN_METHOD.to_owned()),
        })
    }
}

impl Printing {
    /// Reads the syntax of the target's instructions and of their aliases.
    pub fn read(records: &Records, target: &Target) -> Result<Self, Mistakes> {
        let aliases = InstAlias::read_all(records, target)?;
        let defs = records.record(target.record).defs("AssemblyWriters")?;
        let writers = defs.into_iter().map(|def| Writer::read(records, target, def, &aliases));
        let writers = writers.collect::<Result<Vec<_>, _>>()?;

        let pieces = writers.iter().flat_map(Writer::all_templates).flat_map(|one| &one.pieces);
        let kinds = BTreeSet::from_iter(pieces.map(|piece| piece.kind)).into_iter();
        let styles = kinds.map(|kind| Ok((kind, OperandStyle::read(records.record(kind))?)));
        let styles = Mistakes::gather(styles)?;
        Ok(Self { writers, styles })
    }
}

impl Writer {
    /// The templates of the instructions, and then of the aliases.
    pub fn all_templates(&self) -> impl Iterator<Item = &Template> {
        let of_aliases = self.aliases.iter().map(|alias| &alias.template);
        self.templates.iter().chain(of_aliases)
    }

    fn read(
        records: &Records,
        target: &Target,
        def: Record<'_>,
        aliases: &[InstAlias],
    ) -> Result<Self, Mistakes> {
        let variant = def.get("Variant")?;
        let templates = target.instructions.iter().map(|instruction| {
            template(target, instruction, variant).map_err(|name| {
                let message = format!("the syntax names `${name}`, which is not an operand");
                let error = records.record(instruction.record).error(message);
                error.help(instruction.operands.names_hint())
            })
        });
        let parsers = records.record(target.record).defs("AssemblyParserVariants")?;
        let parser = parsers.into_iter().find(|def| def.get("Variant").ok() == Some(variant));
        let text = |field| parser.map_or(Ok(""), |parser| parser.text(field));
        Ok(Self {
            templates: Mistakes::gather(templates)?,
            aliases: PrintAlias::select(records, target, aliases, variant, text("Name")?)?,
            register_prefix: text("RegisterPrefix")?.to_owned(),
        })
    }
}

fn template(
    target: &Target,
    instruction: &Instruction,
    variant: usize,
) -> Result<Template, String> {
    let operands = &instruction.operands;
    let place = |flat: usize, kind: OperandKindId| (flat, target.operand_kinds[kind].record);
    Template::parse(&select_variant(&instruction.asm_string, variant), |name| {
        let (whole, part) = operands.find(name)?;
        let whole = &operands.declared[whole];
        let mut parts = whole.flat.clone().map(|flat| place(flat, operands.flat[flat].kind));
        Some(match part {
            Some(part) => vec![parts.nth(part)?],
            // Without a hook, a compound operand is written as the matcher reads it: part by part.
            None if parts.len() > 1 && target.operand_kinds[whole.kind].print_method.is_none() => {
                parts.collect()
            }
            None => vec![place(whole.flat.start, whole.kind)],
        })
    })
}
