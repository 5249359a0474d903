//! Bringing the files of a directory up to date.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use fs4::FileExt;

use tdgen_files::{Draft, remove_dead_drafts};

use super::MARK;
use crate::Error;

/// What is to become of one file.
pub(super) struct Goal {
    pub(super) path: PathBuf,
    pub(super) contents: Contents,
}

pub(super) enum Contents {
    /// The file holds this, and is not touched if it does already.
    Text(String),
    /// The file holds this, and is written in any case.
    FreshText(String),
    /// There is no file, unless it is someone else's.
    Absent,
}

impl Goal {
    /// Whether the file is as it should be. Fails if it is not, and is not tdgen's to replace.
    pub(super) fn is_met(&self) -> Result<bool, Error> {
        let old = match fs::read(&self.path) {
            Ok(old) => String::from_utf8_lossy(&old).into_owned(),
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            Err(error) => return Err(failed_at(&self.path)(error)),
        };
        let old = old.trim_start_matches('\u{feff}');
        let is_ours = old.starts_with(MARK);
        match &self.contents {
            Contents::Absent => Ok(!is_ours),
            _ if !is_ours && !old.is_empty() => Err(Error::NotGenerated(self.path.clone())),
            // By lines, since Git may have checked the file out with CRLF.
            Contents::Text(text) => Ok(text.lines().eq(old.lines())),
            Contents::FreshText(_) => Ok(false),
        }
    }

    fn draft(&self) -> io::Result<Option<Draft>> {
        let (Contents::Text(text) | Contents::FreshText(text)) = &self.contents else {
            return Ok(None);
        };
        let mut draft = Draft::new(&self.path)?;
        draft.write_all(text.as_bytes())?;
        Ok(Some(draft))
    }
}

/// Meets `goals`, which are in `dir`, in their order. No file changes until all are drafted.
pub(super) fn update(dir: &Path, goals: &[Goal]) -> Result<(), Error> {
    let _turn = wait_for_turn(dir).map_err(failed_at(dir))?;
    let mut changes = Vec::new();
    for goal in goals {
        match goal.is_met()? {
            true => remove_dead_drafts(&goal.path),
            false => changes.push((&goal.path, goal.draft().map_err(failed_at(&goal.path))?)),
        }
    }
    changes.into_iter().try_for_each(|(path, draft)| {
        draft.map_or_else(|| fs::remove_file(path), Draft::commit).map_err(failed_at(path))
    })
}

/// Makes `dir`, and keeps other runs out of it until the result is dropped or the process dies.
fn wait_for_turn(dir: &Path) -> io::Result<File> {
    fs::create_dir_all(dir)?;
    // Windows cannot lock a directory.
    let lock = match cfg!(windows) {
        true => {
            File::options().create(true).write(true).truncate(false).open(dir.join(".tdgen-lock"))
        }
        false => File::open(dir.join(".")),
    }?;
    FileExt::lock(&lock)?;
    Ok(lock)
}

fn failed_at(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Output { path: path.to_owned(), cause }
}
