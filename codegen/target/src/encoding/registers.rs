//! Checks that a register field can tell the members of its class apart.

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_records::Diagnostic;

use super::{Encodings, Field, Meaning};
use crate::{Instruction, Mistakes, Register, RegisterClassId, Target};

/// Reports each class and choice of bits once, at the first instruction that has it.
pub(super) fn check(target: &Target, encodings: &Encodings) -> Result<(), Mistakes> {
    let encoded = target.instructions.iter().zip(&encodings.by_opcode);
    let fields = encoded.flat_map(|(instruction, encoding)| {
        encoding.iter().flat_map(|encoding| &encoding.fields).map(move |field| (instruction, field))
    });
    let mut seen = FxHashSet::default();
    Mistakes::gather(fields.map(|(instruction, field)| {
        match field.meaning {
            Meaning::Register(class)
                if field.encoder.is_none() && seen.insert((class, field.bits.known())) =>
            {
                twins(target, class, field.bits.known())
                    .map_or(Ok(()), |pair| Err(mistake(instruction, field, pair)))
            }
            _ => Ok(()),
        }
    }))
}

/// Two members with the same `known` bits. Those that only some subtargets have may share theirs,
/// and so may `Aliases`.
fn twins(target: &Target, class: RegisterClassId, known: u64) -> Option<[&Register; 2]> {
    let file = &target.register_file;
    let mut firsts = FxHashMap::default();
    file.classes[class].members.iter().find_map(|&id| {
        let register = &file.registers[id];
        let key = (u64::from(register.encoding) & known, &register.predicates);
        let first = *firsts.entry(key).or_insert(id);
        (first != id && !register.aliases.contains(&first))
            .then(|| [&file.registers[first], register])
    })
}

fn mistake(
    instruction: &Instruction,
    field: &Field,
    [first, second]: [&Register; 2],
) -> Diagnostic {
    let operand = format!("operand `${}` of `{}`", field.name, instruction.name);
    let error = |problem: &str| Diagnostic::error(instruction.span, format!("{operand} {problem}"));
    if field.bits.known() == 0 {
        return error("has no bits in `Inst`, and is tied to no operand that has");
    }
    error(&format!("has the same bits for `{}` and `{}`", first.name, second.name))
        .note(second.span, format!("`{}` has the `HWEncoding` {}", second.name, second.encoding))
        .help(if first.encoding == second.encoding {
            "give each register its own `HWEncoding`"
        } else {
            "give the field more bits, or the operand a smaller class"
        })
}
