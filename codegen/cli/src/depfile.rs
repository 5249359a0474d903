//! The rule that tells Make or Ninja what an output depends on.

use std::collections::BTreeSet;
use std::path::Path;

use tdgen::records::Records;

use crate::destination::{Destination, Staged};
use crate::failure::Failure;

pub(crate) fn stage<'p>(
    path: &Path,
    target: &Path,
    included: impl Iterator<Item = &'p Path>,
    records: &Records,
) -> Result<Staged, Failure> {
    let mut rule = escape(target)?;
    rule.push(b':');
    for file in included.map(Path::as_os_str).collect::<BTreeSet<_>>() {
        rule.push(b' ');
        rule.extend(escape(file.as_ref())?);
    }
    rule.push(b'\n');
    Destination::new(Some(path), false, records)?.stage(|out| out.write_all(&rule))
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
