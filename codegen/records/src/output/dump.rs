//! The text of `--print-records`.

use std::io::{self, Write};

use super::ordered::{Closed, Sink, write_each};
use super::{Printer, classes_by_name};
use crate::store::{Class, DefId, Parameter, Record, Store};

/// `defs` must be in the order of their names.
pub(crate) fn write_records(store: &Store, defs: &[DefId], out: &mut dyn Write) -> io::Result<()> {
    out.write_all(b"------------- Classes -----------------\n")?;
    write_each(out, &classes_by_name(store), |&class, sink| {
        let Class { template, record, .. } = &store.classes[class];
        render(store, "class ", record, &template.parameters, sink)
    })?;
    out.write_all(b"------------- Defs -----------------\n")?;
    write_each(out, defs, |&def, sink| render(store, "def ", &store.defs[def], &[], sink))
}

fn render(
    store: &Store,
    keyword: &str,
    record: &Record,
    parameters: &[Parameter],
    sink: &mut Sink,
) -> Result<(), Closed> {
    sink.buffer.extend_from_slice(keyword.as_bytes());
    Printer::new(store, &mut sink.buffer).header(record, parameters);
    for slot in record.layout.print_order() {
        Printer::new(store, &mut sink.buffer).field(record, slot);
        sink.relieve()?;
    }
    sink.buffer.extend_from_slice(b"}\n");
    Ok(())
}
