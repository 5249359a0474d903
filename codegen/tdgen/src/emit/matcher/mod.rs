//! The matcher's rows, and the words that its text front end knows.

mod classes;
mod groups;
mod rows;
mod vocabulary;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use tdgen_target::{Dialect, Matcher};

use self::{classes::Classes, rows::Rows, vocabulary::Vocabulary};
use super::{
    Context, Failure,
    hooks::{HookTrait, Hooks},
    items,
};

pub(crate) fn emit(cx: &Context) -> Result<TokenStream, Failure> {
    let (marker, target) = (cx.marker(), cx.target);
    let matcher =
        Matcher::read(cx.records, target).map_err(|mistakes| cx.syntax_failure(mistakes))?;
    if matcher.variants.iter().all(|variant| variant.rows.is_empty()) {
        let reason = "none of its instructions has an `AsmString` to match";
        return Err(Failure::Unsupported(reason.to_owned()));
    }
    let dialect = Dialect::read(cx.records, target)?;
    let classes = Classes::read(cx.records, &matcher, &dialect)?;
    let hook_names = Vec::from_iter(classes.hooks().chain(rows::hooks(&matcher)));
    let hooks = Hooks::new(&hook_names)?;

    let mut vocabulary = Vocabulary::new(&dialect)?;
    let mut rows = Rows::new(&matcher)?;
    let class_fields = classes.fields(target, &hooks, &mut vocabulary, &mut rows.class_lists)?;
    let guard_words = items::words_for(rows.guard_count());
    let row_fields = rows.fields(&hooks, &classes)?;
    let word_fields = vocabulary.fields(target, &matcher, &dialect)?;

    let aliases = items::aliases(cx, &["AsmVariant", "MatchClass", "MatchRow", "Mnemonic"]);
    let hook_trait = hook_trait(cx, &hooks);
    Ok(quote! {
        /// A [`Matcher`](tdgen_runtime::Matcher) for this target, with the [`MatcherHooks`] `H`.
        pub type Matcher<H = ()> = runtime::Matcher<#marker, H>;
        /// A [`ParsedOperand`](tdgen_runtime::ParsedOperand) of this target.
        pub type ParsedOperand<'a> = runtime::ParsedOperand<'a, #marker>;
        #aliases
        impl runtime::HasMatcher for #marker {
            type GuardWords = #guard_words;
            const MATCHER: &'static tables::MatcherTable = &TABLE;
        }
        #hook_trait
        static TABLE: tables::MatcherTable = tables::MatcherTable {
            #row_fields
            #class_fields
            #word_fields
        };
    })
}

fn hook_trait(cx: &Context, hooks: &Hooks) -> TokenStream {
    let marker = cx.marker();
    let context = quote!(&mut runtime::MatchContext<'_, #marker>);
    hooks.emit(
        &marker,
        &HookTrait {
            role: "The hook",
            name: format_ident!("MatcherHooks"),
            doc: "The hand-written parts of the matcher. Each tells whether the row still matches.",
            supertrait: None,
            glue: format_ident!("MatchWith"),
            dispatch: format_ident!("match_hook"),
            parameters: vec![(format_ident!("context"), context)],
            result: quote!(bool),
        },
    )
}
