//! `Config`: what it generates, what it writes, and what it refuses.

use std::{fs, path::Path, time::SystemTime};

use tdgen::{Config, Error, Generated, Table};

const TOY: &str = include_str!("../targets/Toy.td");

fn toy() -> Config {
    Config::from_source("Toy.td", TOY).cargo_directives(false)
}

fn render(config: Config) -> Result<Generated, Error> {
    config.render(&config.load()?)
}

fn file_names(dir: &Path) -> Vec<String> {
    let entries = fs::read_dir(dir).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn output_does_not_depend_on_the_run_or_on_line_endings() {
    let saved_on_windows = format!("\u{feff}{}", TOY.replace('\n', "\r\n"));
    let other = render(Config::from_source("Other.td", saved_on_windows)).unwrap();
    assert_eq!(render(toy()).unwrap().files(), other.files());
}

#[test]
fn a_table_brings_those_that_it_needs() {
    let generated = render(toy().tables([Table::Mappings])).unwrap();
    let expected = [Table::Features, Table::Registers, Table::Instructions, Table::Mappings];
    assert_eq!(Vec::from_iter(generated.tables()), expected);
}

#[test]
fn a_table_that_the_target_cannot_have_is_left_out_or_refused() {
    let wide = || Config::new("targets/Wide.td");
    assert!(render(wide()).unwrap().tables().all(|table| table != Table::Mappings));
    let message = render(wide().tables([Table::Mappings])).unwrap_err().to_string();
    assert_eq!(message, "Wide cannot have the table `mappings`: it defines no `InstrMapping`");
}

#[test]
fn only_keeps_what_matches_and_its_pseudos() {
    let text = render(toy().only("^LDW$")).unwrap().single_file();
    let has = |name| text.contains(&format!("pub const {name}: Opcode"));
    assert_eq!(["LDW", "LOAD", "LDD", "MOV"].map(has), [true, true, false, false]);
    assert!(matches!(render(toy().only("^ldw$")), Err(Error::NothingMatches(_))));
    assert!(matches!(render(toy().only("(")), Err(Error::InvalidPattern(_))));
}

#[test]
fn an_unchanged_file_is_not_rewritten() {
    let dir = tempfile::tempdir().unwrap();
    let (config, path) = (toy().out_dir(dir.path()), dir.path().join("Toy.rs"));
    config.generate().unwrap();
    fs::write(&path, fs::read_to_string(&path).unwrap().replace('\n', "\r\n")).unwrap();
    fs::File::options()
        .write(true)
        .open(&path)
        .unwrap()
        .set_modified(SystemTime::UNIX_EPOCH)
        .unwrap();
    config.generate().unwrap();
    assert_eq!(fs::metadata(&path).unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH);
}

#[test]
fn a_failed_run_leaves_earlier_output() {
    let dir = tempfile::tempdir().unwrap();
    toy().out_dir(dir.path()).generate().unwrap();
    let before = fs::read(dir.path().join("Toy.rs")).unwrap();
    let broken = Config::from_source(
        "Toy.td",
        TOY.replace(", Requires<[NoBank]>", "").replace("0x86", "0x85"),
    )
    .cargo_directives(false);
    assert!(matches!(broken.out_dir(dir.path()).generate(), Err(Error::Definitions(_))));
    assert_eq!(fs::read(dir.path().join("Toy.rs")).unwrap(), before);
    assert_eq!(file_names(dir.path()), ["Toy.rs"]);
}

#[test]
fn stale_files_are_listed_and_then_put_right() {
    let temp = tempfile::tempdir().unwrap();
    let dir = &temp.path().join("new dir");
    render(toy().tables([Table::Registers])).unwrap().write_to(dir).unwrap();
    fs::write(dir.join("decoder.rs"), "// Mine.").unwrap();

    let fewer = render(toy().tables([Table::Features])).unwrap();
    assert_eq!(fewer.stale_files(dir).unwrap(), [dir.join("mod.rs"), dir.join("registers.rs")]);
    fewer.write_to(dir).unwrap();
    assert_eq!(file_names(dir), ["decoder.rs", "features.rs", "mod.rs"]);
    assert!(fewer.stale_files(dir).unwrap().is_empty());
}

#[test]
fn a_hand_written_file_is_never_replaced() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("registers.rs"), "// Mine.").unwrap();
    let result = render(toy()).unwrap().write_to(dir.path());
    assert!(matches!(result, Err(Error::NotGenerated(_))));
    assert_eq!(file_names(dir.path()), ["registers.rs"]);
}
