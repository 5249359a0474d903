//! Finds the declarations of tables and enums.

use index_vec::IndexVec;
use tdgen_records::{Field, Record, Records};

use super::enums::EnumSource;
use super::table::{IndexSource, TableReader, TableSource};
use super::{Enum, SearchableTables};
use crate::fields::{Fields, Result, filter_class};
use crate::ids::{ByRecord, number};
use crate::limits::{self, Budget};
use crate::{EnumId, Mistakes, Target};

impl SearchableTables {
    /// Reads every table and enum. Rows that name an instruction which the target has lost to
    /// [`Target::narrow`] are left out.
    pub(crate) fn read(records: &Records, target: &Target) -> Result<Self, Mistakes> {
        let mut declarations = Declarations::new(records)?;
        let enum_defs = records.defs_of("GenericEnum");
        let mut enums: Vec<_> =
            Mistakes::gather(enum_defs.iter().map(|&def| declarations.generic_enum(def)))?;
        let table_defs = records.defs_of("GenericTable").into_iter();
        let mut tables: Vec<_> =
            Mistakes::gather(table_defs.map(|def| declarations.generic_table(def)))?;

        for class in table_classes(records) {
            if let Some(source) = class_enum(records, class)? {
                enums.push(declarations.read_enum(source, class)?);
            }
            tables.push(declarations.admit(class_table(records, class)?)?);
        }

        let (enums, members): (IndexVec<EnumId, Enum>, IndexVec<EnumId, ByRecord<usize>>) =
            enums.into_iter().unzip();
        let reader = TableReader {
            records,
            target,
            enums: &enums,
            enum_ids: &number(&enum_defs),
            members: &members,
        };
        let tables = Mistakes::gather(tables.into_iter().map(|table| reader.read(table)))?;
        Ok(Self { enums, tables })
    }
}

/// Reads declarations, and counts what they ask for before any of it is made.
struct Declarations<'r> {
    records: &'r Records,
    /// The `SearchIndex` defs of each table.
    indices: ByRecord<Vec<Record<'r>>>,
    parts: Budget,
    members: Budget,
    cells: Budget,
}

impl<'r> Declarations<'r> {
    fn new(records: &'r Records) -> Result<Self> {
        let mut indices = ByRecord::<Vec<_>>::default();
        for index in records.defs_of("SearchIndex") {
            indices.entry(index.get::<Record<'r>>("Table")?.id()).or_default().push(index);
        }
        Ok(Self {
            records,
            indices,
            parts: limits::TABLE_PARTS.budget(),
            members: limits::ENUM_MEMBERS.budget(),
            cells: limits::TABLE_CELLS.budget(),
        })
    }

    fn generic_enum(&mut self, def: Record<'r>) -> Result<(Enum, ByRecord<usize>)> {
        let source = EnumSource {
            name: def.name().to_owned(),
            defs: self.records.defs_of(filter_class(self.records, def)?.name()),
            name_field: def.optional("NameField")?,
            value_field: def.optional("ValueField")?,
        };
        self.read_enum(source, def)
    }

    fn read_enum(
        &mut self,
        source: EnumSource<'r>,
        def: Record<'r>,
    ) -> Result<(Enum, ByRecord<usize>)> {
        self.parts.spend(1, def)?;
        self.members.spend(source.defs.len(), def)?;
        source.read()
    }

    fn generic_table(&mut self, def: Record<'r>) -> Result<TableSource<'r>> {
        let class = filter_class(self.records, def)?;
        let mut entries = Vec::new();
        let filter = def.optional::<&str>("FilterClassField")?;
        for entry in self.records.defs_of(class.name()) {
            self.cells.spend(1, def)?;
            if filter.map_or(Ok(true), |field| entry.get(field))? {
                entries.push(entry);
            }
        }

        let primary_key = match def.optional("PrimaryKey")? {
            Some(key) => Some(IndexSource {
                def,
                name: def.get("PrimaryKeyName")?,
                key,
                returns_range: def.flag("PrimaryKeyReturnRange")?,
            }),
            None => None,
        };
        let index_defs = self.indices.remove(&def.id()).unwrap_or_default().into_iter();
        let other_indices = index_defs.map(|def| {
            let (name, key) = (def.name().to_owned(), def.get("Key")?);
            Ok(IndexSource { def, name, key, returns_range: false })
        });
        self.admit(TableSource {
            def,
            name: def.name().to_owned(),
            row_type: def.optional("CppTypeName")?.unwrap_or(class.name()),
            class,
            fields: def.get("Fields")?,
            entries,
            primary_key,
            other_indices: other_indices.collect::<Result<_>>()?,
        })
    }

    fn admit(&mut self, table: TableSource<'r>) -> Result<TableSource<'r>> {
        let mut width = table.fields.len();
        for index in table.primary_key.iter().chain(&table.other_indices) {
            limits::KEY_FIELDS.check(index.key.len(), index.def)?;
            width += index.key.len().max(1);
        }
        self.parts.spend(1 + width, table.def)?;
        self.cells.spend(table.entries.len().saturating_mul(width), table.def)?;
        Ok(table)
    }
}

/// A class that derives from `SearchableTable` alone is a table of its own defs.
fn table_classes(records: &Records) -> Vec<Record<'_>> {
    let is_table =
        |class: &Record<'_>| class.direct_superclasses().map(Record::name).eq(["SearchableTable"]);
    let mut classes = Vec::from_iter(records.classes().filter(is_table));
    classes.sort_by_key(|class| class.name());
    classes
}

fn class_enum<'r>(records: &'r Records, class: Record<'r>) -> Result<Option<EnumSource<'r>>> {
    let value_field = class.optional("EnumValueField")?;
    Ok(class.optional("EnumNameField")?.map(|field| EnumSource {
        name: format!("{}Values", class.name()),
        defs: records.defs_of(class.name()),
        name_field: Some(field),
        value_field,
    }))
}

/// The table of a `SearchableTable` class has a column for each field that the class gives its defs.
fn class_table<'r>(records: &'r Records, class: Record<'r>) -> Result<TableSource<'r>> {
    const SETTINGS: [&str; 3] = ["SearchableFields", "EnumNameField", "EnumValueField"];
    // The name of a template argument is qualified, as in `Port:name`.
    let is_column = |field: &&str| !field.contains(':') && !SETTINGS.contains(field);

    let name = class.name();
    let keys: Vec<&str> = class.get("SearchableFields")?;
    let indices = keys.into_iter().map(|key| IndexSource {
        def: class,
        name: format!("lookup{name}By{key}"),
        key: vec![key],
        returns_range: false,
    });
    Ok(TableSource {
        def: class,
        name: format!("{name}sList"),
        row_type: name,
        class,
        fields: class.fields().map(Field::name).filter(is_column).collect(),
        entries: records.defs_of(name),
        primary_key: None,
        other_indices: indices.collect(),
    })
}
