//! The flags of a descriptor.

use tdgen_records::Record;

use super::OperandList;
use crate::fields::{Fields, Result};

bitflags::bitflags! {
    /// The flags of a descriptor, with the names and bit positions of LLVM's `MCID::Flag`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct InstructionFlags: u64 {
        /// Exists only before instruction selection.
        const PreISelOpcode = 1 << 0;
        /// Takes more operands than it lists.
        const Variadic = 1 << 1;
        /// Has a result that may be left out.
        const HasOptionalDef = 1 << 2;
        /// Has no encoding.
        const Pseudo = 1 << 3;
        /// Produces no output.
        const Meta = 1 << 4;
        /// Returns from a function.
        const Return = 1 << 5;
        /// Ends an exception-handling scope.
        const EHScopeReturn = 1 << 6;
        /// Calls a function.
        const Call = 1 << 7;
        /// Never falls through.
        const Barrier = 1 << 8;
        /// Ends a basic block.
        const Terminator = 1 << 9;
        /// Branches.
        const Branch = 1 << 10;
        /// Branches to a computed address.
        const IndirectBranch = 1 << 11;
        /// Compares.
        const Compare = 1 << 12;
        /// Moves an immediate into a register.
        const MoveImm = 1 << 13;
        /// Moves a register into a register.
        const MoveReg = 1 << 14;
        /// Changes a value's type and not its bits.
        const Bitcast = 1 << 15;
        /// Chooses between values.
        const Select = 1 << 16;
        /// Has a delay slot.
        const DelaySlot = 1 << 17;
        /// Is a load that can be folded into its user.
        const FoldableAsLoad = 1 << 18;
        /// May read memory.
        const MayLoad = 1 << 19;
        /// May write memory.
        const MayStore = 1 << 20;
        /// May raise a floating-point exception.
        const MayRaiseFPException = 1 << 21;
        /// Can be made conditional.
        const Predicable = 1 << 22;
        /// Must not be duplicated.
        const NotDuplicable = 1 << 23;
        /// Has effects that no other flag describes.
        const UnmodeledSideEffects = 1 << 24;
        /// Has inputs that can be swapped.
        const Commutable = 1 << 25;
        /// Has a three-address form.
        const ConvertibleTo3Addr = 1 << 26;
        /// Is expanded by the backend after selection.
        const UsesCustomInserter = 1 << 27;
        /// Is adjusted by the backend after selection.
        const HasPostISelHook = 1 << 28;
        /// Can be recomputed in place of being spilled.
        const Rematerializable = 1 << 29;
        /// Costs no more than a register move.
        const CheapAsAMove = 1 << 30;
        /// Has sources that must not be renamed.
        const ExtraSrcRegAllocReq = 1 << 31;
        /// Has results that must not be renamed.
        const ExtraDefRegAllocReq = 1 << 32;
        /// Builds a register from parts.
        const RegSequence = 1 << 33;
        /// Takes a part out of a register.
        const ExtractSubreg = 1 << 34;
        /// Puts a part into a register.
        const InsertSubreg = 1 << 35;
        /// Must not gain control dependencies.
        const Convergent = 1 << 36;
        /// Adds.
        const Add = 1 << 37;
        /// Traps.
        const Trap = 1 << 38;
        /// Writes its unlisted operands.
        const VariadicOpsAreDefs = 1 << 39;
        /// Authenticates a pointer.
        const Authenticated = 1 << 40;
    }
}

/// The flags that one field of an `Instruction` sets.
const DECLARED: &[(&str, InstructionFlags)] = &[
    ("isPreISelOpcode", InstructionFlags::PreISelOpcode),
    ("isPseudo", InstructionFlags::Pseudo),
    ("isMeta", InstructionFlags::Meta),
    ("isReturn", InstructionFlags::Return),
    ("isEHScopeReturn", InstructionFlags::EHScopeReturn),
    ("isCall", InstructionFlags::Call),
    ("isBarrier", InstructionFlags::Barrier),
    ("isTerminator", InstructionFlags::Terminator),
    ("isBranch", InstructionFlags::Branch),
    ("isIndirectBranch", InstructionFlags::IndirectBranch),
    ("isCompare", InstructionFlags::Compare),
    ("isMoveImm", InstructionFlags::MoveImm),
    ("isMoveReg", InstructionFlags::MoveReg),
    ("isBitcast", InstructionFlags::Bitcast),
    ("isSelect", InstructionFlags::Select),
    ("hasDelaySlot", InstructionFlags::DelaySlot),
    ("canFoldAsLoad", InstructionFlags::FoldableAsLoad),
    ("mayRaiseFPException", InstructionFlags::MayRaiseFPException),
    ("isPredicable", InstructionFlags::Predicable),
    ("isNotDuplicable", InstructionFlags::NotDuplicable),
    ("isCommutable", InstructionFlags::Commutable),
    ("isConvertibleToThreeAddress", InstructionFlags::ConvertibleTo3Addr),
    ("usesCustomInserter", InstructionFlags::UsesCustomInserter),
    ("hasPostISelHook", InstructionFlags::HasPostISelHook),
    ("isReMaterializable", InstructionFlags::Rematerializable),
    ("isAsCheapAsAMove", InstructionFlags::CheapAsAMove),
    ("hasExtraSrcRegAllocReq", InstructionFlags::ExtraSrcRegAllocReq),
    ("hasExtraDefRegAllocReq", InstructionFlags::ExtraDefRegAllocReq),
    ("isRegSequence", InstructionFlags::RegSequence),
    ("isExtractSubreg", InstructionFlags::ExtractSubreg),
    ("isInsertSubreg", InstructionFlags::InsertSubreg),
    ("isConvergent", InstructionFlags::Convergent),
    ("isAdd", InstructionFlags::Add),
    ("isTrap", InstructionFlags::Trap),
    ("variadicOpsAreDefs", InstructionFlags::VariadicOpsAreDefs),
    ("isAuthenticated", InstructionFlags::Authenticated),
];

/// The flags whose fields may be left as `?`, for a selection pattern to decide.
pub(super) const INFERABLE: &[(&str, InstructionFlags)] = &[
    ("mayLoad", InstructionFlags::MayLoad),
    ("mayStore", InstructionFlags::MayStore),
    ("hasSideEffects", InstructionFlags::UnmodeledSideEffects),
];

/// The flags that an instruction's fields and operands set.
pub(super) fn declared(def: Record<'_>, operands: &OperandList) -> Result<InstructionFlags> {
    let mut flags = InstructionFlags::empty();
    for &(field, flag) in DECLARED.iter().chain(INFERABLE) {
        flags.set(flag, def.flag(field)?);
    }
    flags.set(InstructionFlags::Variadic, operands.is_variadic);
    for operand in &operands.flat {
        if operand.is_predicate {
            flags |= InstructionFlags::Predicable;
        } else if operand.is_optional_def {
            flags |= InstructionFlags::HasOptionalDef;
        }
    }
    if def.flag("isUnpredicable")? {
        flags -= InstructionFlags::Predicable;
    }
    Ok(flags)
}

/// The flags whose fields an instruction leaves as `?`.
pub(super) fn undecided(def: Record<'_>) -> InstructionFlags {
    let is_unset = |field| matches!(def.get::<Option<bool>>(field), Ok(None));
    let unset = INFERABLE.iter().filter(|(field, _)| is_unset(field));
    unset.map(|&(_, flag)| flag).collect()
}
