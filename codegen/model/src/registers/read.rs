//! Puts the register file together.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashSet;
use tdgen_records::{Bits, Record, Records};

use super::classes::ClassReader;
use super::list::{Entry, EntryId, RegisterList};
use super::nesting::{self, Origin};
use super::{AltName, NameStyle, Register, RegisterFile};
use crate::fields::{Fields, Result};
use crate::ids::{ByRecord, number, sorted};
use crate::limits::{self, Budget};
use crate::{Mistakes, NameStyleId, RegisterId, Subtargets};

const A_STYLE: &str = "a `RegAltNameIndex`";

impl RegisterFile {
    pub(crate) fn read(records: &Records, subtargets: &Subtargets) -> Result<Self, Mistakes> {
        let list = RegisterList::read(records)?;
        check_names_differ(&list)?;
        let order = list.order()?;
        let mut ids: IndexVec<EntryId, _> = index_vec![RegisterId::new(0); order.len()];
        for (id, &entry) in order.iter_enumerated() {
            ids[entry] = id;
        }
        let entries = || list.entries.iter().zip(ids.iter().copied());

        let style_defs = records.defs_of("RegAltNameIndex");
        limits::NAME_STYLES.check_defs(&style_defs)?;
        let styles = number(&style_defs);
        let class_defs = records.defs_of("RegisterClass");
        limits::REGISTER_CLASSES.check_defs(&class_defs)?;
        let class_reader = ClassReader::new(records, subtargets);
        let classes = class_defs.iter().map(|&def| {
            let members = list.class_members(def).map(|entry| ids[entry]);
            class_reader.read(def, members.collect())
        });
        let registers =
            order.iter().map(|&entry| read_register(&list.entries[entry], &ids, &styles));

        let mut file = Self {
            registers: Mistakes::gather(registers)?,
            classes: Mistakes::gather(classes)?,
            name_styles: Mistakes::gather(style_defs.iter().map(|&def| read_style(def, &styles)))?,
            register_ids: entries()
                .filter(|(entry, _)| entry.tuples.is_none())
                .map(|(entry, id)| (entry.def.id(), id))
                .collect(),
            class_ids: number(&class_defs),
            ..Self::default()
        };
        let origins = order.iter().map(|&entry| read_origin(&list.entries[entry]));
        let (origins, parts_first) = (origins.collect::<Result<_>>()?, ids.as_raw_slice());
        file.sub_reg_indices =
            nesting::nest(records, subtargets, &mut file.registers, &origins, parts_first)?;

        file.link_aliases(records)?;
        for (id, origin) in origins.iter_enumerated() {
            file.add_own_units(id, origin.def)?;
        }
        let mut inherited = limits::INHERITED.budget();
        for (entry, id) in entries() {
            file.inherit_from_parts(id, entry.origin(), subtargets, &mut inherited)?;
            file.follow_dwarf_alias(id, entry.origin())?;
        }
        file.add_choices_by_mode(records, subtargets)?;
        Ok(file)
    }

    /// Gives a register the units and the predicates of its parts, which must have theirs already.
    fn inherit_from_parts(
        &mut self,
        id: RegisterId,
        origin: Record<'_>,
        subtargets: &Subtargets,
        inherited: &mut Budget,
    ) -> Result<()> {
        let (mut units, mut predicates) = (self.registers[id].units.clone(), Vec::new());
        if origin.is_a("OnlyWith") {
            predicates = subtargets.predicates_of(origin)?;
        }
        for part in self.registers[id].parts.iter().map(|&part| &self.registers[part]) {
            inherited.spend(part.units.len() + part.predicates.len(), origin)?;
            units.extend(&part.units);
            predicates.extend(&part.predicates);
        }
        self.registers[id].units = sorted(units);
        self.registers[id].predicates = sorted(predicates);
        Ok(())
    }

    /// Gives a register the numbers of its `DwarfAlias`. Earlier registers must have theirs already.
    fn follow_dwarf_alias(&mut self, id: RegisterId, origin: Record<'_>) -> Result<()> {
        let alias = origin.optional::<Record<'_>>("DwarfAlias")?;
        if let Some(alias) = alias.and_then(|alias| self.register_of(alias.id())) {
            self.registers[id].dwarf_numbers = self.registers[alias].dwarf_numbers.clone();
        }
        Ok(())
    }

    /// `Aliases` holds in both directions.
    fn link_aliases(&mut self, records: &Records) -> Result<()> {
        let mut pairs = Vec::new();
        for def in records.defs_of("Register") {
            let id = self.register_ids[&def.id()];
            for other in def.resolve_all("Aliases", &self.register_ids, "a register")? {
                pairs.extend([(id, other), (other, id)]);
            }
        }
        for (id, other) in sorted(pairs) {
            self.registers[id].aliases.push(other);
        }
        Ok(())
    }
}

fn check_names_differ(list: &RegisterList<'_>) -> Result<()> {
    let mut seen = FxHashSet::default();
    match list.entries.iter().find(|entry| !seen.insert(&entry.name)) {
        Some(entry) => {
            Err(entry.origin().error(format!("there is already a register `{}`", entry.name)))
        }
        None => Ok(()),
    }
}

fn read_register(
    entry: &Entry<'_>,
    ids: &IndexVec<EntryId, RegisterId>,
    styles: &ByRecord<NameStyleId>,
) -> Result<Register> {
    let def = entry.def;
    let (alt_names, dwarf_numbers) = match entry.tuples {
        Some(_) => Default::default(),
        None => (alt_names(def, styles)?, def.or_default("DwarfNumbers")?),
    };
    Ok(Register {
        name: entry.name.clone(),
        record: def.id(),
        span: entry.origin().span(),
        asm_name: entry.asm_name.to_owned(),
        alt_names,
        encoding: encoding(def)?,
        parts: entry.parts.iter().map(|&part| ids[part]).collect(),
        part_indices: Vec::new(),
        sub_registers: Vec::new(),
        super_registers: Vec::new(),
        aliases: Vec::new(),
        units: Vec::new(),
        dwarf_numbers,
        predicates: Vec::new(),
        is_artificial: def.flag("isArtificial")?,
        is_constant: def.flag("isConstant")?,
    })
}

fn read_origin<'r>(entry: &Entry<'r>) -> Result<Origin<'r>> {
    let is_covered = entry.tuples.is_some() || entry.def.flag("CoveredBySubRegs")?;
    Ok(Origin { def: entry.origin(), is_covered })
}

/// Bits that are left unset count as zero.
fn encoding(def: Record<'_>) -> Result<u16> {
    let bits = def.optional::<Bits<'_>>("HWEncoding")?.into_iter().flat_map(Bits::iter);
    let ones = (0..).zip(bits).filter(|(_, bit)| bit.get() == Some(true));
    let encoding: Option<u16> = ones.map(|(position, _)| 1_u16.checked_shl(position)).sum();
    encoding.ok_or_else(|| def.error("`HWEncoding` does not fit in 16 bits"))
}

fn alt_names(def: Record<'_>, styles: &ByRecord<NameStyleId>) -> Result<Vec<AltName>> {
    let mut styles = def.resolve_all("RegAltNameIndices", styles, A_STYLE)?.into_iter();
    let names = def.or_default::<Vec<String>>("AltNames")?.into_iter();
    let styled = names.map(|name| AltName { name, style: styles.next() });
    Ok(styled.collect())
}

fn read_style(def: Record<'_>, styles: &ByRecord<NameStyleId>) -> Result<NameStyle> {
    let fallback = def.optional("FallbackRegAltNameIndex")?;
    Ok(NameStyle {
        name: def.name().to_owned(),
        fallback: fallback.map(|style| def.resolve(style, styles, A_STYLE)).transpose()?,
    })
}
