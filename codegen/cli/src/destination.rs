//! Standard output, or a file that is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use tdgen::records::Records;
use tempfile::NamedTempFile;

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
    ) -> Result<Staged, Failure> {
        let outcome = match self.path {
            None => buffered(io::stdout().lock(), content).map(|()| None),
            Some(path) if !can_be_replaced(path) => {
                let file = File::options().create(true).append(true).open(path);
                file.and_then(|file| buffered(file, content)).map(|()| None)
            }
            Some(path) => {
                self.draft(path.canonicalize().unwrap_or_else(|_| path.to_owned()), content)
            }
        };
        let name = self.path.unwrap_or("standard output".as_ref());
        outcome.map(Staged).map_err(|cause| Failure::writing(name, &cause))
    }

    fn draft(
        &self,
        path: PathBuf,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
        let dir = path.parent().unwrap_or(&path);
        let draft = tempfile::Builder::new().make_in(dir, |draft| File::create_new(draft))?;
        buffered(draft.as_file(), content)?;
        if let Ok(old) = fs::metadata(&path) {
            if self.only_if_changed && have_same_bytes(draft.path(), &path)? {
                return Ok(None);
            }
            draft.as_file().set_permissions(old.permissions())?;
        }
        Ok(Some((draft, path)))
    }
}

/// Output that is complete. It holds the draft and the file that it is to replace, if there is one.
#[must_use]
pub(crate) struct Staged(Option<(NamedTempFile, PathBuf)>);

impl Staged {
    pub(crate) fn commit(self) -> Result<(), Failure> {
        let Some((draft, path)) = self.0 else { return Ok(()) };
        draft.persist(&path).map(drop).map_err(|failure| Failure::writing(&path, &failure.error))
    }
}

/// A pipe, a device such as `/dev/stdout` and a link to nothing have to be written through.
fn can_be_replaced(path: &Path) -> bool {
    let is_stream =
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|dir| path.starts_with(dir));
    !is_stream && (path.is_file() || path.symlink_metadata().is_err())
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
