//! The type `TsFlags`, with a method for each named part.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use tdgen_target::TsFlagField;

use super::{
    docs,
    literal::Emit,
    names::{Case, Scope},
};

pub(super) fn emit(fields: &[TsFlagField]) -> TokenStream {
    let names = fields.iter().map(|field| &*field.name);
    let methods = Scope::reserving(&["bits", "new"]).names(names, Case::Snake);
    let getters = fields.iter().zip(&methods).map(|(field, method)| getter(field, method));
    let layout = fields.iter().map(|TsFlagField { name, shift, width }| {
        let (shift, width) = (shift.emit(), width.emit());
        quote!((#name, #shift, #width))
    });
    quote! {
        /// The target's own instruction flags.
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct TsFlags(u64);

        #[allow(clippy::identity_op, clippy::should_implement_trait, clippy::wrong_self_convention)]
        impl TsFlags {
            /// All the bits.
            pub const fn bits(self) -> u64 { self.0 }
            #(#getters)*
        }

        impl From<u64> for TsFlags {
            fn from(bits: u64) -> Self { Self(bits) }
        }

        impl From<TsFlags> for u64 {
            fn from(flags: TsFlags) -> Self { flags.0 }
        }

        impl core::fmt::Debug for TsFlags {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                tables::debug_ts_flags(f, self.0, &[#(#layout),*])
            }
        }
    }
}

fn getter(field: &TsFlagField, method: &Ident) -> TokenStream {
    let (name, shift, width) = (docs::code(&field.name), field.shift, field.width);
    let mask = (u64::MAX >> (u64::BITS - width) << shift).emit();
    if width == 1 {
        let doc = docs::line(format!("Bit {shift}: {name}."));
        return quote!(#doc pub const fn #method(self) -> bool { self.0 & #mask != 0 });
    }
    let doc = docs::line(format!("Bits {shift} to {}: {name}.", shift + width - 1));
    let shift = shift.emit();
    quote!(#doc pub const fn #method(self) -> u64 { (self.0 & #mask) >> #shift })
}
