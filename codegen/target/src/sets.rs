//! Set expressions, such as `(sub (sequence "R%u", 0, 7), SP)`. Sets keep their order.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use tdgen_records::{Dag, Diagnostic, Record, Records, Value, ValueKind};

use crate::fields::{Result, operator_name};
use crate::site::Site;

pub(crate) type Set<T> = IndexSet<T, FxBuildHasher>;

/// What the defs and strings in a set expression stand for.
pub(crate) trait Universe<'r> {
    type Member: Copy + Eq + Hash;

    /// The members that a def names.
    fn members(&mut self, def: Record<'r>, site: Site<'r>) -> Result<Set<Self::Member>>;

    /// The members that an argument of `instregex` matches.
    fn matching(&mut self, _pattern: &'r str, site: Site<'r>) -> Result<Set<Self::Member>> {
        Err(site.owner.error("`instregex` finds only instructions"))
    }
}

pub(crate) fn evaluate<'r, U: Universe<'r>>(
    records: &'r Records,
    universe: &mut U,
    expression: Value<'r>,
    site: Site<'r>,
) -> Result<Set<U::Member>> {
    match expression.kind() {
        ValueKind::Record(def) => universe.members(def, site),
        ValueKind::List(list) => {
            Operation { records, universe, site: site.deeper()? }.union(list.iter().collect())
        }
        ValueKind::Dag(dag) => Operation { records, universe, site: site.deeper()? }.apply(dag),
        _ => Err(site.owner.error(format!("`{expression}` is not a set"))),
    }
}

/// The work of one operator.
struct Operation<'u, 'r, U> {
    records: &'r Records,
    universe: &'u mut U,
    site: Site<'r>,
}

impl<'r, U: Universe<'r>> Operation<'_, 'r, U> {
    fn evaluate(&mut self, operand: Value<'r>) -> Result<Set<U::Member>> {
        evaluate(self.records, self.universe, operand, self.site)
    }

    fn apply(&mut self, dag: Dag<'r>) -> Result<Set<U::Member>> {
        let operator = operator_name(dag);
        let arguments: Vec<Value<'r>> = dag.args().map(|argument| argument.value).collect();
        match (operator, &arguments[..]) {
            ("add" | "instrs", _) => self.union(arguments),
            ("instregex", _) => self.matching(&arguments),
            ("sub", [first, rest @ ..]) if !rest.is_empty() => {
                Ok(&self.evaluate(*first)? - &self.union(rest.to_vec())?)
            }
            ("sub", _) => Err(self.misuse("(sub SET, SET, ...)")),
            ("and", &[left, right]) => Ok(&self.evaluate(left)? & &self.evaluate(right)?),
            ("and", _) => Err(self.misuse("(and SET, SET)")),
            ("shl" | "trunc" | "rotl" | "rotr" | "decimate", _) => {
                self.rearrange(operator, &arguments)
            }
            ("interleave", _) => self.interleave(&arguments),
            ("sequence", _) => self.sequence(&arguments),
            _ => Err(self.site.owner.error(format!("`{}` is not a set operator", dag.operator()))),
        }
    }

    /// An `add` inside an `add` takes no recursion, since `!foldl` builds long chains of them.
    fn union(&mut self, mut pending: Vec<Value<'r>>) -> Result<Set<U::Member>> {
        let mut union = Set::default();
        pending.reverse();
        while let Some(operand) = pending.pop() {
            match operand.get::<Dag<'r>>().filter(|&dag| operator_name(dag) == "add") {
                Some(inner) => pending.extend(inner.args().rev().map(|argument| argument.value)),
                None if union.is_empty() => union = self.evaluate(operand)?,
                None => union.extend(self.evaluate(operand)?),
            }
        }
        Ok(union)
    }

    fn matching(&mut self, patterns: &[Value<'r>]) -> Result<Set<U::Member>> {
        let mut union = Set::default();
        for pattern in patterns {
            let pattern = pattern.get().ok_or_else(|| self.misuse("(instregex STRING, ...)"))?;
            union.extend(self.universe.matching(pattern, self.site)?);
        }
        Ok(union)
    }

    /// The operators that take a set and a number.
    fn rearrange(&mut self, operator: &str, arguments: &[Value<'r>]) -> Result<Set<U::Member>> {
        let usage = || format!("({operator} SET, COUNT)");
        let &[set, count] = arguments else {
            return Err(self.misuse(&usage()));
        };
        let count: i64 = count.get().ok_or_else(|| self.misuse(&usage()))?;
        let set = self.evaluate(set)?;
        let members = set.iter().copied();
        let rotated = |left: i128| {
            let start = left.checked_rem_euclid(set.len() as i128).unwrap_or(0) as usize;
            members.clone().cycle().skip(start).take(set.len()).collect()
        };
        match (operator, usize::try_from(count)) {
            ("rotl", _) => Ok(rotated(count.into())),
            ("rotr", _) => Ok(rotated(-i128::from(count))),
            ("shl", Ok(count)) => Ok(members.skip(count).collect()),
            ("trunc", Ok(count)) => Ok(members.take(count).collect()),
            ("decimate", Ok(count @ 1..)) => Ok(members.step_by(count).collect()),
            _ => Err(self.site.owner.error(format!("`{operator}` cannot take a count of {count}"))),
        }
    }

    fn interleave(&mut self, arguments: &[Value<'r>]) -> Result<Set<U::Member>> {
        let sets = arguments.iter().map(|&set| self.evaluate(set));
        let sets = sets.collect::<Result<Vec<_>>>()?;
        let longest = sets.iter().map(Set::len).max().unwrap_or(0);
        let nth_of_each = |n| sets.iter().filter_map(move |set| set.get_index(n));
        Ok((0..longest).flat_map(nth_of_each).copied().collect())
    }

    fn sequence(&mut self, arguments: &[Value<'r>]) -> Result<Set<U::Member>> {
        let sequence = Sequence::parse(arguments)
            .ok_or_else(|| self.misuse("(sequence \"NAME%u\", FIRST, LAST[, STRIDE])"))?;
        let mut members = Set::default();
        for name in sequence.names() {
            let def = self.records.def(&name).ok_or_else(|| {
                let message = format!("the sequence names `{name}`, which is not defined");
                self.site.owner.error(message)
            })?;
            members.extend(self.universe.members(def, self.site)?);
        }
        Ok(members)
    }

    fn misuse(&self, usage: &str) -> Diagnostic {
        self.site.owner.error(format!("expected `{usage}`"))
    }
}

/// Names that differ in a number, which may count down.
struct Sequence<'r> {
    prefix: &'r str,
    suffix: &'r str,
    /// The number is padded with zeros to this many digits.
    digits: u8,
    first: u32,
    last: u32,
    stride: usize,
}

impl<'r> Sequence<'r> {
    fn parse(arguments: &[Value<'r>]) -> Option<Self> {
        let (format, first, last, stride) = match *arguments {
            [format, first, last] => (format, first, last, 1),
            [format, first, last, stride] => (format, first, last, stride.get()?),
            _ => return None,
        };
        let (prefix, conversion) = format.get::<&str>()?.split_once('%')?;
        let (width, suffix) = conversion.split_once(['u', 'd', 'i'])?;
        Some(Self {
            prefix,
            suffix,
            digits: if width.is_empty() { 0 } else { width.parse().ok()? },
            first: first.get()?,
            last: last.get()?,
            stride: (stride > 0).then_some(stride)?,
        })
    }

    fn names(&self) -> impl Iterator<Item = String> {
        let distances = (0..=self.first.abs_diff(self.last)).step_by(self.stride);
        distances.map(|distance| {
            let number =
                if self.first <= self.last { self.first + distance } else { self.first - distance };
            let digits = usize::from(self.digits);
            format!("{}{number:0digits$}{}", self.prefix, self.suffix)
        })
    }
}
