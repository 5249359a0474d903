//! Reads an enum.

use tdgen_records::Record;

use super::Enum;
use crate::fields::Result;
use crate::ids::{ByRecord, number};

/// What to make an enum of.
pub(super) struct EnumSource<'r> {
    pub(super) name: String,
    pub(super) defs: Vec<Record<'r>>,
    /// The field with a member's name. Without one, the def's name serves.
    pub(super) name_field: Option<&'r str>,
    /// The field with a member's value. Without one, the members are numbered by name.
    pub(super) value_field: Option<&'r str>,
}

impl EnumSource<'_> {
    /// The enum, and the index of each def's member.
    pub(super) fn read(self) -> Result<(Enum, ByRecord<usize>)> {
        let mut members = Vec::with_capacity(self.defs.len());
        for def in self.defs {
            let name = self.name_field.map_or(Ok(def.name()), |field| def.get(field))?;
            let value = self.value_field.map(|field| def.get::<i64>(field)).transpose()?;
            members.push((def, name, value));
        }
        if self.value_field.is_none() {
            members.sort_by_key(|&(_, name, _)| name);
        }

        let positions = number(members.iter().map(|(def, ..)| def));
        let members = (0..)
            .zip(members)
            .map(|(position, (_, name, value))| (name.to_owned(), value.unwrap_or(position)));
        Ok((Enum { name: self.name, members: members.collect() }, positions))
    }
}
