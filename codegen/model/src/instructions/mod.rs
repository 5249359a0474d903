//! Instructions and their operands.

mod constraints;
mod flags;
mod name_search;
mod operand_reader;
mod operands;
mod order;
mod patterns;
mod read;
mod scheduling;
mod ts_flags;

use std::sync::Arc;

use tdgen_records::{RecordId, Span};
pub use tdgen_runtime::InstrFlags as InstructionFlags;

pub(crate) use self::operand_reader::{PC_RELATIVE, is_block};
pub use self::operands::{DeclaredOperand, Operand, OperandKind, OperandList, RegisterConstraint};
pub(crate) use self::order::Order;
pub(crate) use self::read::{Declarations, Inferences};
use crate::{Opcode, PredicateId, RegisterId, SchedClassId};

/// One `Instruction` def.
#[derive(Clone, Debug)]
pub struct Instruction {
    /// The def's name.
    pub name: String,
    /// The def, for stages that read more of it.
    pub record: RecordId,
    /// Where it is defined.
    pub span: Span,
    /// Whether it is one of the opcodes that LLVM gives every target, such as `PHI`.
    pub is_target_independent: bool,
    /// The encoded size in bytes, or 0 if that is not fixed.
    pub size: u32,
    /// What it shares with instructions that are scheduled alike.
    pub sched_class: SchedClassId,
    /// The descriptor's flags, declared and inferred.
    pub flags: InstructionFlags,
    /// The target's own flags; [`Target::ts_flag_fields`](crate::Target) names their parts.
    pub ts_flags: u64,
    /// Registers that it reads without naming them.
    pub implicit_uses: Vec<RegisterId>,
    /// Registers that it writes without naming them.
    pub implicit_defs: Vec<RegisterId>,
    /// Its operands, shared with every instruction that declares the same.
    pub operands: Arc<OperandList>,
    /// `AsmString`, with the `{a|b}` choices of every variant still in it.
    pub asm_string: String,
    /// What a subtarget must satisfy to assemble it, sorted.
    pub predicates: Vec<PredicateId>,
    /// `isCodeGenOnly`: neither assembled nor decoded.
    pub is_codegen_only: bool,
    /// `isAsmParserOnly`: never decoded.
    pub is_asm_parser_only: bool,
    /// `UseNamedOperandTable`: LLVM can look its operands up by name.
    pub has_named_operands: bool,
    /// Whether it derives from `AtomicAccess`.
    pub is_atomic: bool,
    /// The pseudo that it encodes, if it derives from `RealOf`.
    pub pseudo: Option<Opcode>,
}

/// A named run of bits in [`Instruction::ts_flags`], from a `TSField` def or from a class's
/// `let TSFlags{...} = Name`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TsFlagField {
    /// The def's name, or that of the field that the bits are copied from.
    pub name: String,
    /// The position of the lowest bit.
    pub shift: u32,
    /// The number of bits.
    pub width: u32,
}

/// A group of instructions that are scheduled alike.
#[derive(Clone, Debug)]
pub struct SchedClass {
    /// LLVM's name for it.
    pub name: String,
}
