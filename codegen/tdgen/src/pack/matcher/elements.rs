//! The elements of rows: what each accepts, and what stands before it.

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_records::Diagnostic;
use tdgen_runtime::parse_integer;
use tdgen_runtime::tables::{
    Accepts, ElementRow, Extent, Gap, MatcherTable, NotationRow, SpellingRow,
};
use tdgen_target::{
    Content, Description, DescriptionId, Element, MatchClassId, MatchClassKind, MatchRow, Matcher,
    Model, Numbers, RegisterClassId, RegisterConstraint, Values, Variant,
};

use super::PackedMatcher;
use super::extent::Neighbours;
use super::vocabulary::Vocabulary;
use crate::pack::pool::{self, ListPool, RowPool, fit};
use crate::pack::{Hooks, Storage};

/// How many spellings a message lists.
const MAX_OFFERED: usize = 20;

/// An element of a row that is only for reading, and so needs no more than its class.
const UNREAD: ElementRow = ElementRow {
    class: 0,
    gap: Gap::Blank,
    separator: Gap::Glued,
    extent: Extent::Whole,
    optional: false,
    initials: u32::MAX,
    accepts: Accepts::Token(0),
};

pub(super) struct ElementPacker<'a> {
    model: &'a Model,
    matcher: &'a Matcher,
    pub(super) hooks: Hooks,
    vocabulary: Vocabulary<'a>,
    /// The tokens that may stand for each.
    token_aliases: FxHashMap<&'a str, Vec<&'a str>>,
    rows: RowPool<ElementRow>,
    lists: ListPool<u16>,
    accepted: FxHashMap<(DescriptionId, MatchClassId, Extent), Accepts>,
    register_sets: ListPool<u8>,
    notations: RowPool<NotationRow>,
    spellings: ListPool<SpellingRow>,
    word_lists: ListPool<u16>,
}

impl<'a> ElementPacker<'a> {
    pub(super) fn new(model: &'a Model, matcher: &'a Matcher) -> Result<Self, Diagnostic> {
        let mut token_aliases = FxHashMap::<_, Vec<_>>::default();
        for (from, to) in &model.dialect.token_aliases {
            token_aliases.entry(to.as_str()).or_default().push(from.as_str());
        }
        Ok(Self {
            model,
            matcher,
            hooks: Hooks::default(),
            vocabulary: Vocabulary::new(model, matcher)?,
            token_aliases,
            rows: RowPool::new("different operands and tokens"),
            lists: ListPool::new("forms of operands"),
            accepted: FxHashMap::default(),
            register_sets: ListPool::new("match classes"),
            notations: RowPool::new("declared operands"),
            spellings: ListPool::new("spellings"),
            word_lists: ListPool::new("tokens"),
        })
    }

    /// The list of the elements of `row`, and the gap after them.
    pub(super) fn add(
        &mut self,
        variant: &Variant,
        row: &MatchRow,
    ) -> Result<(u16, Gap), Diagnostic> {
        let (model, matcher, name_joints) =
            (self.model, self.matcher, &self.vocabulary.name_joints());
        let neighbours = Neighbours { model, matcher, variant, row, name_joints };
        let mut list = Vec::with_capacity(row.elements.len());
        for (position, element) in row.elements.iter().enumerate() {
            let mut packed =
                ElementRow { class: fit(element.class.index(), "match classes")?, ..UNREAD };
            if model.parsing.is_ok() {
                packed = self.element(
                    variant,
                    element,
                    ElementRow { extent: neighbours.extent(position), ..packed },
                )?;
                packed.initials = self.initials(packed.accepts);
            }
            list.push(self.rows.add(packed)?);
        }
        Ok((self.lists.add(list)?, self.gap(&matcher.texts[row.closing])?))
    }

    pub(super) fn list(&self, list: u16) -> &[u16] {
        self.lists.get(list.into())
    }

    pub(super) fn has_hook(&self, element: u16) -> bool {
        matches!(self.rows.get(element.into()).accepts, Accepts::Hook(_))
    }

    fn element(
        &mut self,
        variant: &Variant,
        element: &Element,
        row: ElementRow,
    ) -> Result<ElementRow, Diagnostic> {
        let gap = self.gap(&self.matcher.texts[element.gap])?;
        let id = match element.content {
            Content::Operand(description) => description,
            Content::Literal(text) => {
                return Ok(ElementRow {
                    gap,
                    accepts: self.literal(
                        variant,
                        &self.matcher.texts[text],
                        element.class,
                        row.extent,
                    )?,
                    ..row
                });
            }
        };
        let description = &self.model.descriptions[id];
        let accepts = match self.accepted.get(&(id, element.class, row.extent)) {
            Some(&accepts) => accepts,
            None => {
                self.operand(description, element.class, row).map_err(pool::at(description.span))?
            }
        };
        self.accepted.insert((id, element.class, row.extent), accepts);
        let optional = description.notation.is_optional;
        Ok(match (accepts, gap) {
            (Accepts::Hook(_), Gap::Glued) => {
                ElementRow { gap: Gap::Open, extent: Extent::Whole, optional, accepts, ..row }
            }
            (Accepts::Hook(_), _) => {
                ElementRow { gap, extent: Extent::Whole, optional, accepts, ..row }
            }
            _ => {
                let separator =
                    self.gap(description.notation.separator.as_deref().unwrap_or_default())?;
                ElementRow { gap, separator, optional, accepts, ..row }
            }
        })
    }

    /// The first bytes of the words that such an element must start with, if there are such words.
    fn initials(&self, accepts: Accepts) -> u32 {
        let words = match accepts {
            Accepts::Token(list) => self.word_lists.get(list.into()).to_vec(),
            Accepts::Number(notation) => match *self.notations.get(notation.into()) {
                NotationRow { keys: keys @ 1.., .. } => self.word_lists.get(keys.into()).to_vec(),
                NotationRow { min, max, spellings, .. } if min > max => {
                    self.spellings.get(spellings.into()).iter().map(|one| one.word).collect()
                }
                _ => return u32::MAX,
            },
            _ => return u32::MAX,
        };
        let firsts = words.into_iter().map(|word| self.vocabulary.text(word).bytes().next());
        firsts.fold(0, |all, first| all | first.map_or(u32::MAX, ElementRow::initial))
    }

    fn gap(&mut self, text: &str) -> Result<Gap, Diagnostic> {
        Ok(match text.trim() {
            _ if text.is_empty() => Gap::Glued,
            "" => Gap::Blank,
            "," => Gap::Comma,
            _ => Gap::Marks(self.vocabulary.add(text)?),
        })
    }

    /// A token has its aliases, and a register its other names.
    fn literal(
        &mut self,
        variant: &Variant,
        text: &str,
        class: MatchClassId,
        extent: Extent,
    ) -> Result<Accepts, Diagnostic> {
        let mut words = vec![text.to_owned()];
        words.extend(
            self.token_aliases.get(text).into_iter().flatten().map(|&alias| alias.to_owned()),
        );
        if let MatchClassKind::Registers(members) = &self.matcher.classes[class].kind {
            let registers = members.iter().map(|&id| &self.model.register_file.registers[id]);
            let names = registers
                .flat_map(|one| one.alt_names.iter().map(|alt| &alt.name).chain([&one.asm_name]));
            words.extend(
                names
                    .filter(|name| !name.is_empty())
                    .flat_map(|name| [name.clone(), variant.register_prefix.clone() + name]),
            );
        }
        let mut seen = FxHashSet::default();
        let words =
            words.iter().filter(|&word| seen.insert(word)).map(|word| self.vocabulary.add(word));
        let digits = text.strip_prefix('-').unwrap_or(text);
        let is_number =
            digits.starts_with(|c: char| c.is_ascii_digit()) && parse_integer(digits).is_ok();
        match words.collect::<Result<Vec<_>, _>>()? {
            words if is_number && words.len() == 1 && extent != Extent::PartOfWord => {
                Ok(Accepts::Numeral(words[0]))
            }
            words => Ok(Accepts::Token(self.word_lists.add(words)?)),
        }
    }

    fn operand(
        &mut self,
        description: &'a Description,
        class: MatchClassId,
        row: ElementRow,
    ) -> Result<Accepts, Diagnostic> {
        Ok(match (&description.hooks.matcher, &description.values) {
            (Some(hook), _) => Accepts::Hook(self.hooks.add(hook)?),
            (_, Values::Numbers(numbers)) => Accepts::Number(self.notation(description, numbers)?),
            (_, &Values::Registers(RegisterConstraint::Class(registers))) => {
                self.registers(Some(registers))?
            }
            (_, Values::Registers(by_mode)) => {
                let mut list = Vec::new();
                for mode in self.model.subtargets.hw_modes.indices() {
                    let own = match &self.matcher.classes[class].kind {
                        MatchClassKind::ByMode(classes) => {
                            classes.iter().find(|(listed, _)| *listed == mode)
                        }
                        _ => None,
                    };
                    let (class, accepts) = (
                        pool::index(own.map_or(class, |&(_, own)| own)),
                        self.registers(by_mode.class_in(mode))?,
                    );
                    list.push(self.rows.add(ElementRow { class, accepts, ..row })?);
                }
                Accepts::ByMode(self.lists.add(list)?)
            }
            (_, Values::Parts(_) | Values::Unknown) => Accepts::Hook(
                self.hooks.add(&format!("match_{}", self.matcher.classes[class].name).into())?,
            ),
        })
    }

    fn registers(&mut self, class: Option<RegisterClassId>) -> Result<Accepts, Diagnostic> {
        let members =
            class.map(|class| pool::indices(&self.model.register_file.classes[class].members));
        let (first, set) = pool::bit_set(&members.unwrap_or_default());
        Ok(Accepts::Registers { first, set: self.register_sets.add(set)? })
    }

    fn notation(
        &mut self,
        description: &'a Description,
        numbers: &Numbers,
    ) -> Result<u16, Diagnostic> {
        let notation = &description.notation;
        let (mut spellings, mut offered, mut values) =
            (Vec::new(), Vec::new(), FxHashSet::default());
        for spelling in &notation.spellings {
            let word = self.vocabulary.add_name(&spelling.text)?;
            spellings.push(SpellingRow { word, value: spelling.value });
            offered.extend(values.insert(spelling.value).then_some(word));
        }
        spellings.sort_by_key(|spelling| spelling.word);
        spellings.dedup();
        if offered.len() > MAX_OFFERED {
            offered.truncate(MAX_OFFERED);
            offered.push(self.vocabulary.add("")?);
        }
        let keys =
            notation.keys.iter().map(|key| self.vocabulary.add_key(key, &notation.after_key));
        let keys = keys.collect::<Result<_, _>>()?;
        let (min, max) = numbers.bounds().filter(|_| notation.takes_numbers).unwrap_or((1, 0));
        let row = NotationRow {
            keys: self.word_lists.add(keys)?,
            after_key: self.vocabulary.add(notation.after_key.trim())?,
            after_value: (!notation.after_value.is_empty())
                .then(|| self.vocabulary.add(&notation.after_value))
                .transpose()?,
            spellings: self.spellings.add(spellings)?,
            offered: self.word_lists.add(offered)?,
            min,
            max,
            default: numbers.default.unwrap_or(0),
            reference: if description.needs_constant {
                tdgen_runtime::tables::Reference::Constant
            } else {
                crate::pack::reference(description)
            },
        };
        self.notations.add(row)
    }

    /// `table` with the members that describe elements and words.
    pub(super) fn finish(
        self,
        table: MatcherTable,
        storage: &Storage,
    ) -> Result<PackedMatcher, Diagnostic> {
        let table = MatcherTable {
            elements: self.rows.finish(storage),
            element_lists: self.lists.finish(storage),
            register_sets: self.register_sets.finish(storage),
            notations: self.notations.finish(storage),
            spellings: self.spellings.finish(storage),
            word_lists: self.word_lists.finish(storage),
            ..self.vocabulary.finish(table, storage)?
        };
        Ok(PackedMatcher { table, hooks: self.hooks })
    }
}
