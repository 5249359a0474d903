//! Operands.

use std::ops::Range;
use std::sync::Arc;

use tdgen_records::{RecordId, Span};

use crate::{ByMode, HwModeId, OperandKindId, RegisterClassId};

/// An instruction's operands, results first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct OperandList {
    /// The operands as `outs` and `ins` list them.
    pub declared: Vec<DeclaredOperand>,
    /// The operands as an instruction value holds them, with compound ones taken apart.
    pub flat: Vec<Operand>,
    /// How many of the flat operands are results.
    pub num_defs: usize,
    /// Whether `variable_ops` ends either list.
    pub is_variadic: bool,
}

impl OperandList {
    /// Finds `name` or `name.part`: its index in [`Self::declared`], and which part if only one.
    pub fn find(&self, name: &str) -> Option<(usize, Option<usize>)> {
        if let Some(whole) = self.position(name) {
            return Some((whole, None));
        }
        let dotted = name.split_once('.');
        self.declared.iter().enumerate().find_map(|(index, whole)| {
            let part = self.flat[whole.flat.clone()].iter().position(|part| {
                let by_kind = part.part_name.as_deref().map(|part| (&*whole.name, part));
                part.name == name || (dotted.is_some() && by_kind == dotted)
            })?;
            Some((index, Some(part)))
        })
    }

    /// The index in [`Self::declared`] of the operand with this name.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.declared.iter().position(|whole| whole.name == name)
    }

    /// The index in [`Self::declared`] of the operand that a flat one belongs to.
    pub fn owner_of(&self, flat: usize) -> usize {
        self.declared.partition_point(|whole| whole.flat.end <= flat)
    }

    /// The flat operand that a declared one must equal, unless it is compound.
    pub fn tie_of(&self, whole: &DeclaredOperand) -> Option<usize> {
        match &self.flat[whole.flat.clone()] {
            [only] => only.tied_to,
            _ => None,
        }
    }

    /// A hint for a message about an operand that is not there.
    pub(crate) fn names_hint(&self) -> String {
        let names = Vec::from_iter(self.declared.iter().map(|whole| format!("`${}`", whole.name)));
        if names.is_empty() {
            "the instruction has no operands".to_owned()
        } else {
            format!("the instruction's operands are {}", names.join(", "))
        }
    }
}

/// One entry of `outs` or `ins`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DeclaredOperand {
    /// Its name, without the `$`.
    pub name: String,
    /// What it is declared as.
    pub kind: OperandKindId,
    /// Its place in [`OperandList::flat`]; longer than 1 for a compound operand.
    pub flat: Range<usize>,
}

/// One register or immediate of an instruction value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Operand {
    /// `dst` for a simple operand. A part of a compound one is `addr.base`, or `addr.0` if its
    /// kind gives it no name, unless the instruction names it itself.
    pub name: String,
    /// The name that `MIOperandInfo` gives this part of a compound operand.
    pub part_name: Option<String>,
    /// What it is; for a part of a compound operand, what that part is.
    pub kind: OperandKindId,
    /// Its `OperandType`, such as `OPERAND_REGISTER`.
    pub operand_type: Arc<str>,
    /// The earlier flat operand that it must equal.
    pub tied_to: Option<usize>,
    /// Whether it is written before the inputs are read.
    pub is_early_clobber: bool,
    /// Whether it belongs to a `PredicateOp`.
    pub is_predicate: bool,
    /// Whether it belongs to an `OptionalDefOperand`.
    pub is_optional_def: bool,
    /// Whether it belongs to a `BranchTargetOperand`.
    pub is_branch_target: bool,
    /// Whether it is a distance from the instruction: its type is `OPERAND_PCREL`.
    pub is_pc_relative: bool,
    /// Whether it is a place in the code: a `JumpAddress`, or of the type `OtherVT`.
    pub is_label: bool,
}

impl Operand {
    /// Whether it is where its instruction goes, given whether that is a branch or a call.
    pub fn is_destination(&self, leaves: bool) -> bool {
        let signs = [leaves, self.is_pc_relative, self.is_label];
        self.is_branch_target || signs.into_iter().filter(|&sign| sign).count() >= 2
    }
}

/// A def that operands are declared as: a register class, a `RegisterOperand` or an `Operand`.
#[derive(Clone, Debug)]
pub struct OperandKind {
    /// The def's name.
    pub name: String,
    /// The def, for stages that read more of it.
    pub record: RecordId,
    /// Where it is defined.
    pub span: Span,
    /// The registers that it allows.
    pub registers: Option<RegisterConstraint>,
}

/// The registers that an operand allows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum RegisterConstraint {
    /// The members of one class.
    Class(RegisterClassId),
    /// A `RegClassByHwMode`: the members of a class that depends on the hardware mode.
    ByMode {
        /// The def's name.
        name: String,
        /// The class for each mode that has one.
        classes: ByMode<RegisterClassId>,
    },
    /// A `PointerLikeRegClass`: a class that the backend picks from this number.
    Pointer(u32),
}

impl RegisterConstraint {
    /// The class in `mode`. Without one, no register will do there.
    pub fn class_in(&self, mode: HwModeId) -> Option<RegisterClassId> {
        match self {
            Self::Class(class) => Some(*class),
            Self::ByMode { classes, .. } => classes.listed(mode).copied(),
            Self::Pointer(_) => None,
        }
    }

    /// The classes that it has in any mode.
    pub fn classes(&self) -> Vec<RegisterClassId> {
        match self {
            Self::Class(class) => vec![*class],
            Self::ByMode { classes, .. } => classes.values().copied().collect(),
            Self::Pointer(_) => Vec::new(),
        }
    }
}
