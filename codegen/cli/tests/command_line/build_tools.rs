//! Depfiles, as real Make and Ninja read them.

use std::fs::{self, File};
use std::process::Command;
use std::time::{Duration, SystemTime};

use crate::Project;

#[derive(Clone, Copy, Debug)]
enum Tool {
    Make,
    Ninja,
}

/// A build in which tdgen makes `output`, and a step `use` depends on that.
struct Build<'p> {
    project: &'p Project,
    tool: Tool,
}

impl<'p> Build<'p> {
    /// The step `generate` is a script, so that no odd name has to get through the tool to a shell.
    fn new(project: &'p Project, tool: Tool, output: &str, arguments: &str) -> Self {
        let tdgen = env!("CARGO_BIN_EXE_tdgen");
        project
            .write("generate", &format!("'{tdgen}' {arguments} -d out.d && echo generate >>log"));
        let restat = if arguments.contains("--write-if-changed") { "restat = 1" } else { "" };
        let use_it = "touch used && echo use >>log";
        let output = output.replace('$', "$$");
        match tool {
            Tool::Make => {
                let output = output.replace("\\ ", "\\\\ ").replace(' ', "\\ ");
                let output = output.replace('#', "\\#").replace(':', "\\:");
                let rules = format!("used: {output}\n\t{use_it}\n{output}:\n\tsh generate\n");
                project.write("Makefile", &format!(".SUFFIXES:\n{rules}-include out.d\n"));
            }
            Tool::Ninja => {
                let output = output.replace(' ', "$ ").replace(':', "$:");
                let rules = format!(
                    "rule use\n command = {use_it}\nbuild used: use {output}\n\
                     rule generate\n command = sh generate\n depfile = out.d\n {restat}\n\
                     build {output}: generate\n"
                );
                project.write("build.ninja", &rules);
            }
        }
        Build { project, tool }
    }

    /// Runs the tool, and gives the steps that it took.
    fn steps(&self) -> String {
        self.project.write("log", "");
        let program = format!("{:?}", self.tool).to_lowercase();
        let output = Command::new(&program).current_dir(&self.project.0).output();
        let output = output.unwrap_or_else(|cause| panic!("install {program}: {cause}"));
        assert!(output.status.success(), "{output:?}");
        Vec::from_iter(self.project.read("log").lines()).join(" ")
    }

    /// Changes a file, once the file system's clock has moved on from the last build.
    fn edit(&self, name: &str, change: impl Fn(&str) -> String) {
        let time = |name| fs::metadata(self.project.path(name)).unwrap().modified().unwrap();
        let text = change(&self.project.read(name));
        self.project.write("log", "Now.");
        self.project.write(name, &text);
        while time(name) <= time("log") {
            self.project.write(name, &text);
        }
    }
}

#[test]
fn tables_are_remade_once_for_each_edit() {
    for tool in [Tool::Make, Tool::Ninja] {
        let project = Project::with_toy();
        let build = Build::new(&project, tool, "isa/mod.rs", "Toy.td --gen-rust --out-dir isa");
        assert_eq!([build.steps(), build.steps()], ["generate use", ""], "{tool:?}");
        build.edit("Instructions.td", |text| text.replace("\"halt\"", "\"stop\""));
        assert_eq!([build.steps(), build.steps()], ["generate use", ""], "{tool:?}");
        build.edit("Instructions.td", |text| format!("{text}// This changes no table.\n"));
        assert_eq!([build.steps(), build.steps()], ["generate use", ""], "{tool:?}");
    }
}

#[test]
fn with_restat_ninja_stops_at_tables_that_did_not_change() {
    let project = Project::with_toy();
    let arguments = "Toy.td --gen-rust --out-dir isa --write-if-changed";
    let build = Build::new(&project, Tool::Ninja, "isa/mod.rs", arguments);
    assert_eq!(build.steps(), "generate use");
    build.edit("Instructions.td", |text| format!("{text}// This changes no table.\n"));
    assert_eq!([build.steps(), build.steps()], ["generate", ""]);
    build.edit("Instructions.td", |text| text.replace("\"halt\"", "\"stop\""));
    assert_eq!([build.steps(), build.steps()], ["generate use", ""]);
}

/// Each odd character at the start, middle and end of a name, and the pairs that mean something.
fn odd_names() -> Vec<String> {
    let odd = ('\t'..='\n').chain(' '..='\x7f').chain(['é']);
    let odd = odd.filter(|c| !c.is_ascii_alphanumeric() && *c != '/');
    let alone = odd.flat_map(|c| [format!("{c}b"), format!("a{c}b"), format!("a{c}")]);
    let pairs =
        ["a\\ b", "a\\#b", "a\\$b", "a\\:b", "a\\\\b", "a\\%b", "a: b", "a[x]b", "a(x)", "a (x) b"];
    alone.chain(pairs.map(String::from)).collect()
}

/// Gives the names that tdgen refuses. With each of the others, both tools must see an edit.
fn refused_names(files: impl Fn(&str) -> (&str, &str)) -> Vec<String> {
    let is_refused = |name: &String| {
        let (output, included) = files(name);
        [Tool::Make, Tool::Ninja].into_iter().any(|tool| {
            let project = Project::new();
            let literal = included.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
            project.write("main.td", &format!("include \"{literal}\""));
            project.write(included, "def A;");
            // What a wildcard would match, always newer than the output.
            let decoy = File::create(project.path("axb")).unwrap();
            decoy.set_modified(SystemTime::now() + Duration::from_secs(3600)).unwrap();

            let run = project.run(&["main.td", &format!("-o={output}"), "-d", "out.d"]);
            if run.status != 0 {
                assert!(run.stderr.contains("a depfile cannot name"), "{name:?}: {}", run.stderr);
                assert!(!project.path("out.d").exists() && !project.path(output).exists());
                return true;
            }
            fs::remove_file(project.path(output)).unwrap();
            let build = Build::new(&project, tool, output, &format!("main.td '-o={output}'"));
            assert_eq!([build.steps(), build.steps()], ["generate use", ""], "{tool:?} {name:?}");
            build.edit(included, |_| "def B;".to_owned());
            assert_eq!(build.steps(), "generate use", "{tool:?} {name:?}");
            false
        })
    };
    odd_names().into_iter().filter(is_refused).collect()
}

/// The characters that are refused in the middle of a name.
fn in_the_middle(names: &[String]) -> String {
    let middles = names.iter().filter_map(|name| name.strip_prefix('a')?.strip_suffix('b'));
    middles.filter(|middle| middle.chars().count() == 1).collect()
}

#[test]
fn an_included_file_is_tracked_or_refused_whatever_its_name() {
    let refused = refused_names(|name| ("out", name));
    assert_eq!(in_the_middle(&refused), "\t\n\"&'*;<=>?^`|\x7f");
}

#[test]
fn an_output_is_tracked_or_refused_whatever_its_name() {
    let refused = refused_names(|name| (name, "in.td"));
    assert_eq!(in_the_middle(&refused), "\t\n\"%&'*;<=>?^`|\x7f");
}

#[test]
fn an_included_file_may_have_the_name_of_a_keyword_of_make() {
    for name in ["define", "export", "override"] {
        let project = Project::new();
        project.write("main.td", &format!("include \"{name}\""));
        project.write(name, "def A;");
        let build = Build::new(&project, Tool::Make, "out", "main.td -o out");
        assert_eq!([build.steps(), build.steps()], ["generate use", ""], "{name}");
        build.edit(name, |_| "def B;".to_owned());
        assert_eq!(build.steps(), "generate use", "{name}");
    }
}
