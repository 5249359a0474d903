//! Reading fields that only some preludes declare.

use std::fmt::Display;

use tdgen_records::{Dag, Diagnostic, FromValue, Record, Records};

use crate::ids::ByRecord;

pub(crate) type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// Our prelude and each release of LLVM's declare different fields. One that is missing reads like
/// one that is unset.
pub(crate) trait Fields<'r>: Copy {
    fn optional<T: FromValue<'r>>(self, field: &str) -> Result<Option<T>>;

    fn or_default<T: FromValue<'r> + Default>(self, field: &str) -> Result<T> {
        Ok(self.optional(field)?.unwrap_or_default())
    }

    fn flag(self, field: &str) -> Result<bool> {
        self.or_default(field)
    }

    fn text(self, field: &str) -> Result<&'r str> {
        self.or_default(field)
    }

    fn defs(self, field: &str) -> Result<Vec<Record<'r>>> {
        self.or_default(field)
    }

    /// A string field, unless it is empty.
    fn non_empty(self, field: &str) -> Result<Option<String>> {
        let text = self.text(field)?;
        Ok((!text.is_empty()).then(|| text.to_owned()))
    }

    /// The id of a def that this one refers to, which must be among `ids`.
    fn resolve<Id: Copy>(
        self,
        def: Record<'_>,
        ids: &ByRecord<Id>,
        expected: impl Display,
    ) -> Result<Id>;

    /// The ids of the defs that a field lists.
    fn resolve_all<Id: Copy>(
        self,
        field: &str,
        ids: &ByRecord<Id>,
        expected: &str,
    ) -> Result<Vec<Id>> {
        let defs = self.defs(field)?.into_iter();
        defs.map(|def| self.resolve(def, ids, expected)).collect()
    }
}

impl<'r> Fields<'r> for Record<'r> {
    fn optional<T: FromValue<'r>>(self, field: &str) -> Result<Option<T>> {
        self.field(field).map_or(Ok(None), |field| field.get())
    }

    fn resolve<Id: Copy>(
        self,
        def: Record<'_>,
        ids: &ByRecord<Id>,
        expected: impl Display,
    ) -> Result<Id> {
        let id = ids.get(&def.id()).copied();
        id.ok_or_else(|| self.error(format!("`{}` is not {expected}", def.name())))
    }
}

/// The def of a class that a target has no more than one of.
pub(crate) fn at_most_one<'r>(records: &'r Records, class: &str) -> Result<Option<Record<'r>>> {
    match records.defs_of(class)[..] {
        [first, second, ..] => Err(second
            .error(format!("more than one `{class}` is defined"))
            .note(first.span(), "this is another")),
        ref defs => Ok(defs.first().copied()),
    }
}

/// The class whose defs a mapping, a table or an enum is made of.
pub(crate) fn filter_class<'r>(records: &'r Records, def: Record<'r>) -> Result<Record<'r>> {
    let name: &str = def.get("FilterClass")?;
    records.class(name).ok_or_else(|| def.error(format!("there is no class `{name}`")))
}

/// The name of the def that a dag starts with; empty if it starts with anything else.
pub(crate) fn operator_name<'r>(dag: Dag<'r>) -> &'r str {
    dag.operator().get().map_or("", Record::name)
}
