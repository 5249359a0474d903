//! Reads `outs` and `ins`.

use std::sync::Arc;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use tdgen_records::{Dag, DagArg, Record, ValueKind};

use super::constraints;
use super::{DeclaredOperand, Operand, OperandKind, OperandList, RegisterConstraint};
use crate::fields::{Fields, Result, operator_name};
use crate::ids::ByRecord;
use crate::limits::{self, Budget};
use crate::{ClassByMode, OperandKindId, RegisterFile, Subtargets};

/// The `OperandType` by which both preludes mark a distance from the instruction.
pub(crate) const PC_RELATIVE: &str = "OPERAND_PCREL";

/// All that an operand list is made from. Thousands of instructions often agree in it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Declaration<'r> {
    outs: Dag<'r>,
    ins: Dag<'r>,
    constraints: &'r str,
}

pub(super) struct OperandReader<'a, 'r> {
    register_file: &'a RegisterFile,
    subtargets: &'a Subtargets,
    kinds: IndexVec<OperandKindId, OperandKind>,
    kind_ids: ByRecord<OperandKindId>,
    /// The flat operands that each kind makes, yet to be named.
    expansions: ByRecord<Vec<Operand>>,
    lists: FxHashMap<Declaration<'r>, Arc<OperandList>>,
    operand_count: Budget,
}

impl<'a, 'r> OperandReader<'a, 'r> {
    pub(super) fn new(register_file: &'a RegisterFile, subtargets: &'a Subtargets) -> Self {
        Self {
            register_file,
            subtargets,
            kinds: IndexVec::new(),
            kind_ids: ByRecord::default(),
            expansions: ByRecord::default(),
            lists: FxHashMap::default(),
            operand_count: limits::OPERANDS.budget(),
        }
    }

    pub(super) fn into_kinds(self) -> IndexVec<OperandKindId, OperandKind> {
        self.kinds
    }

    pub(super) fn read(&mut self, instruction: Record<'r>) -> Result<Arc<OperandList>> {
        let declaration = Declaration {
            outs: operand_dag(instruction, "OutOperandList", "outs")?,
            ins: operand_dag(instruction, "InOperandList", "ins")?,
            constraints: instruction.text("Constraints")?,
        };
        if let Some(list) = self.lists.get(&declaration) {
            return Ok(Arc::clone(list));
        }

        let mut list = OperandList::default();
        for entry in declaration.outs.args() {
            self.add(&mut list, entry, instruction)?;
        }
        list.num_defs = list.flat.len();
        for entry in declaration.ins.args() {
            self.add(&mut list, entry, instruction)?;
        }
        constraints::apply(&mut list, declaration.constraints, instruction)?;

        let list = Arc::new(list);
        self.lists.insert(declaration, Arc::clone(&list));
        Ok(list)
    }

    /// Adds `Kind:$name`, or `(Kind $part, $part):$name`.
    fn add(&mut self, list: &mut OperandList, entry: DagArg<'r>, owner: Record<'r>) -> Result<()> {
        let (kind, own_names) = match entry.value.kind() {
            ValueKind::Dag(parts) => (parts.operator(), Some(parts)),
            _ => (entry.value, None),
        };
        let not_an_operand = || owner.error(format!("`{kind}` cannot be an operand"));
        let kind: Record<'r> = kind.get().ok_or_else(not_an_operand)?;
        if kind.name() == "variable_ops" {
            list.is_variadic = true;
            return Ok(());
        }
        let mut parts = self.expansion(kind)?.ok_or_else(not_an_operand)?;
        limits::OPERANDS_OF_ONE.check(list.flat.len() + parts.len(), owner)?;
        self.operand_count.spend(parts.len(), owner)?;
        let name = entry
            .name
            .ok_or_else(|| owner.error(format!("the `{}` operand has no name", kind.name())))?;
        match own_names {
            Some(own_names) => name_parts_as_listed(&mut parts, own_names, owner)?,
            None => name_parts_after(&mut parts, name),
        }

        let part_names = parts.iter().map(|part| &*part.name);
        if let Some(taken) = part_names.chain([name]).find(|new| list.find(new).is_some()) {
            return Err(owner.error(format!("two operands are named `${taken}`")));
        }
        list.declared.push(DeclaredOperand {
            name: name.to_owned(),
            kind: self.kind_id(kind)?,
            flat: list.flat.len()..list.flat.len() + parts.len(),
        });
        list.flat.extend(parts);
        Ok(())
    }

    /// `None` if the def is no kind of operand.
    fn expansion(&mut self, kind: Record<'r>) -> Result<Option<Vec<Operand>>> {
        if let Some(parts) = self.expansions.get(&kind.id()) {
            return Ok(Some(parts.clone()));
        }
        let Some(operand_type) = operand_type(kind)? else {
            return Ok(None);
        };
        let is_pc_relative = operand_type == PC_RELATIVE;
        let is_label = kind.is_a("JumpAddress")
            || is_block(kind)? && parts_of(kind)?.len() == 1 && !kind.is_a("PredicateOp");
        let operand_type = Arc::from(operand_type);
        let mut parts = Vec::new();
        for (part_name, part) in parts_of(kind)? {
            parts.push(Operand {
                name: String::new(),
                part_name: part_name.map(str::to_owned),
                kind: self.kind_id(part)?,
                operand_type: Arc::clone(&operand_type),
                tied_to: None,
                is_early_clobber: false,
                is_predicate: kind.is_a("PredicateOp"),
                is_optional_def: kind.is_a("OptionalDefOperand"),
                is_branch_target: kind.is_a("BranchTargetOperand"),
                is_pc_relative,
                is_label,
            });
        }
        self.expansions.insert(kind.id(), parts.clone());
        Ok(Some(parts))
    }

    fn kind_id(&mut self, def: Record<'r>) -> Result<OperandKindId> {
        if let Some(&id) = self.kind_ids.get(&def.id()) {
            return Ok(id);
        }
        let id = self.kinds.push(OperandKind {
            name: def.name().to_owned(),
            record: def.id(),
            span: def.span(),
            registers: RegisterConstraint::read(def, self.register_file, self.subtargets)?,
        });
        self.kind_ids.insert(def.id(), id);
        Ok(id)
    }
}

impl RegisterConstraint {
    /// The registers that a kind of operand allows, if it is a kind for registers.
    pub(crate) fn read(
        kind: Record<'_>,
        register_file: &RegisterFile,
        subtargets: &Subtargets,
    ) -> Result<Option<Self>> {
        let def = if kind.is_a("RegisterOperand") { kind.get("RegClass")? } else { kind };
        Ok(if def.is_a("RegClassByHwMode") {
            let ClassByMode { name, classes } =
                register_file.read_class_by_mode(def, subtargets)?;
            Some(Self::ByMode { name, classes })
        } else if let Some(class) = register_file.class_of(def.id()) {
            Some(Self::Class(class))
        } else if def.is_a("PointerLikeRegClass") {
            Some(Self::Pointer(def.get("RegClassKind")?))
        } else {
            None
        })
    }
}

fn operand_dag<'r>(instruction: Record<'r>, field: &str, operator: &str) -> Result<Dag<'r>> {
    let dag = instruction.optional(field)?;
    dag.filter(|&dag| operator_name(dag) == operator)
        .ok_or_else(|| instruction.error(format!("`{field}` must be `({operator} ...)`")))
}

fn operand_type(kind: Record<'_>) -> Result<Option<&str>> {
    let is_any = |classes: [&str; 2]| classes.iter().any(|class| kind.is_a(class));
    Ok(if is_any(["RegisterOperand", "Operand"]) {
        Some(kind.get("OperandType")?)
    } else if is_any(["RegisterClass", "RegClassByHwMode"]) {
        Some("OPERAND_REGISTER")
    } else if is_any(["PointerLikeRegClass", "unknown_class"]) {
        Some("OPERAND_UNKNOWN")
    } else {
        None
    })
}

/// The names and kinds that `MIOperandInfo` lists. A simple kind is its own only part.
fn parts_of(kind: Record<'_>) -> Result<Vec<(Option<&str>, Record<'_>)>> {
    let info = kind.optional::<Dag<'_>>("MIOperandInfo")?;
    let Some(info) = info.filter(|info| !info.is_empty()) else {
        return Ok(vec![(None, kind)]);
    };
    limits::OPERANDS_OF_ONE.check(info.len(), kind)?;
    let parts = info.args().map(|part| Some((part.name, part.value.get()?)));
    let parts = parts.collect::<Option<_>>();
    parts
        .filter(|_| operator_name(info) == "ops")
        .ok_or_else(|| kind.error("`MIOperandInfo` must be `(ops Kind, Kind, ...)`"))
}

fn name_parts_after(parts: &mut [Operand], whole: &str) {
    if let [only] = parts {
        only.name = whole.to_owned();
        return;
    }
    for (position, part) in parts.iter_mut().enumerate() {
        part.name = match &part.part_name {
            Some(part) => format!("{whole}.{part}"),
            None => format!("{whole}.{position}"),
        };
    }
}

fn name_parts_as_listed(parts: &mut [Operand], listed: Dag<'_>, owner: Record<'_>) -> Result<()> {
    let names = listed.args().map(|part| part.name);
    let names = names.collect::<Option<Vec<_>>>();
    let Some(names) = names.filter(|names| names.len() == parts.len()) else {
        let (kind, count) = (listed.operator(), parts.len());
        return Err(owner.error(format!("give a `$name` to each of `{kind}`'s {count} parts")));
    };
    for (part, name) in parts.iter_mut().zip(names) {
        part.name = name.to_owned();
    }
    Ok(())
}

/// Whether an operand of this kind is a basic block. A register operand may have a `Type` for its own ends.
pub(crate) fn is_block(kind: Record<'_>) -> Result<bool> {
    Ok(kind.is_a("Operand")
        && kind.optional::<Record>("Type")?.is_some_and(|ty| ty.name() == "OtherVT"))
}
