//! The trees that lead from bytes to an encoding.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use index_vec::IndexVec;
use tdgen_records::Diagnostic;

use super::tree::{Builder, Candidate};
use super::{Encodings, Length, Node, NodeId, Pattern, collisions};
use crate::model::{Context, Outcome};
use crate::{Absence, EncodingId, limits};

/// All that a decoder needs beyond the encodings.
#[derive(Clone, Debug)]
pub struct Decoding {
    /// The names of the namespaces, sorted.
    pub namespaces: Vec<String>,
    /// The positions of those to try, in order.
    pub order: Vec<usize>,
    /// A tree for each size and namespace: the longest first, then by namespace.
    pub trees: Vec<DecoderTree>,
    /// The `InstructionLength` defs.
    pub lengths: Vec<Length>,
    /// The tree whose candidates are those, if there are any.
    pub length_root: Option<NodeId>,
    /// The nodes of the trees, each after its children. Those of the lengths come last.
    pub nodes: IndexVec<NodeId, Node>,
}

/// The encodings of one size in one namespace. Its candidates are their ids, and of those that fit,
/// the one that fixes most is tried first.
#[derive(Clone, Debug)]
pub struct DecoderTree {
    /// The position of their namespace.
    pub namespace: usize,
    /// Their size in bytes.
    pub size: u8,
    /// The encodings.
    pub encodings: Vec<EncodingId>,
    /// The bits on which they all agree.
    pub common: Pattern,
    /// Where decoding starts.
    pub root: NodeId,
}

impl Decoding {
    pub(crate) fn read(
        cx: Context,
        encodings: &Encodings,
        warnings: &mut Vec<Diagnostic>,
    ) -> Outcome<Self> {
        if !cx.records.defs_of("AdditionalEncoding").is_empty() {
            return Ok(Err(Absence::undefined("`AdditionalEncoding` is not supported")));
        }
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (id, encoding) in encodings.all.iter_enumerated() {
            let Some(namespace) = &encoding.namespace else { continue };
            let candidate = Candidate {
                position: id.index(),
                pattern: &encoding.pattern,
                rules: &encoding.rules,
            };
            groups.entry((Reverse(encoding.size), namespace)).or_default().push(candidate);
            limits::DECODER_TREES.check(
                groups.len(),
                cx.records.record(cx.target.instructions[encoding.opcode].record),
            )?;
        }
        let namespaces =
            Vec::from_iter(BTreeSet::from_iter(groups.keys().map(|&(_, name)| name.clone())));
        let order = match order(cx, &namespaces)? {
            Ok(order) => order,
            Err(absence) => return Ok(Err(absence)),
        };

        let (mut builder, mut trees) = (Builder::default(), Vec::new());
        for ((Reverse(size), namespace), mut candidates) in groups {
            candidates.sort_by_key(|candidate| Reverse(candidate.pattern.fixed_count()));
            let root = builder.tree(&candidates);
            trees.extend(
                builder.common[root].clone().map(|common| DecoderTree {
                    namespace: namespaces.partition_point(|name| name < namespace),
                    size,
                    encodings: candidates
                        .iter()
                        .map(|candidate| EncodingId::new(candidate.position))
                        .collect(),
                    common,
                    root,
                }),
            );
        }
        warnings.extend(collisions::check(cx, encodings, &trees, &builder)?);

        let lengths = Length::read_all(cx, encodings.byte_order)?;
        let candidates = lengths.iter().enumerate().map(|(position, length)| Candidate {
            position,
            pattern: &length.start,
            rules: &[],
        });
        let length_root = (!lengths.is_empty()).then(|| builder.tree(&Vec::from_iter(candidates)));
        Ok(Ok(Self { namespaces, order, trees, lengths, length_root, nodes: builder.nodes }))
    }
}

/// Which namespace wins where several fit is for C++ to say in LLVM, and so for the bindings here.
fn order(cx: Context, namespaces: &[String]) -> Outcome<Vec<usize>> {
    if namespaces.is_empty() {
        return Ok(Err(Absence::undefined(
            "each of its encodings is `isAsmParserOnly` or `isCodeGenOnly`",
        )));
    }
    let (Some(stated), Some(def)) = (&cx.bindings.conventions.namespaces, cx.bindings.def) else {
        let is_known = cx.is_strict() || namespaces.len() == 1;
        return Ok(is_known
            .then(|| (0..namespaces.len()).collect())
            .ok_or(Absence::Unstated("DecoderNamespaces")));
    };
    // One that is missing here may have been narrowed away, so it is looked for among all the defs.
    let instructions = ["Instruction", "InstructionEncoding"]
        .into_iter()
        .flat_map(|class| cx.records.defs_of(class));
    let declared = BTreeSet::from_iter(
        instructions.filter_map(|def| def.get::<&str>("DecoderNamespace").ok()),
    );
    if let Some(stray) = stated.iter().find(|name| !declared.contains(name.as_str())) {
        let error = def.error(format!("no instruction has the `DecoderNamespace` {stray:?}"));
        return Err(error.suggest(stray, declared).into());
    }
    Ok(Ok(stated.iter().filter_map(|name| namespaces.binary_search(name).ok()).collect()))
}
