//! Where the system refuses every thread, the records and the errors are the same.

#![cfg(target_os = "linux")]

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{env, thread};

use tdgen_records::Loader;

/// Set in the copy of this program that runs under the limit.
const LIMITED: &str = "TDGEN_TEST_WITHOUT_THREADS";

/// The limit does not bind root.
const NOBODY: u32 = 65_534;

/// All that tdgen says about inputs that are deep, that are long, and that have errors far apart.
fn transcript() -> io::Result<Vec<u8>> {
    let statement =
        |n| format!("let V = {n} in if !and({n}, 1) then def A{n} : C; else {{ def B{n} : C; }}\n");
    let long: String = (0..3_000).map(statement).collect();
    let inputs = [
        format!("def Nested {{ int N = {}7{}; }}", "!if(1, ".repeat(990), ", 0)".repeat(990)),
        "class Sum<int n> { int N = !if(n, !add(n, Sum<!sub(n, 1)>.N), 0); } def A : Sum<5000>;
         def o; def Tall { dag D = !foldl((o), !range(9000), d, i, (o d)); }"
            .to_owned(),
        "class R<int n> { int v = R<!add(n, 1)>.v; } def A : R<0>;".to_owned(),
        format!("class C {{ int V; }} {long}"),
        format!("class C {{ int V; }} def X : Nope; {long} def {{ = }} {long} def Y : ; \"open"),
        format!("class C {{ int V; }} {long} foreach i = [1] in {{ {long}"),
    ];
    let mut text = Vec::new();
    for input in inputs {
        match Loader::new().keep_history(true).load_source("input.td", input) {
            Ok(records) => {
                records.write_records(&mut text)?;
                records.write_json(&mut text, |_| true)?;
                if let Some(field) = records.def("Tall").and_then(|tall| tall.field("D")) {
                    writeln!(text, "{} {}", field.value(), field.explain())?;
                }
            }
            Err(errors) => writeln!(text, "{errors}")?,
        }
    }
    Ok(text)
}

#[test]
fn one_thread_gives_the_same_results() -> io::Result<()> {
    if env::var_os(LIMITED).is_some() {
        assert!(thread::Builder::new().spawn(|| ()).is_err(), "the limit is not in force");
        return io::stderr().write_all(&transcript()?);
    }
    // A copy, since another user may not be allowed into the build folder.
    let dir = tempfile::Builder::new().permissions(Permissions::from_mode(0o755)).tempdir()?;
    let program = dir.path().join("test");
    fs::copy(env::current_exe()?, &program)?;
    let mut command = Command::new("prlimit");
    command.arg("--nproc=1").arg(&program).args(["--test-threads=1", "--nocapture"]);
    if fs::metadata(&program)?.uid() == 0 {
        command.uid(NOBODY);
    }
    let output = command.env(LIMITED, "1").current_dir(&dir).output()?;
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(output.stderr == transcript()?, "the results differ");
    Ok(())
}
