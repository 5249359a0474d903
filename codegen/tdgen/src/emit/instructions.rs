//! Opcodes, descriptors and operand info.

use std::sync::Arc;

use proc_macro2::TokenStream;
use quote::quote;
use rustc_hash::FxHashMap;
use tdgen_records::Diagnostic;
use tdgen_runtime::tables::{DescriptorRow, OperandRow};
use tdgen_target::{Instruction, Operand, OperandList, RegisterConstraint, Target};

use super::{
    Context, Failure, docs,
    items::{self, Constants},
    literal::{Emit, emit_rows},
    pool::{self, ListPool, RowPool, StringPool, fit, index, indices, position},
    ts_flags,
};

/// How many operands a variadic instruction can have beyond those that it lists: enough for a list
/// of all the registers of a typical file.
const VARIADIC_OPERANDS: usize = 32;

pub(crate) fn emit(cx: &Context) -> Result<TokenStream, Failure> {
    let (marker, target) = (cx.marker(), cx.target);
    let room = operand_room(target).emit();

    let mut packer = Packer::new(target);
    let table = packer.table()?;
    let aliases =
        items::aliases(cx, &["Descriptor", "Instruction", "Opcode", "Operand", "OperandName"]);
    let ts_flags = ts_flags::emit(&target.ts_flag_fields);
    let opcodes = Constants { module: "opcodes", ty: "Opcode", what: "instructions" }.described(
        target
            .instructions
            .iter()
            .map(|instruction| (&*instruction.name, docs::syntax(&instruction.asm_string))),
    );
    let operands = Constants { module: "operands", ty: "OperandName", what: "operands" }
        .named(packer.operand_names.iter());
    Ok(quote! {
        #aliases
        impl runtime::HasInstructions for #marker {
            type TsFlags = TsFlags;
            type OperandWords = [i64; #room];
            type OperandBytes = [u8; #room];
            const INSTRUCTIONS: &'static tables::InstructionTable = &TABLE;
        }
        #ts_flags
        #operands
        #opcodes
        static TABLE: tables::InstructionTable = #table;
    })
}

/// How many operands an instruction value must hold.
fn operand_room(target: &Target) -> usize {
    let room = |instruction: &Instruction| {
        // LLVM's own variadic opcodes, such as `PHI`, never reach an assembler.
        let grows = instruction.operands.is_variadic && !instruction.is_target_independent;
        instruction.operands.flat.len() + if grows { VARIADIC_OPERANDS } else { 0 }
    };
    target.instructions.iter().map(room).max().unwrap_or(0)
}

struct Packer<'a> {
    target: &'a Target,
    descriptors: RowPool<DescriptorRow>,
    operand_lists: ListPool<u16>,
    /// The model shares operand lists, so most need not be packed again.
    packed_lists: FxHashMap<*const OperandList, u16>,
    operands: RowPool<OperandRow>,
    register_lists: ListPool<u16>,
    class_lists: ListPool<Option<u16>>,
    operand_names: StringPool<'a>,
    operand_types: StringPool<'a>,
}

impl<'a> Packer<'a> {
    fn new(target: &'a Target) -> Self {
        Self {
            target,
            descriptors: RowPool::new("descriptors"),
            operand_lists: ListPool::new("different operand lists"),
            packed_lists: FxHashMap::default(),
            operands: RowPool::new("different operands"),
            register_lists: ListPool::new("lists of implicit registers"),
            class_lists: ListPool::new("register classes by hardware mode"),
            operand_names: StringPool::new("operand names"),
            operand_types: StringPool::new("operand types"),
        }
    }

    fn table(&mut self) -> Result<TokenStream, Diagnostic> {
        let Target { instructions, sched_classes, .. } = self.target;
        let mut requirements = ListPool::new("lists of predicates");
        let (mut descriptor_of, mut requirements_of) = (Vec::<u32>::new(), Vec::<u16>::new());
        for instruction in instructions {
            let blame = pool::at(instruction.span);
            let row = self.descriptor(instruction).map_err(&blame)?;
            descriptor_of.push(self.descriptors.add(row).map_err(&blame)?);
            requirements_of
                .push(requirements.add(indices(&instruction.predicates)).map_err(blame)?);
        }
        let (descriptor_of, requirements_of) = (descriptor_of.emit(), requirements_of.emit());
        let names = pool::names(instructions.iter().map(|instruction| &*instruction.name));
        let pseudos = pseudo_fields(self.target);
        let operand_names = pool::names(self.operand_names.iter());
        let operand_type_names = pool::names(self.operand_types.iter());
        let sched_class_names = pool::names(sched_classes.iter().map(|class| &*class.name));
        let Self { descriptors, operand_lists, operands, register_lists, class_lists, .. } = self;
        Ok(quote! {
            tables::InstructionTable {
                names: #names,
                descriptor_of: #descriptor_of,
                requirements_of: #requirements_of,
                #pseudos
                requirements: #requirements,
                descriptors: #descriptors,
                operand_lists: #operand_lists,
                operands: #operands,
                register_lists: #register_lists,
                class_lists: #class_lists,
                operand_names: #operand_names,
                operand_type_names: #operand_type_names,
                sched_class_names: #sched_class_names,
            }
        })
    }

    fn descriptor(&mut self, instruction: &'a Instruction) -> Result<DescriptorRow, Diagnostic> {
        Ok(DescriptorRow {
            operands: self.operand_list(&instruction.operands)?,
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

    fn operand_list(&mut self, list: &'a Arc<OperandList>) -> Result<u16, Diagnostic> {
        if let Some(&packed) = self.packed_lists.get(&Arc::as_ptr(list)) {
            return Ok(packed);
        }
        let rows =
            list.flat.iter().map(|operand| self.operand(operand)).collect::<Result<_, _>>()?;
        let packed = self.operand_lists.add(rows)?;
        self.packed_lists.insert(Arc::as_ptr(list), packed);
        Ok(packed)
    }

    fn operand(&mut self, operand: &'a Operand) -> Result<u16, Diagnostic> {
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
            branch_target: operand.is_branch_target,
            pc_relative: operand.is_pc_relative,
        })
    }
}

fn pseudo_fields(target: &Target) -> TokenStream {
    let instructions = target.instructions.iter_enumerated();
    let mut pseudo_of: Vec<_> =
        instructions.map(|(opcode, real)| real.pseudo.unwrap_or(opcode).index()).collect();
    let mut reals: Vec<_> = (0..pseudo_of.len()).filter(|&real| pseudo_of[real] != real).collect();
    reals.sort_by_key(|&real| pseudo_of[real]);
    if reals.is_empty() {
        pseudo_of.clear();
    }
    let (pseudo_of, reals) = (pseudo_of.emit(), reals.emit());
    quote!(pseudo_of: #pseudo_of, reals: #reals,)
}

emit_rows! {
    DescriptorRow { operands, defs, size, sched_class, flags, ts_flags, uses, clobbers, atomic }
    OperandRow { name, class, classes_by_mode, ty, tied_to, early_clobber, predicate, optional_def, branch_target, pc_relative }
}
