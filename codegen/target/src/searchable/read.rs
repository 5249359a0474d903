//! Finds the declarations of tables and enums.

use index_vec::IndexVec;
use tdgen_records::{Record, Records};

use super::enums::EnumSource;
use super::table::{IndexSource, TableReader, TableSource};
use super::{Enum, SearchableTables};
use crate::fields::{Fields, Result, filter_class};
use crate::ids::{ByRecord, number};
use crate::{EnumId, Mistakes, Target};

impl SearchableTables {
    /// Reads every table and enum. Rows that name an instruction which the target has lost to
    /// [`Target::narrow`] are left out.
    pub fn read(records: &Records, target: &Target) -> Result<Self, Mistakes> {
        let enum_defs = records.defs_of("GenericEnum");
        let mut enums =
            Mistakes::gather::<_, Vec<_>>(enum_defs.iter().map(|&def| generic_enum(records, def)))?;
        let index_defs = records.defs_of("SearchIndex");
        let table_defs = records.defs_of("GenericTable").into_iter();
        let mut tables: Vec<_> =
            Mistakes::gather(table_defs.map(|def| generic_table(records, def, &index_defs)))?;

        for class in table_classes(records) {
            enums.extend(class_enum(records, class)?.map(EnumSource::read).transpose()?);
            tables.push(class_table(records, class)?);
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

fn generic_enum(records: &Records, def: Record<'_>) -> Result<(Enum, ByRecord<usize>)> {
    let source = EnumSource {
        name: def.name().to_owned(),
        span: def.span(),
        defs: records.defs_of(filter_class(records, def)?.name()),
        name_field: def.optional("NameField")?,
        value_field: def.optional("ValueField")?,
    };
    source.read()
}

fn generic_table<'r>(
    records: &'r Records,
    def: Record<'r>,
    index_defs: &[Record<'r>],
) -> Result<TableSource<'r>> {
    let class = filter_class(records, def)?;
    let mut entries = Vec::new();
    let filter = def.optional::<&str>("FilterClassField")?;
    for entry in records.defs_of(class.name()) {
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
    let mut other_indices = Vec::new();
    for &index in index_defs {
        if index.get::<Record<'r>>("Table")? == def {
            other_indices.push(IndexSource {
                def: index,
                name: index.name().to_owned(),
                key: index.get("Key")?,
                returns_range: false,
            });
        }
    }
    Ok(TableSource {
        def,
        name: def.name().to_owned(),
        row_type: def.optional("CppTypeName")?.unwrap_or(class.name()),
        class,
        fields: def.get("Fields")?,
        entries,
        primary_key,
        other_indices,
    })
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
        span: class.span(),
        defs: records.defs_of(class.name()),
        name_field: Some(field),
        value_field,
    }))
}

fn class_table<'r>(records: &'r Records, class: Record<'r>) -> Result<TableSource<'r>> {
    const SETTINGS: [&str; 3] = ["SearchableFields", "EnumNameField", "EnumValueField"];
    let name = class.name();
    let fields = class.fields().map(|field| field.name());
    let index_by = |field| IndexSource {
        def: class,
        name: format!("lookup{name}By{field}"),
        key: vec![field],
        returns_range: false,
    };
    let searchable: Vec<&str> = class.get("SearchableFields")?;
    Ok(TableSource {
        def: class,
        name: format!("{name}sList"),
        row_type: name,
        class,
        fields: fields.filter(|field| !field.contains(':') && !SETTINGS.contains(field)).collect(),
        entries: records.defs_of(name),
        primary_key: None,
        other_indices: searchable.into_iter().map(index_by).collect(),
    })
}
