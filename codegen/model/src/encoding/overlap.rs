//! Decides whether some bytes really are two instructions, given the values that their operands have.

use super::{ByteOrder, Encoding, Field, Immediate, Meaning, Pattern, Rule};
use crate::model::Context;
use crate::profiles::can_coexist;
use crate::{PredicateId, Profile};

/// Past this much work on one pair, they are taken to collide.
const MAX_STEPS: usize = 1 << 20;

/// Some bits of a field's value, and what they must be.
#[derive(Clone, Copy)]
struct Cube {
    mask: u64,
    bits: u64,
}

/// The values that some bits of an instruction may have.
struct Constraint {
    /// Each bit of the longer encoding that holds one, with the bit of the value that it holds.
    places: Vec<(usize, u32)>,
    cubes: Vec<Cube>,
}

/// For each bit of an instruction of `short` bytes, the bit that lies in the same place in memory in
/// one of `long` bytes.
pub(super) fn first_bits(order: ByteOrder, long: u8, short: u8) -> Vec<usize> {
    let mut places = vec![0; 8 * usize::from(short)];
    for (offset, bit) in (0..short.into()).flat_map(|offset| (0..8).map(move |bit| (offset, bit))) {
        let at = |size: u8| 8 * order.significance(offset, size.into()) + bit;
        places[at(short)] = at(long);
    }
    places
}

/// Whether some subtarget decodes some bytes as either, and how many steps it took to tell. The fixed
/// bits of `first`, which is no shorter, are known to agree with those of `second`.
pub(super) fn some_bytes_fit(
    cx: Context,
    order: ByteOrder,
    first: &Encoding,
    second: &Encoding,
) -> (bool, usize) {
    let [a, b] =
        [first, second].map(|encoding| &cx.target.instructions[encoding.opcode].predicates);
    let shares_modes = first.encoding_modes.meets(second.encoding_modes)
        && first.register_modes.meets(second.register_modes);
    if !shares_modes || !can_coexist(cx.profiles, a, b) {
        return (false, 1);
    }
    let sharing =
        Vec::from_iter(cx.profiles.iter().filter(|profile| profile.meets(a) && profile.meets(b)));
    let places = first_bits(order, first.size, second.size);
    let mut known =
        Vec::from_iter((0..8 * usize::from(first.size)).map(|at| first.pattern.bit(at)));
    fix(&mut known, &second.pattern, &places);

    let mut constraints = constraints(cx, first, &sharing);
    constraints.extend(self::constraints(cx, second, &sharing).into_iter().map(
        |mut constraint| {
            constraint.places.iter_mut().for_each(|(at, _)| *at = places[*at]);
            constraint
        },
    ));
    let mut solver = Solver { steps: constraints.iter().map(|one| one.cubes.len()).sum(), known };
    constraints.sort_by_cached_key(|constraint| solver.choices(constraint).count());
    (solver.satisfies(&constraints), solver.steps)
}

fn fix(known: &mut [Option<bool>], pattern: &Pattern, places: &[usize]) {
    pattern.fixed_bits().for_each(|(at, bit)| known[places[at]] = Some(bit));
}

/// What a hook would refuse is not known, so it is taken to refuse nothing.
fn constraints(cx: Context, encoding: &Encoding, profiles: &[&Profile]) -> Vec<Constraint> {
    let exists = |predicates: &[PredicateId]| {
        profiles.is_empty() || profiles.iter().any(|one| one.meets(predicates))
    };
    let plain = encoding
        .fields
        .iter()
        .filter(|field| encoding.decoder.is_none() && field.decoder.is_none());
    let of_fields = plain.filter_map(|field| {
        Some(Constraint { cubes: values(cx, field, exists)?, places: field.bits.places.clone() })
    });
    of_fields.chain(encoding.rules.iter().map(allowed_by)).collect()
}

/// The values of `field` that stand for an operand, unless all may.
fn values(
    cx: Context,
    field: &Field,
    exists: impl Fn(&[PredicateId]) -> bool,
) -> Option<Vec<Cube>> {
    let (description, file) = (&cx.descriptions[field.description], &cx.target.register_file);
    let exactly = |bits: u64| Cube { mask: u64::MAX, bits };
    match field.meaning {
        Meaning::Register(class) => {
            let members = file.classes[class]
                .members
                .iter()
                .filter(|&&id| exists(&file.registers[id].predicates));
            let numbers = members.map(|&id| {
                u64::from(description.representation.number_of(id, file.registers[id].encoding))
            });
            Some(
                numbers
                    .filter(|number| number & field.bits.constant_mask == field.bits.constant)
                    .map(exactly)
                    .collect(),
            )
        }
        Meaning::Immediate(Immediate { min, max, escape: None, .. }) if field.encoder.is_none() => {
            let numbers = description.numbers()?.within((min, max));
            let cubes = match numbers.listed() {
                Some(listed) => {
                    listed.iter().map(|number| exactly(number.cast_unsigned())).collect()
                }
                None => cubes_between(min, max),
            };
            let unplaced = field.bits.span() & !field.bits.placed();
            Some(
                cubes
                    .into_iter()
                    .filter(|cube| (cube.bits ^ field.bits.constant) & cube.mask & unplaced == 0)
                    .collect(),
            )
        }
        _ => None,
    }
}

/// The aligned blocks, each of a power of two, that make up the numbers from `min` to `max`.
fn cubes_between(min: i64, max: i64) -> Vec<Cube> {
    let (mut cubes, mut next) = (Vec::new(), Some(min).filter(|_| min <= max));
    while let Some(start) = next {
        let free = start.trailing_zeros().min(max.abs_diff(start).saturating_add(1).ilog2());
        cubes.push(Cube { mask: u64::MAX << free, bits: start.cast_unsigned() });
        next = start.checked_add_unsigned(1 << free).filter(|&next| next <= max);
    }
    cubes
}

fn allowed_by(rule: &Rule) -> Constraint {
    let places = Vec::from_iter(rule.runs.iter().cloned().flatten().zip(0..));
    let allowed = (0..1 << places.len()).filter(|&bits| rule.refusal(bits).is_none());
    Constraint {
        cubes: allowed.map(|bits| Cube { mask: u64::MAX, bits: bits as u64 }).collect(),
        places,
    }
}

/// Searches for bits that meet every constraint.
struct Solver {
    known: Vec<Option<bool>>,
    steps: usize,
}

impl Solver {
    /// The cubes of `constraint` that agree with the bits that are known.
    fn choices<'c>(&self, constraint: &'c Constraint) -> impl Iterator<Item = &'c Cube> + use<'c> {
        let known = constraint.places.iter().filter_map(|&(at, bit)| Some((bit, self.known[at]?)));
        let (mask, bits) = known.fold((0_u64, 0), |(mask, bits), (bit, value)| {
            (mask | 1 << bit, bits | u64::from(value) << bit)
        });
        constraint.cubes.iter().filter(move |cube| (cube.bits ^ bits) & cube.mask & mask == 0)
    }

    fn satisfies(&mut self, constraints: &[Constraint]) -> bool {
        let Some((constraint, rest)) = constraints.split_first() else { return true };
        self.steps += constraint.cubes.len() + constraint.places.len();
        let open =
            Vec::from_iter(constraint.places.iter().filter(|(at, _)| self.known[*at].is_none()));
        // Bits that nothing else reads can be anything that suits this constraint.
        let is_shared = open
            .iter()
            .any(|(at, _)| rest.iter().any(|other| other.places.iter().any(|(own, _)| own == at)));
        let mut choices = self.choices(constraint).take(if is_shared { usize::MAX } else { 1 });
        let is_met = choices.any(|cube| {
            for &&(at, bit) in &open {
                self.known[at] = (cube.mask >> bit & 1 != 0).then_some(cube.bits >> bit & 1 != 0);
            }
            self.steps > MAX_STEPS || self.satisfies(rest)
        });
        open.iter().for_each(|(at, _)| self.known[*at] = None);
        is_met
    }
}

#[cfg(test)]
mod tests {
    use super::cubes_between;

    #[test]
    fn cubes_hold_just_the_numbers_of_their_range() {
        for (min, max) in (-9..9).flat_map(|min| (-9..9).map(move |max| (min, max))) {
            let cubes = cubes_between(min, max);
            for number in -20..20_i64 {
                let is_held =
                    cubes.iter().any(|cube| (cube.bits ^ number.cast_unsigned()) & cube.mask == 0);
                assert_eq!(is_held, (min..=max).contains(&number), "{number} in {min}..={max}");
            }
        }
        assert_eq!(cubes_between(i64::MIN, i64::MAX).len(), 2);
    }
}
