//! Interned byte strings, which serve as both names and string values.

use index_vec::IndexVec;

use super::Store;
use super::ids::id;
use super::interner::{Digest, Interner};
use super::slice::Slice;
use crate::limits::Limit;

id! {
    /// An interned string. TableGen's strings are bytes: `!substr` can split a character.
    Symbol
}

impl Symbol {
    /// `NAME`
    pub(crate) const NAME: Symbol = Symbol::at(0);
}

#[derive(Debug)]
pub(super) struct Symbols {
    pub bytes: Vec<u8>,
    pub slices: IndexVec<Symbol, Slice>,
    pub index: Interner<Symbol>,
    scratch: Vec<u8>,
}

impl Default for Symbols {
    fn default() -> Self {
        let (bytes, slices, index, scratch) = Default::default();
        let mut symbols = Symbols { bytes, slices, index, scratch };
        symbols.push(Digest::of(&b"NAME"[..]), b"NAME");
        symbols
    }
}

impl Symbols {
    #[inline]
    fn push(&mut self, digest: Digest, text: &[u8]) -> Symbol {
        let symbol = self.slices.push(Slice::append(&mut self.bytes, text));
        self.index.insert(digest, symbol);
        symbol
    }
}

impl Store {
    #[inline]
    pub(crate) fn symbol(&mut self, text: impl AsRef<[u8]>) -> Result<Symbol, Limit> {
        self.intern_bytes(text.as_ref())
    }

    pub(crate) fn concatenation(&mut self, first: Symbol, second: Symbol) -> Result<Symbol, Limit> {
        match (self.bytes(first), self.bytes(second)) {
            ([], _) => return Ok(second),
            (_, []) => return Ok(first),
            _ => {}
        }
        let mut text = std::mem::take(&mut self.symbols.scratch);
        text.clear();
        text.extend_from_slice(self.bytes(first));
        text.extend_from_slice(self.bytes(second));
        let joined = self.intern_bytes(&text);
        self.symbols.scratch = text;
        joined
    }

    fn intern_bytes(&mut self, text: &[u8]) -> Result<Symbol, Limit> {
        self.meter.scan(text.len())?;
        let digest = Digest::of(text);
        if let Some(known) = self.symbols.index.find(digest, |other| self.bytes(other) == text) {
            return Ok(known);
        }
        self.new_symbol(digest, text)
    }

    #[inline(never)]
    fn new_symbol(&mut self, digest: Digest, text: &[u8]) -> Result<Symbol, Limit> {
        Limit::StringLength.check(text.len())?;
        Limit::Values.check(self.symbols.slices.len())?;
        self.meter.allocate(text.len() + size_of::<Slice>() + Interner::<Symbol>::ENTRY_BYTES)?;
        Ok(self.symbols.push(digest, text))
    }

    pub(crate) fn find_symbol(&self, text: &str) -> Option<Symbol> {
        let text = text.as_bytes();
        self.symbols.index.find(Digest::of(text), |other| self.bytes(other) == text)
    }

    #[inline]
    pub(crate) fn bytes(&self, symbol: Symbol) -> &[u8] {
        self.symbols.slices[symbol].of(&self.symbols.bytes)
    }

    /// A name as text. One that `!substr` has cut inside a character ends before the cut.
    pub(crate) fn text(&self, symbol: Symbol) -> &str {
        let bytes = self.bytes(symbol);
        str::from_utf8(bytes)
            .unwrap_or_else(|_| bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid()))
    }
}
