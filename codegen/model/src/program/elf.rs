//! The machine, its relocations and its call frames.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use tdgen_records::{Record, Records};
use tdgen_runtime::tables::{DataEffect, FrameRow, Site};

use super::modifiers::is_modifier;
use crate::fields::{Fields, Result, at_most_one, filter_class};
use crate::ids::{ByRecord, in_definition_order};
use crate::{FeatureId, Mistakes, ModifierId, Target, limits};

/// The `ElfFormat` def, and those that go with it.
#[derive(Clone, Debug)]
pub struct Elf {
    /// `e_machine`.
    pub machine: u16,
    /// How many bytes an address has.
    pub address_bytes: u8,
    /// `EI_OSABI`.
    pub os_abi: u8,
    /// `EI_ABIVERSION`.
    pub abi_version: u8,
    /// What a listing calls such a file.
    pub name: String,
    /// The most bytes that a listing shows as one number.
    pub listed_bytes: u8,
    /// The size of what `.plt` starts with.
    pub plt_header_bytes: u16,
    /// The size of each stub after that; 0 if unknown.
    pub plt_entry_bytes: u16,
    /// The parts of `e_flags`, in the order of trying.
    pub flags: Vec<ElfFlags>,
    /// The relocation for each site and modifier that has one.
    pub relocations: BTreeMap<(Site, Option<ModifierId>), Relocation>,
    /// What call frames need.
    pub frames: Option<FrameRow>,
}

/// An `ElfFlags` def.
#[derive(Clone, Debug)]
pub struct ElfFlags {
    /// The bits that it decides.
    pub mask: u32,
    /// Their value.
    pub value: u32,
    /// The features that this stands for.
    pub features: Vec<FeatureId>,
}

/// An `ElfRelocation` def.
#[derive(Clone, Debug)]
pub struct Relocation {
    /// The def's name.
    pub name: String,
    /// Its type.
    pub number: u32,
    /// Where it applies, in bytes from the start of the instruction.
    pub offset: u8,
}

impl Elf {
    pub(super) fn read(
        records: &Records,
        target: &Target,
        modifier_ids: &ByRecord<ModifierId>,
    ) -> Result<Option<Self>, Mistakes> {
        let Some(def) = at_most_one(records, "ElfFormat")? else { return Ok(None) };
        let address_bytes = match def.get::<i64>("AddressBits")? {
            32 => 4,
            64 => 8,
            _ => return Err(def.error("an address has 32 or 64 bits").into()),
        };
        let flags = in_definition_order(records.defs_of("ElfFlags")).into_iter().map(|def| {
            let features =
                def.resolve_all("Features", &target.subtargets.feature_ids, "a feature")?;
            Ok(ElfFlags { mask: def.get("Mask")?, value: def.get("Value")?, features })
        });
        let frames = at_most_one(records, "CallFrameFormat")?;
        Ok(Some(Self {
            machine: def.get("Machine")?,
            address_bytes,
            os_abi: def.get("OSABI")?,
            abi_version: def.get("ABIVersion")?,
            name: def.non_empty("FormatName")?.unwrap_or_else(|| {
                format!("elf{}-{}", 8 * address_bytes, target.name.to_lowercase())
            }),
            listed_bytes: def.get::<u8>("ListedBytes")?.clamp(1, 8),
            plt_header_bytes: def.get("PltHeaderBytes")?,
            plt_entry_bytes: def.get("PltEntryBytes")?,
            flags: Mistakes::gather(flags)?,
            relocations: relocations(records, target, modifier_ids)?,
            frames: frames.map(|def| read_frames(def, target)).transpose()?,
        }))
    }
}

fn relocations(
    records: &Records,
    target: &Target,
    modifier_ids: &ByRecord<ModifierId>,
) -> Result<BTreeMap<(Site, Option<ModifierId>), Relocation>> {
    let mut uses = FxHashMap::<_, Vec<_>>::default();
    for (opcode, instruction) in target.instructions.iter_enumerated() {
        for (position, operand) in (0..).zip(&instruction.operands.flat) {
            uses.entry(target.operand_kinds[operand.kind].record)
                .or_default()
                .push((opcode, position));
        }
    }
    let (mut all, mut budget) = (BTreeMap::new(), limits::RELOCATION_SITES.budget());
    for def in in_definition_order(records.defs_of("ElfRelocation")) {
        let modifier = Some(def.get("Modifier")?).filter(is_modifier);
        let modifier = modifier.map(|one| def.resolve(one, modifier_ids, "a modifier"));
        let (modifier, mut sites) = (modifier.transpose()?, Vec::new());
        if let Some(effect) = def.optional("Effect")? {
            sites.push(Site::Data(def.get("Bytes")?, read_effect(effect)?));
        }
        for operand in def.defs("Operands")? {
            let (class, own) = (filter_class(records, def)?, uses.get(&operand.id()));
            budget.spend(own.map_or(0, Vec::len), def)?;
            let wanted = own.into_iter().flatten().filter(|&&(opcode, _)| {
                records.record(target.instructions[opcode].record).is_a(class.name())
            });
            sites.extend(wanted.map(|&(opcode, position)| Site::Operand(opcode.raw(), position)));
        }
        let relocation = Relocation {
            name: def.name().to_owned(),
            number: def.get("RelocationType")?,
            offset: def.or_default("Offset")?,
        };
        for site in sites {
            if let Some(other) = all.insert((site, modifier), relocation.clone()) {
                let message = format!("`{}` and `{}` fill the same place", other.name, def.name());
                return Err(def
                    .error(message)
                    .help("give them other operands, or each a `FilterClass`"));
            }
        }
    }
    Ok(all)
}

fn read_effect(def: Record<'_>) -> Result<DataEffect> {
    Ok(match def.name() {
        "StoresAddress" => DataEffect::Address,
        "StoresDistance" => DataEffect::Distance,
        "AddsAddress" => DataEffect::Add,
        "SubtractsAddress" => DataEffect::Subtract,
        other => {
            return Err(def.error(format!("`{other}` is none of the prelude's effects on data")));
        }
    })
}

fn read_frames(def: Record<'_>, target: &Target) -> Result<FrameRow> {
    let number = |field| {
        let file = &target.register_file;
        let register =
            &file.registers[def.resolve(def.get(field)?, &file.register_ids, "a register")?];
        let number = register.dwarf_numbers.first().and_then(|&number| u32::try_from(number).ok());
        number.ok_or_else(|| def.error(format!("`{}` has no DWARF number", register.name)))
    };
    let data_alignment = Some(def.get("DataAlignment")?).filter(|&unit| unit != 0);
    Ok(FrameRow {
        return_address: number("ReturnAddress")?,
        stack_pointer: number("StackPointer")?,
        data_alignment: data_alignment.ok_or_else(|| def.error("a slot cannot have 0 bytes"))?,
        initial_offset: def.get("InitialOffset")?,
    })
}
