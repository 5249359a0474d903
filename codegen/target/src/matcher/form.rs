//! One way to write an instruction: the things to parse, and how they become its operands.

use rustc_hash::FxHashMap;
use tdgen_records::{Diagnostic, Record, Records};

use super::classes::{ClassRef, Wanted};
use super::words::Meaning;
use crate::aliases::is_parsed_whole;
use crate::encoding::is_placed;
use crate::fields::{Fields, Result};
use crate::{
    AliasArgument, AliasValue, DeclaredOperand, InstAlias, OperandKindId, OperandList, Prelude,
    RegisterId, Target,
};

#[derive(Clone)]
pub(super) struct Form<'a> {
    pub(super) slots: Vec<Slot<'a>>,
    pub(super) steps: Vec<Step>,
}

/// One thing to parse.
#[derive(Clone, Copy)]
pub(super) struct Slot<'a> {
    pub(super) class: ClassRef,
    /// The operand that the syntax names here; empty for a token or a fixed register.
    name: &'a str,
    /// The operand that it gives a value to: the same, or the result that it is tied to.
    supplies: &'a str,
    /// Which part of a compound operand it is.
    part: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Render {
        slot: usize,
        width: usize,
    },
    /// Repeats a flat operand, if one is given, and requires two slots to be equal.
    Tie {
        repeat: Option<usize>,
        slots: (usize, usize),
        /// The slots that LLVM names it after, which do not move when a slot is left out.
        label: (usize, usize),
    },
    /// Fills in an operand that the syntax leaves out.
    Zeros {
        width: usize,
    },
    Immediate(i64),
    Register(Option<RegisterId>),
}

pub(super) struct FormBuilder<'a, 'w, 'r> {
    records: &'r Records,
    target: &'a Target,
    wanted: &'w mut Wanted<'r>,
    /// The instruction or alias that has the syntax.
    def: Record<'r>,
    operands: &'a OperandList,
    form: Form<'a>,
    /// The slot that each flat operand so far was rendered from.
    sources: Vec<Option<usize>>,
}

impl<'a, 'w, 'r> FormBuilder<'a, 'w, 'r> {
    pub(super) fn new(
        records: &'r Records,
        target: &'a Target,
        wanted: &'w mut Wanted<'r>,
        def: Record<'r>,
        operands: &'a OperandList,
    ) -> Self {
        Self {
            records,
            target,
            wanted,
            def,
            operands,
            form: Form {
                slots: Vec::with_capacity(operands.flat.len()),
                steps: Vec::with_capacity(operands.flat.len()),
            },
            sources: Vec::with_capacity(operands.flat.len()),
        }
    }

    pub(super) fn instruction<'s>(
        mut self,
        words: impl Iterator<Item = Meaning<'s>>,
    ) -> Result<Form<'a>> {
        self.add_slots(words, Self::add_operand_slots)?;
        for whole in &self.operands.declared {
            let tie = self.operands.tie_of(whole);
            match (tie, self.form.supplier_of(&whole.name)) {
                (Some(tie), _) => {
                    let spelled = self.form.slots.iter().position(|slot| slot.name == whole.name);
                    let slots = self.source_of(tie).zip(spelled).unwrap_or_default();
                    self.add_step(Step::Tie { repeat: Some(tie), slots, label: slots });
                }
                (None, None) => {
                    self.check_left_out(whole)?;
                    self.add_step(Step::Zeros { width: whole.flat.len() });
                }
                (None, Some(slot)) if self.form.slots[slot].part.is_none() => {
                    let width = whole.flat.len();
                    self.add_step(Step::Render { slot, width });
                }
                (None, Some(first)) => {
                    for slot in first..first + whole.flat.len() {
                        self.add_step(Step::Render { slot, width: 1 });
                    }
                }
            }
        }
        Ok(self.form)
    }

    /// An operand that the syntax leaves out is assembled as 0, which must not pass for its value.
    fn check_left_out(&self, whole: &DeclaredOperand) -> Result<()> {
        let is_excused = self.target.prelude == Prelude::Llvm
            || !self.def.text("AsmMatchConverter")?.is_empty()
            || self.kind_def(whole.kind).optional("DefaultValue")? == Some(0_i64);
        let parts = self.operands.flat[whole.flat.clone()].iter().map(|part| &part.name);
        if is_excused || !parts.chain([&whole.name]).any(|name| is_placed(self.def, name)) {
            return Ok(());
        }
        let message = format!("the syntax leaves out `${}`, which has bits in `Inst`", whole.name);
        Err(self.def.error(message).help("write it in `AsmString`, or tie it to a result"))
    }

    pub(super) fn alias<'s>(
        mut self,
        alias: &'a InstAlias,
        words: impl Iterator<Item = Meaning<'s>>,
    ) -> Result<Form<'a>> {
        self.add_slots(words, |builder, name| builder.add_alias_slot(alias, name))?;
        // The last slot of each name that a step has accounted for.
        let mut last_used = FxHashMap::default();
        for (index, whole) in self.operands.declared.iter().enumerate() {
            let mut arguments =
                alias.arguments.iter().filter(|each| each.operand == index).peekable();
            if let Some(tie) = self.operands.tie_of(whole) {
                let step = self.alias_tie(tie, arguments.peek().copied(), &mut last_used)?;
                self.add_step(step);
            }
            for argument in arguments {
                let step = match &argument.value {
                    AliasValue::Immediate(value) => Step::Immediate(*value),
                    AliasValue::Register(register) => Step::Register(*register),
                    AliasValue::Operand { name, .. } => {
                        let slot = self.alias_slot(name, argument.part)?;
                        last_used.entry(&**name).or_insert(slot);
                        let width = argument.part.map_or(whole.flat.len(), |_| 1);
                        Step::Render { slot, width }
                    }
                };
                self.add_step(step);
            }
        }
        let mut slots = self.form.slots.iter().enumerate();
        match slots.find(|(at, slot)| last_used.get(slot.name).is_some_and(|last| at > last)) {
            Some((_, Slot { name, .. })) => Err(self
                .def
                .error(format!("`${name}` is written twice, but no tie makes the two equal"))),
            None => Ok(self.form),
        }
    }

    /// A tied operand that the alias leaves out repeats the result, and must equal any second
    /// spelling of it. One that the alias gives must only equal the result.
    fn alias_tie(
        &self,
        tie: usize,
        given: Option<&AliasArgument>,
        last_used: &mut FxHashMap<&'a str, usize>,
    ) -> Result<Step> {
        let mut slots = (0, 0);
        if let Some(first) = self.source_of(tie) {
            let name = self.form.slots[first].name;
            let last = last_used.entry(name).or_insert(first);
            let mut later = *last + 1..self.form.slots.len();
            let second = later.find(|&slot| self.form.slots[slot].name == name);
            *last = second.unwrap_or(*last);
            slots = (first, second.unwrap_or(first));
            if let Some(given @ AliasArgument { value: AliasValue::Operand { name, .. }, .. }) =
                given
            {
                slots.1 = self.alias_slot(name, given.part)?;
            }
        }
        Ok(Step::Tie { repeat: given.is_none().then_some(tie), slots, label: slots })
    }

    fn alias_slot(&self, name: &str, part: Option<usize>) -> Result<usize> {
        let mut slots = self.form.slots.iter();
        let slot = slots.position(|slot| slot.name == name && slot.part == part);
        slot.ok_or_else(|| self.def.error(format!("the alias's syntax lacks `${name}`")))
    }

    fn add_slots<'s>(
        &mut self,
        words: impl Iterator<Item = Meaning<'s>>,
        add_operand: impl Fn(&mut Self, &str) -> Result<()>,
    ) -> Result<()> {
        for word in words {
            let class = match word {
                Meaning::Token(text) => self.wanted.token(text),
                Meaning::Register(register) => self.wanted.register(register),
                Meaning::Operand(name) => {
                    add_operand(self, name)?;
                    continue;
                }
            };
            self.form.slots.push(Slot { class, name: "", supplies: "", part: None });
        }
        Ok(())
    }

    fn add_operand_slots(&mut self, name: &str) -> Result<()> {
        let operands = self.operands;
        let unknown = || self.unknown(name, operands.names_hint());
        let whole = &operands.declared[operands.position(name).ok_or_else(unknown)?];
        let result = operands.tie_of(whole).map(|tie| &operands.declared[operands.owner_of(tie)]);
        let supplies = &result.filter(|result| result.flat.len() == 1).unwrap_or(whole).name;

        let whole_kind = self.kind_def(whole.kind);
        let mut add = |kind, part| {
            let class = self.wanted.operand(self.kind_def(kind), self.target)?;
            self.form.slots.push(Slot { class, name: &whole.name, supplies, part });
            Ok(())
        };
        if whole.flat.len() == 1 || is_parsed_whole(whole_kind)? {
            return add(whole.kind, None);
        }
        let mut parts = operands.flat[whole.flat.clone()].iter().enumerate();
        parts.try_for_each(|(index, part)| add(part.kind, Some(index)))
    }

    fn kind_def(&self, kind: OperandKindId) -> Record<'r> {
        self.records.record(self.target.operand_kinds[kind].record)
    }

    fn add_alias_slot(&mut self, alias: &'a InstAlias, wanted: &str) -> Result<()> {
        let found = alias.arguments.iter().find_map(|each| match &each.value {
            AliasValue::Operand { name, kind } if name == wanted => Some((name, *kind, each.part)),
            _ => None,
        });
        let (name, kind, part) = found
            .ok_or_else(|| self.unknown(wanted, "name it in the alias's instruction too".into()))?;
        let class = self.wanted.operand(self.records.record(kind), self.target)?;
        self.form.slots.push(Slot { class, name, supplies: name, part });
        Ok(())
    }

    fn unknown(&self, name: &str, hint: String) -> Diagnostic {
        let error = self.def.error(format!("the syntax names `${name}`, which is not an operand"));
        match name.split_once(|c: char| !c.is_ascii_alphanumeric() && c != '_') {
            Some((start, _)) if !start.is_empty() => error.help(format!(
                "a name runs on to the next separator; to end it sooner, write `${{{start}}}`"
            )),
            _ => error.help(hint),
        }
    }

    fn add_step(&mut self, step: Step) {
        let (source, width) = match step {
            Step::Render { slot, width } => (Some(slot), width),
            Step::Zeros { width } => (None, width),
            Step::Tie { repeat: None, .. } => (None, 0),
            _ => (None, 1),
        };
        self.sources.extend(std::iter::repeat_n(source, width));
        self.form.steps.push(step);
    }

    fn source_of(&self, flat: usize) -> Option<usize> {
        self.sources.get(flat).copied().flatten()
    }
}

impl Form<'_> {
    fn supplier_of(&self, operand: &str) -> Option<usize> {
        self.slots.iter().position(|slot| slot.supplies == operand)
    }

    /// The shorter form that a `TwoOperandAliasConstraint` of `$left_out = $kept` allows.
    pub(super) fn two_operand(&self, constraint: &str) -> Option<Self> {
        let slot = |name: &str| self.supplier_of(name.trim().strip_prefix('$')?);
        let (left_out, kept) = constraint.split_once('=')?;
        let (left_out, kept) = (slot(left_out)?, slot(kept)?);
        let mut form = self.clone();
        form.slots.remove(left_out);
        let moved = |slot: usize| {
            let source = if slot == left_out { kept } else { slot };
            source - usize::from(source > left_out)
        };
        for step in &mut form.steps {
            match step {
                Step::Render { slot, .. } => *slot = moved(*slot),
                Step::Tie { slots, .. } => *slots = (moved(slots.0), moved(slots.1)),
                Step::Zeros { .. } | Step::Immediate(_) | Step::Register(_) => {}
            }
        }
        (left_out != kept).then_some(form)
    }
}
