//! Operands whose syntax is declared with the classes of `tdgen/Syntax.td`.

use std::ops::RangeInclusive;

use tdgen_records::Record;

use crate::fields::{Fields, Result};

/// How an immediate operand is written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OperandSyntax {
    /// The words that may stand before its colon. The first is printed.
    pub keys: Vec<String>,
    /// The words that stand for values. A value prints as its first.
    pub spellings: Vec<Spelling>,
    /// The values that may be written as numbers.
    pub numbers: Option<RangeInclusive<i64>>,
    /// Whether numbers print in hexadecimal.
    pub is_hex: bool,
    /// Its value when none is given.
    pub default: Option<i64>,
    /// If it prints nothing for its default, what it prints before any other value.
    pub separator: Option<String>,
}

/// A word that stands for a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spelling {
    /// The word.
    pub text: String,
    /// The value.
    pub value: i64,
}

impl OperandSyntax {
    /// The syntax that an `Operand` or an `AsmOperandClass` declares, if it needs no hook.
    pub fn read(def: Record<'_>) -> Result<Option<Self>> {
        if def.name() == "ImmAsmOperand" {
            let numbers = Some(i64::MIN..=i64::MAX);
            return Ok(Some(Self { numbers, ..Self::default() }));
        }
        if !def.is_a("DeclaredOperand") {
            return Ok(None);
        }
        let min = def.optional("MinValue")?.unwrap_or(i64::MIN);
        let max = def.optional("MaxValue")?.unwrap_or(i64::MAX);
        let spellings = def.defs("Spellings")?.into_iter().map(Spelling::read);
        let syntax = Self {
            keys: def.get("Keys")?,
            spellings: spellings.collect::<Result<_>>()?,
            numbers: def.flag("TakesNumbers")?.then_some(min..=max),
            is_hex: def.flag("PrintsInHex")?,
            default: def.optional("DefaultValue")?,
            separator: def.flag("HidesDefault")?.then(|| def.get("Separator")).transpose()?,
        };
        match syntax.mistake(def.flag("IsOptional")?) {
            Some(mistake) => Err(def.error(format!("`{}` {mistake}", def.name()))),
            None => Ok(Some(syntax)),
        }
    }

    /// Whether the operand can have this value.
    pub(crate) fn allows(&self, value: i64) -> bool {
        self.numbers.as_ref().is_some_and(|numbers| numbers.contains(&value))
            || self.spellings.iter().any(|spelling| spelling.value == value)
            || self.default == Some(value)
    }

    /// Whether exactly the same texts are read as either.
    pub(crate) fn reads_like(&self, other: &Self) -> bool {
        self.numbers == other.numbers && self.keys == other.keys && self.words().eq(other.words())
    }

    /// The words that the assembler must know for it.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let spellings = self.spellings.iter().map(|spelling| &spelling.text);
        self.keys.iter().chain(spellings).map(String::as_str)
    }

    /// The end of a sentence about the def, if nothing could be written or printed for it.
    fn mistake(&self, is_optional: bool) -> Option<String> {
        let is_word = |word: &str| {
            !word.is_empty()
                && word.bytes().all(|b| b.is_ascii_alphanumeric() || b"_.".contains(&b))
        };
        let has_twin = |one: &&Spelling| {
            let mut others = self.spellings.iter();
            others.any(|other| other.text == one.text && other.value != one.value)
        };
        if let Some(word) = self.words().find(|word| !is_word(word)) {
            Some(format!("is spelled {word:?}, but a word has only letters, digits, `_` and `.`"))
        } else if let Some(spelling) = self.spellings.iter().find(has_twin) {
            Some(format!("gives `{}` two values", spelling.text))
        } else if self.spellings.is_empty() && self.numbers.as_ref().is_none_or(|n| n.is_empty()) {
            Some("allows no value at all".to_owned())
        } else if self.default.is_none() && (is_optional || self.separator.is_some()) {
            Some("may be left out, but has no default; derive it from `Optional<default>`".into())
        } else {
            None
        }
    }
}

impl Spelling {
    fn read(def: Record<'_>) -> Result<Self> {
        Ok(Self { text: def.get("Text")?, value: def.get("Value")? })
    }
}
