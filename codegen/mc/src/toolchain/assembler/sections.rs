//! Sections by name, and the directives that choose one.

use object::elf;
use rustc_hash::FxHashMap;

use super::arguments::{Arguments, Mistake};
use super::names::Name;
use super::{Isa, Unit};
use crate::code::{SectionId, SectionKind};

const MAX_SECTIONS: usize = 1_000_000;

/// What tells a section from all others.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Identity {
    pub(super) name: String,
    /// The symbol that names its group, and whether a linker keeps just one such group.
    pub(super) group: Option<(Name, bool)>,
    /// A symbol in the section that it goes with.
    pub(super) linked: Option<Name>,
    unique: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Traits {
    pub(super) kind: elf::SectionType,
    pub(super) flags: elf::SectionFlags,
    pub(super) entry_size: u64,
}

pub(super) struct Sections {
    /// In the order of their ids.
    pub(super) all: Vec<(Identity, Traits)>,
    ids: FxHashMap<Identity, SectionId>,
    previous: Option<SectionId>,
    pushed: Vec<(SectionId, Option<SectionId>)>,
}

impl Sections {
    pub(super) fn new() -> Self {
        let text = Identity::named(".text");
        Self {
            all: vec![(text.clone(), Traits::usual(".text"))],
            ids: FxHashMap::from_iter([(text, SectionId::FIRST)]),
            previous: None,
            pushed: Vec::new(),
        }
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = SectionId> + use<> {
        (0..self.all.len()).map(SectionId::at)
    }

    pub(super) fn name(&self, id: SectionId) -> &str {
        &self.all[id.index()].0.name
    }

    pub(super) fn named(&self, name: &str) -> Option<SectionId> {
        self.ids.get(&Identity::named(name)).copied()
    }
}

impl Identity {
    fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }
}

impl Traits {
    pub(super) fn of(kind: elf::SectionType, flags: elf::SectionFlags) -> Self {
        Self { kind, flags, entry_size: 0 }
    }

    /// What the ELF specification and the usual tools give a section of this name.
    fn usual(name: &str) -> Self {
        let (read, write) = (elf::SHF_ALLOC, elf::SHF_ALLOC | elf::SHF_WRITE);
        let family =
            name.get(1..).and_then(|rest| rest.split('.').next()).filter(|_| name.starts_with('.'));
        match family.unwrap_or_default() {
            "text" | "init" | "fini" => Self::of(elf::SHT_PROGBITS, read | elf::SHF_EXECINSTR),
            "rodata" | "rodata1" | "srodata" | "eh_frame" => Self::of(elf::SHT_PROGBITS, read),
            "data" | "data1" | "sdata" => Self::of(elf::SHT_PROGBITS, write),
            "bss" | "sbss" => Self::of(elf::SHT_NOBITS, write),
            "tdata" => Self::of(elf::SHT_PROGBITS, write | elf::SHF_TLS),
            "tbss" => Self::of(elf::SHT_NOBITS, write | elf::SHF_TLS),
            "init_array" => Self::of(elf::SHT_INIT_ARRAY, write),
            "fini_array" => Self::of(elf::SHT_FINI_ARRAY, write),
            "preinit_array" => Self::of(elf::SHT_PREINIT_ARRAY, write),
            "comment" => Self {
                entry_size: 1,
                ..Self::of(elf::SHT_PROGBITS, elf::SHF_MERGE | elf::SHF_STRINGS)
            },
            "note" if name != ".note.GNU-stack" => Self::of(elf::SHT_NOTE, elf::SectionFlags(0)),
            _ => Self::of(elf::SHT_PROGBITS, elf::SectionFlags(0)),
        }
    }

    pub(super) fn has(self, flag: elf::SectionFlags) -> bool {
        self.flags.0 & flag.0 != 0
    }
}

impl<T: Isa<H>, H: Clone> Unit<'_, '_, T, H> {
    /// Tells whether `directive` is one of this file's.
    pub(super) fn section_directive(
        &mut self,
        directive: &str,
        arguments: &mut Arguments,
        whole: &Arguments,
    ) -> Result<bool, Mistake> {
        let (current, previous) = (self.assembly.section(), self.sections.previous);
        let (next, previous) = match directive {
            ".text" | ".data" | ".bss" | ".rodata" | ".tdata" | ".tbss" => {
                (self.usual_section(directive), Some(current))
            }
            ".section" => (self.section(arguments)?, Some(current)),
            ".pushsection" => {
                let next = self.section(arguments)?;
                self.sections.pushed.push((current, previous));
                (next, Some(current))
            }
            ".popsection" => self
                .sections
                .pushed
                .pop()
                .ok_or_else(|| Mistake::new(whole.span(), "no `.pushsection` comes before"))?,
            ".previous" => (
                previous
                    .ok_or_else(|| Mistake::new(whole.span(), "no other section comes before"))?,
                Some(current),
            ),
            ".ident" => {
                let (start, text) = (arguments.position(), arguments.string()?);
                self.within_section(".comment", |unit| {
                    let lead: &[u8] = if unit.assembly.here().offset == 0 { &[0] } else { &[] };
                    unit.bytes(&[lead, &text, &[0]].concat(), start, arguments)
                })?;
                return Ok(true);
            }
            _ => return Ok(false),
        };
        self.sections.previous = previous;
        self.assembly.enter(next);
        Ok(true)
    }

    pub(super) fn within_section<R>(&mut self, name: &str, work: impl FnOnce(&mut Self) -> R) -> R {
        let (current, other) = (self.assembly.section(), self.usual_section(name));
        self.assembly.enter(other);
        let result = work(self);
        self.assembly.enter(current);
        result
    }

    fn usual_section(&mut self, name: &str) -> SectionId {
        self.section_with(name, Traits::usual(name))
    }

    /// The section of this name. If it is new, it has `traits`.
    pub(super) fn section_with(&mut self, name: &str, traits: Traits) -> SectionId {
        self.sections
            .named(name)
            .unwrap_or_else(|| self.add_section(Identity::named(name), traits, false))
    }

    fn add_section(&mut self, identity: Identity, traits: Traits, is_loaded: bool) -> SectionId {
        let id = self.assembly.add_section(match () {
            () if traits.kind == elf::SHT_NOBITS => SectionKind::Zeros,
            () if traits.has(elf::SHF_EXECINSTR) => SectionKind::Code,
            () if traits.has(elf::SHF_ALLOC) || is_loaded => SectionKind::Data,
            () => SectionKind::Notes,
        });
        self.sections.ids.insert(identity.clone(), id);
        self.sections.all.push((identity, traits));
        id
    }

    /// `name[, "flags"[, @type[, size][, symbol][, group[, comdat]][, unique, number]]]`.
    fn section(&mut self, arguments: &mut Arguments) -> Result<SectionId, Mistake> {
        let whole = *arguments;
        let mut identity = Identity::named(&arguments.text_or_word("the name of a section")?);
        let usual = Traits::usual(&identity.name);
        let stated =
            arguments.eat(',').then(|| self.traits(usual, &mut identity, arguments)).transpose()?;
        let refuse = |message: &str| Err(Mistake::new(whole.span(), message));
        match self.sections.ids.get(&identity) {
            Some(&id) if stated.is_none_or(|traits| traits == self.sections.all[id.index()].1) => {
                Ok(id)
            }
            Some(_) => refuse("this section had other flags or another type before"),
            None if identity.name.contains('\0') => {
                refuse("the name of a section cannot have a zero byte")
            }
            None if self.sections.all.len() == MAX_SECTIONS => {
                refuse(&format!("a program may have at most {MAX_SECTIONS} sections"))
            }
            None => {
                // A flat image has no use for a section that is not in it, unless that is said.
                let is_for_tools = [".debug", ".note", ".comment"]
                    .iter()
                    .any(|prefix| identity.name.starts_with(prefix));
                Ok(self.add_section(
                    identity,
                    stated.unwrap_or(usual),
                    stated.is_none() && !is_for_tools,
                ))
            }
        }
    }

    fn traits(
        &mut self,
        mut traits: Traits,
        identity: &mut Identity,
        arguments: &mut Arguments,
    ) -> Result<Traits, Mistake> {
        let before = *arguments;
        for letter in arguments.string()? {
            traits.flags.0 |= flag(letter)
                .ok_or_else(|| before.expected("flags, which are some of awxMSGToRe"))?
                .0;
        }
        if arguments.eat(',') {
            let before = *arguments;
            traits.kind = kind(&arguments.text_or_word("a type")?)
                .ok_or_else(|| before.expected("a type, such as @progbits or @nobits"))?;
        }
        if traits.has(elf::SHF_MERGE) && (traits.entry_size == 0 || !arguments.is_done()) {
            arguments.expect(',')?;
            traits.entry_size = self.number_in(1..=i64::MAX, arguments)?.cast_unsigned();
        }
        if traits.has(elf::SHF_LINK_ORDER) {
            arguments.expect(',')?;
            identity.linked =
                (!arguments.eat('0')).then(|| self.symbol_name(arguments)).transpose()?;
        }
        if traits.has(elf::SHF_GROUP) {
            arguments.expect(',')?;
            identity.group = Some((self.symbol_name(arguments)?, keyword("comdat", arguments)));
        }
        if keyword("unique", arguments) {
            arguments.expect(',')?;
            identity.unique = Some(self.number(arguments)?);
        }
        Ok(traits)
    }
}

/// Takes a comma and `word`, if they come next.
fn keyword(word: &str, arguments: &mut Arguments) -> bool {
    let mut rest = *arguments;
    (rest.eat(',') && rest.word() == Some(word)).then(|| *arguments = rest).is_some()
}

fn flag(letter: u8) -> Option<elf::SectionFlags> {
    Some(match letter {
        b'a' => elf::SHF_ALLOC,
        b'w' => elf::SHF_WRITE,
        b'x' => elf::SHF_EXECINSTR,
        b'M' => elf::SHF_MERGE,
        b'S' => elf::SHF_STRINGS,
        b'G' => elf::SHF_GROUP,
        b'T' => elf::SHF_TLS,
        b'o' => elf::SHF_LINK_ORDER,
        b'R' => elf::SHF_GNU_RETAIN,
        b'e' => elf::SHF_EXCLUDE,
        _ => return None,
    })
}

fn kind(word: &str) -> Option<elf::SectionType> {
    Some(match word.trim_start_matches(['@', '%']) {
        "progbits" => elf::SHT_PROGBITS,
        "nobits" => elf::SHT_NOBITS,
        "note" => elf::SHT_NOTE,
        "init_array" => elf::SHT_INIT_ARRAY,
        "fini_array" => elf::SHT_FINI_ARRAY,
        "preinit_array" => elf::SHT_PREINIT_ARRAY,
        number => elf::SectionType(tdgen_runtime::parse_integer(number).ok()?.try_into().ok()?),
    })
}
