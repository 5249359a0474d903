//! The fields of the table of encodings.

use rustc_hash::FxHashMap;
use tdgen_records::Diagnostic;
use tdgen_runtime::tables::{
    Codec, EncodingTable, EscapeRow, FieldRow, RenumberedRow, Segment, ShortcutRow,
};
use tdgen_target::{DescriptionId, Field, Immediate, Meaning, Model, Numbers, RegisterClassId};

use super::{EncodingHooks, maps::Maps, segments};
use crate::pack::Storage;
use crate::pack::pool::{ListPool, RowPool, StringPool, index, position};

/// Its one rank is out of range.
const NO_SHORTCUT: ShortcutRow = ShortcutRow {
    piece: segments::EMPTY,
    flip: 0,
    bias: 1,
    last: 0,
    mapped: 0,
    least: 0,
    map: 0,
    operand: 0,
    is_register: false,
};

pub(super) struct FieldPacker<'a> {
    model: &'a Model,
    /// By the field, and whether it is ever decoded.
    packed: FxHashMap<(&'a Field, bool), (FieldRow, ShortcutRow)>,
    rows: RowPool<(FieldRow, ShortcutRow)>,
    names: StringPool<'a>,
    segment_lists: ListPool<Segment>,
    maps: Maps,
    register_codecs: FxHashMap<(DescriptionId, RegisterClassId, u64), Codec>,
    choice_lists: ListPool<i64>,
    choice_list_of: FxHashMap<(DescriptionId, i64, i64), u16>,
    renumberings: ListPool<RenumberedRow>,
    escapes: RowPool<EscapeRow>,
}

impl<'a> FieldPacker<'a> {
    pub(super) fn new(model: &'a Model) -> Self {
        Self {
            model,
            packed: FxHashMap::default(),
            rows: RowPool::new("encoding fields"),
            names: StringPool::new("encoding fields"),
            segment_lists: ListPool::new("split encoding fields"),
            maps: Maps::new(),
            register_codecs: FxHashMap::default(),
            choice_lists: ListPool::new("lists of allowed values"),
            choice_list_of: FxHashMap::default(),
            renumberings: ListPool::new("renumbered registers"),
            escapes: RowPool::new("extensions"),
        }
    }

    /// The rows of one encoding's `fields`. Unless they are `decoded`, they need no hook for that.
    pub(super) fn add(
        &mut self,
        fields: &'a [Field],
        decoded: bool,
        hooks: &mut EncodingHooks,
    ) -> Result<Vec<u16>, Diagnostic> {
        let packed = fields
            .iter()
            .map(|field| self.pack(field, decoded, hooks))
            .collect::<Result<Vec<_>, _>>()?;
        let rows = packed.iter().map(|&(row, shortcut)| {
            self.rows.add((row, tie_shortcut(&row, &packed).unwrap_or(shortcut)))
        });
        rows.collect()
    }

    fn pack(
        &mut self,
        field: &'a Field,
        decoded: bool,
        hooks: &mut EncodingHooks,
    ) -> Result<(FieldRow, ShortcutRow), Diagnostic> {
        let key = (field, decoded || field.decoder.is_none());
        if let Some(&rows) = self.packed.get(&key) {
            return Ok(rows);
        }
        let mut pieces = segments::of_field(&field.bits);
        let row = FieldRow {
            name: self.names.add(&field.name)?,
            operand: position(field.operand),
            first: pieces.next().unwrap_or(segments::EMPTY),
            rest: self.segment_lists.add(pieces.collect())?,
            placed: field.bits.placed(),
            known: field.bits.known(),
            constant: field.bits.constant,
            codec: self.codec(field)?,
            escape: escape(field).map(|row| self.escapes.add(row)).transpose()?,
            encoder: hooks.encoders.number(field.encoder.as_ref())?,
            decoder: hooks.decoders.number(field.decoder.as_ref().filter(|_| decoded))?,
        };
        let rows = (row, self.shortcut(field, &row)?.unwrap_or(NO_SHORTCUT));
        self.packed.insert(key, rows);
        Ok(rows)
    }

    fn codec(&mut self, field: &Field) -> Result<Codec, Diagnostic> {
        Ok(match field.meaning {
            Meaning::Immediate(Immediate { min, max, is_signed, default, .. }) => {
                let sign = if is_signed { field.bits.highest() } else { 0 };
                Codec::Immediate {
                    min,
                    max,
                    sign,
                    choices: self.choice_list(field, min, max)?,
                    default,
                }
            }
            Meaning::Register(class) => self.register_codec(field, class)?,
            Meaning::Tied(other) => Codec::Tied(position(other)),
            Meaning::Opaque => Codec::Opaque,
        })
    }

    fn numbers(&self, field: &Field, min: i64, max: i64) -> Option<Numbers> {
        Some(self.model.descriptions[field.description].numbers()?.within((min, max)))
    }

    fn choice_list(
        &mut self,
        field: &Field,
        min: i64,
        max: i64,
    ) -> Result<Option<u16>, Diagnostic> {
        let (numbers, key) = (self.numbers(field, min, max), (field.description, min, max));
        let Some(listed) = numbers.as_ref().and_then(Numbers::listed) else { return Ok(None) };
        if !self.choice_list_of.contains_key(&key) {
            self.choice_list_of.insert(key, self.choice_lists.add(listed.to_vec())?);
        }
        Ok(Some(self.choice_list_of[&key]))
    }

    fn register_codec(
        &mut self,
        field: &Field,
        class: RegisterClassId,
    ) -> Result<Codec, Diagnostic> {
        let key = (field.description, class, field.bits.known());
        if let Some(&codec) = self.register_codecs.get(&key) {
            return Ok(codec);
        }
        let representation = &self.model.descriptions[field.description].representation;
        let (base, map) =
            self.maps.registers(self.model, class, representation, field.bits.known())?;
        let rows = representation
            .renumbered
            .iter()
            .map(|&(id, number)| RenumberedRow { register: index(id), number });
        let renumbered = self.renumberings.add(rows.collect())?;
        let codec = Codec::Register {
            class: index(class),
            map: map.start,
            length: map.length,
            base,
            renumbered,
        };
        self.register_codecs.insert(key, codec);
        Ok(codec)
    }

    fn shortcut(
        &mut self,
        field: &Field,
        row: &FieldRow,
    ) -> Result<Option<ShortcutRow>, Diagnostic> {
        let plain = ShortcutRow { piece: row.first, operand: row.operand, ..NO_SHORTCUT };
        Ok(match row.codec {
            _ if row.rest != 0 || row.escape.is_some() || row.decoder.is_some() => None,
            Codec::Register { map, length: length @ 1.., base, .. } => Some(ShortcutRow {
                bias: row.constant.wrapping_sub(base.into()),
                last: (length - 1).into(),
                mapped: u64::MAX,
                map,
                is_register: true,
                ..plain
            }),
            Codec::Immediate { min, max, sign, choices, .. } => {
                let listed = choices.and_then(|_| self.numbers(field, min, max));
                let map = listed.map(|numbers| self.maps.numbers(&numbers)).transpose()?;
                let constant = (row.constant ^ sign & !row.placed).wrapping_sub(sign);
                map.is_none_or(|map| map.length != 0).then(|| ShortcutRow {
                    flip: sign & row.placed,
                    bias: constant.wrapping_sub(min.cast_unsigned()),
                    last: max.abs_diff(min),
                    mapped: map.map_or(0, |_| u64::MAX),
                    least: min,
                    map: map.unwrap_or_default().start,
                    ..plain
                })
            }
            _ => None,
        })
    }

    /// `table` with the members that describe fields.
    pub(super) fn finish(self, table: EncodingTable, storage: &Storage) -> EncodingTable {
        EncodingTable {
            fields: storage.slice(self.rows.iter().map(|&(field, _)| field)),
            shortcuts: storage.slice(self.rows.iter().map(|&(_, shortcut)| shortcut)),
            field_names: storage.strings(self.names.iter()),
            segment_lists: self.segment_lists.finish(storage),
            choice_lists: self.choice_lists.finish(storage),
            renumberings: self.renumberings.finish(storage),
            escapes: self.escapes.finish(storage),
            ..self.maps.finish(table, storage)
        }
    }
}

fn escape(field: &Field) -> Option<EscapeRow> {
    let Meaning::Immediate(Immediate { escape: Some(escape), is_signed, .. }) = field.meaning
    else {
        return None;
    };
    Some(EscapeRow {
        value: escape.value,
        size: escape.size,
        sign: if is_signed { escape.highest() } else { 0 },
    })
}

/// If just one of two tied operands has a field, the other reads the same bits.
fn tie_shortcut(tie: &FieldRow, all: &[(FieldRow, ShortcutRow)]) -> Option<ShortcutRow> {
    let Codec::Tied(other) = tie.codec else { return None };
    let pair = [tie.operand, other];
    let is_involved = |row: &FieldRow| pair.contains(&row.operand) || row.codec == tie.codec;
    let mut sources = all.iter().filter(|(row, _)| row != tie && is_involved(row));
    let ((source, shortcut), None) = (sources.next()?, sources.next()) else { return None };
    let operand = if source.operand == other { tie.operand } else { other };
    Some(ShortcutRow { operand, ..*shortcut })
}
