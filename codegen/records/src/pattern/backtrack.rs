//! Matching a pattern that has back-references, which no automaton can do alone.

use regex_automata::nfa::thompson::{NFA, State};
use regex_automata::util::primitives::StateID;
use rustc_hash::FxHashSet;

use super::translate::Group;
use crate::limits::{Limit, Meter};

pub(crate) struct Backtracker {
    pub(super) automaton: NFA,
    pub(super) groups: Vec<Group>,
}

/// One way through the pattern, as far as it has got.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Attempt {
    state: StateID,
    at: u32,
    /// Where groups 1 to 9 start and end, for those that have matched and are referred to.
    captured: [Option<[u32; 2]>; 9],
    /// Whether it is in the filler of a back-reference, which must match nothing.
    in_reference: bool,
}

impl Backtracker {
    pub(super) fn is_match(&self, text: &[u8], meter: &mut Meter) -> Result<bool, Limit> {
        let state = self.automaton.start_unanchored();
        let mut pending = vec![Attempt { state, at: 0, captured: [None; 9], in_reference: false }];
        let mut tried = FxHashSet::default();
        while let Some(attempt) = pending.pop() {
            meter.work(4)?;
            let forks = match self.automaton.state(attempt.state) {
                State::Match { .. } => return Ok(true),
                State::Union { alternates } => &alternates[..],
                &State::BinaryUnion { alt1, alt2 } => &[alt1, alt2],
                state => {
                    pending.extend(self.advance(attempt, state, text));
                    continue;
                }
            };
            if tried.insert(attempt) {
                pending.extend(forks.iter().rev().map(|&state| Attempt { state, ..attempt }));
                Limit::Backtracking.check(tried.len() + pending.len())?;
            }
        }
        Ok(false)
    }

    /// Where a state with one way out leads, unless the text does not fit.
    fn advance(&self, attempt: Attempt, state: &State, text: &[u8]) -> Option<Attempt> {
        let at = attempt.at as usize;
        let next = match *state {
            State::Look { look, next } => {
                let holds = self.automaton.look_matcher().matches(look, text, at);
                return holds.then_some(Attempt { state: next, ..attempt });
            }
            State::Capture { next, group_index, slot, .. } => {
                let group = self.groups[group_index.as_usize()];
                let opens = slot.as_usize().is_multiple_of(2);
                return self.cross(Attempt { state: next, ..attempt }, group, opens, text);
            }
            _ if attempt.in_reference => None,
            State::ByteRange { trans } => trans.matches(text, at).then_some(trans.next),
            State::Sparse(ref transitions) => transitions.matches(text, at),
            State::Dense(ref transitions) => transitions.matches(text, at),
            _ => None,
        };
        Some(Attempt { state: next?, at: attempt.at + 1, ..attempt })
    }

    /// Steps into or out of `group`.
    fn cross(
        &self,
        mut attempt: Attempt,
        group: Group,
        opens: bool,
        text: &[u8],
    ) -> Option<Attempt> {
        let at = attempt.at;
        match group {
            Group::Written(number @ 1..=9) if self.groups.contains(&Group::Reference(number)) => {
                let captured = &mut attempt.captured[number - 1];
                *captured = Some([if opens { at } else { (*captured)?[0] }, at]);
            }
            Group::Written(_) => {}
            Group::Reference(number) if opens => {
                let [start, end] = attempt.captured[number - 1]?;
                text[at as usize..].strip_prefix(&text[start as usize..end as usize])?;
                (attempt.at, attempt.in_reference) = (at + (end - start), true);
            }
            Group::Reference(_) => attempt.in_reference = false,
        }
        Some(attempt)
    }
}
