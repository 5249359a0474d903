//! What one syntax string reads, and how that fills its instruction's operands.

use std::ops::Range;

use tdgen_records::{Diagnostic, Record};

use super::classes::{ClassRef, Wanted};
use super::words::{Lexicon, Meaning, Word};
use crate::aliases::{AliasValue, is_parsed_whole};
use crate::fields::Result;
use crate::model::Context;
use crate::{DeclaredOperand, DescriptionId, Fixed, InstAlias, OperandList, Values};

#[derive(Clone, Default)]
pub(super) struct Form<'s> {
    pub(super) slots: Vec<Slot<'s>>,
    pub(super) steps: Vec<Step>,
    /// The slots that are one operand, written twice.
    pub(super) equal: Vec<(usize, usize)>,
}

/// Some flat operands that are read as one, with their description.
type Piece = (Range<usize>, DescriptionId);

/// One thing to read.
#[derive(Clone, Copy)]
pub(super) struct Slot<'s> {
    pub(super) class: ClassRef,
    /// What the syntax has before it.
    pub(super) gap: &'s str,
    pub(super) content: Content<'s>,
}

#[derive(Clone, Copy)]
pub(super) enum Content<'s> {
    Literal(&'s str),
    /// The name is that by which a `TwoOperandAliasConstraint` knows it.
    Operand(&'s str, DescriptionId),
}

/// Fills the next flat operands.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Step {
    /// With the `width` values of a slot.
    Render {
        slot: usize,
        width: usize,
    },
    /// With an earlier flat operand; without one, the next step fills it. LLVM names the step after
    /// the slots in `label`.
    Tie {
        repeat: Option<usize>,
        label: (usize, usize),
    },
    /// With a slot of its own, which the encoder compares with the flat operand `result`.
    TieToPart {
        result: usize,
        slot: usize,
        label: (usize, usize),
    },
    /// With the value that an operand has when the syntax leaves it out, if anything says which.
    /// LLVM names only the first part of a compound one.
    Omitted {
        value: Option<Fixed>,
        is_first: bool,
    },
    Fixed(Fixed),
}

/// The slot that some flat operands come from, and how many they are.
type Source = Option<(usize, usize)>;

pub(super) struct FormBuilder<'a, 'r> {
    pub(super) cx: Context<'a, 'r>,
    pub(super) lexicon: &'a Lexicon<'a>,
    /// The instruction or alias that has the syntax.
    pub(super) def: Record<'r>,
    pub(super) operands: &'a OperandList,
}

impl<'a, 'r> FormBuilder<'a, 'r> {
    pub(super) fn instruction<'s>(
        &self,
        words: &[Word<'s>],
        wanted: &mut Wanted<'r>,
    ) -> Result<Form<'s>>
    where
        'a: 's,
    {
        let (operands, mut form) = (self.operands, Form::default());
        let mut sources: Vec<Source> = vec![None; operands.flat.len()];
        let mut spelled_at = vec![None; operands.flat.len()];
        for &word in words {
            let Some(name) = self.add_literal(word, &mut form, wanted) else { continue };
            let pieces = self
                .pieces_named(name)?
                .ok_or_else(|| self.unknown(name, operands.names_hint()))?;
            for (number, (flat, description)) in pieces.into_iter().enumerate() {
                let (slot, supplied) = (form.slots.len(), self.supplied_by(flat.start));
                let name = &operands.declared[operands.owner_of(supplied)].name;
                form.slots.push(self.operand_slot(
                    if number == 0 { word.gap } else { ", " },
                    name,
                    description,
                    wanted,
                )?);
                spelled_at[flat.start].get_or_insert(slot);
                match sources[supplied] {
                    Some((first, _)) => form.equal.push((first, slot)),
                    None => sources[supplied] = Some((slot, flat.len())),
                }
            }
        }

        let source_of = |flat: usize| {
            let (start, (slot, width)) =
                (0..=flat).rev().find_map(|start| Some((start, sources[start]?)))?;
            (flat < start + width).then_some(slot)
        };
        for whole in &operands.declared {
            let own = whole.flat.start;
            let Some(result) = operands.tie_of(whole) else {
                self.add_untied(whole, &sources, &mut form.steps);
                continue;
            };
            let label = source_of(result).zip(spelled_at[own]).unwrap_or_default();
            form.steps.push(match sources[own] {
                Some((slot, _)) => Step::TieToPart { result, slot, label },
                None => Step::Tie { repeat: Some(result), label },
            });
        }
        Ok(form)
    }

    fn add_untied(&self, whole: &DeclaredOperand, sources: &[Source], steps: &mut Vec<Step>) {
        let mut flat = whole.flat.start;
        while flat < whole.flat.end {
            let (step, width) = match sources[flat] {
                Some((slot, width)) => (Step::Render { slot, width }, width),
                None => (
                    Step::Omitted {
                        value: self.implied(whole, flat),
                        is_first: flat == whole.flat.start,
                    },
                    1,
                ),
            };
            steps.push(step);
            flat += width;
        }
    }

    /// The only value that a flat operand can have, or else its default.
    fn implied(&self, whole: &DeclaredOperand, flat: usize) -> Option<Fixed> {
        let kind = if whole.flat.len() == 1 { whole.kind } else { self.operands.flat[flat].kind };
        match &self.cx.descriptions[self.cx.descriptions.of(kind)].values {
            Values::Numbers(numbers) => numbers.implied().map(Fixed::Immediate),
            Values::Registers(crate::RegisterConstraint::Class(class)) => {
                match self.cx.target.register_file.classes[*class].members[..] {
                    [only] => Some(Fixed::Register(Some(only))),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The flat operands that each slot for `name` reads, if the instruction has such an operand.
    fn pieces_named(&self, name: &str) -> Result<Option<Vec<Piece>>> {
        let (operands, descriptions) = (self.operands, self.cx.descriptions);
        let part = |flat: usize| (flat..flat + 1, descriptions.of(operands.flat[flat].kind));
        let found = match self.cx.is_strict() {
            true => operands.find(without_modifier(name)),
            false => operands.position(name).map(|whole| (whole, None)),
        };
        let Some((whole, only)) = found.map(|(whole, only)| (&operands.declared[whole], only))
        else {
            return Ok(None);
        };
        let description = descriptions.of(whole.kind);
        Ok(Some(match only {
            Some(only) => vec![part(whole.flat.start + only)],
            None if self.is_read_in_parts(description)? => whole.flat.clone().map(part).collect(),
            None => vec![(whole.flat.clone(), description)],
        }))
    }

    fn is_read_in_parts(&self, description: DescriptionId) -> Result<bool> {
        let description = &self.cx.descriptions[description];
        let has_hook = || {
            Ok(description.hooks.matcher.is_some()
                && is_parsed_whole(self.cx.records.record(description.record))?)
        };
        if matches!(description.values, Values::Parts(_)) {
            has_hook().map(|whole| !whole)
        } else {
            Ok(false)
        }
    }

    /// To write a tied operand is to write its result, unless that is only a part of an operand.
    fn supplied_by(&self, flat: usize) -> usize {
        let whole = |flat| &self.operands.declared[self.operands.owner_of(flat)];
        self.operands
            .tie_of(whole(flat))
            .filter(|&result| whole(result).flat.len() == 1)
            .unwrap_or(flat)
    }

    pub(super) fn alias<'s>(
        &self,
        alias: &'s InstAlias,
        words: &[Word<'s>],
        wanted: &mut Wanted<'r>,
    ) -> Result<Form<'s>> {
        let mut form = Form::default();
        // For each time that an operand is written: its name, and its slots.
        let mut written = Vec::<(&str, Range<usize>)>::new();
        for &word in words {
            let Some(name) = self.add_literal(word, &mut form, wanted) else { continue };
            let name = if self.cx.is_strict() { without_modifier(name) } else { name };
            let known = alias
                .arguments
                .iter()
                .filter_map(|one| one.named())
                .find(|&(other, _)| other == name);
            let (name, description) = known.ok_or_else(|| {
                self.unknown(name, "name it in the alias's instruction too".into())
            })?;
            let first = form.slots.len();
            match &self.cx.descriptions[description].values {
                Values::Parts(parts)
                    if self.cx.is_strict() && self.is_read_in_parts(description)? =>
                {
                    for (number, &part) in parts.iter().enumerate() {
                        form.slots.push(self.operand_slot(
                            if number == 0 { word.gap } else { ", " },
                            name,
                            part,
                            wanted,
                        )?);
                    }
                }
                _ => form.slots.push(self.operand_slot(word.gap, name, description, wanted)?),
            }
            if let Some((_, earlier)) = written.iter().find(|(other, _)| *other == name) {
                form.equal.extend(earlier.clone().zip(first..));
            }
            written.push((name, first..form.slots.len()));
        }
        self.add_alias_steps(alias, &written, &mut form)?;
        Ok(form)
    }

    fn add_alias_steps(
        &self,
        alias: &InstAlias,
        written: &[(&str, Range<usize>)],
        form: &mut Form,
    ) -> Result<()> {
        let places = |name: &str| {
            Vec::from_iter(
                written.iter().filter(|(other, _)| *other == name).map(|(_, slots)| slots.clone()),
            )
        };
        let name_at = |flat: usize| {
            Some(alias.arguments.iter().find(|one| one.flat.contains(&flat))?.named()?.0)
        };
        let first_slot = |name: &str| Some(places(name).first()?.start);
        // The names that the results of the ties so far come from.
        let mut tied = Vec::new();
        for whole in &self.operands.declared {
            let mut arguments = alias
                .arguments
                .iter()
                .filter(|one| whole.flat.contains(&one.flat.start))
                .peekable();
            if let Some(result) = self.operands.tie_of(whole) {
                let own = name_at(whole.flat.start).and_then(first_slot);
                let label = name_at(result).and_then(|name| {
                    tied.push(name);
                    let turn = tied.iter().filter(|&&other| other == name).count();
                    let source = first_slot(name)?;
                    form.equal.extend(own.filter(|&own| own != source).map(|own| (source, own)));
                    Some((
                        source,
                        own.or(places(name).get(turn).map(|slots| slots.start)).unwrap_or(source),
                    ))
                });
                form.steps.push(Step::Tie {
                    repeat: arguments.peek().is_none().then_some(result),
                    label: label.unwrap_or_default(),
                });
            }
            for argument in arguments {
                match &argument.value {
                    AliasValue::Fixed(value) => form.steps.push(Step::Fixed(value.clone())),
                    AliasValue::Operand { name, .. } => {
                        let slots = places(name).into_iter().next();
                        let slots = slots.ok_or_else(|| {
                            self.def.error(format!("the alias's syntax lacks `${name}`"))
                        })?;
                        let width = if slots.len() == 1 { argument.flat.len() } else { 1 };
                        form.steps.extend(slots.map(|slot| Step::Render { slot, width }));
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds the slot for a token or a register. For an operand, gives its name instead.
    fn add_literal<'s>(
        &self,
        word: Word<'s>,
        form: &mut Form<'s>,
        wanted: &mut Wanted<'r>,
    ) -> Option<&'s str> {
        let class = match self.lexicon.meaning(word) {
            Meaning::Operand(name) => return Some(name),
            Meaning::Token => wanted.token(word.text),
            Meaning::Register(register) => wanted.register(register),
        };
        form.slots.push(Slot { class, gap: word.gap, content: Content::Literal(word.text) });
        None
    }

    fn operand_slot<'s>(
        &self,
        gap: &'s str,
        name: &'s str,
        description: DescriptionId,
        wanted: &mut Wanted<'r>,
    ) -> Result<Slot<'s>> {
        let class = wanted.operand(
            self.cx.records.record(self.cx.descriptions[description].record),
            self.cx.target,
        )?;
        Ok(Slot { class, gap, content: Content::Operand(name, description) })
    }

    fn unknown(&self, name: &str, hint: String) -> Diagnostic {
        let error = self.def.error(format!("the syntax names `${name}`, which is not an operand"));
        match name.find(|c: char| !c.is_ascii_alphanumeric() && c != '_') {
            Some(end @ 1..) if !self.cx.is_strict() => error.help(format!(
                "a name runs on to the next separator; to end it sooner, write `${{{}}}`",
                &name[..end]
            )),
            _ => error.help(hint),
        }
    }
}

/// Only the printer's hook cares for the modifier in `${name:modifier}`.
fn without_modifier(name: &str) -> &str {
    name.split_once(':').map_or(name, |(name, _)| name)
}

impl Form<'_> {
    /// The shorter form that a `TwoOperandAliasConstraint` of `$left_out = $kept` allows.
    pub(super) fn two_operand(&self, constraint: &str) -> Option<Self> {
        let slot_of = |side: &str| {
            let name = side.trim().strip_prefix('$')?;
            self.slots
                .iter()
                .position(|slot| matches!(slot.content, Content::Operand(own, _) if own == name))
        };
        let (left_out, kept) = constraint.split_once('=')?;
        let (left_out, kept) = slot_of(left_out).zip(slot_of(kept)).filter(|(a, b)| a != b)?;
        let renumber = |slot: &mut usize| {
            let same = if *slot == left_out { kept } else { *slot };
            *slot = same - usize::from(same > left_out);
        };

        let mut short = self.clone();
        let gone = short.slots.remove(left_out);
        if let Some(next) = short.slots.get_mut(left_out).filter(|next| !next.gap.is_empty()) {
            next.gap = gone.gap;
        }
        for step in &mut short.steps {
            if let Step::Render { slot, .. } | Step::TieToPart { slot, .. } = step {
                renumber(slot);
            }
        }
        short.equal.iter_mut().for_each(|(a, b)| [a, b].into_iter().for_each(renumber));
        short.equal.retain(|(a, b)| a != b);
        Some(short)
    }
}
