//! The fields of the table of encodings.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use rustc_hash::FxHashMap;
use tdgen_records::Diagnostic;
use tdgen_runtime::tables::{Codec, FieldRow, Segment, ShortcutRow};
use tdgen_target::{Field, Meaning, Target};

use super::{EncodingHooks, maps::Maps, segments};
use crate::emit::{
    literal::{self, Emit, emit_rows},
    pool::{ListPool, RowPool, StringPool, index, position},
};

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

/// As tokens, it is the members of an `EncodingTable` that describe fields.
pub(super) struct FieldPacker<'a> {
    target: &'a Target,
    hooks: &'a EncodingHooks<'a>,
    packed: FxHashMap<&'a Field, (FieldRow, ShortcutRow)>,
    rows: RowPool<(FieldRow, ShortcutRow)>,
    names: StringPool<'a>,
    segment_lists: ListPool<Segment>,
    maps: Maps,
    choice_lists: ListPool<i64>,
}

impl<'a> FieldPacker<'a> {
    pub(super) fn new(target: &'a Target, hooks: &'a EncodingHooks<'a>) -> Self {
        Self {
            target,
            hooks,
            packed: FxHashMap::default(),
            rows: RowPool::new("encoding fields"),
            names: StringPool::new("encoding fields"),
            segment_lists: ListPool::new("split encoding fields"),
            maps: Maps::new(),
            choice_lists: ListPool::new("lists of allowed values"),
        }
    }

    /// The rows of one instruction's `fields`.
    pub(super) fn add(&mut self, fields: &'a [Field]) -> Result<Vec<u16>, Diagnostic> {
        let packed = fields.iter().map(|field| self.pack(field)).collect::<Result<Vec<_>, _>>()?;
        let rows = packed.iter().map(|&(row, shortcut)| {
            self.rows.add((row, tie_shortcut(&row, &packed).unwrap_or(shortcut)))
        });
        rows.collect()
    }

    fn pack(&mut self, field: &'a Field) -> Result<(FieldRow, ShortcutRow), Diagnostic> {
        if let Some(&rows) = self.packed.get(field) {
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
            encoder: self.hooks.encoders.number(field.encoder.as_ref()),
            decoder: self.hooks.decoders.number(field.decoder.as_ref()),
        };
        let rows = (row, self.shortcut(field, &row)?.unwrap_or(NO_SHORTCUT));
        self.packed.insert(field, rows);
        Ok(rows)
    }

    fn codec(&mut self, field: &Field) -> Result<Codec, Diagnostic> {
        Ok(match &field.meaning {
            Meaning::Immediate(numbers) => {
                let choices = numbers.choices.clone().map(|list| self.choice_lists.add(list));
                Codec::Immediate {
                    min: numbers.min,
                    max: numbers.max,
                    sign: if numbers.is_signed { field.bits.highest() } else { 0 },
                    choices: choices.transpose()?,
                    default: numbers.default,
                }
            }
            &Meaning::Register(class) => {
                let (base, map) = self.maps.registers(self.target, class, field.bits.known())?;
                Codec::Register { class: index(class), map: map.start, length: map.length, base }
            }
            &Meaning::Tied(other) => Codec::Tied(position(other)),
            Meaning::Opaque => Codec::Opaque,
        })
    }

    fn shortcut(
        &mut self,
        field: &Field,
        row: &FieldRow,
    ) -> Result<Option<ShortcutRow>, Diagnostic> {
        let plain = ShortcutRow { piece: row.first, operand: row.operand, ..NO_SHORTCUT };
        Ok(match (row.codec, &field.meaning) {
            _ if row.rest != 0 || row.decoder.is_some() => None,
            (Codec::Register { map, length: length @ 1.., base, .. }, _) => Some(ShortcutRow {
                bias: row.constant.wrapping_sub(base.into()),
                last: (length - 1).into(),
                mapped: u64::MAX,
                map,
                is_register: true,
                ..plain
            }),
            (Codec::Immediate { min, max, sign, choices, .. }, Meaning::Immediate(numbers)) => {
                let map = choices.map(|_| self.maps.numbers(numbers)).transpose()?;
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

impl ToTokens for FieldPacker<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { rows, names, segment_lists, maps, choice_lists, .. } = self;
        let fields = literal::slice(rows.iter().map(|(field, _)| field));
        let shortcuts = literal::slice(rows.iter().map(|(_, shortcut)| shortcut));
        tokens.extend(quote! {
            fields: #fields,
            shortcuts: #shortcuts,
            field_names: #names,
            segment_lists: #segment_lists,
            #maps
            choice_lists: #choice_lists,
        });
    }
}

emit_rows! {
    FieldRow { name, operand, first, rest, placed, known, constant, codec, encoder, decoder }
    ShortcutRow { piece, flip, bias, last, mapped, least, map, operand, is_register }
}

impl Emit for Codec {
    fn write(&self, source: &mut String) {
        source.push_str(&format!("tables::Codec::{self:?}"));
    }
}
