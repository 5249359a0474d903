//! Registers and their classes, as JSON.

use serde::ser::{Serialize, SerializeMap};

use super::{Array, names, object};
use crate::{ByMode, HwModeId, RegisterClass, RegisterFile, RegisterId, SubRegIndex, Target};

pub(super) fn write<M: SerializeMap>(map: &mut M, target: &Target) -> Result<(), M::Error> {
    let file = &target.register_file;
    let ids = (0..file.registers.len()).map(RegisterId::new);
    let registers = ids.map(|id| register(file, id));
    map.serialize_entry("registers", &Array(registers))?;

    let name = |id: RegisterId| &file.registers[id].name;
    let units = file.units.iter().map(|unit| {
        object! { roots: Array([unit.root].into_iter().chain(unit.alias).map(name)) }
    });
    map.serialize_entry("register_units", &Array(units))?;

    let indices = file.sub_reg_indices.iter().map(|each| index(target, each));
    map.serialize_entry("sub_reg_indices", &Array(indices))?;

    let classes = file.classes.iter().map(|each| class(target, each));
    map.serialize_entry("register_classes", &Array(classes))?;

    let classes = file.classes_by_mode.iter().map(|each| {
        let classes = by_mode(target, &each.classes, |id| &file.classes[id].name);
        object! { name: &each.name, classes: classes }
    });
    map.serialize_entry("classes_by_mode", &Array(classes))?;

    let registers = file.registers_by_mode.iter().map(|each| {
        object! { name: &each.name, registers: by_mode(target, &each.registers, name) }
    });
    map.serialize_entry("registers_by_mode", &Array(registers))
}

/// Pairs of a mode's name and the name of its choice.
fn by_mode<'t, Id: Copy>(
    target: &'t Target,
    choices: &'t ByMode<Id>,
    name: impl Fn(Id) -> &'t String + Clone,
) -> impl Serialize {
    let modes = &target.subtargets.hw_modes;
    Array(choices.iter().map(move |(mode, &id)| (&modes[mode].name, name(id))))
}

fn index<'t>(target: &'t Target, index: &'t SubRegIndex) -> impl Serialize {
    let ranges = index.ranges.iter().map(|(mode, range)| {
        object! {
            mode: &target.subtargets.hw_modes[mode].name,
            size: range.size,
            offset: range.offset,
        }
    });
    let default = index.range_in(HwModeId::DEFAULT);
    object! { name: &index.name, size: default.size, offset: default.offset, ranges: Array(ranges) }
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
        units: Array(register.units.iter().map(|unit| unit.raw())),
        artificial: register.is_artificial,
        constant: register.is_constant,
    }
}

fn class<'t>(target: &'t Target, class: &'t RegisterClass) -> impl Serialize {
    let sizes = class.sizes.iter().map(|(mode, size)| {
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
