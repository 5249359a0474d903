//! Text to instructions and back.
//!
//! Nothing decides what a line's operands are before its rows are known. The [`Matcher`] walks the
//! rows of a mnemonic, and each element of a row reads its own text: `scc` can be a register in one
//! place and a flag in another, and `(` a token or the start of an expression.

mod assembler;
mod buffer;
mod choice;
mod diagnosis;
mod edit;
mod element;
mod error;
mod expression;
mod furthest;
mod hooks;
mod input;
mod line;
mod matcher;
mod message;
mod modifiers;
mod names;
mod numbers;
mod open;
mod operand;
mod parser;
mod printer;
mod reading;
mod repair;
mod rows;
mod scan;
mod search;
mod suggestion;
mod symbols;
mod trail;
mod tuples;

pub use assembler::{Assembled, Assembler};
pub use error::{AsmError, AsmProblem, Expected, Repair};
pub use expression::{Operator, Terms};
pub use hooks::{MatchContext, MatchWith, PrintContext, PrintWith};
pub use matcher::{Matcher, Mismatch};
pub use numbers::parse_integer;
pub use open::{Candidate, Candidates, Encode, Hole};
pub use operand::ParsedOperand;
pub use printer::{HasPrinter, Printer};
pub use rows::{AsmVariant, Converter, HasMatcher, MatchClass, MatchRow, Mnemonic};
pub use symbols::Scope;
pub use tuples::Placement;
