//! The decoder's trees.

use std::collections::BTreeMap;

use tdgen_records::Diagnostic;
use tdgen_runtime::tables::{DecoderTable, LengthRow, TreeRow};
use tdgen_target::{DecoderTree, Decoding, Encodings, IndexVec, Model, Node, NodeId};

use super::pool::{self, ListPool, fit, position};
use super::{Storage, encodings};

pub(super) fn pack(
    model: &Model,
    encodings: &Encodings,
    decoding: &Decoding,
    storage: &Storage,
) -> Result<DecoderTable, Diagnostic> {
    let (mut switches, mut all_children) = (Vec::new(), Vec::new());
    let mut leaves = ListPool::new("decoder leaves");
    let mut numbers = IndexVec::<NodeId, u32>::new();
    let encoding_numbers = encodings::numbers(model, encodings);
    let last_root = decoding.trees.iter().map(|tree| tree.root).max();
    for (id, node) in decoding.nodes.iter_enumerated() {
        let number = match node {
            Node::Leaf(candidates) => {
                let number =
                    |&one: &usize| if Some(id) <= last_root { encoding_numbers[one] } else { one };
                let nodes =
                    Vec::from_iter(candidates.iter().map(|one| pool::offset(4 * number(one) + 2)));
                if let [only] = nodes[..] {
                    only as usize
                } else {
                    4 * leaves.add::<usize>(nodes)?
                }
            }
            Node::Switch { runs, children } => {
                let start = fit(all_children.len(), "decoder branches")?;
                all_children.extend(children.iter().map(|&child| numbers[child]));
                switches.push(encodings::switch(runs, start));
                2 * switches.len() - 1
            }
        };
        numbers.push(fit(number, "decoder nodes")?);
    }

    let (mut lengths, mut length_requirements) = (Vec::new(), ListPool::new("lists of predicates"));
    for length in &decoding.lengths {
        let requirements = length_requirements.add(pool::indices(&length.predicates))?;
        lengths.push(LengthRow {
            mask: length.start.mask[0],
            bits: length.start.bits[0],
            size: length.size,
            requirements,
        });
    }
    let row = |tree: &DecoderTree| TreeRow {
        namespace: position(tree.namespace),
        size: tree.size,
        mask: tree.common.mask[0],
        bits: tree.common.bits[0],
        root: numbers[tree.root],
    };
    Ok(DecoderTable {
        namespace_names: storage.names(decoding.namespaces.iter().map(String::as_str)),
        namespace_order: storage.slice(decoding.order.iter().copied().map(position)),
        trees: storage.slice(decoding.trees.iter().map(row)),
        witnesses: storage
            .lists(decoding.trees.iter().map(|tree| witnesses(model, encodings, tree))),
        switches: storage.slice(switches),
        children: storage.slice(all_children),
        leaves: leaves.finish(storage),
        lengths: storage.slice(lengths),
        length_root: decoding.length_root.map(|root| numbers[root]),
        length_requirements: length_requirements.finish(storage),
    })
}

/// An opcode for each distinct set of predicates in `tree`.
fn witnesses(model: &Model, encodings: &Encodings, tree: &DecoderTree) -> Vec<u32> {
    let opcodes = tree.encodings.iter().map(|&id| encodings.all[id].opcode);
    let by_predicates =
        opcodes.map(|opcode| (&model.instructions[opcode].predicates, opcode.raw()));
    BTreeMap::from_iter(by_predicates).into_values().collect()
}
