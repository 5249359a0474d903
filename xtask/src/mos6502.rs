//! Programs for the MOS 6502, in the syntax that its assemblers have in common.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use fastrand::Rng;

use crate::workspace::workspace_root;

/// The directory of the example.
pub(crate) const EXAMPLE: &str = "examples/mos6502";

/// Where a [`random_program`] is to lie.
pub(crate) const ORIGIN: u16 = 0x0400;

const BRANCHES: [&str; 8] = ["bcc", "bcs", "beq", "bmi", "bne", "bpl", "bvc", "bvs"];
const ARITHMETIC: [&str; 7] = ["adc", "and", "cmp", "eor", "lda", "ora", "sbc"];
const IMPLIED: [&str; 8] = ["clc", "dex", "iny", "pha", "pla", "rts", "tax", "tya"];

/// `tdgen`, set to assemble for the example.
pub(crate) fn assembler(tdgen: &Path) -> Command {
    let mut command = Command::new(tdgen);
    command.args(["mc", "--isa"]).arg(workspace_root().join(EXAMPLE).join("Mos6502.td"));
    command
}

/// So many blocks of a label and six instructions, which take at most 18 bytes.
pub(crate) fn random_program(blocks: usize, rng: &mut Rng) -> String {
    let mut text = String::new();
    for block in 0..blocks {
        // A string takes any text.
        _ = writeln!(text, "block{block}:");
        for _ in 0..6 {
            let (byte, anywhere) = (rng.u8(..), rng.usize(..blocks));
            let nearby = rng.usize(block.saturating_sub(5)..blocks.min(block + 6));
            let arithmetic = ARITHMETIC[rng.usize(..ARITHMETIC.len())];
            _ = match rng.u8(..8) {
                0 => writeln!(text, "    {arithmetic} #{byte}"),
                1 => writeln!(text, "    {arithmetic} {byte}"),
                2 => writeln!(text, "    {arithmetic} ({byte}), y"),
                3 => writeln!(text, "    {arithmetic} block{anywhere}+{byte}, x"),
                4 => writeln!(text, "    sta {}", rng.u16(..)),
                5 => writeln!(text, "    jsr block{anywhere}"),
                6 => writeln!(text, "    {} block{nearby}", BRANCHES[rng.usize(..BRANCHES.len())]),
                _ => writeln!(text, "    {}", IMPLIED[rng.usize(..IMPLIED.len())]),
            };
        }
    }
    text
}
