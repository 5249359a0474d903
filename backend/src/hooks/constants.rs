//! Inline constants: the values that a source field can hold in place of a register.

use std::ops::RangeInclusive;

use tdgen_amdgpu::{Subtarget, predicates::isGFX6GFX7};

const INTEGERS: RangeInclusive<i32> = -16..=64;

/// The integers' codes count up from that of 0, and then down from that of -1.
const CODE_OF_ZERO: i32 = 128;
const CODE_OF_MINUS_ONE: i32 = 193;

pub(super) struct Real {
    code: u64,
    value: f32,
    pub(super) text: &'static str,
}

/// The last, 1/(2π), came with gfx8.
const REALS: &[Real] = &[
    Real { code: 240, value: 0.5, text: "0.5" },
    Real { code: 241, value: -0.5, text: "-0.5" },
    Real { code: 242, value: 1.0, text: "1.0" },
    Real { code: 243, value: -1.0, text: "-1.0" },
    Real { code: 244, value: 2.0, text: "2.0" },
    Real { code: 245, value: -2.0, text: "-2.0" },
    Real { code: 246, value: 4.0, text: "4.0" },
    Real { code: 247, value: -4.0, text: "-4.0" },
    Real { code: 248, value: 0.159_154_94, text: "0.15915494" },
];

#[derive(Clone, Copy)]
pub(super) enum InlineConstant {
    Integer(i32),
    Real(&'static Real),
}

impl InlineConstant {
    /// The constant with these 32 bits, which may be given signed or unsigned.
    pub(super) fn from_bits(bits: i64, subtarget: &Subtarget) -> Option<Self> {
        let bits = low_word(bits)?.cast_signed();
        if INTEGERS.contains(&bits) {
            return Some(Self::Integer(bits));
        }
        Self::real(subtarget, |real| real.value.to_bits() == bits.cast_unsigned())
    }

    /// The constant that `real` rounds to. One too small for an `f32` is not zero.
    pub(super) fn from_real(real: f64, subtarget: &Subtarget) -> Option<Self> {
        let rounded = Some(real as f32).filter(|rounded| rounded.is_normal() || real == 0.0)?;
        Self::from_bits(rounded.to_bits().into(), subtarget)
    }

    pub(super) fn from_code(code: u64, subtarget: &Subtarget) -> Option<Self> {
        let integer = match i32::try_from(code).ok()? {
            ..CODE_OF_ZERO => return None,
            code @ CODE_OF_ZERO..CODE_OF_MINUS_ONE => code - CODE_OF_ZERO,
            code => CODE_OF_MINUS_ONE - code - 1,
        };
        if INTEGERS.contains(&integer) {
            return Some(Self::Integer(integer));
        }
        Self::real(subtarget, |real| real.code == code)
    }

    fn real(subtarget: &Subtarget, is_it: impl Fn(&&Real) -> bool) -> Option<Self> {
        let count = REALS.len() - usize::from(subtarget.satisfies(isGFX6GFX7));
        REALS[..count].iter().find(is_it).map(Self::Real)
    }

    /// Its 32 bits, with the highest as the sign.
    pub(super) fn bits(self) -> i64 {
        match self {
            Self::Integer(integer) => integer.into(),
            Self::Real(real) => real.value.to_bits().cast_signed().into(),
        }
    }

    pub(super) fn code(self) -> u64 {
        match self {
            Self::Integer(integer @ 0..) => (CODE_OF_ZERO + integer) as u64,
            Self::Integer(integer) => (CODE_OF_MINUS_ONE - integer - 1) as u64,
            Self::Real(real) => real.code,
        }
    }
}

/// The 32 bits of `number`, if it has no more, signed or unsigned.
pub(super) fn low_word(number: i64) -> Option<u32> {
    u32::try_from(number).or_else(|_| i32::try_from(number).map(i32::cast_unsigned)).ok()
}

/// Whether a source field can hold these 32 bits itself.
pub(crate) fn is_inline(bits: i64, subtarget: &Subtarget) -> bool {
    InlineConstant::from_bits(bits, subtarget).is_some()
}
