//! Register units: the pieces of storage in which registers overlap.

use tdgen_records::Record;

use super::{RegisterFile, RegisterUnit};
use crate::fields::Result;
use crate::{RegisterId, limits};

impl RegisterFile {
    /// Makes the units that start at this register: one if it has no parts, and one for each pair of
    /// aliases. Registers must come in order, with their aliases linked.
    pub(super) fn add_own_units(&mut self, root: RegisterId, def: Record<'_>) -> Result<()> {
        let register = &self.registers[root];
        let later_aliases = register.aliases.iter().filter(|&&alias| alias > root);
        let own = register.parts.is_empty().then_some(None);
        for alias in Vec::from_iter(own.into_iter().chain(later_aliases.copied().map(Some))) {
            let unit = self.units.push(RegisterUnit { root, alias });
            for owner in [root].into_iter().chain(alias) {
                self.registers[owner].units.push(unit);
            }
        }
        limits::REGISTER_UNITS.check(self.units.len(), def)
    }
}
