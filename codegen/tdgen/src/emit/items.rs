//! The kinds of item that several tables have.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{
    Context, docs, layout,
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
    pub(super) fn described<'n>(
        &self,
        ids: impl IntoIterator<Item = (&'n str, String)>,
    ) -> TokenStream {
        let (names, descriptions): (Vec<_>, Vec<_>) = ids.into_iter().unzip();
        if names.is_empty() {
            return TokenStream::new();
        }
        let (module, ty) = (names::ident(self.module), names::ident(self.ty));
        let idents = Scope::default().names(names.iter().copied(), Case::Same);
        let constant = |(index, (ident, about)): (usize, (&Ident, String))| {
            let doc = match about.as_str() {
                "" => docs::code(names[index]),
                _ if ident == names[index] => about,
                _ => format!("{}: {about}", docs::code(names[index])),
            };
            format!("/// {doc}\npub const {ident}: {ty} = {ty}::at({index});")
        };
        let constants = idents.iter().zip(descriptions).enumerate().map(constant);
        let constants = layout::preformatted_items(&Vec::from_iter(constants).join("\n"));
        let doc = docs::line(format!("The {}, named as in the definitions.", self.what));
        quote! {
            #doc
            pub mod #module {
                use super::#ty;
                #constants
            }
        }
    }

    /// The module, given each id's name.
    pub(super) fn named<'n>(&self, names: impl IntoIterator<Item = &'n str>) -> TokenStream {
        self.described(names.into_iter().map(|name| (name, String::new())))
    }
}

/// The type of an array with room for `bits` bits, in 64-bit words.
pub(super) fn words_for(bits: usize) -> TokenStream {
    let words = bits.div_ceil(64).emit();
    quote!([u64; #words])
}
