//! What the checks and the benchmark of AMDGPU share: its random instructions, and its assemblers.

pub(crate) mod near_misses;
mod random;
mod tool;

pub(crate) use self::random::{Isa, is_atomic, mnemonic};
pub(crate) use self::tool::{Assembled, Mc, file_of, hex};

pub(crate) const PROCESSORS: [&str; 11] = [
    "gfx600", "gfx700", "gfx803", "gfx900", "gfx908", "gfx90a", "gfx942", "gfx1010", "gfx1030",
    "gfx1100", "gfx1200",
];
