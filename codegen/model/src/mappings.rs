//! Relations between instructions.

use rustc_hash::FxHashMap;
use tdgen_records::{Diagnostic, Record, Records, Value};

use crate::fields::{Result, filter_class};
use crate::ids::{ByRecord, sorted};
use crate::limits::{self, Budget};
use crate::{Mistakes, Opcode, Target};

/// An `InstrMapping` def: from an instruction to its counterparts.
#[derive(Clone, Debug)]
pub struct Mapping {
    /// The def's name.
    pub name: String,
    /// `ColFields`: the fields in which counterparts differ.
    pub column_fields: Vec<String>,
    /// `ValueCols`: for each column, the value of each of those fields.
    pub columns: Vec<Vec<String>>,
    /// The instructions that have a counterpart, sorted by opcode.
    pub rows: Vec<MappingRow>,
}

/// One instruction's counterparts.
#[derive(Clone, Debug)]
pub struct MappingRow {
    /// The instruction to look up.
    pub key: Opcode,
    /// Its counterpart in each column.
    pub values: Vec<Option<Opcode>>,
}

impl Mapping {
    /// Every mapping, by name, between the instructions that the target has.
    pub(crate) fn read_all(records: &Records, target: &Target) -> Result<Vec<Self>, Mistakes> {
        let mut reader = Reader {
            records,
            target,
            members: ByRecord::default(),
            columns: limits::MAPPING_COLUMNS.budget(),
            reads: limits::MAPPING_READS.budget(),
            cells: limits::MAPPING_CELLS.budget(),
        };
        Mistakes::gather(records.defs_of("InstrMapping").into_iter().map(|def| reader.read(def)))
    }
}

struct Reader<'a, 'r> {
    records: &'r Records,
    target: &'a Target,
    /// The opcodes of each filter class, in order.
    members: ByRecord<Vec<Opcode>>,
    columns: Budget,
    reads: Budget,
    cells: Budget,
}

impl<'r> Reader<'_, 'r> {
    fn read(&mut self, def: Record<'r>) -> Result<Mapping> {
        let Self { records, target, .. } = *self;
        let class = filter_class(records, def)?;
        let layout = Layout::read(def)?;
        self.columns.spend(layout.columns.len(), def)?;
        let members = self.members.entry(class.id());
        let members = members.or_insert_with(|| opcodes_of(class, records, target));
        let reads_of_each = layout.row_fields.len() + layout.column_fields.len();
        self.reads.spend(members.len().saturating_mul(reads_of_each + 1), def)?;

        let mut grid = Grid::default();
        for &opcode in &*members {
            let columns =
                grid.place(opcode, records.record(target.instructions[opcode].record), &layout)?;
            self.cells.spend(columns, def)?;
        }
        self.cells.spend(grid.keys.len().saturating_mul(layout.columns.len()), def)?;
        let rows = grid.keys.iter().map(|&(key, row)| {
            let values = grid.counterparts(row, layout.columns.len()).map(|cell| match cell {
                [] => Ok(None),
                [only] => Ok(Some(*only)),
                [first, second, ..] => Err(ambiguous(def, target, key, [*first, *second])),
            });
            Ok(MappingRow { key, values: values.collect::<Result<_>>()? })
        });
        let mut rows = rows.collect::<Result<Vec<_>>>()?;
        rows.retain(|row| row.values.iter().any(Option::is_some));
        Ok(Mapping {
            name: def.name().to_owned(),
            column_fields: def.get("ColFields")?,
            columns: layout.columns,
            rows,
        })
    }
}

fn opcodes_of(class: Record<'_>, records: &Records, target: &Target) -> Vec<Opcode> {
    let defs = records.defs_of(class.name()).into_iter();
    sorted(defs.filter_map(|def| {
        target.opcode_of(def.id()).filter(|&opcode| target.instructions[opcode].record == def.id())
    }))
}

/// How an `InstrMapping` lays instructions out: those that agree in the row fields share a row,
/// and the column fields give each its column.
struct Layout<'r> {
    def: Record<'r>,
    row_fields: Vec<&'r str>,
    column_fields: Vec<&'r str>,
    key_column: Vec<String>,
    columns: Vec<Vec<String>>,
    /// The columns that have each list of values.
    positions: FxHashMap<Vec<String>, Vec<usize>>,
}

impl<'r> Layout<'r> {
    fn read(def: Record<'r>) -> Result<Self> {
        let mut layout = Self {
            def,
            row_fields: def.get("RowFields")?,
            column_fields: def.get("ColFields")?,
            key_column: def.get("KeyCol")?,
            columns: def.get("ValueCols")?,
            positions: FxHashMap::default(),
        };
        let width = layout.column_fields.len();
        if layout.columns.is_empty() {
            return Err(def.error("`ValueCols` is empty"));
        }
        if layout.columns.iter().chain([&layout.key_column]).any(|column| column.len() < width) {
            let message = "`KeyCol` and each of `ValueCols` need a value for each of `ColFields`";
            return Err(def.error(message));
        }
        for (position, column) in layout.columns.iter().enumerate() {
            layout.positions.entry(column[..width].to_vec()).or_default().push(position);
        }
        Ok(layout)
    }

    fn values(&self, instruction: Record<'r>, fields: &[&str]) -> Result<Vec<Value<'r>>> {
        let value = |&name: &&str| match instruction.field(name) {
            Some(field) => Ok(field.value()),
            None => Err(instruction
                .error(format!("`{}` has no `{name}`", instruction.name()))
                .note(self.def.span(), "this mapping reads it")),
        };
        fields.iter().map(value).collect()
    }

    /// Columns are spelled as text, whatever the types of their fields.
    fn role(&self, values: &[Value<'r>]) -> Role {
        let spell = |value: &Value<'r>| value.get().unwrap_or_else(|| value.to_string());
        let spelled = Vec::from_iter(values.iter().map(spell));
        Role {
            is_key: self.key_column.starts_with(&spelled),
            columns: self.positions.get(&spelled).cloned().unwrap_or_default(),
        }
    }
}

/// What some values of the column fields make of an instruction.
struct Role {
    is_key: bool,
    columns: Vec<usize>,
}

#[derive(Default)]
struct Grid<'r> {
    roles: FxHashMap<Vec<Value<'r>>, Role>,
    row_numbers: FxHashMap<Vec<Value<'r>>, usize>,
    /// The instructions in each row and column.
    cells: FxHashMap<(usize, usize), Vec<Opcode>>,
    /// The instructions in the key column, with their rows.
    keys: Vec<(Opcode, usize)>,
}

impl<'r> Grid<'r> {
    /// Returns how many cells the instruction is in.
    fn place(&mut self, opcode: Opcode, def: Record<'r>, layout: &Layout<'r>) -> Result<usize> {
        let role = self.roles.entry(layout.values(def, &layout.column_fields)?);
        let role = role.or_insert_with_key(|values| layout.role(values));
        let next = self.row_numbers.len();
        let row = self.row_numbers.entry(layout.values(def, &layout.row_fields)?);
        let row = *row.or_insert(next);
        if role.is_key {
            self.keys.push((opcode, row));
        }
        for &column in &role.columns {
            self.cells.entry((row, column)).or_default().push(opcode);
        }
        Ok(role.columns.len())
    }

    fn counterparts(&self, row: usize, columns: usize) -> impl Iterator<Item = &[Opcode]> {
        let cell = move |column| self.cells.get(&(row, column)).map_or(&[][..], Vec::as_slice);
        (0..columns).map(cell)
    }
}

fn ambiguous(def: Record<'_>, target: &Target, key: Opcode, rivals: [Opcode; 2]) -> Diagnostic {
    let key = &target.instructions[key].name;
    let error = def.error(format!("`{key}` has two counterparts in one column"));
    rivals.into_iter().fold(error, |error, rival| {
        let rival = &target.instructions[rival];
        error.note(rival.span, format!("`{}` is one", rival.name))
    })
}
