//! Replacing a file whole or not at all.

use std::{
    fs::{self, File},
    hash::{BuildHasher, RandomState},
    io::{self, BufRead, BufReader, Seek, Write},
    path::{Path, PathBuf},
};

use fs4::FileExt;

const PREFIX: &str = ".tdgen-";
const SUFFIX: &str = ".draft";

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The next contents of a file, which stays as it was until the [`commit`](Self::commit).
///
/// The file keeps its permissions, and a symbolic link to it stays a link. A draft that is dropped
/// is removed. So is that of a process that was killed, by the next draft in its directory.
#[derive(Debug)]
#[must_use]
pub struct Draft {
    /// Locked while it is open, which tells it from the draft of a dead process.
    file: File,
    path: PathBuf,
    destination: PathBuf,
}

impl Draft {
    /// Starts an empty draft of the file at `path`, which need not exist.
    ///
    /// # Errors
    /// If something other than a regular file is there, or its directory cannot be written.
    pub fn new(path: impl AsRef<Path>) -> io::Result<Self> {
        let destination = follow_links(path.as_ref())?;
        let old = fs::metadata(&destination).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        }
        remove_dead_drafts(&destination);
        let (file, path) = create_locked(directory_of(&destination))?;
        let draft = Self { file, path, destination };
        old.map_or(Ok(()), |old| draft.file.set_permissions(old.permissions()))?;
        Ok(draft)
    }

    /// Whether the file already holds the bytes that were written. Call it after the last write.
    ///
    /// # Errors
    /// If either cannot be read.
    pub fn changes_nothing(&mut self) -> io::Result<bool> {
        let old = match File::open(&self.destination) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
            old => old?,
        };
        self.file.rewind()?;
        let (mut old, mut new) = (BufReader::new(old), BufReader::new(&self.file));
        loop {
            let (theirs, ours) = (old.fill_buf()?, new.fill_buf()?);
            let length = ours.len().min(theirs.len());
            if length == 0 || ours[..length] != theirs[..length] {
                return Ok(ours.is_empty() && theirs.is_empty());
            }
            old.consume(length);
            new.consume(length);
        }
    }

    /// Puts the draft in the place of the file.
    ///
    /// # Errors
    /// If the system refuses. The file is then as it was.
    pub fn commit(self) -> io::Result<()> {
        fs::rename(&self.path, &self.destination)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // After a commit there is nothing to remove.
        _ = fs::remove_file(&self.path);
    }
}

fn create_locked(dir: &Path) -> io::Result<(File, PathBuf)> {
    loop {
        let random = RandomState::new().hash_one(());
        let path = dir.join(format!("{PREFIX}{random:016x}{SUFFIX}"));
        let file = File::create_new(&path)?;
        // On a file system without locks, no one can take the draft for a dead one either.
        _ = FileExt::lock(&file);
        // Until it was locked, another process was free to remove it.
        if path.try_exists()? {
            return Ok((file, path));
        }
    }
}

/// Removes the drafts that no process holds from where those of `file` go, as far as it may.
pub fn remove_dead_drafts(file: &Path) {
    let entries = follow_links(file).and_then(|file| fs::read_dir(directory_of(&file)));
    for entry in entries.into_iter().flatten().flatten() {
        if entry
            .file_name()
            .to_str()
            .is_some_and(|it| it.starts_with(PREFIX) && it.ends_with(SUFFIX))
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::open(entry.path())
            && FileExt::try_lock(&draft).is_ok()
        {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// Whether a [`Draft`] can take the place of what is at `path`. A pipe, or a device such as
/// `/dev/stdout`, has to be written through.
pub fn can_be_replaced(path: &Path) -> bool {
    let is_stream =
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|dir| path.starts_with(dir));
    !is_stream && (path.is_file() || !path.exists())
}

/// Where `path` leads. Unlike `canonicalize`, this follows a link to a file that is not there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MOST_LINKS {
        match fs::read_link(&path) {
            Ok(next) => path = directory_of(&path).join(next),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

fn directory_of(file: &Path) -> &Path {
    file.parent().filter(|dir| !dir.as_os_str().is_empty()).unwrap_or(".".as_ref())
}
