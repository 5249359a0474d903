//! The fields that set a descriptor's flags.

use tdgen_records::Record;

use super::{InstructionFlags, OperandList};
use crate::fields::{Fields, Result};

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
