//! Reads and sorts the rows of one table.

use index_vec::IndexVec;
use tdgen_records::{Field, Record, Records, TypeKind};

use super::{Cell, Column, ColumnType, Enum, SearchIndex, Table};
use crate::fields::{Fields, Result};
use crate::ids::ByRecord;
use crate::{EnumId, Target};

/// What to make a table of.
pub(super) struct TableSource<'r> {
    pub(super) def: Record<'r>,
    pub(super) name: String,
    pub(super) row_type: &'r str,
    /// The class of the entries.
    pub(super) class: Record<'r>,
    pub(super) fields: Vec<&'r str>,
    pub(super) entries: Vec<Record<'r>>,
    pub(super) primary_key: Option<IndexSource<'r>>,
    pub(super) other_indices: Vec<IndexSource<'r>>,
}

pub(super) struct IndexSource<'r> {
    pub(super) def: Record<'r>,
    pub(super) name: String,
    pub(super) key: Vec<&'r str>,
    pub(super) returns_range: bool,
}

pub(super) struct TableReader<'a> {
    pub(super) records: &'a Records,
    pub(super) target: &'a Target,
    pub(super) enums: &'a IndexVec<EnumId, Enum>,
    pub(super) enum_ids: &'a ByRecord<EnumId>,
    pub(super) members: &'a IndexVec<EnumId, ByRecord<usize>>,
}

/// What a cell sorts by.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Number(i128),
    Text(String),
}

impl TableReader<'_> {
    /// The rows are sorted by the primary key, and then by all their cells.
    pub(super) fn read(&self, source: TableSource<'_>) -> Result<Table> {
        let columns = source.fields.iter().map(|name| self.column(&source, name));
        let columns = columns.collect::<Result<Vec<_>>>()?;
        let rows = source.entries.iter().filter_map(|&entry| {
            let cells = columns.iter().map(|column| self.cell(entry, column));
            cells.collect::<Result<Option<Vec<_>>>>().transpose()
        });
        let mut rows = rows.collect::<Result<Vec<_>>>()?;

        let mut order = match &source.primary_key {
            Some(index) => key_columns(index, &columns)?,
            None => Vec::new(),
        };
        order.extend(0..columns.len());
        rows.sort_by_cached_key(|row| self.ranks(row, &order));

        let mut indices = Vec::new();
        for index in source.primary_key.into_iter().chain(source.other_indices) {
            let key = key_columns(&index, &columns)?;
            let mut order = Vec::from_iter(0..rows.len());
            order.sort_by_cached_key(|&row| self.ranks(&rows[row], &key));
            indices.push(SearchIndex {
                name: index.name,
                columns: key,
                order,
                returns_range: index.returns_range,
            });
        }
        Ok(Table {
            name: source.name,
            row_type: source.row_type.to_owned(),
            columns,
            rows,
            indices,
        })
    }

    fn column(&self, source: &TableSource<'_>, name: &str) -> Result<Column> {
        let table = source.def;
        let ty = match table.optional(&format!("TypeOf_{name}"))? {
            Some("code") => ColumnType::Code,
            Some(enum_name) => {
                let def = self.records.def(enum_name);
                let id = def.and_then(|def| self.enum_ids.get(&def.id()));
                ColumnType::Enum(*id.ok_or_else(|| {
                    table
                        .error(format!("`TypeOf_{name}` must name a `GenericEnum`, or be \"code\""))
                })?)
            }
            None => {
                let example = source.entries.first().copied().unwrap_or(source.class);
                let field = example.field(name);
                let missing = || table.error(format!("`{}` has no `{name}`", example.name()));
                let fields = source.entries.iter().filter_map(|entry| entry.field(name));
                widened(column_type(field.ok_or_else(missing)?)?, fields)?
            }
        };
        let name = name.to_owned();
        Ok(Column { name, ty })
    }

    /// `None` for an instruction that was narrowed away.
    fn cell(&self, entry: Record<'_>, column: &Column) -> Result<Option<Cell>> {
        let name = &*column.name;
        Ok(Some(match column.ty {
            ColumnType::Bool => Cell::Bool(entry.get(name)?),
            ColumnType::Bits(_) => Cell::Int(entry.get(name)?),
            ColumnType::String | ColumnType::Code => Cell::Text(text(entry, name)?),
            ColumnType::Instruction => {
                let opcode = self.target.opcode_of(entry.get::<Record<'_>>(name)?.id());
                return Ok(opcode.map(Cell::Instruction));
            }
            ColumnType::Enum(id) => {
                let (member, members) = (entry.get(name)?, &self.members[id]);
                let of = &self.enums[id].name;
                let member = entry.resolve(member, members, format_args!("a member of `{of}`"))?;
                Cell::Member(id, member)
            }
        }))
    }

    fn ranks(&self, row: &[Cell], key: &[usize]) -> Vec<Rank> {
        let rank = |&column: &usize| match row[column] {
            Cell::Member(id, member) => Rank::Number(self.enums[id].members[member].1.into()),
            Cell::Bool(bit) => Rank::Number(bit.into()),
            Cell::Int(number) => Rank::Number(number.into()),
            Cell::Instruction(opcode) => Rank::Number(opcode.raw().into()),
            Cell::Text(ref text) => Rank::Text(text.to_ascii_uppercase()),
        };
        key.iter().map(rank).collect()
    }
}

fn column_type(field: Field<'_>) -> Result<ColumnType> {
    let is_of = |classes: &[Record<'_>], base| {
        classes.iter().any(|class| class.name() == base || class.is_a(base))
    };
    match field.ty().kind() {
        TypeKind::Bit => Ok(ColumnType::Bool),
        TypeKind::Bits(width @ ..=u64::BITS) => Ok(ColumnType::Bits(width)),
        TypeKind::String if field.value().to_string().starts_with("[{") => Ok(ColumnType::Code),
        TypeKind::String => Ok(ColumnType::String),
        TypeKind::Record(classes) if is_of(&classes, "Intrinsic") => Ok(ColumnType::String),
        TypeKind::Record(classes) if is_of(&classes, "Instruction") => Ok(ColumnType::Instruction),
        _ => {
            let (name, ty) = (field.name(), field.ty());
            let error = field.error(format!("a table cannot hold `{name}`, of type `{ty}`"));
            Err(error.help(format!(
                "use `bit`, `bits` up to 64, `string` or `Instruction`, or name a `GenericEnum` \
                 in the table's `TypeOf_{name}`"
            )))
        }
    }
}

/// Each def may declare the field for itself, so a column of numbers is as wide as the widest.
fn widened<'r>(ty: ColumnType, mut fields: impl Iterator<Item = Field<'r>>) -> Result<ColumnType> {
    use ColumnType::{Bits, Bool};
    if !matches!(ty, Bool | Bits(_)) {
        return Ok(ty);
    }
    fields.try_fold(ty, |widest, field| {
        Ok(match (widest, column_type(field)?) {
            (Bits(widest), Bits(width)) => Bits(widest.max(width)),
            (Bool, Bits(width)) if width > 1 => Bits(width),
            _ => widest,
        })
    })
}

/// A string, or the name of an intrinsic.
fn text(entry: Record<'_>, field: &str) -> Result<String> {
    let Some(intrinsic) = entry.field(field).and_then(|f| f.value().get::<Record<'_>>()) else {
        return entry.get(field);
    };
    let from_def =
        || format!("llvm{}", intrinsic.name().trim_start_matches("int")).replace('_', ".");
    Ok(intrinsic.non_empty("LLVMName")?.unwrap_or_else(from_def))
}

fn key_columns(index: &IndexSource<'_>, columns: &[Column]) -> Result<Vec<usize>> {
    let position = |&name: &&str| {
        let position = columns.iter().position(|column| column.name == name);
        position.ok_or_else(|| index.def.error(format!("the table has no field `{name}`")))
    };
    index.key.iter().map(position).collect()
}
