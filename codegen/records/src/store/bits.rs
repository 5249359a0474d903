//! `bits` values, held as runs: an instruction's encoding is a dozen of them, however wide it is.

use smallvec::SmallVec;
use tdgen_syntax::Operator;

use super::{Form, Head, Mentions, Node, Store, TypeId, ValueId};
use crate::limits::Limit;

/// Neighbouring bits that have something in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Run {
    /// Up to 32 zeros and ones.
    Known {
        bits: u32,
        len: u16,
    },
    Unset {
        len: u16,
    },
    /// Bits of a value that is not yet known, from bit `from` up.
    Part {
        of: ValueId,
        from: u16,
        len: u16,
    },
    /// One bit: a value of type `bit` that is not yet known.
    Whole(ValueId),
}

impl Run {
    #[inline]
    pub(crate) fn len(self) -> u16 {
        match self {
            Run::Known { len, .. } | Run::Unset { len } | Run::Part { len, .. } => len,
            Run::Whole(_) => 1,
        }
    }

    /// The value that its bits come from, if they are not yet known.
    #[inline]
    pub(crate) fn source(self) -> Option<ValueId> {
        match self {
            Run::Part { of: source, .. } | Run::Whole(source) => Some(source),
            Run::Known { .. } | Run::Unset { .. } => None,
        }
    }

    /// `len` of its bits, after the first `skip`.
    #[inline]
    pub(crate) fn cut(self, skip: u16, len: u16) -> Run {
        match self {
            Run::Known { bits, .. } => Run::known(u64::from(bits >> skip), len),
            Run::Unset { .. } => Run::Unset { len },
            Run::Part { of, from, .. } => Run::Part { of, from: from + skip, len },
            Run::Whole(_) => self,
        }
    }

    /// The low `len` bits of `number`, for a `len` of up to 32.
    #[inline]
    fn known(number: u64, len: u16) -> Run {
        Run::Known { bits: (number & ((1 << len) - 1)) as u32, len }
    }

    /// `len` bits of `number`, from bit `from` up. Those past the 64th are zero.
    #[inline]
    pub(crate) fn of_number(number: u64, from: u16, len: u16) -> impl Iterator<Item = Run> {
        (0..len).step_by(32).map(move |done| {
            let rest = number.checked_shr(u32::from(from) + u32::from(done)).unwrap_or(0);
            Run::known(rest, (len - done).min(32))
        })
    }

    /// Its bits one by one.
    pub(crate) fn split(self) -> impl DoubleEndedIterator<Item = Run> {
        (0..self.len()).map(move |index| self.cut(index, 1))
    }
}

/// Collects bits, least significant first, into the fewest runs.
#[derive(Default)]
pub(crate) struct BitsBuilder {
    runs: SmallVec<[Run; 16]>,
    width: usize,
}

impl BitsBuilder {
    #[inline(always)]
    pub(crate) fn push(&mut self, run: Run) {
        self.width += usize::from(run.len());
        match (self.runs.last_mut(), run) {
            _ if run.len() == 0 || self.width > Limit::BitsWidth.most() => {}
            (Some(Run::Known { bits, len }), Run::Known { bits: more, len: extra })
                if *len < 32 =>
            {
                let (joined, total) = (u64::from(*bits) | u64::from(more) << *len, *len + extra);
                (*bits, *len) = (joined as u32, total.min(32));
                if total > 32 {
                    self.runs.push(Run::known(joined >> 32, total - 32));
                }
            }
            (Some(Run::Unset { len }), Run::Unset { len: extra }) => *len += extra,
            (Some(Run::Part { of, from, len }), Run::Part { of: same, from: next, len: extra })
                if *of == same && from.checked_add(*len) == Some(next) =>
            {
                *len += extra;
            }
            _ => self.runs.push(run),
        }
    }

    #[inline]
    pub(crate) fn has_runs(&self, runs: &[Run]) -> bool {
        self.runs[..] == *runs
    }

    #[inline]
    pub(crate) fn finish(&self, store: &mut Store) -> Result<ValueId, Limit> {
        Limit::BitsWidth.check(self.width)?;
        store.bits_from_runs(&self.runs, self.width)
    }
}

impl FromIterator<Run> for BitsBuilder {
    fn from_iter<I: IntoIterator<Item = Run>>(runs: I) -> Self {
        let mut builder = Self::default();
        runs.into_iter().for_each(|run| builder.push(run));
        builder
    }
}

impl Store {
    /// Hands `emit` the runs that make up `len` bits of `value`, from bit `from` up.
    #[inline]
    pub(crate) fn select_bits(
        &self,
        value: ValueId,
        from: u16,
        len: u16,
        mut emit: impl FnMut(Run),
    ) {
        match self.node(value) {
            Node::Unset => emit(Run::Unset { len }),
            Node::Bit(set) => (0..len).for_each(|_| emit(Run::known(set.into(), 1))),
            Node::Int(number) => Run::of_number(number.cast_unsigned(), from, len).for_each(emit),
            Node::Bits(runs) => {
                let (mut skip, mut wanted) = (from, len);
                for &run in self.runs(runs) {
                    let taken = run.len().saturating_sub(skip).min(wanted);
                    if taken > 0 {
                        emit(run.cut(skip, taken));
                    }
                    (skip, wanted) = (skip.saturating_sub(run.len()), wanted - taken);
                    if wanted == 0 {
                        break;
                    }
                }
                // Past its end, which leaves the field unresolved and so is reported.
                if wanted > 0 {
                    emit(Run::Part { of: value, from: from + (len - wanted), len: wanted });
                }
            }
            node if self.is_own_bit(value, node) => (0..len).for_each(|_| emit(self.run_of(value))),
            _ => emit(Run::Part { of: value, from, len }),
        }
    }

    /// Whether `value{0}` is `value` itself. For a few operators of type `bit` it is not, which
    /// shows in how classes print.
    fn is_own_bit(&self, value: ValueId, node: Node) -> bool {
        let indexed =
            matches!(node, Node::Compound(Form::Apply(Operator::Cond | Operator::Foldl), _));
        self.type_of(value) == TypeId::BIT && !indexed
    }

    pub(super) fn mentions_of_run(&self, run: Run) -> Mentions {
        match run {
            Run::Known { .. } | Run::Unset { .. } => Mentions::empty(),
            Run::Part { of, .. } => of.mentions() | Mentions::COMPOUND,
            Run::Whole(bit) if self.is_own_bit(bit, self.node(bit)) => bit.mentions(),
            Run::Whole(bit) => bit.mentions() | Mentions::UNSETTLED,
        }
    }

    /// A value of type `bit` as a run.
    pub(crate) fn run_of(&self, bit: ValueId) -> Run {
        match self.node(bit) {
            Node::Unset => Run::Unset { len: 1 },
            Node::Bit(set) => Run::known(set.into(), 1),
            Node::Compound(Form::BitOf(from), of) => {
                Run::Part { of: self.operands(of)[0], from: from as u16, len: 1 }
            }
            _ => Run::Whole(bit),
        }
    }

    /// Bit `index` of `value`, as a value of its own.
    pub(crate) fn bit_of(&mut self, value: ValueId, index: u16) -> Result<ValueId, Limit> {
        let mut selected = Run::Unset { len: 1 };
        self.select_bits(value, index, 1, |run| selected = run);
        match selected {
            Run::Known { bits, .. } => Ok(ValueId::bit(bits != 0)),
            Run::Unset { .. } => Ok(ValueId::UNSET),
            Run::Whole(bit) => Ok(bit),
            Run::Part { of, from, .. } => {
                self.compound(Head::new(Form::BitOf(from.into()), TypeId::BIT), &[of])
            }
        }
    }

    /// `value` as a row of `width` bits.
    pub(crate) fn spread(&mut self, value: ValueId, width: u16) -> Result<ValueId, Limit> {
        let mut bits = BitsBuilder::default();
        self.select_bits(value, 0, width, |run| bits.push(run));
        bits.finish(self)
    }

    pub(crate) fn as_bits(&self, value: ValueId) -> Option<&[Run]> {
        if let Node::Bits(runs) = self.node(value) { Some(self.runs(runs)) } else { None }
    }
}

/// The number that `runs` spell, if all are known. As in LLVM, bit 64 and up wrap around.
#[inline]
pub(crate) fn number_in(runs: &[Run]) -> Option<u64> {
    // Known runs in a row are all 32 bits long, but for the last.
    runs.iter().enumerate().try_fold(0, |number, (index, run)| match *run {
        Run::Known { bits, .. } => Some(number | u64::from(bits) << (index % 2 * 32)),
        _ => None,
    })
}
