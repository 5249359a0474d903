//! The model as JSON, spelled as in LLVM's tables.

mod instructions;
mod matcher;
mod registers;
mod subtarget;
mod tables;

use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::{Matcher, Model, Parts};

impl Parts {
    /// What [`Model::write_json`] shows.
    pub const DUMPED: Self = Self { text: false, encodings: false, decoding: false, ..Self::ALL };
}

impl Model {
    /// Writes one JSON object and a newline.
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::with_capacity(1 << 16, out);
        self.write_sections(&mut serde_json::Serializer::new(&mut out))?;
        writeln!(out)?;
        out.flush()
    }

    fn write_sections<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("name", &self.name)?;
        instructions::write(&mut map, &self.target)?;
        registers::write(&mut map, &self.target)?;
        subtarget::write(&mut map, &self.target.subtargets)?;
        match &self.matcher {
            Ok(matcher) => matcher::write(&mut map, &self.target, matcher)?,
            Err(reason) => {
                matcher::write(&mut map, &self.target, &Matcher::default())?;
                map.serialize_entry("no_matcher", &reason.to_string())?;
            }
        }
        tables::write(&mut map, &self.target, &self.mappings, &self.searchable)?;
        map.end()
    }
}

/// An array that is written as it is made.
struct Array<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Array<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// A JSON object whose keys keep their order. It holds `(key, value, rest)`, where the last `rest`
/// is `()`.
struct Object<E>(E);

trait Entries {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error>;
}

impl Entries for () {
    fn write<M: SerializeMap>(&self, _: &mut M) -> Result<(), M::Error> {
        Ok(())
    }
}

impl<V: Serialize, Rest: Entries> Entries for (&str, V, Rest) {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry(self.0, &self.1)?;
        self.2.write(map)
    }
}

impl<E: Entries> Serialize for Object<E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.0.write(&mut map)?;
        map.end()
    }
}

macro_rules! object {
    (@entries) => { () };
    (@entries $key:ident: $value:expr, $($rest:tt)*) => {
        (stringify!($key), $value, object!(@entries $($rest)*))
    };
    ($($key:ident: $value:expr),+ $(,)?) => {
        $crate::dump::Object(object!(@entries $($key: $value,)+))
    };
}
use object;

/// The names of the items that a slice of ids refers to, as an array.
macro_rules! names {
    ($items:expr, $ids:expr) => {
        $crate::dump::Array($ids.iter().map(|&id| &$items[id].name))
    };
}
use names;
