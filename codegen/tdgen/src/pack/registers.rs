//! The table of registers and register classes.

use tdgen_records::Diagnostic;
use tdgen_runtime::tables::{AltNameRow, ClassRow, RegisterRow, RegisterTable, SubRegRangeRow};
use tdgen_target::{Register, RegisterFile, RegisterId, SubRegIndex, SubRegRange, Target};

use super::Storage;
use super::pool::{self, ListPool, RowPool, StringPool, index, indices};

pub(super) fn pack(target: &Target, storage: &Storage) -> Result<RegisterTable, Diagnostic> {
    let RegisterFile { registers, units, name_styles, sub_reg_indices, registers_by_mode, .. } =
        &target.register_file;
    let (mut pools, mut rows, mut row_of) = (Pools::new(), RowPool::new("registers"), Vec::new());
    for (id, register) in registers.iter_enumerated() {
        let row = pools.row(id, register).and_then(|row| rows.add(row));
        row_of.push(row.map_err(pool::at(register.span))?);
    }
    let ranges = |index: &SubRegIndex| {
        let ranges = target.subtargets.hw_modes.indices().map(|mode| index.range_in(mode));
        Vec::from_iter(
            ranges.map(|SubRegRange { size, offset }| SubRegRangeRow { offset, bits: size }),
        )
    };
    Ok(RegisterTable {
        names: storage.names(registers.iter().map(|register| &*register.name)),
        asm_names: storage.strings(registers.iter().map(|register| &*register.asm_name)),
        encodings: storage.slice(registers.iter().map(|register| register.encoding)),
        row_of: storage.slice(row_of),
        registers: rows.finish(storage),
        relatives: pools.relatives.finish(storage),
        unit_roots: storage.slice(
            units.iter().map(|unit| [unit.root, unit.alias.unwrap_or(unit.root)].map(index)),
        ),
        index_lists: pools.index_lists.finish(storage),
        dwarf_lists: pools.dwarf_lists.finish(storage),
        requirements: pools.requirements.finish(storage),
        alt_name_lists: pools.alt_name_lists.finish(storage),
        alt_names: storage.strings(pools.alt_names.iter()),
        style_names: storage.names(name_styles.iter().map(|style| &*style.name)),
        style_fallbacks: storage.slice(name_styles.iter().map(|style| style.fallback.map(index))),
        index_names: storage.names(sub_reg_indices.iter().map(|index| &*index.name)),
        ranges: storage.lists(sub_reg_indices.iter().map(ranges)),
        by_mode_names: storage.names(registers_by_mode.iter().map(|select| &*select.name)),
        by_mode: storage
            .lists(registers_by_mode.iter().map(|one| pool::in_each_mode(target, &one.registers))),
        ..classes(target, storage)?
    })
}

/// What the registers' rows refer to.
struct Pools<'a> {
    relatives: ListPool<i16>,
    index_lists: ListPool<u16>,
    dwarf_lists: ListPool<i32>,
    requirements: ListPool<u16>,
    alt_name_lists: ListPool<AltNameRow>,
    alt_names: StringPool<'a>,
}

impl<'a> Pools<'a> {
    fn new() -> Self {
        Self {
            relatives: ListPool::new("lists of related registers"),
            index_lists: ListPool::new("lists of sub-register indices"),
            dwarf_lists: ListPool::new("DWARF numbers"),
            requirements: ListPool::new("lists of predicates"),
            alt_name_lists: ListPool::new("alternative register names"),
            alt_names: StringPool::new("alternative register names"),
        }
    }

    fn row(&mut self, id: RegisterId, register: &'a Register) -> Result<RegisterRow, Diagnostic> {
        let mut alt_names = Vec::new();
        for alt in &register.alt_names {
            alt_names.push(AltNameRow {
                name: self.alt_names.add(&alt.name)?,
                style: alt.style.map(index),
            });
        }
        let (sub_indices, subs): (Vec<_>, Vec<_>) = register.sub_registers.iter().copied().unzip();
        let mut relatives = |others: Vec<u16>| {
            let distance = |other: u16| other.wrapping_sub(index(id)).cast_signed();
            self.relatives.add(others.into_iter().map(distance).collect())
        };
        Ok(RegisterRow {
            parts: relatives(indices(&register.parts))?,
            subs: relatives(indices(&subs))?,
            supers: relatives(indices(&register.super_registers))?,
            aliases: relatives(indices(&register.aliases))?,
            units: relatives(indices(&register.units))?,
            sub_indices: self.index_lists.add(indices(&sub_indices))?,
            dwarf: self.dwarf_lists.add(register.dwarf_numbers.clone())?,
            alt_names: self.alt_name_lists.add(alt_names)?,
            requirements: self.requirements.add(indices(&register.predicates))?,
            constant: register.is_constant,
            artificial: register.is_artificial,
        })
    }
}

/// The members of the table that describe classes.
fn classes(target: &Target, storage: &Storage) -> Result<RegisterTable, Diagnostic> {
    let classes = &target.register_file.classes;
    let mut member_lists = ListPool::new("register classes");
    let mut member_sets = ListPool::new("register classes");
    let mut width_lists = ListPool::new("register classes");
    let mut rows = Vec::new();
    for class in classes {
        let members = indices(&class.members);
        let (first, set) = pool::bit_set(&members);
        let widths = target.subtargets.hw_modes.indices().map(|mode| class.size_in(mode).bits);
        let blame = pool::at(class.span);
        rows.push(ClassRow {
            first,
            set: member_sets.add(set).map_err(&blame)?,
            members: member_lists.add(members).map_err(&blame)?,
            widths: width_lists.add(widths.collect()).map_err(&blame)?,
            allocatable: class.is_allocatable,
        });
    }
    Ok(RegisterTable {
        class_names: storage.names(classes.iter().map(|class| &*class.name)),
        classes: storage.slice(rows),
        member_lists: member_lists.finish(storage),
        member_sets: member_sets.finish(storage),
        width_lists: width_lists.finish(storage),
        ..RegisterTable::default()
    })
}
