//! The combinations of numbers that an instruction is `Refusing`, as tests of its bits.

use std::ops::Range;

use tdgen_records::{Dag, Diagnostic, Record};

use super::{Field, Immediate, Meaning, Node};
use crate::Descriptions;
use crate::fields::Fields;

/// The refused combinations of one set of operands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Those operands' bits, as in [`Node::Switch`].
    pub runs: Vec<Range<usize>>,
    /// The combinations.
    pub refusals: Vec<Refusal>,
}

/// One refused combination.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Refusal {
    /// The number that the rule's bits then make.
    pub bits: usize,
    /// The flat operand to blame.
    pub operand: usize,
    /// What would be right.
    pub reason: String,
}

impl Rule {
    /// The first refusal of the number `bits`.
    pub fn refusal(&self, bits: usize) -> Option<&Refusal> {
        self.refusals.iter().find(|refusal| refusal.bits == bits)
    }
}

/// The rules of the instruction `def`, which has these `fields`.
pub(super) fn read(
    def: Record,
    fields: &[Field],
    descriptions: &Descriptions,
) -> Result<Vec<Rule>, Diagnostic> {
    let mut rules = Vec::<Rule>::new();
    for combination in def.defs("RefusedCombinations")? {
        let reader = Reader { def, combination, fields, descriptions };
        let Some(new) = reader.rule()? else { continue };
        match rules.iter_mut().find(|rule| rule.runs == new.runs) {
            Some(rule) => rule.refusals.extend(new.refusals),
            None => rules.push(new),
        }
    }
    Ok(rules)
}

struct Reader<'a> {
    def: Record<'a>,
    combination: Record<'a>,
    fields: &'a [Field],
    descriptions: &'a Descriptions,
}

impl Reader<'_> {
    /// The rule of this one combination; `None` if an operand could not have its number anyway.
    fn rule(&self) -> Result<Option<Rule>, Diagnostic> {
        let operand = self.field(self.combination.get("Blamed")?)?.operand;
        let (mut bits, mut is_possible) = (Vec::new(), true);
        for argument in self.combination.get::<Dag>("Values")?.args() {
            let (Some(name), Some(number)) = (argument.name, argument.value.get::<i64>()) else {
                return Err(self.error("must each be a number and a name, as in `1:$shape`"));
            };
            let field = self.field(name)?;
            let (Meaning::Immediate(Immediate { min, max, escape: None, .. }), None) =
                (field.meaning, &field.encoder)
            else {
                return Err(self.error(&format!("name `${name}`, which is not a plain number")));
            };
            let numbers = self.descriptions[field.description].numbers();
            is_possible &= numbers
                .is_some_and(|numbers| numbers.within((min, max)).contains(number))
                && field.bits.can_spell(number);
            bits.extend(field.bits.places.iter().map(|&(at, bit)| (at, number >> bit & 1 != 0)));
        }
        bits.sort_unstable();
        let runs = self.runs(&bits)?;
        let bits = bits.iter().rfold(0, |number, &(_, bit)| number << 1 | usize::from(bit));
        let refusal = Refusal { bits, operand, reason: self.combination.get("Reason")? };
        Ok(is_possible.then(|| Rule { runs, refusals: vec![refusal] }))
    }

    fn runs(&self, bits: &[(usize, bool)]) -> Result<Vec<Range<usize>>, Diagnostic> {
        let runs = bits.chunk_by(|low, high| high.0 == low.0 + 1 && !high.0.is_multiple_of(64));
        let runs = Vec::from_iter(runs.map(|run| run[0].0..run[0].0 + run.len()));
        if bits.len() <= Node::MAX_BITS && runs.len() <= Node::MAX_RUNS {
            return Ok(runs);
        }
        let (bits, runs) = (Node::MAX_BITS, Node::MAX_RUNS);
        let problem = format!("must lie in at most {bits} bits of `Inst`, in at most {runs} runs");
        Err(self.error(&problem).help("check them with a `CheckedBy` hook instead"))
    }

    fn field(&self, name: &str) -> Result<&Field, Diagnostic> {
        let field = self.fields.iter().find(|field| *field.name == *name);
        field
            .ok_or_else(|| self.error(&format!("name `${name}`, which is not one of its operands")))
    }

    fn error(&self, problem: &str) -> Diagnostic {
        let message = format!("the values that `{}` refuses {problem}", self.def.name());
        self.def.error(message).note(self.combination.span(), "they are listed here")
    }
}
