//! Set expressions, such as `(sub (sequence "R%u", 0, 7), SP)`. Sets keep their order.

use std::hash::Hash;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use tdgen_records::{Dag, Diagnostic, Record, Records, Value, ValueKind};

use crate::fields::{Result, operator_name};
use crate::limits::{self, Budget};
use crate::site::Site;

pub(crate) type Set<T> = IndexSet<T, FxBuildHasher>;

/// The value of a set expression: each member once, in order.
pub(crate) type Members<T> = Rc<[T]>;

/// What the defs and strings in a set expression stand for.
pub(crate) trait Universe<'r> {
    type Member: Copy + Eq + Hash;

    /// The members that a def names.
    fn members(&mut self, def: Record<'r>, site: Site<'r>) -> Result<Members<Self::Member>>;

    /// The members that an argument of `instregex` matches.
    fn matching(&mut self, _pattern: &'r str, site: Site<'r>) -> Result<Members<Self::Member>> {
        Err(site.owner.error("`instregex` finds only instructions"))
    }

    fn evaluations(&mut self) -> &mut Evaluations<'r, Self::Member>;
}

/// The expressions that have been evaluated, so that a part which dags share is evaluated once.
pub(crate) struct Evaluations<'r, T> {
    values: FxHashMap<Value<'r>, Members<T>>,
    /// Counts each member that an operator handles.
    pub(crate) work: Budget,
}

impl<T> Default for Evaluations<'_, T> {
    fn default() -> Self {
        Self { values: FxHashMap::default(), work: limits::SET_MEMBERS.budget() }
    }
}

pub(crate) fn evaluate<'r, U: Universe<'r>>(
    records: &'r Records,
    universe: &mut U,
    expression: Value<'r>,
    site: Site<'r>,
) -> Result<Members<U::Member>> {
    let kind = expression.kind();
    if let ValueKind::Record(def) = kind {
        return universe.members(def, site);
    }
    if let Some(members) = universe.evaluations().values.get(&expression) {
        return Ok(Rc::clone(members));
    }
    let mut operation = Operation { records, universe, site: site.deeper()? };
    let members = match kind {
        ValueKind::List(list) => operation.union(list.iter().collect())?,
        ValueKind::Dag(dag) => operation.apply(dag)?,
        _ => return Err(site.owner.error(format!("`{expression}` is not a set"))),
    };
    universe.evaluations().values.insert(expression, Rc::clone(&members));
    Ok(members)
}

/// The work of one operator.
struct Operation<'u, 'r, U> {
    records: &'r Records,
    universe: &'u mut U,
    site: Site<'r>,
}

impl<'r, U: Universe<'r>> Operation<'_, 'r, U> {
    fn evaluate(&mut self, operand: Value<'r>) -> Result<Members<U::Member>> {
        evaluate(self.records, self.universe, operand, self.site)
    }

    /// Counts `members` as handled.
    fn handle(&mut self, members: Members<U::Member>) -> Result<Members<U::Member>> {
        self.spend(members.len())?;
        Ok(members)
    }

    /// Evaluates an operand of which every member will be handled.
    fn read(&mut self, operand: Value<'r>) -> Result<Members<U::Member>> {
        self.evaluate(operand).and_then(|members| self.handle(members))
    }

    fn spend(&mut self, steps: usize) -> Result<()> {
        self.universe.evaluations().work.spend(steps, self.site.owner)
    }

    fn apply(&mut self, dag: Dag<'r>) -> Result<Members<U::Member>> {
        let operator = operator_name(dag);
        let arguments: Vec<Value<'r>> = dag.args().map(|argument| argument.value).collect();
        match (operator, &arguments[..]) {
            ("add" | "instrs", _) => self.union(arguments),
            ("instregex", _) => self.matching(&arguments),
            ("sub", [first, rest @ ..]) if !rest.is_empty() => self.filter(*first, rest, false),
            ("sub", _) => Err(self.misuse("(sub SET, SET, ...)")),
            ("and", &[left, right]) => self.filter(left, &[right], true),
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
    fn union(&mut self, mut pending: Vec<Value<'r>>) -> Result<Members<U::Member>> {
        let (mut union, mut opened) = (Set::default(), FxHashSet::default());
        pending.reverse();
        while let Some(operand) = pending.pop() {
            match operand.get::<Dag<'r>>().filter(|&dag| operator_name(dag) == "add") {
                Some(inner) if opened.insert(inner) => {
                    self.spend(inner.len())?;
                    pending.extend(inner.args().rev().map(|argument| argument.value));
                }
                Some(_) => {}
                None => union.extend(self.read(operand)?.iter().copied()),
            }
        }
        Ok(union.into_iter().collect())
    }

    /// The members of `set` that are among `others`, or those that are not.
    fn filter(
        &mut self,
        set: Value<'r>,
        others: &[Value<'r>],
        is_among: bool,
    ) -> Result<Members<U::Member>> {
        let (set, others) = (self.read(set)?, self.union(others.to_vec())?);
        let others = FxHashSet::from_iter(others.iter());
        Ok(set.iter().filter(|member| others.contains(member) == is_among).copied().collect())
    }

    fn matching(&mut self, patterns: &[Value<'r>]) -> Result<Members<U::Member>> {
        let mut union = Set::default();
        for pattern in patterns {
            let pattern = pattern.get().ok_or_else(|| self.misuse("(instregex STRING, ...)"))?;
            let found = self.universe.matching(pattern, self.site)?;
            union.extend(self.handle(found)?.iter().copied());
        }
        Ok(union.into_iter().collect())
    }

    /// The operators that take a set and a number.
    fn rearrange(&mut self, operator: &str, arguments: &[Value<'r>]) -> Result<Members<U::Member>> {
        let usage = || format!("({operator} SET, COUNT)");
        let &[set, count] = arguments else {
            return Err(self.misuse(&usage()));
        };
        let count: i64 = count.get().ok_or_else(|| self.misuse(&usage()))?;
        let set = self.evaluate(set)?;
        let members = set.iter().copied();
        let rotated = |left: i128| {
            let start = left.checked_rem_euclid(set.len() as i128);
            let (front, back) = set.split_at(start.and_then(|at| at.try_into().ok()).unwrap_or(0));
            [back, front].concat().into()
        };
        let members = match (operator, usize::try_from(count)) {
            ("rotl", _) => rotated(count.into()),
            ("rotr", _) => rotated(-i128::from(count)),
            ("shl", Ok(count)) => members.skip(count).collect(),
            ("trunc", Ok(count)) => members.take(count).collect(),
            ("decimate", Ok(count @ 1..)) => members.step_by(count).collect(),
            _ => {
                let message = format!("`{operator}` cannot take a count of {count}");
                return Err(self.site.owner.error(message));
            }
        };
        self.handle(members)
    }

    fn interleave(&mut self, arguments: &[Value<'r>]) -> Result<Members<U::Member>> {
        let mut ranked = Vec::new();
        for &set in arguments {
            ranked.extend((0_u32..).zip(self.read(set)?.iter().copied()));
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        Ok(Set::from_iter(ranked.into_iter().map(|(_, member)| member)).into_iter().collect())
    }

    fn sequence(&mut self, arguments: &[Value<'r>]) -> Result<Members<U::Member>> {
        let sequence = Sequence::parse(arguments)
            .ok_or_else(|| self.misuse("(sequence \"NAME%u\", FIRST, LAST[, STRIDE])"))?;
        let mut union = Set::default();
        for name in sequence.names() {
            let def = self.records.def(&name).ok_or_else(|| {
                let message = format!("the sequence names `{name}`, which is not defined");
                self.site.owner.error(message)
            })?;
            let members = self.universe.members(def, self.site)?;
            union.extend(self.handle(members)?.iter().copied());
        }
        Ok(union.into_iter().collect())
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
