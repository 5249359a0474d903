//! The fields of the table of encodings.

use std::ops::Range;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use rustc_hash::FxHashMap;
use tdgen_records::Diagnostic;
use tdgen_runtime::tables::{Codec, FieldRow, Segment};
use tdgen_target::{Field, FieldBits, Meaning, RegisterClassId, Target};

use super::EncodingHooks;
use crate::emit::{
    literal::{Emit, emit_rows},
    pool::{ListPool, RowPool, StringPool, index, position},
};

/// The longest map from field values to registers. A sparser class is searched instead.
const MAX_MAP_LENGTH: usize = 1024;

/// As tokens, it is the members of an `EncodingTable` that describe fields.
pub(super) struct FieldPacker<'a> {
    target: &'a Target,
    hooks: &'a EncodingHooks<'a>,
    packed: FxHashMap<&'a Field, u16>,
    rows: RowPool<FieldRow>,
    names: StringPool<'a>,
    segment_lists: ListPool<Segment>,
    register_maps: ListPool<u16>,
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
            register_maps: ListPool::new("register encodings"),
            choice_lists: ListPool::new("lists of allowed values"),
        }
    }

    pub(super) fn add(&mut self, field: &'a Field) -> Result<u16, Diagnostic> {
        if let Some(&row) = self.packed.get(field) {
            return Ok(row);
        }
        let mut segments = segments(&field.bits);
        let row = FieldRow {
            name: self.names.add(&field.name)?,
            operand: position(field.operand),
            first: segments.next().unwrap_or(Segment::EMPTY),
            rest: self.segment_lists.add(segments.collect())?,
            placed: field.bits.placed(),
            known: field.bits.known(),
            constant: field.bits.constant,
            codec: self.codec(field)?,
            encoder: self.hooks.encoders.number(field.encoder.as_ref()),
            decoder: self.hooks.decoders.number(field.decoder.as_ref()),
        };
        let row = self.rows.add(row)?;
        self.packed.insert(field, row);
        Ok(row)
    }

    fn codec(&mut self, field: &Field) -> Result<Codec, Diagnostic> {
        Ok(match &field.meaning {
            Meaning::Immediate(numbers) => Codec::Immediate {
                min: numbers.min,
                max: numbers.max,
                sign: if numbers.is_signed { field.bits.highest() } else { 0 },
                choices: numbers
                    .choices
                    .clone()
                    .map(|list| self.choice_lists.add(list))
                    .transpose()?,
                default: numbers.default,
            },
            &Meaning::Register(class) => {
                let (base, map) = register_map(self.target, class, field.bits.known());
                Codec::Register { class: index(class), map: self.register_maps.add(map)?, base }
            }
            &Meaning::Tied(other) => Codec::Tied(position(other)),
            Meaning::Opaque => Codec::Opaque,
        })
    }
}

impl ToTokens for FieldPacker<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { rows, names, segment_lists, register_maps, choice_lists, .. } = self;
        tokens.extend(quote! {
            fields: #rows,
            field_names: #names,
            segment_lists: #segment_lists,
            register_maps: #register_maps,
            choice_lists: #choice_lists,
        });
    }
}

fn segments(bits: &FieldBits) -> impl Iterator<Item = Segment> {
    let continues = |&(at, from): &(usize, u32), next: &(usize, u32)| {
        *next == (at + 1, from + 1) && !next.0.is_multiple_of(64)
    };
    bits.places.chunk_by(continues).flat_map(|run| run.chunks(63)).map(|run| {
        let (at, from) = run[0];
        segment(at..at + run.len(), from)
    })
}

/// The segment in which `bits` of an instruction hold those of a value, from bit `from` up.
pub(in crate::emit) fn segment(bits: Range<usize>, from: u32) -> Segment {
    let (word, at) = ((bits.start / 64) as u8, (bits.start % 64) as u8);
    Segment { word, at, from: from as u8, width: bits.len() as u8 }
}

/// The least value that stands for a member of `class`, and the map that starts there.
fn register_map(target: &Target, class: RegisterClassId, known: u64) -> (u16, Vec<u16>) {
    let file = &target.register_file;
    let members = file.classes[class].members.iter();
    let entries = members.map(|&member| (file.registers[member].encoding & known as u16, member));
    let base = entries.clone().map(|(value, _)| value).min().unwrap_or(0);
    let length = entries.clone().map(|(value, _)| usize::from(value - base) + 1).max().unwrap_or(0);
    if length > MAX_MAP_LENGTH {
        return (0, Vec::new());
    }
    let mut map = vec![0; length];
    // Backwards, so that the first member with a value is the one that stays.
    for (value, member) in entries.rev() {
        map[usize::from(value - base)] = index(member) + 1;
    }
    (base, map)
}

emit_rows! {
    FieldRow { name, operand, first, rest, placed, known, constant, codec, encoder, decoder }
}

impl Emit for Segment {
    fn write(&self, source: &mut String) {
        let Self { word, at, from, width } = self;
        source.push_str(&format!("tables::Segment::new({word}, {at}, {from}, {width})"));
    }
}

impl Emit for Codec {
    fn write(&self, source: &mut String) {
        source.push_str(&format!("tables::Codec::{self:?}"));
    }
}
