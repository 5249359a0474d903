//! One test for each `.td` file under `cases/`. Beside it stand its answers:
//!
//! - `.records`: the record dump. One that starts at the `Defs` line leaves out anonymous records.
//! - `.json`: the JSON dump.
//! - `.error`: the line of the first error, then its cause in words.
//!
//! Those in `language/` are the output of `llvm-tblgen` 22. Those in `reported/` come from public
//! bug reports, and those in `differences/` from the Programmer's Reference. Outside `reported/`, a
//! comment `// warning: text` stands on each line that must have a warning.

use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::{Arguments, Failed, Trial};
use tdgen_records::{Loader, Records, Severity};

fn main() {
    let entries =
        |dir: PathBuf| fs::read_dir(dir).into_iter().flatten().map(|entry| entry.unwrap().path());
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let files = entries(root.clone())
        .flat_map(entries)
        .filter(|path| path.extension().is_some_and(|end| end == "td"));
    let trial = |path: PathBuf| {
        Trial::test(path.strip_prefix(&root).unwrap().display().to_string(), move || check(&path))
    };
    let trials: Vec<_> = files.map(trial).collect();
    assert!(!trials.is_empty());
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn check(path: &Path) -> Result<(), Failed> {
    let answer = |extension| fs::read_to_string(path.with_extension(extension));
    let outcome = Loader::new().load_file(path);
    if let Ok(expected) = answer("error") {
        let errors = outcome.err().ok_or("it was accepted")?;
        let place = errors.diagnostics()[0].span().and_then(|span| errors.sources().locate(span));
        assert_eq!(
            place.map(|place| place.line.to_string()).as_deref(),
            expected.lines().next(),
            "{errors}"
        );
        return Ok(());
    }
    let (records, expected) = (outcome?, answer("records")?);
    if !path.parent().is_some_and(|dir| dir.ends_with("reported")) {
        check_warnings(&records, &fs::read_to_string(path)?);
    }
    let mut dump = Vec::new();
    records.write_records(&mut dump)?;
    let dump = String::from_utf8(dump)?;
    match expected.starts_with("------------- Defs") {
        true => assert_eq!(named_defs(&dump), named_defs(&expected)),
        false => assert_eq!(dump, expected),
    }
    if let Ok(expected) = answer("json") {
        let mut json = Vec::new();
        records.write_json(&mut json, |_| true)?;
        assert_eq!(String::from_utf8(json)?, expected);
    }
    Ok(())
}

fn check_warnings(records: &Records, source: &str) {
    let marked = source
        .lines()
        .zip(1..)
        .filter_map(|(line, number)| Some((number, line.split_once("// warning: ")?.1)));
    let mut warnings = records.messages().iter().filter(|it| it.severity() == Severity::Warning);
    for (line, text) in marked {
        let warning = warnings.next().unwrap_or_else(|| panic!("no warning on line {line}"));
        let place = records.sources().locate(warning.span().unwrap()).unwrap();
        assert!(place.line == line && warning.message().contains(text), "{place}: {warning}");
    }
    assert_eq!(warnings.next(), None);
}

fn named_defs(dump: &str) -> Vec<&str> {
    let defs = dump.split("\ndef ").skip(1).map(str::trim_end);
    defs.filter(|def| !def.starts_with("anonymous_")).collect()
}
