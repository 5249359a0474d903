//! The text of `--dump-json`: one line, with the keys of every object in order.

use std::io::{self, Write};
use std::sync::Arc;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use tdgen_syntax::Sources;

use super::ordered::{Sink, write_each};
use super::{Printer, classes_by_name};
use crate::store::{ClassId, DefId, Form, Node, Record, Run, Store, Symbol, ValueId};

const INSTANCES: &[u8] = b"!instanceof";
const VERSION: &[u8] = b"!tablegen_json_version";

/// A member of the outermost object.
enum Member {
    Def(DefId),
    Instances,
    Version,
}

/// `defs` must be in the order of their names.
pub(crate) fn write_json(
    store: &Store,
    sources: &Sources,
    defs: &[DefId],
    out: &mut dyn Write,
) -> io::Result<()> {
    let named = defs.iter().map(|&def| (store.name_of(&store.defs[def]), Member::Def(def)));
    let mut members: Vec<_> = [(INSTANCES, Member::Instances)]
        .into_iter()
        .chain(named)
        .chain([(VERSION, Member::Version)])
        .collect();
    members.sort_by_key(|&(key, _)| key);
    members.dedup_by_key(|&mut (key, _)| key);
    let document = Document { store, sources, defs, slots: sorted_slots(store, defs) };
    write_each(out, &members, |(key, member), sink| {
        let mut json = Json { store, sink, printable: Vec::new() };
        json.raw(if *key == members[0].0 { "{" } else { "," });
        json.key(key);
        match *member {
            Member::Def(def) => document.def(&store.defs[def], &mut json),
            Member::Instances => document.instances(&mut json),
            Member::Version => json.number(1),
        }
    })?;
    out.write_all(b"}\n")
}

/// For each layout, by its address, the slots in the order of their names.
fn sorted_slots(store: &Store, defs: &[DefId]) -> FxHashMap<usize, Box<[u32]>> {
    let mut sorted = FxHashMap::default();
    for layout in defs.iter().map(|&def| &store.defs[def].layout) {
        sorted.entry(Arc::as_ptr(layout).addr()).or_insert_with(|| {
            let mut slots: Box<[u32]> = (0..layout.fields().len() as u32).collect();
            slots.sort_unstable_by_key(|&slot| store.bytes(layout.fields()[slot as usize].name));
            slots
        });
    }
    sorted
}

struct Document<'d> {
    store: &'d Store,
    sources: &'d Sources,
    defs: &'d [DefId],
    slots: FxHashMap<usize, Box<[u32]>>,
}

type Written = io::Result<()>;

impl Document<'_> {
    fn def(&self, record: &Record, json: &mut Json<'_, '_>) -> Written {
        let (store, fields) = (self.store, record.layout.fields());
        json.raw(if record.is_anonymous {
            r#"{"!anonymous":true"#
        } else {
            r#"{"!anonymous":false"#
        });
        json.raw(r#","!fields":"#);
        json.array(fields.iter().filter(|field| field.may_be_unresolved), |json, field| {
            json.symbol(field.name)
        })?;
        json.raw(r#","!locs":"#);
        let places =
            store.listed_places(record.origin).filter_map(|span| self.sources.file_and_line(span));
        json.array(places, |json, (path, line)| {
            json.string(
                format!("{}:{line}", path.file_name().unwrap_or_default().display()).as_bytes(),
            )
        })?;
        json.raw(r#","!name":"#);
        json.string(store.name_of(record))?;
        json.raw(r#","!superclasses":"#);
        json.array(store.types.superclasses(record.parents), |json, class| {
            json.symbol(store.classes[class].template.name)
        })?;
        for &slot in &self.slots[&Arc::as_ptr(&record.layout).addr()] {
            json.raw(",");
            json.key(store.bytes(fields[slot as usize].name));
            json.value(record.values[slot as usize])?;
        }
        json.raw("}");
        Ok(())
    }

    fn instances(&self, json: &mut Json<'_, '_>) -> Written {
        let store = self.store;
        let mut instances: IndexVec<ClassId, Vec<DefId>> =
            store.classes.indices().map(|_| Vec::new()).collect();
        for &def in self.defs {
            for class in store.types.superclasses(store.defs[def].parents) {
                instances[class].push(def);
            }
        }
        json.enclosed(["{", "}"], classes_by_name(store), |json, class| {
            json.key(store.bytes(store.classes[class].template.name));
            json.array(&instances[class], |json, &def| json.string(store.name_of(&store.defs[def])))
        })
    }
}

struct Json<'j, 's> {
    store: &'j Store,
    sink: &'j mut Sink<'s>,
    /// Scratch space.
    printable: Vec<u8>,
}

/// Appends `text` as a JSON string, with LLVM's choice of escapes.
fn quote(out: &mut Vec<u8>, text: &[u8]) {
    out.push(b'"');
    // Checking every byte, rather than stopping at the first, lets this be vectorised.
    if text.iter().fold(true, |plain, byte| {
        plain & matches!(byte, b' '..=b'~') & !matches!(byte, b'"' | b'\\')
    }) {
        out.extend_from_slice(text);
    } else {
        for byte in String::from_utf8_lossy(text).bytes() {
            match byte {
                b'"' | b'\\' => out.extend([b'\\', byte]),
                b'\t' => out.extend(br"\t"),
                b'\n' => out.extend(br"\n"),
                b'\r' => out.extend(br"\r"),
                ..b' ' => out.extend(format!(r"\u{byte:04x}").bytes()),
                _ => out.push(byte),
            }
        }
    }
    out.push(b'"');
}

impl Json<'_, '_> {
    #[inline]
    fn raw(&mut self, text: &str) {
        self.sink.buffer.extend_from_slice(text.as_bytes());
    }

    fn key(&mut self, key: &[u8]) {
        quote(&mut self.sink.buffer, key);
        self.raw(":");
    }

    fn string(&mut self, text: &[u8]) -> Written {
        quote(&mut self.sink.buffer, text);
        self.sink.relieve()
    }

    fn symbol(&mut self, text: Symbol) -> Written {
        self.string(self.store.bytes(text))
    }

    fn number(&mut self, number: i64) -> Written {
        self.raw(itoa::Buffer::new().format(number));
        self.sink.relieve()
    }

    fn null(&mut self) -> Written {
        self.raw("null");
        self.sink.relieve()
    }

    #[inline]
    fn enclosed<T>(
        &mut self,
        [open, close]: [&str; 2],
        items: impl IntoIterator<Item = T>,
        mut each: impl FnMut(&mut Self, T) -> Written,
    ) -> Written {
        self.raw(open);
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.raw(",");
            }
            each(self, item)?;
        }
        self.raw(close);
        Ok(())
    }

    #[inline]
    fn array<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        each: impl FnMut(&mut Self, T) -> Written,
    ) -> Written {
        self.enclosed(["[", "]"], items, each)
    }

    fn value(&mut self, value: ValueId) -> Written {
        let store = self.store;
        match store.node(value) {
            Node::Unset => self.null(),
            Node::Bit(set) => self.number(set.into()),
            Node::Int(number) => self.number(number),
            Node::String(text, _) => self.symbol(text),
            Node::Bits(runs) => {
                self.array(store.runs(runs).iter().flat_map(|run| run.split()), Self::bit)
            }
            Node::Compound(Form::List, items) => {
                self.array(store.operands(items).iter().copied(), Self::value)
            }
            Node::Compound(Form::Dag { .. }, _) => self.dag(value),
            Node::Compound(Form::BitOf(_), _) => self.bit(store.run_of(value)),
            Node::Def(def) => {
                self.raw(r#"{"def":"#);
                self.string(store.name_of(&store.defs[def]))?;
                self.raw(r#","kind":"def""#);
                self.close(None, |printer| printer.value(value))
            }
            Node::Variable(name) => {
                self.raw(r#"{"kind":"var""#);
                self.close(Some(name), |printer| printer.value(value))
            }
            Node::Compound(..) | Node::AnonymousName(_) => {
                self.raw(r#"{"kind":"complex""#);
                self.close(None, |printer| printer.value(value))
            }
        }
    }

    #[inline]
    fn bit(&mut self, bit: Run) -> Written {
        let (of, index) = match bit {
            Run::Known { bits, .. } => return self.number(bits.into()),
            Run::Unset { .. } => return self.null(),
            Run::Whole(value) => return self.value(value),
            Run::Part { of, from, .. } => (of, from),
        };
        let Node::Variable(name) = self.store.node(of) else {
            self.raw(r#"{"kind":"complex""#);
            return self.close(None, |printer| printer.bit(bit));
        };
        self.raw(r#"{"index":"#);
        self.number(index.into())?;
        self.raw(r#","kind":"varbit""#);
        self.close(Some(name), |printer| printer.bit(bit))
    }

    fn dag(&mut self, value: ValueId) -> Written {
        let Some(dag) = self.store.as_dag(value) else { return Ok(()) };
        self.raw(r#"{"args":"#);
        self.array(dag.arguments.iter().zip(dag.labels), |json, (&argument, &label)| {
            json.array([argument, label], Self::value)
        })?;
        self.raw(r#","kind":"dag""#);
        if dag.label != ValueId::UNSET {
            self.raw(r#","name":"#);
            self.value(dag.label)?;
        }
        self.raw(r#","operator":"#);
        self.value(dag.operator)?;
        self.close(None, |printer| printer.value(value))
    }

    /// Ends the object for a value with its text, and with the variable that it refers to.
    fn close(&mut self, variable: Option<Symbol>, print: impl FnOnce(&mut Printer<'_>)) -> Written {
        self.printable.clear();
        print(&mut Printer::new(self.store, &mut self.printable));
        self.raw(r#","printable":"#);
        quote(&mut self.sink.buffer, &self.printable);
        if let Some(name) = variable {
            self.raw(r#","var":"#);
            self.symbol(name)?;
        }
        self.raw("}");
        self.sink.relieve()
    }
}
