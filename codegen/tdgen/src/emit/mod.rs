//! Writes packed tables as Rust, with the types and constants around them.
//!
//! Each table becomes a module. The modules are independent, so they are written at once.

mod builder;
mod descriptors;
mod docs;
mod engines;
mod hooks;
mod items;
mod layout;
mod literal;
mod mappings;
mod names;
mod register_types;
mod rows;
mod searchable;
mod ts_flags;

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use tdgen_records::Diagnostic;
use tdgen_target::Model;

use self::literal::Emit;
use crate::pack::Tables;
use crate::{Generated, Table};

/// What every module is made from.
struct Context<'a> {
    model: &'a Model,
    tables: &'a Tables,
    made: &'a BTreeSet<Table>,
    marker: String,
}

impl Context<'_> {
    /// The name of the target's marker type, which every table's module imports.
    fn marker(&self) -> Ident {
        names::ident(&self.marker)
    }
}

/// The source of one table's module.
struct Module(String);

impl Module {
    fn new(items: TokenStream) -> Self {
        Self(layout::format(items))
    }

    /// Adds items that are laid out already.
    fn with_text(mut self, items: impl IntoIterator<Item = String>) -> Self {
        items
            .into_iter()
            .filter(|item| !item.is_empty())
            .for_each(|item| self.0.extend(["\n", &item]));
        self
    }

    /// Adds the static `TABLE`, of the runtime's type `ty`.
    fn with_table(mut self, ty: &str, table: &impl Emit) -> Self {
        self.0.extend(["\nstatic TABLE: tables::", ty, " = "]);
        table.write(&mut self.0);
        self.0.push_str(";\n");
        self
    }
}

/// Writes the tables of `made`, which `model` must have.
pub(crate) fn render(
    model: &Model,
    tables: &Tables,
    made: &BTreeSet<Table>,
) -> Result<Generated, Diagnostic> {
    let cx = Context { model, tables, made, marker: names::marker(&model.name) };
    let modules =
        tdgen_threads::map(tdgen_threads::cores(), made, |&table| Ok((table, module(&cx, table)?)));
    let modules = modules.into_iter().collect::<Result<_, Diagnostic>>()?;
    let root = layout::format(root(&cx));
    Ok(Generated::new(cx.marker, root, modules))
}

fn module(cx: &Context, table: Table) -> Result<String, Diagnostic> {
    let Module(mut source) = match table {
        Table::Features => descriptors::features(cx),
        Table::Registers => descriptors::registers(cx),
        Table::Instructions => descriptors::instructions(cx),
        Table::Mappings => mappings::module(cx),
        Table::Searchable => searchable::module(cx)?,
        Table::Matcher => engines::matcher(cx),
        Table::Printer => engines::printer(cx),
        Table::Encoder => engines::encoder(cx),
        Table::Decoder => engines::decoder(cx),
        Table::Program => engines::program(cx),
        Table::Builder => builder::module(cx),
    };
    let imports =
        format!("use {{super::{}, tdgen_runtime::{{self as runtime, tables}}}};", cx.marker());
    source.insert_str(0, &format!("#[allow(unused_imports)]\n{imports}\n\n"));
    Ok(source)
}

/// The marker type, and what belongs to no one table.
fn root(cx: &Context) -> TokenStream {
    let (marker, name) = (cx.marker(), &cx.model.name);
    let doc = docs::line(format!("The target {}.", docs::code(name)));
    let can_assemble = cx.made.contains(&Table::Matcher)
        && cx.model.parsing.is_ok()
        && cx.made.contains(&Table::Encoder);
    let assembler = can_assemble.then(|| {
        quote! {
            /// An [`Assembler`](tdgen_runtime::Assembler) for this target, with the hooks `H`.
            #[allow(dead_code, unreachable_pub)]
            pub type Assembler<H = ()> = tdgen_runtime::Assembler<#marker, H>;
        }
    });
    quote! {
        #doc
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(non_camel_case_types, unreachable_pub)]
        pub struct #marker;

        impl tdgen_runtime::Target for #marker {
            const NAME: &'static str = #name;
            const MARKER: Self = Self;
        }

        #assembler
    }
}
