//! Makes tables compile only with a runtime that reads them as they were meant.

/// Identifies the layout and the meaning of the tables. The test `table_format` gives its value.
pub const FORMAT: u64 = 0x3afea893b4873446;

/// Generated code implements this for the [`FORMAT`] of its generator.
#[diagnostic::on_unimplemented(
    message = "the tables of `{Self}` were generated for another version of tdgen-runtime",
    label = "regenerate the tables",
    note = "tdgen and tdgen-runtime must be of the same version"
)]
pub trait HasFormat<const FORMAT: u64> {}
