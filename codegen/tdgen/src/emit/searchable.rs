//! The tables and enums that the definitions declare for themselves.
//!
//! A row is just its number, and each of its methods reads one column. That needs no padding and
//! no relocations, and the linker drops the columns that nobody reads.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use rustc_hash::FxHashMap;
use tdgen_records::Diagnostic;
use tdgen_target::{
    Cell, ColumnType, Enum, EnumId, IndexVec, SearchIndex, SearchableTables, Table,
};

use super::{
    Context, Module, docs,
    literal::Emit,
    names::{self, Case, Scope},
};
use crate::pack::{
    Storage,
    pool::{self, StringPool},
};

pub(super) fn module(cx: &Context) -> Result<Module, Diagnostic> {
    let SearchableTables { enums, tables } = &cx.model.searchable;
    let mut types = names::type_scope();
    let enum_types = types.names(enums.iter().map(|declared| &*declared.name), Case::Camel);
    let mut items: TokenStream =
        enums.iter().zip(&enum_types).map(|(declared, ty)| enumeration(declared, ty)).collect();

    let (enum_types, mut functions) = (IndexVec::from_vec(enum_types), Scope::default());
    let mut sharers = FxHashMap::<&str, usize>::default();
    tables.iter().for_each(|table| *sharers.entry(&table.row_type).or_default() += 1);
    for table in tables {
        // Tables may share a C++ row type, but here a row knows its table.
        let is_shared = sharers[&*table.row_type] > 1;
        let row = types.name(if is_shared { &table.name } else { &table.row_type }, Case::Camel);
        let columns = table.columns.iter().map(|column| &*column.name);
        let getters = Scope::reserving(&["all", "new"]).names(columns, Case::Snake);
        let emitter = TableEmitter { table, row, getters, enum_types: &enum_types };
        items.extend(emitter.row_type()?);
        for index in &table.indices {
            items.extend(emitter.lookup(index, &functions.name(&index.name, Case::Snake)));
        }
    }
    Ok(Module::new(quote! {
        /// The tables and enums that the definitions declare for themselves.
        #[allow(unused_imports)]
        #[allow(clippy::enum_variant_names, clippy::should_implement_trait, clippy::too_many_arguments)]
        #[allow(clippy::needless_lifetimes, clippy::upper_case_acronyms, clippy::wrong_self_convention)]
        pub mod searchable {
            use super::{super::Opcode, tables};
            #items
        }
    }))
}

fn enumeration(declared: &Enum, ty: &Ident) -> TokenStream {
    let names = declared.members.iter().map(|(name, _)| &**name);
    let variants =
        Scope::reserving(&["all", "from_value", "name", "value"]).names(names.clone(), Case::Same);
    let variant_docs = declared
        .members
        .iter()
        .map(|(name, value)| docs::line(format!("{}, with the value {value}.", docs::code(name))));
    let values = Vec::from_iter(declared.members.iter().map(|&(_, value)| value)).emit();
    let names = strings(names);
    let doc = docs::line(format!("The enum {}.", docs::code(&declared.name)));
    quote! {
        #doc
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum #ty { #(#variant_docs #variants),* }

        #[allow(unreachable_code)]
        impl #ty {
            /// Every member.
            pub const fn all() -> &'static [Self] { &[#(Self::#variants),*] }

            /// The first member with this value.
            pub fn from_value(value: i64) -> Option<Self> {
                Self::all().iter().copied().find(|member| member.value() == value)
            }

            /// Its name in the definitions.
            pub fn name(self) -> &'static str {
                static NAMES: tables::Strings = #names;
                NAMES.get(self as usize)
            }

            /// Its value in the definitions.
            pub fn value(self) -> i64 {
                static VALUES: &[i64] = #values;
                VALUES[self as usize]
            }
        }
    }
}

struct TableEmitter<'a> {
    table: &'a Table,
    row: Ident,
    getters: Vec<Ident>,
    enum_types: &'a IndexVec<EnumId, Ident>,
}

impl TableEmitter<'_> {
    fn row_type(&self) -> Result<TokenStream, Diagnostic> {
        let Self { table, row, getters, .. } = self;
        let methods: TokenStream =
            (0..getters.len()).map(|column| self.getter(column)).collect::<Result<_, _>>()?;
        let (count, name) = (table.rows.len().emit(), &table.name);
        // `Debug` calls each by its path: on `&self`, a getter named `fmt` or `eq` loses to the trait's.
        let labels = table.columns.iter().map(|column| &column.name);
        let doc = docs::line(format!("A row of the table {}.", docs::code(name)));
        Ok(quote! {
            #doc
            #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct #row { row: usize }

            impl #row {
                const COUNT: usize = #count;

                /// Every row.
                pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
                    (0..Self::COUNT).map(|row| Self { row })
                }

                #methods
            }

            impl core::fmt::Debug for #row {
                fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                    let mut fields = f.debug_struct(#name);
                    #(fields.field(#labels, &Self::#getters(*self));)*
                    fields.finish()
                }
            }
        })
    }

    fn cell_type(&self, column: usize) -> TokenStream {
        match self.table.columns[column].ty {
            ColumnType::Bool => quote!(bool),
            ColumnType::Bits(bits) => {
                let ty = format_ident!("u{}", bits.next_power_of_two().clamp(8, 64));
                quote!(#ty)
            }
            ColumnType::String | ColumnType::Code => quote!(&'key str),
            ColumnType::Instruction => quote!(Opcode),
            ColumnType::Enum(id) => {
                let ty = &self.enum_types[id];
                quote!(#ty)
            }
        }
    }

    fn getter(&self, column: usize) -> Result<TokenStream, Diagnostic> {
        let mut texts = StringPool::new("strings in one column");
        let mut cells = Vec::new();
        for row in &self.table.rows {
            cells.push(match &row[column] {
                Cell::Bool(flag) => i128::from(*flag),
                Cell::Int(number) => i128::from(*number),
                Cell::Text(text) => texts.add(text)?,
                Cell::Instruction(opcode) => opcode.raw().into(),
                Cell::Member(_, member) => *member as i128,
            });
        }
        let ty = self.cell_type(column);
        let (cell, byte, number) = (quote!(CELLS[self.row]), quote!(u8), quote!(u32));
        let (stored, result, read) = match self.table.columns[column].ty {
            ColumnType::Bool => (&byte, ty.clone(), quote!(#cell != 0)),
            ColumnType::Bits(_) => (&ty, ty.clone(), cell),
            ColumnType::Instruction => (&number, ty.clone(), quote!(Opcode::at(#cell))),
            ColumnType::String | ColumnType::Code => {
                let texts = strings(texts.iter());
                let read =
                    quote!(static TEXTS: tables::Strings = #texts; TEXTS.get(#cell as usize));
                (&number, quote!(&'static str), read)
            }
            ColumnType::Enum(_) => (&number, ty.clone(), quote!(#ty::all()[#cell as usize])),
        };
        let doc = docs::line(format!("Its {}.", docs::code(&self.table.columns[column].name)));
        let (getter, cells) = (&self.getters[column], cells.emit());
        Ok(quote! {
            #doc
            pub fn #getter(self) -> #result {
                static CELLS: &[#stored] = #cells;
                #read
            }
        })
    }

    fn lookup(&self, index: &SearchIndex, function: &Ident) -> TokenStream {
        let row = &self.row;
        let names = index.columns.iter().map(|&column| &*self.table.columns[column].name);
        let keys = Scope::reserving(&["compare", "found", "row"]).names(names, Case::Snake);
        let types = index.columns.iter().map(|&column| self.cell_type(column));
        let comparisons =
            index.columns.iter().zip(&keys).map(|(&column, key)| self.compare(column, key));
        let ordering = comparisons.reduce(|first, next| quote!(#first.then_with(|| #next)));
        let ordering = ordering.unwrap_or_else(|| quote!(core::cmp::Ord::cmp(&found, &found)));
        let is_text = |&column: &usize| {
            matches!(self.table.columns[column].ty, ColumnType::String | ColumnType::Code)
        };
        // Named, so that the code is also right in editions before 2024.
        let lifetime = index.columns.iter().any(is_text).then(|| quote!('key));
        let (what, result, take) = if index.returns_range {
            ("the rows", quote!(impl Iterator<Item = #row> + use<#lifetime>), quote!())
        } else {
            ("the first row", quote!(Option<#row>), quote!(.next()))
        };
        let doc = docs::line(format!("{}: {what} with this key.", docs::code(&index.name)));
        let is_sorted = index.order.is_sorted();
        // An empty order stands for that of the rows.
        let order = index.order.iter().filter(|_| !is_sorted).map(|&row| pool::offset(row));
        let order = Vec::from_iter(order).emit();
        quote! {
            #doc
            pub fn #function<#lifetime>(#(#keys: #types),*) -> #result {
                static ORDER: &[u32] = #order;
                let compare = move |row| {
                    let found = #row { row };
                    #ordering
                };
                tables::search(#row::COUNT, ORDER, compare).map(|row| #row { row }) #take
            }
        }
    }

    /// How the row `found` compares with `key` in one column.
    fn compare(&self, column: usize, key: &Ident) -> TokenStream {
        let getter = &self.getters[column];
        match self.table.columns[column].ty {
            ColumnType::String | ColumnType::Code => {
                quote!(tables::compare_text(found.#getter(), #key))
            }
            ColumnType::Enum(_) => quote!(found.#getter().value().cmp(&#key.value())),
            _ => quote!(found.#getter().cmp(&#key)),
        }
    }
}

fn strings<'a>(strings: impl IntoIterator<Item = &'a str>) -> TokenStream {
    let storage = Storage::default();
    storage.strings(strings).emit()
}
