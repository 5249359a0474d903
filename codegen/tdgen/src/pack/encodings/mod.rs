//! The table of encodings.

mod fields;
mod maps;
mod rules;
mod segments;

use tdgen_records::Diagnostic;
use tdgen_runtime::tables::{AlternativeRow, EncodingTable, LayoutRow, MAX_EXTENSION_BYTES};
use tdgen_target::{Encoding, EncodingId, Encodings, IndexVec, Model};

pub(super) use self::segments::switch;
use self::{fields::FieldPacker, rules::RulePacker};
use super::Storage;
use super::hooks::Hooks;
use super::pool::{self, ListPool, RowPool};

#[derive(Debug, Default)]
pub(crate) struct PackedEncodings {
    pub(crate) table: EncodingTable,
    /// How many words the table has for each encoding.
    pub(crate) words: usize,
    /// The size of the longest instruction, with any extension.
    pub(crate) bytes: usize,
    pub(crate) hooks: EncodingHooks,
}

/// Every hook that a target's encodings name.
#[derive(Debug, Default)]
pub(crate) struct EncodingHooks {
    pub(crate) checks: Hooks,
    pub(crate) encoders: Hooks,
    pub(crate) decoders: Hooks,
}

/// The number by which the tables know each encoding: its opcode, or else one after all of those.
pub(super) fn numbers(model: &Model, encodings: &Encodings) -> IndexVec<EncodingId, usize> {
    let mut others = model.instructions.len()..;
    let number = |encoding: &Encoding| match encoding.is_for_every_mode() {
        true => Some(encoding.opcode.index()),
        false => others.next(),
    };
    encodings.all.iter().filter_map(number).collect()
}

pub(super) fn pack(
    model: &Model,
    encodings: &Encodings,
    storage: &Storage,
) -> Result<PackedEncodings, Diagnostic> {
    let size = encodings.all.iter().map(|encoding| usize::from(encoding.size)).max().unwrap_or(0);
    let words = size.div_ceil(8);
    let padded =
        |bits: &[u64]| Vec::from_iter((0..words).map(|word| bits.get(word).copied().unwrap_or(0)));
    let by_mode = encodings.all.iter().filter(|encoding| !encoding.is_for_every_mode());
    let alternatives = storage.slice(by_mode.map(|encoding| AlternativeRow {
        opcode: encoding.opcode.raw(),
        encoding_modes: encoding.encoding_modes.bits(),
        register_modes: encoding.register_modes.bits(),
    }));

    let mut packer = LayoutPacker {
        hooks: EncodingHooks::default(),
        fields: FieldPacker::new(model),
        field_lists: ListPool::new("lists of encoding fields"),
        rules: RulePacker::new(),
        check_lists: ListPool::new("lists of checks"),
    };
    let mut layouts = RowPool::new("encoding layouts");
    let count = model.instructions.len() + alternatives.len();
    let mut layout_of = vec![layouts.add((NO_ENCODING, padded(&[])))?; count];
    let mut fixed_bits = vec![0; count * words];
    for (encoding, number) in encodings.all.iter().zip(numbers(model, encodings)) {
        let layout =
            packer.row(encoding).and_then(|row| layouts.add((row, padded(&encoding.pattern.mask))));
        layout_of[number] = layout.map_err(pool::at(model.instructions[encoding.opcode].span))?;
        fixed_bits[number * words..][..encoding.fixed.len()].copy_from_slice(&encoding.fixed);
    }

    let table = EncodingTable {
        byte_order: encodings.byte_order,
        layout_of: storage.slice(layout_of),
        fixed_bits: storage.slice(fixed_bits),
        alternatives,
        layouts: storage.slice(layouts.iter().map(|&(row, _)| row)),
        masks: storage.slice(layouts.iter().flat_map(|(_, mask)| mask).copied()),
        field_lists: packer.field_lists.finish(storage),
        check_lists: packer.check_lists.finish(storage),
        ..EncodingTable::default()
    };
    let table = packer.rules.finish(packer.fields.finish(table, storage), storage);
    let may_extend = !table.escapes.is_empty() || !packer.hooks.encoders.is_empty();
    let bytes = size + if may_extend { MAX_EXTENSION_BYTES } else { 0 };
    Ok(PackedEncodings { table, words, bytes, hooks: packer.hooks })
}

const NO_ENCODING: LayoutRow = LayoutRow {
    size: 0,
    fields: 0,
    rules: 0,
    checks: 0,
    has_early_clobber: false,
    post_encoder: None,
    decoder: None,
};

struct LayoutPacker<'a> {
    hooks: EncodingHooks,
    fields: FieldPacker<'a>,
    field_lists: ListPool<u16>,
    rules: RulePacker<'a>,
    check_lists: ListPool<u16>,
}

impl<'a> LayoutPacker<'a> {
    fn row(&mut self, encoding: &'a Encoding) -> Result<LayoutRow, Diagnostic> {
        let decoder = encoding.decoder.as_ref().filter(|_| encoding.namespace.is_some());
        let are_fields_decoded = encoding.namespace.is_some() && decoder.is_none();
        let checks = encoding.checks.iter().map(|check| self.hooks.checks.add(check));
        Ok(LayoutRow {
            size: encoding.size,
            checks: self.check_lists.add(checks.collect::<Result<_, _>>()?)?,
            fields: self.field_lists.add(self.fields.add(
                &encoding.fields,
                are_fields_decoded,
                &mut self.hooks,
            )?)?,
            rules: self.rules.add(&encoding.rules)?,
            has_early_clobber: encoding.has_early_clobber,
            post_encoder: self.hooks.encoders.number(encoding.post_encoder.as_ref())?,
            decoder: self.hooks.decoders.number(decoder)?,
        })
    }
}
