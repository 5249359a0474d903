//! Directives that a program adds in Rust.

use std::fmt::Display;

use tdgen_runtime::{Instruction, Register, Subtarget};

use super::arguments::{Arguments, Mistake};
use super::instructions::Encoding;
use super::{Isa, Unit};

/// A directive of one [`Program`](crate::Program).
pub struct Directive<T: Isa<H>, H> {
    /// Its name in lower case, with its dot.
    pub name: &'static str,
    /// Reads its arguments, and does what they say.
    pub run: fn(&mut DirectiveContext<T, H>) -> Result<Handling, Mistake>,
}

/// What is left to do after a [`Directive`] has run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handling {
    /// Nothing. It must have read all of its arguments.
    Done,
    /// The declared or usual directive of the same name runs too, on all of the arguments.
    PassOn,
}

/// The arguments of a [`Directive`], and the program that it is in.
pub struct DirectiveContext<'c, 'a, 's, T: Isa<H>, H> {
    unit: &'c mut Unit<'a, 's, T, H>,
    arguments: Arguments<'c>,
    /// Where the last thing that was read starts.
    last: usize,
}

#[allow(clippy::missing_errors_doc, reason = "each fails if what it reads or adds is wrong")]
impl<'c, T: Isa<H>, H: Clone> DirectiveContext<'c, '_, '_, T, H> {
    fn next(&mut self) -> &mut Arguments<'c> {
        self.last = self.arguments.position();
        &mut self.arguments
    }

    /// Whether all of the arguments have been read.
    pub fn is_done(&self) -> bool {
        self.arguments.is_done()
    }

    /// Takes `mark`, and tells whether it was next.
    pub fn eat(&mut self, mark: char) -> bool {
        self.arguments.eat(mark)
    }

    /// Takes `mark`, which must be next.
    pub fn expect(&mut self, mark: char) -> Result<(), Mistake> {
        self.arguments.expect(mark)
    }

    /// Takes the text up to the next comma or blank.
    pub fn word(&mut self) -> Option<&'c str> {
        self.next().word()
    }

    /// Takes a string in quotes.
    pub fn string(&mut self) -> Result<String, Mistake> {
        self.next().text()
    }

    /// Takes an expression whose value is known by now.
    pub fn number(&mut self) -> Result<i64, Mistake> {
        self.next();
        self.unit.number(&mut self.arguments)
    }

    /// Takes the name of a register.
    pub fn register(&mut self) -> Result<Register<T>, Mistake> {
        self.word()
            .and_then(|name| self.unit.register(name))
            .ok_or_else(|| self.mistake("expected a register"))
    }

    /// An error at the last thing that was taken.
    pub fn mistake(&self, message: impl Display) -> Mistake {
        Mistake::new(self.arguments.since(self.last), message)
    }

    /// The subtarget that is in force.
    pub fn subtarget(&self) -> Subtarget<T> {
        *self.unit.subtarget()
    }

    /// Makes the instructions that follow those of `subtarget`.
    pub fn set_subtarget(&mut self, subtarget: Subtarget<T>) -> Result<(), Mistake> {
        self.unit.use_subtarget(subtarget, self.arguments.since(self.last))
    }

    /// Adds bytes to the current section.
    pub fn bytes(&mut self, bytes: &[u8]) -> Result<(), Mistake> {
        self.unit.bytes(bytes, self.last, &self.arguments)
    }

    /// Adds an instruction, in its shortest form.
    pub fn instruction(&mut self, instruction: &Instruction<T>) -> Result<(), Mistake> {
        let encoded = Encoding::by(self.unit.assembly.engine())(instruction);
        let (_, encoding) = encoded.map_err(|error| self.mistake(error))?;
        self.unit.add_instruction(&encoding, self.arguments.since(self.last))
    }
}

impl<T: Isa<H>, H: Clone> Unit<'_, '_, T, H> {
    /// Tells whether one of the program's directives has done all that there is to do.
    pub(super) fn custom_directive(
        &mut self,
        name: &str,
        arguments: &mut Arguments,
    ) -> Result<bool, Mistake> {
        let directives = &self.selection.program.directives;
        let Some(directive) = directives.iter().find(|directive| directive.name == name) else {
            return Ok(false);
        };
        let mut context =
            DirectiveContext { unit: self, arguments: *arguments, last: arguments.position() };
        let is_done = (directive.run)(&mut context)? == Handling::Done;
        if is_done {
            arguments.advance(context.arguments.position() - arguments.position());
        }
        Ok(is_done)
    }
}
