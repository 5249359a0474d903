//! Mistakes in the matcher's rows that show without running an engine.

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_records::Diagnostic;

use crate::model::Context;
use crate::profiles::can_coexist;
use crate::{
    Content, ConvertStep, DescriptionId, Encodings, MatchRow, Matcher, Mistakes, Register,
    RegisterClassId,
};

pub(crate) fn check_rows(
    cx: Context,
    matcher: &Matcher,
    encodings: Option<&Encodings>,
) -> Mistakes {
    let rows = || matcher.variants.iter().flat_map(|variant| &variant.rows);
    let unwritten = rows().filter_map(|row| unwritten(cx, matcher, encodings, row));
    let mut seen = FxHashSet::default();
    let unnamed = rows().flat_map(|row| operands(row).map(move |operand| (row, operand)));
    let unnamed = unnamed.filter(|&(_, operand)| cx.descriptions[operand].hooks.matcher.is_none());
    let unnamed = unnamed.flat_map(|(row, operand)| {
        let classes = cx.descriptions[operand].registers().map(|registers| registers.classes());
        classes.into_iter().flatten().map(move |class| (row, class))
    });
    let unnamed = unnamed
        .filter(|&(_, class)| seen.insert(class))
        .filter_map(|(row, class)| unnamed_member(cx, row, class));
    let twins =
        matcher.variants.iter().flat_map(|variant| hooked_twins(cx, matcher, &variant.rows));
    unwritten.chain(unnamed).chain(twins).collect()
}

fn operands(row: &MatchRow) -> impl Iterator<Item = DescriptionId> {
    row.elements.iter().filter_map(|element| match element.content {
        Content::Operand(description) => Some(description),
        Content::Literal(_) => None,
    })
}

/// An operand that the syntax leaves out must have just one value that matters.
fn unwritten(
    cx: Context,
    matcher: &Matcher,
    encodings: Option<&Encodings>,
    row: &MatchRow,
) -> Option<Diagnostic> {
    let operands = &cx.target.instructions[row.opcode].operands;
    let fills = matcher.converters[row.converter].fills();
    fills.filter(|(_, step)| **step == ConvertStep::Unwritten).find_map(|(flat, _)| {
        let operand = &operands.flat[flat];
        let mut fields =
            encodings.into_iter().flat_map(|all| all.of(row.opcode)).flat_map(|one| &one.fields);
        let reason = if cx.descriptions[cx.descriptions.of(operand.kind)].registers().is_some() {
            "can be more than one register"
        } else {
            fields
                .any(|field| field.operand == flat && field.bits.placed() != 0)
                .then_some("has bits in `Inst`")?
        };
        let error = cx
            .records
            .record(row.record)
            .error(format!("the syntax leaves out `${}`, which {reason}", operand.name));
        Some(error.help("write it in `AsmString`, tie it to a result, or give it a default"))
    })
}

/// Each register of an operand needs a name that tells it from the others.
fn unnamed_member(cx: Context, row: &MatchRow, class: RegisterClassId) -> Option<Diagnostic> {
    let (file, def) = (&cx.target.register_file, cx.records.record(row.record));
    let class = &file.classes[class];
    let mut by_name = FxHashMap::<&str, Vec<&Register>>::default();
    class.members.iter().map(|&member| &file.registers[member]).find_map(|register| {
        let (name, operand) =
            (&register.name, format!("`{}` takes a register of `{}`", def.name(), class.name));
        if register.asm_name.trim().is_empty() {
            let error = def.error(format!("{operand}, but `{name}` has no name in assembly"));
            return Some(
                error.note(register.span, "give it an `AsmName`, or its tuples their names"),
            );
        }
        let namesakes = by_name.entry(&register.asm_name).or_default();
        let is_twin = |other: &&&Register| {
            !register.shares_a_unit_with(other)
                && can_coexist(cx.profiles, &register.predicates, &other.predicates)
        };
        let twin = namesakes.iter().find(is_twin).map(|twin| {
            let error = def.error(format!(
                "{operand}, but `{}` and `{name}` are both written `{}`",
                twin.name, register.asm_name
            ));
            error.note(
                register.span,
                "give it another name, or the two `OnlyWith` predicates that exclude each other",
            )
        });
        namesakes.push(register);
        twin
    })
}

/// Reading back what is printed finds most rows that hide each other, but it cannot run hooks.
fn hooked_twins(cx: Context, matcher: &Matcher, rows: &[MatchRow]) -> Vec<Diagnostic> {
    let has_hook = |row: &&MatchRow| {
        let mut hooks = operands(row).map(|operand| &cx.descriptions[operand].hooks);
        hooks.any(|hooks| hooks.matcher.is_some() || hooks.printer.is_some())
            || matches!(matcher.converters[row.converter].steps[..], [ConvertStep::Hook(_)])
    };
    let mut firsts = FxHashMap::default();
    let twins = rows.iter().filter(has_hook).filter_map(|row| {
        let size = cx.target.instructions[row.opcode].size;
        let first =
            *firsts.entry((&row.mnemonic, &row.elements, &row.predicates, size)).or_insert(row);
        ((first.opcode, first.converter) != (row.opcode, row.converter)).then(|| {
            let [hidden, chosen] = [row, first].map(|row| &cx.target.instructions[row.opcode].name);
            (cx.records
                .record(row.record)
                .error(format!("the assembler cannot tell `{hidden}` from `{chosen}`")))
            .note(first.span, "this has the same mnemonic, operands and predicates")
            .help("change a syntax or a predicate, or set `isCodeGenOnly` on one of them")
        })
    });
    twins.collect()
}

impl Register {
    /// Whether it is, in part or in whole, the same storage as `other`.
    pub(crate) fn shares_a_unit_with(&self, other: &Self) -> bool {
        self.units.iter().any(|unit| other.units.binary_search(unit).is_ok())
    }
}
