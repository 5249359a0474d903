//! Reads an instruction's `Inst` field, bit by bit.

use tdgen_records::{Diagnostic, Record, Value, ValueKind};

use super::Pattern;
use super::dag::{Flattened, Method};
use crate::fields::Fields;
use crate::{Instruction, Prelude};

/// The longest encoding, in bytes.
pub(super) const MAX_SIZE: u8 = u8::MAX;

/// What one bit of `Inst` is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bit<'r> {
    Fixed(bool),
    /// This bit of the field with this name.
    OfField(&'r str, u32),
    Unset,
}

impl<'r> Bit<'r> {
    pub(super) fn of(value: Value<'r>) -> Self {
        match value.kind() {
            ValueKind::Bit(bit) => Self::Fixed(bit),
            ValueKind::Variable(name) => Self::OfField(name, 0),
            ValueKind::VariableBit { name, index } => Self::OfField(name, index),
            _ => Self::Unset,
        }
    }

    pub(super) fn fixed(self) -> Option<bool> {
        match self {
            Self::Fixed(bit) => Some(bit),
            _ => None,
        }
    }
}

/// An instruction's `Inst`, cut to its size.
pub(super) struct Inst<'r> {
    pub(super) size: u8,
    pub(super) pattern: Pattern,
    pub(super) fixed: Vec<u64>,
    /// The fields that it mentions, each with its [`places`](super::FieldBits::places).
    pub(super) fields: Vec<(&'r str, Places)>,
    /// The methods that a dag names in place of its operands' own.
    pub(super) methods: Vec<Method<'r>>,
    pub(super) has_unset_bits: bool,
    /// The def whose fields may give an operand constant bits. A dag has no such fields.
    constants: Option<Record<'r>>,
}

impl<'r> Inst<'r> {
    /// `def` is the instruction, or the `InstructionEncoding` that it has in some mode.
    pub(super) fn read(
        def: Record<'r>,
        instruction: &Instruction,
        prelude: Prelude,
        is_reversed: bool,
    ) -> Result<Option<Self>, Diagnostic> {
        let (is_strict, declared) = (prelude == Prelude::Tdgen, def.or_default::<usize>("Size")?);
        let dag = def
            .field("Inst")
            .map(|field| field.value())
            .filter(|inst| matches!(inst.kind(), ValueKind::Dag(_)));
        let (mut bits, methods, size) = match (dag, bits_of(def, "Inst")) {
            (Some(dag), _) => {
                let Flattened { bits, methods, .. } = Flattened::read(def, dag)?;
                let size =
                    if is_strict && declared != 0 { declared } else { bits.len().div_ceil(8) };
                (bits, methods, size)
            }
            (_, Some(bits)) => (bits, Vec::new(), declared),
            _ => return Ok(None),
        };
        let is_blank = bits.iter().all(|&bit| bit == Bit::Unset);
        if is_blank && (!is_strict || instruction.is_codegen_only) || !is_strict && size == 0 {
            return Ok(None);
        }
        let (width, size) =
            (size.saturating_mul(8), u8::try_from(size).map_err(|_| too_long(def))?);
        if is_strict {
            check_size(def, &bits, width)?;
            check_all_set(def, &bits[..width])?;
        }
        if is_reversed {
            bits.reverse();
        }
        // Whatever LLVM's C++ does with bits past the size, it does not drop an operand's.
        if bits.iter().skip(width).any(|bit| matches!(bit, Bit::OfField(..))) {
            return Ok(None);
        }
        bits.resize(width, Bit::Unset);

        let fixed = Pattern::new(bits.iter().map(|bit| bit.fixed())).bits;
        let soft_fail = bits_of(def, "SoftFail").unwrap_or_default();
        let must_match = |(index, bit): (usize, &Bit)| {
            bit.fixed().filter(|_| soft_fail.get(index) != Some(&Bit::Fixed(true)))
        };
        Ok(Some(Self {
            size,
            pattern: Pattern::new(bits.iter().enumerate().map(must_match)),
            fixed,
            fields: group_by_field(def, &bits)?,
            methods,
            has_unset_bits: bits.contains(&Bit::Unset),
            constants: dag.is_none().then_some(def),
        }))
    }

    /// The bits that the def gives a value in its field `name`: a mask, and those values.
    pub(super) fn constant_bits(&self, name: &str) -> (u64, u64) {
        let bits = self.constants.and_then(|def| bits_of(def, name)).unwrap_or_default();
        let known = (0..u64::BITS).zip(bits).filter_map(|(index, bit)| Some((index, bit.fixed()?)));
        known.fold((0, 0), |(mask, value), (index, bit)| {
            (mask | 1 << index, value | u64::from(bit) << index)
        })
    }

    pub(super) fn places(&self, name: &str) -> Option<&[(usize, u32)]> {
        self.fields.iter().find(|(field, _)| *field == name).map(|(_, places)| &places[..])
    }
}

pub(super) fn too_long(def: Record) -> Diagnostic {
    def.error(format!("`{}` is longer than the limit of {MAX_SIZE} bytes", def.name()))
}

pub(super) fn bits_of<'r>(def: Record<'r>, name: &str) -> Option<Vec<Bit<'r>>> {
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
