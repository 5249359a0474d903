//! How long any instruction is, from its format.
//!
//! An instruction is one to three 32-bit words, and more if it has a literal, a DPP or SDWA word,
//! or further image addresses. The high bits of the first word give the format.

use tdgen_amdgpu::{Subtarget, features};

use self::Generation::{Gfx6, Gfx7, Gfx8, Gfx10, Gfx11, Gfx12};
use crate::Undecoded;

/// The source that stands for a literal in the next word.
const LITERAL: u32 = 255;

/// The generations whose formats differ. gfx9 has those of gfx8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Generation {
    Gfx6,
    Gfx7,
    Gfx8,
    Gfx10,
    Gfx11,
    Gfx12,
}

impl Generation {
    pub(crate) fn of(subtarget: &Subtarget) -> Self {
        let marks = [
            (features::FeatureGFX6, Gfx6),
            (features::FeatureGFX7, Gfx7),
            (features::FeatureGFX10, Gfx10),
            (features::FeatureGFX11, Gfx11),
            (features::FeatureGFX12, Gfx12),
        ];
        let marked = marks.into_iter().find(|&(feature, _)| subtarget.has(feature));
        marked.map_or(Gfx8, |(_, generation)| generation)
    }

    /// The size in bytes of the instruction that `bytes` start with. It may be more than there are.
    pub(crate) fn length(self, bytes: &[u8]) -> Result<usize, Undecoded> {
        let word = |index: usize| {
            let word = bytes.get(4 * index..).and_then(<[u8]>::first_chunk);
            word.map(|&word| u32::from_le_bytes(word)).ok_or(Undecoded::Truncated)
        };
        let first = word(0)?;
        let words = match (self, first >> 26) {
            (_, 0..=0b011111) => 1 + usize::from(self.vector_has_more(first)),
            (_, 0b100000..=0b101111) => 1 + usize::from(self.scalar_has_literal(first)),

            // SMRD, whose offset may be a literal on gfx7.
            (Gfx6 | Gfx7, 0b110000 | 0b110001) => {
                1 + usize::from(self == Gfx7 && field(first, 0, 9) == LITERAL)
            }
            // VINTRP, and the loads from LDS that replace it.
            (Gfx6 | Gfx7 | Gfx10, 0b110010) | (Gfx8, 0b110101) => 1,
            (Gfx11 | Gfx12, 0b110011) if field(first, 24, 2) == 2 => 1,
            // VINTERP.
            (Gfx11 | Gfx12, 0b110011) if field(first, 24, 2) == 1 => 2,
            // VOP3 and VOP3P.
            (Gfx6 | Gfx7 | Gfx8, 0b110100) => 2,
            (Gfx10 | Gfx11 | Gfx12, 0b110101 | 0b110011) => {
                2 + usize::from(self.wide_vector_has_more(word(1)?))
            }
            // VOPD.
            (Gfx11 | Gfx12, 0b110010) => 2 + usize::from(dual_has_literal(first, word(1)?)),

            // SMEM and EXP, which move about, and DS, which does not.
            (Gfx8, 0b110000 | 0b110001) | (Gfx10 | Gfx11 | Gfx12, 0b111101) => 2,
            (Gfx6 | Gfx7 | Gfx10 | Gfx11 | Gfx12, 0b111110) | (_, 0b110110) => 2,
            // VBUFFER, VIMAGE, VSAMPLE and VFLAT.
            (Gfx12, 0b110001 | 0b110100 | 0b111001 | 0b111011) => 3,
            (Gfx12, _) | (Gfx6, 0b110111) => return Err(Undecoded::NoFormat),
            // FLAT, MUBUF and MTBUF.
            (_, 0b110111 | 0b111000 | 0b111010) => 2,
            // MIMG, with its words of non-sequential addresses.
            (Gfx10, 0b111100) => 2 + field(first, 1, 2) as usize,
            (Gfx11, 0b111100) => 2 + field(first, 0, 1) as usize,
            (_, 0b111100) => 2,
            _ => return Err(Undecoded::NoFormat),
        };
        Ok(4 * words)
    }

    /// For SOP1, SOP2, SOPC, SOPK and SOPP.
    fn scalar_has_literal(self, word: u32) -> bool {
        let (source0, source1) = (field(word, 0, 8) == LITERAL, field(word, 8, 8) == LITERAL);
        let s_setreg_imm32_b32 = match self {
            Gfx6 | Gfx7 | Gfx10 => 0x75,
            Gfx8 => 0x74,
            Gfx11 | Gfx12 => 0x73,
        };
        match field(word, 23, 7) {
            0x7f => false,
            0x7e => source0 || source1,
            // In s_sendmsg_rtn_b32 and _b64, the source is a message.
            0x7d => source0 && !(self >= Gfx11 && matches!(field(word, 8, 8), 0x4c | 0x4d)),
            opcode @ 0x60.. => opcode == s_setreg_imm32_b32,
            // s_fmaak_f32 and s_fmamk_f32.
            0x45 | 0x46 if self == Gfx12 => true,
            _ => source0 || source1,
        }
    }

    /// For VOP1, VOP2 and VOPC.
    fn vector_has_more(self, word: u32) -> bool {
        // The multiply-adds whose names end in ak and mk always have a literal.
        let with_constant: &[u32] = match self {
            Gfx6 | Gfx7 => &[0x20, 0x21],
            Gfx8 => &[0x17, 0x18, 0x24, 0x25],
            Gfx10 => &[0x20, 0x21, 0x2c, 0x2d, 0x37, 0x38],
            Gfx11 | Gfx12 => &[0x2c, 0x2d, 0x37, 0x38],
        };
        let source = field(word, 0, 9);
        source == LITERAL || self.is_extension(source) || with_constant.contains(&(word >> 25))
    }

    /// For VOP3 and VOP3P, given the word of their three sources.
    fn wide_vector_has_more(self, sources: u32) -> bool {
        let has_literal = (0..3).any(|source| field(sources, 9 * source, 9) == LITERAL);
        has_literal || (self >= Gfx11 && self.is_extension(field(sources, 0, 9)))
    }

    /// Whether a first source says that the real one is in an SDWA or a DPP word.
    fn is_extension(self, source: u32) -> bool {
        match source {
            233 | 234 => self >= Gfx10,
            249 => matches!(self, Gfx8 | Gfx10),
            250 => self >= Gfx8,
            _ => false,
        }
    }
}

/// The two halves of a VOPD share one literal. Their opcodes 1 and 2 always have it.
fn dual_has_literal(first: u32, second: u32) -> bool {
    let halves = [(field(first, 22, 4), first), (field(first, 17, 5), second)];
    halves.into_iter().any(|(opcode, word)| matches!(opcode, 1 | 2) || field(word, 0, 9) == LITERAL)
}

fn field(word: u32, low: u32, width: u32) -> u32 {
    word >> low & ((1 << width) - 1)
}
