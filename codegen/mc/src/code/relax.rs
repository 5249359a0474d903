//! Settles the size of every fragment.
//!
//! Each instruction starts in its shortest form, and only ever moves on to a later one. A sweep
//! sees its own changes at once, and sweeps go forwards and backwards by turns, so a chain of
//! branches that push each other out of reach takes one sweep and not one for each branch. The number
//! of sweeps is bounded, which makes the time linear.

use core::{num::NonZeroI32, ops::Range};

use tdgen_runtime::{Distance, ExpandWith, Reach};

use super::emit::write_leb128;
use super::layout::{Piece, Sweep, Watch};
use super::{
    Assembly, Filler, MAX_BYTES, MAX_RESERVED_BYTES, Place, Placement, Problem, SectionId,
    SectionKind, Symbol,
};

/// After so many sweeps, each instruction takes its last form that fits. Real code takes three or four.
const PATIENT_SWEEPS: usize = 24;
const MAX_SWEEPS: usize = 48;

#[derive(Clone, Copy, PartialEq)]
enum Preference {
    Shortest,
    Longest,
}

/// A form of an instruction that can be encoded.
struct Fit {
    form: u16,
    size: u64,
    /// It is left to a linker, or has no other form and no other size.
    is_final: bool,
}

impl<T: ExpandWith<H>, H: Clone, O: Copy> Assembly<T, H, O> {
    /// Gives every place its address. What is wrong with a single fragment shows when it is emitted.
    pub(crate) fn relax(&mut self, placement: Placement) -> Result<(), (Problem<T>, O)> {
        self.placement = placement;
        // A filler may depend on the places after it, which the first pass has not reached.
        self.place_all();
        let mut unsettled = self.place_all();
        for round in 0..MAX_SWEEPS {
            let preference =
                if round < PATIENT_SWEEPS { Preference::Shortest } else { Preference::Longest };
            let grown = self.sweep_all(round % 2 == 1, preference);
            unsettled = self.place_all().or(grown);
            if unsettled.is_none() {
                break;
            }
        }
        unsettled.map_or_else(|| self.check_size(), |origin| Err((Problem::Unsettled, origin)))
    }

    /// Adds up the sizes, and works out those of the fillers. Gives one to blame if anything has changed.
    fn place_all(&mut self) -> Option<O> {
        let (mut changed, mut next) =
            (None, if let Placement::Flat(start) = self.placement { start } else { 0 });
        let mut has_moved = false;
        for id in (0..self.sections.len()).map(SectionId::at) {
            let section = &self.sections[id.index()];
            let is_placed =
                self.placement != Placement::Relocatable && section.kind != SectionKind::Notes;
            let following = next.checked_next_multiple_of(section.alignment).filter(|_| is_placed);
            let address = self.own_address(id).or(following).unwrap_or(0);
            has_moved |= address != section.address;
            self.sections[id.index()].address = address;
            let mut growth = 0_u64;
            for index in 0..self.sections[id.index()].fragments.len() {
                let fragment = &self.sections[id.index()].fragments[index];
                let size = match &fragment.piece {
                    Piece::Filler(filler) => {
                        self.size_of(filler, self.start_of(id, index), fragment.size).unwrap_or(0)
                    }
                    Piece::Instruction { .. } => fragment.size,
                };
                growth = growth.wrapping_add(size);
                changed = (size != fragment.size).then_some(fragment.origin).or(changed);
                let fragment = &mut self.sections[id.index()].fragments[index];
                (fragment.size, fragment.growth) = (size, growth);
            }
            next = if is_placed { self.extent(id).end } else { next };
        }
        let any =
            || self.sections.iter().find_map(|section| Some(section.fragments.first()?.origin));
        changed.or_else(|| has_moved.then(any)?)
    }

    /// The address that a section of a flat image says it starts at.
    fn own_address(&self, section: SectionId) -> Option<u64> {
        let first =
            self.sections[section.index()].fragments.first().filter(|first| first.offset == 0)?;
        match (&first.piece, self.placement) {
            (Piece::Filler(filler), Placement::Flat(_)) => match **filler {
                Filler::Origin { address, .. } => self.number(address).ok().map(i64::cast_unsigned),
                _ => None,
            },
            _ => None,
        }
    }

    /// The size of `filler` at `start`. `so_far` is the one that it has had.
    pub(super) fn size_of(
        &self,
        filler: &Filler,
        start: Place,
        so_far: u64,
    ) -> Result<u64, Problem<T>> {
        let address = self.address(start);
        let size = match *filler {
            Filler::Align { alignment, limit, .. } => {
                Some(address.wrapping_neg() % alignment).filter(|&size| size <= limit).unwrap_or(0)
            }
            Filler::Repeat { count, ref pattern } => {
                let count = self.number(count)?;
                let count = u64::try_from(count)
                    .map_err(|_| Problem::OutOfRange(count, 0..=MAX_BYTES as i64))?;
                count.saturating_mul(pattern.len() as u64)
            }
            Filler::Origin { address: goal, .. } => {
                let within =
                    self.destination(goal, start.section)?.filter(|_| goal.modifier.is_none());
                let goal = within.map_or_else(|| self.number(goal).map(i64::cast_unsigned), Ok)?;
                goal.checked_sub(address).ok_or(Problem::Backwards(address, goal))?
            }
            // It never shrinks, or it could swing for ever.
            Filler::Leb128 { value, is_signed } => {
                let mut size = 0;
                write_leb128(self.number(value)?, is_signed, so_far, |_| size += 1);
                size
            }
        };
        let is_stored = self.sections[start.section.index()].kind != SectionKind::Zeros;
        (size <= if is_stored { MAX_BYTES } else { MAX_RESERVED_BYTES })
            .then_some(size)
            .ok_or(Problem::TooLarge)
    }

    /// Gives an instruction whose size has changed.
    fn sweep_all(&mut self, is_backwards: bool, preference: Preference) -> Option<O> {
        let mut changed = None;
        for section in (0..self.sections.len()).map(SectionId::at) {
            let (mut start, count) = (0, self.sections[section.index()].fragments.len());
            // Growth does not reach past an origin.
            while start < count {
                let is_origin = |piece: &Piece| matches!(piece, Piece::Filler(one) if matches!(**one, Filler::Origin { .. }));
                let rest = &self.sections[section.index()].fragments[start..];
                let end =
                    start + rest.iter().take_while(|fragment| !is_origin(&fragment.piece)).count();
                changed = self.sweep(section, start..end, is_backwards, preference).or(changed);
                start = end + 1;
            }
        }
        changed
    }

    /// Leaves each fragment's `growth` right, as long as the fillers keep their sizes.
    fn sweep(
        &mut self,
        section: SectionId,
        run: Range<usize>,
        is_backwards: bool,
        preference: Preference,
    ) -> Option<O> {
        let (mut changed, first) = (None, if is_backwards { run.end } else { run.start });
        self.sweep = Sweep { section, fragments: first..run.end, growth: 0 };
        for step in 0..run.len() {
            let index = if is_backwards { run.end - 1 - step } else { run.start + step };
            let grown = self.refit(section, index, preference);
            let (fragment, before) =
                (&mut self.sections[section.index()].fragments[index], self.sweep.growth);
            changed = (grown != 0).then_some(fragment.origin).or(changed);
            self.sweep.growth = before.wrapping_add(grown);
            (fragment.growth, self.sweep.fragments.start) = match is_backwards {
                true => (fragment.growth.wrapping_sub(before), index),
                false => (fragment.growth.wrapping_add(self.sweep.growth), index + 1),
            };
        }
        let Sweep { fragments, growth, .. } = core::mem::take(&mut self.sweep);
        for fragment in &mut self.sections[section.index()].fragments[fragments] {
            fragment.growth = fragment.growth.wrapping_add(growth);
        }
        changed
    }

    /// Moves an instruction on to a form that fits, and gives the bytes that it gains.
    #[inline]
    fn refit(&mut self, section: SectionId, index: usize, preference: Preference) -> u64 {
        let fragment = &self.sections[section.index()].fragments[index];
        let Piece::Instruction { watch: Some(Watch { label, distance: last }), .. } =
            fragment.piece
        else {
            return 0;
        };
        let place =
            label.and_then(|label| self.place_of(label)).filter(|place| place.section == section);
        let distance = place.and_then(|place| {
            let bytes =
                self.address(place).wrapping_sub(self.address(self.start_of(section, index)));
            NonZeroI32::new(bytes.cast_signed().try_into().ok()?)
        });
        if distance.is_some() && distance == last && preference == Preference::Shortest {
            return 0;
        }
        let Some(fit) = self.best_fit(section, index, preference) else { return 0 };
        let fragment = &mut self.sections[section.index()].fragments[index];
        if let Piece::Instruction { form, watch, .. } = &mut fragment.piece {
            (*form, *watch) = (fit.form, (!fit.is_final).then_some(Watch { label, distance }));
        }
        fit.size.wrapping_sub(core::mem::replace(&mut fragment.size, fit.size))
    }

    /// The label of an instruction whose one hole is a plain distance from its own address.
    pub(super) fn only_label(&self, choices: Range<u32>) -> Option<Symbol> {
        let [candidate] = &self.candidates[choices.start as usize..choices.end as usize] else {
            return None;
        };
        let [hole] = self.holes_of(candidate) else { return None };
        let is_plain =
            matches!(candidate.reach(hole), Reach::Distance(Distance { alignment: 1, .. }));
        hole.expr.symbol.filter(|_| is_plain && hole.expr.modifier.is_none())
    }

    /// What is left to a linker may be anywhere, so it takes the first chain, or else the longest form.
    fn best_fit(&self, section: SectionId, index: usize, preference: Preference) -> Option<Fit> {
        let fragment = &self.sections[section.index()].fragments[index];
        let Piece::Instruction { ref choices, form: current, .. } = fragment.piece else {
            return None;
        };
        let (engine, start, mut best) =
            (&self.engines[usize::from(fragment.engine)], self.start_of(section, index), None);
        let mut forms = (0..).zip(self.forms(engine, choices.clone())).skip(current.into());
        while let Some((ordinal, form)) = forms.next() {
            let mut is_relocated = false;
            let size = self
                .attempt(engine, form, start, &mut |_: &_, _: &_| {}, &mut |_| is_relocated = true);
            let Some(Ok(size)) = size else { continue };
            let is_final = is_relocated || form.is_declared_chain() && forms.next().is_none();
            best = Some(Fit { form: ordinal, size: size as u64, is_final });
            if form.is_chain() || !is_relocated && preference == Preference::Shortest {
                break;
            }
        }
        best
    }

    /// Blames the largest fragment, if the sections are too large.
    fn check_size(&self) -> Result<(), (Problem<T>, O)> {
        let stored = self.sections.iter().filter(|section| section.kind != SectionKind::Zeros);
        let fragments = stored.flat_map(|section| &section.fragments);
        let total =
            fragments.clone().fold(self.stored_bytes, |total, one| total.saturating_add(one.size));
        match fragments.max_by_key(|fragment| fragment.size) {
            Some(largest) if total > MAX_BYTES => Err((Problem::TooLarge, largest.origin)),
            _ => Ok(()),
        }
    }
}
