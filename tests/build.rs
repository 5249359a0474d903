//! Generates the test targets, as a user's build script would.

use std::collections::BTreeSet;

use tdgen::Config;

fn main() -> Result<(), tdgen::Error> {
    // Several targets lack an engine on purpose, so their warnings are not passed on.
    println!("cargo::rerun-if-changed=targets\ncargo::rerun-if-changed=cases");
    let generate = |config: Config| config.cargo_directives(false).generate();
    for target in ["Awkward", "Bare", "Large", "Modes", "Text", "Toy", "Trailing", "Wide"] {
        generate(Config::new(format!("targets/{target}.td")))?;
    }
    let rows = include_str!("cases/answers.tsv").lines().skip(1);
    let sound = rows.filter(|row| !row.ends_with("refused"));
    for case in BTreeSet::from_iter(sound.filter_map(|row| row.split('\t').next())) {
        generate(case_config(case))?;
    }
    Ok(())
}

include!("cases/config.rs");
