//! The `tdgen` binary, as build files run it.

#[cfg(unix)]
mod build_tools;
mod mc;
#[cfg(unix)]
mod output;

use std::fs;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::SystemTime;

use tempfile::TempDir;

/// A directory with `main.td`, which includes `my lib/a $#.td`.
struct Project(TempDir);

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Project {
    fn new() -> Self {
        let project = Project(TempDir::new().unwrap());
        fs::create_dir(project.0.path().join("my lib")).unwrap();
        project.write("my lib/a $#.td", "class Reg<int n, int spare = 0> { int N = n; }");
        project.write("main.td", "include \"a $#.td\"\ndef R10 : Reg<10>;\ndef R9 : Reg<9>;\n#ifdef MORE\ndef R0 : Reg<0>;\n#endif\ndef Other;");
        project
    }

    /// Also has the tutorial's target, in `Toy.td` and the files that it includes.
    fn with_toy() -> Self {
        let project = Project::new();
        let isa = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/tutorial/isa");
        for file in fs::read_dir(isa).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), project.0.path().join(file.file_name())).unwrap();
        }
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tdgen"));
        command.current_dir(&self.0).args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, arguments: &[&str]) -> Run {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Runs on `main.td`.
    fn main(&self, arguments: &[&str]) -> Run {
        self.run(
            &[&["main.td", "-I", "my lib", "--no-warn-on-unused-template-args"], arguments]
                .concat(),
        )
    }
}

#[test]
fn options_work_as_llvm_spells_them() {
    let project = Project::new();
    for arguments in [
        &["--print-enums", "--class", "Reg", "-I", "my lib", "-D", "MORE", "main.td"][..],
        &["main.td", "-print-enums", "-class=Reg", "-Imy lib", "-DMORE"],
        &["-print-enums", "-class", "Reg", "-I=my lib", "-D=MORE", "-o=-", "--", "main.td"],
        &["--I", "my lib", "--D", "MORE", "--print-enums", "--class=Reg", "main.td"],
    ] {
        let run = project.run(arguments);
        assert_eq!((run.status, &*run.stdout), (0, "R0, R9, R10, \n"), "{}", run.stderr);
        assert!(run.stderr.contains("`spare` is never used"));
    }
    let from_cmake = [
        "-null-backend",
        "--no-warn-on-unused-template-args",
        "--long-string-literals=0",
        "-time-phases",
        "-I",
        "",
    ];
    assert_eq!(project.main(&from_cmake).stderr, "");
}

#[test]
fn switches_take_a_value() {
    let project = Project::new();
    let warning = |option| project.main(&["--no-warn-on-unused-template-args=0", option]).stderr;
    assert!(warning("--write-if-changed=true").starts_with("warning"));
    assert!(warning("-color=false").starts_with("warning"));
    assert!(warning("--color").starts_with('\x1b'));
    assert_eq!(project.main(&["--color=sometimes"]).status, 2);
}

#[test]
fn a_bad_command_line_gives_status_2() {
    let project = Project::new();
    for arguments in [
        &["-dump-everything"][..],
        &["-print-enums"],
        &["-d", "x.d"],
        &["-dump-json", "-print-records"],
        &["-gen-rust"],
    ] {
        assert_eq!(project.main(arguments).status, 2, "{arguments:?}");
    }
    let run = project.main(&["-gen-disassembler"]);
    assert!(
        run.status == 2 && run.stderr.contains("--gen-rust --tables decoder"),
        "{}",
        run.stderr
    );
}

#[test]
fn standard_input_is_read_without_a_file() {
    let mut child =
        Project::new().command(&[]).current_dir(".").stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"def A;\ndef B : C;").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stdout), (Some(1), &b""[..]));
    assert!(String::from_utf8(output.stderr).unwrap().contains("<stdin>:2:9"));
}

#[test]
fn a_class_narrows_the_json() {
    let project = Project::new();
    let json = project.main(&["--dump-json", "--class", "Reg"]).stdout;
    assert!(
        json.starts_with(r#"{"!instanceof":{"Reg":["R10","R9"]}"#) && !json.contains("Other"),
        "{json}"
    );
    let misspelt = project.main(&["--dump-json", "--class", "reg"]);
    assert!(misspelt.status == 1 && misspelt.stderr.contains("did you mean `Reg`?"));
}

#[test]
fn explain_takes_a_record_or_a_field() {
    let project = Project::new();
    assert!(project.main(&["--explain", "R9"]).stdout.contains("`R9` derives from `Reg`"));
    assert!(project.main(&["--explain", "R9.N"]).stdout.contains("where Reg:n is 9"));
    assert_eq!(project.main(&["--explain", "R9.Nothing"]).status, 1);
}

#[test]
fn a_depfile_names_the_includes_as_make_reads_them() {
    let project = Project::new();
    assert_eq!(project.main(&["-o", "my out", "-d", "out.d"]).status, 0);
    assert_eq!(project.read("out.d"), "my\\ out: my\\ lib/a\\ $$\\#.td\n");
}

#[test]
fn a_depfile_can_lie_in_a_new_out_dir() {
    let project = Project::new();
    project.write("toy.td", "include \"tdgen/Prelude.td\"\ndef Toy : Target;");
    let run = project.run(&["toy.td", "--gen-rust", "--out-dir", "new", "-d", "new/mod.d"]);
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert_eq!(project.read("new/mod.d"), "new/mod.rs:\n");
}

#[test]
fn output_is_kept_when_a_run_fails_or_changes_nothing() {
    let project = Project::new();
    project.main(&["-o", "out"]);
    let (first, path) = (project.read("out"), project.path("out"));
    fs::File::options()
        .write(true)
        .open(&path)
        .unwrap()
        .set_modified(SystemTime::UNIX_EPOCH)
        .unwrap();

    assert_eq!(project.main(&["-o", "out", "--write-if-changed"]).status, 0);
    assert_eq!(project.main(&["-o", "out", "--dump-target"]).status, 1);
    assert_eq!(project.main(&["-o", "main.td"]).status, 1);
    assert_eq!(project.main(&["-o", "out", "-DMORE", "-d", "missing/out.d"]).status, 1);
    assert_eq!(project.main(&["-o", "out", "-d", "out"]).status, 2);
    assert_eq!(
        (project.read("out"), path.metadata().unwrap().modified().unwrap()),
        (first.clone(), SystemTime::UNIX_EPOCH)
    );

    project.main(&["-o", "out", "--write-if-changed", "-DMORE"]);
    assert_ne!(project.read("out"), first);
    assert_eq!(fs::read_dir(&project.0).unwrap().count(), 3);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let project = Project::new();
    project.write("big.td", "foreach i = !range(100000) in def Record # i;");
    let mut child = project.command(&["big.td"]).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}
