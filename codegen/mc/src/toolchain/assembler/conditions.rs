//! `.if` and its kin.

use super::arguments::{Arguments, Mistake};
use super::directives::folded;
use super::origins::Location;
use super::{Isa, Unit};
use crate::code::Definition;

#[derive(Default)]
pub(super) struct Conditions {
    open: Vec<Condition>,
    /// How many of those belong to the macros and files around the one that is being read.
    outer: usize,
}

struct Condition {
    location: Location,
    state: State,
    has_else: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// No branch has been taken yet.
    Waiting,
    Taking,
    /// No later branch will be.
    Over,
}

impl Conditions {
    /// Whether statements are assembled, and not skipped.
    #[inline]
    pub(super) fn all_hold(&self) -> bool {
        self.open.last().is_none_or(|last| last.state == State::Taking)
    }

    /// Starts a macro or a file, which cannot close the conditions that are open. Gives what
    /// [`leave`](Self::leave) needs.
    pub(super) fn enter(&mut self) -> usize {
        std::mem::replace(&mut self.outer, self.open.len())
    }

    /// Gives the first condition that the macro or the file has left open.
    pub(super) fn leave(&mut self, outer: usize) -> Option<Location> {
        self.open
            .drain(std::mem::replace(&mut self.outer, outer)..)
            .next()
            .map(|first| first.location)
    }
}

impl<T: Isa<H>, H: Clone> Unit<'_, '_, T, H> {
    /// Tells whether `name` is one of this file's directives.
    #[inline]
    pub(super) fn conditional(
        &mut self,
        name: &str,
        arguments: &mut Arguments,
        whole: &Arguments,
    ) -> Result<bool, Mistake> {
        if !matches!(name.as_bytes(), [b'.', b'i' | b'I' | b'e' | b'E', ..]) {
            return Ok(false);
        }
        let name = &*folded(name);
        let test = match name {
            ".endif" | ".else" | ".elseif" => {
                return self.next_branch(name, arguments, whole).map(|()| true);
            }
            _ if !is_test(name) => return Ok(false),
            test => test,
        };
        let is_live = self.conditions.all_hold();
        self.conditions.open.push(Condition {
            location: whole.location(),
            state: State::Over,
            has_else: false,
        });
        if is_live {
            self.decide(test, arguments)?;
        }
        Ok(true)
    }

    fn next_branch(
        &mut self,
        name: &str,
        arguments: &mut Arguments,
        whole: &Arguments,
    ) -> Result<(), Mistake> {
        let Conditions { open, outer } = &mut self.conditions;
        let last = open[*outer..]
            .last_mut()
            .ok_or_else(|| Mistake::new(whole.span(), "no `.if` is open"))?;
        if name == ".endif" {
            open.pop();
            return arguments.expect_end();
        } else if std::mem::replace(&mut last.has_else, name == ".else") {
            return Err(Mistake::new(whole.span(), "this comes after the `.else`"));
        }
        match (std::mem::replace(&mut last.state, State::Over), name) {
            (State::Waiting, ".else") => last.state = State::Taking,
            (State::Waiting, _) => self.decide(".if", arguments)?,
            _ => {}
        }
        if name == ".else" { arguments.expect_end() } else { Ok(()) }
    }

    /// After an error, no branch of the innermost condition is taken.
    fn decide(&mut self, test: &str, arguments: &mut Arguments) -> Result<(), Mistake> {
        let holds = self.holds(test, arguments)?;
        arguments.expect_end()?;
        if let Some(last) = self.conditions.open.last_mut() {
            last.state = if holds { State::Taking } else { State::Waiting };
        }
        Ok(())
    }

    fn holds(&mut self, test: &str, arguments: &mut Arguments) -> Result<bool, Mistake> {
        Ok(match test {
            ".ifdef" | ".ifndef" | ".ifnotdef" => {
                let table = self.target().program_table();
                let name = arguments.name(table).ok_or_else(|| arguments.expected("a symbol"))?;
                let definition =
                    self.names.find(name, table).map(|symbol| self.assembly.definition(symbol));
                matches!(definition, None | Some(Definition::Undefined)) != (test == ".ifdef")
            }
            ".ifb" | ".ifnb" => arguments.take_rest().is_empty() == (test == ".ifb"),
            ".ifc" | ".ifnc" => {
                let one = arguments.take_while(|c| c != ',').unwrap_or_default().trim_ascii_end();
                arguments.expect(',')?;
                (one == arguments.take_rest()) == (test == ".ifc")
            }
            ".ifeqs" | ".ifnes" => {
                let one = arguments.string()?;
                arguments.expect(',')?;
                (one == arguments.string()?) == (test == ".ifeqs")
            }
            ".ifeq" => self.number(arguments)? == 0,
            ".ifgt" => self.number(arguments)? > 0,
            ".ifge" => self.number(arguments)? >= 0,
            ".iflt" => self.number(arguments)? < 0,
            ".ifle" => self.number(arguments)? <= 0,
            _ => self.number(arguments)? != 0,
        })
    }
}

fn is_test(name: &str) -> bool {
    const ENDINGS: [&str; 16] = [
        "", "def", "ndef", "notdef", "b", "nb", "c", "nc", "eqs", "nes", "eq", "ne", "gt", "ge",
        "lt", "le",
    ];
    name.strip_prefix(".if").is_some_and(|ending| ENDINGS.contains(&ending))
}
