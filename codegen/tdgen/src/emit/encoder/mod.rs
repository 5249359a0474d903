//! The table of encodings, and the encoder's hooks.

mod fields;
mod maps;
mod rules;
mod segments;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use tdgen_records::Diagnostic;
use tdgen_runtime::tables::LayoutRow;
use tdgen_target::{Encoding, Encodings};

pub(super) use self::segments::switch;
use self::{fields::FieldPacker, rules::RulePacker};
use super::{
    Context, Failure,
    hooks::{HookTrait, Hooks},
    items,
    literal::{self, Emit, emit_rows},
    pool::{ListPool, RowPool, fit},
};

/// Every hook that a target's encodings name.
pub(super) struct EncodingHooks<'a> {
    pub(super) checks: Hooks<'a>,
    pub(super) encoders: Hooks<'a>,
    pub(super) decoders: Hooks<'a>,
}

impl<'a> EncodingHooks<'a> {
    pub(super) fn new(encodings: &'a Encodings) -> Result<Self, Diagnostic> {
        let all = || encodings.by_opcode.iter().flatten();
        let encoders = all().flat_map(|encoding| {
            encoding.fields.iter().flat_map(|field| &field.encoder).chain(&encoding.post_encoder)
        });
        let decoders = all().filter(|encoding| encoding.namespace.is_some()).flat_map(|encoding| {
            let fields = encoding.fields.iter().filter(|_| encoding.decoder.is_none());
            fields.flat_map(|field| &field.decoder).chain(&encoding.decoder)
        });
        Ok(Self {
            checks: Hooks::new(all().flat_map(|encoding| &encoding.checks))?,
            encoders: Hooks::new(encoders)?,
            decoders: Hooks::new(decoders)?,
        })
    }
}

pub(crate) fn emit(cx: &Context) -> Result<TokenStream, Failure> {
    let (marker, encodings) = (cx.marker(), cx.encodings()?);
    let size =
        encodings.by_opcode.iter().flatten().map(|encoding| encoding.size).max().unwrap_or(0);
    let hooks = EncodingHooks::new(encodings)?;
    let table = table(cx, encodings, &hooks, size.div_ceil(8))?;
    let (words, size, traits) = (items::words_for(size * 8), size.emit(), hook_traits(cx, &hooks));
    Ok(quote! {
        /// An [`Encoder`](tdgen_runtime::Encoder) for this target, with the [`EncoderHooks`] `H`.
        pub type Encoder<H = ()> = runtime::Encoder<#marker, H>;

        impl runtime::HasEncodings for #marker {
            type Words = #words;
            type Bytes = [u8; #size];
            const ENCODINGS: &'static tables::EncodingTable = &TABLE;
        }
        #traits
        static TABLE: tables::EncodingTable = #table;
    })
}

fn hook_traits(cx: &Context, hooks: &EncodingHooks) -> TokenStream {
    let marker = cx.marker();
    let mut traits = hooks.checks.emit(
        &marker,
        &HookTrait {
            role: "The check",
            name: format_ident!("InstructionChecks"),
            doc: "The hand-written checks that both the encoder and the decoder make.",
            supertrait: None,
            glue: format_ident!("CheckWith"),
            dispatch: format_ident!("check"),
            parameters: vec![
                (format_ident!("instruction"), quote!(&super::Instruction)),
                (format_ident!("subtarget"), quote!(&super::Subtarget)),
            ],
            result: quote!(Result<(), runtime::Rejection>),
        },
    );
    traits.extend(hooks.encoders.emit(&marker, &HookTrait {
        role: "The encoder method",
        name: format_ident!("EncoderHooks"),
        doc: "The hand-written parts of the encoder. Each gives bits, or says what would be right.",
        supertrait: Some(quote!(InstructionChecks)),
        glue: format_ident!("EncodeWith"),
        dispatch: format_ident!("encode"),
        parameters: vec![(format_ident!("context"), quote!(&runtime::EncodeContext<'_, #marker>))],
        result: quote!(Result<u64, &'static str>),
    }));
    traits
}

fn table(
    cx: &Context,
    encodings: &Encodings,
    hooks: &EncodingHooks,
    words: usize,
) -> Result<TokenStream, Diagnostic> {
    let padded =
        |bits: &[u64]| Vec::from_iter((0..words).map(|word| bits.get(word).copied().unwrap_or(0)));
    let mut packer = LayoutPacker {
        hooks,
        fields: FieldPacker::new(cx.target, hooks),
        field_lists: ListPool::new("lists of encoding fields"),
        rules: RulePacker::new(),
        check_lists: ListPool::new("lists of checks"),
    };
    let mut layouts = RowPool::new("encoding layouts");
    let no_encoding: u16 = layouts.add((NO_ENCODING, padded(&[])))?;
    let (mut layout_of, mut fixed_bits) = (Vec::new(), Vec::new());
    for encoding in &encodings.by_opcode {
        fixed_bits.extend(padded(encoding.as_ref().map_or(&[], |encoding| &encoding.fixed)));
        layout_of.push(match encoding {
            Some(encoding) => {
                layouts.add((packer.row(encoding)?, padded(&encoding.pattern.mask)))?
            }
            None => no_encoding,
        });
    }
    let byte_order = if encodings.is_big_endian { quote!(Big) } else { quote!(Little) };
    let (layout_of, fixed_bits) = (layout_of.emit(), fixed_bits.emit());
    let rows = literal::slice(layouts.iter().map(|(row, _)| row));
    let masks = literal::slice(layouts.iter().flat_map(|(_, mask)| mask));
    let LayoutPacker { fields, field_lists, rules, check_lists, .. } = packer;
    Ok(quote! {
        tables::EncodingTable {
            byte_order: runtime::ByteOrder::#byte_order,
            layout_of: #layout_of,
            fixed_bits: #fixed_bits,
            layouts: #rows,
            masks: #masks,
            field_lists: #field_lists,
            check_lists: #check_lists,
            #fields
            #rules
        }
    })
}

const NO_ENCODING: LayoutRow =
    LayoutRow { size: 0, fields: 0, rules: 0, checks: 0, post_encoder: None, decoder: None };

struct LayoutPacker<'a> {
    hooks: &'a EncodingHooks<'a>,
    fields: FieldPacker<'a>,
    field_lists: ListPool<u16>,
    rules: RulePacker<'a>,
    check_lists: ListPool<u16>,
}

impl<'a> LayoutPacker<'a> {
    fn row(&mut self, encoding: &'a Encoding) -> Result<LayoutRow, Diagnostic> {
        let checks =
            encoding.checks.iter().filter_map(|check| self.hooks.checks.number(Some(check)));
        Ok(LayoutRow {
            size: fit(encoding.size, "bytes in one instruction")?,
            fields: self.field_lists.add(self.fields.add(&encoding.fields)?)?,
            rules: self.rules.add(&encoding.rules)?,
            checks: self.check_lists.add(checks.collect())?,
            post_encoder: self.hooks.encoders.number(encoding.post_encoder.as_ref()),
            decoder: self.hooks.decoders.number(encoding.decoder.as_ref()),
        })
    }
}

emit_rows! {
    LayoutRow { size, fields, rules, checks, post_encoder, decoder }
}
