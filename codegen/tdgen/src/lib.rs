//! Generates `no_std` Rust from TableGen files: opcodes, descriptors, registers, features, an
//! assembler, an encoder and a decoder. No LLVM is needed.
//!
//! In `build.rs`:
//!
//! ```no_run
//! fn main() -> Result<(), tdgen::Error> {
//!     tdgen::Config::new("isa/Toy.td").include_dir("isa").generate()
//! }
//! ```
//!
//! In the crate, which depends on `tdgen-runtime`:
//!
//! ```text
//! include!(concat!(env!("OUT_DIR"), "/Toy.rs"));
//! ```
//!
//! [`Config`] also runs the stages one at a time, for tools that want the [`records`], the
//! [`target`] model or the generated text.

mod cargo;
mod check;
mod config;
mod emit;
mod error;
mod loaded;
mod offer;
mod output;
mod pack;
mod table;

pub use config::Config;
pub use error::Error;
pub use loaded::Loaded;
pub use output::Generated;
pub use table::{Table, UnknownTable};
pub use tdgen_files::Draft;
pub use tdgen_records as records;
pub use tdgen_target as target;
