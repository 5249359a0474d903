//! Reads the classes and the registers that a hardware mode selects.

use tdgen_records::{Record, Records};

use super::{ClassByMode, RegisterByMode, RegisterFile};
use crate::fields::{Fields, Result};
use crate::ids::number;
use crate::{Mistakes, RegisterConstraint, Subtargets, limits};

impl RegisterFile {
    pub(super) fn add_choices_by_mode(
        &mut self,
        records: &Records,
        subtargets: &Subtargets,
    ) -> Result<(), Mistakes> {
        let classes = records.defs_of("RegClassByHwMode").into_iter();
        self.classes_by_mode =
            Mistakes::gather(classes.map(|def| self.read_class_by_mode(def, subtargets)))?;

        let defs = records.defs_of("RegisterByHwMode");
        limits::REGISTERS_BY_MODE.check_defs(&defs)?;
        self.registers_by_mode =
            Mistakes::gather(defs.iter().map(|&def| self.read_register_by_mode(def, subtargets)))?;
        self.register_by_mode_positions = number(&defs);
        Ok(())
    }

    pub(crate) fn read_class_by_mode(
        &self,
        def: Record<'_>,
        subtargets: &Subtargets,
    ) -> Result<ClassByMode> {
        let class = |class| def.resolve(class, &self.class_ids, "a register class");
        Ok(ClassByMode { name: def.name().to_owned(), classes: subtargets.by_mode(def, class)? })
    }

    fn read_register_by_mode(
        &self,
        def: Record<'_>,
        subtargets: &Subtargets,
    ) -> Result<RegisterByMode> {
        let register = |register| def.resolve(register, &self.register_ids, "a register");
        let registers = subtargets.by_mode(def, register)?;
        let allowed = match def.optional("RegClass")? {
            Some(class) => RegisterConstraint::read(class, self, subtargets)?,
            None => None,
        };
        for (mode, register) in registers.iter() {
            let class = allowed.as_ref().and_then(|allowed| allowed.class_in(mode));
            if let Some(class) = class.map(|class| &self.classes[class])
                && !class.members.contains(register)
            {
                let (register, mode) = (&self.registers[*register], &subtargets.hw_modes[mode]);
                return Err(def.error(format!(
                    "`{}` is not in `{}`, the class in mode `{}`",
                    register.name, class.name, mode.name
                )));
            }
        }
        Ok(RegisterByMode { name: def.name().to_owned(), registers })
    }
}
