//! What decides between rows that match one line: their size, and then the range of their operands.

use tdgen_target::{
    Content, ConvertStep, Field, Immediate, MatchRow, Matcher, Meaning, Model, Values,
};

/// The bits after the point in a logarithm.
const FRACTION_BITS: u32 = 16;

/// What is assumed of an operand that only its hook knows: less than of any number.
const HOOKED_VALUES: u128 = 1 << 32;

/// The row's size in bytes, and the logarithm of the number of values that its operands have together.
pub(super) fn cost(model: &Model, matcher: &Matcher, row: &MatchRow) -> (u16, u32) {
    if model.parsing.is_err() {
        return (0, 0);
    }
    let encodings = model.encodings.as_ref().map_or(&[][..], |all| all.of(row.opcode));
    let size = encodings.iter().map(|encoding| encoding.size.into()).min();
    let size = size.unwrap_or(model.instructions[row.opcode].size.try_into().unwrap_or(u16::MAX));

    let mut fields = vec![None; row.elements.len()];
    for (flat, step) in matcher.converters[row.converter].fills() {
        if let &ConvertStep::Element { element, .. } = step {
            let mut own = encodings.iter().flat_map(|encoding| &encoding.fields);
            fields[element] = fields[element].or(own.find(|field| field.operand == flat));
        }
    }
    let counts = row
        .elements
        .iter()
        .zip(fields)
        .map(|(element, field)| values(model, element.content, field));
    (size, counts.map(logarithm).sum())
}

fn values(model: &Model, content: Content, field: Option<&Field>) -> u128 {
    let Content::Operand(description) = content else { return 1 };
    let description = &model.descriptions[description];
    let held = field.map_or(u128::MAX, |field| match field.meaning {
        Meaning::Immediate(Immediate { min, max, .. }) => u128::from(max.abs_diff(min)) + 1,
        _ => u128::MAX,
    });
    match &description.values {
        _ if description.hooks.matcher.is_some() => held.min(HOOKED_VALUES) - 1,
        Values::Numbers(numbers) => {
            let declared = numbers
                .listed()
                .map_or(u128::from(numbers.max.abs_diff(numbers.min)) + 1, |all| all.len() as u128);
            declared.min(held)
        }
        Values::Registers(registers) => {
            let sizes = registers
                .classes()
                .into_iter()
                .map(|class| model.register_file.classes[class].members.len());
            sizes.max().unwrap_or(0) as u128
        }
        Values::Parts(_) | Values::Unknown => HOOKED_VALUES,
    }
}

/// To base 2, and a straight line between the powers of that, so that it is the same on any machine.
fn logarithm(count: u128) -> u32 {
    let whole = count.checked_ilog2().unwrap_or(0);
    let fraction = (count.max(1) << FRACTION_BITS >> whole) - (1 << FRACTION_BITS);
    (whole << FRACTION_BITS) + u32::try_from(fraction).unwrap_or(0)
}
