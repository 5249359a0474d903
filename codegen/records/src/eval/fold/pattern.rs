//! The POSIX extended regular expressions of `!match` and `!instances`.

use std::collections::hash_map::Entry;
use std::fmt::Write;

use regex::bytes::{Regex, RegexBuilder};
use rustc_hash::FxHashMap;

use super::{Fault, Folded, invalid, known};
use crate::eval::Evaluator;
use crate::store::{Store, Symbol, ValueId};

/// What one compiled pattern may take.
const PATTERN_BYTES: usize = 16 << 20;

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

const CLASSES: [&str; 12] = [
    "alnum", "alpha", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space",
    "upper", "xdigit",
];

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
            (b'[', [b'[', b':', edge @ (b'<' | b'>'), b':', b']', b']', after @ ..]) => {
                output.push_str(if *edge == b'<' { r"\b{start}" } else { r"\b{end}" });
                after
            }
            (b'[', _) => bracket(after, &mut output)?,
            (b'{', _) if repeats => {
                let length =
                    after.iter().position(|&byte| byte == b'}').ok_or("a `{` is not closed")?;
                check_counts(&after[..length])?;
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

/// Checks the `2` or `2,` or `2,5` of a repetition.
fn check_counts(counts: &[u8]) -> Translated<()> {
    let is_count = |digits: &[u8]| {
        digits.is_empty()
            || digits.iter().all(u8::is_ascii_digit)
                && String::from_utf8_lossy(digits).parse::<u8>().is_ok()
    };
    if counts.splitn(2, |&byte| byte == b',').all(is_count) {
        Ok(())
    } else {
        Err("a count must be from 0 to 255")
    }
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
            [b']', after @ ..] if output.len() > start => {
                output.push(']');
                return Ok(after);
            }
            [b'-', next, ..] if output.len() > start && *next != b']' => {
                return Err("a range has no start");
            }
            [b'[', b':', after @ ..] => {
                let name = CLASSES
                    .iter()
                    .find(|name| after.starts_with(name.as_bytes()))
                    .ok_or("unknown character class")?;
                _ = write!(output, "[:{name}:]");
                after[name.len()..].strip_prefix(b":]").ok_or("unknown character class")?
            }
            _ => match member(rest, output)? {
                [b'-', after @ ..] if !after.starts_with(b"]") => {
                    output.push('-');
                    member(after, output)?
                }
                after => after,
            },
        };
    }
}

/// Translates one character of a bracket expression: `a`, `[.a.]` or `[=a=]`.
fn member<'p>(rest: &'p [u8], output: &mut String) -> Translated<&'p [u8]> {
    match rest {
        [b'[', b'.', byte, b'.', b']', after @ ..] | [b'[', b'=', byte, b'=', b']', after @ ..] => {
            literal(output, *byte);
            Ok(after)
        }
        [b'[', b'.' | b'=', ..] => Err("tdgen does not support characters by name"),
        [byte, after @ ..] => {
            literal(output, *byte);
            Ok(after)
        }
        [] => Err("a `[` is not closed"),
    }
}
