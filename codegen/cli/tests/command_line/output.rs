//! What reaches the disk, beside other runs and on a crowded machine.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::Project;

const GENERATE: [&str; 4] = ["Toy.td", "--gen-rust", "--out-dir", "isa"];

fn files(project: &Project, dir: &str) -> BTreeMap<String, String> {
    let entries = fs::read_dir(project.path(dir)).unwrap().map(Result::unwrap);
    let names = entries.map(|entry| entry.file_name().into_string().unwrap());
    names.map(|name| (name.clone(), project.read(&format!("{dir}/{name}")))).collect()
}

#[test]
fn runs_into_one_directory_take_turns() {
    let project = Project::with_toy();
    let variants = [["--only", "."], ["--only", "HALT"], ["--tables", "registers"]];
    let command = |variant: &[&str; 2]| project.command(&[&GENERATE[..], variant].concat());
    let alone = variants.map(|variant| {
        assert!(command(&variant).status().unwrap().success());
        files(&project, "isa")
    });
    for _ in 0..30 {
        let runs = variants.map(|variant| command(&variant).spawn().unwrap());
        for output in runs.map(|run| run.wait_with_output().unwrap()) {
            assert!(output.status.success(), "{output:?}");
        }
        assert!(alone.contains(&files(&project, "isa")));
    }
}

#[test]
fn the_drafts_of_a_dead_run_are_removed() {
    let project = Project::with_toy();
    for arguments in [&GENERATE[..], &["Toy.td", "-o", "isa/records"]] {
        assert_eq!(project.run(arguments).status, 0);
        let before = files(&project, "isa");
        // The system ends a process that writes a larger file than it may.
        let mut dying = Command::new("prlimit");
        dying.args(["--fsize=100", "--core=0", env!("CARGO_BIN_EXE_tdgen")]).args(arguments);
        dying.args(if arguments == GENERATE { ["--only", "HALT"] } else { ["-D", "UNUSED"] });
        assert_eq!(dying.current_dir(&project.0).status().unwrap().code(), None);
        assert_eq!(files(&project, "isa").len(), before.len() + 1);

        assert_eq!(project.run(arguments).status, 0);
        assert_eq!(files(&project, "isa"), before);
    }
}

#[test]
fn links_and_modes_are_kept() {
    let project = Project::with_toy();
    fs::create_dir(project.path("isa")).unwrap();
    for (arguments, file) in [
        (&GENERATE[..], "isa/instructions.rs"),
        (&["Toy.td", "--dump-target", "-o", "isa/model.json"], "isa/model.json"),
    ] {
        _ = fs::remove_file(project.path("real"));
        symlink("../real", project.path(file)).unwrap();
        assert_eq!(project.run(arguments).status, 0);
        let first = project.read("real");

        fs::set_permissions(project.path("real"), Permissions::from_mode(0o440)).unwrap();
        assert_eq!(project.run(&[arguments, &["--only", "HALT"]].concat()).status, 0);
        assert!(project.path(file).is_symlink());
        assert_ne!(project.read("real"), first);
        assert_eq!(project.path("real").metadata().unwrap().mode() & 0o777, 0o440);
    }
}

#[test]
fn one_thread_is_enough() {
    const NOBODY: u32 = 65534;
    let project = Project::with_toy();
    project.write("big.td", "foreach i = !range(20000) in def Record # i { int N = i; }");
    // The limit does not bind root, and another user may not be able to reach the build directory.
    let is_root = project.path("Toy.td").metadata().unwrap().uid() == 0;
    let mut install = Command::new("install");
    assert!(
        install.arg(env!("CARGO_BIN_EXE_tdgen")).arg(project.0.path()).status().unwrap().success()
    );
    fs::set_permissions(&project.0, Permissions::from_mode(0o777)).unwrap();
    let on_one_thread = |arguments: &[&str]| {
        let mut command = Command::new("prlimit");
        if is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        command.current_dir(&project.0).args(["--nproc=1", "./tdgen"]).args(arguments);
        let output = command.output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments:?}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    };

    for arguments in [&["big.td"][..], &["big.td", "--dump-json"], &["Toy.td", "--dump-target"]] {
        assert!(on_one_thread(arguments) == project.run(arguments).stdout, "{arguments:?}");
    }
    on_one_thread(&["Toy.td", "--gen-rust", "--out-dir", "alone"]);
    project.run(&GENERATE);
    assert_eq!(files(&project, "alone"), files(&project, "isa"));
}
