//! Checks that a register field can tell the members of its class apart.

use rustc_hash::FxHashMap;
use tdgen_records::{Diagnostic, Record};

use super::Field;
use super::fields::about;
use crate::model::Context;
use crate::profiles::can_coexist;
use crate::{DescriptionId, Register, RegisterClassId, RegisterId};

/// Remembers the verdict on each class and choice of bits, since thousands of fields share one.
#[derive(Default)]
pub(super) struct RegisterFields(FxHashMap<(DescriptionId, RegisterClassId, u64), Option<Clash>>);

/// Two members that a field cannot hold both.
#[derive(Clone, Copy)]
enum Clash {
    /// They have the same bits in it.
    Twins(RegisterId, RegisterId),
    /// Their numbers differ in bits that it lacks.
    Cut(RegisterId, RegisterId),
}

impl RegisterFields {
    pub(super) fn mistake(
        &mut self,
        cx: Context,
        def: Record,
        field: &Field,
        class: RegisterClassId,
    ) -> Option<Diagnostic> {
        if field.encoder.is_some() {
            return None;
        }
        let known = field.bits.known();
        let verdict = self.0.entry((field.description, class, known));
        let clash = (*verdict.or_insert_with(|| clash(cx, field.description, class, known)))?;
        let error = |problem: &str| about(def, &field.name, problem);
        if known == 0 {
            return Some(error("has no bits in `Inst`, and is tied to no operand that has"));
        }
        let (Clash::Twins(first, second) | Clash::Cut(first, second)) = clash;
        let [first, second] = [first, second].map(|id| &cx.target.register_file.registers[id]);
        let (names, wider) = (
            format!("`{}` and `{}`", first.name, second.name),
            "give the field more bits, or the operand a smaller class",
        );
        let (problem, help) = match clash {
            Clash::Twins(..) if first.encoding == second.encoding => (
                format!("has the same bits for {names}"),
                "give each register its own `HWEncoding`",
            ),
            Clash::Twins(..) => (format!("has the same bits for {names}"), wider),
            Clash::Cut(..) => (format!("has no room for bits in which {names} differ"), wider),
        };
        Some(
            error(&problem)
                .note(
                    second.span,
                    format!("`{}` has the `HWEncoding` {}", second.name, second.encoding),
                )
                .help(help),
        )
    }
}

/// Members may share their bits if they are the same storage, or never exist together. Bits that
/// the field lacks must be the same in all, so that the class implies them.
fn clash(
    cx: Context,
    description: DescriptionId,
    class: RegisterClassId,
    known: u64,
) -> Option<Clash> {
    let file = &cx.target.register_file;
    let representation = &cx.descriptions[description].representation;
    let number = |id| u64::from(representation.number_of(id, file.registers[id].encoding));
    let is_twin = |one: &Register, other: &Register| {
        !one.shares_a_unit_with(other)
            && can_coexist(cx.profiles, &one.predicates, &other.predicates)
    };
    let members = &file.classes[class].members;
    let mut by_bits = FxHashMap::<u64, Vec<RegisterId>>::default();
    let twins = members.iter().find_map(|&id| {
        let others = by_bits.entry(number(id) & known).or_default();
        let twin = others
            .iter()
            .find(|&&other| is_twin(&file.registers[id], &file.registers[other]))
            .copied();
        others.push(id);
        Some(Clash::Twins(twin?, id))
    });
    twins.or_else(|| {
        let &first = members.first().filter(|_| known != 0)?;
        let &other = members.iter().find(|&&id| (number(id) ^ number(first)) & !known != 0)?;
        Some(Clash::Cut(first, other))
    })
}
