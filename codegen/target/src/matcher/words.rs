//! Cuts a syntax string into the words that an assembler expects, in order.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Variant;
use crate::{RegisterFile, RegisterId};

#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub(super) text: &'a str,
    /// Whether it stands apart from its neighbours, as the name of a register must.
    stands_apart: bool,
}

pub(super) enum Meaning<'a> {
    Token(&'a str),
    Register(RegisterId),
    Operand(&'a str),
}

#[derive(Clone, Copy)]
enum Role {
    Plain,
    /// Starts a new word.
    Break,
    /// Is a word by itself.
    Alone,
    Separator,
}

/// One variant's rules for reading syntax strings.
pub(super) struct Lexicon<'a> {
    ascii_roles: [Role; 128],
    register_prefix: String,
    registers: FxHashMap<&'a str, RegisterId>,
}

impl<'a> Lexicon<'a> {
    pub(super) fn new(variant: &Variant, register_file: &'a RegisterFile) -> Self {
        #[expect(clippy::cast_possible_truncation, reason = "the table has 256 entries")]
        let role = |code: usize| match char::from(code as u8) {
            c if variant.break_characters.contains(c) => Role::Break,
            c if variant.tokenizing_characters.contains(c) => Role::Alone,
            c if variant.separator_characters.contains(c) => Role::Separator,
            _ => Role::Plain,
        };
        // Of registers with one name, the first is inserted last and wins.
        let registers = register_file.registers.iter_enumerated().rev();
        Self {
            ascii_roles: std::array::from_fn(role),
            register_prefix: variant.register_prefix.clone(),
            registers: registers.map(|(id, each)| (&*each.asm_name, id)).collect(),
        }
    }

    pub(super) fn split<'s>(&self, syntax: &'s str) -> Vec<Word<'s>> {
        let mut cutter = Cutter {
            syntax,
            words: Vec::with_capacity(16),
            start: 0,
            is_in_word: false,
            stands_apart: true,
        };
        let mut at = 0;
        while let Some(c) = syntax[at..].chars().next() {
            let role = self.ascii_roles.get(c as usize).unwrap_or(&Role::Plain);
            at = cutter.advance(at, c, *role);
        }
        cutter.end_word(syntax.len());
        cutter.words
    }

    pub(super) fn meaning<'s>(&self, word: Word<'s>) -> Meaning<'s> {
        if let Some(register) = word.stands_apart.then(|| self.register(word.text)).flatten() {
            return Meaning::Register(register);
        }
        let is_name = |name: &&str| name.starts_with(|c: char| !c.is_ascii_digit());
        match word.text.strip_prefix('$').filter(is_name) {
            Some(name) => Meaning::Operand(name.trim_matches(['{', '}'])),
            None => Meaning::Token(word.text),
        }
    }

    /// Names without a prefix may be written in upper case.
    fn register(&self, text: &str) -> Option<RegisterId> {
        let name = match &*self.register_prefix {
            "" if text.bytes().any(|byte| byte.is_ascii_uppercase()) => {
                Cow::Owned(text.to_ascii_lowercase())
            }
            prefix => Cow::Borrowed(text.strip_prefix(prefix)?),
        };
        self.registers.get(&*name).copied().filter(|_| !name.is_empty())
    }
}

struct Cutter<'s> {
    syntax: &'s str,
    words: Vec<Word<'s>>,
    start: usize,
    is_in_word: bool,
    stands_apart: bool,
}

impl Cutter<'_> {
    /// Deals with the character at `at`, and returns where to go on.
    fn advance(&mut self, at: usize, c: char, role: Role) -> usize {
        let next = at + c.len_utf8();
        let rest = &self.syntax[next..];
        match (role, c) {
            (Role::Break, _) => {
                self.end_joined_word(at);
                self.is_in_word = true;
            }
            (Role::Alone, _) => {
                self.add_whole(at, at..next);
                self.stands_apart = true;
            }
            (Role::Separator, _) => {
                self.end_word(at);
                (self.start, self.stands_apart) = (next, true);
            }
            (Role::Plain, '\\') if !rest.is_empty() => {
                self.end_joined_word(at);
                let escaped = rest.chars().next().map_or(0, char::len_utf8);
                return self.add_whole(at, next..next + escaped);
            }
            (Role::Plain, '$') => {
                if let Some(close) = rest.strip_prefix('{').and_then(|_| rest.find('}')) {
                    return self.add_whole(at, at..next + close + 1);
                }
                self.end_word(at);
                self.start = at;
            }
            (Role::Plain, _) => self.is_in_word = true,
        }
        next
    }

    fn end_word(&mut self, end: usize) {
        if std::mem::take(&mut self.is_in_word) {
            self.add(self.start..end);
        }
    }

    /// Ends a word that runs straight into the next.
    fn end_joined_word(&mut self, end: usize) {
        self.stands_apart &= !self.is_in_word;
        self.end_word(end);
    }

    /// Ends the current word at `at`, adds another, and returns where that ends.
    fn add_whole(&mut self, at: usize, word: Range<usize>) -> usize {
        self.end_word(at);
        self.add(word);
        self.start
    }

    fn add(&mut self, word: Range<usize>) {
        self.start = word.end;
        self.words.push(Word {
            text: &self.syntax[word],
            stands_apart: std::mem::take(&mut self.stands_apart),
        });
    }
}
