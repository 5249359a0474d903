//! Standard output, or a file that is replaced whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use tdgen::records::Records;
use tdgen_files::{Draft, can_be_replaced};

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
        self.stage(content)?.commit()
    }

    /// Does all that is likely to fail, and leaves a regular file as it was until the commit.
    pub(crate) fn stage(
        &self,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Staged<'p>, Failure> {
        let outcome = match self.path {
            None => buffered(io::stdout().lock(), content).map(|()| None),
            Some(path) if !can_be_replaced(path) => {
                let file = File::options().create(true).append(true).open(path);
                file.and_then(|file| buffered(file, content)).map(|()| None)
            }
            Some(path) => self.draft(path, content),
        };
        let name = self.path.unwrap_or("standard output".as_ref());
        outcome.map(|draft| Staged { draft, name }).map_err(|cause| Failure::writing(name, &cause))
    }

    fn draft(
        &self,
        path: &Path,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Option<Draft>> {
        let mut draft = Draft::new(path)?;
        buffered(&mut draft, content)?;
        let is_needless = self.only_if_changed && draft.changes_nothing()?;
        Ok((!is_needless).then_some(draft))
    }
}

/// Output that is complete, though it may have yet to replace a file.
#[must_use]
pub(crate) struct Staged<'p> {
    draft: Option<Draft>,
    name: &'p Path,
}

impl Staged<'_> {
    pub(crate) fn commit(self) -> Result<(), Failure> {
        let outcome = self.draft.map_or(Ok(()), Draft::commit);
        outcome.map_err(|cause| Failure::writing(self.name, &cause))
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
