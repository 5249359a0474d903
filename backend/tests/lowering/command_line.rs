//! `amdgpu-lower`, on the cases of `tests/data/lowering.txt`.

use std::process::Command;

/// Whether `line` is `pattern`, in which `#` stands for a number.
fn matches(pattern: &str, line: &str) -> bool {
    let Some((text, pattern)) = pattern.split_once('#') else { return pattern == line };
    line.strip_prefix(text).is_some_and(|number| {
        let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
        rest != number && matches(pattern, rest)
    })
}

/// Each choice of the alternatives in `{a|b}`.
fn expand(command: &str) -> Vec<String> {
    let Some((before, rest)) = command.split_once('{') else { return vec![command.to_owned()] };
    let (choices, after) = rest.split_once('}').unwrap();
    choices.split('|').flat_map(|choice| expand(&format!("{before}{choice}{after}"))).collect()
}

fn check(command: &str, expected: &[&str]) {
    let mut program = Command::new(env!("CARGO_BIN_EXE_amdgpu-lower"));
    let output = program.args(command.split(' ')).output().unwrap();
    let (printed, message) = (str::from_utf8(&output.stdout), str::from_utf8(&output.stderr));
    let (printed, message) = (printed.unwrap(), message.unwrap());
    if let Some((status, cause)) =
        expected[0].strip_prefix("exit ").and_then(|s| s.split_once(": "))
    {
        assert_eq!(output.status.code(), status.parse().ok(), "{command}: {message}");
        assert!(printed.is_empty() && message.contains(cause), "{command}: {message}");
        return;
    }
    assert!(output.status.success(), "{command}: {message}");
    let operation = command.split(' ').find_map(|word| word.strip_prefix("--op=")).unwrap();
    let mut lines = printed.lines().map(str::trim);
    for pattern in expected {
        let patterns = expand(&pattern.replace("$op", operation));
        let is_found = lines.any(|line| patterns.iter().any(|pattern| matches(pattern, line)));
        assert!(is_found, "{command}: no `{pattern}` in its place in\n{printed}");
    }
}

#[test]
fn each_case_prints_its_lines() {
    let cases = include_str!("../data/lowering.txt").lines().map(str::trim);
    let lines = Vec::from_iter(cases.filter(|line| !line.starts_with("//")));
    for case in lines.split(|line| line.is_empty()).filter(|case| !case.is_empty()) {
        let (commands, expected) =
            case.split_at(case.partition_point(|line| line.starts_with("--")));
        for command in commands.iter().flat_map(|command| expand(command)) {
            check(&command, expected);
        }
    }
}
