//! Sections, and the addresses of the places in them.

use alloc::{boxed::Box, vec::Vec};
use core::{num::NonZeroI32, ops::Range};

use tdgen_runtime::ExpandWith;

use super::{Assembly, Expr, Symbol};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SectionId(u32);

impl SectionId {
    pub(crate) const FIRST: Self = Self(0);

    pub(crate) fn at(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "toolchain"), allow(dead_code, reason = "a JIT has one section"))]
pub(crate) enum SectionKind {
    /// It is padded with instructions that do nothing.
    Code,
    Data,
    /// It is all zeros, which are not stored.
    Zeros,
    /// It is not loaded with the program.
    Notes,
}

/// What is known of the sections' addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "toolchain"), allow(dead_code, reason = "a JIT has no linker"))]
pub(crate) enum Placement {
    /// Nothing, and not the sizes of the fragments either.
    Pending,
    /// A linker will place each.
    Relocatable,
    /// They follow each other from this address, unless they say where they start.
    Flat(u64),
}

/// A position in a section: after so many fragments, and so many other bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place {
    pub(crate) section: SectionId,
    pub(crate) fragments: u32,
    pub(crate) offset: u64,
}

pub(super) struct Section<O> {
    pub(super) kind: SectionKind,
    pub(super) alignment: u64,
    /// The bytes that are in no fragment, if it stores them, and their number.
    pub(super) bytes: Vec<u8>,
    pub(super) length: u64,
    pub(super) fragments: Vec<Fragment<O>>,
    pub(super) fixups: Vec<Fixup<O>>,
    pub(super) address: u64,
}

/// Bytes whose number is not known until the layout is.
pub(super) struct Fragment<O> {
    /// How many bytes that are in no fragment come before it.
    pub(super) offset: u64,
    pub(super) size: u64,
    /// The sizes of the section's fragments up to and including this one.
    pub(super) growth: u64,
    /// The engine that was in force.
    pub(super) engine: u16,
    pub(super) piece: Piece,
    pub(super) origin: O,
}

pub(super) enum Piece {
    Instruction {
        /// Its candidates.
        choices: Range<u32>,
        /// Which of their forms it has. That only ever moves on to a later one.
        form: u16,
        /// `None` once no layout can change that.
        watch: Option<Watch>,
    },
    Filler(Box<Filler>),
}

/// Spares an instruction another try while its label has come no nearer and no further.
#[derive(Clone, Copy)]
pub(super) struct Watch {
    /// The label, if the distance to it is all that the instruction depends on.
    pub(super) label: Option<Symbol>,
    /// The distance at the last try.
    pub(super) distance: Option<NonZeroI32>,
}

/// A fragment that is no instruction.
#[cfg_attr(not(feature = "toolchain"), allow(dead_code, reason = "a JIT only aligns"))]
pub(crate) enum Filler {
    /// Up to a multiple of `alignment`, unless that takes more than `limit` bytes. Without a pattern, code
    /// is padded with instructions that do nothing.
    Align {
        alignment: u64,
        limit: u64,
        pattern: Option<Vec<u8>>,
    },
    /// `pattern`, so many times.
    Repeat {
        count: Expr,
        pattern: Vec<u8>,
    },
    /// Up to an address. At the start of a section of a flat image, it moves the section there.
    Origin {
        address: Expr,
        fill: u8,
    },
    Leb128 {
        value: Expr,
        is_signed: bool,
    },
}

impl Filler {
    pub(super) fn is_zeros(&self) -> bool {
        match self {
            Self::Align { pattern, .. } => pattern.iter().flatten().all(|&byte| byte == 0),
            Self::Repeat { pattern, .. } => pattern.iter().all(|&byte| byte == 0),
            Self::Origin { fill, .. } => *fill == 0,
            Self::Leb128 { .. } => false,
        }
    }
}

/// Data of a known size, whose value is not known yet.
pub(super) struct Fixup<O> {
    pub(super) fragments: u32,
    pub(super) size: u8,
    pub(super) offset: u64,
    pub(super) expr: Expr,
    pub(super) origin: O,
}

/// Growth that a sweep has made, and has not yet added to the `growth` of some fragments.
#[derive(Default)]
pub(super) struct Sweep {
    pub(super) section: SectionId,
    pub(super) fragments: Range<usize>,
    pub(super) growth: u64,
}

impl<O> Section<O> {
    pub(super) fn new(kind: SectionKind) -> Self {
        Self {
            kind,
            alignment: 1,
            bytes: Vec::new(),
            length: 0,
            fragments: Vec::new(),
            fixups: Vec::new(),
            address: 0,
        }
    }
}

impl<T: ExpandWith<H>, H: Clone, O: Copy> Assembly<T, H, O> {
    /// In an object, each section starts at 0.
    #[inline]
    pub(crate) fn address(&self, Place { section: id, fragments, offset }: Place) -> u64 {
        let section = &self.sections[id.index()];
        let growth = (fragments as usize).checked_sub(1).map_or(0, |last| {
            let is_behind = self.sweep.section == id && self.sweep.fragments.contains(&last);
            section.fragments[last].growth.wrapping_add(if is_behind {
                self.sweep.growth
            } else {
                0
            })
        });
        section.address.wrapping_add(offset).wrapping_add(growth)
    }

    /// The addresses of the bytes of a section.
    pub(crate) fn extent(&self, section: SectionId) -> Range<u64> {
        self.sections[section.index()].address..self.address(self.end_of(section))
    }

    /// Where the fragment at `index` starts.
    #[inline]
    pub(super) fn start_of(&self, section: SectionId, index: usize) -> Place {
        Place {
            section,
            fragments: index as u32,
            offset: self.sections[section.index()].fragments[index].offset,
        }
    }
}
