//! Standard output, or a file that is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;

use tdgen::records::Records;

use crate::failure::Failure;

pub(crate) struct Destination<'p> {
    path: Option<&'p Path>,
    only_if_changed: bool,
}

impl<'p> Destination<'p> {
    /// Refuses a file that `records` were read from.
    pub(crate) fn new(
        path: Option<&'p Path>,
        only_if_changed: bool,
        records: &Records,
    ) -> Result<Self, Failure> {
        if let Some(existing) =
            path.and_then(|path| path.canonicalize().ok()).filter(|path| path.is_file())
            && records
                .files()
                .any(|input| input.canonicalize().is_ok_and(|input| input == existing))
        {
            return Err(Failure::Other(format!(
                "{} is one of the inputs, so it is left alone",
                existing.display()
            )));
        }
        Ok(Destination { path, only_if_changed })
    }

    pub(crate) fn write(
        &self,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let outcome = match self.path {
            None => buffered(io::stdout().lock(), content),
            // A device or a pipe cannot be replaced.
            Some(path) if path.exists() && !path.is_file() => {
                File::create(path).and_then(|file| buffered(file, content))
            }
            Some(path) => {
                self.replace(&path.canonicalize().unwrap_or_else(|_| path.to_owned()), content)
            }
        };
        outcome.map_err(|cause| {
            Failure::writing(self.path.unwrap_or("standard output".as_ref()), &cause)
        })
    }

    fn replace(
        &self,
        path: &Path,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let dir = path.parent().unwrap_or(path);
        let draft = tempfile::Builder::new().make_in(dir, |draft| File::create_new(draft))?;
        buffered(draft.as_file(), content)?;
        if let Ok(old) = fs::metadata(path) {
            if self.only_if_changed && have_same_bytes(draft.path(), path)? {
                return Ok(());
            }
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    }
}

fn buffered(
    out: impl Write,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    content(&mut out)?;
    out.flush()
}

fn have_same_bytes(first: &Path, second: &Path) -> io::Result<bool> {
    let (mut first, mut second) =
        (BufReader::new(File::open(first)?), BufReader::new(File::open(second)?));
    loop {
        let (ours, theirs) = (first.fill_buf()?, second.fill_buf()?);
        let length = ours.len().min(theirs.len());
        if length == 0 || ours[..length] != theirs[..length] {
            return Ok(ours.is_empty() && theirs.is_empty());
        }
        first.consume(length);
        second.consume(length);
    }
}
