//! Owns the arrays that tables point into.
//!
//! The runtime reads tables through `&'static` references, since generated code has them as statics.
//! Tables that are made only to be checked and printed would have to be leaked to get such
//! references, and a library must not leak on each call. So they are lent instead, and the crate keeps
//! every reference private.

use std::any::Any;
use std::sync::{Mutex, PoisonError};

/// What it has kept lives until it is dropped. No reference to that may be used afterwards.
#[derive(Default)]
pub(crate) struct Storage(Mutex<Vec<Box<dyn Any + Send>>>);

impl Storage {
    pub(crate) fn slice<T: Send + 'static>(
        &self,
        items: impl IntoIterator<Item = T>,
    ) -> &'static [T] {
        let items = Vec::from_iter(items);
        let slice = std::ptr::from_ref(items.as_slice());
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(Box::new(items));
        // SAFETY: moving a vector does not move its elements, and nothing changes or frees them
        // before `self` is dropped. Each owner of a `Storage` uses its tables only while it has it,
        // or else leaks it.
        #[allow(unsafe_code)]
        unsafe {
            &*slice
        }
    }

    pub(crate) fn text(&self, text: impl Into<String>) -> &'static str {
        &self.slice([text.into()])[0]
    }

    pub(crate) fn texts(&self, texts: &[String]) -> &'static [&'static str] {
        self.slice(texts.iter().map(|text| self.text(text)))
    }
}
