//! Random instructions, written from the model of `defs/amdgpu`.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use anyhow::{Error, Result};
use fastrand::Rng;
use tdgen::target::{
    Description, Descriptions, Dialect, FeatureId, Piece, PredicateId, Printing,
    RegisterConstraint, Target, Template,
};

use crate::llvm::Input;
use crate::regenerate;

/// Some of what an operand with a hook of its own takes in place of a register.
pub(super) const CONSTANTS: [&str; 10] =
    ["0", "1", "64", "-1", "-16", "0.5", "-4.0", "0x3f800000", "0xffffffff", "0.15915494"];

const ALU_WAITS: [&str; 3] =
    ["depctr_va_vcc(0)", "depctr_sa_sdst(0)", "depctr_va_vcc(0) depctr_sa_sdst(0)"];

/// AMDGPU, as far as writing its instructions goes.
pub(crate) struct Isa {
    pub(super) target: Target,
    pub(super) descriptions: Descriptions,
    printing: Printing,
    pub(super) dialect: Dialect,
    /// Aliases included.
    pub(super) mnemonics: BTreeSet<String>,
}

/// Writes instructions for one processor.
struct Writer<'a> {
    isa: &'a Isa,
    features: Vec<FeatureId>,
    rng: &'a mut Rng,
}

pub(crate) fn mnemonic(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or("")
}

/// Whether `line` is an atomic. Of any other instruction, only some forms are defined.
pub(crate) fn is_atomic(line: &str) -> bool {
    line.starts_with("ds_") || mnemonic(line).contains("_atomic_")
}

impl Isa {
    pub(crate) fn load() -> Result<Self> {
        let config = Input::own(regenerate::AMDGPU).config();
        let model = config.model(&config.load()?)?;
        let variant = model.matcher.map_err(Error::msg)?.variants.remove(0);
        let aliases = variant.mnemonic_aliases.into_iter().map(|alias| alias.from);
        Ok(Self {
            target: model.target,
            descriptions: model.descriptions,
            printing: model.printing.map_err(Error::msg)?,
            dialect: model.dialect,
            mnemonics: variant.rows.into_iter().map(|row| row.mnemonic).chain(aliases).collect(),
        })
    }

    pub(crate) fn processors(&self) -> impl Iterator<Item = &str> {
        self.target.subtargets.processors.iter().map(|processor| processor.name.as_str())
    }

    /// Whether `line` has one of our mnemonics.
    pub(crate) fn defines(&self, line: &str) -> bool {
        self.mnemonics.contains(mnemonic(line))
    }

    pub(crate) fn predates_gfx8(&self, processor: &str) -> bool {
        let key = |&feature: &FeatureId| self.target.subtargets.features[feature].key.as_str();
        self.features(processor).iter().map(key).any(|key| matches!(key, "gfx6" | "gfx7"))
    }

    fn features(&self, processor: &str) -> Vec<FeatureId> {
        let subtargets = &self.target.subtargets;
        let named = subtargets.processors.iter().find(|known| known.name == processor);
        subtargets.with_implied(named.map_or(&[], |named| &named.features))
    }

    /// Each instruction of `processor`, without its optional operands and with some. Where it must
    /// have one of several words, it gets each in turn, because a hook may accept only one.
    pub(crate) fn every_opcode(&self, processor: &str, rng: &mut Rng) -> Vec<String> {
        let mut writer = Writer { isa: self, features: self.features(processor), rng };
        let mut lines = Vec::new();
        for (opcode, template) in self.printing.writers[0].templates.iter_enumerated() {
            if template.head.is_empty()
                || !writer.meets(&self.target.instructions[opcode].predicates)
            {
                continue;
            }
            let declared = template.pieces.iter().filter_map(|piece| self.declared(piece));
            let choices = declared.filter(|&operand| !has_default(operand)).map(|operand| {
                BTreeSet::from_iter(operand.notation.spellings.iter().map(|word| word.value)).len()
            });
            for turn in 0..choices.max().unwrap_or(0).max(1) {
                lines.extend([false, true].map(|is_full| writer.line(template, turn, is_full)));
            }
        }
        lines
    }

    fn declared(&self, piece: &Piece) -> Option<&Description> {
        Some(&self.descriptions[piece.description]).filter(|operand| operand.notation.is_declared)
    }
}

fn has_default(operand: &Description) -> bool {
    operand.numbers().is_some_and(|numbers| numbers.default.is_some())
}

/// The range of an operand that may be written as a number.
pub(super) fn written_range(operand: &Description) -> Option<RangeInclusive<i64>> {
    let numbers = operand.numbers().filter(|_| operand.notation.takes_numbers)?;
    Some(numbers.min..=numbers.max)
}

/// `value` as the value of `operand`, with any one of its keys.
pub(super) fn keyed(operand: &Description, value: &str, rng: &mut Rng) -> String {
    let notation = &operand.notation;
    let key = rng.choice(&notation.keys).map(|key| format!("{key}{}", notation.after_key));
    format!("{}{value}{}", key.unwrap_or_default(), notation.after_value)
}

impl Writer<'_> {
    fn meets(&self, predicates: &[PredicateId]) -> bool {
        let has = |feature| self.features.contains(&feature);
        predicates.iter().all(|&id| self.isa.target.subtargets.predicates[id].condition.holds(&has))
    }

    fn line(&mut self, template: &Template, turn: usize, is_full: bool) -> String {
        // A wait has some of its counters, in any order, and never none.
        match mnemonic(&template.head) {
            "s_waitcnt" => return format!("s_waitcnt {}", self.counters()),
            "s_wait_alu" => return format!("s_wait_alu {}", ALU_WAITS[self.rng.usize(..3)]),
            _ => {}
        }
        let mut line = template.head.clone();
        for piece in &template.pieces {
            match self.isa.declared(piece) {
                Some(operand)
                    if operand.notation.separator.is_some() && !(is_full && self.rng.bool()) => {}
                Some(operand) => line += &self.declared(operand, turn),
                None if self.takes_literal(piece) && is_full => line += &self.literal(),
                None => line += self.register(piece),
            }
            line += &piece.after;
        }
        line
    }

    fn declared(&mut self, operand: &Description, turn: usize) -> String {
        let value = match (written_range(operand), operand.notation.spellings.as_slice()) {
            (Some(range), []) => self.number(&range),
            (_, words) if !has_default(operand) => words[turn % words.len()].text.clone(),
            (_, words) => words[self.rng.usize(..words.len())].text.clone(),
        };
        let separator = operand.notation.separator.as_deref().unwrap_or("");
        format!("{separator}{}", keyed(operand, &value, self.rng))
    }

    fn counters(&mut self) -> String {
        let count = self.rng.usize(1..=3);
        let names = self.rng.choose_multiple(["vmcnt", "expcnt", "lgkmcnt"], count);
        let counter = |name| format!("{name}({})", self.rng.u8(..64) >> self.rng.u8(..5));
        Vec::from_iter(names.into_iter().map(counter)).join(" ")
    }

    fn takes_literal(&self, piece: &Piece) -> bool {
        self.isa.descriptions[piece.description].name.ends_with("MoveSource")
    }

    fn literal(&mut self) -> String {
        self.number(&(i32::MIN.into()..=u32::MAX.into()))
    }

    fn number(&mut self, range: &RangeInclusive<i64>) -> String {
        let number = match self.rng.u8(..8) {
            0 => *range.start(),
            1 => *range.end(),
            _ => self.rng.i64(range.clone()),
        };
        let (sign, size) = (if number < 0 { "-" } else { "" }, number.unsigned_abs());
        match self.rng.u8(..16) {
            0..5 => format!("{sign}{size:#x}"),
            5 => format!("{sign}{size:#b}"),
            6 => format!("{sign}0{size:o}"),
            _ => number.to_string(),
        }
    }

    fn register(&mut self, piece: &Piece) -> &str {
        let target = &self.isa.target;
        let operand = &self.isa.descriptions[piece.description];
        let (Some(RegisterConstraint::Class(class)), false) =
            (operand.registers(), operand.hooks.encoder.is_some() && self.rng.bool())
        else {
            return CONSTANTS[self.rng.usize(..CONSTANTS.len())];
        };
        let members = &target.register_file.classes[*class].members;
        loop {
            let register =
                &target.register_file.registers[members[self.rng.usize(..members.len())]];
            if self.meets(&register.predicates) {
                return &register.asm_name;
            }
        }
    }
}
