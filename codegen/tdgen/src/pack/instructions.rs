//! The table of opcodes, descriptors and operand info.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tdgen_records::Diagnostic;
use tdgen_runtime::tables::{DescriptorRow, InstructionTable, OperandRow};
use tdgen_runtime::{InstrFlags, Reach};
use tdgen_target::{Instruction, Model, Opcode, Operand, OperandList, RegisterConstraint, Target};

use super::Storage;
use super::pool::{self, ListPool, RowPool, StringPool, fit, index, indices, position};

pub(super) fn pack(target: &Model, storage: &Storage) -> Result<InstructionTable, Diagnostic> {
    Packer::new(target).table(storage)
}

struct Packer<'a> {
    target: &'a Model,
    descriptors: RowPool<DescriptorRow>,
    operand_lists: ListPool<u16>,
    /// The model shares operand lists, so most need not be packed again.
    packed_lists: FxHashMap<(*const OperandList, bool), u16>,
    operands: RowPool<OperandRow>,
    register_lists: ListPool<u16>,
    class_lists: ListPool<Option<u16>>,
    reaches: RowPool<Reach>,
    operand_names: StringPool<'a>,
    operand_types: StringPool<'a>,
}

impl<'a> Packer<'a> {
    fn new(target: &'a Model) -> Self {
        Self {
            target,
            descriptors: RowPool::new("descriptors"),
            operand_lists: ListPool::new("different operand lists"),
            packed_lists: FxHashMap::default(),
            operands: RowPool::new("different operands"),
            register_lists: ListPool::new("lists of implicit registers"),
            class_lists: ListPool::new("register classes by hardware mode"),
            reaches: RowPool::new("ways to measure a distance"),
            operand_names: StringPool::new("operand names"),
            operand_types: StringPool::new("operand types"),
        }
    }

    fn table(mut self, storage: &Storage) -> Result<InstructionTable, Diagnostic> {
        let Target { instructions, sched_classes, .. } = &self.target.target;
        let mut requirements = ListPool::new("lists of predicates");
        let (mut descriptor_of, mut requirements_of) = (Vec::<u32>::new(), Vec::<u16>::new());
        for instruction in instructions {
            let blame = pool::at(instruction.span);
            let row = self.descriptor(instruction).map_err(&blame)?;
            descriptor_of.push(self.descriptors.add(row).map_err(&blame)?);
            requirements_of
                .push(requirements.add(indices(&instruction.predicates)).map_err(blame)?);
        }
        let (pseudo_of, reals) = pseudos(self.target);
        Ok(InstructionTable {
            names: storage.names(instructions.iter().map(|instruction| &*instruction.name)),
            descriptor_of: storage.slice(descriptor_of),
            requirements_of: storage.slice(requirements_of),
            pseudo_of: storage.slice(pseudo_of),
            reals: storage.slice(reals),
            requirements: requirements.finish(storage),
            descriptors: self.descriptors.finish(storage),
            operand_lists: self.operand_lists.finish(storage),
            operands: self.operands.finish(storage),
            register_lists: self.register_lists.finish(storage),
            class_lists: self.class_lists.finish(storage),
            reaches: self.reaches.finish(storage),
            operand_names: storage.names(self.operand_names.iter()),
            operand_type_names: storage.names(self.operand_types.iter()),
            sched_class_names: storage.names(sched_classes.iter().map(|class| &*class.name)),
        })
    }

    fn descriptor(&mut self, instruction: &'a Instruction) -> Result<DescriptorRow, Diagnostic> {
        Ok(DescriptorRow {
            operands: self.operand_list(
                &instruction.operands,
                instruction.flags.intersects(InstrFlags::Branch | InstrFlags::Call),
            )?,
            defs: position(instruction.operands.num_defs),
            size: fit(instruction.size as usize, "bytes in one instruction")?,
            sched_class: index(instruction.sched_class),
            flags: instruction.flags.bits(),
            ts_flags: instruction.ts_flags,
            uses: self.register_lists.add(indices(&instruction.implicit_uses))?,
            clobbers: self.register_lists.add(indices(&instruction.implicit_defs))?,
            atomic: instruction.is_atomic,
        })
    }

    /// `leaves` tells whether its instruction is a branch or a call.
    fn operand_list(
        &mut self,
        list: &'a Arc<OperandList>,
        leaves: bool,
    ) -> Result<u16, Diagnostic> {
        if let Some(&packed) = self.packed_lists.get(&(Arc::as_ptr(list), leaves)) {
            return Ok(packed);
        }
        let rows = list
            .flat
            .iter()
            .map(|operand| self.operand(operand, leaves))
            .collect::<Result<_, _>>()?;
        let packed = self.operand_lists.add(rows)?;
        self.packed_lists.insert((Arc::as_ptr(list), leaves), packed);
        Ok(packed)
    }

    fn operand(&mut self, operand: &'a Operand, leaves: bool) -> Result<u16, Diagnostic> {
        let (class, classes_by_mode) = match &self.target.operand_kinds[operand.kind].registers {
            Some(RegisterConstraint::Class(class)) => (Some(index(*class)), None),
            Some(RegisterConstraint::ByMode { classes, .. }) => {
                (None, Some(self.class_lists.add(pool::in_each_mode(self.target, classes))?))
            }
            Some(RegisterConstraint::Pointer(_)) | None => (None, None),
        };
        self.operands.add(OperandRow {
            name: self.operand_names.add(&operand.name)?,
            class,
            classes_by_mode,
            ty: self.operand_types.add(&operand.operand_type)?,
            tied_to: operand.tied_to.map(position),
            early_clobber: operand.is_early_clobber,
            predicate: operand.is_predicate,
            optional_def: operand.is_optional_def,
            branch_target: operand.is_destination(leaves),
            pc_relative: operand.is_pc_relative,
            reach: self.reaches.add(self.target.descriptions.reach_of(operand.kind))?,
        })
    }
}

/// Each opcode's pseudo, and the opcodes that have one, sorted by it. Both are empty if none has.
fn pseudos(target: &Target) -> (Vec<u32>, Vec<u32>) {
    let pseudo_of = |real: Opcode| target.instructions[real].pseudo.unwrap_or(real);
    let mut reals =
        Vec::from_iter(target.instructions.indices().filter(|&real| pseudo_of(real) != real));
    reals.sort_by_key(|&real| pseudo_of(real));
    let all = target.instructions.indices().filter(|_| !reals.is_empty());
    (all.map(|real| pseudo_of(real).raw()).collect(), reals.iter().map(|real| real.raw()).collect())
}
