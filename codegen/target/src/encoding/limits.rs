//! The numbers that an operand allows: what its def declares, within what its field can hold.

use tdgen_records::{Diagnostic, Record};

use super::{FieldBits, Numbers};

/// The most that an operand can be `Scaled` by, which leaves it one bit.
const MAX_SHIFT: u32 = 63;

/// What an `Operand` def declares with the classes of `tdgen/Encoding.td`.
#[derive(Clone, Debug)]
pub(super) struct Limits {
    numbers: Numbers,
    pub(super) shift: u32,
}

/// How much is known of the way in which a field's value stands for a number.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Representation {
    /// It is the number's bits, signed only if the def says so.
    Declared,
    /// It is the number's bits, but LLVM's definitions do not say whether there is a sign.
    EitherSign,
    /// A hook decides.
    Custom,
}

impl Limits {
    pub(super) fn read(def: Record) -> Result<Self, Diagnostic> {
        let declared = |class, field| def.is_a(class).then(|| def.get::<i64>(field)).transpose();
        let min = declared("InRange", "MinValue")?;
        let choices = def.is_a("OneOf").then(|| def.get::<Vec<i64>>("Values")).transpose()?;
        let mut bounds = choices.iter().flatten().chain(&min);
        let numbers = Numbers {
            is_signed: def.is_a("Signed") || bounds.any(|&number| number < 0),
            min: min.unwrap_or(i64::MIN),
            max: declared("InRange", "MaxValue")?.unwrap_or(i64::MAX),
            default: declared("WithDefault", "DefaultValue")?,
            choices,
        };
        let shift = u32::try_from(declared("Scaled", "ScaleShift")?.unwrap_or(0)).ok();
        let shift = shift.filter(|&shift| shift <= MAX_SHIFT).ok_or_else(|| {
            def.error(format!("`{}` must be `Scaled` by 0 to {MAX_SHIFT} bits", def.name()))
        })?;
        Ok(Self { numbers, shift })
    }

    /// The value of an operand that has no bits at all.
    pub(super) fn implied_value(&self) -> i64 {
        match &self.numbers {
            Numbers { choices: Some(choices), .. } if choices.len() == 1 => choices[0],
            Numbers { min, max, .. } if min == max => *min,
            Numbers { default, .. } => default.unwrap_or(0),
        }
    }

    /// A declared number that is too wide for `bits`, with the least and the greatest that they
    /// have room for. Bits that the def fixes count, since it narrows the operand on purpose.
    pub(super) fn excess(&self, bits: &FieldBits) -> Option<(i64, (i64, i64))> {
        let Numbers { min, max, choices, is_signed, .. } = &self.numbers;
        let room = range(0, bits.span(), bits.highest(), *is_signed);
        let bounds = [min, max].into_iter().filter(|bound| ![i64::MIN, i64::MAX].contains(bound));
        let mut declared = bounds.chain(choices.iter().flatten());
        Some((*declared.find(|number| !(room.0..=room.1).contains(number))?, room))
    }

    /// The numbers allowed in a field with these `bits`, unless there are none.
    pub(super) fn within(
        &self,
        bits: &FieldBits,
        representation: Representation,
    ) -> Option<Numbers> {
        let mut numbers = self.numbers.clone();
        let (min, max) = match representation {
            Representation::Custom => (i64::MIN, i64::MAX),
            Representation::EitherSign if !numbers.is_signed => {
                let ((signed_min, _), (min, max)) = (capacity(bits, true), capacity(bits, false));
                (signed_min.min(min), max)
            }
            _ => capacity(bits, numbers.is_signed),
        };
        (numbers.min, numbers.max) = (numbers.min.max(min), numbers.max.min(max));
        let range = numbers.min..=numbers.max;
        if let Some(choices) = &mut numbers.choices {
            choices.retain(|choice| range.contains(choice));
        }
        match numbers.choices.as_deref() {
            Some([]) => return None,
            Some(&[only]) => numbers.default = Some(only),
            _ if numbers.min == numbers.max => numbers.default = Some(numbers.min),
            _ => {}
        }
        (!range.is_empty()).then_some(numbers)
    }
}

/// The least and the greatest number that `bits` can hold.
fn capacity(bits: &FieldBits, is_signed: bool) -> (i64, i64) {
    range(bits.constant, bits.placed(), bits.highest(), is_signed)
}

/// The least and the greatest number with the `constant` bits, and any of the `free` ones.
fn range(constant: u64, free: u64, highest: u64, is_signed: bool) -> (i64, i64) {
    // An operand is an `i64`, so a field of all 64 bits is signed either way.
    let sign = if is_signed || highest == 1 << 63 { highest } else { 0 };
    let number = |value: u64| (value ^ sign).wrapping_sub(sign).cast_signed();
    (number(constant | free & sign), number(constant | free & !sign))
}
