//! Tables and enums that the definitions declare for themselves.

mod enums;
mod read;
mod table;

use index_vec::IndexVec;

use crate::{EnumId, Opcode};

/// Every `GenericEnum`, `GenericTable` and `SearchableTable`.
#[derive(Clone, Debug, Default)]
pub struct SearchableTables {
    /// The enums.
    pub enums: IndexVec<EnumId, Enum>,
    /// The tables.
    pub tables: Vec<Table>,
}

/// Named numbers.
#[derive(Clone, Debug)]
pub struct Enum {
    /// Its name.
    pub name: String,
    /// The names and their values, which may repeat.
    pub members: Vec<(String, i64)>,
}

/// Rows of typed cells, with the keys to find them by.
#[derive(Clone, Debug)]
pub struct Table {
    /// Its name.
    pub name: String,
    /// `CppTypeName`: the name for the type of a row.
    pub row_type: String,
    /// The columns.
    pub columns: Vec<Column>,
    /// The rows, sorted by the primary key if there is one.
    pub rows: Vec<Vec<Cell>>,
    /// The ways to search it, the primary key first.
    pub indices: Vec<SearchIndex>,
}

/// One field of a table's rows.
#[derive(Clone, Debug)]
pub struct Column {
    /// The field's name.
    pub name: String,
    /// What its cells hold.
    pub ty: ColumnType,
}

/// What a column's cells hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnType {
    /// [`Cell::Bool`].
    Bool,
    /// [`Cell::Int`], unsigned and of this many bits.
    Bits(u32),
    /// [`Cell::Text`]. An intrinsic is given by its name, such as `llvm.fma`.
    String,
    /// [`Cell::Text`] that is C++ source.
    Code,
    /// [`Cell::Instruction`].
    Instruction,
    /// [`Cell::Member`].
    Enum(EnumId),
}

/// One value in a table.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// A bit.
    Bool(bool),
    /// A number.
    Int(u64),
    /// Text.
    Text(String),
    /// An instruction.
    Instruction(Opcode),
    /// An enum, and an index into its [`Enum::members`].
    Member(EnumId, usize),
}

/// A way to search a table.
#[derive(Clone, Debug)]
pub struct SearchIndex {
    /// The lookup function's name.
    pub name: String,
    /// The key's columns, most significant first.
    pub columns: Vec<usize>,
    /// The rows in key order: numbers and enums by value, instructions by opcode, strings by
    /// their upper case.
    pub order: Vec<usize>,
    /// Whether a lookup gives every row with the key, and not just the first.
    pub returns_range: bool,
}
