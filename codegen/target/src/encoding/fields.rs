//! Pairs an instruction's operands with the fields that its `Inst` mentions.

use std::ops::Range;

use index_vec::IndexVec;
use tdgen_records::{Diagnostic, Record, Records};

use super::{
    Field, FieldBits, Meaning,
    inst::{Inst, constant_bits},
    limits::{Limits, Representation},
};
use crate::{
    Instruction, Mistakes, OperandKindId, OperandList, Prelude, RegisterConstraint, Target,
};

pub(super) struct FieldReader<'t> {
    target: &'t Target,
    limits: IndexVec<OperandKindId, Limits>,
}

/// What one field stands for: an operand, or a part of one.
struct Slot<'t> {
    name: &'t str,
    /// The flat operands that it covers.
    flat: Range<usize>,
    kind: OperandKindId,
}

impl<'t> FieldReader<'t> {
    pub(super) fn new(records: &Records, target: &'t Target) -> Result<Self, Mistakes> {
        let limits =
            target.operand_kinds.iter().map(|kind| Limits::read(records.record(kind.record)));
        Ok(Self { target, limits: Mistakes::gather(limits)? })
    }

    fn is_strict(&self) -> bool {
        self.target.prelude == Prelude::Tdgen
    }

    pub(super) fn read(
        &self,
        def: Record,
        instruction: &Instruction,
        inst: &Inst,
    ) -> Result<Vec<Field>, Diagnostic> {
        let operands = &*instruction.operands;
        let slots = slots(operands, inst);
        if self.is_strict() {
            check_names(def, &slots, inst)?;
        }
        let mut fields = Vec::with_capacity(slots.len());
        for slot in &slots {
            if inst.places(slot.name).is_some() || !is_copied(slot, &slots, operands, inst) {
                fields.push(self.field(def, slot, operands, inst)?);
            }
        }
        let ties = operands.flat.iter().enumerate().filter_map(|(index, operand)| {
            Some(Field {
                meaning: Meaning::Tied(operand.tied_to?),
                name: operand.name.clone(),
                operand: index,
                bits: FieldBits::default(),
                encoder: None,
                decoder: None,
            })
        });
        fields.extend(ties);
        Ok(fields)
    }

    fn field(
        &self,
        def: Record,
        slot: &Slot,
        operands: &OperandList,
        inst: &Inst,
    ) -> Result<Field, Diagnostic> {
        let kind = &self.target.operand_kinds[slot.kind];
        // A compound operand of one part is that part, unless it says otherwise.
        let part = (slot.flat.len() == 1)
            .then(|| &self.target.operand_kinds[operands.flat[slot.flat.start].kind]);
        let mut field = Field {
            name: slot.name.to_owned(),
            operand: slot.flat.start,
            bits: self.bits(def, slot, inst)?,
            meaning: Meaning::Opaque,
            encoder: kind
                .encoder_method
                .as_ref()
                .or(part.and_then(|part| part.encoder_method.as_ref()))
                .cloned(),
            decoder: kind
                .decoder_method
                .as_ref()
                .or(part.and_then(|part| part.decoder_method.as_ref()))
                .cloned(),
        };
        let registers = part.map(|part| part.registers.as_ref());
        if self.is_strict() {
            self.interpret_strictly(&mut field, slot, registers)
                .map_err(|problem| about(def, slot, problem))?;
            self.check_width(def, slot, &field)?;
        } else {
            self.interpret_as_llvm(&mut field, slot, registers);
        }
        Ok(field)
    }

    fn bits(&self, def: Record, slot: &Slot, inst: &Inst) -> Result<FieldBits, Diagnostic> {
        let (shift, places) =
            (self.limits[slot.kind].shift, inst.places(slot.name).unwrap_or_default());
        if places.iter().any(|(_, bit)| bit + shift >= u64::BITS) {
            return Err(about(def, slot, "has more than 64 bits once it is scaled"));
        }
        let (mask, constant) = constant_bits(def, slot.name);
        let places = places.iter().map(|&(at, bit)| (at, bit + shift)).collect();
        Ok(FieldBits { places, constant_mask: mask << shift, constant: constant << shift })
    }

    /// `registers` is `None` for a compound operand, and `Some(None)` for a number.
    fn interpret_strictly(
        &self,
        field: &mut Field,
        slot: &Slot,
        registers: Option<Option<&RegisterConstraint>>,
    ) -> Result<(), &'static str> {
        let (limits, has_bits) = (&self.limits[slot.kind], field.bits.known() != 0);
        match registers {
            Some(Some(&RegisterConstraint::Class(class))) => {
                field.meaning = Meaning::Register(class)
            }
            Some(None) => {
                if !has_bits {
                    (field.bits.constant_mask, field.bits.constant) =
                        (u64::MAX, limits.implied_value().cast_unsigned());
                }
                let numbers =
                    limits.within(&field.bits, representation(field, Representation::Declared));
                field.meaning =
                    Meaning::Immediate(numbers.ok_or("allows no value that its bits can hold")?);
            }
            _ if field.encoder.is_some() && field.decoder.is_some() => {}
            _ => {
                return Err(
                    "needs an `EncoderMethod` and a `DecoderMethod`, or a name and bits for each of its parts",
                );
            }
        }
        Ok(())
    }

    fn check_width(&self, def: Record, slot: &Slot, field: &Field) -> Result<(), Diagnostic> {
        let is_plain = matches!(field.meaning, Meaning::Immediate(_)) && field.encoder.is_none();
        let excess = self.limits[slot.kind].excess(&field.bits);
        let Some((number, (min, max))) = excess.filter(|_| is_plain && field.bits.placed() != 0)
        else {
            return Ok(());
        };
        let kind = &self.target.operand_kinds[slot.kind].name;
        let problem = format!("may be {number}, but its bits hold only {min} to {max}");
        let help = format!("give the field more bits, or an operand narrower than `{kind}`");
        Err(about(def, slot, &problem).help(help))
    }

    /// LLVM leaves much to C++ that it finds by convention, so here the unknown is no mistake.
    fn interpret_as_llvm(
        &self,
        field: &mut Field,
        slot: &Slot,
        registers: Option<Option<&RegisterConstraint>>,
    ) {
        let classes = &self.target.register_file.classes;
        if field.bits.places.is_empty() {
            *field = Field {
                name: slot.name.to_owned(),
                bits: FieldBits::default(),
                meaning: Meaning::Opaque,
                encoder: None,
                decoder: None,
                ..*field
            };
            if let Some(Some(&RegisterConstraint::Class(class))) = registers
                && classes[class].members.len() == 1
            {
                field.meaning = Meaning::Register(class);
            }
            return;
        }
        let needs_decoder = match registers {
            Some(Some(&RegisterConstraint::Class(class))) => {
                field.meaning = Meaning::Register(class);
                field.encoder.is_some()
            }
            Some(None) => {
                let numbers = self.limits[slot.kind]
                    .within(&field.bits, representation(field, Representation::EitherSign));
                field.meaning = numbers.map_or(Meaning::Opaque, Meaning::Immediate);
                false
            }
            _ => true,
        };
        if needs_decoder {
            field.decoder.get_or_insert_with(|| {
                format!("Decode{}", self.target.operand_kinds[slot.kind].name)
            });
        }
    }
}

fn representation(field: &Field, without_hook: Representation) -> Representation {
    if field.encoder.is_some() { Representation::Custom } else { without_hook }
}

fn about(def: Record, slot: &Slot, problem: &str) -> Diagnostic {
    def.error(format!("operand `${}` of `{}` {problem}", slot.name, def.name()))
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

fn check_names(def: Record, slots: &[Slot], inst: &Inst) -> Result<(), Diagnostic> {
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
