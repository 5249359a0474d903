//! The text of `--print-records`.

use std::hash::BuildHasher;
use std::io::{self, Write};

use rustc_hash::FxBuildHasher;

use super::ordered::{Sink, write_each};
use super::{Printer, classes_by_name};
use crate::store::{Class, DefId, Parameter, Record, Store, Symbol, TypeId, ValueId};

/// How many lines a [`Dumper`] keeps, and the most bytes in one of them.
const KEPT_LINES: usize = 1 << 10;
const KEPT_LINE_BYTES: usize = 1 << 10;

/// `defs` must be in the order of their names.
pub(crate) fn write_records(store: &Store, defs: &[DefId], out: &mut dyn Write) -> io::Result<()> {
    let new_dumper = || Dumper { store, lines: vec![Line::default(); KEPT_LINES] };
    let classes = classes_by_name(store);
    classes.iter().try_for_each(|&class| require_printable(store, &store.classes[class]))?;
    out.write_all(b"------------- Classes -----------------\n")?;
    let mut dumper = new_dumper();
    write_each(out, &classes, move |&class, sink| {
        let Class { template, record, .. } = &store.classes[class];
        dumper.record("class ", record, &template.parameters, sink)
    })?;
    out.write_all(b"------------- Defs -----------------\n")?;
    let mut dumper = new_dumper();
    write_each(out, defs, move |&def, sink| dumper.record("def ", &store.defs[def], &[], sink))
}

/// A class may hold an expression whose shared parts, written out, would never end.
fn require_printable(store: &Store, Class { template, record, .. }: &Class) -> io::Result<()> {
    let defaults = template.parameters.iter().map(|parameter| &parameter.default);
    defaults.chain(&record.values).try_for_each(|&value| store.require_printable(value)).map_err(
        |limit| {
            let class = store.text(template.name);
            io::Error::other(format!("the class `{class}` is too large to print: {limit}"))
        },
    )
}

/// Neighbouring records differ in few of their lines, so it keeps the recent ones.
#[derive(Clone)]
struct Dumper<'d> {
    store: &'d Store,
    lines: Vec<Line>,
}

#[derive(Clone, Default)]
struct Line {
    /// All that the text depends on: the field's name, type and `field` keyword, and its value.
    key: Option<(Symbol, TypeId, bool, ValueId)>,
    text: Vec<u8>,
}

impl Dumper<'_> {
    fn record(
        &mut self,
        keyword: &str,
        record: &Record,
        parameters: &[Parameter],
        sink: &mut Sink<'_>,
    ) -> io::Result<()> {
        sink.buffer.extend_from_slice(keyword.as_bytes());
        Printer::new(self.store, &mut sink.buffer).header(record, parameters);
        for slot in record.layout.print_order() {
            self.field(record, slot, &mut sink.buffer);
            sink.relieve()?;
        }
        sink.buffer.extend_from_slice(b"}\n");
        Ok(())
    }

    #[inline]
    fn field(&mut self, record: &Record, slot: usize, out: &mut Vec<u8>) {
        let field = &record.layout.fields()[slot];
        let key = (field.name, field.ty, field.may_be_unresolved, record.values[slot]);
        let line = &mut self.lines[FxBuildHasher.hash_one(key) as usize % KEPT_LINES];
        if line.key == Some(key) {
            return out.extend_from_slice(&line.text);
        }
        let start = out.len();
        Printer::new(self.store, out).field(record, slot);
        if out.len() - start <= KEPT_LINE_BYTES {
            line.key = Some(key);
            out[start..].clone_into(&mut line.text);
        }
    }
}
