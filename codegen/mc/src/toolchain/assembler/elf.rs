//! Writes an ELF object.

use std::collections::BTreeMap;

use object::write::elf::{FileHeader, Rel, SectionHeader, SectionIndex, Sym, SymbolIndex, Writer};
use object::{Endianness, elf};
use rustc_hash::FxHashMap;
use tdgen_runtime::{Feature, tables::ElfRow};

use super::names::{Name, Properties};
use super::{Isa, Unit};
use crate::code::{Contents, Definition, Place, SectionId, Subject, Symbol, Value};

/// What a symbol without a name of its own is called. Tools hide those that start so.
const UNNAMED: &str = ".L0 ";

/// A row of the table of symbols.
struct Entry<'a> {
    name: &'a str,
    home: Home,
    value: u64,
    size: u64,
    properties: Properties,
}

#[derive(Clone, Copy, PartialEq)]
enum Home {
    Undefined,
    Absolute,
    Common,
    Section(SectionId),
}

/// The table of symbols, the local ones first.
#[derive(Default)]
struct Symbols<'a> {
    entries: Vec<Entry<'a>>,
    locals: usize,
    /// The position of each of the assembly's symbols that is in it.
    of_symbol: Vec<u32>,
    of_place: FxHashMap<Place, u32>,
}

impl<'a> Symbols<'a> {
    fn add(&mut self, symbol: Symbol, entry: Entry<'a>) {
        self.entries.push(entry);
        self.of_symbol[symbol.index()] = self.entries.len() as u32;
    }
}

/// The sections that a linker keeps or drops together.
type Groups = BTreeMap<(Name, bool), Vec<SectionId>>;

impl<T: Isa<H>, H: Clone> Unit<'_, '_, T, H> {
    pub(super) fn object(&self, contents: &[Contents]) -> Result<Vec<u8>, String> {
        let format = self.target().program_table().elf.ok_or("the target has no `ElfFormat`")?;
        let mut groups = Groups::new();
        for id in self.sections.ids() {
            self.sections.all[id.index()]
                .0
                .group
                .into_iter()
                .for_each(|group| groups.entry(group).or_default().push(id));
        }
        let symbols = self.symbols(contents, &groups);
        if format.address_bytes == 4 {
            let is_narrow =
                |number: i64| i32::try_from(number).is_ok() || u32::try_from(number).is_ok();
            let numbers = symbols
                .entries
                .iter()
                .flat_map(|one| [one.value, one.size])
                .chain(self.sections.ids().map(|id| self.assembly.extent(id).end));
            let addends = contents.iter().flat_map(|one| &one.relocations).map(|one| one.addend);
            numbers
                .map(u64::cast_signed)
                .chain(addends)
                .all(is_narrow)
                .then_some(())
                .ok_or("a value does not fit in 32 bits")?;
        }
        let relocation_names = Vec::from_iter(
            self.sections.ids().map(|id| format!(".rela{}", self.sections.name(id))),
        );
        let (endian, mut bytes) = (
            if self.target().is_big_endian() { Endianness::Big } else { Endianness::Little },
            Vec::new(),
        );
        let writer = Writer::new(endian, format.address_bytes == 8, &mut bytes);
        let object = Object {
            unit: self,
            contents,
            groups: &groups,
            symbols: &symbols,
            relocation_names: &relocation_names,
        };
        object.write(writer, &self.header(&format, &symbols)).map_err(|error| error.to_string())?;
        Ok(bytes)
    }

    /// The flags are those of the subtarget that the source starts with, or ends with.
    fn header(&self, format: &ElfRow, symbols: &Symbols) -> FileHeader {
        let (mut flags, mut decided) = (0, 0);
        for row in format.flags {
            let features = row
                .features
                .iter()
                .filter_map(|&index| Feature::from_index_in(self.target(), index.into()));
            let applies = [&self.selection.subtarget, self.subtarget()]
                .iter()
                .any(|one| features.clone().all(|feature| one.has(feature)));
            if applies && decided & row.mask == 0 {
                (flags, decided) = (flags | row.value, decided | row.mask);
            }
        }
        let is_gnu = |one: &Entry| {
            one.properties.kind == elf::STT_GNU_IFUNC
                || one.properties.binding == Some(elf::STB_GNU_UNIQUE)
        };
        let needs_gnu = symbols.entries.iter().any(is_gnu)
            || self.sections.all.iter().any(|(_, traits)| traits.has(elf::SHF_GNU_RETAIN));
        FileHeader {
            os_abi: if format.os_abi == 0 && needs_gnu {
                elf::ELFOSABI_GNU
            } else {
                elf::OsAbi(format.os_abi)
            },
            abi_version: format.abi_version,
            e_type: elf::ET_REL,
            e_machine: elf::Machine(format.machine),
            e_entry: 0,
            e_flags: elf::FileFlags(flags),
        }
    }

    /// Every symbol that is not temporary, and every one that a relocation or a group needs.
    fn symbols(&self, contents: &[Contents], groups: &Groups) -> Symbols<'_> {
        let (table, mut wanted, mut places) =
            (self.target().program_table(), vec![None; self.assembly.symbol_count()], Vec::new());
        let is_listed = |&name: &Name| {
            let is_undefined =
                matches!(self.assembly.definition(self.names.symbol(name)), Definition::Undefined);
            !self.names.is_temporary(name)
                && (!is_undefined || self.names.properties(name).is_global())
        };
        let listed = self.names.all().filter(is_listed).chain(groups.keys().map(|&(name, _)| name));
        listed.for_each(|name| {
            wanted[self.names.symbol(name).index()] = Some((self.names.symbol(name), false))
        });
        for relocation in contents.iter().flat_map(|one| &one.relocations) {
            let is_thread_local =
                relocation.row.modifier.is_some_and(|one| table.modifier(one).thread_local);
            match relocation.subject {
                Subject::Symbol(symbol) => {
                    wanted[symbol.index()].get_or_insert((symbol, false)).1 |= is_thread_local
                }
                Subject::Place(place) => places.push(place),
                Subject::Nothing => {}
            }
        }

        let mut symbols = Symbols { of_symbol: vec![0; wanted.len()], ..Symbols::default() };
        if let Some(name) = &self.line_table.source {
            let properties = Properties { kind: elf::STT_FILE, ..Properties::default() };
            symbols.entries.push(Entry {
                name,
                home: Home::Absolute,
                value: 0,
                size: 0,
                properties,
            });
        }
        for place in places {
            let (home, value) = (Home::Section(place.section), self.assembly.address(place));
            symbols.entries.push(Entry {
                name: UNNAMED,
                home,
                value,
                size: 0,
                properties: Properties::default(),
            });
            symbols.of_place.insert(place, symbols.entries.len() as u32);
        }
        let entries = wanted.into_iter().flatten().filter_map(|(symbol, is_thread_local)| {
            Some((symbol, self.entry(symbol, is_thread_local)?))
        });
        let mut globals = Vec::new();
        for (symbol, entry) in entries {
            if entry.properties.is_global() {
                globals.push((symbol, entry))
            } else {
                symbols.add(symbol, entry)
            }
        }
        symbols.locals = symbols.entries.len();
        globals.into_iter().for_each(|(symbol, entry)| symbols.add(symbol, entry));
        symbols
    }

    /// `None` for one that is set to what no table of symbols can hold.
    fn entry(&self, symbol: Symbol, is_thread_local: bool) -> Option<Entry<'_>> {
        let properties_of = |symbol| {
            self.names.name_of(symbol).map(|name| self.names.properties(name)).unwrap_or_default()
        };
        let (mut properties, Value { plus, minus, addend }) =
            (properties_of(symbol), self.assembly.evaluate(symbol.into()).ok()?);
        let (home, value) =
            match (plus.map(|base| (base, self.assembly.place_of(base))), properties.common) {
                _ if minus.is_some() => return None,
                (None, _) => (Home::Absolute, addend.cast_unsigned()),
                (Some((base, Some(place))), _) => {
                    let original = properties_of(base);
                    properties.kind = if properties.kind == elf::STT_NOTYPE {
                        original.kind
                    } else {
                        properties.kind
                    };
                    properties.size = properties.size.or(original.size.filter(|_| addend == 0));
                    (
                        Home::Section(place.section),
                        self.assembly.address(place).wrapping_add_signed(addend),
                    )
                }
                (Some((base, None)), _) if base != symbol => return None,
                (_, Some(alignment)) => (Home::Common, alignment),
                (_, None) => {
                    properties.binding = properties
                        .binding
                        .filter(|_| properties.is_global())
                        .or(Some(elf::STB_GLOBAL));
                    (Home::Undefined, 0)
                }
            };
        if is_thread_local
            || matches!(home, Home::Section(id) if self.sections.all[id.index()].1.has(elf::SHF_TLS))
        {
            properties.kind = elf::STT_TLS;
        }
        let name = self.names.name_of(symbol).map(|name| self.names.text(name)).filter(|text| {
            !text.starts_with(|c: char| c.is_ascii_digit()) || self.names.get(text).is_some()
        });
        let size =
            properties.size.and_then(|(size, _)| self.assembly.number(size).ok()).unwrap_or(0);
        Some(Entry {
            name: name.filter(|text| !text.contains('\0')).unwrap_or(UNNAMED),
            home,
            value,
            size: size.cast_unsigned(),
            properties,
        })
    }
}

struct Object<'o, 'a, 's, T: Isa<H>, H> {
    unit: &'o Unit<'a, 's, T, H>,
    contents: &'o [Contents],
    groups: &'o Groups,
    symbols: &'o Symbols<'o>,
    relocation_names: &'o [String],
}

/// Where one section and its relocations go.
struct Slot {
    header: SectionHeader,
    name: object::write::StringId,
    index: SectionIndex,
    relocations: Option<(object::write::StringId, SectionIndex, u64)>,
}

impl<'o, T: Isa<H>, H: Clone> Object<'o, '_, '_, T, H> {
    fn symbol_index(&self, subject: Subject) -> u32 {
        match subject {
            Subject::Nothing => 0,
            Subject::Symbol(symbol) => self.symbols.of_symbol[symbol.index()],
            Subject::Place(place) => self.symbols.of_place[&place],
        }
    }

    /// The writer first reserves room for everything, and then takes it all in the same order.
    fn write(&self, mut writer: Writer<'o>, header: &FileHeader) -> object::write::Result<()> {
        writer.reserve_file_header();
        writer.reserve_null_section_index();
        let group_name = writer.add_section_name(b".group");
        self.groups.iter().for_each(|_| _ = writer.reserve_section_index());
        let slots =
            Vec::from_iter(self.unit.sections.ids().map(|id| self.reserve(id, &mut writer)));
        let members = |ids: &[SectionId]| {
            let slots = ids.iter().map(|id| &slots[id.index()]);
            Vec::from_iter(
                slots
                    .flat_map(|slot| {
                        [Some(slot.index), slot.relocations.map(|(_, index, _)| index)]
                    })
                    .flatten(),
            )
        };
        let group_offsets = Vec::from_iter(
            self.groups.values().map(|ids| writer.reserve_comdat(members(ids).len())),
        );
        let index_of = |entry: &Entry| {
            if let Home::Section(id) = entry.home { Some(slots[id.index()].index) } else { None }
        };
        writer.reserve_null_symbol_index();
        let names = Vec::from_iter(self.symbols.entries.iter().map(|entry| {
            writer.reserve_symbol_index(index_of(entry));
            (!entry.name.is_empty()).then(|| writer.add_string(entry.name.as_bytes()))
        }));
        let symtab = writer.reserve_symtab_section_index();
        writer.reserve_symtab();
        if writer.symtab_shndx_needed() {
            writer.reserve_symtab_shndx_section_index();
        }
        writer.reserve_symtab_shndx();
        writer.reserve_strtab_section_index();
        writer.reserve_strtab()?;
        writer.reserve_shstrtab_section_index();
        writer.reserve_shstrtab()?;
        writer.reserve_section_headers();

        writer.write_file_header(header)?;
        slots
            .iter()
            .zip(self.contents)
            .for_each(|(slot, contents)| self.write_contents(slot, contents, &mut writer));
        for (&(_, is_comdat), ids) in self.groups {
            writer.write_align(4);
            writer.write_comdat_entry(SectionIndex(is_comdat.into()));
            members(ids).into_iter().for_each(|member| writer.write_comdat_entry(member));
        }
        writer.write_null_symbol();
        for (entry, &name) in self.symbols.entries.iter().zip(&names) {
            writer.write_symbol(&entry.row(writer.string_offset(name), index_of(entry)));
        }
        writer.write_symtab_shndx();
        writer.write_strtab();
        writer.write_shstrtab();

        writer.write_null_section_header();
        for ((&(name, _), ids), offset) in self.groups.iter().zip(group_offsets) {
            let signature =
                SymbolIndex(self.symbol_index(Subject::Symbol(self.unit.names.symbol(name))));
            writer.write_comdat_section_header(
                group_name,
                symtab,
                signature,
                offset,
                members(ids).len(),
            );
        }
        self.unit.sections.ids().for_each(|id| self.write_headers(id, &slots, symtab, &mut writer));
        writer.write_symtab_section_header(1 + self.symbols.locals as u32);
        writer.write_symtab_shndx_section_header();
        writer.write_strtab_section_header();
        writer.write_shstrtab_section_header();
        Ok(())
    }

    fn reserve(&self, id: SectionId, writer: &mut Writer<'o>) -> Slot {
        let ((identity, traits), contents) =
            (&self.unit.sections.all[id.index()], &self.contents[id.index()]);
        let header = SectionHeader {
            sh_name: 0,
            sh_type: traits.kind,
            sh_flags: traits.flags,
            sh_addr: 0,
            sh_offset: writer.reserve(contents.bytes.len() as u64, self.file_alignment(id)),
            sh_size: self.unit.assembly.extent(id).end,
            sh_link: 0,
            sh_info: 0,
            sh_addralign: self.unit.assembly.alignment_of(id),
            sh_entsize: traits.entry_size,
        };
        let (name, index) =
            (writer.add_section_name(identity.name.as_bytes()), writer.reserve_section_index());
        let relocations = (!contents.relocations.is_empty()).then(|| {
            let name = writer.add_section_name(self.relocation_names[id.index()].as_bytes());
            (
                name,
                writer.reserve_section_index(),
                writer.reserve_relocations(contents.relocations.len(), true),
            )
        });
        Slot { header, name, index, relocations }
    }

    /// A linker copies each section, so more than the alignment of a word would only waste room.
    fn file_alignment(&self, id: SectionId) -> u64 {
        self.unit.assembly.alignment_of(id).min(16)
    }

    fn write_contents(&self, slot: &Slot, contents: &Contents, writer: &mut Writer) {
        writer.pad_until(slot.header.sh_offset);
        writer.write(&contents.bytes);
        if slot.relocations.is_some() {
            writer.write_align_relocation();
        }
        for relocation in &contents.relocations {
            let (r_sym, r_type) =
                (self.symbol_index(relocation.subject), elf::RelocationType(relocation.row.number));
            writer.write_relocation(
                true,
                &Rel { r_offset: relocation.offset, r_sym, r_type, r_addend: relocation.addend },
            );
        }
    }

    fn write_headers(
        &self,
        id: SectionId,
        slots: &[Slot],
        symtab: SectionIndex,
        writer: &mut Writer,
    ) {
        let (slot, (identity, traits), unit) =
            (&slots[id.index()], &self.unit.sections.all[id.index()], self.unit);
        let linked =
            identity.linked.and_then(|name| unit.assembly.place_of(unit.names.symbol(name)));
        let sh_link = linked.map_or(0, |place| slots[place.section.index()].index.0);
        writer.write_section_header(&SectionHeader {
            sh_name: writer.section_name_offset(Some(slot.name)),
            sh_link,
            ..slot.header
        });
        if let Some((name, _, sh_offset)) = slot.relocations {
            let word = u64::from(unit.address_bytes());
            writer.write_section_header(&SectionHeader {
                sh_name: writer.section_name_offset(Some(name)),
                sh_type: elf::SHT_RELA,
                sh_flags: elf::SectionFlags(
                    elf::SHF_INFO_LINK.0 | traits.flags.0 & elf::SHF_GROUP.0,
                ),
                sh_addr: 0,
                sh_offset,
                sh_size: 3 * word * self.contents[id.index()].relocations.len() as u64,
                sh_link: symtab.0,
                sh_info: slot.index.0,
                sh_addralign: word,
                sh_entsize: 3 * word,
            });
        }
    }
}

impl Entry<'_> {
    fn row(&self, st_name: u32, section: Option<SectionIndex>) -> Sym {
        let Properties { binding, kind, visibility, .. } = self.properties;
        Sym {
            section: section.map(|index| index.0),
            st_name,
            st_info: elf::SymbolInfo::new(binding.unwrap_or(elf::STB_LOCAL), kind),
            st_other: elf::SymbolOther::default().with_visibility(visibility),
            st_shndx: match self.home {
                Home::Absolute => elf::SHN_ABS,
                Home::Common => elf::SHN_COMMON,
                Home::Undefined | Home::Section(_) => elf::SHN_UNDEF,
            },
            st_value: self.value,
            st_size: self.size,
        }
    }
}
