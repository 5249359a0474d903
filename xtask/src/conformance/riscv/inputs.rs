//! Words and lines to try.

use fastrand::Rng;

use crate::mc::hex;

/// A run of bits in a word.
#[derive(Clone, Copy)]
struct Field {
    low: u32,
    width: u32,
}

const RD: Field = Field { low: 7, width: 5 };
const FUNCT3: Field = Field { low: 12, width: 3 };
const RS1: Field = Field { low: 15, width: 5 };
const RS2: Field = Field { low: 20, width: 5 };
const FUNCT7: Field = Field { low: 25, width: 7 };
const IMMEDIATE: Field = Field { low: 20, width: 12 };

impl Field {
    /// `word` with the low bits of `value` in this field.
    fn put(self, word: u32, value: u32) -> u32 {
        let mask = ((1 << self.width) - 1) << self.low;
        word & !mask | value << self.low & mask
    }

    fn values(self) -> impl Iterator<Item = u32> {
        (0..1 << self.width).map(move |value| self.put(0, value))
    }
}

/// Every major opcode of 32 bits with every `funct3` and `funct7`. A few instructions are told
/// apart by `rs2` as well, which takes the values that they need.
pub(super) fn sweep() -> Vec<u32> {
    let majors = (0..0x80).filter(|major| major & 0b11 == 0b11 && major & 0b11100 != 0b11100);
    let words = majors.flat_map(|word| FUNCT3.values().map(move |funct3| word | funct3));
    let words = words.flat_map(|word| FUNCT7.values().map(move |funct7| word | funct7));
    words.flat_map(|word| [0, 1, 2, 3, 5, 0b10011].map(|rs2| RS2.put(word, rs2))).collect()
}

/// One of `samples` with other operands, often those that an alias stands for. It may well be
/// another instruction, or none.
pub(super) fn variant(samples: &[u32], rng: &mut Rng) -> u32 {
    let mut word = samples[rng.usize(..samples.len())];
    for field in [RD, RS1, RS2] {
        word = match rng.u8(..8) {
            0..2 => word,
            2 => field.put(word, 1),
            _ => field.put(word, rng.u32(..)),
        };
    }
    match rng.u8(..4) {
        0 => IMMEDIATE.put(word, [0, 0, 1, 0xff, 0x7ff, 0x800, 0xfff][rng.usize(..7)]),
        _ => word,
    }
}

/// A line of bytes for each word.
pub(super) fn spell(words: &[u32]) -> Vec<String> {
    words.iter().map(|word| bracketed(&word.to_le_bytes())).collect()
}

/// A line of bytes for everything that has the shape of a compressed instruction.
pub(super) fn halfwords() -> Vec<String> {
    (0..=u16::MAX)
        .filter(|half| half & 0b11 != 0b11)
        .map(|half| bracketed(&half.to_le_bytes()))
        .collect()
}

/// The brackets keep an invalid word from spoiling those after it.
fn bracketed(bytes: &[u8]) -> String {
    format!("[{}]", hex(bytes, "0x", " "))
}

/// `line` with a number near a power of two in place of its own, if it has one.
pub(super) fn with_edge_number(line: &str, rng: &mut Rng) -> Option<String> {
    let (head, last) = line.rsplit_once(' ')?;
    let (number, base) = last.split_at(last.find('(').unwrap_or(last.len()));
    // We read the sets of a fence as numbers too, and LLVM does not.
    number.parse::<i64>().ok().filter(|_| !head.starts_with("fence"))?;
    let edge = (1 << [0, 5, 6, 11, 12, 20][rng.usize(..6)]) + rng.i64(-2..=2);
    let sign = if rng.bool() { "-" } else { "" };
    Some(match rng.bool() {
        true => format!("{head} {sign}{edge}{base}"),
        false => format!("{head} {sign}{:#x}{base}", edge.abs()),
    })
}

/// Spellings that a disassembler never prints. `R` is a register, and `N` a small even number.
const UNPRINTED: &[&str] = &[
    "sgt R, R, R",
    "sgtu R, R, R",
    "bgt R, R, N",
    "ble R, R, N",
    "bgtu R, R, N",
    "bleu R, R, N",
    "jalr R, R, N",
    "jalr R, (R)",
    "jalr R, N",
    "jalr (R)",
    "jr R, N",
    "jr (R)",
    "lbu R, (R)",
    "sd R, (R)",
    "ld R, N+8(R)",
    "lr.w R, 0(R)",
    "sc.d.aq R, R, 0(R)",
    "amoswap.d R, R, N(R)",
    "ADD R,R,R",
    "mv fp, R",
    "add R, R",
];

pub(super) fn unprinted_forms(rng: &mut Rng) -> Vec<String> {
    let mut fill = |part: &str| match (part.strip_suffix('R'), part.strip_suffix('N')) {
        (Some(before), _) => format!("{before}x{}", rng.u8(..32)),
        (_, Some(before)) => format!("{before}{}", 2 * rng.i32(-8..8)),
        _ => part.to_owned(),
    };
    let forms = UNPRINTED.iter().flat_map(|form| [form; 50]);
    forms.map(|form| form.split_inclusive(['R', 'N']).map(&mut fill).collect()).collect()
}
