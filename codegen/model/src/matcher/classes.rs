//! The classes of parsed operands, and the order in which to try them.

use std::cmp::Reverse;
use std::hash::Hash;

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;
use tdgen_records::{Record, Records};

use super::register_classes::RegisterSets;
use super::{MatchClass, MatchClassKind};
use crate::fields::{Fields, Result};
use crate::ids::{ByRecord, sorted};
use crate::sets::Set;
use crate::{HwModeId, MatchClassId, RegisterClassId, RegisterConstraint, RegisterId, Target};

index_vec::define_index_type! {
    /// A class that a row has asked for. Several may turn out to be the same set of registers.
    pub(super) struct ClassRef = u32;
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Request<'r> {
    Token(String),
    Register(RegisterId),
    RegisterClass(RegisterClassId),
    ByMode { name: String, classes: Vec<(HwModeId, ClassRef)> },
    Operand(Record<'r>),
}

/// The classes that rows have asked for so far.
#[derive(Default)]
pub(super) struct Wanted<'r> {
    requests: Set<Request<'r>>,
    by_kind: ByRecord<ClassRef>,
    by_token: FxHashMap<String, ClassRef>,
}

/// The classes in their final order.
pub(super) struct Classes {
    pub(super) all: IndexVec<MatchClassId, MatchClass>,
    pub(super) ids: IndexVec<ClassRef, MatchClassId>,
}

impl<'r> Wanted<'r> {
    fn request(&mut self, request: Request<'r>) -> ClassRef {
        ClassRef::new(self.requests.insert_full(request).0)
    }

    pub(super) fn token(&mut self, text: &str) -> ClassRef {
        if let Some(&class) = self.by_token.get(text) {
            return class;
        }
        let class = self.request(Request::Token(text.to_owned()));
        self.by_token.insert(text.to_owned(), class);
        class
    }

    pub(super) fn register(&mut self, register: RegisterId) -> ClassRef {
        self.request(Request::Register(register))
    }

    /// The class that parses a kind of operand.
    pub(super) fn operand(&mut self, kind: Record<'r>, target: &Target) -> Result<ClassRef> {
        if let Some(&class) = self.by_kind.get(&kind.id()) {
            return Ok(class);
        }
        let registers = RegisterConstraint::read(kind, &target.register_file, &target.subtargets)?;
        let request = match (kind.optional("ParserMatchClass")?, registers) {
            (Some(class), _) => Request::Operand(class),
            (None, Some(RegisterConstraint::Class(class))) => Request::RegisterClass(class),
            (None, Some(RegisterConstraint::ByMode { name, classes })) => Request::ByMode {
                name,
                classes: classes
                    .iter()
                    .map(|(mode, &class)| (mode, self.request(Request::RegisterClass(class))))
                    .collect(),
            },
            (None, Some(RegisterConstraint::Pointer(_)) | None) => {
                let name = kind.name();
                return Err(kind.error(format!("`{name}` has no `ParserMatchClass` to parse it")));
            }
        };
        let class = self.request(request);
        self.by_kind.insert(kind.id(), class);
        Ok(class)
    }

    pub(super) fn is_plain_register(&self, class: ClassRef) -> bool {
        let request = &self.requests[class.index()];
        matches!(request, Request::Register(_) | Request::RegisterClass(_))
    }

    fn all(&self) -> impl Iterator<Item = (ClassRef, &Request<'r>)> {
        (0..).map(ClassRef::new).zip(&self.requests)
    }

    pub(super) fn settle(mut self, records: &'r Records, target: &Target) -> Result<Classes> {
        let token_aliases = self.read_token_aliases(records)?;
        let mut classes = Classes {
            all: IndexVec::new(),
            ids: index_vec![MatchClassId::new(0); self.requests.len()],
        };
        self.add_tokens(&mut classes, &token_aliases)?;
        RegisterSets::new(self.all(), records, target)?.add_to(&mut classes, records)?;
        self.add_by_mode(&mut classes);
        self.add_operands(&mut classes)?;
        Ok(classes)
    }

    /// The tokens that each token may stand for.
    fn read_token_aliases(
        &mut self,
        records: &Records,
    ) -> Result<FxHashMap<ClassRef, Vec<ClassRef>>> {
        let mut aliases = FxHashMap::<_, Vec<_>>::default();
        for def in records.defs_of("TokenAlias") {
            let (from, to) = (self.token(def.get("FromToken")?), self.token(def.get("ToToken")?));
            if from == to {
                return Err(def.error("a token cannot be an alias of itself"));
            }
            aliases.entry(from).or_default().push(to);
        }
        Ok(aliases)
    }

    fn add_tokens(
        &self,
        classes: &mut Classes,
        aliases: &FxHashMap<ClassRef, Vec<ClassRef>>,
    ) -> Result<()> {
        let mut tokens = Vec::new();
        for (class, request) in self.all() {
            if let Request::Token(text) = request {
                let parents = |token| Ok(aliases.get(&token).cloned().unwrap_or_default());
                tokens.push((text, class, Lineage::of(class, parents)?));
            }
        }
        tokens.sort_by_key(|(text, _, lineage)| (Reverse(lineage.depth), *text));

        for (text, class, _) in &tokens {
            classes.add([*class], identifier(text), MatchClassKind::Token, None);
        }
        for (_, class, lineage) in tokens {
            classes.set_superclasses(class, lineage.ancestors);
        }
        Ok(())
    }

    fn add_by_mode(&self, classes: &mut Classes) {
        let by_mode = self.all().filter_map(|(class, request)| match request {
            Request::ByMode { name, classes } => Some((name, class, classes)),
            _ => None,
        });
        for (name, class, choices) in sorted(by_mode) {
            let choices = choices.iter().map(|&(mode, id)| (mode, classes.ids[id]));
            let kind = MatchClassKind::ByMode(choices.collect());
            classes.add([class], format!("RegByHwMode_{name}"), kind, None);
        }
    }

    /// Families come by the names of their roots; within one, the deeper classes come first.
    fn add_operands(&self, classes: &mut Classes) -> Result<()> {
        let mut operands = Vec::new();
        for (class, request) in self.all() {
            if let Request::Operand(def) = *request {
                operands.push((def, class, Lineage::of(def, |def| def.defs("SuperClasses"))?));
            }
        }
        operands.sort_by_key(|(def, _, lineage)| {
            (lineage.root.name(), Reverse(lineage.depth), def.name())
        });

        for &(def, class, _) in &operands {
            classes.add(
                [class],
                def.get("Name")?,
                MatchClassKind::Operand,
                def.non_empty("DiagnosticString")?,
            );
        }
        for (_, class, lineage) in operands {
            let wanted = |def| self.requests.get_index_of(&Request::Operand(def));
            let ancestors = lineage.ancestors.into_iter().filter_map(wanted);
            classes.set_superclasses(class, ancestors.map(ClassRef::new));
        }
        Ok(())
    }
}

impl Classes {
    /// Adds the next class, as the answer to these requests.
    pub(super) fn add(
        &mut self,
        requests: impl IntoIterator<Item = ClassRef>,
        name: String,
        kind: MatchClassKind,
        diagnostic: Option<String>,
    ) -> MatchClassId {
        let id = self.all.push(MatchClass { name, kind, superclasses: Vec::new(), diagnostic });
        for request in requests {
            self.ids[request] = id;
        }
        id
    }

    fn set_superclasses(&mut self, class: ClassRef, supers: impl IntoIterator<Item = ClassRef>) {
        self.all[self.ids[class]].superclasses = sorted(supers.into_iter().map(|id| self.ids[id]));
    }
}

/// A class's place among its superclasses.
struct Lineage<T> {
    ancestors: Vec<T>,
    /// Where following each class's first parent ends.
    root: T,
    /// How many steps that takes.
    depth: usize,
}

impl<T: Copy + Eq + Hash> Lineage<T> {
    fn of(class: T, parents: impl Fn(T) -> Result<Vec<T>>) -> Result<Self> {
        let mut seen = Set::from_iter([class]);
        let mut root = class;
        while let Some(&parent) = parents(root)?.first()
            && seen.insert(parent)
        {
            root = parent;
        }
        let depth = seen.len() - 1;

        let mut next = 0;
        while let Some(&ancestor) = seen.get_index(next) {
            seen.extend(parents(ancestor)?);
            next += 1;
        }
        Ok(Self { ancestors: seen.into_iter().skip(1).collect(), root, depth })
    }
}

/// LLVM's spelling of any text with letters, digits and underscores.
pub(super) fn identifier(text: &str) -> String {
    let spell = |byte: u8| match byte {
        b'!' => "_EXCLAIM_".to_owned(),
        b'#' => "_HASH_".to_owned(),
        b'%' => "_PCT_".to_owned(),
        b'*' => "_STAR_".to_owned(),
        b'-' => "_MINUS_".to_owned(),
        b'.' => "_DOT_".to_owned(),
        b':' => "_COLON_".to_owned(),
        b'<' => "_LT_".to_owned(),
        b'>' => "_GT_".to_owned(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("_{byte}_"),
    };
    text.bytes().map(spell).collect()
}
