//! Values and types as they appear in messages.

use super::Printer;
use crate::store::{Store, TypeId, ValueId};

/// How many bytes of a value a message shows.
const BRIEF_BYTES: usize = 120;

impl Store {
    pub(crate) fn printed(&self, print: impl FnOnce(&mut Printer<'_>)) -> String {
        let mut text = Vec::new();
        print(&mut Printer::new(self, &mut text));
        String::from_utf8_lossy(&text).into_owned()
    }

    pub(crate) fn type_name(&self, ty: TypeId) -> String {
        self.printed(|printer| printer.ty(ty))
    }

    /// All of a string's text, or the start of any other value.
    pub(crate) fn unquoted(&self, value: ValueId) -> String {
        match self.as_string(value) {
            Some((text, _)) => String::from_utf8_lossy(text).into_owned(),
            None => self.brief(value),
        }
    }

    /// All of a value, unless it has too many parts to print.
    pub(crate) fn in_full(&self, value: ValueId) -> String {
        match self.require_printable(value) {
            Ok(()) => self.printed(|printer| printer.value(value)),
            Err(_) => self.brief(value),
        }
    }

    /// The start of a value.
    pub(crate) fn brief(&self, value: ValueId) -> String {
        let mut text = Vec::new();
        Printer::bounded(self, &mut text, BRIEF_BYTES).value(value);
        if text.len() > BRIEF_BYTES {
            text.truncate(BRIEF_BYTES);
            text.extend_from_slice(b"...");
        }
        String::from_utf8_lossy(&text).into_owned()
    }

    /// A value with its type.
    pub(crate) fn describe_value(&self, value: ValueId) -> String {
        match self.type_of(value) {
            TypeId::NONE => "`?`".to_owned(),
            TypeId::ANY_RECORD => format!("the record `{}`, which has no class", self.brief(value)),
            ty => format!("`{}` of type `{}`", self.brief(value), self.type_name(ty)),
        }
    }
}
