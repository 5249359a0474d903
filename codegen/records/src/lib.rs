//! Evaluates TableGen to records, with LLVM's results, and reads them.
//!
//! A [`Loader`] turns files or strings into [`Records`], which are immutable and can be shared
//! between threads. [`Record`], [`Field`], [`Value`] and the rest are small views into them.
//!
//! ```
//! use tdgen_records::Loader;
//!
//! let records = Loader::new().load_source("planets.td", r#"
//!     class Planet<int moons> { int Moons = moons; bit Lonely = !eq(moons, 0); }
//!     def Venus : Planet<0>;
//!     def Mars : Planet<2>;
//! "#)?;
//!
//! let mut summary = Vec::new();
//! for planet in records.defs_of("Planet") {
//!     let moons: u32 = planet.get("Moons").map_err(|error| records.report([error]))?;
//!     summary.push((planet.name(), moons));
//! }
//! assert_eq!(summary, [("Mars", 2), ("Venus", 0)]);
//! # Ok::<(), tdgen_records::Errors>(())
//! ```
//!
//! Reading a field that is missing, or of another type, gives a [`Diagnostic`] that points at the
//! record. A generator raises its own with [`Record::error`] and [`Field::error`], and
//! [`Records::report`] makes them printable.

mod api;
mod eval;
mod limits;
mod loader;
mod order;
mod output;
mod pattern;
mod store;

pub use api::{
    Bits, Dag, DagArg, Field, FromValue, List, Record, RecordId, Records, Type, TypeKind, Value,
    ValueKind,
};
pub use loader::Loader;
pub use order::compare_names;
pub use tdgen_syntax::MOST_SOURCE_BYTES;
pub use tdgen_syntax::{Diagnostic, Errors, Location, Note, Severity, Sources, Span, Style};
