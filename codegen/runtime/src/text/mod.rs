//! Text to instructions and back.
//!
//! A line is split into [`ParsedOperand`]s, which mean nothing yet. The [`Matcher`] then tries the
//! rows of its mnemonic in turn, and only a row's classes give the operands a meaning: `scc` can
//! be a register in one place and a flag in another.

mod assembler;
mod buffer;
mod classes;
mod diagnosis;
mod error;
mod hooks;
mod lexer;
mod matcher;
mod message;
mod numbers;
mod operand;
mod parser;
mod printer;
mod progress;
mod repair;
mod rows;
mod statement;
mod suggestion;
mod tuples;

pub use assembler::{Assembled, Assembler};
pub use classes::MatchClass;
pub use error::{AsmError, AsmProblem, Expected, Repair};
pub use hooks::{MatchContext, MatchWith, PrintContext, PrintWith};
pub use matcher::{Matcher, Mismatch};
pub use numbers::parse_integer;
pub use operand::ParsedOperand;
#[doc(hidden)]
pub use operand::Word;
pub use printer::{HasPrinter, Printer};
pub use rows::{AsmVariant, Converter, HasMatcher, MatchRow, Mnemonic};
pub use tuples::Placement;
