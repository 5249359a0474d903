//! Turns the target model into Rust.
//!
//! Each table has an emitter. It packs the model into the runtime's own row types, through pools
//! that share what repeats, and only then makes tokens of them. Emitters are independent, so each
//! runs on a thread of its own.

pub(crate) mod decoder;
pub(crate) mod encoder;
pub(crate) mod features;
pub(crate) mod instructions;
pub(crate) mod mappings;
pub(crate) mod matcher;
pub(crate) mod printer;
pub(crate) mod registers;
pub(crate) mod searchable;

mod docs;
mod hooks;
mod items;
mod layout;
mod literal;
mod names;
mod pool;
mod ts_flags;

use std::sync::OnceLock;

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use tdgen_records::{Diagnostic, Records};
use tdgen_target::{Encodings, Mapping, Mistakes, Prelude, SearchableTables, Target};

use crate::{Error, Generated, Table};

/// Makes the items of one table's module.
pub(crate) type Emitter = fn(&Context) -> Result<TokenStream, Failure>;

/// What every emitter works from.
pub(crate) struct Context<'a> {
    records: &'a Records,
    target: &'a Target,
    marker: String,
    encodings: OnceLock<Result<Encodings, Mistakes>>,
}

impl Context<'_> {
    /// The name of the target's marker type, which every table's module imports.
    fn marker(&self) -> Ident {
        names::ident(&self.marker)
    }

    fn mappings(&self) -> Result<Vec<Mapping>, Mistakes> {
        Mapping::read_all(self.records, self.target)
    }

    fn searchable_tables(&self) -> Result<SearchableTables, Mistakes> {
        SearchableTables::read(self.records, self.target)
    }

    /// Some of LLVM's targets have no assembler, and syntax strings that none could read.
    fn syntax_failure(&self, mistakes: Mistakes) -> Failure {
        match self.target.prelude {
            Prelude::Tdgen => Failure::Mistakes(mistakes),
            Prelude::Llvm => Failure::Unsupported(mistakes.to_string()),
        }
    }

    /// The encodings, read once for all the tables that need them.
    fn encodings(&self) -> Result<&Encodings, Failure> {
        if !self.records.defs_of("EncodingByHwMode").is_empty() {
            let reason = "encodings that depend on the hardware mode are not supported";
            return Err(Failure::Unsupported(reason.to_owned()));
        }
        let encodings = self.encodings.get_or_init(|| Encodings::read(self.records, self.target));
        let encodings = encodings.as_ref().map_err(Mistakes::clone)?;
        if encodings.by_opcode.iter().all(Option::is_none) {
            let reason = "none of its instructions has both a `Size` and `Inst` bits";
            return Err(Failure::Unsupported(reason.to_owned()));
        }
        Ok(encodings)
    }
}

/// Why an emitter made nothing.
pub(crate) enum Failure {
    /// The target cannot have the table, for this reason.
    Unsupported(String),
    /// The definitions are wrong.
    Mistakes(Mistakes),
}

impl From<Mistakes> for Failure {
    fn from(mistakes: Mistakes) -> Self {
        Self::Mistakes(mistakes)
    }
}

impl From<Diagnostic> for Failure {
    fn from(mistake: Diagnostic) -> Self {
        Self::Mistakes(mistake.into())
    }
}

/// Generates the `requested` tables, or all that the target can have.
pub(crate) fn render(
    records: &Records,
    target: &Target,
    requested: Option<&[Table]>,
) -> Result<Generated, Error> {
    let marker = names::marker(&target.name);
    let cx = Context { records, target, marker, encodings: OnceLock::new() };
    let wanted = Table::with_needed(requested.unwrap_or(Table::ALL));

    let (mut tables, mut mistakes) = (Vec::new(), Vec::new());
    let modules = tdgen_threads::map(Table::ALL.len(), wanted, |table| (table, module(&cx, table)));
    for (table, text) in modules {
        // What is wrong with a needed table has been said already.
        if !table.needs().iter().all(|needed| tables.iter().any(|(made, _)| made == needed)) {
            continue;
        }
        match text {
            Ok(text) => tables.push((table, text)),
            Err(Failure::Mistakes(more)) => {
                // Tables that read the same part of the model find the same mistakes.
                let new =
                    Vec::from_iter(more.into_iter().filter(|mistake| !mistakes.contains(mistake)));
                mistakes.extend(new);
            }
            Err(Failure::Unsupported(_)) if requested.is_none() => {}
            Err(Failure::Unsupported(reason)) => {
                return Err(Error::Unsupported { target: target.name.clone(), table, reason });
            }
        }
    }
    if !mistakes.is_empty() {
        return Err(records.report(mistakes).into());
    }
    let root = root(&cx, &Vec::from_iter(tables.iter().map(|&(table, _)| table)));
    Ok(Generated::new(cx.marker, layout::format(root), tables)
        .with_warnings(target.warnings.clone()))
}

fn module(cx: &Context, table: Table) -> Result<String, Failure> {
    let (marker, items) = (cx.marker(), table.emitter()(cx)?);
    Ok(layout::format(quote! {
        #[allow(unused_imports)]
        use {super::#marker, tdgen_runtime::{self as runtime, tables}};
        #items
    }))
}

/// The marker type, and what belongs to no one table.
fn root(cx: &Context, tables: &[Table]) -> TokenStream {
    let (marker, name) = (cx.marker(), &cx.target.name);
    let doc = docs::line(format!("The target {}.", docs::code(name)));
    let can_assemble = tables.contains(&Table::Matcher) && tables.contains(&Table::Encoder);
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
        }

        #assembler
    }
}
