//! `.macro`, `.rept`, `.irp` and `.irpc`.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tdgen_runtime::Mnemonic;

use super::super::comments::{Statement, quoted_length};
use super::super::input::{Line, MAX_LINE_BYTES};
use super::arguments::{Arguments, Mistake};
use super::directives::folded;
use super::includes::Expenses;
use super::origins::{Entry, Location};
use super::statements::Interruption;
use super::{Isa, Unit};

/// A statement of a body keeps its column, as far as this.
const MAX_INDENT: usize = 200;
const MAX_PARAMETERS: usize = 256;

#[derive(Default)]
pub(super) struct Macros {
    defined: FxHashMap<Arc<str>, Arc<Macro>>,
    /// Whether a line that looks like an instruction or a directive could be the use of one.
    hides_mnemonic: bool,
    recording: Option<Recording>,
    /// How many have been used, for `\@`.
    uses: u64,
    /// How many are being expanded.
    active: usize,
    pub(super) expenses: Expenses,
}

pub(super) struct Macro {
    name: Arc<str>,
    parameters: Vec<Parameter>,
    body: Body,
}

struct Parameter {
    name: String,
    default: String,
    is_required: bool,
    takes_rest: bool,
}

struct Body {
    file: Arc<str>,
    /// Each with the number of its line.
    statements: Vec<(u64, String)>,
}

/// A body whose end has not come yet.
struct Recording {
    purpose: Purpose,
    location: Location,
    /// The line that began it, and the statement's place in that.
    head: (u64, String, std::ops::Range<usize>),
    statements: Vec<(u64, String)>,
    /// How many bodies of its kind are open inside it.
    depth: usize,
}

enum Purpose {
    Macro(Arc<str>, Vec<Parameter>),
    Repeat(u64),
    /// Once for each value of the parameter.
    Each(String, Vec<String>),
    /// Its head was wrong. It ends with the directive of this name.
    Skip(&'static str),
}

impl Purpose {
    fn end(&self) -> &'static str {
        match self {
            Self::Macro(..) => ".endm",
            Self::Repeat(_) | Self::Each(..) => ".endr",
            Self::Skip(end) => end,
        }
    }
}

impl Macros {
    #[inline]
    pub(super) fn leave_instructions_alone(&self) -> bool {
        !self.hides_mnemonic && self.recording.is_none()
    }

    #[inline]
    pub(super) fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    #[inline]
    pub(super) fn find(&self, name: &str) -> Option<Arc<Macro>> {
        if self.defined.is_empty() { None } else { self.defined.get(name).cloned() }
    }

    /// Gives where the open body began, and the directive that it lacks.
    pub(super) fn abandon_recording(&mut self) -> Option<(Location, &'static str)> {
        self.recording.take().map(|open| (open.location, open.purpose.end()))
    }
}

/// The directive that ends the body which `directive` begins.
fn end_of(directive: &str) -> Option<&'static str> {
    match directive {
        ".macro" => Some(".endm"),
        ".rept" | ".rep" | ".irp" | ".irpc" => Some(".endr"),
        _ => None,
    }
}

impl<T: Isa<H>, H: Clone> Unit<'_, '_, T, H> {
    /// Tells whether `name` is one of the directives that decide which lines are read.
    #[inline]
    pub(super) fn expansion_directive(
        &mut self,
        name: &str,
        arguments: &mut Arguments,
        whole: &Arguments,
    ) -> Result<bool, Mistake> {
        let refuse = |message| Err(Mistake::new(whole.span(), message));
        match (name, end_of(name)) {
            (_, Some(end)) => {
                let (purpose, outcome) = match self.purpose(name, arguments) {
                    Ok(purpose) => (purpose, Ok(())),
                    Err(mistake) => (Purpose::Skip(end), Err(mistake)),
                };
                let (line, span) = whole.statement().locate(whole.span());
                let head = if span.start > MAX_INDENT {
                    (line.number, line.text[span.clone()].to_owned(), 0..span.len())
                } else {
                    (line.number, line.text[..span.end].to_owned(), span)
                };
                self.macros.recording = Some(Recording {
                    purpose,
                    location: whole.location(),
                    head,
                    statements: Vec::new(),
                    depth: 0,
                });
                outcome?;
            }
            (".include", _) => self.include(arguments, whole)?,
            (".exitm", _) if self.macros.active > 0 => self.interruption = Some(Interruption::Exit),
            (".purgem", _) => {
                let (before, name) = (*arguments, arguments.word().unwrap_or_default());
                self.macros
                    .defined
                    .remove(name)
                    .ok_or_else(|| before.expected("the name of a macro"))?;
                arguments.expect_end()?;
            }
            (".endm" | ".endmacro" | ".exitm", _) => return refuse("no macro is open"),
            (".endr", _) => return refuse("no `.rept`, `.irp` or `.irpc` is open"),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn purpose(&mut self, directive: &str, arguments: &mut Arguments) -> Result<Purpose, Mistake> {
        if matches!(directive, ".rept" | ".rep") {
            let count = self.number_in(0..=i64::MAX, arguments)?;
            return arguments.expect_end().map(|()| Purpose::Repeat(count.cast_unsigned()));
        }
        let before = *arguments;
        let name = arguments
            .name(self.target().program_table())
            .ok_or_else(|| before.expected("a name"))?;
        let span = arguments.since(before.position());
        arguments.eat(',');
        Ok(match directive {
            ".macro" if self.macros.defined.contains_key(name) => {
                return Err(Mistake::new(
                    span,
                    format_args!("the macro `{name}` is defined twice"),
                ));
            }
            ".macro" => Purpose::Macro(name.into(), parameters(arguments)?),
            ".irpc" => {
                Purpose::Each(name.to_owned(), value(arguments).chars().map(String::from).collect())
            }
            _ => Purpose::Each(
                name.to_owned(),
                std::iter::from_fn(|| (!arguments.is_done()).then(|| value(arguments).to_owned()))
                    .collect(),
            ),
        })
    }

    /// Adds a statement to the open body, or ends that. `rest` is the statement without its labels.
    pub(super) fn record(
        &mut self,
        name: &str,
        whole: &Arguments,
        rest: &Arguments,
    ) -> Result<(), Mistake> {
        let Some(open) = &mut self.macros.recording else { return Ok(()) };
        let (name, end) = (&*folded(name), open.purpose.end());
        let is_end = name == end || (name, end) == (".endmacro", ".endm");
        let is_last = is_end && open.depth == 0;
        open.depth =
            (open.depth + usize::from(end_of(name) == Some(end))).saturating_sub(is_end.into());
        let text = if is_last {
            &whole.rest()[..rest.position() - whole.position()]
        } else {
            whole.rest()
        };
        if !text.is_empty() {
            let (line, span) = whole.statement().locate(whole.span());
            open.statements.push((line.number, " ".repeat(span.start.min(MAX_INDENT)) + text));
        }
        if let Some(done) = self.macros.recording.take_if(|_| is_last) {
            self.use_recording(done);
        }
        Ok(())
    }

    fn use_recording(&mut self, Recording { purpose, location, head, statements, .. }: Recording) {
        let body = Body { file: Arc::clone(self.origins.file_of(location.context())), statements };
        let line = Statement { line: Line { number: head.0, text: &head.1 }, continuations: &[] };
        let whole = Arguments::new(line, self.context, head.2);
        let outcome = match purpose {
            Purpose::Macro(name, parameters) => {
                let (lower, target) = (name.to_ascii_lowercase(), self.target());
                let is_mnemonic = |end| {
                    lower
                        .get(..end)
                        .is_some_and(|start| Mnemonic::from_name_in(target, start).is_some())
                };
                self.macros.hides_mnemonic |= lower.starts_with('.')
                    || (0..=lower.len().min(target.matcher_table().longest_mnemonic))
                        .any(is_mnemonic);
                self.macros
                    .defined
                    .insert(Arc::clone(&name), Arc::new(Macro { name, parameters, body }));
                Ok(())
            }
            Purpose::Repeat(count) => self.repeat_body(&body, count, &|_| None, &whole),
            Purpose::Each(name, values) => self.repeat_body(
                &body,
                values.len() as u64,
                &|round| Some((&name, &values[round])),
                &whole,
            ),
            Purpose::Skip(_) => Ok(()),
        };
        outcome.unwrap_or_else(|mistake| self.origins.report(self.context, line, &mistake));
    }

    /// It stops after a round that has errors, since the next would have them too.
    fn repeat_body<'v>(
        &mut self,
        body: &Body,
        count: u64,
        binding: &dyn Fn(usize) -> Option<(&'v str, &'v str)>,
        whole: &Arguments,
    ) -> Result<(), Mistake> {
        let (lines, errors) = (body.statements.len() as u64, self.origins.count());
        self.afford(count.saturating_mul(lines), 0, whole)?;
        self.nested(Arc::clone(&body.file), Entry::Repetition, whole, |unit| {
            for round in 0..if lines == 0 { 0 } else { count } {
                unit.expand(body, binding(round as usize).as_slice(), ('+', round), whole)?;
                if unit.origins.count() > errors || unit.interruption.is_some() {
                    break;
                }
            }
            Ok(())
        })
    }

    pub(super) fn invoke(
        &mut self,
        called: &Macro,
        arguments: &mut Arguments,
        whole: &Arguments,
    ) -> Result<(), Mistake> {
        let (bindings, number) = (bind(called, arguments, whole)?, self.macros.uses);
        (self.macros.uses, self.macros.active) = (number + 1, self.macros.active + 1);
        let (file, entry) = (Arc::clone(&called.body.file), Entry::Macro(Arc::clone(&called.name)));
        let outcome = self.nested(file, entry, whole, |unit| {
            unit.expand(&called.body, &bindings, ('@', number), whole)
        });
        self.macros.active -= 1;
        self.interruption.take_if(|why| *why == Interruption::Exit);
        outcome
    }

    /// `counter` is the mark that follows a backslash to give a number, and that number.
    fn expand(
        &mut self,
        body: &Body,
        bindings: &[(&str, &str)],
        counter: (char, u64),
        whole: &Arguments,
    ) -> Result<(), Mistake> {
        for (number, statement) in &body.statements {
            let too_long = || {
                Mistake::new(
                    whole.span(),
                    format_args!("this makes a line of more than {} MiB", MAX_LINE_BYTES >> 20),
                )
            };
            let text = substitute(statement, bindings, counter).ok_or_else(too_long)?;
            self.spend(1, text.len() as u64, whole)?;
            self.statements(Statement {
                line: Line { number: *number, text: &text },
                continuations: &[],
            });
            if self.interruption.is_some() {
                break;
            }
        }
        Ok(())
    }
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// `name[:req|:vararg][=default]`, with commas or blanks between.
fn parameters(arguments: &mut Arguments) -> Result<Vec<Parameter>, Mistake> {
    let mut all = Vec::<Parameter>::new();
    while !arguments.is_done() {
        let before = *arguments;
        let name = arguments
            .take_while(is_in_name)
            .filter(|name| all.iter().all(|other| other.name != *name));
        let name = name.filter(|_| {
            all.len() < MAX_PARAMETERS && all.last().is_none_or(|last| !last.takes_rest)
        });
        let name = name.ok_or_else(|| {
            before.expected("the end of the statement, or the name of a new parameter")
        })?;
        let qualifier = arguments.eat(':').then(|| (*arguments, arguments.take_while(is_in_name)));
        if let Some((before, _)) =
            qualifier.filter(|(_, word)| !matches!(word, Some("req" | "vararg")))
        {
            return Err(before.expected("`req` or `vararg`"));
        }
        let is = |wanted| qualifier.is_some_and(|(_, word)| word == Some(wanted));
        let default = if arguments.eat('=') { value(arguments) } else { "" };
        arguments.eat(',');
        all.push(Parameter {
            name: name.to_owned(),
            default: default.to_owned(),
            is_required: is("req"),
            takes_rest: is("vararg"),
        });
    }
    Ok(all)
}

/// One argument, without any quotes around it, and the comma after it. Outside brackets, a blank ends it
/// unless an operator is next to that.
fn value<'t>(arguments: &mut Arguments<'t>) -> &'t str {
    let is_operator = |byte: Option<&u8>| byte.is_some_and(|byte| b"+-*/%&|^<>=~!".contains(byte));
    let (text, mut at, mut depth) = (arguments.rest().as_bytes(), 0, 0_usize);
    while let Some(&byte) = text.get(at) {
        let blanks = text[at..].iter().take_while(|byte| byte.is_ascii_whitespace()).count();
        let is_joined = || {
            is_operator(text[..at].last())
                || is_operator(text.get(at + blanks)) && text[at + blanks] != b'%'
        };
        match byte {
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth = depth.saturating_sub(1),
            b',' if depth == 0 => break,
            _ if blanks > 0 && depth == 0 && !is_joined() => break,
            _ => {}
        }
        at += quoted_length(&text[at..]).max(blanks).max(1);
    }
    let value = arguments.advance(at).trim_ascii_end();
    arguments.eat(',');
    let is_string = quoted_length(value.as_bytes()) == value.len();
    value
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .filter(|_| is_string)
        .unwrap_or(value)
}

/// The value of each parameter, by position or by name.
fn bind<'a, 't: 'a>(
    called: &'a Macro,
    arguments: &mut Arguments<'t>,
    whole: &Arguments,
) -> Result<Vec<(&'a str, &'a str)>, Mistake> {
    let mut bindings =
        Vec::from_iter(called.parameters.iter().map(|one| (&*one.name, &*one.default)));
    let mut next = 0;
    while !arguments.is_done() {
        let (before, mut rest) = (*arguments, *arguments);
        let named =
            rest.take_while(is_in_name).filter(|_| rest.eat('=') && !rest.rest().starts_with('='));
        if let Some(name) = named {
            next = bindings
                .iter()
                .position(|&(own, _)| own == name)
                .ok_or_else(|| before.expected("a parameter of the macro"))?;
            *arguments = rest;
        }
        let excess = || {
            Mistake::new(
                before.span(),
                format_args!("the macro `{}` takes no more arguments", called.name),
            )
        };
        let given = if called.parameters.get(next).ok_or_else(excess)?.takes_rest {
            arguments.take_rest()
        } else {
            value(arguments)
        };
        if !given.is_empty() {
            bindings[next].1 = given;
        }
        next += 1;
    }
    match called
        .parameters
        .iter()
        .zip(&bindings)
        .find(|(one, (_, value))| one.is_required && value.is_empty())
    {
        Some((missing, _)) => Err(Mistake::new(
            whole.span(),
            format_args!("the macro `{}` needs a value for `{}`", called.name, missing.name),
        )),
        None => Ok(bindings),
    }
}

/// `text` with a value for each `\name`. `\()` only ends a name. `None` if it grows too long.
fn substitute(
    text: &str,
    bindings: &[(&str, &str)],
    (mark, number): (char, u64),
) -> Option<String> {
    let (mut result, mut rest) = (String::with_capacity(text.len()), text);
    while let Some((before, after)) = rest.split_once('\\') {
        result += before;
        let name = &after[..after.find(|c| !is_in_name(c)).unwrap_or(after.len())];
        let bound = bindings.iter().find(|&&(own, _)| own == name);
        rest = match (bound, after.strip_prefix(mark)) {
            (Some((_, value)), _) => {
                result += value;
                &after[name.len()..]
            }
            (_, Some(rest)) => {
                result += &number.to_string();
                rest
            }
            _ if after.starts_with("()") && !bindings.is_empty() => &after[2..],
            _ => {
                result.push('\\');
                after
            }
        };
        (result.len() < MAX_LINE_BYTES).then_some(())?;
    }
    Some(result + rest)
}
