//! Finds the encodings that a decoder could not choose between.
//!
//! Within a namespace, two encodings may overlap only if one is a special case of the other: it
//! fixes all the same bits, and more.

use std::collections::BTreeSet;

use tdgen_records::Diagnostic;

use super::{DecoderTree, DecoderTrees, Encodings, Node, NodeId, Pattern};
use crate::{Mistakes, Opcode, Target};

pub(super) fn check(
    target: &Target,
    encodings: &Encodings,
    trees: &DecoderTrees,
) -> Result<(), Mistakes> {
    let finder = Finder { encodings, trees };
    let mut pairs: BTreeSet<_> = finder.of_one_size().collect();
    for long in &trees.trees {
        let is_shorter =
            |short: &&DecoderTree| short.namespace == long.namespace && short.size < long.size;
        for short in trees.trees.iter().filter(is_shorter) {
            pairs.extend(finder.of_two_sizes(long, short));
        }
    }
    Mistakes::gather(pairs.into_iter().map(|pair| Err::<(), _>(collision(target, pair))))
}

struct Finder<'a> {
    encodings: &'a Encodings,
    trees: &'a DecoderTrees,
}

impl Finder<'_> {
    fn pattern(&self, opcode: Opcode) -> &Pattern {
        let encoding = self.encodings.by_opcode[opcode].as_ref();
        &encoding.expect("only instructions with encodings are in a tree").pattern
    }

    /// Encodings that overlap meet in some leaf, where the one that fixes more comes first.
    fn of_one_size(&self) -> impl Iterator<Item = [Opcode; 2]> {
        let leaves = self.trees.nodes.iter().filter_map(|node| match node {
            Node::Leaf(opcodes) => Some(opcodes),
            Node::Switch { .. } => None,
        });
        leaves.flat_map(move |leaf| {
            leaf.iter().enumerate().filter_map(move |(place, &later)| {
                let collides =
                    |&&earlier: &&Opcode| self.pattern(earlier).collides_with(self.pattern(later));
                Some([*leaf[..place].iter().find(collides)?, later])
            })
        })
    }

    /// The longer encoding is tried first, so its first bytes must be the special case.
    fn of_two_sizes(
        &self,
        long: &DecoderTree,
        short: &DecoderTree,
    ) -> impl Iterator<Item = [Opcode; 2]> {
        let start = if self.encodings.is_big_endian { (long.size - short.size) * 8 } else { 0 };
        let bits = start..start + short.size * 8;
        long.opcodes.iter().filter_map(move |&opcode| {
            let prefix = Pattern::new(bits.clone().map(|bit| self.pattern(opcode).bit(bit)));
            Some([opcode, self.rival(short.root, &prefix)?])
        })
    }

    fn rival(&self, node: NodeId, prefix: &Pattern) -> Option<Opcode> {
        match &self.trees.nodes[node] {
            Node::Switch { runs, children } => {
                prefix.values(runs).find_map(|value| self.rival(children[value], prefix))
            }
            Node::Leaf(opcodes) => {
                opcodes.iter().copied().find(|&opcode| prefix.collides_with(self.pattern(opcode)))
            }
        }
    }
}

fn collision(target: &Target, pair: [Opcode; 2]) -> Diagnostic {
    let [first, second] = pair.map(|opcode| &target.instructions[opcode]);
    let message =
        format!("the same bytes could decode as `{}` or as `{}`", first.name, second.name);
    Diagnostic::error(second.span, message)
        .note(first.span, format!("`{}` is defined here", first.name))
        .help("make their fixed bits differ, or give one `isAsmParserOnly` or another `DecoderNamespace`")
}
