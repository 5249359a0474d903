//! What hand-written hooks see.
//!
//! Hooks are methods of the traits `MatcherHooks` and `PrinterHooks`, which are generated for each
//! target. The `…With` traits here are generated glue that calls those methods by number.

use core::{cell::OnceCell, fmt, ops::Range};

use super::{
    HasMatcher, HasPrinter, ParsedOperand,
    buffer::Buffer,
    input::{Flaw, Scan},
    printer::Style,
    trail::Values,
};
use crate::{
    Instruction, Opcode, Operand, Subtarget,
    tables::{FormatRow, MAX_MATCH_OPERANDS},
};

/// A target whose matcher hooks `H` implements.
pub trait MatchWith<H>: HasMatcher {
    #[doc(hidden)]
    fn match_hook(hooks: &H, hook: u16, context: &mut MatchContext<'_, Self>) -> bool;
}

/// A target whose printer hooks `H` implements.
pub trait PrintWith<H>: HasPrinter {
    #[doc(hidden)]
    fn print_hook(hooks: &H, hook: u16, context: &mut PrintContext<'_, Self>) -> fmt::Result;
}

/// The input and the output of a matcher hook, which returns whether the row still matches.
///
/// An `AsmOperandClass`'s hook takes the operands that belong to it and pushes their values. If
/// the class is optional and none is there, it takes nothing and pushes the default. If it
/// refuses, the error is at the last operand that it took. An `AsmMatchConverter` is given the
/// whole line, and pushes all of the instruction's operands.
pub struct MatchContext<'a, T: HasMatcher> {
    pub(super) opcode: Opcode<T>,
    pub(super) subtarget: &'a Subtarget<T>,
    pub(super) input: &'a dyn Scan<T>,
    pub(super) taken: Taken,
    /// Every operand from where the hook began, if it has asked for the rest.
    pub(super) all: &'a OnceCell<([ParsedOperand<'a, T>; MAX_MATCH_OPERANDS], usize)>,
    pub(super) matched: &'a [Operand<T>],
    pub(super) output: &'a mut Values<T>,
}

/// What a hook has taken of its input.
pub(super) struct Taken {
    pub(super) start: usize,
    pub(super) count: usize,
    /// The last operand; at first, nothing at `start`.
    pub(super) last: Range<usize>,
    /// Malformed text that it tried to take.
    pub(super) flaw: Option<Flaw>,
}

impl<'a, T: HasMatcher> MatchContext<'a, T> {
    /// The instruction whose row is being tried.
    pub fn opcode(&self) -> Opcode<T> {
        self.opcode
    }

    /// The subtarget that is being matched for.
    pub fn subtarget(&self) -> &'a Subtarget<T> {
        self.subtarget
    }

    /// The operands that are not taken yet.
    pub fn rest(&self) -> &'a [ParsedOperand<'a, T>] {
        let (all, count) = self.all.get_or_init(|| {
            let (mut all, mut count, mut at) =
                ([0.into(); MAX_MATCH_OPERANDS], 0, self.taken.start);
            while let (Some(place), Ok(Some((operand, span)))) =
                (all.get_mut(count), self.input.scan(at))
            {
                (*place, count, at) = (operand, count + 1, span.end);
            }
            (all, count)
        });
        all.get(self.taken.count..*count).unwrap_or_default()
    }

    /// The next operand, without taking it. This is quicker than [`rest`](Self::rest).
    #[inline]
    pub fn peek(&self) -> Option<ParsedOperand<'a, T>> {
        Some(self.input.scan(self.taken.last.end).ok()??.0)
    }

    /// Takes the next operand.
    #[inline]
    pub fn take(&mut self) -> Option<ParsedOperand<'a, T>> {
        let scanned = self.input.scan(self.taken.last.end);
        let (operand, span) = scanned.map_err(|flaw| self.taken.flaw = Some(flaw)).ok()??;
        (self.taken.last, self.taken.count) = (span, self.taken.count + 1);
        Some(operand)
    }

    /// For an `AsmMatchConverter`, the values that the row's classes made, in their order.
    pub fn matched(&self) -> &'a [Operand<T>] {
        self.matched
    }

    /// Adds a value, and tells whether there was room for it.
    #[inline]
    pub fn push(&mut self, value: impl Into<Operand<T>>) -> bool {
        self.output.try_push(value.into()).is_ok()
    }
}

/// The input of a `PrintMethod`, and where it writes: `write!(context, ...)`.
pub struct PrintContext<'a, T: HasPrinter> {
    /// The instruction being printed.
    pub instruction: &'a Instruction<T>,
    /// The subtarget that it is for.
    pub subtarget: &'a Subtarget<T>,
    /// The instruction's address, if the caller gave one.
    pub address: Option<u64>,
    /// The position of the operand to print, or of the first part of a compound one.
    pub index: usize,
    /// What follows the colon in `${name:modifier}`.
    pub modifier: &'static str,
    pub(super) style: &'a Style<T>,
    pub(super) format: Option<&'static FormatRow>,
    pub(super) out: &'a mut Buffer<dyn fmt::Write + 'a>,
}

impl<T: HasPrinter> PrintContext<'_, T> {
    /// The operand to print.
    #[inline]
    pub fn operand(&self) -> Operand<T> {
        self.instruction.operand(self.index)
    }

    /// Prints `operand` as if there were no hook. For a declared operand, the printer has already
    /// dealt with its key and its default.
    ///
    /// # Errors
    /// If the output fails.
    #[inline]
    pub fn print(&mut self, operand: Operand<T>) -> fmt::Result {
        self.style.value(operand, self.format, self.out)
    }
}

impl<T: HasPrinter> fmt::Write for PrintContext<'_, T> {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.out.write_str(text)
    }
}
