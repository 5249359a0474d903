//! A buffer of code with labels, for a JIT.

use alloc::{string::String, vec::Vec};
use core::{fmt, ops::Deref, panic::Location};

use tdgen_runtime::{
    EncodeError, ExpandWith, HasInstructions, Instruction, Opcode, Operand, Register, Subtarget,
};

use crate::code::{
    Assembly, Definition, Expr, Filler, Hole, Placement, Problem, SectionId, Symbol,
};

/// Where in the Rust source something was added.
type Caller = &'static Location<'static>;

/// Instructions, data and labels on their way to bytes. It needs `alloc`, and not `std`.
///
/// Each instruction takes its shortest form, and a branch grows until it reaches its label. A mistake
/// does not interrupt the calls: the first one is kept, with the line of Rust that made it, and
/// [`finish`](Self::finish) gives it.
///
/// The generated table `builder` wraps this in a type with a method for each instruction.
pub struct CodeBuffer<T: ExpandWith<H>, H = ()> {
    assembly: Assembly<T, H, Caller>,
    labels: Vec<Symbol>,
    mistake: Option<CodeError<T>>,
}

/// A place in the [`CodeBuffer`] that made it. It may be used before it is placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(Symbol);

/// What an operand that is a number may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Immediate {
    /// This number.
    Number(i64),
    /// The distance to a label, if the operand is a distance, and otherwise the label's address.
    Label(Label),
}

/// What any operand may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Argument<T> {
    /// A register or a number.
    Known(Operand<T>),
    /// As for [`Immediate::Label`].
    Label(Label),
}

impl<T: ExpandWith<H>, H: Clone> CodeBuffer<T, H> {
    /// An empty buffer for `subtarget`. A target without hooks takes `()` for them.
    pub fn new(subtarget: impl Into<Subtarget<T>>, hooks: H) -> Self {
        Self { assembly: Assembly::new(subtarget.into(), hooks), labels: Vec::new(), mistake: None }
    }

    /// A label that is not placed yet.
    pub fn label(&mut self) -> Label {
        let symbol = self.assembly.new_symbol(Definition::Undefined);
        self.labels.push(symbol);
        Label(symbol)
    }

    /// Puts `label` before the next instruction. That can be done once.
    #[track_caller]
    pub fn place(&mut self, Label(symbol): Label) {
        match self.assembly.try_definition(symbol) {
            Some(Definition::Undefined) => {
                self.assembly.define(symbol, Definition::Label(self.assembly.here()))
            }
            Some(_) => self.refuse(Cause::PlacedTwice),
            None => self.refuse(Cause::ForeignLabel),
        }
    }

    /// A new label, before the next instruction.
    pub fn here(&mut self) -> Label {
        let label = self.label();
        self.place(label);
        label
    }

    /// Adds an instruction with these operands, in the descriptor's order.
    #[inline]
    #[track_caller]
    pub fn emit(&mut self, opcode: Opcode<T>, arguments: &[Argument<T>]) {
        let known = arguments.iter().map(|argument| match *argument {
            Argument::Known(operand) => operand,
            Argument::Label(_) => Operand::Unset,
        });
        let Ok(instruction) = Instruction::from_operands(opcode, known) else {
            return self.refuse(Cause::TooManyOperands(opcode));
        };
        if arguments.iter().any(|argument| matches!(argument, Argument::Label(_))) {
            return self.emit_with_labels(&instruction, arguments);
        }
        let outcome = self.assembly.instruction(&instruction);
        self.note(outcome);
    }

    #[track_caller]
    fn emit_with_labels(&mut self, instruction: &Instruction<T>, arguments: &[Argument<T>]) {
        let origin = Location::caller();
        let labels =
            arguments.iter().enumerate().filter_map(|(operand, argument)| match *argument {
                Argument::Label(Label(symbol)) => Some((operand, symbol)),
                Argument::Known(_) => None,
            });
        if labels.clone().any(|(_, symbol)| self.assembly.try_definition(symbol).is_none()) {
            return self.refuse(Cause::ForeignLabel);
        }
        let choices = self.assembly.begin_choices();
        let hole = |(operand, symbol): (usize, Symbol)| Hole {
            operand,
            expr: symbol.into(),
            range: i64::MIN..=i64::MAX,
            origin,
        };
        self.assembly.add_choice(instruction, labels.map(hole));
        let outcome = self.assembly.end_choices(choices, origin);
        self.note(outcome);
    }

    /// Adds bytes as they are.
    #[track_caller]
    pub fn bytes(&mut self, bytes: &[u8]) {
        let outcome = self.assembly.bytes(bytes);
        self.note(outcome);
    }

    /// Adds a number or a label's address in `size` bytes, which is from 1 to 8.
    #[track_caller]
    pub fn data(&mut self, size: u8, value: impl Into<Immediate>) {
        let expr = match value.into() {
            _ if !(1..=8).contains(&size) => {
                return self.note(Err(Problem::OutOfRange(size.into(), 1..=8)));
            }
            Immediate::Label(Label(symbol)) if self.assembly.try_definition(symbol).is_none() => {
                return self.refuse(Cause::ForeignLabel);
            }
            Immediate::Label(Label(symbol)) => Expr::from(symbol),
            Immediate::Number(number) => number.into(),
        };
        let outcome = self.assembly.data(size, expr, Location::caller());
        self.note(outcome);
    }

    /// Pads the code with instructions that do nothing, up to an address that is a multiple of `alignment`.
    #[track_caller]
    pub fn align(&mut self, alignment: u32) {
        let filler =
            Filler::Align { alignment: alignment.max(1).into(), limit: u64::MAX, pattern: None };
        let outcome = self.assembly.filler(filler, Location::caller());
        self.note(outcome);
    }

    /// The bytes of the code, which is to lie at `address`. Code that takes only distances runs at any
    /// address that is as well aligned.
    ///
    /// # Errors
    /// With the first mistake that was made, or a label that is never placed or out of reach.
    pub fn finish(mut self, address: u64) -> Result<MachineCode, CodeError<T>> {
        let error = |problem, caller| CodeError { cause: Cause::Problem(problem), caller };
        self.mistake.take().map_or(Ok(()), Err)?;
        self.assembly
            .relax(Placement::Flat(address))
            .map_err(|(problem, caller)| error(problem, caller))?;
        let report =
            &mut |problem, caller, _| _ = self.mistake.get_or_insert(error(problem, caller));
        let bytes = self.assembly.emit(SectionId::FIRST, report).bytes;
        let offset = |&symbol| {
            Some(self.assembly.address(self.assembly.place_of(symbol)?).wrapping_sub(address)
                as usize)
        };
        let offsets = self.labels.iter().map(offset).collect();
        self.mistake.map_or(Ok(MachineCode { bytes, offsets }), Err)
    }

    #[inline]
    #[track_caller]
    fn note(&mut self, outcome: Result<(), Problem<T>>) {
        if let Err(problem) = outcome {
            self.refuse(Cause::Problem(problem));
        }
    }

    #[cold]
    #[track_caller]
    fn refuse(&mut self, cause: Cause<T>) {
        self.mistake.get_or_insert(CodeError { cause, caller: Location::caller() });
    }
}

/// Finished code. It dereferences to its bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MachineCode {
    bytes: Vec<u8>,
    offsets: Vec<Option<usize>>,
}

impl MachineCode {
    /// How far into the code `label` is, if it was placed.
    pub fn offset(&self, Label(symbol): Label) -> Option<usize> {
        *self.offsets.get(symbol.index())?
    }

    /// The bytes.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

impl Deref for MachineCode {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

/// Why a [`CodeBuffer`] gives no code. It prints with the line of Rust that is to blame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CodeError<T: HasInstructions> {
    cause: Cause<T>,
    caller: Caller,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Cause<T: HasInstructions> {
    Problem(Problem<T>),
    TooManyOperands(Opcode<T>),
    PlacedTwice,
    ForeignLabel,
}

impl<T: HasInstructions> CodeError<T> {
    /// The call that added what is wrong.
    pub fn caller(&self) -> &'static Location<'static> {
        self.caller
    }

    /// The encoder's refusal, if that is what is wrong.
    pub fn encode_error(&self) -> Option<EncodeError<T>> {
        match self.cause {
            Cause::Problem(Problem::Encode(error) | Problem::Unfit(_, error)) => Some(error),
            _ => None,
        }
    }
}

impl<T: HasInstructions> fmt::Display for CodeError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.caller)?;
        match &self.cause {
            Cause::Problem(Problem::NotANumber(_)) => f.write_str("this label is never placed"),
            Cause::Problem(problem) => {
                f.write_str(&problem.describe(|_| (String::from("this label"), true)))
            }
            Cause::TooManyOperands(opcode) => write!(f, "too many operands for {opcode}"),
            Cause::PlacedTwice => f.write_str("this label is placed already"),
            Cause::ForeignLabel => f.write_str("this label is of another buffer"),
        }
    }
}

impl<T: HasInstructions> core::error::Error for CodeError<T> {}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl From<$number> for Immediate {
            #[inline]
            fn from(number: $number) -> Self {
                Self::Number(number.into())
            }
        }

        impl<T> From<$number> for Argument<T> {
            #[inline]
            fn from(number: $number) -> Self {
                Self::Known(i64::from(number).into())
            }
        }
    )*};
}
numbers!(bool, i8, i16, i32, i64, u8, u16, u32);

impl From<Label> for Immediate {
    #[inline]
    fn from(label: Label) -> Self {
        Self::Label(label)
    }
}

impl<T> From<Immediate> for Argument<T> {
    #[inline]
    fn from(immediate: Immediate) -> Self {
        match immediate {
            Immediate::Number(number) => number.into(),
            Immediate::Label(label) => label.into(),
        }
    }
}

impl<T> From<Label> for Argument<T> {
    #[inline]
    fn from(label: Label) -> Self {
        Self::Label(label)
    }
}

impl<T> From<Operand<T>> for Argument<T> {
    #[inline]
    fn from(operand: Operand<T>) -> Self {
        Self::Known(operand)
    }
}

impl<T> From<Register<T>> for Argument<T> {
    #[inline]
    fn from(register: Register<T>) -> Self {
        Self::Known(register.into())
    }
}
