//! Registers and register classes.

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_records::Diagnostic;
use tdgen_runtime::tables::{AltNameRow, ClassRow, RegisterRow, SubRegIndexRow};
use tdgen_target::{Register, RegisterClass, RegisterFile, RegisterId, Target};

use super::{
    Context, Failure, docs,
    items::{self, Constants},
    literal::{Emit, emit_rows},
    pool::{self, ListPool, RowPool, StringPool, fit, index, indices},
};

pub(crate) fn emit(cx: &Context) -> Result<TokenStream, Failure> {
    let (marker, file) = (cx.marker(), &cx.target.register_file);
    fit::<u16>(file.registers.len(), "registers")?;
    fit::<u16>(file.classes.len(), "register classes")?;
    fit::<u16>(file.sub_reg_indices.len(), "sub-register indices")?;
    fit::<u16>(file.name_styles.len(), "register name styles")?;

    let aliases = items::aliases(cx, &["NameStyle", "Register", "RegisterClass", "SubRegIndex"]);
    let constants = constants(file);
    let (registers, others) = (register_fields(file)?, index_and_style_fields(file));
    let classes = class_fields(cx.target)?;
    Ok(quote! {
        #aliases
        impl runtime::HasRegisters for #marker {
            const REGISTERS: &'static tables::RegisterTable = &TABLE;
        }
        #constants
        static TABLE: tables::RegisterTable = tables::RegisterTable { #registers #others #classes };
    })
}

fn constants(file: &RegisterFile) -> TokenStream {
    let registers =
        file.registers.iter().map(|register| (&*register.name, docs::syntax(&register.asm_name)));
    TokenStream::from_iter([
        Constants { module: "registers", ty: "Register", what: "registers" }.described(registers),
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
        let mut relatives = |others: &[RegisterId]| {
            let distance = |&other| index(other).wrapping_sub(index(id)).cast_signed();
            self.relatives.add(others.iter().map(distance).collect())
        };
        Ok(RegisterRow {
            parts: relatives(&register.parts)?,
            subs: relatives(&subs)?,
            supers: relatives(&register.super_registers)?,
            aliases: relatives(&register.aliases)?,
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
        row_of.push(rows.add(pools.row(id, register)?)?);
    }
    let row_of = row_of.emit();
    let names = pool::names(file.registers.iter().map(|register| &*register.name));
    let asm_names = pool::strings(file.registers.iter().map(|register| &*register.asm_name));
    let encodings = Vec::from_iter(file.registers.iter().map(|register| register.encoding)).emit();
    let Pools { relatives, index_lists, dwarf_lists, requirements, alt_name_lists, alt_names } =
        pools;
    Ok(quote! {
        names: #names,
        asm_names: #asm_names,
        encodings: #encodings,
        row_of: #row_of,
        registers: #rows,
        relatives: #relatives,
        index_lists: #index_lists,
        dwarf_lists: #dwarf_lists,
        requirements: #requirements,
        alt_name_lists: #alt_name_lists,
        alt_names: #alt_names,
    })
}

fn index_and_style_fields(file: &RegisterFile) -> TokenStream {
    let (styles, indices) = (file.name_styles.iter(), file.sub_reg_indices.iter());
    let style_names = pool::names(styles.clone().map(|style| &*style.name));
    let fallbacks = Vec::from_iter(styles.map(|style| style.fallback.map(index))).emit();
    let index_names = pool::names(indices.clone().map(|index| &*index.name));
    let rows = indices.map(|index| SubRegIndexRow { offset: index.offset, bits: index.size });
    let rows = Vec::from_iter(rows).emit();
    quote! {
        style_names: #style_names,
        style_fallbacks: #fallbacks,
        index_names: #index_names,
        indices: #rows,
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
        rows.push(ClassRow {
            first,
            set: member_sets.add(bit_set(&members, first))?,
            members: member_lists.add(members)?,
            widths: width_lists.add(widths(target, class))?,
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
    let sizes = target.subtargets.in_each_mode(&class.sizes);
    sizes.map(|size| size.map_or(0, |size| size.bits)).collect()
}

emit_rows! {
    AltNameRow { name, style }
    ClassRow { members, set, first, widths, allocatable }
    RegisterRow { parts, subs, sub_indices, supers, aliases, dwarf, alt_names, requirements, constant, artificial }
    SubRegIndexRow { offset, bits }
}
