//! The decoder's trees and hooks.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use tdgen_records::Diagnostic;
use tdgen_runtime::tables::TreeRow;
use tdgen_target::{DecoderTree, DecoderTrees, IndexVec, Node, NodeId, Target};

use super::{
    Context, Failure,
    encoder::{EncodingHooks, switch},
    hooks::HookTrait,
    items::{self, Constants},
    literal::{Emit, emit_rows},
    pool::{self, ListPool, fit},
};

pub(crate) fn emit(cx: &Context) -> Result<TokenStream, Failure> {
    let (marker, encodings) = (cx.marker(), cx.encodings()?);
    if !cx.records.defs_of("AdditionalEncoding").is_empty() {
        return Err(Failure::Unsupported("`AdditionalEncoding` is not supported".to_owned()));
    }
    let trees = DecoderTrees::build(cx.target, encodings)?;
    if trees.trees.is_empty() {
        let reason = "each of its encodings is `isAsmParserOnly` or `isCodeGenOnly`";
        return Err(Failure::Unsupported(reason.to_owned()));
    }
    let count = fit::<u16>(trees.trees.len(), "decoder namespaces")?.emit();
    let namespaces =
        Vec::from_iter(BTreeSet::from_iter(trees.trees.iter().map(|tree| &*tree.namespace)));
    let table = table(cx.target, &trees, &namespaces)?;
    let aliases = items::aliases(cx, &["DecoderNamespace", "RawDecoder"]);
    let constants =
        Constants { module: "namespaces", ty: "DecoderNamespace", what: "decoder namespaces" }
            .named(namespaces);
    let hooks = hook_trait(cx, &EncodingHooks::new(encodings)?);
    Ok(quote! {
        /// A [`Decoder`](tdgen_runtime::Decoder) for this target, with the [`DecoderHooks`] `H`.
        pub type Decoder<H = ()> = runtime::Decoder<#marker, H>;
        #aliases
        impl runtime::HasDecoder for #marker {
            type Trees = [u16; #count];
            const DECODER: &'static tables::DecoderTable = &TABLE;
        }
        #hooks
        #constants
        static TABLE: tables::DecoderTable = #table;
    })
}

fn hook_trait(cx: &Context, hooks: &EncodingHooks) -> TokenStream {
    let marker = cx.marker();
    hooks.decoders.emit(&marker, &HookTrait {
        role: "The decoder method",
        name: format_ident!("DecoderHooks"),
        doc: "The hand-written parts of the decoder. Each pushes operands, or refuses the bits.",
        supertrait: Some(quote!(super::InstructionChecks)),
        glue: format_ident!("DecodeWith"),
        dispatch: format_ident!("decode"),
        parameters: vec![(format_ident!("context"), quote!(&mut runtime::DecodeContext<'_, #marker>))],
        result: quote!(Result<(), runtime::DecodeError>),
    })
}

fn table(
    target: &Target,
    trees: &DecoderTrees,
    namespaces: &[&str],
) -> Result<TokenStream, Diagnostic> {
    let (mut switches, mut all_children) = (Vec::new(), Vec::new());
    let mut leaves = ListPool::new("decoder leaves");
    let mut numbers = IndexVec::<NodeId, u32>::new();
    for node in &trees.nodes {
        let number = match node {
            Node::Leaf(opcodes) => {
                let nodes = Vec::from_iter(opcodes.iter().map(|opcode| 4 * opcode.index() + 2));
                if let [only] = nodes[..] { only } else { 4 * leaves.add::<usize>(nodes)? }
            }
            Node::Switch { runs, children } => {
                let start = fit(all_children.len(), "decoder branches")?;
                all_children.extend(children.iter().map(|&child| numbers[child]));
                switches.push(switch(runs, start));
                2 * switches.len() - 1
            }
        };
        numbers.push(fit(number, "decoder nodes")?);
    }
    let rows = trees.trees.iter().map(|tree| TreeRow {
        namespace: pool::position(namespaces.partition_point(|&name| *name < *tree.namespace)),
        size: tree.size as u8,
        mask: tree.common.mask[0],
        bits: tree.common.bits[0],
        root: numbers[tree.root],
    });
    let (rows, switches, children) =
        (Vec::from_iter(rows).emit(), switches.emit(), all_children.emit());
    let witnesses = pool::lists(trees.trees.iter().map(|tree| witnesses(target, tree)));
    let names = pool::names(namespaces.iter().copied());
    Ok(quote! {
        tables::DecoderTable {
            namespace_names: #names,
            trees: #rows,
            witnesses: #witnesses,
            switches: #switches,
            children: #children,
            leaves: #leaves,
        }
    })
}

/// An opcode for each distinct set of predicates in `tree`.
fn witnesses(target: &Target, tree: &DecoderTree) -> Vec<u32> {
    let by_predicates =
        tree.opcodes.iter().map(|&opcode| (&target.instructions[opcode].predicates, opcode.raw()));
    BTreeMap::from_iter(by_predicates).into_values().collect()
}

emit_rows! {
    TreeRow { namespace, size, mask, bits, root }
}
