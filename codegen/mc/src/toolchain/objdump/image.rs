//! The code and the symbols of an ELF file or a flat image.

use std::borrow::Cow;
use std::ops::Range;

use object::read::elf::{ElfFile, FileHeader, Rela, SectionHeader};
use object::{
    Endianness, FileKind, Object, ObjectKind, ObjectSection, ObjectSymbol, ObjectSymbolTable,
    SectionIndex, SymbolIndex, SymbolKind, elf,
};
use tdgen_runtime::{Feature, HasProgram, tables::ElfRow};

/// Longer names are cut, since each branch to a symbol repeats its name.
const MAX_NAME_BYTES: usize = 4_096;

pub(super) struct Image<'a> {
    pub(super) format: &'static str,
    pub(super) address_digits: usize,
    /// Those that hold code. Outside an object, they are sorted by address.
    pub(super) sections: Vec<Section<'a>>,
    /// Whether each section has addresses of its own.
    is_object: bool,
    flags: Option<u32>,
}

pub(super) struct Section<'a> {
    pub(super) name: Cow<'a, str>,
    pub(super) address: u64,
    pub(super) bytes: &'a [u8],
    /// One for each address that has any, in order. The first is at the section's start.
    symbols: Vec<Symbol<'a>>,
}

#[derive(Clone)]
pub(super) struct Symbol<'a> {
    pub(super) address: u64,
    pub(super) name: Cow<'a, str>,
}

impl<'a> Image<'a> {
    /// `bytes` are a flat image at `address`, unless they start as an ELF file does.
    pub(super) fn read(
        target: impl HasProgram,
        bytes: &'a [u8],
        address: u64,
    ) -> Result<Self, String> {
        if !bytes.starts_with(&elf::ELFMAG) {
            let sections = Vec::from_iter(Section::new(".data".into(), address, bytes, Vec::new()));
            return Ok(Self {
                format: "binary",
                address_digits: 8,
                sections,
                is_object: false,
                flags: None,
            });
        }
        let format = target
            .program_table()
            .elf
            .ok_or("it is an ELF file, and the target declares no `ElfFormat`")?;
        let is_big_endian = target.is_big_endian();
        let image = match FileKind::parse(bytes) {
            Ok(FileKind::Elf32) => {
                Self::read_elf::<elf::FileHeader32<_>>(bytes, &format, is_big_endian)
            }
            _ => Self::read_elf::<elf::FileHeader64<_>>(bytes, &format, is_big_endian),
        };
        image.map_err(|error| {
            format!("it is a damaged ELF file: {}", error.to_string().to_lowercase())
        })?
    }

    fn read_elf<E: FileHeader<Endian = Endianness>>(
        bytes: &'a [u8],
        format: &ElfRow,
        is_big_endian: bool,
    ) -> object::Result<Result<Self, String>> {
        let file = ElfFile::<E>::parse(bytes)?;
        let (header, endian) = (file.elf_header(), file.endian());
        if (header.e_machine(endian).0, file.is_64(), file.is_little_endian())
            != (format.machine, format.address_bytes == 8, !is_big_endian)
        {
            return Ok(Err(format!("it is for another machine than {}", format.name)));
        }
        let mut symbols = vec![Vec::new(); file.elf_section_table().len()];
        let table =
            if file.symbols().next().is_some() { file.symbols() } else { file.dynamic_symbols() };
        for symbol in
            table.filter(|symbol| !matches!(symbol.kind(), SymbolKind::Section | SymbolKind::File))
        {
            let name = printable(symbol.name_bytes()?);
            // Those that start with `$` only mark what kind of bytes follow, and `.L0 ` is what
            // assemblers call a place that has no name.
            if let Some(own) = symbol
                .section_index()
                .and_then(|index| symbols.get_mut(index.0))
                .filter(|_| !name.is_empty() && !name.starts_with('$') && name != ".L0 ")
            {
                own.push(Symbol { address: symbol.address(), name });
            }
        }
        let (mut sections, mut listed) = (Vec::new(), 0);
        for section in file
            .sections()
            .filter(|one| one.elf_section_header().sh_flags(endian).0 & elf::SHF_EXECINSTR.0 != 0)
        {
            let (name, data, mut own) = (
                printable(section.name_bytes()?),
                section.data()?,
                std::mem::take(&mut symbols[section.index().0]),
            );
            listed += data.len();
            if listed > bytes.len() {
                return Ok(Err("it is a damaged ELF file: its sections overlap".to_owned()));
            } else if name == ".plt"
                && format.plt_entry_bytes != 0
                && !sections.iter().any(|other: &Section| other.name == name)
            {
                own.extend(stubs(&file, section.address(), format)?);
            }
            sections.extend(Section::new(name, section.address(), data, own));
        }
        let is_object = file.kind() == ObjectKind::Relocatable;
        sections.sort_by_key(|section| if is_object { 0 } else { section.address });
        let (address_digits, flags) =
            (2 * usize::from(format.address_bytes), Some(header.e_flags(endian).0));
        Ok(Ok(Self { format: format.name, address_digits, sections, is_object, flags }))
    }

    /// The features that the header's flags stand for.
    pub(super) fn features<T: HasProgram>(&self, target: T) -> Vec<Feature<T>> {
        let rows = target.program_table().elf.iter().flat_map(|format| format.flags);
        let features = rows
            .filter(|row| self.flags.is_some_and(|flags| flags & row.mask == row.value))
            .flat_map(|row| row.features);
        features.filter_map(|&index| Feature::from_index_in(target, index.into())).collect()
    }

    /// The last symbol at or before `address`, as seen from `own`, and how far before it is.
    pub(super) fn name_of<'s>(&'s self, address: u64, own: &'s Section) -> Option<(&'s str, u64)> {
        let around =
            || self.sections[..self.sections.partition_point(|one| one.address <= address)].last();
        let section = if self.is_object {
            own
        } else {
            around().filter(|one| address - one.address <= one.bytes.len() as u64)?
        };
        let symbol = section.symbols
            [..section.symbols.partition_point(|one| one.address <= address)]
            .last()?;
        Some((&symbol.name, address - symbol.address))
    }
}

/// A symbol for each stub of the `.plt` at `address`. They are in the order of their relocations.
fn stubs<'a, E: FileHeader<Endian = Endianness>>(
    file: &ElfFile<'a, E>,
    address: u64,
    format: &ElfRow,
) -> object::Result<Vec<Symbol<'a>>> {
    let (Some(section), Some(symbols)) =
        (file.section_by_name(".rela.plt"), file.dynamic_symbol_table())
    else {
        return Ok(Vec::new());
    };
    let relocations: Option<(&[E::Rela], SectionIndex)> =
        section.elf_section_header().rela(file.endian(), file.data())?;
    let mut stubs = Vec::new();
    for (position, relocation) in (0..).zip(relocations.into_iter().flat_map(|(all, _)| all)) {
        let index = SymbolIndex(relocation.r_sym(file.endian(), false) as usize);
        let address = address.wrapping_add(
            u64::from(format.plt_header_bytes) + position * u64::from(format.plt_entry_bytes),
        );
        if index.0 != 0 {
            stubs.push(Symbol {
                address,
                name: printable(symbols.symbol_by_index(index)?.name_bytes()?) + "@plt",
            });
        }
    }
    Ok(stubs)
}

/// A name from a file, which must not act on a terminal.
fn printable(name: &[u8]) -> Cow<'_, str> {
    let name = String::from_utf8_lossy(&name[..name.len().min(MAX_NAME_BYTES)]);
    if name.contains(char::is_control) { name.replace(char::is_control, "?").into() } else { name }
}

impl<'a> Section<'a> {
    /// `None` if it is empty. Of several symbols at one address, the last by name is kept.
    fn new(
        name: Cow<'a, str>,
        address: u64,
        bytes: &'a [u8],
        mut symbols: Vec<Symbol<'a>>,
    ) -> Option<Self> {
        symbols.retain(|symbol| {
            symbol.address >= address && symbol.address - address < bytes.len() as u64
        });
        symbols.sort_unstable_by(|one, other| {
            (one.address, &other.name).cmp(&(other.address, &one.name))
        });
        symbols.dedup_by_key(|symbol| symbol.address);
        if symbols.first().is_none_or(|first| first.address != address) {
            symbols.insert(0, Symbol { address, name: name.clone() });
        }
        (!bytes.is_empty()).then_some(Self { name, address, bytes, symbols })
    }

    pub(super) fn offset_of(&self, address: u64) -> usize {
        (address - self.address) as usize
    }

    /// The offset of each symbol.
    pub(super) fn starts(&self) -> impl Iterator<Item = usize> {
        self.symbols.iter().map(|symbol| self.offset_of(symbol.address))
    }

    pub(super) fn symbols_in(&self, bytes: Range<usize>) -> &[Symbol<'a>] {
        let position =
            |offset| self.symbols.partition_point(|symbol| self.offset_of(symbol.address) < offset);
        &self.symbols[position(bytes.start)..position(bytes.end)]
    }
}
