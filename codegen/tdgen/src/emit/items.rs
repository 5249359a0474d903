//! The kinds of item that several tables have.

use std::fmt::Write;

use proc_macro2::TokenStream;
use quote::quote;

use super::{
    Context, docs,
    literal::Emit,
    names::{self, Case, Scope},
};

/// For each of the runtime's generic `types`, an alias that fills in the target.
pub(super) fn aliases(cx: &Context, types: &[&str]) -> TokenStream {
    let marker = cx.marker();
    let alias = |name: &&str| {
        let doc = docs::line(format!("A [`{name}`](tdgen_runtime::{name}) of this target."));
        let name = names::ident(name);
        quote!(#doc pub type #name = runtime::#name<#marker>;)
    };
    types.iter().map(alias).collect()
}

/// A module with a constant for every id of one type.
pub(super) struct Constants<'a> {
    pub(super) module: &'a str,
    /// The ids' type, which must have an [alias](aliases).
    pub(super) ty: &'a str,
    /// What the ids are, as a plural noun.
    pub(super) what: &'a str,
}

impl Constants<'_> {
    /// The module, given each id's name and what to say of it besides, in Markdown.
    pub(super) fn described<'n>(&self, ids: impl IntoIterator<Item = (&'n str, String)>) -> String {
        let (names, descriptions): (Vec<_>, Vec<_>) = ids.into_iter().unzip();
        if names.is_empty() {
            return String::new();
        }
        let Self { module, ty, what } = self;
        let idents = Scope::default().names(names.iter().copied(), Case::Same);
        let mut text = format!(
            "/// The {what}, named as in the definitions.\npub mod {module} {{\n    use super::{ty};\n"
        );
        for (index, (ident, about)) in idents.iter().zip(descriptions).enumerate() {
            let doc = match about.as_str() {
                "" => docs::code(names[index]),
                _ if ident == names[index] => about,
                _ => format!("{}: {about}", docs::code(names[index])),
            };
            // A string takes any text.
            _ = writeln!(text, "    /// {doc}\n    pub const {ident}: {ty} = {ty}::at({index});");
        }
        text + "}\n"
    }

    /// The module, given each id's name.
    pub(super) fn named<'n>(&self, names: impl IntoIterator<Item = &'n str>) -> String {
        self.described(names.into_iter().map(|name| (name, String::new())))
    }
}

/// The type of an array with room for `bits` bits, in 64-bit words.
pub(super) fn words_for(bits: usize) -> TokenStream {
    let words = bits.div_ceil(64).emit();
    quote!([u64; #words])
}

/// The method by which the runtime reaches the module's static `TABLE`, of the type `ty`.
pub(super) fn accessor(method: &str, ty: &str) -> TokenStream {
    let (method, ty) = (names::ident(method), names::ident(ty));
    quote! {
        #[inline(always)]
        fn #method(self) -> &'static tables::#ty { &TABLE }
    }
}

/// An alias for one of the runtime's engines, which takes an implementation of `hooks`.
pub(super) fn engine(cx: &Context, engine: &str, hooks: &str) -> TokenStream {
    let doc = docs::line(format!(
        "The [`{engine}`](tdgen_runtime::{engine}) of this target, with the [`{hooks}`] `H`."
    ));
    let (marker, engine) = (cx.marker(), names::ident(engine));
    quote!(#doc pub type #engine<H = ()> = runtime::#engine<#marker, H>;)
}
