//! A mistake in a target is an error at its def.

use tdgen::Config;

const TOY: &str = "include \"common.td\"\ndef Toy : Target;\n";

#[test]
fn mistakes_are_reported_at_their_lines() {
    check_refusals(include_str!("../cases/mistakes.td"));
}

#[test]
fn a_target_past_a_limit_is_refused_at_the_def() {
    check_refusals(include_str!("../cases/limits.td"));
}

fn check_refusals(cases: &str) {
    let mut failures = String::new();
    for case in cases.replace('\r', "").split("\n\n").skip(1) {
        let source = format!("{TOY}{case}");
        let mut lines = source.lines().zip(1..);
        let (line, expected) =
            lines.find_map(|(text, line)| Some((line, text.split_once("// error: ")?.1))).unwrap();
        let config = Config::from_source("case.td", &*source).include_dir("../codegen/model/tests");
        let outcome = config.model(&config.load().unwrap());
        // The report quotes the line, and so what is expected.
        let report = outcome.map_or_else(|error| error.to_string(), |_| "accepted".to_owned());
        let message = report.lines().next().unwrap();
        if !message.contains(expected) || !report.contains(&format!("case.td:{line}:")) {
            failures += &format!("{case}\n{report}\n\n");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}
