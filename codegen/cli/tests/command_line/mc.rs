//! `tdgen mc`, `--check` and `--gen-bindings`.

use crate::{Project, Run};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/cases");

impl Project {
    /// Runs with `arguments`, and then the root and the include directories of `case`.
    fn on_case(&self, arguments: &[&str], case: &str) -> Run {
        let paths = [
            format!("{CASES}/{case}.td"),
            format!("-I{CASES}/targets"),
            format!("-I{CASES}/stand-in"),
        ];
        self.run(&[arguments, &paths.each_ref().map(String::as_str)].concat())
    }

    /// As `on_case`, with bindings for a case on LLVM's prelude.
    fn on_bound_case(&self, arguments: &[&str], case: &str) -> Run {
        let bindings = format!("--bindings={CASES}/plain-bindings.td");
        let (command, rest) = arguments.split_at(1);
        let bindings = Vec::from_iter(case.starts_with("llvm-prelude/").then_some(&*bindings));
        self.on_case(&[command, &bindings, rest].concat(), case)
    }

    fn mc(&self, case: &str, options: &[&str], input: &str) -> Run {
        self.write("input", input);
        self.on_bound_case(&[&["mc", "input"], options, &["--isa"]].concat(), case)
    }
}

/// The text of a listing's one instruction, and its bytes.
fn listed(run: &Run) -> (&str, String) {
    let (text, bytes) = run.stdout.trim().rsplit_once("encoding: [").expect(&run.stderr);
    let text = text.trim_end().rsplit_once(char::is_whitespace).unwrap().0.trim();
    (text, bytes.replace("0x", "").replace([',', ']'], ""))
}

#[test]
fn every_case_has_its_answer() {
    let (project, answers) = (Project::new(), include_str!("../../../../tests/cases/answers.tsv"));
    for row in answers.lines().skip(1) {
        let [case, processor, line, answer] = Vec::from_iter(row.split('\t'))[..] else {
            panic!("{row}")
        };
        let options = ["--mcpu", processor, "--show-encoding"];
        let run = project.mc(case, &options, line);
        match answer {
            "refused" => {
                for run in [run, project.on_bound_case(&["--check"], case)] {
                    let is_located = run.stderr.contains(&format!("{case}.td:"));
                    assert!(run.status == 1 && is_located, "{row}\n{}", run.stderr);
                }
            }
            "error" => assert!(run.status == 1 && run.stderr.starts_with("input:1:"), "{row}"),
            _ => {
                assert_eq!(listed(&run).1, answer, "{row}");
                let bytes = run.stdout.rsplit_once("encoding: ").unwrap().1;
                let decoded = project.mc(case, &[&options[..], &["--disassemble"]].concat(), bytes);
                for text in [listed(&run).0, listed(&decoded).0] {
                    assert_eq!(
                        listed(&project.mc(case, &options, text)).1,
                        answer,
                        "{row}: {text}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_sound_target_is_checked_in_silence() {
    let run = Project::new().on_case(&["--check"], "targets/write-back");
    assert_eq!((run.status, &*run.stdout, &*run.stderr), (0, "", ""));
}

#[test]
fn a_target_on_llvms_prelude_gets_no_engine_without_bindings() {
    let (project, case) = (Project::new(), "llvm-prelude/variable-length-encoding");
    let run = project.on_case(&["--gen-rust", "--out-dir=out"], case);
    assert_eq!((run.status, run.stderr.trim().lines().count()), (0, 1), "{}", run.stderr);
    assert!(run.stderr.contains("no encoder") && run.stderr.contains("--gen-bindings"));
    let matcher = project.read("out/matcher.rs");
    assert!(matcher.contains("pub type MatchRow") && !matcher.contains("pub type Matcher<"));
    for engine in ["printer", "encoder", "decoder"] {
        assert!(!project.path(&format!("out/{engine}.rs")).exists(), "{engine}");
    }

    for arguments in [&["--check", "--tables=decoder"][..], &["mc", "--isa"]] {
        let run = project.on_case(arguments, case);
        assert!(run.status == 1 && run.stderr.contains("--gen-bindings"), "{}", run.stderr);
    }
}

#[test]
fn generated_bindings_state_nothing_until_they_are_edited() {
    let (project, case) = (Project::new(), "llvm-prelude/variable-length-encoding");
    let template = project.on_case(&["--gen-bindings"], case).stdout;
    project.write("input", "skip 5");
    let assemble = |bindings: &str| {
        project.write("bindings.td", bindings);
        project
            .on_case(&["mc", "input", "--show-encoding", "--bindings=bindings.td", "--isa"], case)
    };
    assert!(assemble(&template).stderr.contains("must state `ByteOrder`"));

    let with_order = template.replace("// let ByteOrder", "let ByteOrder");
    let run = assemble(&with_order);
    assert!(run.status == 1 && run.stderr.contains("hook"), "{}", run.stderr);

    assert_eq!(listed(&assemble(&template.replace("// let ", "let "))), ("skip 5", "0105".into()));
}

/// Two variants of the syntax, no processor and no comments but `/* */`.
const SPARE: &str = r#"
    include "tdgen/Prelude.td"
    def HALT : Instruction {
      let OutOperandList = (outs); let InOperandList = (ins); let AsmString = "{halt|stop}";
      let Size = 1; bits<8> Inst = 7;
    }
    def Old : AsmParserVariant { let Name = "old"; }
    def New : AsmParserVariant { let Name = "new"; let Variant = 1; }
    def OldWriter : AsmWriter;
    def NewWriter : AsmWriter { let Variant = 1; }
    def : AsmDialect { let CommentMarkers = []; }
    def Spare : Target {
      let AssemblyParserVariants = [Old, New];
      let AssemblyWriters = [OldWriter, NewWriter];
    }
"#;

#[test]
fn one_variant_is_read_and_another_printed() {
    let project = Project::new();
    project.write("Spare.td", SPARE);
    let run = |line, options: &[&str]| {
        project.write("input", line);
        project.run(&[&["mc", "input", "--show-encoding", "--isa=Spare.td"], options].concat())
    };
    let words = |run: Run| Vec::from_iter(run.stdout.split_whitespace()).join(" ");
    assert_eq!(words(run("halt", &["--output-asm-variant=1"])), "stop /* encoding: [0x07] */");
    assert_eq!(words(run("stop", &["--input-asm-variant=new"])), "halt /* encoding: [0x07] */");
    assert!(run("stop", &[]).stderr.contains("another variant"));
    assert_eq!(run("halt", &["--mcpu=any"]).status, 2);
}

#[test]
fn the_tutorial_shows_what_its_first_commands_print() {
    let (project, page) = (Project::new(), include_str!("../../../../docs/tutorial.md"));
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/tutorial");
    std::fs::create_dir(project.path("isa")).unwrap();
    for file in ["sum.s", "isa/Toy.td", "isa/Operands.td", "isa/Instructions.td"] {
        std::fs::copy(format!("{example}/{file}"), project.path(file)).unwrap();
    }
    let runs = Vec::from_iter(page.split("$ tdgen ").skip(1));
    assert_eq!(runs.len(), 3);
    for run in runs {
        let (command, rest) = run.split_once('\n').unwrap();
        let printed = project.run(&Vec::from_iter(command.split(' ')));
        let words = |text: &str| Vec::from_iter(text.split_whitespace().map(str::to_owned));
        assert_eq!(
            words(&(printed.stdout + &printed.stderr)),
            words(rest.split("```").next().unwrap())
        );
    }
}

/// The expected bytes are those of ca65.
#[test]
fn a_6502_program_becomes_a_flat_image() {
    let project = Project::new();
    let isa = concat!("--isa=", env!("CARGO_MANIFEST_DIR"), "/../../examples/mos6502/Mos6502.td");
    let assemble = |source| {
        project.write("input", source);
        project.run(&["mc", isa, "--filetype=bin", "input", "-o", "image"])
    };
    let run = assemble(
        ".org $c000\nzp = $fb\nloop: lda (zp),y\n sta data,x\n sta zp\n bne loop\ndata: .byte <data, >data\n",
    );
    assert_eq!(run.stderr, "");
    let expected = [0xb1, 0xfb, 0x9d, 0x09, 0xc0, 0x85, 0xfb, 0xd0, 0xf7, 0x09, 0xc0];
    assert_eq!(std::fs::read(project.path("image")).unwrap(), expected);
    assert!(assemble("ldx ($12),y").stderr.starts_with("input:1:5: error"));
}

/// Runs `tdgen mc` on a target of these definitions, beside those of `common.inc`.
fn mc_of(definitions: &str, input: &str) -> Run {
    let project = Project::new();
    let prologue = "include \"common.inc\"\ndef U : Unsigned<8>; def T : Target;";
    project.write("isa.td", &format!("{prologue} {definitions}"));
    project.write("input", input);
    project.run(&["mc", "--isa=isa.td", &format!("-I{CASES}/targets"), "--show-encoding", "input"])
}

#[test]
fn an_instruction_is_never_taken_for_an_assignment() {
    let target = r#"def Z : A<3, U, "acc = $a">;"#;
    assert_eq!(listed(&mc_of(target, ".set k, 4\nhere: acc = k")).1, "03040000");
    for line in ["acc = 300", "acx = 3"] {
        assert_eq!(mc_of(target, line).status, 1, "{line}");
    }
}

#[test]
fn a_row_that_takes_a_few_lines_of_another_is_a_mistake() {
    let target = r#"def X : A<1, U, "ld $a">; def N : Integer<70, 80>; def Y : A<2, N, "st $a">;
        def : InstAlias<"ld $a", (Y N:$a), 0>;"#;
    let run = mc_of(target, "nop");
    assert!(run.status == 1 && run.stderr.contains("`ld 70`"), "{}", run.stderr);
}

#[test]
fn a_register_operand_may_have_a_type_of_its_own() {
    let target =
        r#"def R : RegisterOperand<GPR> { string Type = "INT"; } def X : A<1, R, "x $a">;"#;
    assert_eq!(listed(&mc_of(target, "x r2")).1, "01020000");
}
