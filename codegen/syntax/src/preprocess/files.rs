//! Finding and reading files.

use std::collections::HashMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Options, Result, Root};
use crate::source::File;
use crate::{Diagnostic, Severity, Sources, Span, limits};

/// More than all but the largest files need.
const KEPT_BUFFER_BYTES: usize = 1 << 20;

/// Keeps files in place, so that tokens can borrow their text while more are being read.
pub(crate) type Shelf = typed_arena::Arena<Arc<File>>;

/// A file that is about to be scanned, with the span offset of its first byte.
#[derive(Clone, Copy)]
pub(super) struct Visit<'s> {
    pub file: &'s File,
    pub base: u32,
}

/// What is kept of a pass over the input. No file is read twice, since it may be a pipe.
pub(crate) struct Files<'o> {
    pub(super) options: &'o Options,
    root: Root<'o>,
    root_file: Option<Arc<File>>,
    epilogue: Option<Arc<File>>,
    /// By the name that `include` gave.
    found: HashMap<String, Arc<File>>,
    /// Reused, as fresh memory costs more than reading does.
    buffer: Vec<u8>,
    pub sources: Sources,
    pub warnings: Vec<Diagnostic>,
}

impl<'o> Files<'o> {
    pub(crate) fn new(root: Root<'o>, options: &'o Options) -> Self {
        Self {
            options,
            root,
            root_file: None,
            epilogue: None,
            found: HashMap::new(),
            buffer: Vec::new(),
            sources: Sources::default(),
            warnings: Vec::new(),
        }
    }

    /// Starts a pass.
    pub(super) fn open_root<'s>(&mut self, shelf: &'s Shelf) -> Result<Visit<'s>> {
        self.sources.forget_inclusions();
        self.warnings.clear();
        let file = match (self.root_file.take(), self.root) {
            (Some(file), _) => file,
            (None, Root::File(path)) => Arc::new(self.read(path, None)?),
            (None, Root::Memory { name, bytes }) => Arc::new(File::decode(name.into(), bytes)),
        };
        self.root_file = Some(Arc::clone(&file));
        self.visit(shelf.alloc(file), None)
    }

    pub(super) fn open_epilogue<'s>(&mut self, shelf: &'s Shelf) -> Result<Option<Visit<'s>>> {
        let file = match (self.epilogue.take(), &self.options.epilogue) {
            (Some(file), _) => file,
            (None, Some(path)) => Arc::new(self.read(path, None)?),
            (None, None) => return Ok(None),
        };
        self.epilogue = Some(Arc::clone(&file));
        self.visit(shelf.alloc(file), None).map(Some)
    }

    pub(super) fn open_include<'s>(
        &mut self,
        name: &str,
        at: Span,
        from: &Path,
        shelf: &'s Shelf,
    ) -> Result<Visit<'s>> {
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
        self.visit(shelf.alloc(file), Some(at))
    }

    fn find(&mut self, name: &str, at: Span, from: &Path) -> Result<File> {
        let in_dirs = self.options.include_dirs.iter().map(|dir| dir.join(name));
        for path in std::iter::once(PathBuf::from(name)).chain(in_dirs) {
            if path.metadata().is_ok_and(|found| !found.is_dir()) {
                return self.read(&path, Some(at));
            }
            self.sources.note_absent(path);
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
        read_bounded(path, &mut self.buffer).map_err(|cause| {
            Diagnostic::new(Severity::Error, at, format!("cannot read {}: {cause}", path.display()))
        })?;
        self.sources.note_read(path);
        let file = File::decode(path.to_owned(), &self.buffer);
        self.buffer.clear();
        self.buffer.shrink_to(KEPT_BUFFER_BYTES);
        Ok(file)
    }

    fn visit<'s>(&mut self, file: &'s Arc<File>, at: Option<Span>) -> Result<Visit<'s>> {
        if self.sources.size() + file.text.len() > limits::SOURCE_BYTES {
            let message = format!("the input is larger than {} MiB", limits::SOURCE_BYTES >> 20);
            return Err(Diagnostic::new(Severity::Error, at, message));
        }
        let base = self.sources.include(Arc::clone(file), at);
        Ok(Visit { file, base })
    }
}

/// Appends to `bytes`, but no more than it takes to see that a file is too large.
fn read_bounded(path: &Path, bytes: &mut Vec<u8>) -> io::Result<()> {
    let file = std::fs::File::open(path)?;
    let most = limits::SOURCE_BYTES as u64 + 4;
    bytes.reserve(file.metadata()?.len().min(most) as usize);
    file.take(most).read_to_end(bytes).map(drop)
}
