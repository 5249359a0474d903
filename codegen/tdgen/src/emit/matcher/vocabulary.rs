//! The words of the assembly language, and the rules for splitting a line into them.

use indexmap::IndexMap;
use proc_macro2::TokenStream;
use quote::quote;
use rustc_hash::FxBuildHasher;
use tdgen_records::Diagnostic;
use tdgen_runtime::tables::probes;
use tdgen_target::{Dialect, Matcher, Target, Variant};

use crate::emit::{
    literal::Emit,
    pool::{self, fit},
};

/// Every word, with the registers that it names.
pub(super) struct Vocabulary(IndexMap<String, Vec<u16>, FxBuildHasher>);

impl Vocabulary {
    /// Starts with the words that may come in any order, so that a word's number is its rank.
    pub(super) fn new(dialect: &Dialect) -> Result<Self, Diagnostic> {
        let mut vocabulary = Self(IndexMap::default());
        for word in &dialect.any_order {
            vocabulary.add(word)?;
        }
        Ok(vocabulary)
    }

    pub(super) fn add(&mut self, word: &str) -> Result<u16, Diagnostic> {
        let entry = self.0.entry(word.to_owned());
        let index = entry.index();
        entry.or_default();
        fit(index, "words")
    }

    pub(super) fn fields(
        mut self,
        target: &Target,
        matcher: &Matcher,
        dialect: &Dialect,
    ) -> Result<TokenStream, Diagnostic> {
        let dialect = self.dialect(dialect)?;
        self.add_registers(target);
        let words = dictionary(&Vec::from_iter(self.0.keys().map(String::as_str)), "words")?;
        let registers = pool::lists(self.0.values());
        let names = pool::names(matcher.variants.iter().map(|variant| &*variant.name));
        let variants = matcher.variants.iter().map(variant);
        Ok(quote! {
            words: #words,
            registers_of_word: #registers,
            variant_names: #names,
            variants: &[#(#variants),*],
            dialect: #dialect,
        })
    }

    fn add_registers(&mut self, target: &Target) {
        for (id, register) in target.register_file.registers.iter_enumerated() {
            let others = register.alt_names.iter().map(|alt| &alt.name);
            for name in [&register.asm_name].into_iter().chain(others) {
                let named = self.0.entry(name.clone()).or_default();
                if !name.is_empty() && !named.contains(&pool::index(id)) {
                    named.push(pool::index(id));
                }
            }
        }
    }

    fn dialect(&mut self, dialect: &Dialect) -> Result<TokenStream, Diagnostic> {
        let Dialect { comment_markers, has_optional_commas, has_register_ranges, .. } = dialect;
        let ranked = self.0.keys().take_while(|word| dialect.any_order.contains(word));
        let any_order = ranked.count().emit();
        let negatable = dialect.negatable.iter().map(|word| self.add(word));
        let negatable = negatable.collect::<Result<Vec<_>, _>>()?.emit();
        Ok(quote! {
            tables::DialectRow {
                comment_markers: &[#(#comment_markers),*],
                optional_commas: #has_optional_commas,
                register_ranges: #has_register_ranges,
                any_order: #any_order,
                negatable: #negatable,
            }
        })
    }
}

fn variant(variant: &Variant) -> TokenStream {
    let splitters =
        [&variant.break_characters, &variant.separator_characters, &variant.tokenizing_characters];
    let in_words: String = ('\0'..='\x7f')
        .filter(|&c| c.is_ascii_alphanumeric() || "_.".contains(c))
        .filter(|&c| !splitters.iter().any(|set| set.contains(c)))
        .collect();
    let prefix = &variant.register_prefix;
    quote! {
        tables::VariantRow { word_characters: tables::ByteSet::of(#in_words), register_prefix: #prefix }
    }
}

/// A `Dictionary` of these distinct strings, which are `what`, a plural noun.
pub(super) fn dictionary(strings: &[&str], what: &str) -> Result<TokenStream, Diagnostic> {
    // At most half full, so that a search soon meets a free slot.
    let mut slots = vec![0_u16; (2 * strings.len() + 1).next_power_of_two()];
    for (index, string) in strings.iter().enumerate() {
        if let Some(free) = probes(string, slots.len()).find(|&slot| slots[slot] == 0) {
            slots[free] = fit(index + 1, what)?;
        }
    }
    let (strings, slots) = (pool::strings(strings.iter().copied()), slots.emit());
    Ok(quote!(tables::Dictionary { strings: #strings, slots: #slots }))
}
