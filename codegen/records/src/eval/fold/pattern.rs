//! The POSIX extended regular expressions of `!match` and `!instances`.

use std::collections::hash_map::Entry;
use std::fmt::Write;

use regex::bytes::{Regex, RegexBuilder};
use rustc_hash::FxHashMap;

use super::{Fault, Folded, invalid, known};
use crate::eval::Evaluator;
use crate::store::{Store, Symbol, ValueId};

/// What one compiled pattern may take.
const PATTERN_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(in crate::eval) struct Patterns(FxHashMap<Symbol, Regex>);

impl Patterns {
    pub(super) fn compiled(&mut self, store: &mut Store, source: Symbol) -> Result<&Regex, Fault> {
        let vacancy = match self.0.entry(source) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(vacancy) => vacancy,
        };
        let compile = |pattern: String| {
            let mut builder = RegexBuilder::new(&pattern);
            builder
                .unicode(false)
                .dot_matches_new_line(true)
                .size_limit(PATTERN_BYTES)
                .build()
                .map_err(|cause| {
                    cause.to_string().lines().last().unwrap_or_default().replace("error: ", "")
                })
        };
        let regex = translate(store.bytes(source))
            .map_err(str::to_owned)
            .and_then(compile)
            .map_err(|cause| {
                invalid(format!(
                    "`{}` is not a valid regular expression: {cause}",
                    store.text(source)
                ))
            })?;
        store.meter.allocate((16 << 10) + 256 * store.bytes(source).len())?;
        Ok(vacancy.insert(regex))
    }
}

impl Evaluator {
    pub(super) fn matches(&mut self, text: ValueId, pattern: ValueId) -> Folded {
        let (text, pattern) =
            (known!(self.store.as_symbol(text)), known!(self.store.as_symbol(pattern)));
        let store = &mut self.store;
        store.meter.work(store.bytes(text).len().saturating_mul(store.bytes(pattern).len()) / 4)?;
        Ok(Some(ValueId::bit(self.patterns.compiled(store, pattern)?.is_match(store.bytes(text)))))
    }
}

type Translated<T> = Result<T, &'static str>;

fn literal(output: &mut String, byte: u8) {
    _ = write!(output, r"\x{byte:02x}");
}

/// The same expression in the syntax of the `regex` crate.
fn translate(mut rest: &[u8]) -> Translated<String> {
    let mut output = String::new();
    // Whether the alternative has nothing in it yet, and whether a repetition may come next.
    let (mut is_empty, mut may_repeat) = (true, false);
    while let [first, after @ ..] = rest {
        let repeats = matches!(rest, [b'*' | b'+' | b'?', ..] | [b'{', b'0'..=b'9', ..]);
        if repeats && !may_repeat {
            return Err("there is nothing to repeat");
        }
        if is_empty && (*first == b'|' || *first == b')' && !output.ends_with('(')) {
            return Err("an alternative is empty");
        }
        (is_empty, may_repeat) = (b"(|".contains(first), !repeats && !b"(|^".contains(first));
        rest = match (*first, after) {
            (b'[', _) => bracket(after, &mut output)?,
            (b'{', _) if repeats => {
                let length =
                    after.iter().position(|&byte| byte == b'}').ok_or("a `{` is not closed")?;
                output.extend(rest[..length + 2].iter().copied().map(char::from));
                &after[length + 1..]
            }
            (b'\\', []) => return Err("it ends in a backslash"),
            (b'\\', [b'1'..=b'9', ..]) => return Err("tdgen does not support back-references"),
            (b'\\', [escaped, after @ ..]) => {
                literal(&mut output, *escaped);
                after
            }
            (special @ (b'(' | b')' | b'|' | b'^' | b'$' | b'.' | b'*' | b'+' | b'?'), _) => {
                output.push(special.into());
                after
            }
            (plain, _) => {
                literal(&mut output, plain);
                after
            }
        };
    }
    if is_empty { Err("an alternative is empty") } else { Ok(output) }
}

/// Translates a bracket expression, in which a backslash is plain, from after its `[`.
fn bracket<'p>(mut rest: &'p [u8], output: &mut String) -> Translated<&'p [u8]> {
    output.push('[');
    if let [b'^', after @ ..] = rest {
        output.push('^');
        rest = after;
    }
    let start = output.len();
    loop {
        rest = match rest {
            [] => return Err("a `[` is not closed"),
            [b']', after @ ..] if output.len() > start => {
                output.push(']');
                return Ok(after);
            }
            [b'[', b':', ..] => {
                let end = memchr::memmem::find(rest, b":]").ok_or("a `[:` is not closed")? + 2;
                output.extend(rest[..end].iter().copied().map(char::from));
                &rest[end..]
            }
            [low, b'-', high, after @ ..] if *high != b']' => {
                literal(output, *low);
                output.push('-');
                literal(output, *high);
                after
            }
            [single, after @ ..] => {
                literal(output, *single);
                after
            }
        };
    }
}
