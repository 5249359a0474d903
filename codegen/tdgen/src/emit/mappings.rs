//! Instruction mappings: a function for each `InstrMapping`.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use tdgen_target::Mapping;

use super::{
    Context, Module, docs,
    literal::Emit,
    names::{self, Case, Scope},
};

pub(super) fn module(cx: &Context) -> Module {
    let mappings = &cx.model.mappings;
    let names = mappings.iter().map(|mapping| &*mapping.name);
    let functions = Scope::default().names(names, Case::Snake);
    let mut types = names::type_scope();
    let items =
        mappings.iter().zip(&functions).map(|(mapping, function)| match mapping.columns.len() {
            1 => with_one_column(mapping, function),
            _ => with_columns(mapping, function, &types.name(&mapping.name, Case::Camel)),
        });
    Module::new(quote! {
        /// From an instruction to its counterparts: a function for each `InstrMapping`.
        pub mod mappings {
            use super::{super::Opcode, tables};
            #(#items)*
        }
    })
}

fn with_one_column(mapping: &Mapping, function: &Ident) -> TokenStream {
    let (name, wanted) = (docs::code(&mapping.name), describe_column(mapping, 0));
    let doc = docs::line(format!("{name}: the counterpart of `opcode` with {wanted}."));
    let column = column(mapping, 0);
    quote! {
        #doc
        pub fn #function(opcode: Opcode) -> Option<Opcode> {
            static COLUMN: tables::MappingColumn = #column;
            COLUMN.get(opcode)
        }
    }
}

fn with_columns(mapping: &Mapping, function: &Ident, choice: &Ident) -> TokenStream {
    let labels: Vec<_> = mapping.columns.iter().map(|values| values.join("_")).collect();
    let variants = Scope::default().names(labels.iter().map(String::as_str), Case::Same);
    let variant_docs = (0..labels.len())
        .map(|index| docs::line(format!("With {}.", describe_column(mapping, index))));
    let columns = (0..labels.len()).map(|index| column(mapping, index));
    let count = labels.len().emit();
    let name = docs::code(&mapping.name);
    let choice_doc = docs::line(format!("A column of {name}."));
    let doc = docs::line(format!("{name}: the counterpart of `opcode` in `column`."));
    quote! {
        #choice_doc
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(clippy::enum_variant_names, clippy::upper_case_acronyms)]
        pub enum #choice { #(#variant_docs #variants),* }

        #doc
        pub fn #function(opcode: Opcode, column: #choice) -> Option<Opcode> {
            static COLUMNS: [tables::MappingColumn; #count] = [#(#columns),*];
            COLUMNS[column as usize].get(opcode)
        }
    }
}

fn describe_column(mapping: &Mapping, column: usize) -> String {
    let fields = mapping.column_fields.iter().zip(&mapping.columns[column]);
    let equations: Vec<_> = fields.map(|(field, value)| format!("{field} = {value}")).collect();
    docs::code(&equations.join(", "))
}

fn column(mapping: &Mapping, column: usize) -> TokenStream {
    let pairs =
        mapping.rows.iter().filter_map(|row| Some((row.key.index(), row.values[column]?.index())));
    let (keys, values): (Vec<_>, Vec<_>) = pairs.unzip();
    let (keys, values) = (keys.emit(), values.emit());
    quote!(tables::MappingColumn { keys: #keys, values: #values })
}
