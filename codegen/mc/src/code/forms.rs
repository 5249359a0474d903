//! The forms that an instruction with symbols can take, and each one's bytes at an address.

use core::ops::Range;

use tdgen_runtime::{
    EncodeError, ExpandWith, Instruction, Reach, Rule,
    tables::{ModifierInput, ModifierRow, RuleKind, Site},
};

use super::emit::{Relocation, Subject};
use super::engine::{Engine, Out, Transfer, is_expansion};
use super::layout::Piece;
use super::{Assembly, Candidate, Definition, Expr, Hole, Place, Placement, Problem};

/// One of a fragment's candidates, as it is or as a rule rewrites it.
#[derive(Clone, Copy)]
pub(super) struct Form<'a, T> {
    candidate: &'a Candidate<T>,
    rule: Option<Rule<T>>,
}

impl<T: tdgen_runtime::HasProgram> Form<'_, T> {
    /// Whether it is what the definitions give for a symbol that a linker places.
    pub(super) fn is_chain(self) -> bool {
        self.rule.is_some_and(|rule| rule.kind() != RuleKind::Shorten)
    }

    /// Whether it is a chain that no hook makes, and so has one size.
    pub(super) fn is_declared_chain(self) -> bool {
        self.rule.is_some_and(|rule| matches!(rule.kind(), RuleKind::Expand | RuleKind::Far))
    }
}

/// One try at a form.
struct Attempt<'a, T: ExpandWith<H>, H, O, R> {
    assembly: &'a Assembly<T, H, O>,
    holes: &'a [Hole<O>],
    start: Place,
    address: u64,
    /// The distance that an earlier step took, if one took any and no linker has to.
    partner: Option<i64>,
    /// The last operand that was filled: its position in its step, its number and its origin.
    filled: Option<(usize, i64, O)>,
    relocate: &'a mut R,
}

/// A problem, and the origin of the operand that is to blame if one is.
pub(super) struct Failure<T: tdgen_runtime::HasInstructions, O>(
    pub(super) Problem<T>,
    pub(super) Option<O>,
);

impl<T: tdgen_runtime::HasInstructions, O> From<EncodeError<T>> for Failure<T, O> {
    fn from(error: EncodeError<T>) -> Self {
        Self(error.into(), None)
    }
}

impl<T: ExpandWith<H>, H: Clone, O: Copy> Assembly<T, H, O> {
    /// In the order of trying: each candidate's short forms, itself or its expansions, and then all far forms.
    #[inline]
    pub(super) fn forms<'a>(
        &'a self,
        engine: &'a Engine<T, H>,
        choices: Range<u32>,
    ) -> impl Iterator<Item = Form<'a, T>> {
        let candidates = &self.candidates[choices.start as usize..choices.end as usize];
        let by_rules = move |candidate: &'a Candidate<T>, is_wanted: fn(RuleKind) -> bool| {
            let rules = engine.rules(candidate.opcode).filter(move |rule| is_wanted(rule.kind()));
            rules.map(move |rule| Form { candidate, rule: Some(rule) })
        };
        let near = candidates.iter().flat_map(move |candidate| {
            // Only a distance is sure to stay small once it is, so nothing else has short forms.
            let is_distance = |hole| {
                matches!(candidate.reach(hole), Reach::Distance(_)) && hole.expr.modifier.is_none()
            };
            let has_short_forms = self.holes_of(candidate).iter().all(is_distance);
            let short = by_rules(candidate, |kind| kind == RuleKind::Shorten)
                .take_while(move |_| has_short_forms);
            let own = (!candidate.opcode.is_pseudo()).then_some(Form { candidate, rule: None });
            short.chain(own).chain(by_rules(candidate, is_expansion))
        });
        near.chain(
            candidates.iter().flat_map(move |one| by_rules(one, |kind| kind == RuleKind::Far)),
        )
    }

    /// The size that relaxation starts from.
    pub(super) fn least_size(&self, choices: Range<u32>) -> u64 {
        let could_fit = |form: &Form<T>| {
            form.rule.is_none_or(|rule| rule.matches(&self.instruction_of(form.candidate)))
        };
        let size =
            self.forms(self.engine(), choices).find(could_fit).map_or(0, |form| match form.rule {
                Some(rule) => rule.steps().map(|step| step.opcode().descriptor().size()).sum(),
                None => form.candidate.opcode.descriptor().size(),
            });
        size as u64
    }

    /// Encodes `form` at `start`, and gives its size. `None` if its rule is not for these operands.
    pub(super) fn attempt(
        &self,
        engine: &Engine<T, H>,
        Form { candidate, rule }: Form<T>,
        start: Place,
        out: &mut impl Out<T>,
        relocate: &mut impl FnMut(Relocation),
    ) -> Option<Result<usize, Failure<T, O>>> {
        let (mut instruction, holes) = (self.instruction_of(candidate), self.holes_of(candidate));
        for hole in holes
            .iter()
            .filter(|hole| matches!(candidate.reach(hole), Reach::Number | Reach::Address))
        {
            match self.number(hole.expr) {
                Ok(number) if hole.range.contains(&number) => {
                    _ = instruction.set(hole.operand, number)
                }
                Ok(number) => {
                    return Some(Err(Failure(
                        Problem::OutOfRange(number, hole.range.clone()),
                        Some(hole.origin),
                    )));
                }
                Err(_) => {}
            }
        }
        if rule.is_some_and(|rule| !rule.matches(&instruction)) {
            return None;
        }
        let address = self.address(start);
        let mut attempt = Attempt {
            assembly: self,
            holes,
            start,
            address,
            partner: None,
            filled: None,
            relocate,
        };
        let size = attempt.encode(engine, rule, instruction, out);
        Some(size.map_err(|failure| match (failure.0, attempt.filled) {
            (
                Problem::Encode(error @ EncodeError::Operand { index, .. }),
                Some((at, number, origin)),
            ) if index == at => Failure(Problem::Unfit(number, error), Some(origin)),
            (problem, _) => Failure(problem, failure.1),
        }))
    }

    /// The distance that the instruction at `label` takes under a modifier, unless a linker has to.
    fn paired_distance(
        &self,
        label: Expr,
        modifier: &ModifierRow,
    ) -> Result<Option<i64>, Problem<T>> {
        let table = self.target.program_table();
        let partner = |place: Place| {
            let fragments =
                self.sections[place.section.index()].fragments.get(place.fragments as usize..)?;
            let first = fragments
                .iter()
                .find(|one| one.size != 0)
                .filter(|one| one.offset == place.offset)?;
            let Piece::Instruction { ref choices, .. } = first.piece else { return None };
            self.holes_of(&self.candidates[choices.start as usize]).iter().find_map(|hole| {
                let input = table.modifier(hole.expr.modifier?).input;
                matches!(input, ModifierInput::Distance | ModifierInput::Linked)
                    .then_some((place, hole.expr, input))
            })
        };
        let (mut symbol, mut addend) = (label.symbol, label.addend);
        if let Some(Definition::Equal(other)) = symbol.map(|symbol| self.definition(symbol)) {
            (symbol, addend) = (other.symbol, addend | other.addend);
        }
        let place = symbol.filter(|_| addend == 0).and_then(|symbol| self.place_of(symbol));
        let (place, expr, input) =
            place.and_then(partner).ok_or(Problem::Unpaired(modifier.text))?;
        let destination =
            self.destination(expr, place.section)?.filter(|_| input == ModifierInput::Distance);
        Ok(destination.map(|to| to.wrapping_sub(self.address(place)).cast_signed()))
    }
}

impl<T: ExpandWith<H>, H: Clone, O: Copy, R: FnMut(Relocation)> Attempt<'_, T, H, O, R> {
    #[inline]
    fn encode(
        &mut self,
        engine: &Engine<T, H>,
        rule: Option<Rule<T>>,
        mut instruction: Instruction<T>,
        out: &mut impl Out<T>,
    ) -> Result<usize, Failure<T, O>> {
        if rule.is_none_or(|rule| matches!(rule.kind(), RuleKind::ExpandBy(_))) {
            for hole in self.holes {
                self.fill(
                    &mut instruction,
                    Transfer { from: hole.operand, to: hole.operand, modifier: None, offset: 0 },
                )?;
            }
        }
        match rule {
            Some(rule) => {
                let shortens = rule.kind() == RuleKind::Expand;
                engine.chain(
                    rule,
                    &instruction,
                    shortens,
                    &mut |step, transfer| self.fill(step, transfer),
                    out,
                )
            }
            None => Ok(engine.exactly(&instruction, Some(self.address), out)?),
        }
    }

    /// Sets an operand of `step` if it comes from a hole, and tells whether it does.
    #[inline]
    fn fill(
        &mut self,
        step: &mut Instruction<T>,
        transfer: Transfer,
    ) -> Result<bool, Failure<T, O>> {
        let Some(hole) = self.holes.iter().find(|hole| hole.operand == transfer.from) else {
            return Ok(false);
        };
        let number = self
            .resolve(step, transfer, hole.expr)
            .map_err(|problem| Failure(problem, Some(hole.origin)))?;
        self.filled = Some((transfer.to, number, hole.origin));
        // A step has the operands that its sources list.
        _ = step.set(transfer.to, number);
        Ok(true)
    }

    /// The operand's number, or 0 after passing on a relocation.
    #[inline]
    fn resolve(
        &mut self,
        step: &Instruction<T>,
        transfer: Transfer,
        written: Expr,
    ) -> Result<i64, Problem<T>> {
        let (assembly, section) = (self.assembly, self.start.section);
        let (table, descriptor) = (assembly.target.program_table(), step.opcode().descriptor());
        if let (Some(own), Some(_)) = (written.modifier, transfer.modifier) {
            return Err(Problem::MisplacedModifier(table.modifier(own).text));
        }
        let expr = Expr { modifier: written.modifier.or(transfer.modifier), ..written };
        let (address, mut lead) = (self.address.wrapping_add(transfer.offset as u64), None);
        let reach = descriptor.operand(transfer.to).map_or(Reach::Number, |info| info.reach());
        let number = match (expr.modifier.map(|modifier| table.modifier(modifier)), reach) {
            (Some(modifier), _) => {
                let input = self.input_of(modifier, expr, address, transfer.modifier.is_some())?;
                input.map(|input| Problem::apply(modifier, input)).transpose()?
            }
            (None, Reach::Distance(distance)) => {
                lead = Some(
                    distance.origin(address, descriptor.size()).wrapping_sub(address).cast_signed(),
                );
                let units = |to| {
                    distance
                        .units(address, descriptor.size(), to)
                        .ok_or(Problem::Misaligned(distance.unit))
                };
                assembly.destination(expr, section)?.map(units).transpose()?
            }
            (None, Reach::Unknown) => return Err(Problem::UnknownReach),
            (None, Reach::Number | Reach::Address) => assembly.evaluate(expr)?.number::<T>().ok(),
        };
        match number {
            Some(number) => Ok(number),
            None => self.leave_to_linker(step, transfer, expr, lead).map(|()| 0),
        }
    }

    /// What a modifier takes the bits of, unless only a linker knows.
    fn input_of(
        &mut self,
        modifier: &ModifierRow,
        expr: Expr,
        address: u64,
        is_in_chain: bool,
    ) -> Result<Option<i64>, Problem<T>> {
        Ok(match modifier.input {
            ModifierInput::Value => self.assembly.evaluate(expr)?.number::<T>().ok(),
            ModifierInput::Distance => {
                let destination = self.assembly.destination(expr, self.start.section)?;
                self.partner = destination.map(|to| to.wrapping_sub(address).cast_signed());
                self.partner
            }
            ModifierInput::PairedDistance if is_in_chain => self.partner,
            ModifierInput::PairedDistance => self.assembly.paired_distance(expr, modifier)?,
            ModifierInput::Linked if self.assembly.placement == Placement::Relocatable => None,
            ModifierInput::Linked => return Err(Problem::MisplacedModifier(modifier.text)),
        })
    }

    /// `lead` is how far after the start of `step` a distance is measured from, if the operand is one.
    fn leave_to_linker(
        &mut self,
        step: &Instruction<T>,
        transfer: Transfer,
        expr: Expr,
        lead: Option<i64>,
    ) -> Result<(), Problem<T>> {
        let (assembly, value) = (self.assembly, self.assembly.for_linker(expr)?);
        let site = Site::Operand(step.opcode().index() as u32, transfer.to as u16);
        let row = assembly.relocation(site, expr.modifier).filter(|_| value.minus.is_none());
        let row = row.ok_or(Problem::NoRelocation(value.plus.or(value.minus)))?;
        let input = transfer
            .modifier
            .map(|modifier| assembly.target.program_table().modifier(modifier).input);
        let (subject, addend) = match input {
            Some(ModifierInput::PairedDistance) => (Subject::Place(self.start), 0),
            _ => {
                let correction = lead.map_or(0, |lead| i64::from(row.offset) - lead);
                (
                    value.plus.map_or(Subject::Nothing, Subject::Symbol),
                    value.addend.wrapping_add(correction),
                )
            }
        };
        let offset = self.address + transfer.offset as u64 + u64::from(row.offset);
        (self.relocate)(Relocation { offset, row, subject, addend });
        Ok(())
    }
}
