//! What sets one assembler apart from another.

use tdgen_runtime::{DecodeWith, ExpandWith, HasDecoder, MatchWith, PrintWith, Processor};

use super::{Directive, Layout};

/// A target that has all the engines, with the hooks `H`.
pub trait Isa<H>: MatchWith<H> + PrintWith<H> + ExpandWith<H> + DecodeWith<H> + HasDecoder {}

impl<T, H> Isa<H> for T where
    T: MatchWith<H> + PrintWith<H> + ExpandWith<H> + DecodeWith<H> + HasDecoder
{
}

/// An assembler and disassembler for the target `T`, with its hooks `H`.
pub struct Program<T: Isa<H>, H> {
    /// The target.
    pub target: T,
    /// Its hooks. A target without any takes `()`.
    pub hooks: H,
    /// The name of the command.
    pub name: &'static str,
    /// The first line of its help.
    pub about: &'static str,
    /// What `--version` prints, if the command has that option.
    pub version: Option<&'static str>,
    /// The architectures that `--triple` may start with. If there are none, it is the target's name.
    pub architectures: &'static [&'static str],
    /// The processor when `--mcpu` is not given.
    pub default_processor: Option<Processor<T>>,
    /// How instructions are laid out.
    pub layout: Layout,
    /// Directives of its own. They come before those that the definitions declare, and the usual ones.
    pub directives: Vec<Directive<T, H>>,
    /// A note to follow the error for a mnemonic that is like none of the target's.
    pub unknown_mnemonic_note: Option<&'static str>,
    /// Whether a note that says where a refused line is valid may name this processor.
    pub is_named_in_notes: fn(Processor<T>) -> bool,
}

impl<T: Isa<H>, H> Program<T, H> {
    /// A program that lists as `llvm-mc` does, and knows only what the target's tables say.
    pub fn new(target: T, hooks: H) -> Self {
        Self {
            target,
            hooks,
            name: "mc",
            about: "Assembles and disassembles instructions",
            version: None,
            architectures: &[],
            default_processor: None,
            layout: Layout::Llvm,
            directives: Vec::new(),
            unknown_mnemonic_note: None,
            is_named_in_notes: |_| true,
        }
    }
}
