//! Tries one instruction on one processor.

use tdgen_records::Diagnostic;
use tdgen_runtime::{
    AsmProblem, AsmVariant, Assembler, Decoder, EncodeError, Encoder, Instruction, Printer,
    Processor, Subtarget, parse_integer,
};
use tdgen_target::{self as model, Encoding, Meaning, Model, Opcode, Profile, Sign, Writer};

use super::plan::{Rows, Subject, Value};
use super::samples::Samples;
use crate::Loaded;

/// How many random samples follow the edges of a thorough subject, and each printed alias gets.
const RANDOM_SAMPLES: usize = 4;
/// How many it takes to conclude that no operands at all will do.
const SEARCHED_SAMPLES: usize = 4_096;

/// The engines of one processor.
pub(super) struct Engines<'a> {
    model: &'a Model,
    rows: &'a Rows<'a>,
    profile: &'a Profile,
    target: Loaded,
    encoder: Option<Encoder<Loaded>>,
    decoder: Option<Decoder<Loaded>>,
    syntaxes: Vec<Syntax<'a>>,
}

/// A writer, and the variant that reads what it prints.
struct Syntax<'a> {
    writer: &'a Writer,
    variant: usize,
    plain: Printer<Loaded>,
    aliased: Printer<Loaded>,
    assembler: Assembler<Loaded>,
}

/// What the samples of one instruction have shown so far.
struct Trial<'a> {
    engines: &'a Engines<'a>,
    opcode: Opcode,
    encoding: Option<&'a Encoding>,
    samples: Samples<'a>,
    /// Why the last sample could not be encoded, until one can.
    unencodable: Option<Option<EncodeError<Loaded>>>,
    /// For each syntax, until a line makes this instruction: the last line, and what it made.
    hidden: Vec<Option<Option<(String, Opcode)>>>,
}

type Verdict<T = ()> = Result<T, Diagnostic>;

impl<'a> Engines<'a> {
    pub(super) fn new(
        model: &'a Model,
        rows: &'a Rows,
        target: Loaded,
        profile: &'a Profile,
    ) -> Self {
        let processor =
            profile.processor.as_ref().and_then(|name| Processor::from_name_in(target, name));
        let subtarget =
            processor.map_or_else(|| Subtarget::new_in(target, []), Processor::subtarget);
        let writers = model
            .printing
            .iter()
            .filter(|_| model.parsing.is_ok())
            .flat_map(|printing| &printing.writers);
        let syntaxes = writers.enumerate().filter_map(|(number, writer)| {
            let (variant, aliased) = (writer.variant?, Printer::new(subtarget, ()).writer(number)?);
            let assembler =
                Assembler::new(subtarget, ()).variant(AsmVariant::from_index_in(target, variant)?);
            Some(Syntax { writer, variant, plain: aliased.without_aliases(), aliased, assembler })
        });
        Self {
            model,
            rows,
            profile,
            target,
            encoder: model.encodings.is_ok().then(|| Encoder::new(subtarget, ())),
            decoder: model.decoding.is_ok().then(|| Decoder::new(subtarget, ())),
            syntaxes: syntaxes.collect(),
        }
    }

    pub(super) fn examine(&self, subject: &Subject) -> Verdict {
        let (model, opcode) = (self.model, subject.opcode);
        let encodings = model.encodings.as_ref().map_or(&[][..], |encodings| encodings.of(opcode));
        let encoding = encodings.iter().find(|encoding| encoding.applies_on(self.profile));
        let Some(samples) = Samples::new(model, self.profile, self.target, opcode, encoding)?
        else {
            return Ok(());
        };
        let hidden = self
            .syntaxes
            .iter()
            .map(|syntax| self.needs_witness(syntax, opcode).then_some(None))
            .collect();
        Trial { engines: self, opcode, encoding, samples, unencodable: Some(None), hidden }
            .run(subject)
    }

    /// An alias is another way to write an instruction, and that is enough.
    fn needs_witness(&self, syntax: &Syntax, opcode: Opcode) -> bool {
        let mut rows = self
            .rows
            .of(syntax.variant, opcode)
            .iter()
            .filter(|row| self.profile.meets(&row.predicates));
        rows.clone().any(|row| !row.is_alias) && !rows.any(|row| row.is_alias || row.may_be_hidden)
    }
}

impl Trial<'_> {
    fn run(mut self, subject: &Subject) -> Verdict {
        let mut base = self.samples.typical();
        for _ in 0..SEARCHED_SAMPLES {
            self.try_sample(&base)?;
            if self.unencodable.is_none() {
                break;
            }
            base = self.samples.random();
        }
        if let Some(Some(error)) = self.unencodable {
            return Err(self
                .mistake("has no operands that can be encoded")
                .help(format!("for one choice, {error}")));
        }
        let mut changes = subject.sweep.clone();
        if subject.is_thorough {
            changes.extend(self.samples.edges());
            // Optional operands are confused most easily when just one of them is there.
            base = self.samples.with_defaults(&base);
            self.try_sample(&base)?;
        }
        for (position, value) in changes {
            let kept = std::mem::replace(&mut base[position], value);
            self.try_sample(&base)?;
            base[position] = kept;
        }
        self.try_aliases()?;
        for count in 0..SEARCHED_SAMPLES {
            if self.hidden.iter().all(Option::is_none)
                && !(subject.is_thorough && count < RANDOM_SAMPLES)
            {
                break;
            }
            let values = self.samples.random();
            self.try_sample(&values)?;
        }
        match self.hidden.iter().flatten().flatten().next() {
            Some((line, winner)) => {
                let winner = &self.engines.model.instructions[*winner];
                Err((self.mistake("cannot be written"))
                    .note(winner.span, format!("`{line}` is read as `{}`, and so is every line like it", winner.name))
                    .help("change a syntax or a predicate, or set `isDisassemblyOnly` or `isCodeGenOnly`"))
            }
            None => Ok(()),
        }
    }

    fn try_aliases(&mut self) -> Verdict {
        for syntax in &self.engines.syntaxes {
            let aliases = &syntax.writer.aliases;
            let own = aliases[aliases.partition_point(|alias| alias.opcode < self.opcode)..].iter();
            let opcode = self.opcode;
            for alias in own.take_while(|alias| alias.opcode == opcode) {
                for _ in 0..RANDOM_SAMPLES {
                    let values = self.samples.for_alias(alias);
                    self.try_sample(&values)?;
                }
            }
        }
        Ok(())
    }

    /// Operands that the encoder refuses are no instruction, and show nothing.
    fn try_sample(&mut self, values: &[Value]) -> Verdict {
        let Some(instruction) = self.samples.instruction(values) else { return Ok(()) };
        let encoder = self.engines.encoder.as_ref().filter(|_| self.encoding.is_some());
        let bytes = match encoder.map(|encoder| encoder.encode(&instruction)) {
            Some(Ok(bytes)) => Some(bytes),
            None | Some(Err(EncodeError::NeedsHook(_))) => None,
            Some(Err(error)) => {
                self.unencodable = self.unencodable.map(|_| Some(error));
                return Ok(());
            }
        };
        self.unencodable = None;
        if let Some(bytes) = &bytes {
            self.decode_back(&instruction, bytes)?;
        }
        for (number, syntax) in self.engines.syntaxes.iter().enumerate() {
            let winner = self.read_back(syntax, &instruction, bytes.as_deref())?;
            self.hidden[number] = self.hidden[number]
                .take()
                .and(winner.filter(|&(_, winner)| winner != self.opcode).map(Some));
        }
        Ok(())
    }

    fn decode_back(&self, instruction: &Instruction<Loaded>, bytes: &[u8]) -> Verdict {
        let model = self.engines.model;
        let (Some(decoder), Some(encoding), Ok(decoding)) =
            (&self.engines.decoder, self.encoding, &model.decoding)
        else {
            return Ok(());
        };
        if !decoding
            .order
            .iter()
            .any(|&tried| Some(&decoding.namespaces[tried]) == encoding.namespace.as_ref())
        {
            return Ok(());
        }
        let outcome = match decoder.decode(bytes) {
            Ok(decoded) if decoded.size != bytes.len() => {
                format!("decodes as a shorter instruction, {:?}", decoded.instruction)
            }
            Ok(decoded) if decoded.instruction.opcode() != instruction.opcode() => return Ok(()),
            Ok(decoded) => {
                let is_lost = |field: &model::Field| {
                    let is_exact =
                        model.descriptions[field.description].representation.sign != Sign::Either;
                    is_exact
                        && !matches!(field.meaning, Meaning::Opaque)
                        && decoded.instruction.operand(field.operand)
                            != instruction.operand(field.operand)
                };
                if !encoding.fields.iter().any(is_lost) {
                    return Ok(());
                }
                format!("decodes as {:?}", decoded.instruction)
            }
            Err(_) if decoder.missing_hook(bytes).is_some() => return Ok(()),
            Err(_) => "does not decode".to_owned(),
        };
        Err(self
            .mistake("does not survive encoding")
            .help(format!("{instruction:?} encodes as {bytes:02x?}, which {outcome}")))
    }

    /// The line that `instruction` prints as, and the instruction that this makes, if those can be known.
    fn read_back(
        &self,
        syntax: &Syntax,
        instruction: &Instruction<Loaded>,
        bytes: Option<&[u8]>,
    ) -> Verdict<Option<(String, Opcode)>> {
        let rows = self.engines.rows.of(syntax.variant, self.opcode);
        let Some(own) = rows.iter().find(|row| !row.is_alias) else { return Ok(None) };
        let Some(line) = print(&syntax.plain, instruction) else { return Ok(None) };
        let Some((read, read_bytes)) = self.assemble(syntax, &line, bytes.is_some())? else {
            return Ok(None);
        };
        let winner = Opcode::new(read.opcode().index());
        let is_same = if winner == self.opcode {
            syntax.writer.templates[winner]
                .pieces
                .iter()
                .all(|piece| read.operand(piece.operand) == instruction.operand(piece.operand))
        } else {
            let is_by_alias = self
                .engines
                .rows
                .of(syntax.variant, winner)
                .iter()
                .any(|row| row.is_alias && row.mnemonic == own.mnemonic);
            // An alias may lead to a shorter form, or to another name for the same bytes.
            let is_no_worse = read_bytes
                .as_deref()
                .zip(bytes)
                .is_none_or(|(made, own)| made.len() < own.len() || made == own);
            is_by_alias && is_no_worse
                || print(&syntax.plain, &read).is_none_or(|again| is_same_text(&line, &again))
        };
        if !is_same {
            return Err(self.misread(instruction, &line, &read));
        }
        if !syntax.writer.aliases.is_empty()
            && let Some(alias) = print(&syntax.aliased, instruction).filter(|alias| *alias != line)
            && let Some((by_alias, alias_bytes)) = self.assemble(syntax, &alias, bytes.is_some())?
        {
            let has_same_bytes = alias_bytes
                .as_deref()
                .is_some_and(|made| [bytes, read_bytes.as_deref()].contains(&Some(made)));
            let prints_alike =
                print(&syntax.aliased, &by_alias).is_none_or(|again| is_same_text(&alias, &again));
            let is_shorter =
                alias_bytes.zip(bytes).is_some_and(|(made, own)| made.len() < own.len());
            if !(by_alias == *instruction
                || by_alias == read
                || has_same_bytes
                || prints_alike && is_shorter)
            {
                return Err(self.misread(instruction, &alias, &by_alias));
            }
        }
        Ok(Some((line, winner)))
    }

    /// `None` if it takes a hook.
    fn assemble(&self, syntax: &Syntax, line: &str, is_encoded: bool) -> Verdict<Option<Read>> {
        let outcome = match is_encoded {
            true => syntax
                .assembler
                .assemble(line)
                .map(|made| made.map(|made| (made.instruction, Some(made.bytes)))),
            false => syntax
                .assembler
                .matcher()
                .parse(line)
                .map(|made| made.map(|instruction| (instruction, None))),
        };
        let reason = match outcome {
            Ok(Some(read)) => return Ok(Some(read)),
            Ok(None) => "it is a comment".to_owned(),
            Err(error)
                if matches!(
                    error.problem(),
                    AsmProblem::Unencodable(EncodeError::NeedsHook(_))
                ) =>
            {
                return Ok(None);
            }
            Err(error) => error.to_string(),
        };
        Err(self
            .mistake("prints a line that cannot be read")
            .help(format!("of `{}`, the assembler says: {reason}", shown(line))))
    }

    fn misread(
        &self,
        instruction: &Instruction<Loaded>,
        line: &str,
        read: &Instruction<Loaded>,
    ) -> Diagnostic {
        self.mistake("prints a line that means something else")
            .help(format!("{instruction:?} prints as `{}`, which is read as {read:?}", shown(line)))
    }

    fn mistake(&self, predicate: &str) -> Diagnostic {
        let instruction = &self.engines.model.instructions[self.opcode];
        Diagnostic::error(
            instruction.span,
            format!("`{}` {predicate}{}", instruction.name, self.engines.profile.place()),
        )
    }
}

type Read = (Instruction<Loaded>, Option<tdgen_runtime::Encoded<Loaded>>);

/// `None` if it takes a hook.
fn print(printer: &Printer<Loaded>, instruction: &Instruction<Loaded>) -> Option<String> {
    let mut line = String::with_capacity(80);
    printer.print(instruction, &mut line).ok().map(|()| line)
}

fn shown(line: &str) -> String {
    Vec::from_iter(line.split_whitespace()).join(" ")
}

/// Whether two lines differ at most in blanks, in case and in the base of their numbers.
fn is_same_text(one: &str, other: &str) -> bool {
    fn words(line: &str) -> impl Iterator<Item = Result<i64, String>> {
        let runs =
            line.as_bytes().chunk_by(|a, b| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric());
        let words = runs
            .filter(|run| !run[0].is_ascii_whitespace())
            .map(|run| run.escape_ascii().to_string());
        words.map(|word| parse_integer(&word).map_err(|_| word.to_ascii_lowercase()))
    }
    one == other || words(one).eq(words(other))
}
