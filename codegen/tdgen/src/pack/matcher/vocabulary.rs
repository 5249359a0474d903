//! The words of the assembly language, and the rules for finding them in a line.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use rustc_hash::FxHashSet;
use tdgen_records::Diagnostic;
use tdgen_runtime::tables::{
    ByteSet, DialectRow, MatcherTable, NumberPrefixRow, VariantRow, WordRow,
};
use tdgen_target::{Matcher, Model, Variant};

use crate::pack::Storage;
use crate::pack::pool::{self, fit, position};

pub(super) struct Vocabulary<'a> {
    model: &'a Model,
    variants: &'a [Variant],
    words: IndexMap<String, Word, FxBuildHasher>,
    any_order: u16,
    name_characters: ByteSet,
    name_joints: ByteSet,
    longest_name: usize,
}

#[derive(Default)]
struct Word {
    row: WordRow,
    /// The registers that it names.
    registers: Vec<u16>,
}

impl<'a> Vocabulary<'a> {
    /// Starts with the words that may come in any order, so that a word's number is its rank.
    pub(super) fn new(model: &'a Model, matcher: &'a Matcher) -> Result<Self, Diagnostic> {
        let names = Vec::from_iter(names(model));
        let mut is_used = [false; 256];
        names
            .iter()
            .flat_map(|name| name.bytes())
            .for_each(|byte| is_used[usize::from(byte)] = true);
        let marks = (0..128)
            .filter(|&byte: &u8| byte.is_ascii_alphanumeric() || is_used[usize::from(byte)]);
        let mut vocabulary = Self {
            model,
            variants: &matcher.variants,
            words: IndexMap::default(),
            any_order: 0,
            name_characters: ByteSet::of(&String::from_iter(marks.map(char::from))),
            name_joints: joints(model, &names),
            longest_name: names.iter().map(|name| name.len()).max().unwrap_or(0),
        };
        for word in &model.dialect.any_order {
            vocabulary.add(word)?;
        }
        vocabulary.any_order = position(vocabulary.words.len());
        Ok(vocabulary)
    }

    pub(super) fn name_joints(&self) -> ByteSet {
        self.name_joints
    }

    pub(super) fn text(&self, word: u16) -> &str {
        self.words.get_index(word.into()).map_or("", |(text, _)| text)
    }

    pub(super) fn add(&mut self, word: &str) -> Result<u16, Diagnostic> {
        let index = self.words.get_index_of(word);
        let index =
            index.unwrap_or_else(|| self.words.insert_full(word.to_owned(), Word::default()).0);
        fit::<u16>(index + 1, "words").map(|count| count - 1)
    }

    /// Adds a word that a line is searched for. If it has marks, its first token tells of it.
    pub(super) fn add_name(&mut self, name: &str) -> Result<u16, Diagnostic> {
        for variant in self.variants {
            let length = name.bytes().take_while(|&byte| variant.is_word_byte(byte)).count().max(1);
            if length < name.len() {
                let stem = self.add(&name[..length])?;
                let row = &mut self.words[usize::from(stem)].row;
                row.longest = row.longest.max(position(name.len()));
            }
        }
        self.add(name)
    }

    pub(super) fn add_key(&mut self, key: &str, after_key: &str) -> Result<u16, Diagnostic> {
        let word = self.add_name(key)?;
        self.words[usize::from(word)].row.key_mark = after_key.trim().bytes().next().unwrap_or(0);
        Ok(word)
    }

    fn add_registers(&mut self) -> Result<(), Diagnostic> {
        for (id, register) in self.model.register_file.registers.iter_enumerated() {
            let names = register.alt_names.iter().map(|alt| &alt.name).chain([&register.asm_name]);
            for name in names.filter(|name| !name.is_empty()) {
                let folded = self.model.dialect.is_any_case.then(|| name.to_ascii_lowercase());
                for name in folded.iter().chain([name]) {
                    let word = self.add_name(name).map_err(pool::at(register.span))?;
                    let named = &mut self.words[usize::from(word)].registers;
                    if named.last() != Some(&pool::index(id)) {
                        named.push(pool::index(id));
                    }
                }
            }
        }
        Ok(())
    }

    /// `table` with the members that describe words.
    pub(super) fn finish(
        mut self,
        table: MatcherTable,
        storage: &Storage,
    ) -> Result<MatcherTable, Diagnostic> {
        let dialect = &self.model.dialect;
        if self.model.parsing.is_ok() {
            self.add_registers()?;
        }
        let negatable =
            dialect.negatable.iter().map(|word| self.add(word)).collect::<Result<Vec<_>, _>>()?;
        let prefixes = dialect.number_prefixes.iter();
        let variant = |variant: &Variant| {
            let in_words = (0..128).filter(|&byte| variant.is_word_byte(byte)).map(char::from);
            let register_prefix = storage.text(&variant.register_prefix);
            VariantRow {
                word_characters: ByteSet::of(&String::from_iter(in_words)),
                register_prefix,
            }
        };
        Ok(MatcherTable {
            words: storage.dictionary(self.words.keys().map(String::as_str)),
            word_rows: storage.slice(self.words.values().map(|word| word.row)),
            registers_of_word: storage
                .lists(self.words.values().map(|word| word.registers.iter().copied())),
            variants: storage.slice(self.variants.iter().map(variant)),
            dialect: DialectRow {
                comment_markers: storage.texts(&dialect.comment_markers),
                optional_commas: dialect.has_optional_commas,
                register_ranges: dialect.has_register_ranges,
                any_case: dialect.is_any_case,
                character_literals: dialect.has_character_literals,
                decimal_zeros: dialect.has_decimal_zeros,
                reserves_parentheses: dialect.reserves_parentheses,
                number_prefixes: storage.slice(prefixes.map(|(text, radix)| NumberPrefixRow {
                    text: storage.text(text),
                    radix: *radix,
                })),
                any_order: self.any_order,
                joiners: storage.texts(&dialect.joiners),
                negatable: storage.slice(negatable),
                negation_prefix: storage.text(&dialect.negation_prefix),
                encoding_suffixes: storage.texts(&dialect.encoding_suffixes),
                has_addresses: self.model.descriptions.all.iter().any(|one| {
                    crate::pack::reference(one) == tdgen_runtime::tables::Reference::Address
                }),
                has_keys: self.words.values().any(|word| word.row.key_mark == b':'),
                name_characters: self.name_characters,
                longest_name: self.longest_name,
            },
            ..table
        })
    }
}

/// The marks at which one of `names` goes on to be a longer one, as `.` does in `r0` and `r0.low`.
fn joints(model: &Model, names: &[&str]) -> ByteSet {
    let folded = FxHashSet::from_iter(names.iter().map(|name| name.to_ascii_lowercase()));
    let marks = folded.iter().flat_map(|name| {
        let marks = name.char_indices().filter(|(_, one)| one.is_ascii_punctuation());
        marks.filter(|&(at, _)| folded.contains(&name[..at])).map(|(_, mark)| mark)
    });
    ByteSet::of(&String::from_iter(marks.chain(model.dialect.has_register_ranges.then_some('['))))
}

/// The registers' names, the spellings and the keys, if the target's text is read.
fn names(model: &Model) -> impl Iterator<Item = &str> {
    let registers = model.register_file.registers.iter();
    let registers =
        registers.flat_map(|one| one.alt_names.iter().map(|alt| &alt.name).chain([&one.asm_name]));
    let notations = model.descriptions.all.iter().map(|description| &description.notation);
    let words = notations
        .flat_map(|notation| notation.spellings.iter().map(|one| &one.text).chain(&notation.keys));
    registers.chain(words).map(String::as_str).take_while(|_| model.parsing.is_ok())
}
