//! The rule that tells Make or Ninja what an output depends on.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use tdgen::records::Records;

use crate::destination::{Destination, Staged};
use crate::failure::Failure;
use crate::options::{Action, Options};

/// The depfile, if one is asked for.
pub(crate) fn stage<'o>(
    options: &'o Options,
    records: &Records,
) -> Result<Option<Staged<'o>>, Failure> {
    let Some((path, target)) = options.depfile() else { return Ok(None) };
    let included = records.files().skip(usize::from(options.root().is_some()));
    let rule = rule(&target, included)?;
    // The depfile may be meant to lie among the tables.
    if let Action::GenRust { dir } = options.action() {
        fs::create_dir_all(dir).map_err(|cause| Failure::writing(dir, &cause))?;
    }
    Destination::new(Some(path), false, records)?.stage(|out| out.write_all(&rule)).map(Some)
}

/// What Make obeys where it expects the name of a file.
const MAKE_KEYWORDS: [&[u8]; 7] =
    [b"define", b"export", b"include", b"override", b"private", b"undefine", b"unexport"];

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Target,
    Prerequisite,
}

fn rule<'p>(target: &Path, included: impl Iterator<Item = &'p Path>) -> Result<Vec<u8>, Failure> {
    let mut rule = word(target, Role::Target)?;
    rule.push(b':');
    for file in included.map(Path::as_os_str).collect::<BTreeSet<_>>() {
        rule.push(b' ');
        rule.extend(word(file.as_ref(), Role::Prerequisite)?);
    }
    rule.push(b'\n');
    Ok(rule)
}

/// `path` as one word that both Make and Ninja read back as it is.
fn word(path: &Path, role: Role) -> Result<Vec<u8>, Failure> {
    let bytes = path.as_os_str().as_encoded_bytes();
    match unreadable_part(bytes, role) {
        None if MAKE_KEYWORDS.contains(&bytes) => Ok([b"./", bytes].concat()),
        None => Ok(escape(bytes)),
        Some(part) => Err(Failure::Other(format!(
            "a depfile cannot name {path:?}, since Make or Ninja would misread its {part:?}\n\
             rename it, or reach it by a relative path or a symbolic link",
            part = String::from_utf8_lossy(part),
        ))),
    }
}

/// The first part of `path` for which Make and Ninja have no escape in common.
fn unreadable_part(path: &[u8], role: Role) -> Option<&[u8]> {
    (0..path.len()).find_map(|at| {
        let length = match path[at..] {
            // Make's assignments, recipes, order-only prerequisites and wildcards.
            [b'=' | b';' | b'|' | b'*' | b'?', ..] => 1,
            [b'[', ref rest @ ..] if rest.contains(&b']') => 1,
            // Make's pattern rules, home directories and members of archives.
            [b'%', ..] if role == Role::Target => 1,
            [b'~', ..] if at == 0 || path[..at] == *b"./" => 1,
            [b')'] => 1,
            // Ninja ends a word at these.
            [b'"' | b'&' | b'\'' | b'<' | b'>' | b'^' | b'`' | ..b' ' | 0x7f, ..] => 1,
            // The two count the backslashes differently.
            [b'\\', b'#' | b'$' | b':', ..] => 2,
            // These would run into what follows the word.
            [b'\\' | b' ' | b':'] => 1,
            _ => return None,
        };
        Some(&path[at..at + length])
    })
}

fn escape(path: &[u8]) -> Vec<u8> {
    let (mut word, mut backslashes) = (Vec::new(), 0);
    for &byte in path {
        match byte {
            b'$' => word.push(b'$'),
            // Backslashes are plain, but for those that lead up to an escape.
            b' ' | b'#' => word.extend(std::iter::repeat_n(b'\\', backslashes + 1)),
            b':' if !cfg!(windows) => word.push(b'\\'),
            _ => {}
        }
        word.push(byte);
        backslashes = if byte == b'\\' { backslashes + 1 } else { 0 };
    }
    word
}
