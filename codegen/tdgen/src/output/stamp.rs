//! Makes a `mod.rs` compile only with the tables of its own run.
//!
//! Each table's file defines a macro that accepts just the hash of that table, and `mod.rs` calls it
//! with the hash that it expects. So `mod.rs` changes with every table, and no table with another.
//! Macros are expanded before names are resolved, so no other error of a mixture hides this one.

use twox_hash::XxHash64;

use crate::Table;

pub(super) struct Stamp {
    table: Table,
    hash: u64,
}

impl Stamp {
    pub(super) fn new(table: Table, text: &str) -> Self {
        Self { table, hash: XxHash64::oneshot(0, text.as_bytes()) }
    }

    /// What goes in the table's file.
    pub(super) fn definition(&self) -> String {
        let Self { table, hash } = self;
        format!(
            r#"macro_rules! check_{table}_stamp {{
    ("{hash:016x}") => {{}};
    ($other:tt) => {{
        compile_error!("{table}.rs and mod.rs are from different runs of tdgen: regenerate the tables");
    }};
}}
"#
        )
    }

    /// What goes in `mod.rs`. If the table has no stamp at all, rustc shows the comment.
    pub(super) fn check(&self) -> String {
        let Self { table, hash } = self;
        format!("check_{table}_stamp!(\"{hash:016x}\"); // If this fails, regenerate the tables.\n")
    }
}
