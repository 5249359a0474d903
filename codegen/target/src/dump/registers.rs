//! Registers and their classes, as JSON.

use serde::ser::{Serialize, SerializeMap};

use super::{Array, names, object};
use crate::{RegisterClass, RegisterFile, RegisterId, Target};

pub(super) fn write<M: SerializeMap>(map: &mut M, target: &Target) -> Result<(), M::Error> {
    let file = &target.register_file;
    let ids = (0..file.registers.len()).map(RegisterId::new);
    let registers = ids.map(|id| register(file, id));
    map.serialize_entry("registers", &Array(registers))?;

    let indices = file
        .sub_reg_indices
        .iter()
        .map(|index| object! { name: &index.name, size: index.size, offset: index.offset });
    map.serialize_entry("sub_reg_indices", &Array(indices))?;

    let classes = file.classes.iter().map(|each| class(target, each));
    map.serialize_entry("register_classes", &Array(classes))
}

fn register(file: &RegisterFile, id: RegisterId) -> impl Serialize {
    let register = &file.registers[id];
    let alt_names = register.alt_names.iter().map(|alt| {
        object! { name: &alt.name, style: alt.style.map(|style| &file.name_styles[style].name) }
    });
    let sub_registers = register
        .sub_registers
        .iter()
        .map(|&(index, id)| (&file.sub_reg_indices[index].name, &file.registers[id].name));
    object! {
        name: &register.name,
        number: id.number(),
        asm_name: &register.asm_name,
        alt_names: Array(alt_names),
        encoding: register.encoding,
        dwarf_numbers: &register.dwarf_numbers,
        sub_registers: Array(sub_registers),
        super_registers: names!(file.registers, register.super_registers),
        aliases: names!(file.registers, register.aliases),
        artificial: register.is_artificial,
        constant: register.is_constant,
    }
}

fn class<'t>(target: &'t Target, class: &'t RegisterClass) -> impl Serialize {
    let sizes = class.sizes.iter().map(|&(mode, size)| {
        object! {
            mode: &target.subtargets.hw_modes[mode].name,
            bits: size.bits,
            spill_bits: size.spill_bits,
            spill_alignment: size.spill_alignment,
        }
    });
    object! {
        name: &class.name,
        members: names!(target.register_file.registers, class.members),
        value_types: &class.value_types,
        sizes: Array(sizes),
        copy_cost: class.copy_cost,
        allocatable: class.is_allocatable,
    }
}
