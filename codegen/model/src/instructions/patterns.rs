//! Infers the flags that an instruction leaves as `?` from the first selection pattern that
//! produces it and nothing else.
//!
//! No trees are built and no types are inferred: each operator is boiled down, once, to a
//! [`Summary`], and a pattern's summary follows from those of its operators.

use std::iter::successors;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use tdgen_records::{Dag, Record, Records, Value, ValueKind};

use super::{InstructionFlags, Order, flags};
use crate::fields::{Fields, Result, operator_name};
use crate::ids::ByRecord;
use crate::site::Site;
use crate::{Mistakes, Opcode};

/// The flags to add to those that each instruction declares.
pub(super) fn infer_flags<'r>(
    records: &'r Records,
    target: Record<'r>,
    order: &Order<'r>,
) -> Result<IndexVec<Opcode, InstructionFlags>, Mistakes> {
    let mut summaries = Summaries {
        opcodes: &order.opcodes,
        operators: ByRecord::default(),
        nodes: FxHashMap::default(),
    };
    let mut inferences = IndexVec::<Opcode, Inference>::new();
    for source in &order.sources {
        let mut inference = Inference { open: flags::undecided(source.def), ..Default::default() };
        if let Some(own) = summaries.of_own_pattern(source.def)? {
            inference.decide(own.effects);
            let is_bitcast = own.shape == Shape::Bitcast && own.effects.is_empty();
            inference.found.set(InstructionFlags::Bitcast, is_bitcast);
        }
        inferences.push(inference);
    }

    if inferences.iter().any(|inference| !inference.open.is_empty()) {
        for pattern in records.defs_of("Pattern") {
            if let Some(opcode) = summaries.sole_product(pattern)?
                && !inferences[opcode].open.is_empty()
                && let Some(source) =
                    summaries.of(pattern.get("PatternToMatch")?, Site::new(pattern))?
            {
                inferences[opcode].decide(source.effects);
            }
        }
    }

    let may_guess = match target.optional::<Record<'_>>("InstructionSet")? {
        Some(set) => set.optional("guessInstructionProperties")?.unwrap_or(true),
        None => true,
    };
    let each = inferences.into_iter().zip(&order.sources);
    Mistakes::gather(each.map(|(inference, source)| inference.finish(source.def, may_guess)))
}

/// What is known so far about one instruction.
#[derive(Default)]
struct Inference {
    /// The flags that are still undecided.
    open: InstructionFlags,
    found: InstructionFlags,
}

impl Inference {
    fn decide(&mut self, effects: InstructionFlags) {
        self.found |= effects & std::mem::take(&mut self.open);
    }

    /// The guess is that an instruction has side effects, and leaves memory alone.
    fn finish(mut self, def: Record<'_>, may_guess: bool) -> Result<InstructionFlags> {
        let open = flags::INFERABLE.iter().find(|(_, flag)| self.open.contains(*flag));
        if let (Some((field, _)), false) = (open, may_guess) {
            let error = def.error(format!("`{field}` is unset, and no pattern decides it"));
            return Err(
                error.help("set it, or set `guessInstructionProperties` in the `InstrInfo`")
            );
        }
        self.decide(InstructionFlags::UnmodeledSideEffects);
        Ok(self.found)
    }
}

/// What matters of a pattern.
#[derive(Clone, Copy, Default)]
struct Summary {
    effects: InstructionFlags,
    shape: Shape,
    products: Products,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Shape {
    /// An operand. As an operator: whatever its one argument is.
    #[default]
    Leaf,
    /// A bitcast of an operand.
    Bitcast,
    Other,
}

/// The instructions in a pattern.
#[derive(Clone, Copy, Default)]
enum Products {
    #[default]
    None,
    One(Opcode),
    Several,
}

impl Summary {
    fn node(effects: InstructionFlags) -> Self {
        Self { effects, shape: Shape::Other, products: Products::None }
    }

    fn with_argument(self, argument: Self) -> Self {
        Self {
            effects: self.effects | argument.effects,
            shape: match (self.shape, argument.shape) {
                (shape, Shape::Leaf) | (Shape::Leaf, shape) => shape,
                _ => Shape::Other,
            },
            products: match (self.products, argument.products) {
                (products, Products::None) | (Products::None, products) => products,
                _ => Products::Several,
            },
        }
    }
}

/// A summary of `None` means that the pattern can match nothing.
struct Summaries<'a, 'r> {
    opcodes: &'a ByRecord<Opcode>,
    operators: ByRecord<Option<Summary>>,
    /// Dags share their parts, so each is summarised once.
    nodes: FxHashMap<Dag<'r>, Option<Summary>>,
}

impl<'r> Summaries<'_, 'r> {
    fn of_own_pattern(&mut self, instruction: Record<'r>) -> Result<Option<Summary>> {
        let trees: Vec<Value<'_>> = instruction.or_default("Pattern")?;
        let site = Site::new(instruction);
        let Some((&first, rest)) = trees.split_first() else {
            return Ok(None);
        };
        for &tree in rest {
            if self.of(tree, site)?.is_none() {
                return Ok(None);
            }
        }
        let assignment = first.get().filter(|&dag| operator_name(dag) == "set");
        let Some([destination, source]) = assignment.and_then(first_and_last) else {
            return self.of(first, site);
        };
        let mut summary = self.of(source, site)?;
        if let Some(Summary { shape: shape @ Shape::Bitcast, .. }) = &mut summary
            && changes_nothing(destination, source)
        {
            *shape = Shape::Leaf;
        }
        Ok(summary)
    }

    fn sole_product(&mut self, pattern: Record<'r>) -> Result<Option<Opcode>> {
        let [result] = pattern.or_default::<Vec<Value<'_>>>("ResultInstrs")?[..] else {
            return Ok(None);
        };
        Ok(match self.of(result, Site::new(pattern))?.map(|summary| summary.products) {
            Some(Products::One(opcode)) => Some(opcode),
            _ => None,
        })
    }

    fn of(&mut self, tree: Value<'r>, site: Site<'r>) -> Result<Option<Summary>> {
        match tree.kind() {
            ValueKind::Dag(dag) => self.of_node(dag, site.deeper()?),
            ValueKind::Record(def) => self.of_leaf(def, site),
            _ => Ok(Some(Summary::default())),
        }
    }

    fn of_node(&mut self, dag: Dag<'r>, site: Site<'r>) -> Result<Option<Summary>> {
        if let Some(&summary) = self.nodes.get(&dag) {
            return Ok(summary);
        }
        let mut summary = match dag.operator().get() {
            Some(operator) => self.of_operator(operator, site)?,
            None => Some(Summary::default()),
        };
        for argument in dag.args() {
            let argument = self.of(argument.value, site)?;
            summary = summary.zip(argument).map(|(a, b)| a.with_argument(b));
        }
        self.nodes.insert(dag, summary);
        Ok(summary)
    }

    fn of_leaf(&mut self, def: Record<'r>, site: Site<'r>) -> Result<Option<Summary>> {
        if def.is_a("ComplexPattern") {
            let effects = node_effects(def);
            Ok(Some(Summary { effects, ..Summary::default() }))
        } else if def.is_a("SDNode") || def.is_a("PatFrags") || def.name() == "null_frag" {
            self.of_operator(def, site)
        } else {
            Ok(Some(Summary::default()))
        }
    }

    fn of_operator(&mut self, def: Record<'r>, site: Site<'r>) -> Result<Option<Summary>> {
        if let Some(&summary) = self.operators.get(&def.id()) {
            return Ok(summary);
        }
        // A fragment that uses itself matches nothing that way.
        self.operators.insert(def.id(), None);
        let summary = self.summarise_operator(def, site.within(def)?)?;
        self.operators.insert(def.id(), summary);
        Ok(summary)
    }

    fn summarise_operator(&mut self, def: Record<'r>, site: Site<'r>) -> Result<Option<Summary>> {
        if def.is_a("PatFrags") {
            let alternatives = def.get::<Vec<Value<'r>>>("Fragments")?.into_iter();
            let mut viable = alternatives.filter_map(|tree| self.of(tree, site).transpose());
            return viable.next().transpose();
        }
        let mut summary = Summary::node(node_effects(def));
        if let Some(&opcode) = self.opcodes.get(&def.id()) {
            summary.products = Products::One(opcode);
        } else if def.is_a("Intrinsic") {
            summary.effects |= intrinsic_effects(def)?;
        } else if def.is_a("SDNode") && def.text("Opcode")? == "ISD::BITCAST" {
            summary.shape = Shape::Bitcast;
        } else if def.is_a("ValueType") {
            summary.shape = Shape::Leaf;
        } else if def.is_a("ComplexPattern") {
            summary.effects = InstructionFlags::empty();
        }
        Ok((def.name() != "null_frag").then_some(summary))
    }
}

fn first_and_last(dag: Dag<'_>) -> Option<[Value<'_>; 2]> {
    Some([dag.args().next()?.value, dag.args().next_back()?.value])
}

/// Whether a bitcast is plainly from a type to the same type.
fn changes_nothing<'r>(destination: Value<'r>, bitcast: Value<'r>) -> bool {
    let only_argument = |tree: &Value<'r>| Some(tree.get::<Dag<'r>>()?.args().next()?.value);
    let mut nested = successors(Some(bitcast), only_argument);
    let result = nested.by_ref().map_while(cast_type).last().or_else(|| leaf_type(destination));
    let operand = nested.find_map(|tree| cast_type(tree).or_else(|| leaf_type(tree)));
    result.is_some() && result == operand
}

/// The `i32` in `(i32 tree)`.
fn cast_type(tree: Value<'_>) -> Option<Record<'_>> {
    let operator = tree.get::<Dag<'_>>()?.operator().get::<Record<'_>>();
    operator.filter(|operator| operator.is_a("ValueType"))
}

/// The type of an operand, if its kind allows just one.
fn leaf_type(leaf: Value<'_>) -> Option<Record<'_>> {
    let kind: Record<'_> = leaf.get()?;
    let kind = kind.optional("RegClass").ok().flatten().unwrap_or(kind);
    match kind.defs("RegTypes").ok()?[..] {
        [only] => Some(only),
        _ if kind.is_a("ValueType") => Some(kind),
        _ => ["Type", "Ty"].into_iter().find_map(|field| kind.optional(field).ok()?),
    }
}

fn node_effects(def: Record<'_>) -> InstructionFlags {
    let properties = def.defs("Properties").unwrap_or_default().into_iter();
    let effects = properties.filter_map(|property| match property.name() {
        "SDNPMayLoad" => Some(InstructionFlags::MayLoad),
        "SDNPMayStore" => Some(InstructionFlags::MayStore),
        "SDNPSideEffect" => Some(InstructionFlags::UnmodeledSideEffects),
        _ => None,
    });
    effects.collect()
}

/// An intrinsic may do anything, until its properties say otherwise.
fn intrinsic_effects(def: Record<'_>) -> Result<InstructionFlags> {
    const SIDE_EFFECTS: InstructionFlags = InstructionFlags::UnmodeledSideEffects;
    let mut possible = InstructionFlags::MayLoad | InstructionFlags::MayStore | SIDE_EFFECTS;
    let mut certain = InstructionFlags::empty();
    for property in def.defs("IntrProperties")? {
        match property.name() {
            "IntrNoMem" => possible = InstructionFlags::empty(),
            "IntrReadMem" => possible &= InstructionFlags::MayLoad,
            "IntrWriteMem" => possible &= InstructionFlags::MayStore,
            "IntrArgMemOnly" | "IntrInaccessibleMemOnly" | "IntrInaccessibleMemOrArgMemOnly" => {
                possible -= SIDE_EFFECTS;
            }
            "IntrHasSideEffects" => certain = SIDE_EFFECTS,
            _ => {}
        }
    }
    Ok(possible | certain)
}
