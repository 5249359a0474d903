//! Cuts a syntax string into words, and keeps what stands between them.

use rustc_hash::FxHashMap;

use super::Variant;
use crate::{Prelude, RegisterFile, RegisterId};

/// A token, a register or an operand of a syntax string.
#[derive(Clone, Copy)]
pub(super) struct Word<'s> {
    pub(super) text: &'s str,
    /// The part of the syntax between the word before and this one.
    pub(super) gap: &'s str,
    shape: Shape,
    /// Whether it is no piece of a longer word, which it would have to be to name a register.
    stands_apart: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Tokenizing,
    Escaped,
    /// `${...}`.
    Braced,
    Run,
}

pub(super) enum Meaning<'s> {
    Token,
    Register(RegisterId),
    Operand(&'s str),
}

/// What a character does in a syntax string.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Ordinary,
    Break,
    Tokenizing,
    Separator,
    Backslash,
    Dollar,
}

/// One variant's rules for reading syntax strings.
pub(super) struct Lexicon<'a> {
    roles: [Role; 256],
    register_prefix: String,
    registers: FxHashMap<&'a str, RegisterId>,
    prelude: Prelude,
}

impl<'a> Lexicon<'a> {
    pub(super) fn new(variant: &Variant, file: &'a RegisterFile, prelude: Prelude) -> Self {
        let mut roles = [Role::Ordinary; 256];
        let weakest_first = [
            ("\\", Role::Backslash),
            ("$", Role::Dollar),
            (&variant.separator_characters, Role::Separator),
            (&variant.tokenizing_characters, Role::Tokenizing),
            (&variant.break_characters, Role::Break),
        ];
        for (characters, role) in weakest_first {
            characters
                .bytes()
                .filter(u8::is_ascii)
                .for_each(|byte| roles[usize::from(byte)] = role);
        }
        let named =
            file.registers.iter_enumerated().rev().filter(|(_, one)| !one.asm_name.is_empty());
        let registers = named.map(|(id, register)| (&*register.asm_name, id)).collect();
        Self { roles, register_prefix: variant.register_prefix.clone(), registers, prelude }
    }

    /// The words of `syntax`, and what is left after the last. `is_operand` knows its operands' names.
    pub(super) fn split<'s>(
        &self,
        mut syntax: &'s str,
        is_operand: impl Fn(&str) -> bool,
    ) -> (Vec<Word<'s>>, &'s str) {
        let mut words = Vec::<Word>::new();
        while let Some((start, end, shape)) = self.first_word(syntax, &is_operand) {
            let (gap, text, rest) = (&syntax[..start], &syntax[start..end], &syntax[end..]);
            let starts_apart = gap.bytes().any(|byte| self.role(byte) == Role::Separator)
                || words.last().is_none_or(|before| before.shape == Shape::Tokenizing);
            let runs_on = shape == Shape::Run
                && matches!(self.role_at(rest, 0), Some(Role::Break | Role::Backslash));
            words.push(Word { text, gap, shape, stands_apart: starts_apart && !runs_on });
            syntax = rest;
        }
        (words, syntax)
    }

    /// Where the first word of `syntax` starts and ends.
    fn first_word(
        &self,
        syntax: &str,
        is_operand: &impl Fn(&str) -> bool,
    ) -> Option<(usize, usize, Shape)> {
        let heads_run = |at| matches!(self.role_at(syntax, at), Some(Role::Ordinary | Role::Break));
        let mut at = 0;
        loop {
            let rest = &syntax[at..];
            return Some(match self.role_at(syntax, at)? {
                Role::Tokenizing => (at, at + 1, Shape::Tokenizing),
                Role::Backslash => {
                    (at + 1, at + 1 + rest[1..].chars().next()?.len_utf8(), Shape::Escaped)
                }
                Role::Ordinary | Role::Break => (at, self.run_end(syntax, at + 1), Shape::Run),
                Role::Dollar if rest.starts_with("${") && rest.contains('}') => {
                    (at, at + rest.find('}')? + 1, Shape::Braced)
                }
                // The printer takes `$$` for a dollar sign, whatever follows.
                Role::Dollar
                    if self.prelude == Prelude::Tdgen
                        && rest.starts_with("$$")
                        && !self.is_plain_after_dollar(syntax, at + 1) =>
                {
                    (at + 1, at + 2, Shape::Escaped)
                }
                Role::Dollar if heads_run(at + 1) => {
                    let run = &syntax[at..self.run_end(syntax, at + 2)];
                    (at, at + self.operand_length(run, is_operand), Shape::Run)
                }
                Role::Dollar | Role::Separator => {
                    at += 1;
                    continue;
                }
            });
        }
    }

    /// Whether the `$` at `at` starts a number or a register, and so cannot be taken for an operand.
    fn is_plain_after_dollar(&self, syntax: &str, at: usize) -> bool {
        let is_run = self.role_at(syntax, at + 1) == Some(Role::Ordinary);
        is_run && {
            let run = &syntax[at..self.run_end(syntax, at + 2)];
            run.as_bytes()[1].is_ascii_digit() || self.register(run).is_some()
        }
    }

    /// With LLVM's prelude, a name takes its whole run. With ours it ends where the printer ends it.
    fn operand_length(&self, run: &str, is_operand: &impl Fn(&str) -> bool) -> usize {
        let name = &run[1..];
        let length =
            name.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(name.len());
        let ends_sooner =
            self.prelude == Prelude::Tdgen && !is_operand(name) && is_operand(&name[..length]);
        if ends_sooner { 1 + length } else { run.len() }
    }

    fn run_end(&self, syntax: &str, from: usize) -> usize {
        (from..syntax.len())
            .find(|&at| self.role_at(syntax, at) != Some(Role::Ordinary))
            .unwrap_or(syntax.len())
    }

    fn role(&self, byte: u8) -> Role {
        self.roles[usize::from(byte)]
    }

    fn role_at(&self, syntax: &str, at: usize) -> Option<Role> {
        Some(match self.role(*syntax.as_bytes().get(at)?) {
            Role::Backslash if at + 1 == syntax.len() => Role::Ordinary,
            role => role,
        })
    }

    pub(super) fn meaning<'s>(&self, word: Word<'s>) -> Meaning<'s> {
        if let Some(register) = word.stands_apart.then(|| self.register(word.text)).flatten() {
            return Meaning::Register(register);
        }
        word.operand().map_or(Meaning::Token, Meaning::Operand)
    }

    fn register(&self, text: &str) -> Option<RegisterId> {
        let name = text.strip_prefix(&self.register_prefix)?;
        match self.register_prefix.is_empty() && name.bytes().any(|byte| byte.is_ascii_uppercase())
        {
            true => self.registers.get(&*name.to_ascii_lowercase()).copied(),
            false => self.registers.get(name).copied(),
        }
    }
}

impl<'s> Word<'s> {
    /// The name in `$name` or `${name}`.
    pub(super) fn operand(self) -> Option<&'s str> {
        let name = self.text.strip_prefix('$')?;
        name.starts_with(|c: char| !c.is_ascii_digit()).then(|| name.trim_matches(['{', '}']))
    }
}

/// What the printer writes for the part of a syntax string between two words.
pub(super) fn printed_gap(gap: &str) -> std::borrow::Cow<'_, str> {
    if !gap.contains(['$', '\\']) {
        return gap.into();
    }
    // A last `$` or backslash only makes the next word plain.
    gap.split("$$").map(|piece| piece.replace(['$', '\\'], "")).collect::<Vec<_>>().join("$").into()
}
