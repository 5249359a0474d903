//! What is done with the records.

use std::io::{self, Write};

use tdgen::Config;
use tdgen::records::{Diagnostic, Record, Records, Style};
use tdgen::target::Dump;

use crate::destination::Destination;
use crate::failure::Failure;
use crate::options::Options;
use crate::progress::Progress;
use crate::terminal;

pub(crate) fn perform(
    options: &Options,
    config: &Config,
    records: &Records,
    progress: Progress,
) -> Result<(), Failure> {
    if let Some(dir) = &options.out_dir {
        progress.enter("generating tables");
        return Ok(config.render(records)?.write_to(dir)?);
    }
    let (action, class) = (&options.action, options.class.as_deref());
    if let Some(class) = class.filter(|class| records.class(class).is_none()) {
        return Err(Failure::about(records, unknown("class", class, records.classes())));
    }
    let destination = Destination::new(options.output(), options.write_if_changed, records)?;
    if action.dump_target {
        progress.enter("building the target model");
        let target = config.model(records)?;
        let dump = Dump::read(records, &target).map_err(|mistakes| records.report(mistakes))?;
        drop(progress);
        return destination.write(|out| dump.write_json(out));
    }
    drop(progress);
    if let Some(subject) = &action.explain {
        let explanation =
            explain(records, subject).map_err(|error| Failure::about(records, error))?;
        let style =
            options.output().map_or_else(|| terminal::style_for(&io::stdout()), |_| Style::Plain);
        return destination
            .write(|out| writeln!(out, "{}", records.sources().render(&explanation, style)));
    }
    destination.write(|out| match class {
        _ if action.null_backend => Ok(()),
        _ if action.dump_json => {
            records.write_json(out, |def| class.is_none_or(|class| def.is_a(class)))
        }
        Some(class) if action.print_enums => write_names(out, &records.defs_of(class)),
        _ => records.write_records(out),
    })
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
