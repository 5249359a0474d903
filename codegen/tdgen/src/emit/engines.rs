//! The modules for the matcher, the printer, the encoder, the decoder and whole programs: their
//! types, hook traits and table.

use quote::quote;

use super::items::{self, Constants};
use super::literal::Emit;
use super::{Context, Module, hooks};
use crate::Table;

/// Rows that no text can be matched against are only for reading, and get no engine.
pub(super) fn matcher(cx: &Context) -> Module {
    let (marker, packed) = (cx.marker(), &cx.tables.matcher);
    let aliases = items::aliases(cx, &["AsmVariant", "MatchClass", "MatchRow", "Mnemonic"]);
    let engine = cx.model.parsing.is_ok().then(|| {
        let engine = items::engine(cx, "Matcher", "MatcherHooks");
        quote! {
            #engine
            /// A [`ParsedOperand`](tdgen_runtime::ParsedOperand) of this target.
            pub type ParsedOperand<'a> = runtime::ParsedOperand<'a, #marker>;
        }
    });
    let hooks = engine.is_some().then(|| hooks::MATCHER.with(cx, &packed.hooks));
    let guard_words = items::words_for(packed.table.guards.len());
    let table = items::accessor("matcher_table", "MatcherTable");
    let numbers_fit = cx.made.contains(&Table::Encoder).then(|| {
        quote! {
            #[inline]
            fn numbers_fit(instruction: &super::Instruction, subtarget: &super::Subtarget) -> bool {
                instruction.numbers_fit(subtarget)
            }
        }
    });
    let items = quote! {
        #engine
        #aliases
        impl runtime::HasMatcher for #marker {
            type GuardWords = #guard_words;
            #table
            #numbers_fit
        }
    };
    Module::new(items).with_text(hooks).with_table("MatcherTable", &packed.table)
}

pub(super) fn printer(cx: &Context) -> Module {
    let (marker, packed) = (cx.marker(), &cx.tables.printer);
    let engine = items::engine(cx, "Printer", "PrinterHooks");
    let table = items::accessor("printer_table", "PrinterTable");
    Module::new(quote!(#engine impl runtime::HasPrinter for #marker { #table }))
        .with_text([hooks::PRINTER.with(cx, &packed.hooks)])
        .with_table("PrinterTable", &packed.table)
}

pub(super) fn encoder(cx: &Context) -> Module {
    let (marker, packed) = (cx.marker(), &cx.tables.encodings);
    let engine = items::engine(cx, "Encoder", "EncoderHooks");
    let (words, bytes) = (packed.words.emit(), packed.bytes.emit());
    let table = items::accessor("encoding_table", "EncodingTable");
    let items = quote! {
        #engine
        impl runtime::HasEncodings for #marker {
            type Words = [u64; #words];
            type Bytes = [u8; #bytes];
            #table
        }
    };
    let hooks = [
        hooks::CHECKS.with(cx, &packed.hooks.checks),
        hooks::ENCODER.with(cx, &packed.hooks.encoders),
    ];
    Module::new(items).with_text(hooks).with_table("EncodingTable", &packed.table)
}

pub(super) fn decoder(cx: &Context) -> Module {
    let (marker, packed) = (cx.marker(), &cx.tables.decoder);
    let engine = items::engine(cx, "Decoder", "DecoderHooks");
    let aliases = items::aliases(cx, &["DecoderNamespace", "RawDecoder"]);
    let (trees, table) =
        (packed.trees.len().emit(), items::accessor("decoder_table", "DecoderTable"));
    let items = quote! {
        #engine
        #aliases
        impl runtime::HasDecoder for #marker {
            type Trees = [u16; #trees];
            #table
        }
    };
    let names = &packed.namespace_names;
    let namespaces =
        Constants { module: "namespaces", ty: "DecoderNamespace", what: "decoder namespaces" }
            .named((0..names.count()).map(|index| names.get(index)));
    let hooks = hooks::DECODER.with(cx, &cx.tables.encodings.hooks.decoders);
    Module::new(items).with_text([hooks, namespaces]).with_table("DecoderTable", packed)
}

pub(super) fn program(cx: &Context) -> Module {
    let (marker, packed) = (cx.marker(), &cx.tables.program);
    let table = items::accessor("program_table", "ProgramTable");
    Module::new(quote!(impl runtime::HasProgram for #marker { #table }))
        .with_text([hooks::EXPANDER.with(cx, &packed.hooks)])
        .with_table("ProgramTable", &packed.table)
}
