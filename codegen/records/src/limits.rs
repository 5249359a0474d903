//! What the evaluator refuses. `docs/limits.md` lists these.

use std::fmt;

/// Enough stack for the deepest recursion that the limits allow. Only what is used is backed by memory.
pub(crate) const EVALUATION_STACK_BYTES: usize = 256 << 20;

/// Enough stack to print the deepest value in an unoptimised build.
pub(crate) const PRINTING_STACK_BYTES: usize = 64 << 20;

/// A bound on the input. Each is far above what LLVM's own files need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)] // As wide as an id, so that a `Result` of the two is returned in registers.
pub(crate) enum Limit {
    Recursion,
    ValueDepth,
    ValueSize,
    ListLength,
    StringLength,
    BitsWidth,
    Parameters,
    Superclasses,
    Records,
    Values,
    Backtracking,
    Memory,
    Work,
}

impl Limit {
    pub(crate) const fn most(self) -> usize {
        match self {
            Limit::Recursion => 50_000,
            Limit::ValueDepth => 10_000,
            Limit::ValueSize => 1 << 26,
            Limit::ListLength | Limit::StringLength => 1 << 24,
            Limit::BitsWidth => 65_535,
            Limit::Parameters => 1_000,
            Limit::Superclasses => 10_000,
            Limit::Records => 4_000_000,
            Limit::Values => 16_000_000,
            Limit::Backtracking => 500_000,
            Limit::Memory => 768 << 20,
            Limit::Work => 400_000_000,
        }
    }

    #[inline]
    pub(crate) fn check(self, amount: usize) -> Result<(), Limit> {
        if amount <= self.most() { Ok(()) } else { Err(self) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let most = self.most();
        match self {
            Limit::Recursion => write!(f, "evaluation recurses more than {most} steps deep"),
            Limit::ValueDepth => write!(f, "a value nests more than {most} deep"),
            Limit::ValueSize => write!(f, "a value has more than {most} parts"),
            Limit::ListLength => write!(f, "a list, range or dag has more than {most} elements"),
            Limit::StringLength => write!(f, "a string is longer than {most} bytes"),
            Limit::BitsWidth => write!(f, "a value has more than {most} bits"),
            Limit::Parameters => write!(f, "there are more than {most} template arguments"),
            Limit::Superclasses => write!(f, "a record has more than {most} superclasses"),
            Limit::Records => write!(f, "there are more than {most} records"),
            Limit::Values => write!(f, "there are more than {most} distinct values"),
            Limit::Backtracking => {
                write!(f, "a pattern with a back-reference has more than {most} ways to try")
            }
            Limit::Memory => write!(f, "the records take more than {} MiB", most >> 20),
            Limit::Work => write!(f, "evaluation takes more than {most} steps"),
        }
    }
}

/// The running totals of one evaluation.
#[derive(Debug, Default)]
pub(crate) struct Meter {
    bytes: usize,
    steps: usize,
}

impl Meter {
    #[inline]
    pub(crate) fn allocate(&mut self, bytes: usize) -> Result<(), Limit> {
        self.bytes += bytes;
        Limit::Memory.check(self.bytes)
    }

    /// The memory that is in use.
    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(crate) fn release(&mut self, bytes: usize) {
        self.bytes -= bytes;
    }

    /// A step is about the work of rewriting one operator.
    #[inline]
    pub(crate) fn work(&mut self, steps: usize) -> Result<(), Limit> {
        self.steps += steps;
        Limit::Work.check(self.steps)
    }

    /// Charges for copying, hashing or comparing `bytes`.
    #[inline]
    pub(crate) fn scan(&mut self, bytes: usize) -> Result<(), Limit> {
        self.work(bytes / 16)
    }
}
