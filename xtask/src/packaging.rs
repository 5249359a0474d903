//! `cargo xtask packaging`: installs tdgen and follows the tutorial, outside the checkout, as a new
//! user would.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::cargo;
use crate::llvm::td_files;
use crate::process::{converse, succeed};
use crate::workspace::workspace_root;

/// Where tdgen comes from.
enum Source {
    /// The directory of each package, unpacked, by name.
    Packages(Vec<(String, PathBuf)>),
    /// The URL of a repository.
    Git(String),
}

/// A directory outside the checkout. All the builds in it share their dependencies.
struct Sandbox<'a> {
    dir: &'a Path,
}

/// What a `cargo build` did.
#[derive(PartialEq)]
enum Build {
    Idle,
    Compiled,
}

pub(crate) fn run() -> Result<()> {
    let dir = tempfile::tempdir()?;
    let sandbox = Sandbox { dir: dir.path() };
    for (name, source) in [("packages", sandbox.package()?), ("git", sandbox.commit()?)] {
        println!("From {name}:");
        let home = dir.path().join(format!("from-{name}"));
        fs::create_dir(&home)?;
        sandbox.follow_tutorial(&source, &home)?;
        sandbox.build_riscv(&source, &home)?;
        sandbox.install(&source, &home)?;
    }
    Ok(())
}

impl Sandbox<'_> {
    /// Makes and unpacks every package that is published.
    fn package(&self) -> Result<Source> {
        let root = workspace_root();
        let metadata =
            succeed(self.cargo(&root).args(["metadata", "--no-deps", "--format-version=1"]))?;
        let metadata: Value = serde_json::from_str(&metadata)?;
        let members = metadata["packages"].as_array().context("Cargo listed no packages")?;
        let published = Vec::from_iter(members.iter().filter(|member| member["publish"].is_null()));
        let names = published.iter().filter_map(|package| package["name"].as_str());
        let mut command = self.cargo(&root);
        command.args(["package", "--no-verify", "--allow-dirty"]);
        succeed(command.args(names.flat_map(|name| ["--package", name])))?;
        let unpacked = published.into_iter().map(|package| self.unpack(package));
        Ok(Source::Packages(unpacked.collect::<Result<_>>()?))
    }

    fn unpack(&self, package: &Value) -> Result<(String, PathBuf)> {
        let field = |key: &str| {
            package[key].as_str().with_context(|| format!("{} has no `{key}`", package["name"]))
        };
        for key in ["description", "license", "rust_version"] {
            field(key)?;
        }
        let stem = format!("{}-{}", field("name")?, field("version")?);
        let archive = format!("target/package/{stem}.crate");
        succeed(Command::new("tar").current_dir(self.dir).args(["-xzf", &archive]))?;
        let dir = self.dir.join(&stem);
        for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
            let text = fs::read(dir.join(licence)).ok();
            ensure!(
                text == Some(fs::read(workspace_root().join(licence))?),
                "{stem} lacks {licence}"
            );
        }
        Ok((field("name")?.to_owned(), dir))
    }

    /// Makes a repository of the checkout as it is now, committed or not.
    fn commit(&self) -> Result<Source> {
        let repository = self.dir.join("tdgen.git");
        let git = |arguments: &[&str]| {
            let mut git = Command::new("git");
            git.current_dir(workspace_root()).arg("--git-dir").arg(&repository);
            git.args(["-c", "user.name=xtask", "-c", "user.email=", "-c", "commit.gpgSign=false"]);
            succeed(git.args(arguments))
        };
        git(&["init", "--bare"])?;
        git(&["--work-tree=.", "add", "--all"])?;
        git(&["--work-tree=.", "commit", "--no-verify", "--message=Snapshot"])?;
        Ok(Source::Git(format!("file://{}", repository.display())))
    }

    fn install(&self, source: &Source, home: &Path) -> Result<()> {
        let mut install = self.cargo(home);
        install.args(["install", "--debug", "--root", "."]);
        match source {
            Source::Git(url) => install.args(["--git", url, "tdgen-cli"]),
            Source::Packages(packages) => {
                let cli = packages.iter().find(|(name, _)| name == "tdgen-cli");
                let (_, cli) = cli.context("tdgen-cli is not published")?;
                install.arg("--path").arg(cli).args(["--config", "tutorial/.cargo/config.toml"])
            }
        };
        succeed(&mut install)?;

        let mut tdgen = Command::new(home.join("bin/tdgen"));
        tdgen.args(["--gen-rust", "--out-dir", "out", "-I", "tutorial/isa", "tutorial/isa/Toy.td"]);
        succeed(tdgen.current_dir(home))?;
        let opcodes = fs::read_to_string(home.join("out/instructions.rs"))?;
        ensure!(opcodes.contains("pub const HALT"), "the installed tdgen left out an opcode");
        println!("  tdgen-cli installs, and generates the tutorial's tables");
        Ok(())
    }

    fn follow_tutorial(&self, source: &Source, home: &Path) -> Result<()> {
        let toy = self.start_crate(source, home, "tutorial", &["src/main.rs"], &[])?;
        let assemble = |line| -> Result<String> {
            let output = converse(self.cargo(&toy).args(["run", "--quiet"]), line)?;
            Ok(String::from_utf8([output.stdout, output.stderr].concat())?)
        };
        self.build(&toy)?;
        ensure!(self.build(&toy)? == Build::Idle, "a build with nothing changed did something");
        println!("  the tutorial's crate builds");
        let listing = assemble("li r1, 10")?;
        ensure!(listing == "[0a, 11]\n 0: li r1, 10\n", "the assembler printed:\n{listing}");

        fs::write(toy.join("isa/notes.txt"), "Nothing includes this.")?;
        ensure!(self.build(&toy)? == Build::Idle, "a file that is not included caused a build");

        let included = toy.join("isa/Instructions.td");
        fs::write(&included, fs::read_to_string(&included)?.replace("\"halt\"", "\"stop\""))?;
        ensure!(self.build(&toy)? == Build::Compiled, "editing an included file caused no build");
        let listing = assemble("stop")?;
        ensure!(listing.ends_with("0: stop\n"), "after an edit, the assembler printed:\n{listing}");
        ensure!(self.build(&toy)? == Build::Idle, "a second build after an edit did something");

        // The working directory is searched first. A file that is moved there keeps its old time.
        let shadow = toy.join("Instructions.td");
        fs::write(&shadow, fs::read_to_string(&included)?.replace("\"stop\"", "\"rest\""))?;
        fs::File::options().write(true).open(&shadow)?.set_modified(SystemTime::UNIX_EPOCH)?;
        let listing = assemble("rest")?;
        ensure!(listing.ends_with("0: rest\n"), "a shadowing file went unnoticed:\n{listing}");
        fs::write(toy.join("notes.txt"), "Nothing includes this.")?;
        ensure!(self.build(&toy)? == Build::Idle, "a build after shadowing did something");
        println!("  it is built again when an included file changes or is shadowed, and only then");
        Ok(())
    }

    fn build_riscv(&self, source: &Source, home: &Path) -> Result<()> {
        let code = ["src/lib.rs", "src/hooks.rs", "src/toolchain.rs"];
        let dir = self.start_crate(source, home, "riscv", &code, &["tdgen-mc"])?;
        let manifest = fs::read_to_string(dir.join("Cargo.toml"))?;
        fs::write(
            dir.join("Cargo.toml"),
            manifest + "\n[features]\ndefault = ['toolchain']\ntoolchain = []\n",
        )?;
        self.build(&dir)?;
        println!("  the RISC-V example's library builds");
        Ok(())
    }

    /// Runs `cargo new`, adds the dependencies and copies in the sources of an example.
    fn start_crate(
        &self,
        source: &Source,
        home: &Path,
        example: &str,
        code: &[&str],
        more_dependencies: &[&str],
    ) -> Result<PathBuf> {
        succeed(self.cargo(home).args(["new", "--vcs=none", example]))?;
        let dir = home.join(example);
        let add = |arguments: &[&str]| succeed(self.cargo(&dir).arg("add").args(arguments));
        let dependencies = [&["tdgen-runtime"], more_dependencies].concat();
        match source {
            Source::Git(url) => {
                dependencies.iter().try_for_each(|name| add(&["--git", url, name]).map(drop))?;
                add(&["--git", url, "--build", "tdgen"])?;
            }
            Source::Packages(packages) => {
                let patch = |(name, path): &(String, PathBuf)| format!("{name}.path = {path:?}\n");
                let patches = String::from_iter(packages.iter().map(patch));
                fs::create_dir(dir.join(".cargo"))?;
                fs::write(dir.join(".cargo/config.toml"), format!("[patch.crates-io]\n{patches}"))?;
                let version = env!("CARGO_PKG_VERSION");
                let manifest = fs::read_to_string(dir.join("Cargo.toml"))?;
                let line = |name: &&str| format!("{name} = '{version}'\n");
                let needs = String::from_iter(dependencies.iter().map(line))
                    + "[build-dependencies]\n"
                    + &line(&"tdgen");
                fs::write(dir.join("Cargo.toml"), manifest + &needs)?;
            }
        }
        fs::create_dir(dir.join("isa"))?;
        let original = workspace_root().join("examples").join(example);
        let rust = ["build.rs"].iter().chain(code).map(|file| original.join(file));
        for file in td_files(&original.join("isa"))?.into_iter().chain(rust) {
            fs::copy(&file, dir.join(file.strip_prefix(&original)?))?;
        }
        Ok(dir)
    }

    /// Builds the crate in `dir`. No warning may point into its code, generated or not.
    fn build(&self, dir: &Path) -> Result<Build> {
        let mut cargo = self.cargo(dir);
        let output = cargo.args(["build", cargo::LIST_ARTIFACTS]).output()?;
        let log = String::from_utf8_lossy(&output.stderr);
        let is_clean = output.status.success() && !log.contains("--> ");
        ensure!(is_clean, "{cargo:?} said:\n{log}");
        let artifacts = cargo::artifacts(&String::from_utf8(output.stdout)?);
        let is_idle = artifacts.iter().all(|artifact| artifact.fresh);
        Ok(if is_idle { Build::Idle } else { Build::Compiled })
    }

    /// Without debug information, a dependency is built alike for a build script and for a program.
    fn cargo(&self, dir: &Path) -> Command {
        let mut cargo = cargo::command(dir);
        cargo.env("CARGO_TARGET_DIR", self.dir.join("target"));
        cargo.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_INCREMENTAL", "0");
        cargo
    }
}
