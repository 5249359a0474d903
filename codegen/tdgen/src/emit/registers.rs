//! Registers and register classes.

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_records::Diagnostic;
use tdgen_runtime::tables::{AltNameRow, ClassRow, RegisterRow, SubRegRangeRow};
use tdgen_target::{Register, RegisterClass, RegisterFile, RegisterId, SubRegRange, Target};

use super::{
    Context, Failure, docs,
    items::{self, Constants},
    literal::{Emit, emit_rows},
    pool::{self, ListPool, RowPool, StringPool, index, indices},
};

pub(crate) fn emit(cx: &Context) -> Result<TokenStream, Failure> {
    let (marker, file) = (cx.marker(), &cx.target.register_file);
    let aliases = items::aliases(
        cx,
        &[
            "NameStyle",
            "Register",
            "RegisterByMode",
            "RegisterClass",
            "RegisterUnit",
            "SubRegIndex",
        ],
    );
    let constants = constants(file);
    let (registers, others) = (register_fields(file)?, style_fields(file));
    let (by_mode, classes) = (by_mode_fields(cx.target), class_fields(cx.target)?);
    Ok(quote! {
        #aliases
        impl runtime::HasRegisters for #marker {
            const REGISTERS: &'static tables::RegisterTable = &TABLE;
        }
        #constants
        static TABLE: tables::RegisterTable = tables::RegisterTable { #registers #others #by_mode #classes };
    })
}

fn constants(file: &RegisterFile) -> TokenStream {
    let registers =
        file.registers.iter().map(|register| (&*register.name, docs::syntax(&register.asm_name)));
    TokenStream::from_iter([
        Constants { module: "registers", ty: "Register", what: "registers" }.described(registers),
        Constants {
            module: "registers_by_mode",
            ty: "RegisterByMode",
            what: "registers that depend on the hardware mode",
        }
        .named(file.registers_by_mode.iter().map(|register| &*register.name)),
        Constants { module: "classes", ty: "RegisterClass", what: "register classes" }
            .named(file.classes.iter().map(|class| &*class.name)),
        Constants { module: "sub_registers", ty: "SubRegIndex", what: "sub-register indices" }
            .named(file.sub_reg_indices.iter().map(|index| &*index.name)),
        Constants { module: "name_styles", ty: "NameStyle", what: "styles of register name" }
            .named(file.name_styles.iter().map(|style| &*style.name)),
    ])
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

fn register_fields(file: &RegisterFile) -> Result<TokenStream, Diagnostic> {
    let (mut pools, mut rows) = (Pools::new(), RowPool::new("registers"));
    let mut row_of: Vec<u16> = Vec::new();
    for (id, register) in file.registers.iter_enumerated() {
        let row = pools.row(id, register).and_then(|row| rows.add(row));
        row_of.push(row.map_err(pool::at(register.span))?);
    }
    let row_of = row_of.emit();
    let names = pool::names(file.registers.iter().map(|register| &*register.name));
    let asm_names = pool::strings(file.registers.iter().map(|register| &*register.asm_name));
    let encodings = Vec::from_iter(file.registers.iter().map(|register| register.encoding)).emit();
    let roots =
        file.units.iter().map(|unit| [unit.root, unit.alias.unwrap_or(unit.root)].map(index));
    let unit_roots = Vec::from_iter(roots).emit();
    let Pools { relatives, index_lists, dwarf_lists, requirements, alt_name_lists, alt_names } =
        pools;
    Ok(quote! {
        names: #names,
        asm_names: #asm_names,
        encodings: #encodings,
        row_of: #row_of,
        registers: #rows,
        relatives: #relatives,
        unit_roots: #unit_roots,
        index_lists: #index_lists,
        dwarf_lists: #dwarf_lists,
        requirements: #requirements,
        alt_name_lists: #alt_name_lists,
        alt_names: #alt_names,
    })
}

fn style_fields(file: &RegisterFile) -> TokenStream {
    let styles = file.name_styles.iter();
    let names = pool::names(styles.clone().map(|style| &*style.name));
    let fallbacks = Vec::from_iter(styles.map(|style| style.fallback.map(index))).emit();
    quote!(style_names: #names, style_fallbacks: #fallbacks,)
}

/// The sub-register indices, and the registers that a mode selects.
fn by_mode_fields(target: &Target) -> TokenStream {
    let RegisterFile { sub_reg_indices, registers_by_mode, .. } = &target.register_file;
    let index_names = pool::names(sub_reg_indices.iter().map(|index| &*index.name));
    let ranges = pool::lists(sub_reg_indices.iter().map(|index| {
        let ranges = target.subtargets.hw_modes.indices().map(|mode| index.range_in(mode));
        Vec::from_iter(
            ranges.map(|SubRegRange { size, offset }| SubRegRangeRow { offset, bits: size }),
        )
    }));
    let selects = registers_by_mode.iter();
    let names = pool::names(selects.clone().map(|select| &*select.name));
    let by_mode = pool::lists(selects.map(|select| pool::in_each_mode(target, &select.registers)));
    quote! {
        index_names: #index_names,
        ranges: #ranges,
        by_mode_names: #names,
        by_mode: #by_mode,
    }
}

fn class_fields(target: &Target) -> Result<TokenStream, Diagnostic> {
    let classes = &target.register_file.classes;
    let mut member_lists = ListPool::new("register classes");
    let mut member_sets = ListPool::new("register classes");
    let mut width_lists = ListPool::new("register classes");
    let mut rows = Vec::new();
    for class in classes {
        let members = indices(&class.members);
        let first = members.iter().copied().min().unwrap_or(0);
        let blame = pool::at(class.span);
        rows.push(ClassRow {
            first,
            set: member_sets.add(bit_set(&members, first)).map_err(&blame)?,
            members: member_lists.add(members).map_err(&blame)?,
            widths: width_lists.add(widths(target, class)).map_err(&blame)?,
            allocatable: class.is_allocatable,
        });
    }
    let (names, rows) = (pool::names(classes.iter().map(|class| &*class.name)), rows.emit());
    Ok(quote! {
        class_names: #names,
        classes: #rows,
        member_lists: #member_lists,
        member_sets: #member_sets,
        width_lists: #width_lists,
    })
}

pub(super) fn bit_set(members: &[u16], first: u16) -> Vec<u8> {
    let mut bytes = Vec::new();
    for bit in members.iter().map(|member| usize::from(member - first)) {
        bytes.resize(bytes.len().max(bit / 8 + 1), 0);
        bytes[bit / 8] |= 1 << (bit % 8);
    }
    bytes
}

/// The class's width in every hardware mode.
fn widths(target: &Target, class: &RegisterClass) -> Vec<u32> {
    target.subtargets.hw_modes.indices().map(|mode| class.size_in(mode).bits).collect()
}

emit_rows! {
    AltNameRow { name, style }
    ClassRow { members, set, first, widths, allocatable }
    RegisterRow { parts, subs, sub_indices, supers, aliases, units, dwarf, alt_names, requirements, constant, artificial }
    SubRegRangeRow { offset, bits }
}
