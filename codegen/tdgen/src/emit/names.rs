//! Rust identifiers for TableGen names, whatever those hold.

use heck::{ToSnakeCase, ToUpperCamelCase};
use proc_macro2::{Ident, Span};
use rustc_hash::{FxHashMap, FxHashSet};

/// How to spell a name in Rust.
#[derive(Clone, Copy)]
pub(super) enum Case {
    /// As the definitions do, so that a search finds both.
    Same,
    /// As a function.
    Snake,
    /// As a type.
    Camel,
}

impl Case {
    fn spell(self, name: &str) -> String {
        let mut word = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        match self {
            Self::Same => {}
            Self::Snake => word = word.to_snake_case(),
            Self::Camel => word = word.to_upper_camel_case(),
        }
        match word.as_str() {
            _ if word.bytes().all(|byte| byte == b'_') => "unnamed".to_owned(),
            "self" | "Self" | "super" | "crate" => word + "_",
            _ if word.starts_with(|c: char| c.is_ascii_digit()) => format!("_{word}"),
            _ => word,
        }
    }
}

/// The identifiers that are taken in one Rust namespace.
#[derive(Default)]
pub(super) struct Scope {
    taken: FxHashSet<String>,
    /// The last number given to each word that more than one name wanted.
    numbered: FxHashMap<String, usize>,
}

impl Scope {
    /// A scope in which generated code has its own use for `words`.
    pub(super) fn reserving(words: &[&str]) -> Self {
        Self { taken: words.iter().map(|&word| word.to_owned()).collect(), ..Self::default() }
    }

    /// Whether the identifier that `name` would like is taken.
    pub(super) fn has(&self, name: &str, case: Case) -> bool {
        self.taken.contains(&case.spell(name))
    }

    /// A new identifier for `name`. If it is taken, it gets a number: `name_2`.
    pub(super) fn name(&mut self, name: &str, case: Case) -> Ident {
        let word = case.spell(name);
        let mut unique = word.clone();
        while !self.taken.insert(unique.clone()) {
            let number = self.numbered.entry(word.clone()).or_insert(1);
            *number += 1;
            unique = format!("{}_{number}", word.trim_end_matches('_'));
        }
        ident(&unique)
    }

    /// A new identifier for each of `names`. Those that need no change choose first.
    pub(super) fn names<'a>(
        &mut self,
        names: impl IntoIterator<Item = &'a str>,
        case: Case,
    ) -> Vec<Ident> {
        let keep = |name| (case.spell(name) == name && self.taken.insert(name.to_owned()), name);
        let kept: Vec<_> = names.into_iter().map(keep).collect();
        let named = kept
            .into_iter()
            .map(|(is_kept, name)| if is_kept { ident(name) } else { self.name(name, case) });
        named.collect()
    }
}

/// The words of Rust 2024 that are identifiers only after `r#`.
const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let",
    "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return",
    "static", "struct", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use",
    "virtual", "where", "while", "yield",
];

/// The identifier for a word that [`Case`] has spelled.
pub(super) fn ident(word: &str) -> Ident {
    if KEYWORDS.binary_search(&word).is_ok() {
        Ident::new_raw(word, Span::call_site())
    } else {
        Ident::new(word, Span::call_site())
    }
}

/// What generated code names without a path, or exports beside the marker. The marker is a unit
/// struct, so it would clash with a static too.
#[rustfmt::skip]
const TYPE_NAMES: &[&str] = &[
    "AsmVariant", "Assembler", "Clone", "Code", "Decoder", "DecoderHooks", "DecoderNamespace", "Default",
    "Descriptor", "Encoder", "EncoderHooks", "Err", "ExactSizeIterator", "ExpansionHooks",
    "Feature", "From", "H", "HwMode", "Instruction", "InstructionChecks", "Into",
    "Iterator", "MatchClass", "MatchRow", "Matcher",
    "MatcherHooks", "Mnemonic", "NameStyle", "None", "Ok", "Opcode", "Operand", "OperandName",
    "Option", "ParsedOperand", "Predicate", "Printer", "PrinterHooks", "Processor", "RawDecoder",
    "Register", "RegisterByMode", "RegisterClass", "RegisterUnit", "Result", "Some", "SubRegIndex",
    "Subtarget", "TABLE", "TsFlags",
];

/// The name of the marker type for the target called `name`.
pub(super) fn marker(name: &str) -> String {
    Scope::reserving(TYPE_NAMES).name(name, Case::Camel).to_string()
}

/// A scope for types that are named after defs.
pub(super) fn type_scope() -> Scope {
    Scope::reserving(TYPE_NAMES)
}
