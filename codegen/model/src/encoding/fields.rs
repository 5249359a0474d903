//! Pairs an instruction's operands with the fields that its `Inst` mentions.

use std::ops::Range;

use tdgen_records::{Diagnostic, Record};

use super::inst::Inst;
use super::registers::RegisterFields;
use super::{Field, FieldBits, Immediate, Meaning};
use crate::bindings::PLAIN_ENCODER;
use crate::fields::Result;
use crate::model::Context;
use crate::{Description, HwModeId, Numbers, OperandKindId, OperandList, Sign, Values};

/// Reads the fields of one encoding.
pub(super) struct FieldReader<'a, 'r> {
    pub(super) cx: Context<'a, 'r>,
    pub(super) def: Record<'r>,
    pub(super) operands: &'a OperandList,
    pub(super) inst: &'a Inst<'r>,
    /// The mode that chooses its registers.
    pub(super) mode: HwModeId,
    /// Whether the instruction has a `DecoderMethod`.
    pub(super) has_decoder: bool,
}

/// What one field stands for: an operand, or a part of one.
struct Slot<'t> {
    name: &'t str,
    /// The flat operands that it covers.
    flat: Range<usize>,
    kind: OperandKindId,
}

impl FieldReader<'_, '_> {
    pub(super) fn read(&self, registers: &mut RegisterFields) -> Result<Vec<Field>> {
        let (operands, inst) = (self.operands, self.inst);
        let slots = slots(operands, inst);
        if self.cx.is_strict() {
            check_names(self.def, &slots, inst)?;
        }
        let mut fields = Vec::with_capacity(slots.len());
        for slot in &slots {
            if inst.places(slot.name).is_some() || !is_copied(slot, &slots, operands, inst) {
                fields.push(self.field(slot, registers)?);
            }
        }
        let ties = operands.flat.iter().enumerate().filter_map(|(index, operand)| {
            Some(Field {
                meaning: Meaning::Tied(operand.tied_to?),
                name: operand.name.as_str().into(),
                operand: index,
                description: self.cx.descriptions.of(operand.kind),
                bits: FieldBits::default(),
                encoder: None,
                decoder: None,
            })
        });
        fields.extend(ties);
        Ok(fields)
    }

    fn field(&self, slot: &Slot, registers: &mut RegisterFields) -> Result<Field> {
        let id = self.cx.descriptions.of(slot.kind);
        let description = &self.cx.descriptions[id];
        let mut field = Field {
            name: slot.name.into(),
            operand: slot.flat.start,
            description: id,
            bits: self.bits(slot, description)?,
            meaning: Meaning::Opaque,
            encoder: description.hooks.encoder.clone(),
            decoder: description.hooks.decoder.clone(),
        };
        if !self.cx.is_strict() && field.bits.places.is_empty() {
            // LLVM's generators call no method for such an operand.
            (field.bits, field.encoder, field.decoder) = (FieldBits::default(), None, None);
        }
        let methods = self
            .inst
            .methods
            .iter()
            .filter(|one| one.operand == slot.name && !self.cx.bindings.binds(one.name));
        for method in methods {
            *(if method.is_encoder { &mut field.encoder } else { &mut field.decoder }) =
                Some(method.name.into());
        }
        let mistake = match &description.values {
            Values::Numbers(numbers) => self.number(&mut field, description, numbers).err(),
            Values::Registers(constraint) => constraint.class_in(self.mode).and_then(|class| {
                field.meaning = Meaning::Register(class);
                registers.mistake(self.cx, self.def, &field, class)
            }),
            _ if field.encoder.is_some() && field.decoder.is_some() => None,
            _ => Some(self.about(&field, "needs an `EncoderMethod` and a `DecoderMethod`, or a name and bits for each of its parts")),
        };
        match mistake {
            Some(mistake) if self.cx.is_strict() => Err(mistake),
            // LLVM's C++ must be doing something else than the plain thing.
            Some(_) => {
                field.encoder.get_or_insert_with(|| PLAIN_ENCODER.into());
                field.decoder.get_or_insert_with(|| format!("Decode{}", description.name).into());
                Ok(field)
            }
            None => Ok(field),
        }
    }

    fn bits(&self, slot: &Slot, description: &Description) -> Result<FieldBits> {
        let (shift, places) =
            (description.representation.shift, self.inst.places(slot.name).unwrap_or_default());
        if places.iter().any(|(_, bit)| bit + shift >= u64::BITS) {
            return Err(about(self.def, slot.name, "has more than 64 bits once it is scaled"));
        }
        let (mask, constant) = self.inst.constant_bits(slot.name);
        let places = places.iter().map(|&(at, bit)| (at, bit + shift)).collect();
        Ok(FieldBits { places, constant_mask: mask << shift, constant: constant << shift })
    }

    fn number(
        &self,
        field: &mut Field,
        description: &Description,
        numbers: &Numbers,
    ) -> Result<()> {
        let (sign, escape) = (description.representation.sign, description.representation.escape);
        let has_bits = field.bits.known() != 0;
        if !has_bits {
            (field.bits.constant_mask, field.bits.constant) =
                (u64::MAX, numbers.implied().unwrap_or(0).cast_unsigned());
        }
        let is_hooked_elsewhere = self.has_decoder || field.decoder.is_some();
        if has_bits && sign == Sign::PresumedUnsigned && is_hooked_elsewhere {
            field.encoder.get_or_insert_with(|| PLAIN_ENCODER.into());
        }
        let escape = escape.filter(|_| field.encoder.is_none() && field.bits.placed() != 0);
        let (capacity, room) = match escape {
            _ if field.encoder.is_some() => ((i64::MIN, i64::MAX), (i64::MIN, i64::MAX)),
            Some(escape) => (escape.capacity(sign), escape.capacity(sign)),
            None => (field.bits.capacity(sign), field.bits.room(sign)),
        };
        let held = numbers.within(capacity);
        if held.bounds().is_none() {
            return Err(self.about(field, "allows no value that its bits can hold"));
        }
        let (min, max, default) = (held.min, held.max, held.implied());
        field.meaning = Meaning::Immediate(Immediate {
            min,
            max,
            is_signed: sign == Sign::Signed,
            default,
            escape,
        });

        if escape.is_some_and(|escape| escape.value & !field.bits.placed() != field.bits.constant) {
            return Err(self.about(field, "has no room for the value that announces its extension"));
        }
        let declared = numbers
            .bounds()
            .into_iter()
            .flat_map(<[i64; 2]>::from)
            .filter(|bound| ![i64::MIN, i64::MAX].contains(bound));
        match declared
            .into_iter()
            .find(|bound| field.bits.placed() != 0 && !(room.0..=room.1).contains(bound))
        {
            Some(number) => {
                let error = self.about(
                    field,
                    &format!("may be {number}, but its bits hold only {} to {}", room.0, room.1),
                );
                Err(error.help(format!(
                    "give the field more bits, or an operand narrower than `{}`",
                    description.name
                )))
            }
            None => Ok(()),
        }
    }

    fn about(&self, field: &Field, problem: &str) -> Diagnostic {
        about(self.def, &field.name, problem)
    }
}

pub(super) fn about(def: Record, operand: &str, problem: &str) -> Diagnostic {
    def.error(format!("operand `${operand}` of `{}` {problem}", def.name()))
}

/// A compound operand is one slot if `Inst` names it, and otherwise a slot for each part.
fn slots<'t>(operands: &'t OperandList, inst: &Inst) -> Vec<Slot<'t>> {
    let is_mentioned = |name: &str| inst.places(name).is_some();
    let mut slots = Vec::with_capacity(operands.flat.len());
    for declared in &operands.declared {
        let is_whole = is_mentioned(&declared.name);
        if is_whole {
            slots.push(Slot {
                name: &declared.name,
                flat: declared.flat.clone(),
                kind: declared.kind,
            });
        }
        for (index, part) in declared.flat.clone().zip(&operands.flat[declared.flat.clone()]) {
            if !is_whole || part.name != declared.name && is_mentioned(&part.name) {
                slots.push(Slot { name: &part.name, flat: index..index + 1, kind: part.kind });
            }
        }
    }
    slots
}

/// Whether a slot without bits gets its value through a tie.
fn is_copied(slot: &Slot, slots: &[Slot], operands: &OperandList, inst: &Inst) -> bool {
    let index = slot.flat.start;
    let is_tied_to_slot = |other: &Slot| {
        operands.flat[other.flat.clone()].iter().any(|part| part.tied_to == Some(index))
    };
    operands.flat[index].tied_to.is_some()
        || slots.iter().any(|other| is_tied_to_slot(other) && inst.places(other.name).is_some())
}

fn check_names(def: Record, slots: &[Slot], inst: &Inst) -> Result<()> {
    let mut names = inst.fields.iter().map(|&(name, _)| name);
    let Some(stray) = names.find(|&name| slots.iter().all(|slot| slot.name != name)) else {
        return Ok(());
    };
    let operands: Vec<_> = slots.iter().map(|slot| format!("`${}`", slot.name)).collect();
    let message =
        format!("`Inst` of `{}` uses `{stray}`, which is not one of its operands", def.name());
    Err(def.error(message).help(match operands.as_slice() {
        [] => format!("give `{stray}` a value, or add an operand `${stray}`"),
        _ => {
            format!("give `{stray}` a value, or name it after an operand: {}", operands.join(", "))
        }
    }))
}
