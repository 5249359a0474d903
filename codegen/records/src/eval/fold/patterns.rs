//! `!match`, and the patterns that have been compiled.

use rustc_hash::FxHashMap;

use super::fault::{Fault, Folded, invalid, known};
use crate::pattern::Pattern;
use crate::store::{Store, Symbol, ValueId};

/// Once the compiled patterns take this much, they are all dropped.
const MOST_BYTES: usize = 128 << 20;

/// Compiling a pattern costs about one step for each this many bytes of the result.
const BYTES_PER_STEP: usize = 16;

#[derive(Default)]
pub(in crate::eval) struct Patterns {
    by_source: FxHashMap<Symbol, Pattern>,
    bytes: usize,
}

impl Patterns {
    pub(in crate::eval) fn compiled(
        &mut self,
        store: &mut Store,
        source: Symbol,
    ) -> Result<&Pattern, Fault> {
        if !self.by_source.contains_key(&source) {
            let pattern = Pattern::compile(store.bytes(source)).map_err(|cause| {
                let source = store.text(source);
                invalid(format!("`{source}` is not a valid regular expression: {cause}"))
            })?;
            store.meter.work(pattern.bytes() / BYTES_PER_STEP)?;
            if self.bytes > MOST_BYTES {
                *self = Patterns::default();
            }
            self.bytes += pattern.bytes();
            self.by_source.insert(source, pattern);
        }
        Ok(&self.by_source[&source])
    }

    pub(in crate::eval) fn matches(
        &mut self,
        store: &mut Store,
        text: ValueId,
        pattern: ValueId,
    ) -> Folded {
        let (text, pattern) = (known!(store.as_symbol(text)), known!(store.as_symbol(pattern)));
        store.meter.work(store.bytes(text).len().saturating_mul(store.bytes(pattern).len()) / 4)?;
        let pattern = self.compiled(store, pattern)?;
        let found = store.metered(|store, meter| pattern.is_match(store.bytes(text), meter))?;
        Ok(Some(ValueId::bit(found)))
    }
}
