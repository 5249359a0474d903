//! Decides which instructions to try on which processors, and how hard.
//!
//! Most instructions differ from another only in their mnemonic and fixed bits, and most processors
//! see an instruction as another does. Those get the least effort.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use tdgen_runtime::{HasEncodings, HasPrinter, parse_integer};
use tdgen_target::{
    Content, DescriptionId, IndexVec, MatchRow, Model, Opcode, Profile, RegisterClassId, RegisterId,
};

use crate::Loaded;

/// How many numbers of rival rows one operand is tried with.
const MAX_CONTESTED: usize = 64;

pub(super) struct Plan<'a> {
    pub(super) rows: Rows<'a>,
    pub(super) subjects: Vec<(&'a Profile, Vec<Subject>)>,
}

/// An instruction to try on one processor.
pub(super) struct Subject {
    pub(super) opcode: Opcode,
    /// Whether to try the edges of its operands, since nothing like it has been tried.
    pub(super) is_thorough: bool,
    /// Values that no other subject tries, each with the position of its operand.
    pub(super) sweep: Vec<(usize, Value)>,
}

/// An operand of a sample.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Value {
    Register(RegisterId),
    Number(i64),
    Unset,
}

/// For each variant of the syntax, the rows of each instruction.
pub(super) struct Rows<'a>(Vec<IndexVec<Opcode, Vec<&'a MatchRow>>>);

impl<'a> Rows<'a> {
    fn new(model: &'a Model) -> Self {
        let variants = model
            .matcher
            .iter()
            .filter(|_| model.parsing.is_ok())
            .flat_map(|matcher| &matcher.variants);
        let by_opcode = variants.map(|variant| {
            let mut rows = IndexVec::from_vec(vec![Vec::new(); model.instructions.len()]);
            variant.rows.iter().for_each(|row| rows[row.opcode].push(row));
            rows
        });
        Self(by_opcode.collect())
    }

    pub(super) fn of(&self, variant: usize, opcode: Opcode) -> &[&'a MatchRow] {
        self.0.get(variant).map_or(&[], |rows| &rows[opcode])
    }
}

impl<'a> Plan<'a> {
    pub(super) fn new(model: &'a Model, target: Loaded) -> Self {
        let rows = Rows::new(model);
        let has_engine = |&opcode: &Opcode| {
            model.encodings.as_ref().is_ok_and(|encodings| !encodings.of(opcode).is_empty())
                || rows.0.iter().any(|rows| !rows[opcode].is_empty())
        };
        let opcodes = Vec::from_iter(model.instructions.indices().filter(has_engine));
        let (mut seen, landmarks) = (Seen::default(), landmarks(model));
        let subjects = model.profiles.iter().filter(|_| !opcodes.is_empty()).map(|profile| {
            let (registers, rivals) = (register_view(model, profile), rivals(model, profile));
            let available = opcodes
                .iter()
                .filter(|&&opcode| profile.meets(&model.instructions[opcode].predicates));
            let subjects = available.filter_map(|&opcode| {
                let own = rows.0.iter().flat_map(|rows| &rows[opcode]);
                let rivals = own
                    .filter_map(|row| rivals.get(&*row.mnemonic))
                    .fold(Rivals::default(), Rivals::and);
                let view = (registers, profile.encoding_mode);
                seen.views.insert(FxBuildHasher.hash_one((opcode, view, rivals.identity))).then(
                    || {
                        let shape = (shape(model, target, opcode), view, rivals.syntaxes);
                        let is_thorough = seen.shapes.insert(FxBuildHasher.hash_one(shape));
                        let mut sweep = seen.sweep(model, profile, registers, opcode);
                        if is_thorough {
                            let own = rows.0.iter().flat_map(|rows| &rows[opcode]);
                            let theirs =
                                own.filter_map(|row| landmarks.get(&*row.mnemonic)).flatten();
                            sweep.extend(contested(model, opcode, &theirs.copied().collect()));
                        }
                        Subject { opcode, is_thorough, sweep }
                    },
                )
            });
            (profile, subjects.collect())
        });
        Self { subjects: subjects.collect(), rows }
    }
}

#[derive(Default)]
struct Seen {
    views: FxHashSet<u64>,
    shapes: FxHashSet<u64>,
    descriptions: FxHashSet<DescriptionId>,
    classes: FxHashSet<(RegisterClassId, u64)>,
    registers: FxHashSet<RegisterId>,
}

impl Seen {
    /// The registers and spellings of `opcode`'s operands that have not been tried yet.
    fn sweep(
        &mut self,
        model: &Model,
        profile: &Profile,
        view: u64,
        opcode: Opcode,
    ) -> Vec<(usize, Value)> {
        let (file, mut sweep) = (&model.register_file, Vec::new());
        let operands = model.instructions[opcode].operands.flat.iter().enumerate();
        for (position, operand) in operands.filter(|(_, operand)| operand.tied_to.is_none()) {
            let id = model.descriptions.of(operand.kind);
            let description = &model.descriptions[id];
            let class = description
                .registers()
                .and_then(|registers| registers.class_in(profile.register_mode));
            if let Some(class) = class.filter(|&class| self.classes.insert((class, view))) {
                let members = file.classes[class].members.iter().copied();
                let new = members.filter(|&member| {
                    profile.meets(&file.registers[member].predicates)
                        && self.registers.insert(member)
                });
                sweep.extend(new.map(|member| (position, Value::Register(member))));
            } else if class.is_none() && self.descriptions.insert(id) {
                sweep.extend(
                    description
                        .notation
                        .spellings
                        .iter()
                        .map(|spelling| (position, Value::Number(spelling.value))),
                );
            }
        }
        sweep
    }
}

/// The rows of one mnemonic that a processor has, as hashes.
#[derive(Clone, Copy, Default)]
struct Rivals {
    identity: u64,
    syntaxes: u64,
}

impl Rivals {
    fn and(self, other: &Self) -> Self {
        let mix = |one, other| FxBuildHasher.hash_one((one, other));
        Self {
            identity: mix(self.identity, other.identity),
            syntaxes: mix(self.syntaxes, other.syntaxes),
        }
    }
}

fn rivals<'a>(model: &'a Model, profile: &Profile) -> FxHashMap<&'a str, Rivals> {
    let mut rivals = FxHashMap::<_, Rivals>::default();
    for variant in model.matcher.iter().flat_map(|matcher| &matcher.variants) {
        for (number, row) in
            variant.rows.iter().enumerate().filter(|(_, row)| profile.meets(&row.predicates))
        {
            let known = rivals.entry(&*row.mnemonic).or_default();
            *known = known.and(&Rivals {
                identity: number as u64 + 1,
                syntaxes: FxBuildHasher.hash_one((&row.elements, row.converter)),
            });
        }
        for (number, alias) in variant
            .mnemonic_aliases
            .iter()
            .enumerate()
            .filter(|(_, alias)| profile.meets(&alias.predicates))
        {
            let known = rivals.entry(&*alias.from).or_default();
            *known = known.and(&Rivals { identity: !(number as u64), syntaxes: 1 });
        }
    }
    rivals
}

/// For each mnemonic, the numbers that its rows spell out or that their operands end at.
fn landmarks(model: &Model) -> FxHashMap<&str, BTreeSet<i64>> {
    let mut landmarks = FxHashMap::<_, BTreeSet<_>>::default();
    let Ok(matcher) = &model.matcher else { return landmarks };
    for row in
        matcher.variants.iter().flat_map(|variant| &variant.rows).filter(|_| model.parsing.is_ok())
    {
        let numbers = row.elements.iter().filter_map(|element| match element.content {
            Content::Literal(text) => {
                parse_integer(&matcher.texts[text]).ok().map(|number| (number, number))
            }
            Content::Operand(id) => model.descriptions[id].numbers()?.bounds(),
        });
        landmarks.entry(&*row.mnemonic).or_default().extend(numbers.flat_map(<[i64; 2]>::from));
    }
    landmarks
}

/// The `landmarks` that lie inside the range of an operand, where another row could take its line.
fn contested(model: &Model, opcode: Opcode, landmarks: &BTreeSet<i64>) -> Vec<(usize, Value)> {
    let mut values = Vec::new();
    for (position, operand) in model.instructions[opcode].operands.flat.iter().enumerate() {
        let Some(numbers) = model.descriptions[model.descriptions.of(operand.kind)].numbers()
        else {
            continue;
        };
        let (min, max) = numbers.bounds().unwrap_or_default();
        let inside = landmarks
            .iter()
            .filter(|&&number| min < number && number < max && numbers.contains(number));
        values.extend(inside.take(MAX_CONTESTED).map(|&number| (position, Value::Number(number))));
    }
    values
}

/// A hash of which registers a processor has.
fn register_view(model: &Model, profile: &Profile) -> u64 {
    let registers = model.register_file.registers.iter_enumerated();
    let absent = registers.filter(|(_, register)| !profile.meets(&register.predicates));
    absent.fold(FxBuildHasher.hash_one(profile.register_mode), |hash, (id, _)| {
        FxBuildHasher.hash_one((hash, id))
    })
}

/// What instructions share if they differ only in their mnemonics and fixed bits.
fn shape(model: &Model, target: Loaded, opcode: Opcode) -> impl std::hash::Hash {
    let templates =
        target.printer_table().writers.iter().map(|writer| writer.template_of[opcode.index()]);
    let layout = target.encoding_table().layout_of.get(opcode.index());
    (Arc::as_ptr(&model.instructions[opcode].operands), Vec::from_iter(templates), layout)
}
