//! What is done with the records.

use std::io::{self, IsTerminal, Write};

use tdgen::Config;
use tdgen::records::{Diagnostic, Errors, Record, Records};
use tdgen::target::{BindingsTemplate, Model, Parts};

use crate::destination::Destination;
use crate::failure::Failure;
use crate::options::{Action, Options};
use crate::progress::Progress;
use crate::terminal;

pub(crate) fn perform(
    options: &Options,
    config: &Config,
    records: &Records,
    progress: Progress,
) -> Result<(), Failure> {
    let destination = Destination::new(options.output(), options.write_if_changed, records)?;
    let print = |progress: Progress, content: &dyn Fn(&mut dyn Write) -> io::Result<()>| {
        drop(progress);
        destination.write(content)
    };
    let warn = |progress: &Progress, warnings: &[Diagnostic]| {
        let style = terminal::style(options.color, io::stderr().is_terminal());
        progress.hide(|| terminal::remark(records, warnings, style));
    };
    let report = |mistakes| records.report(mistakes);
    match options.action() {
        Action::PrintRecords => print(progress, &|out| records.write_records(out)),
        Action::DumpJson { class } => {
            class.map_or(Ok(()), |class| check_class(records, class))?;
            let is_kept = |def: Record<'_>| class.is_none_or(|class| def.is_a(class));
            print(progress, &|out| records.write_json(out, is_kept))
        }
        Action::PrintEnums { class } => {
            check_class(records, class)?;
            print(progress, &|out| write_names(out, &records.defs_of(class)))
        }
        Action::Nothing => print(progress, &|_| Ok(())),
        Action::GenRust { dir } => {
            progress.enter("generating tables");
            // Make and Ninja run a rule again for as long as its target is older than an input.
            let is_target = options.depfile().is_some() && !options.write_if_changed;
            let generated = config.render(records)?;
            warn(&progress, generated.warnings());
            Ok(generated.always_write_root(is_target).write_to(dir)?)
        }
        Action::Check => {
            progress.enter("checking the target");
            // Only writing the Rust finds every limit that the tables have.
            warn(&progress, config.render(records)?.warnings());
            print(progress, &|_| Ok(()))
        }
        Action::GenBindings => {
            let template =
                BindingsTemplate::read(records, &config.target(records)?).map_err(report)?;
            print(progress, &|out| write!(out, "{template}"))
        }
        Action::DumpTarget => {
            progress.enter("building the target model");
            let model =
                Model::read(records, config.target(records)?, Parts::DUMPED).map_err(report)?;
            warn(&progress, &model.warnings);
            print(progress, &|out| model.write_json(out))
        }
        Action::Explain { subject } => {
            let explanation = explain(records, subject).map_err(|error| records.report([error]))?;
            let is_terminal = options.output().is_none() && io::stdout().is_terminal();
            let style = terminal::style(options.color, is_terminal);
            print(progress, &|out| {
                writeln!(out, "{}", records.sources().render(&explanation, style))
            })
        }
    }
}

fn check_class(records: &Records, name: &str) -> Result<(), Errors> {
    match records.class(name) {
        Some(_) => Ok(()),
        None => Err(records.report([unknown("class", name, records.classes())])),
    }
}

fn write_names(out: &mut dyn Write, defs: &[Record<'_>]) -> io::Result<()> {
    defs.iter().try_for_each(|def| write!(out, "{def}, "))?;
    writeln!(out)
}

/// `subject` is `RECORD` or `RECORD.FIELD`. The name of a record may have dots of its own.
fn explain(records: &Records, subject: &str) -> Result<Diagnostic, Diagnostic> {
    let find = |name| records.def(name).or_else(|| records.class(name));
    if let Some(record) = find(subject) {
        return Ok(record.explain());
    }
    let (name, field) = subject.rsplit_once('.').unwrap_or((subject, ""));
    let record = find(name)
        .ok_or_else(|| unknown("record", name, records.defs().chain(records.classes())))?;
    Ok(record.require(field)?.explain())
}

fn unknown<'r>(what: &str, name: &str, known: impl Iterator<Item = Record<'r>>) -> Diagnostic {
    Diagnostic::unlocated(format!("there is no {what} `{name}`"))
        .suggest(name, known.map(Record::name))
}
