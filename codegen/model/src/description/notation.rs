//! How a number is written, as the classes of `tdgen/Syntax.td` declare it.

use rustc_hash::FxHashMap;
use tdgen_records::Record;

use super::Numbers;
use crate::fields::{Fields, Result};

/// How an operand that is a number is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notation {
    /// The words that may stand before its value. The first is printed.
    pub keys: Vec<String>,
    /// What stands between its key and its value.
    pub after_key: String,
    /// What stands after its value.
    pub after_value: String,
    /// The words that stand for values. A value prints as its first.
    pub spellings: Vec<Spelling>,
    /// Whether a value may be written as a number.
    pub takes_numbers: bool,
    /// Whether numbers print in hexadecimal.
    pub is_hex: bool,
    /// Whether it may be left out.
    pub is_optional: bool,
    /// If it prints nothing for its default, what it prints before any other value.
    pub separator: Option<String>,
    /// Whether the definitions declare any of this.
    pub is_declared: bool,
}

/// A word that stands for a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spelling {
    /// The word.
    pub text: String,
    /// The value.
    pub value: i64,
}

impl Spelling {
    pub(crate) fn read(def: Record<'_>) -> Result<Self> {
        Ok(Self { text: def.get("Text")?, value: def.get("Value")? })
    }
}

impl Notation {
    /// A number in decimal.
    pub(super) fn plain(is_optional: bool) -> Self {
        Self {
            keys: Vec::new(),
            after_key: String::new(),
            after_value: String::new(),
            spellings: Vec::new(),
            takes_numbers: true,
            is_hex: false,
            is_optional,
            separator: None,
            is_declared: false,
        }
    }

    /// The notation of a `DeclaredOperand` that takes these `numbers`.
    pub(super) fn read(def: Record<'_>, numbers: &Numbers) -> Result<Self> {
        let notation = Self {
            keys: def.get("Keys")?,
            after_key: def.get("TextAfterKey")?,
            after_value: def.get("TextAfterValue")?,
            spellings: def
                .defs("Spellings")?
                .into_iter()
                .map(Spelling::read)
                .collect::<Result<_>>()?,
            takes_numbers: def.flag("TakesNumbers")?,
            is_hex: def.flag("PrintsInHex")?,
            is_optional: def.flag("IsOptional")?,
            separator: def.flag("HidesDefault")?.then(|| def.get("Separator")).transpose()?,
            is_declared: true,
        };
        match notation.mistake(numbers) {
            Some(mistake) => Err(def.error(format!("`{}` {mistake}", def.name()))),
            None => Ok(notation),
        }
    }

    /// What it prints before its value.
    pub fn prefix(&self) -> String {
        let key = self.keys.first().map(|key| [key, &*self.after_key].concat());
        [self.separator.as_deref(), key.as_deref()].into_iter().flatten().collect()
    }

    /// Whether some text can be read as either.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let shares_key = self.keys.iter().any(|key| other.keys.contains(key));
        let shares_value = || {
            let words =
                rustc_hash::FxHashSet::from_iter(self.spellings.iter().map(|one| &one.text));
            self.takes_numbers && other.takes_numbers
                || other.spellings.iter().any(|one| words.contains(&one.text))
        };
        (shares_key || self.keys.is_empty() && other.keys.is_empty()) && shares_value()
    }

    /// The end of a sentence about the def, if it could not be written or read.
    fn mistake(&self, numbers: &Numbers) -> Option<String> {
        let is_word = |word: &str| !word.is_empty() && !word.contains(char::is_whitespace);
        let mut words = self.keys.iter().chain(self.spellings.iter().map(|one| &one.text));
        let mut values = FxHashMap::default();
        let mut has_twin =
            |one: &&Spelling| *values.entry(one.text.clone()).or_insert(one.value) != one.value;
        let ends_key = self.after_key.starts_with(|c: char| !c.is_alphanumeric() && c != '_');
        if let Some(word) = words.find(|word| !is_word(word)) {
            Some(format!("is spelled {word:?}, but a word is not empty and has no blank"))
        } else if let Some(spelling) = self.spellings.iter().find(&mut has_twin) {
            Some(format!("gives `{}` two values", spelling.text))
        } else if !self.keys.is_empty() && !ends_key {
            Some("has a `TextAfterKey` that does not start with a mark or a blank".to_owned())
        } else if self.spellings.is_empty() && !self.takes_numbers || numbers.bounds().is_none() {
            Some("allows no value at all".to_owned())
        } else if numbers.default.is_none() && (self.is_optional || self.separator.is_some()) {
            Some("may be left out, but has no default; derive it from `Optional<default>`".into())
        } else {
            None
        }
    }
}
