//! What each match class accepts.

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_records::{Diagnostic, Records};
use tdgen_runtime::tables::{Accepts, DeclaredRow, MatchClassRow, SpellingRow};
use tdgen_target::{
    Dialect, HwModeId, IndexVec, MatchClassId, MatchClassKind, Matcher, OperandSyntax, Target,
};

use super::Vocabulary;
use crate::emit::{
    hooks::Hooks,
    literal::{Emit, emit_rows},
    pool::{self, ListPool, fit},
    registers::bit_set,
};

pub(super) struct Classes<'a> {
    matcher: &'a Matcher,
    dialect: &'a Dialect,
    syntaxes: IndexVec<MatchClassId, Option<OperandSyntax>>,
}

/// The pools that the classes' rows index.
struct Packer<'a> {
    vocabulary: &'a mut Vocabulary,
    word_lists: ListPool<u16>,
    spellings: ListPool<SpellingRow>,
    register_sets: ListPool<u8>,
}

impl<'a> Classes<'a> {
    pub(super) fn read(
        records: &Records,
        matcher: &'a Matcher,
        dialect: &'a Dialect,
    ) -> Result<Self, Diagnostic> {
        fit::<u16>(matcher.classes.len(), "match classes")?;
        let syntaxes = matcher.classes.iter().map(|class| match &class.kind {
            MatchClassKind::Operand(class) => OperandSyntax::read(records.record(class.record)),
            _ => Ok(None),
        });
        let syntaxes = syntaxes.collect::<Result<_, _>>()?;
        Ok(Self { matcher, dialect, syntaxes })
    }

    pub(super) fn hooks(&self) -> impl Iterator<Item = String> {
        self.matcher.classes.indices().filter_map(|id| self.hook(id))
    }

    /// An `AsmOperandClass` whose syntax is not declared has one hook, named after it.
    fn hook(&self, id: MatchClassId) -> Option<String> {
        self.has_hook(id).then(|| format!("match_{}", self.matcher.classes[id].name))
    }

    pub(super) fn has_hook(&self, id: MatchClassId) -> bool {
        let kind = &self.matcher.classes[id].kind;
        matches!(kind, MatchClassKind::Operand(_)) && self.syntaxes[id].is_none()
    }

    pub(super) fn fields(
        &self,
        target: &Target,
        hooks: &Hooks,
        vocabulary: &mut Vocabulary,
        class_lists: &mut ListPool<u16>,
    ) -> Result<TokenStream, Diagnostic> {
        let mut packer = Packer {
            vocabulary,
            word_lists: ListPool::new("tokens"),
            spellings: ListPool::new("spellings"),
            register_sets: ListPool::new("match classes"),
        };
        let classes = &self.matcher.classes;
        let mut rows = Vec::new();
        for (id, class) in classes.iter_enumerated() {
            let accepts = match (&class.kind, &self.syntaxes[id]) {
                (_, Some(syntax)) => Accepts::Declared(packer.declared(syntax)?),
                (MatchClassKind::Token(text), _) => Accepts::Token(packer.words(self.token(text))?),
                (MatchClassKind::Registers(members), _) => {
                    packer.registers(&pool::indices(members))?
                }
                (MatchClassKind::ByMode(by_mode), _) => {
                    Accepts::ByMode(class_lists.add(in_every_mode(target, by_mode))?)
                }
                (MatchClassKind::Operand(_), None) => {
                    Accepts::Hook(hooks.number(self.hook(id).as_ref()).unwrap_or_default())
                }
            };
            let optional =
                matches!(&class.kind, MatchClassKind::Operand(class) if class.is_optional);
            rows.push(MatchClassRow { accepts, optional });
        }

        let Packer { word_lists, spellings, register_sets, .. } = packer;
        let (rows, names) = (rows.emit(), pool::names(classes.iter().map(|class| &*class.name)));
        let diagnostics = classes.iter().map(|class| class.diagnostic.as_deref().unwrap_or(""));
        let diagnostics = pool::strings(diagnostics);
        Ok(quote! {
            class_names: #names,
            class_diagnostics: #diagnostics,
            classes: #rows,
            register_sets: #register_sets,
            spellings: #spellings,
            word_lists: #word_lists,
        })
    }

    /// A token, and then its aliases.
    fn token(&self, text: &'a String) -> impl Iterator<Item = &'a String> {
        let aliases = self.dialect.token_aliases.iter().filter(move |(_, to)| to == text);
        [text].into_iter().chain(aliases.map(|(from, _)| from))
    }
}

impl Packer<'_> {
    fn words<'w>(&mut self, words: impl Iterator<Item = &'w String>) -> Result<u16, Diagnostic> {
        let words = words.map(|word| self.vocabulary.add(word));
        self.word_lists.add(words.collect::<Result<_, _>>()?)
    }

    fn registers(&mut self, members: &[u16]) -> Result<Accepts, Diagnostic> {
        let first = members.first().copied().unwrap_or(0);
        let set = self.register_sets.add(bit_set(members, first))?;
        Ok(Accepts::Registers { first, set })
    }

    fn declared(&mut self, syntax: &OperandSyntax) -> Result<DeclaredRow, Diagnostic> {
        let mut spellings = Vec::new();
        for spelling in &syntax.spellings {
            let (word, value) = (self.vocabulary.add(&spelling.text)?, spelling.value);
            spellings.push(SpellingRow { word, value });
        }
        let (min, max) = syntax.numbers.clone().map_or((1, 0), |numbers| numbers.into_inner());
        Ok(DeclaredRow {
            keys: self.words(syntax.keys.iter())?,
            spellings: self.spellings.add(spellings)?,
            min,
            max,
            default: syntax.default.unwrap_or(0),
        })
    }
}

/// The class for each hardware mode. A mode that is not listed has the first that is.
fn in_every_mode(target: &Target, by_mode: &[(HwModeId, MatchClassId)]) -> Vec<u16> {
    let class = |mode| by_mode.iter().find(|(listed, _)| *listed == mode).or(by_mode.first());
    let classes = target.subtargets.hw_modes.indices().filter_map(class);
    classes.map(|&(_, class)| pool::index(class)).collect()
}

impl Emit for Accepts {
    fn write(&self, source: &mut String) {
        source.push_str(&match self {
            Self::Declared(row) => format!("tables::Accepts::Declared({})", row.source()),
            _ => format!("tables::Accepts::{self:?}"),
        });
    }
}

emit_rows! {
    DeclaredRow { keys, spellings, min, max, default }
    MatchClassRow { accepts, optional }
    SpellingRow { word, value }
}
