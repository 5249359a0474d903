//! Symbols, the expressions that are made of them, and what those come to.

use alloc::vec::Vec;
use core::num::NonZeroU32;

use tdgen_runtime::{ExpandWith, Modifier, Operator, tables::ModifierInput};

use super::{Assembly, Place, Placement, Problem, SectionId};

/// How many definitions one evaluation may look at. It bounds both the time and the stack.
pub(super) const MAX_STEPS: u32 = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Symbol(NonZeroU32);

impl Symbol {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A symbol plus a number, under a modifier. Anything more involved is a symbol of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Expr {
    pub(crate) symbol: Option<Symbol>,
    pub(crate) modifier: Option<Modifier>,
    pub(crate) addend: i64,
}

impl Expr {
    #[inline]
    pub(crate) fn as_number(self) -> Option<i64> {
        (self.symbol.is_none() && self.modifier.is_none()).then_some(self.addend)
    }
}

impl From<i64> for Expr {
    #[inline]
    fn from(addend: i64) -> Self {
        Self { symbol: None, modifier: None, addend }
    }
}

impl From<Symbol> for Expr {
    #[inline]
    fn from(symbol: Symbol) -> Self {
        Self { symbol: Some(symbol), modifier: None, addend: 0 }
    }
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "toolchain"), allow(dead_code, reason = "a JIT has only labels"))]
pub(crate) enum Definition {
    Undefined,
    Label(Place),
    Equal(Expr),
    /// The operation at this position.
    Operation(u32),
}

#[derive(Default)]
pub(super) struct Symbols {
    definitions: Vec<Definition>,
    /// For each: whether a linker may put another symbol in its place.
    preemptible: Vec<bool>,
    operations: Vec<(Operator, Expr, Expr)>,
}

/// What an expression comes to: a number, and the symbols that only a linker can add and subtract.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Value {
    pub(crate) plus: Option<Symbol>,
    pub(crate) minus: Option<Symbol>,
    pub(crate) addend: i64,
}

impl Value {
    #[inline]
    pub(crate) fn number<T: tdgen_runtime::HasInstructions>(self) -> Result<i64, Problem<T>> {
        self.plus.or(self.minus).map_or(Ok(self.addend), |symbol| Err(Problem::NotANumber(symbol)))
    }
}

/// The definitions that an evaluation is inside of.
struct Path<'a> {
    symbol: Symbol,
    outer: Option<&'a Path<'a>>,
}

impl<T: ExpandWith<H>, H: Clone, O: Copy> Assembly<T, H, O> {
    #[inline]
    pub(crate) fn new_symbol(&mut self, definition: Definition) -> Symbol {
        let Symbols { definitions, preemptible, .. } = &mut self.symbols;
        let symbol = Symbol(NonZeroU32::MIN.saturating_add(definitions.len() as u32));
        definitions.push(definition);
        preemptible.push(false);
        symbol
    }

    /// `None` if the symbol is of another assembly.
    #[inline]
    pub(crate) fn try_definition(&self, symbol: Symbol) -> Option<Definition> {
        self.symbols.definitions.get(symbol.index()).copied()
    }

    #[inline]
    pub(crate) fn definition(&self, symbol: Symbol) -> Definition {
        self.symbols.definitions[symbol.index()]
    }

    #[inline]
    pub(crate) fn define(&mut self, symbol: Symbol, definition: Definition) {
        self.symbols.definitions[symbol.index()] = definition;
    }

    #[inline]
    pub(crate) fn place_of(&self, symbol: Symbol) -> Option<Place> {
        if let Definition::Label(place) = self.definition(symbol) { Some(place) } else { None }
    }

    /// What `expr` comes to, leaving out its own modifier.
    #[inline]
    pub(crate) fn evaluate(&self, expr: Expr) -> Result<Value, Problem<T>> {
        self.sum(expr, None, &mut 0)
    }

    /// The number that `expr` is.
    pub(crate) fn number(&self, expr: Expr) -> Result<i64, Problem<T>> {
        self.modified(expr, None, &mut 0)?.number()
    }

    /// The address that `expr` refers to, unless only a linker knows how far that is from `section`.
    #[inline]
    pub(super) fn destination(
        &self,
        expr: Expr,
        section: SectionId,
    ) -> Result<Option<u64>, Problem<T>> {
        let Value { plus, minus, addend } = self.evaluate(expr)?;
        let is_fixed = |symbol: Symbol| !self.symbols.preemptible[symbol.index()];
        let base = match (self.placement, plus, minus) {
            (Placement::Flat(_), ..) => Some(0),
            (_, Some(plus), None) if is_fixed(plus) && expr.symbol.is_some_and(is_fixed) => self
                .place_of(plus)
                .filter(|place| place.section == section)
                .map(|place| self.address(place)),
            _ => None,
        };
        Ok(base.map(|base| base.wrapping_add_signed(addend)))
    }

    /// As [`evaluate`](Self::evaluate), but another name for a symbol stays itself if either may be
    /// replaced. A linker then binds each by its own name.
    pub(super) fn for_linker(&self, expr: Expr) -> Result<Value, Problem<T>> {
        let is_preemptible = |symbol: Symbol| self.symbols.preemptible[symbol.index()];
        let is_alias = |own, base| {
            matches!(self.definition(own), Definition::Equal(_))
                && is_preemptible(base)
                && self.place_of(base).is_some()
        };
        match (self.evaluate(expr)?, expr.symbol) {
            (Value { plus: Some(base), minus: None, .. }, Some(own))
                if is_preemptible(own) || is_alias(own, base) =>
            {
                Ok(Value { plus: Some(own), minus: None, addend: expr.addend })
            }
            (value, _) => Ok(value),
        }
    }

    #[inline]
    fn sum(&self, expr: Expr, path: Option<&Path>, steps: &mut u32) -> Result<Value, Problem<T>> {
        let Some(symbol) = expr.symbol else {
            return Ok(Value { addend: expr.addend, ..Value::default() });
        };
        let value = match (self.definition(symbol), self.placement) {
            (Definition::Undefined, Placement::Flat(_)) => return Err(Problem::NotANumber(symbol)),
            (Definition::Label(place), Placement::Flat(_)) => {
                Value { addend: self.address(place).cast_signed(), ..Value::default() }
            }
            (Definition::Undefined | Definition::Label(_), _) => {
                Value { plus: Some(symbol), ..Value::default() }
            }
            _ => self.defined(symbol, path, steps)?,
        };
        Ok(Value {
            addend: Operator::Add.apply(value.addend, expr.addend).map_err(Problem::Arithmetic)?,
            ..value
        })
    }

    fn defined(
        &self,
        symbol: Symbol,
        outer: Option<&Path>,
        steps: &mut u32,
    ) -> Result<Value, Problem<T>> {
        *steps += 1;
        if *steps > MAX_STEPS {
            let trail = Vec::from_iter(
                core::iter::successors(outer, |path| path.outer).map(|path| path.symbol),
            );
            let is_named = |&one: &Symbol| matches!(self.definition(one), Definition::Equal(_));
            let innermost = trail.iter().copied().find(is_named);
            let repeated =
                innermost.filter(|one| trail.iter().filter(|other| *other == one).count() > 1);
            return Err(repeated.map_or(Problem::TooInvolved, Problem::Circular));
        }
        let inner = Path { symbol, outer };
        let path = Some(&inner);
        match self.definition(symbol) {
            Definition::Operation(index) => {
                let (operator, left, right) = self.symbols.operations[index as usize];
                let (left, right) =
                    (self.modified(left, path, steps)?, self.modified(right, path, steps)?);
                self.operate(operator, left, right)
            }
            Definition::Equal(expr) => self.modified(expr, path, steps),
            Definition::Undefined | Definition::Label(_) => self.sum(symbol.into(), path, steps),
        }
    }

    fn modified(
        &self,
        expr: Expr,
        path: Option<&Path>,
        steps: &mut u32,
    ) -> Result<Value, Problem<T>> {
        let value = self.sum(expr, path, steps)?;
        let Some(modifier) = expr.modifier else { return Ok(value) };
        let row = self.target.program_table().modifier(modifier);
        if row.input != ModifierInput::Value {
            return Err(Problem::MisplacedModifier(row.text));
        }
        Ok(Value { addend: Problem::apply(row, value.number()?)?, ..Value::default() })
    }

    fn operate(&self, operator: Operator, left: Value, right: Value) -> Result<Value, Problem<T>> {
        let (mut plus, mut minus) = match operator {
            Operator::Add => ([left.plus, right.plus], [left.minus, right.minus]),
            Operator::Subtract | Operator::Negate => {
                ([left.plus, right.minus], [left.minus, right.plus])
            }
            _ => left.number().and(right.number()).map(|_| ([None; 2], [None; 2]))?,
        };
        let mut addend = operator.apply(left.addend, right.addend).map_err(Problem::Arithmetic)?;
        for (one, other) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            if let Some(distance) =
                plus[one].zip(minus[other]).and_then(|(to, from)| self.distance(from, to))
            {
                addend = Operator::Add.apply(addend, distance).map_err(Problem::Arithmetic)?;
                (plus[one], minus[other]) = (None, None);
            }
        }
        let only = |symbols: [Option<Symbol>; 2]| match symbols {
            [Some(_), Some(second)] => Err(Problem::NotANumber(second)),
            [one, other] => Ok(one.or(other)),
        };
        Ok(Value { plus: only(plus)?, minus: only(minus)?, addend })
    }

    /// How far `to` is after `from`, if that is known.
    fn distance(&self, from: Symbol, to: Symbol) -> Option<i64> {
        let Some((from, to)) = self.place_of(from).zip(self.place_of(to)) else {
            return (from == to).then_some(0);
        };
        let is_known = from.fragments == to.fragments || self.placement != Placement::Pending;
        (from.section == to.section && is_known)
            .then(|| self.address(to).wrapping_sub(self.address(from)).cast_signed())
    }
}

#[cfg(feature = "toolchain")]
impl<T: ExpandWith<H>, H: Clone, O: Copy> Assembly<T, H, O> {
    pub(crate) fn symbol_count(&self) -> usize {
        self.symbols.definitions.len()
    }

    pub(crate) fn set_preemptible(&mut self, symbol: Symbol, is_preemptible: bool) {
        self.symbols.preemptible[symbol.index()] = is_preemptible;
    }

    /// The number that `symbol` is by now, if it is one.
    #[inline]
    pub(crate) fn constant(&self, symbol: Symbol) -> Option<i64> {
        matches!(self.definition(symbol), Definition::Equal(_))
            .then(|| self.number(symbol.into()).ok())?
    }

    /// A use of `symbol`.
    #[inline]
    pub(crate) fn reference(&self, symbol: Symbol) -> Expr {
        self.constant(symbol).map_or(symbol.into(), Expr::from)
    }

    pub(crate) fn modify(&mut self, modifier: Modifier, expr: Expr) -> Expr {
        let inner = if expr.modifier.is_some() {
            self.new_symbol(Definition::Equal(expr)).into()
        } else {
            expr
        };
        Expr { modifier: Some(modifier), ..inner }
    }

    /// The expression of an operation, worked out as far as it can be by now.
    pub(crate) fn combine(
        &mut self,
        operator: Operator,
        left: Expr,
        right: Expr,
    ) -> Result<Expr, &'static str> {
        use tdgen_runtime::tables::Position;
        let table = self.target.program_table();
        let takes_sum = |expr: Expr| {
            expr.modifier.is_none_or(|one| table.modifier(one).position == Position::AfterSymbol)
        };
        let moved =
            |expr: Expr| Ok(Expr { addend: operator.apply(left.addend, right.addend)?, ..expr });
        match (operator, left.as_number(), right.as_number()) {
            (_, Some(_), Some(_)) => moved(left),
            (Operator::Add | Operator::Subtract, _, Some(_)) if takes_sum(left) => moved(left),
            (Operator::Add, Some(_), _) if takes_sum(right) => moved(right),
            _ => {
                let is_plain =
                    operator == Operator::Subtract && left.modifier.or(right.modifier).is_none();
                let labels = right.symbol.zip(left.symbol).filter(|_| is_plain);
                if let Some(distance) = labels.and_then(|(from, to)| self.distance(from, to)) {
                    return Operator::Add.apply(moved(left)?.addend, distance).map(Expr::from);
                }
                let index = self.symbols.operations.len() as u32;
                self.symbols.operations.push((operator, left, right));
                Ok(self.new_symbol(Definition::Operation(index)).into())
            }
        }
    }
}
