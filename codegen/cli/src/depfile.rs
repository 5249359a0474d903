//! The rule that tells Make or Ninja what an output depends on.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use tdgen::records::Records;

use crate::destination::{Destination, Staged};
use crate::failure::Failure;
use crate::options::{Action, Options};

/// The depfile, if one is asked for.
pub(crate) fn stage(options: &Options, records: &Records) -> Result<Option<Staged>, Failure> {
    let Some((path, target)) = options.depfile() else { return Ok(None) };
    // The depfile may be meant to lie among the tables.
    if let Action::GenRust { dir } = options.action() {
        fs::create_dir_all(dir).map_err(|cause| Failure::writing(dir, &cause))?;
    }
    let included = records.files().skip(usize::from(options.root().is_some()));
    let rule = rule(&target, included)?;
    Destination::new(Some(path), false, records)?.stage(|out| out.write_all(&rule)).map(Some)
}

fn rule<'p>(target: &Path, included: impl Iterator<Item = &'p Path>) -> Result<Vec<u8>, Failure> {
    let mut rule = escape(target)?;
    rule.push(b':');
    for file in included.map(Path::as_os_str).collect::<BTreeSet<_>>() {
        rule.push(b' ');
        rule.extend(escape(file.as_ref())?);
    }
    rule.push(b'\n');
    Ok(rule)
}

/// `path` as one word that both Make and Ninja read back as it is.
fn escape(path: &Path) -> Result<Vec<u8>, Failure> {
    let (mut word, mut backslashes) = (Vec::new(), 0);
    for &byte in path.as_os_str().as_encoded_bytes() {
        match byte {
            b'\n' | b'\r' | b'\t' => {
                return Err(Failure::Other(format!("a depfile cannot name {path:?}")));
            }
            b'$' => word.push(b'$'),
            // Backslashes are plain, but for those that lead up to an escape.
            b' ' | b'#' => word.extend(std::iter::repeat_n(b'\\', backslashes + 1)),
            b':' if !cfg!(windows) => word.extend(std::iter::repeat_n(b'\\', backslashes + 1)),
            _ => {}
        }
        word.push(byte);
        backslashes = if byte == b'\\' { backslashes + 1 } else { 0 };
    }
    Ok(word)
}
