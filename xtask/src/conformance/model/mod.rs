//! `--dump-target` against the C++ tables that LLVM's generators write.

mod asm_matcher;
mod comparison;
mod cpp;
mod instr_info;
mod match_classes;
mod register_info;
mod searchable;
mod subtarget;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

use self::comparison::Comparison;
use super::args::Args;
use super::tally::{Tally, Verdict};
use crate::cargo::{self, Profile};
use crate::llvm::{self, Input};
use crate::process;
use crate::workspace::workspace_root;

struct Generator {
    option: &'static str,
    check: fn(&mut Comparison<'_>, &str) -> Result<()>,
    /// If LLVM may refuse a sound target: how to tell that we have no such table either, and what
    /// to call it.
    absence: Option<(IsAbsent, &'static str)>,
}

type IsAbsent = fn(&Comparison<'_>) -> bool;

#[rustfmt::skip]
const GENERATORS: &[Generator] = &[
    Generator { option: "-gen-instr-info", check: instr_info::check, absence: None },
    Generator { option: "-gen-register-info", check: register_info::check, absence: None },
    Generator { option: "-gen-subtarget", check: subtarget::check, absence: None },
    Generator { option: "-gen-asm-matcher", check: asm_matcher::check, absence: Some((asm_matcher::is_absent, "targets for which neither has a matcher")) },
    Generator { option: "-gen-searchable-tables", check: searchable::check, absence: Some((searchable::is_absent, "targets for which neither has searchable tables")) },
];

/// What LLVM reads, and what tdgen reads that must give the same model.
struct Case {
    theirs: Input,
    ours: Vec<Input>,
}

pub(super) fn targets(args: &Args) -> Result<Tally> {
    let case = |input: Input| Case { ours: vec![input.clone()], theirs: input };
    let cases = args.targets()?.into_iter().map(case).collect();
    check(args, &args.llvm.source_program("llvm-tblgen")?, cases)
}

/// LLVM reads our definitions with its own `Target.td` in place of ours. tdgen reads them both ways.
pub(super) fn own(args: &Args) -> Result<Tally> {
    let root = workspace_root();
    let tests = root.join("codegen/model/tests");
    let swap = Swap::new(args)?;
    let input = |file: &Path| {
        let mut input = llvm::tree_input(&root, file);
        input.include_dirs.push(root.join("defs"));
        input
    };

    let mut cases = Vec::new();
    let test_targets =
        llvm::td_files(&tests.join("targets"))?.into_iter().map(|file| (file, "GPR"));
    let roots = [("defs/amdgpu/AMDGPU.td", "SReg_64"), ("examples/riscv/isa/RISCV.td", "GPR")];
    for (file, pointers) in test_targets.chain(roots.map(|(file, class)| (root.join(file), class)))
    {
        let theirs = swap.apply(&input(&file), pointers)?;
        cases.push(Case { ours: vec![input(&file), theirs.clone()], theirs });
    }
    let mut llvm_only = llvm::td_files(&tests.join("llvm"))?;
    llvm_only.extend(llvm::td_files(&root.join("tests/cases/llvm-prelude"))?);
    // `RegisterByHwMode` is newer than LLVM 22.
    llvm_only.retain(|file| !file.ends_with("register-by-hw-mode.td"));
    for file in llvm_only {
        let theirs = swap.apply(&input(&file), "GPR")?;
        cases.push(Case { ours: vec![theirs.clone()], theirs });
    }
    check(args, &args.llvm.program("llvm-tblgen")?, cases)
}

/// A directory whose `tdgen/Target.td` and `tdgen/SearchableTable.td` are LLVM's.
struct Swap {
    dir: TempDir,
    llvm_includes: PathBuf,
}

impl Swap {
    fn new(args: &Args) -> Result<Self> {
        let dir = tempfile::tempdir()?;
        let prelude = dir.path().join("tdgen");
        fs::create_dir(&prelude)?;
        for (name, llvm_dir) in [("Target.td", "Target"), ("SearchableTable.td", "TableGen")] {
            fs::write(prelude.join(name), format!("include \"llvm/{llvm_dir}/{name}\"\n"))?;
        }
        fs::write(prelude.join("HwModes.td"), "")?;
        Ok(Swap { dir, llvm_includes: args.llvm.installed_includes()? })
    }

    /// LLVM's own opcodes need a register class for their pointers.
    fn apply(&self, input: &Input, pointer_class: &str) -> Result<Input> {
        const REMAP: &str = "RemapAllTargetPseudoPointerOperands";
        let file = input.root.file_name().context("a root is no file")?.to_string_lossy();
        let root = self.dir.path().join(input.name.replace(['/', '\\'], "-"));
        let remap = match fs::read_to_string(&input.root)?.contains(REMAP) {
            true => String::new(),
            false => format!("defm : {REMAP}<{pointer_class}>;"),
        };
        fs::write(&root, format!("include \"{file}\"\n{remap}\n"))?;
        let first = [self.dir.path().to_owned(), self.llvm_includes.clone()];
        Ok(Input {
            name: format!("{} with LLVM's Target.td", input.name),
            root,
            include_dirs: [&first[..], &input.include_dirs].concat(),
            macros: input.macros.clone(),
        })
    }
}

fn check(args: &Args, tblgen: &Path, mut cases: Vec<Case>) -> Result<Tally> {
    let tdgen = cargo::binary("tdgen-cli", "tdgen", Profile::Dev)?;
    cases.retain(|case| args.wants(&case.theirs.name));
    Tally::of_each(&cases, |case| compare(&tdgen, tblgen, case))
}

fn compare(tdgen: &Path, tblgen: &Path, case: &Case) -> Result<Vec<Verdict>> {
    let tables = GENERATORS.iter().map(|generator| run(tblgen, &case.theirs, generator.option));
    let tables = tables.collect::<Result<Vec<_>>>()?;

    let mut verdicts = Vec::new();
    for input in &case.ours {
        let json = run(tdgen, input, "--dump-target")?.map_err(anyhow::Error::msg);
        let json = json.with_context(|| format!("tdgen refuses {}", input.name))?;
        let mut comparison = Comparison::new(&input.name, &json)?;
        for (generator, table) in GENERATORS.iter().zip(&tables) {
            match (table, generator.absence) {
                (Ok(text), _) => (generator.check)(&mut comparison, text)
                    .with_context(|| format!("in {} of {}", generator.option, input.name))?,
                (Err(_), Some((is_absent, words))) if is_absent(&comparison) => {
                    println!("  {} has no {}", input.name, generator.option);
                    verdicts.push(Verdict::Excused(words));
                }
                (Err(errors), _) => comparison.differs(format!("only LLVM refuses it\n{errors}")),
            }
        }
        verdicts.append(&mut comparison.verdicts);
    }
    Ok(verdicts)
}

/// What a program prints, or else its errors.
fn run(program: &Path, input: &Input, action: &str) -> Result<Result<String, String>> {
    let output = process::limited(&input.command(program, action)).output()?;
    Ok(if output.status.success() {
        Ok(String::from_utf8(output.stdout)?)
    } else {
        Err(String::from_utf8_lossy(&output.stderr).into_owned())
    })
}
