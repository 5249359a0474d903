//! The layouts of records that have several parents.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::eval::report::Result;
use crate::limits::Meter;
use crate::store::{FieldInfo, Layout};

/// The union of two layouts.
pub(super) struct Merge {
    pub layout: Arc<Layout>,
    /// Where each field of the second one has gone.
    pub slots: Vec<usize>,
    /// Keeps the addresses in the key from being used again.
    _parts: [Arc<Layout>; 2],
}

/// Merges by the addresses of their parts, so that records with the same parents share a layout.
#[derive(Default)]
pub(super) struct Merges(FxHashMap<[*const Layout; 2], Rc<Merge>>);

impl Merge {
    fn new(first: &Arc<Layout>, second: &Arc<Layout>) -> Merge {
        let mut layout = Arc::clone(first);
        let place = |&field: &FieldInfo| {
            layout.slot(field.name).unwrap_or_else(|| {
                Arc::make_mut(&mut layout).push(field);
                layout.fields().len() - 1
            })
        };
        let slots = second.fields().iter().map(place).collect();
        Merge { layout, slots, _parts: [Arc::clone(first), Arc::clone(second)] }
    }
}

impl Merges {
    pub(super) fn merge(
        &mut self,
        meter: &mut Meter,
        first: &Arc<Layout>,
        second: &Arc<Layout>,
    ) -> Result<Rc<Merge>> {
        let key = [Arc::as_ptr(first), Arc::as_ptr(second)];
        if let Some(known) = self.0.get(&key) {
            return Ok(Rc::clone(known));
        }
        let merge = Rc::new(Merge::new(first, second));
        meter.allocate(merge.layout.fields().len() * Layout::FIELD_BYTES)?;
        self.0.insert(key, Rc::clone(&merge));
        Ok(merge)
    }
}
