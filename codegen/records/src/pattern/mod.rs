//! The regular expressions of `!match` and `!instances`: POSIX's extended ones, with LLVM's word
//! boundaries and back-references.

mod backtrack;
mod names;
mod translate;

use regex_automata::meta::Regex;
use regex_automata::nfa::thompson::NFA;
use regex_automata::util::syntax;

use self::backtrack::Backtracker;
use self::translate::{Group, Translation, translate};
use crate::limits::{Limit, Meter};

/// What one compiled pattern may take.
const MOST_BYTES: usize = 16 << 20;

pub(crate) enum Pattern {
    Regular(Regex),
    WithReferences(Backtracker),
}

impl Pattern {
    /// The error says what is wrong with `source`.
    pub(crate) fn compile(source: &[u8]) -> Result<Pattern, String> {
        let Translation { text, groups } = translate(source)?;
        let dialect = syntax::Config::new().unicode(false).utf8(false).dot_matches_new_line(true);
        let tree = syntax::parse_with(&text, &dialect).map_err(|cause| {
            cause.to_string().lines().last().unwrap_or_default().replace("error: ", "")
        })?;
        let compiled = if groups.iter().any(|group| matches!(group, Group::Reference(_))) {
            let config = NFA::config().utf8(false).nfa_size_limit(Some(MOST_BYTES));
            let automaton = NFA::compiler().configure(config).build_from_hir(&tree).ok();
            automaton.map(|automaton| Pattern::WithReferences(Backtracker { automaton, groups }))
        } else {
            let config = Regex::config().utf8_empty(false).nfa_size_limit(Some(MOST_BYTES));
            Regex::builder().configure(config).build_from_hir(&tree).ok().map(Pattern::Regular)
        };
        compiled.ok_or_else(|| "it is too large".to_owned())
    }

    /// About how much memory it takes, with what matching adds.
    pub(crate) fn bytes(&self) -> usize {
        let automata = match self {
            Pattern::Regular(regex) => regex.memory_usage(),
            Pattern::WithReferences(backtracker) => backtracker.automaton.memory_usage(),
        };
        2 * automata + (16 << 10)
    }

    pub(crate) fn is_match(&self, text: &[u8], meter: &mut Meter) -> Result<bool, Limit> {
        match self {
            Pattern::Regular(regex) => Ok(regex.is_match(text)),
            Pattern::WithReferences(backtracker) => backtracker.is_match(text, meter),
        }
    }
}
