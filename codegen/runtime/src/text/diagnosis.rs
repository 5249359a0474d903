//! Chooses the one error that best explains why a line is no instruction.

use core::ops::Range;

use super::{
    AsmProblem, Expected, HasMatcher, MatchWith, Matcher, Mnemonic, ParsedOperand,
    choice::Refusal,
    edit::Edit,
    element::Element,
    error::{Fault, Mention},
    furthest::Furthest,
    input::{Miss, Scan},
    line::{Line, starts_name},
    operand::Value,
    rows,
    search::Stop,
    suggestion,
    trail::Shape,
    tuples::Run,
};
use crate::{EncodeError, OperandProblem, tables::Gap};

impl<T: MatchWith<H>, H> Matcher<T, H> {
    /// `refusal` is that of a row which matches, if one does.
    pub(super) fn diagnose(&self, line: &Line<T>, refusal: Option<Refusal<T>>) -> Fault<T> {
        if let Some(refusal) = refusal {
            return self.wider_range(line, &refusal).unwrap_or_else(|| unencodable(line, &refusal));
        }
        let furthest = self.furthest(line);
        if let Some(fault) = self.wrong_mnemonic(line, &furthest) {
            return fault;
        }
        let (at, stop) = furthest.stop.unwrap_or((line.start, Stop::Refused));
        let fault = match stop {
            Stop::Missed(_, Miss::Malformed(flaw)) => return flaw.into(),
            Stop::Missed(element, Miss::Value(end)) => wrong_value(element, at..end),
            Stop::Unequal { end, number, .. } => {
                return Fault::new(at..end, AsmProblem::NotSameAs(number));
            }
            Stop::Refused => {
                return Fault::new(
                    line.first_word(),
                    AsmProblem::Syntax("these operands do not go together"),
                );
            }
            _ if line.is_done(at) => return missing(line, at, stop, &furthest),
            Stop::Gap(gap @ (Gap::Comma | Gap::Marks(_)), _) => {
                let marks = match gap {
                    Gap::Marks(marks) => line.table().words.get(marks.into()).trim(),
                    _ => ",",
                };
                return Fault::new(line.operand_at(at), AsmProblem::Unseparated(marks));
            }
            _ => self.misfit(line, at, furthest.expected),
        };
        self.other_form(line, at).unwrap_or(fault)
    }

    /// The limits of a row that takes more values than the one whose field is too narrow.
    fn wider_range(&self, line: &Line<T>, refusal: &Refusal<T>) -> Option<Fault<T>> {
        let EncodeError::Operand { problem: OperandProblem::OutOfRange { min, max }, .. } =
            refusal.error
        else {
            return None;
        };
        let (at, Stop::Missed(element, Miss::Value(end))) = self.furthest(line).stop? else {
            return None;
        };
        let notation = element.notation()?;
        let is_wider = notation.min <= min && max <= notation.max;
        (is_wider && refusal.source?.span() == (at..end)).then(|| wrong_value(element, at..end))
    }

    /// The error for a line whose first word starts no row of the subtarget.
    fn wrong_mnemonic(&self, line: &Line<T>, furthest: &Furthest<T>) -> Option<Fault<T>> {
        let (word, whole) = (line.first_word(), line.whole_mnemonic());
        let next = line.skip_blanks(word.end);
        let is_known = whole.is_some_and(|(mnemonic, _)| self.rows(mnemonic).next().is_some());
        let is_statement = line.scope.is_none()
            && matches!(line.byte(next), b':' | b'=')
            && !furthest.passes(next);
        let is_glued_operand = matches!(furthest.stop, Some((_, Stop::Missed(_, Miss::Value(_)))));
        if !is_statement && (is_known || is_glued_operand || furthest.passes(word.end - 1)) {
            return None;
        }
        // In a whole program, the caller has taken the labels and the directives.
        let marks =
            if line.scope.is_none() { [word.start, next].map(|at| line.byte(at)) } else { [0; 2] };
        let problem = match (marks[0], marks[1], whole) {
            (_, b':', _) => AsmProblem::Label,
            (b'.', _, None) => AsmProblem::Directive,
            (_, b'=', _) if line.table().has_mnemonic_first && !furthest.passes(word.start) => {
                AsmProblem::Symbol
            }
            (_, b'=', _) if is_known => AsmProblem::Symbol,
            (.., Some((mnemonic, _))) if self.is_in_other_variant(mnemonic) => {
                AsmProblem::Syntax("this mnemonic belongs to another variant of the syntax")
            }
            (.., Some((mnemonic, end))) => {
                return Some(Fault::new(
                    word.start..end,
                    AsmProblem::UnavailableMnemonic(mnemonic),
                ));
            }
            (_, b'=', None) if furthest.stop.is_some() => return None,
            (.., None) => {
                let is_available = |known| self.rows(known).next().is_some();
                AsmProblem::UnknownMnemonic(suggestion::nearest(
                    line.target(),
                    &line.text[word.clone()],
                    is_available,
                ))
            }
        };
        Some(Fault::new(word, problem))
    }

    fn is_in_other_variant(&self, mnemonic: Mnemonic<T>) -> bool {
        let (target, table) = (mnemonic.target(), mnemonic.target().matcher_table());
        let aliases = table.aliases.get(mnemonic.index()).iter().map(|alias| alias.guard);
        let guards = aliases.chain(mnemonic.rows().map(|row| row.guard_index()));
        guards.map(|guard| table.guards[usize::from(guard)]).any(|guard| {
            usize::from(guard.variant) != self.variant.index()
                && self.subtarget.meets(rows::requirements(target, guard))
        })
    }

    /// What is wrong with the operand at `at`, which is none of the `expected` elements.
    fn misfit(&self, line: &Line<T>, at: usize, expected: Expected<T>) -> Fault<T> {
        let (operand, span) = match line.scan(at) {
            _ if line.byte(at) == b',' => (ParsedOperand::plain(",", Value::Unknown), at..at + 1),
            Ok(Some(scanned)) => scanned,
            Ok(None) | Err(_) => (ParsedOperand::plain("", Value::Unknown), at..line.token_end(at)),
        };
        let takes_register = expected.elements().any(Element::takes_registers);
        if takes_register
            && let Some(problem) = self.bad_register(line, &operand, span.clone(), &expected)
        {
            return Fault::new(span, problem);
        }
        let (mnemonic, start) = line.mnemonics().next().unzip();
        let modifier = (operand.leading_word())
            .filter(|&word| {
                !takes_register && mnemonic.is_some_and(|mnemonic| self.takes(mnemonic, word))
            })
            .filter(|_| starts_name(line.byte(at)) && operand.register(|_| true).is_none());
        let operands = line.operands(start.unwrap_or(at));
        let mut earlier =
            operands.iter().filter(|(_, other)| modifier.is_some() && other.end <= at);
        if earlier.clone().any(|(other, _)| other.leading_word() == modifier) {
            return Fault::new(span, AsmProblem::Syntax("this is given twice"));
        }
        let is_register_like = Run::of(&operand).is_some_and(|run| run.placement(line).is_some());
        let is_symbol =
            line.scope.is_none() && operand.value == Value::Unknown && starts_name(line.byte(at));
        let problem = AsmProblem::Unexpected {
            expected,
            is_symbol: is_symbol && !operand.has_key() && !is_register_like,
            is_misplaced: earlier.any(|(_, other)| self.fits_at(line, span.clone(), other.start)),
        };
        Fault::new(span, problem)
    }

    /// Whether the line would do with the operand of `span` moved to `place`, further left.
    fn fits_at(&self, line: &Line<T>, span: Range<usize>, place: usize) -> bool {
        let moved = [&line.text[span.clone()], " ", &line.text[place..span.start]];
        let edit =
            Edit::replacing(line.text, line.end_of_operands(span.end), place..span.end, &moved);
        edit.is_some_and(|edit| {
            self.furthest(&self.line(edit.text(), line.scope)).matched.is_some()
        })
    }

    /// The problem with what is written like a register, and is none that the subtarget has. If no
    /// register of its width would do either, it is more use to say what would.
    fn bad_register(
        &self,
        line: &Line<T>,
        operand: &ParsedOperand<T>,
        span: Range<usize>,
        expected: &Expected<T>,
    ) -> Option<AsmProblem<T>> {
        let run = Run::of(operand);
        let exists = operand.register(|named| named.exists_on(&self.subtarget)).is_some()
            || !matches!(operand.value, Value::Absent(_))
                && run.is_some_and(|run| run.register(line).is_some());
        if operand.has_key() || exists {
            return None;
        }
        if matches!(operand.value, Value::Absent(count) if line.is_scattered(span.start, count)) {
            return Some(AsmProblem::NotConsecutive(expected.clone()));
        }
        let Some(placement) = run.and_then(|run| run.placement(line)) else {
            return operand.register(|_| true).map(|_| AsmProblem::NoRegister(None));
        };
        let length = line.end_of_operands(span.end);
        let mended =
            Edit::replacing(line.text, length, span.clone(), &[placement.first.asm_name()])?;
        let would_do = self.furthest(&self.line(mended.text(), line.scope)).passes(span.start);
        would_do.then_some(AsmProblem::NoRegister(Some(placement)))
    }
}

fn wrong_value<T: HasMatcher>(element: Element<T>, span: Range<usize>) -> Fault<T> {
    let mut expected = Expected::new();
    expected.add(element);
    Fault::new(span, AsmProblem::WrongValue(expected))
}

/// The error for a line that ends at `at`, too soon.
fn missing<T: HasMatcher>(
    line: &Line<T>,
    at: usize,
    stop: Stop<T>,
    furthest: &Furthest<T>,
) -> Fault<T> {
    let (end, mut required) = (line.end_before(at), Expected::new());
    let elements = furthest.expected.elements().chain(furthest.after_gap.elements());
    elements.filter(|element| !element.row().optional).for_each(|element| required.add(element));
    let problem = match stop {
        _ if required.iter().len() > 0 => AsmProblem::Missing(required),
        Stop::Gap(..) => AsmProblem::Syntax("the line ends too soon"),
        _ => AsmProblem::Syntax("expected an operand after `,`"),
    };
    Fault::new(end..end, problem)
}

fn unencodable<T: HasMatcher>(line: &Line<T>, refusal: &Refusal<T>) -> Fault<T> {
    let problem = AsmProblem::Unencodable(refusal.error);
    let EncodeError::Operand { opcode, index, .. } = refusal.error else {
        return Fault::new(line.first_word(), problem);
    };
    let Some(source) = refusal.source else {
        let end = line.end_of_operands(line.start);
        return Fault::new(end..end, problem);
    };
    // What a hook made of several operands is best called by its name.
    let info = opcode.descriptor().operand(index).filter(|_| source.shape == Shape::Several);
    let mention =
        info.map_or(Mention::Span(source.span()), |info| Mention::Name(info.name().name()));
    Fault { span: source.span(), mention, problem }
}

impl<T: HasMatcher> Line<'_, T> {
    fn first_word(&self) -> Range<usize> {
        self.start..self.token_end(self.start)
    }

    fn operand_at(&self, at: usize) -> Range<usize> {
        self.scan(at).ok().flatten().map_or(at..self.token_end(at), |(_, span)| span)
    }

    /// Where the operands from `at` on end, before any comment.
    pub(super) fn end_of_operands(&self, at: usize) -> usize {
        let end = self.operands(at).last().map_or(at, |(_, span)| span.end);
        if self.is_done(self.skip_blanks(end)) { end } else { self.end_before(self.text.len()) }
    }
}
