//! Hook traits: a method for each piece of hand-written code that the definitions name.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use tdgen_records::Diagnostic;

use super::{
    docs,
    literal::Emit,
    names::{Case, Scope},
    pool::fit,
};

/// The hooks of one trait, numbered in order of name.
pub(super) struct Hooks<'a> {
    names: Vec<&'a str>,
}

/// A hook trait, and the runtime's trait through which an engine calls it by number.
pub(super) struct HookTrait {
    /// What the definitions call such a hook, as in "The `EncoderMethod`".
    pub(super) role: &'static str,
    /// The trait's name.
    pub(super) name: Ident,
    /// Its doc comment.
    pub(super) doc: &'static str,
    /// The trait that it builds on.
    pub(super) supertrait: Option<TokenStream>,
    /// The runtime's trait.
    pub(super) glue: Ident,
    /// That trait's method.
    pub(super) dispatch: Ident,
    /// A hook's parameters after `&self`: their names and types.
    pub(super) parameters: Vec<(Ident, TokenStream)>,
    /// A hook's result.
    pub(super) result: TokenStream,
}

impl<'a> Hooks<'a> {
    pub(super) fn new(names: impl IntoIterator<Item = &'a String>) -> Result<Self, Diagnostic> {
        let names = Vec::from_iter(BTreeSet::from_iter(names.into_iter().map(String::as_str)));
        fit::<u16>(names.len(), "hooks")?;
        Ok(Self { names })
    }

    /// The number of the hook called `name`, if it is one of these.
    pub(super) fn number(&self, name: Option<&String>) -> Option<u16> {
        Some(self.names.binary_search(&name?.as_str()).ok()? as u16)
    }

    /// The trait, and the glue that makes every implementation of it usable with `marker`. A
    /// trait without methods is implemented for every type, `()` included.
    pub(super) fn emit(&self, marker: &Ident, shape: &HookTrait) -> TokenStream {
        let HookTrait { role, name, doc, supertrait, glue, dispatch, parameters, result } = shape;
        let methods = Scope::default().names(self.names.iter().copied(), Case::Snake);
        let method_docs =
            self.names.iter().map(|hook| docs::line(format!("{role} {}.", docs::code(hook))));
        let (arguments, types): (Vec<_>, Vec<_>) = parameters.iter().cloned().unzip();
        let (parameters, arguments) = (quote!(#(#arguments: #types),*), quote!(#(#arguments),*));
        let numbers = (0..methods.len()).map(|number| number.emit());
        let doc = docs::line(doc);
        let bound = supertrait.as_ref().map(|supertrait| quote!(: #supertrait));
        let blanket = methods.is_empty().then(|| quote!(impl<H #bound> #name for H {}));
        quote! {
            #doc
            #[allow(clippy::wrong_self_convention)]
            pub trait #name #bound {
                #(#method_docs fn #methods(&self, #parameters) -> #result;)*
            }

            #blanket

            #[allow(unused_variables, clippy::match_single_binding)]
            impl<H: #name> runtime::#glue<H> for #marker {
                #[inline]
                fn #dispatch(hooks: &H, hook: u16, #parameters) -> #result {
                    match hook {
                        #(#numbers => <H as #name>::#methods(hooks, #arguments),)*
                        _ => unreachable!("the tables name no other hook"),
                    }
                }
            }
        }
    }
}
