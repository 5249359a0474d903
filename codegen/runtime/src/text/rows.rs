//! The matcher's rows: each is one way to write one instruction.

use core::fmt;

use super::element::Element;
use crate::{
    HasInstructions, Instruction, Opcode, Requirements, Subtarget,
    id::named_id,
    tables::{Array, ConvertStep, FormRow, GuardRow, MatcherTable},
};

/// A target with a table of matcher rows.
pub trait HasMatcher: HasInstructions {
    /// Room for one bit per guard.
    type GuardWords: Array<u64>;

    /// The table.
    #[doc(hidden)]
    fn matcher_table(self) -> &'static MatcherTable;

    /// Whether the fields of `instruction` hold its numbers, if the target has encodings.
    #[doc(hidden)]
    fn numbers_fit(_instruction: &Instruction<Self>, _subtarget: &Subtarget<Self>) -> bool {
        true
    }

    /// What starts a comment in the target's assembly language.
    fn comment_markers(self) -> &'static [&'static str] {
        self.matcher_table().dialect.comment_markers
    }
}

named_id! {
    /// The first word of an instruction, in lower case. It is empty for one that starts with an
    /// operand.
    Mnemonic<T: HasMatcher>(u16) in matcher_table.mnemonics
}

impl<T: HasMatcher> Mnemonic<T> {
    /// Its rows on every subtarget, in LLVM's order. A mnemonic that is only an alias has none.
    pub fn rows(self) -> impl DoubleEndedIterator<Item = MatchRow<T>> + ExactSizeIterator + Clone {
        let first_rows = self.target().matcher_table().first_rows;
        let numbers = first_rows[self.index()]..first_rows[self.index() + 1];
        numbers.map(move |number| MatchRow::of(self.target(), number))
    }
}

named_id! {
    /// An `AsmParserVariant`: one dialect of the assembly language.
    AsmVariant<T: HasMatcher>(u16) in matcher_table.variant_names
}

named_id! {
    /// A set of parsed operands: a token, a class of registers, or an `AsmOperandClass`.
    MatchClass<T: HasMatcher>(u16) in matcher_table.class_names
}

impl<T: HasMatcher> MatchClass<T> {
    /// Its `DiagnosticString`: the error for an operand that does not belong.
    pub fn diagnostic(self) -> Option<&'static str> {
        let diagnostics = &self.target().matcher_table().class_diagnostics;
        Some(diagnostics.get(self.index())).filter(|text| !text.is_empty())
    }
}

named_id! {
    /// A way to turn matched operands into an instruction's, named as LLVM names it.
    Converter<T: HasMatcher>(u16) in matcher_table.converter_names
}

impl<T: HasMatcher> Converter<T> {
    #[inline]
    pub(super) fn steps(self) -> &'static [ConvertStep] {
        self.target().matcher_table().converters.get(self.index())
    }
}

/// One way to write one instruction.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MatchRow<T>(u32, T);

impl<T: HasMatcher> MatchRow<T> {
    #[inline(always)]
    pub(super) fn of(target: T, number: u32) -> Self {
        Self(number, target)
    }

    #[inline(always)]
    pub(super) fn number(&self) -> &u32 {
        &self.0
    }

    #[inline(always)]
    fn table(self) -> &'static MatcherTable {
        self.1.matcher_table()
    }

    /// Every row, sorted by mnemonic.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        let target = T::MARKER;
        (0..target.matcher_table().opcode_of.len()).map(move |number| Self(number as u32, target))
    }

    /// Its mnemonic.
    pub fn mnemonic(self) -> Mnemonic<T> {
        let after = self.table().first_rows.partition_point(|&first| first <= self.0);
        Mnemonic::of(self.1, (after - 1) as u16)
    }

    /// The instruction that it makes.
    #[inline]
    pub fn opcode(self) -> Opcode<T> {
        Opcode::of(self.1, self.table().opcode_of[self.0 as usize])
    }

    /// The class of each operand and token after the mnemonic.
    pub fn classes(self) -> impl ExactSizeIterator<Item = MatchClass<T>> + Clone {
        self.elements().map(Element::class)
    }

    pub(super) fn elements(self) -> impl ExactSizeIterator<Item = Element<T>> + Clone {
        self.element_list().iter().map(move |&element| Element::of(self.1, element))
    }

    #[inline(always)]
    pub(super) fn element(self, depth: usize) -> Option<Element<T>> {
        Some(Element::of(self.1, *self.element_list().get(depth)?))
    }

    #[inline(always)]
    fn element_list(self) -> &'static [u16] {
        self.table().element_lists.get(self.form().elements.into())
    }

    /// How those become the instruction's operands.
    #[inline]
    pub fn converter(self) -> Converter<T> {
        Converter::of(self.1, self.form().converter)
    }

    /// What a subtarget needs in order to have it.
    pub fn requirements(self) -> Requirements<T> {
        requirements(self.1, self.guard())
    }

    /// The variant of the syntax that has it.
    pub fn variant(self) -> AsmVariant<T> {
        AsmVariant::of(self.1, self.guard().variant)
    }

    #[inline(always)]
    pub(super) fn form(self) -> &'static FormRow {
        &self.table().forms[usize::from(self.table().form_of[self.0 as usize])]
    }

    #[inline]
    pub(super) fn guard_index(self) -> u16 {
        self.table().guard_of[self.0 as usize]
    }

    fn guard(self) -> GuardRow {
        self.table().guards[usize::from(self.guard_index())]
    }
}

pub(super) fn requirements<T: HasMatcher>(target: T, guard: GuardRow) -> Requirements<T> {
    Requirements::of(target, target.matcher_table().requirements.get(guard.requirements.into()))
}

/// The mnemonic and the classes, as in `add GPR, GPR, Imm`.
impl<T: HasMatcher> fmt::Display for MatchRow<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.mnemonic())?;
        for (position, class) in self.classes().enumerate() {
            write!(f, "{}{class}", if position == 0 { " " } else { ", " })?;
        }
        Ok(())
    }
}

impl<T: HasMatcher> fmt::Debug for MatchRow<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {self}", self.opcode())
    }
}
