//! Just enough C++ to read the constant tables that LLVM's generators write.

use std::str::FromStr;

use anyhow::{Context, Result, bail};

/// An expression, or a braced list of them.
pub(super) enum Node<'a> {
    Atom(&'a str),
    List(Vec<Node<'a>>),
}

impl<'a> Node<'a> {
    pub(super) fn items(&self) -> &[Node<'a>] {
        match self {
            Self::Atom(_) => &[],
            Self::List(items) => items,
        }
    }

    pub(super) fn text(&self) -> &'a str {
        match self {
            Self::Atom(text) => text,
            Self::List(_) => "",
        }
    }

    /// A name without its namespace.
    pub(super) fn name(&self) -> &'a str {
        unqualified(self.text())
    }

    /// A decimal number, perhaps with a `U` after it or a base address before it.
    pub(super) fn as_number<T: FromStr>(&self) -> Option<T> {
        self.text().rsplit("+ ").next()?.trim_end_matches('U').parse().ok()
    }

    pub(super) fn number<T: FromStr>(&self) -> Result<T> {
        self.as_number().with_context(|| format!("`{}` is not a number", self.text()))
    }

    pub(super) fn hex(&self) -> Result<u64> {
        let digits = self.text().trim_start_matches("0x").trim_end_matches("ULL");
        Ok(u64::from_str_radix(digits, 16)?)
    }

    pub(super) fn string(&self) -> &'a str {
        let inside = self.text().strip_prefix('"');
        inside.and_then(|text| text.strip_suffix('"')).unwrap_or_default()
    }

    /// Every expression in it, at any depth.
    pub(super) fn atoms(&self) -> Vec<&Node<'a>> {
        match self {
            Self::Atom(_) => vec![self],
            Self::List(items) => items.iter().flat_map(Self::atoms).collect(),
        }
    }
}

pub(super) fn unqualified(name: &str) -> &str {
    name.rsplit("::").next().unwrap_or(name)
}

/// The text between the first `start` and the next `end`; empty if there is none.
pub(super) fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let after = text.split_once(start).map_or("", |(_, after)| after);
    after.split_once(end).map_or(after, |(inside, _)| inside)
}

/// The items of the list that the first `opening` starts; `opening` ends with its brace.
pub(super) fn list<'a>(text: &'a str, opening: &str) -> Result<Vec<Node<'a>>> {
    optional_list(text, opening)?.with_context(|| format!("LLVM's output lacks `{opening}`"))
}

pub(super) fn optional_list<'a>(text: &'a str, opening: &str) -> Result<Option<Vec<Node<'a>>>> {
    let parse = |(_, mut rest)| items(&mut rest);
    text.split_once(opening).map(parse).transpose()
}

/// The names in the first enum after `marker`.
pub(super) fn enumerators<'a>(text: &'a str, marker: &str) -> Result<Vec<&'a str>> {
    let after = text.split_once(marker).map_or("", |(_, after)| after);
    let body = after.split_once("enum ").map_or("", |(_, body)| body);
    let members = optional_list(body, "{")?.unwrap_or_default();
    let name = |member: Node<'a>| member.text().split('=').next().map(str::trim);
    Ok(members.into_iter().filter_map(name).collect())
}

/// Reads up to and past the closing brace.
fn items<'a>(rest: &mut &'a str) -> Result<Vec<Node<'a>>> {
    let mut found = Vec::new();
    loop {
        *rest = rest.trim_ascii_start();
        let length = match rest.as_bytes() {
            [] => bail!("a list in LLVM's output is not closed"),
            [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
            [b'/', b'*', ..] => rest.find("*/").map_or(rest.len(), |end| end + 2),
            [b',', ..] => 1,
            [b'}', ..] => {
                *rest = &rest[1..];
                return Ok(found);
            }
            [b'{', ..] => {
                *rest = &rest[1..];
                found.push(Node::List(items(rest)?));
                0
            }
            bytes => {
                let length = atom_length(bytes);
                found.push(Node::Atom(rest[..length].trim_ascii_end()));
                length
            }
        };
        *rest = &rest[length..];
    }
}

fn atom_length(bytes: &[u8]) -> usize {
    let mut is_in_string = false;
    let mut length = 0;
    while let Some(&byte) = bytes.get(length) {
        match byte {
            b'"' => is_in_string = !is_in_string,
            b'\\' => length += 1,
            b',' | b'{' | b'}' | b'/' if !is_in_string && length > 0 => break,
            _ => {}
        }
        length += 1;
    }
    length.min(bytes.len())
}
