//! Finding and reading files.

use std::collections::HashMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Options, Result, Root};
use crate::source::File;
use crate::{Diagnostic, Severity, Sources, Span, limits};

/// A file that is about to be scanned, with the span offset of its first byte.
pub(super) struct Visit {
    pub file: Arc<File>,
    pub base: u32,
}

pub(super) struct Files<'o> {
    options: &'o Options,
    /// By the name that `include` gave.
    found: HashMap<String, Arc<File>>,
    pub sources: Sources,
}

impl<'o> Files<'o> {
    pub(super) fn new(options: &'o Options) -> Self {
        Self { options, found: HashMap::new(), sources: Sources::default() }
    }

    pub(super) fn open_root(&mut self, root: Root<'_>) -> Result<Visit> {
        let file = match root {
            Root::File(path) => self.read(path, None)?,
            Root::Memory { name, bytes } => File::decode(name.into(), bytes),
        };
        self.visit(Arc::new(file), None)
    }

    pub(super) fn open_include(&mut self, name: &str, at: Span, from: &Path) -> Result<Visit> {
        if self.sources.inclusion_count() > limits::INCLUDES {
            return Err(Diagnostic::error(at, format!("more than {} includes", limits::INCLUDES)));
        }
        let file = match self.found.get(name) {
            Some(file) => Arc::clone(file),
            None => {
                let file = Arc::new(self.find(name, at, from)?);
                self.found.insert(name.to_owned(), Arc::clone(&file));
                file
            }
        };
        self.visit(file, Some(at))
    }

    fn find(&mut self, name: &str, at: Span, from: &Path) -> Result<File> {
        let in_dirs = self.options.include_dirs.iter().map(|dir| dir.join(name));
        let mut candidates = std::iter::once(PathBuf::from(name)).chain(in_dirs);
        if let Some(path) = candidates.find(|path| path.exists() && !path.is_dir()) {
            return self.read(&path, Some(at));
        }
        if let Some((_, text)) = self.options.built_in.iter().find(|(known, _)| *known == name) {
            return Ok(File::decode(name.into(), text.as_bytes()));
        }
        let error = Diagnostic::error(at, format!("cannot find the file `{name}`"));
        Err(match from.parent().filter(|dir| dir.join(name).is_file()) {
            Some(dir) => error.help(format!("add `{}` to the include directories", dir.display())),
            None => error.help("it is in neither the working directory nor an include directory"),
        })
    }

    fn read(&mut self, path: &Path, at: Option<Span>) -> Result<File> {
        let bytes = read_bounded(path).map_err(|cause| {
            Diagnostic::new(Severity::Error, at, format!("cannot read {}: {cause}", path.display()))
        })?;
        self.sources.note_read(path);
        Ok(File::decode(path.to_owned(), &bytes))
    }

    fn visit(&mut self, file: Arc<File>, at: Option<Span>) -> Result<Visit> {
        if self.sources.size() + file.text.len() > limits::SOURCE_BYTES {
            let message = format!("the input is larger than {} MiB", limits::SOURCE_BYTES >> 20);
            return Err(Diagnostic::new(Severity::Error, at, message));
        }
        let base = self.sources.include(Arc::clone(&file), at);
        Ok(Visit { file, base })
    }
}

/// Reads no more than it takes to see that a file is too large.
fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let file = std::fs::File::open(path)?;
    let most = limits::SOURCE_BYTES as u64 + 4;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
