//! Random instructions, written from the model of `defs/amdgpu`.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use anyhow::Result;
use fastrand::Rng;
use tdgen::target::{
    Dialect, FeatureId, Matcher, Opcode, OperandSyntax, Piece, PredicateId, Printing,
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
    pub(super) printing: Printing,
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
        let records = config.load()?;
        let target = config.model(&records)?;
        let variant = Matcher::read(&records, &target)?.variants.remove(0);
        let aliases = variant.mnemonic_aliases.into_iter().map(|alias| alias.from);
        Ok(Self {
            printing: Printing::read(&records, &target)?,
            dialect: Dialect::read(&records, &target)?,
            mnemonics: variant.rows.into_iter().map(|row| row.mnemonic).chain(aliases).collect(),
            target,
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
            let syntaxes = template.pieces.iter().filter_map(|piece| self.syntax(piece));
            let required = syntaxes.filter(|syntax| syntax.default.is_none());
            let choices = required
                .map(|syntax| BTreeSet::from_iter(syntax.spellings.iter().map(|s| s.value)).len());
            for turn in 0..choices.max().unwrap_or(0).max(1) {
                lines.extend(
                    [false, true].map(|is_full| writer.line(opcode, template, turn, is_full)),
                );
            }
        }
        lines
    }

    fn syntax(&self, piece: &Piece) -> Option<&OperandSyntax> {
        self.printing.styles[&piece.kind].syntax.as_ref()
    }
}

impl Writer<'_> {
    fn meets(&self, predicates: &[PredicateId]) -> bool {
        let has = |feature| self.features.contains(&feature);
        predicates.iter().all(|&id| self.isa.target.subtargets.predicates[id].condition.holds(&has))
    }

    fn line(&mut self, opcode: Opcode, template: &Template, turn: usize, is_full: bool) -> String {
        let mut line = template.head.clone();
        for piece in &template.pieces {
            match self.isa.syntax(piece) {
                Some(syntax) if syntax.separator.is_some() && !(is_full && self.rng.bool()) => {}
                Some(syntax) => line += &self.declared(syntax, turn),
                None if template.head.starts_with("s_waitcnt") => line += &self.counters(),
                None if template.head.starts_with("s_wait_alu") => line += ALU_WAITS[turn % 3],
                None if self.is_literal(opcode, piece) => line += &self.literal(),
                None => line += self.register(opcode, piece),
            }
            line += &piece.after;
        }
        line
    }

    fn declared(&mut self, syntax: &OperandSyntax, turn: usize) -> String {
        let key = self.rng.choice(&syntax.keys).map_or(String::new(), |key| format!("{key}:"));
        let value = match (&syntax.numbers, syntax.spellings.as_slice()) {
            (Some(range), []) => self.number(range),
            (_, words) if syntax.default.is_none() => words[turn % words.len()].text.clone(),
            (_, words) => words[self.rng.usize(..words.len())].text.clone(),
        };
        format!("{}{key}{value}", syntax.separator.as_deref().unwrap_or(""))
    }

    fn counters(&mut self) -> String {
        let count = self.rng.usize(1..=3);
        let names = self.rng.choose_multiple(["vmcnt", "expcnt", "lgkmcnt"], count);
        let counter = |name| format!("{name}({})", self.rng.u8(..64) >> self.rng.u8(..5));
        Vec::from_iter(names.into_iter().map(counter)).join(" ")
    }

    fn is_literal(&self, opcode: Opcode, piece: &Piece) -> bool {
        piece.operand > 0 && self.isa.target.instructions[opcode].name.contains("_LITERAL")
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

    fn register(&mut self, opcode: Opcode, piece: &Piece) -> &str {
        let target = &self.isa.target;
        let kind =
            &target.operand_kinds[target.instructions[opcode].operands.flat[piece.operand].kind];
        let (Some(RegisterConstraint::Class(class)), false) =
            (&kind.registers, kind.encoder_method.is_some() && self.rng.bool())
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
