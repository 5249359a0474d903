//! Tables compile only with those of their own run, and with the runtime that they were made for.

use std::{fs, path::Path, process::Command};

use tdgen::{Config, Generated};
use tdgen_runtime::tables::FORMAT;
use twox_hash::XxHash64;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// The tutorial's target, after `change` to its text.
fn tutorial(change: impl Fn(String) -> String) -> Generated {
    let read = |name| fs::read_to_string(format!("{ROOT}/examples/tutorial/isa/{name}")).unwrap();
    let text = read("Toy.td").replace("include \"Instructions.td\"", &read("Instructions.td"));
    let config = Config::from_source("Toy.td", change(text));
    let config = config.include_dir(format!("{ROOT}/examples/tutorial/isa"));
    config.render(&config.load().unwrap()).unwrap()
}

/// Compiles `files` as a module, and gives the errors.
fn errors(files: &[(String, String)]) -> String {
    let dir = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(dir.path().join(name), text).unwrap();
    let manifest = format!(
        "[package]\nname = 'stamps'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n[workspace]\n\
         [dependencies]\ntdgen-runtime.path = '{ROOT}/codegen/runtime'"
    );
    write("Cargo.toml", &manifest);
    write("Cargo.lock", &fs::read_to_string(format!("{ROOT}/Cargo.lock")).unwrap());
    write("lib.rs", "#![no_std]\n#![deny(warnings)]\n#[path = \"mod.rs\"]\npub mod isa;");
    files.iter().for_each(|(name, text)| write(name, text));

    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(&dir).args(["check", "--quiet", "--offline", "--target-dir"]);
    let output = cargo.arg(Path::new(env!("CARGO_TARGET_TMPDIR")).join("stamps")).output().unwrap();
    assert_eq!(output.status.success(), output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn tables_of_different_runs_do_not_compile() {
    let ours = tutorial(|text| text).files();
    assert_eq!(errors(&ours), "");
    for (from, to) in [("\"halt\"", "\"stop\""), ("def Toy :", "def Other :")] {
        let theirs = tutorial(|text| text.replace(from, to)).files();
        let different = Vec::from_iter((0..ours.len()).filter(|&file| ours[file] != theirs[file]));
        assert!(different.len() > 1);
        for file in different {
            let mut mixture = ours.clone();
            mixture[file] = theirs[file].clone();
            let errors = errors(&mixture);
            let first = errors.lines().next().unwrap_or_default();
            assert!(first.ends_with("runs of tdgen: regenerate the tables"), "{to}: {errors}");
        }
    }
}

#[test]
fn a_change_rewrites_only_the_tables_that_it_is_about() {
    let ours = tutorial(|text| text).files();
    let theirs = tutorial(|text| text.replace("\"halt\"", "\"stop\"")).files();
    let same = ours.iter().filter(|file| theirs.contains(file)).map(|(name, _)| name.as_str());
    let same = Vec::from_iter(same);
    assert!(same.contains(&"registers.rs") && same.contains(&"decoder.rs"), "{same:?}");
    assert!(!same.contains(&"mod.rs"));
}

#[test]
fn tables_for_another_runtime_do_not_compile() {
    let text = tutorial(|text| text).single_file();
    let another_format = text.replace(&format!("{FORMAT:#018x}"), "1");
    let no_format =
        Vec::from_iter(text.lines().filter(|line| !line.contains("HasFormat"))).join("\n");
    for text in [another_format, no_format] {
        let errors = errors(&[("mod.rs".to_owned(), text)]);
        assert!(errors.contains("generated for another version of tdgen-runtime"), "{errors}");
        assert!(errors.contains("regenerate the tables"), "{errors}");
    }
}

/// The format is what the runtime says of its rows, and what the generator puts in them.
#[test]
fn table_format() {
    let dir = fs::read_dir(format!("{ROOT}/codegen/runtime/src/tables")).unwrap();
    let mut sources = Vec::from_iter(dir.map(|entry| entry.unwrap().path()));
    sources.retain(|path| path.extension() == Some("rs".as_ref()) && !path.ends_with("format.rs"));
    sources.sort();
    let sources = sources.iter().map(|path| fs::read_to_string(path).unwrap());
    let tables = tutorial(|text| text).files().into_iter().skip(1).map(|(_, text)| text);
    let mut text = String::from_iter(sources.chain(tables));
    text.retain(|c| !c.is_whitespace());

    let hash = XxHash64::oneshot(0, text.as_bytes());
    assert!(
        hash == FORMAT,
        "the format of the tables may have changed: set `FORMAT` in \
         codegen/runtime/src/tables/format.rs to {hash:#018x}, then run `cargo xtask regenerate`"
    );
}
