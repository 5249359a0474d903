//! From POSIX's extended syntax to that of the `regex` crates.

use std::fmt::Write;

use super::names::character_named;

/// What a capturing group of the translation stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Group {
    /// The group with this number in the original.
    Written(usize),
    /// A back-reference to that group. It holds a filler, which can match the empty string.
    Reference(usize),
}

pub(super) struct Translation {
    pub text: String,
    /// In the order in which they open, after the group of the whole match.
    pub groups: Vec<Group>,
}

const CLASSES: [&str; 12] = [
    "alnum", "alpha", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space",
    "upper", "xdigit",
];

type Translated<T> = Result<T, &'static str>;

fn literal(output: &mut String, byte: u8) {
    _ = write!(output, r"\x{byte:02x}");
}

pub(super) fn translate(mut rest: &[u8]) -> Translated<Translation> {
    let (mut output, mut groups) = (String::new(), vec![Group::Written(0)]);
    // How many groups have been opened, and which of them still are.
    let (mut opened, mut open) = (0, Vec::new());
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
            (b'\\', [digit @ b'1'..=b'9', after @ ..]) => {
                let number = usize::from(digit - b'0');
                if number > opened || open.contains(&number) {
                    return Err("a back-reference must follow the end of its group");
                }
                groups.push(Group::Reference(number));
                output.push_str("(.?)");
                after
            }
            (b'\\', [escaped, after @ ..]) => {
                literal(&mut output, *escaped);
                after
            }
            (special @ (b'(' | b')' | b'|' | b'^' | b'$' | b'.' | b'*' | b'+' | b'?'), _) => {
                if special == b'(' {
                    opened += 1;
                    open.push(opened);
                    groups.push(Group::Written(opened));
                } else if special == b')' {
                    open.pop();
                }
                output.push(special.into());
                after
            }
            (plain, _) => {
                literal(&mut output, plain);
                after
            }
        };
    }
    if is_empty { Err("an alternative is empty") } else { Ok(Translation { text: output, groups }) }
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

/// Translates one character of a bracket expression: `a`, `[.a.]`, `[=a=]` or `[.comma.]`.
fn member<'p>(rest: &'p [u8], output: &mut String) -> Translated<&'p [u8]> {
    match rest {
        [b'[', mark @ (b'.' | b'='), after @ ..] => {
            let length =
                memchr::memmem::find(after, &[*mark, b']']).ok_or("a `[` is not closed")?;
            let byte = match after[..length] {
                [byte] => byte,
                ref name => character_named(name).ok_or("no character has this name")?,
            };
            literal(output, byte);
            Ok(&after[length + 2..])
        }
        [byte, after @ ..] => {
            literal(output, *byte);
            Ok(after)
        }
        [] => Err("a `[` is not closed"),
    }
}
