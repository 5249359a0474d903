//! Reads an enum.

use tdgen_records::Record;

use super::Enum;
use crate::fields::Result;
use crate::ids::ByRecord;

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
        let mut members = Vec::new();
        for def in self.defs {
            let name = self.name_field.map_or(Ok(def.name()), |field| def.get(field))?;
            let value = self.value_field.map_or(Ok(0), |field| def.get(field))?;
            members.push((name, value, def));
        }
        if self.value_field.is_none() {
            members.sort_by_key(|&(name, ..)| name);
            members.iter_mut().zip(0..).for_each(|((_, value, _), number)| *value = number);
        }
        let indices = members.iter().map(|(.., def)| def.id()).zip(0..).collect();
        let members = members.into_iter().map(|(name, value, _)| (name.to_owned(), value));
        let result = Enum { name: self.name, members: members.collect() };
        Ok((result, indices))
    }
}
