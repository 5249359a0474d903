//! Where LLVM's programs and files are.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tdgen::Config;
use walkdir::WalkDir;

use crate::process;
use crate::workspace::workspace_root;

#[derive(clap::Args, Clone)]
pub(crate) struct Llvm {
    /// An LLVM 21.1.8 source tree, for the checks that read LLVM's own definitions and tests
    #[arg(long = "llvm-src", value_name = "DIR")]
    pub source: Option<PathBuf>,

    /// The programs of LLVM 22 [default: those on PATH that end in -22]
    #[arg(long = "llvm-bin", value_name = "DIR")]
    programs: Option<PathBuf>,

    /// The programs of the same version as --llvm-src [default: those on PATH that end in -21]
    #[arg(long = "llvm-src-bin", value_name = "DIR")]
    source_programs: Option<PathBuf>,
}

/// Bindings that give any of LLVM's targets all its engines.
pub(crate) fn bindings() -> PathBuf {
    workspace_root().join("xtask/src/conformance/compiled/bindings.td")
}

/// A root file, and what it takes to read it.
#[derive(Clone)]
pub(crate) struct Input {
    /// What reports call it.
    pub name: String,
    pub root: PathBuf,
    pub include_dirs: Vec<PathBuf>,
    pub macros: Vec<String>,
}

/// The error for a program or a tree that is not on this machine. It says how to supply it.
#[derive(Debug)]
pub(crate) struct Missing(pub String);

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Input {
    /// A file of this repository, which includes from its own directory.
    pub(crate) fn own(file: &str) -> Self {
        let root = workspace_root().join(file);
        let include_dirs = Vec::from_iter(root.parent().map(Path::to_owned));
        Input { name: file.to_owned(), root, include_dirs, macros: Vec::new() }
    }

    /// The library's way to read this.
    pub(crate) fn config(&self) -> Config {
        let config = self.include_dirs.iter().fold(Config::new(&self.root), Config::include_dir);
        self.macros.iter().fold(config, Config::define)
    }

    /// A command that has `program`, which is `tdgen` or `llvm-tblgen`, do `action` on this.
    pub(crate) fn command(&self, program: &Path, action: &str) -> Command {
        let mut command = Command::new(program);
        command.arg(action).arg(&self.root).arg("--no-warn-on-unused-template-args");
        for dir in &self.include_dirs {
            command.arg("-I").arg(dir);
        }
        command.args(self.macros.iter().map(|name| format!("-D{name}")));
        command
    }
}

impl Llvm {
    /// A program of LLVM 22, such as `llvm-tblgen`.
    pub(crate) fn program(&self, name: &str) -> Result<PathBuf> {
        find(name, self.programs.as_deref(), 22, "--llvm-bin")
    }

    /// A program of the version that the source tree has.
    pub(crate) fn source_program(&self, name: &str) -> Result<PathBuf> {
        find(name, self.source_programs.as_deref(), 21, "--llvm-src-bin")
    }

    /// A program of LLVM 22 or, failing that, of the source tree's version.
    pub(crate) fn either_program(&self, name: &str) -> Result<PathBuf> {
        self.program(name).or_else(|missing| self.source_program(name).or(Err(missing)))
    }

    /// Where LLVM 22 and MLIR have installed their `.td` files.
    pub(crate) fn installed_includes(&self) -> Result<PathBuf> {
        let mut config = Command::new(self.program("llvm-config")?);
        Ok(process::succeed(config.arg("--includedir"))?.trim().into())
    }

    pub(crate) fn source(&self) -> Result<&Path> {
        self.source.as_deref().context(Missing("it needs --llvm-src DIR".to_owned()))
    }

    /// The target whose directory is called `name`.
    pub(crate) fn target(&self, name: &str) -> Result<Input> {
        let target = self.targets()?.into_iter().find(|target| target.name == name);
        target.with_context(|| format!("the source tree has no target {name}"))
    }

    /// Every target in the source tree, named as its directory is.
    pub(crate) fn targets(&self) -> Result<Vec<Input>> {
        let llvm = self.source()?.join("llvm");
        let is_root = |root: &PathBuf| {
            let dir = root.parent().and_then(Path::file_name);
            root.file_stem() == dir || root.ends_with("PowerPC/PPC.td")
        };
        let target = |root: PathBuf| {
            let dir = root.parent()?.to_owned();
            let name = dir.file_name()?.to_string_lossy().into_owned();
            Some(Input {
                name,
                root,
                include_dirs: vec![llvm.join("include"), dir],
                macros: Vec::new(),
            })
        };
        Ok(td_files(&llvm.join("lib/Target"))?
            .into_iter()
            .filter(is_root)
            .filter_map(target)
            .collect())
    }
}

fn find(name: &str, dir: Option<&Path>, version: u32, option: &str) -> Result<PathBuf> {
    let program = dir.map_or_else(|| format!("{name}-{version}").into(), |dir| dir.join(name));
    Command::new(&program).arg("--version").output().with_context(|| {
        let program = program.display();
        Missing(format!("cannot run {program}: install LLVM {version}, or give {option} DIR"))
    })?;
    Ok(program)
}

/// The `.td` files under `dir`, in order.
pub(crate) fn td_files(dir: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(dir).follow_links(true).sort_by_file_name() {
        files.extend(
            Some(entry?.into_path()).filter(|path| path.extension().is_some_and(|end| end == "td")),
        );
    }
    ensure!(!files.is_empty(), "there are no .td files in {}", dir.display());
    Ok(files)
}

/// `root` as a file of the tree at `tree`, which may include from any directory above it and from
/// the `include` of each project.
pub(crate) fn tree_input(tree: &Path, root: &Path) -> Input {
    let above = root.ancestors().skip(1).take_while(|dir| dir.starts_with(tree));
    let above = above.flat_map(|dir| [dir.to_owned(), dir.join("include")]);
    let projects = ["llvm", "mlir", "clang"].map(|project| tree.join(project).join("include"));
    Input {
        name: root.strip_prefix(tree).unwrap_or(root).display().to_string(),
        root: root.to_owned(),
        include_dirs: above.chain(projects).filter(|dir| dir.is_dir()).collect(),
        macros: Vec::new(),
    }
}
