//! Reads an instruction's `Inst` field, bit by bit.

use tdgen_records::{Diagnostic, Record, Value, ValueKind};

use super::Pattern;
use crate::{Instruction, Prelude};

/// The longest encoding, in bytes.
const MAX_SIZE: u32 = 255;

/// What one bit of `Inst` is.
#[derive(Clone, Copy, PartialEq)]
enum Bit<'r> {
    Fixed(bool),
    /// This bit of the field with this name.
    OfField(&'r str, u32),
    Unset,
}

impl<'r> Bit<'r> {
    fn of(value: Value<'r>) -> Self {
        match value.kind() {
            ValueKind::Bit(bit) => Self::Fixed(bit),
            ValueKind::Variable(name) => Self::OfField(name, 0),
            ValueKind::VariableBit { name, index } => Self::OfField(name, index),
            _ => Self::Unset,
        }
    }

    fn fixed(self) -> Option<bool> {
        match self {
            Self::Fixed(bit) => Some(bit),
            _ => None,
        }
    }
}

/// An instruction's `Inst`, cut to its size.
pub(super) struct Inst<'r> {
    pub(super) pattern: Pattern,
    pub(super) fixed: Vec<u64>,
    /// The fields that it mentions, each with its [`places`](super::FieldBits::places).
    pub(super) fields: Vec<(&'r str, Places)>,
}

impl<'r> Inst<'r> {
    pub(super) fn read(
        def: Record<'r>,
        instruction: &Instruction,
        prelude: Prelude,
        is_reversed: bool,
    ) -> Result<Option<Self>, Diagnostic> {
        let Some(mut bits) = bits_of(def, "Inst") else { return Ok(None) };
        let is_strict = prelude == Prelude::Tdgen;
        let is_blank = bits.iter().all(|&bit| bit == Bit::Unset);
        if is_blank && (!is_strict || instruction.is_codegen_only)
            || !is_strict && instruction.size == 0
        {
            return Ok(None);
        }
        if instruction.size > MAX_SIZE {
            return Err(
                def.error(format!("`{}` is longer than the limit of {MAX_SIZE} bytes", def.name()))
            );
        }
        let width = instruction.size as usize * 8;
        if is_strict {
            check_size(def, &bits, width)?;
            check_all_set(def, &bits[..width])?;
        }
        if is_reversed {
            bits.reverse();
        }
        bits.resize(width, Bit::Unset);

        let fixed = Pattern::new(bits.iter().map(|bit| bit.fixed())).bits;
        let soft_fail = bits_of(def, "SoftFail").unwrap_or_default();
        let must_match = |(index, bit): (usize, &Bit)| {
            bit.fixed().filter(|_| soft_fail.get(index) != Some(&Bit::Fixed(true)))
        };
        let pattern = Pattern::new(bits.iter().enumerate().map(must_match));
        Ok(Some(Self { pattern, fixed, fields: group_by_field(def, &bits)? }))
    }

    pub(super) fn places(&self, name: &str) -> Option<&[(usize, u32)]> {
        self.fields.iter().find(|(field, _)| *field == name).map(|(_, places)| &places[..])
    }
}

/// The bits that `def` gives a value in its field `name`: a mask, and those values.
pub(super) fn constant_bits(def: Record, name: &str) -> (u64, u64) {
    let bits = bits_of(def, name).unwrap_or_default();
    let pattern = Pattern::new((0..64).map(|index| bits.get(index)?.fixed()));
    (pattern.mask[0], pattern.bits[0])
}

/// Whether the `Inst` of `def` holds any bit of `field`.
pub(crate) fn is_placed(def: Record<'_>, field: &str) -> bool {
    let mut bits = bits_of(def, "Inst").into_iter().flatten();
    bits.any(|bit| matches!(bit, Bit::OfField(name, _) if name == field))
}

fn bits_of<'r>(def: Record<'r>, name: &str) -> Option<Vec<Bit<'r>>> {
    let value = def.field(name)?.value();
    match value.kind() {
        ValueKind::Bits(bits) => Some(bits.iter().map(Bit::of).collect()),
        ValueKind::Bit(bit) => Some(vec![Bit::Fixed(bit)]),
        _ => None,
    }
}

type Places = Vec<(usize, u32)>;

fn group_by_field<'r>(def: Record, bits: &[Bit<'r>]) -> Result<Vec<(&'r str, Places)>, Diagnostic> {
    let mut fields: Vec<(&str, Places)> = Vec::new();
    for (at, &bit) in bits.iter().enumerate() {
        let Bit::OfField(name, index) = bit else { continue };
        if index >= u64::BITS {
            return Err(def.error(format!(
                "`Inst` of `{}` uses `{name}{{{index}}}`, but an operand has at most 64 bits",
                def.name()
            )));
        }
        match fields.iter_mut().rfind(|(field, _)| *field == name) {
            Some((_, places)) => places.push((at, index)),
            None => fields.push((name, vec![(at, index)])),
        }
    }
    Ok(fields)
}

/// `Inst` may be declared wider than the instruction, as long as the excess is left unset.
fn check_size(def: Record, bits: &[Bit], width: usize) -> Result<(), Diagnostic> {
    let used = bits.iter().rposition(|&bit| bit != Bit::Unset).map_or(0, |last| last + 1);
    if width != 0 && (used..=bits.len()).contains(&width) {
        return Ok(());
    }
    let actual = if width > bits.len() { bits.len() } else { used };
    let message = format!(
        "`{}` has `Size` {}, or {width} bits, but its `Inst` has {actual}",
        def.name(),
        width / 8
    );
    Err(def.error(message).help(match actual % 8 {
        0 => format!("write `let Size = {};`", actual / 8),
        _ => "`Inst` must fill a whole number of bytes, and `Size` must be that number".to_owned(),
    }))
}

fn check_all_set(def: Record, bits: &[Bit]) -> Result<(), Diagnostic> {
    let unset: Vec<_> = (0..bits.len()).rev().filter(|&index| bits[index] == Bit::Unset).collect();
    if unset.is_empty() || def.is_a("WithIgnoredBits") {
        return Ok(());
    }
    let runs = unset.chunk_by(|high, low| high - 1 == *low).map(|run| match run {
        [high, .., low] => format!("{high}...{low}"),
        _ => run[0].to_string(),
    });
    let runs = runs.collect::<Vec<_>>().join(", ");
    let error = def.error(format!("`{}` leaves `Inst{{{runs}}}` unset", def.name()));
    Err(error
        .help("give each bit a constant or an operand's bit, or derive from `WithIgnoredBits`"))
}
