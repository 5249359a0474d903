//! `docs/tutorial.md` shows this crate's files, and what its program really prints.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

const PAGE: &str = include_str!("../../../docs/tutorial.md");

/// The text of each block of code in `language`.
fn blocks(language: &str) -> Vec<&'static str> {
    let fenced = PAGE.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

fn read(path: &str) -> String {
    fs::read_to_string(path).unwrap()
}

fn toy(input: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_toy"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn its_code_is_this_crate() {
    assert_eq!(blocks("rust"), ["build.rs", "src/main.rs"].map(read));
    assert_eq!(
        blocks("tablegen"),
        ["isa/Toy.td", "isa/Operands.td", "isa/Instructions.td"].map(read)
    );
    assert_eq!(blocks("asm"), [read("sum.s")]);
}

#[test]
fn its_commands_print_what_it_shows() {
    let console = blocks("console").concat();
    let runs = Vec::from_iter(console.split("$ ").filter(|run| run.starts_with("echo")));
    // The tests of the command line have the others.
    assert_eq!(runs.len(), 4);
    for run in runs {
        let (command, shown) = run.split_once('\n').unwrap();
        assert_eq!(toy(command.split('\'').nth(1).unwrap()), shown, "{command}");
    }
}

#[test]
fn its_mistake_gives_the_error_that_it_shows() {
    let dir = tempfile::tempdir().unwrap();
    let isa = dir.path().join("isa");
    fs::create_dir(&isa).unwrap();
    for file in ["Toy.td", "Operands.td", "Instructions.td"] {
        let text = read(&format!("isa/{file}")).replace("li $rd, $value", "li $rd, $imm");
        fs::write(isa.join(file), text).unwrap();
    }
    let config = tdgen::Config::new(isa.join("Toy.td")).include_dir(&isa);
    let message = config.render(&config.load().unwrap()).unwrap_err().to_string();
    let message = message.replace(&format!("{}/", dir.path().display()), "");
    assert!(message.starts_with(blocks("text")[0]), "{message}");
}
