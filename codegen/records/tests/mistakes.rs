//! Each paragraph of `mistakes.txt` is an input. Its comments say what must be reported on their
//! lines: every `error`, and some of the `note`s and `help`s.

use tdgen_records::{Errors, Loader, Span};

fn line_of(errors: &Errors, span: Option<Span>) -> usize {
    span.and_then(|span| errors.sources().locate(span)).expect("a place").line
}

/// The lines and texts of the comments that start with `kind`.
fn marks<'i>(input: &'i str, kind: &str) -> Vec<(usize, &'i str)> {
    let comments = input
        .lines()
        .zip(1..)
        .flat_map(|(line, number)| line.split(" // ").map(move |part| (number, part)));
    comments.filter_map(|(number, comment)| Some((number, comment.strip_prefix(kind)?))).collect()
}

#[test]
fn each_is_reported_where_it_is_marked() {
    for input in include_str!("mistakes.txt").replace("\r\n", "\n").split("\n\n") {
        let Err(errors) = Loader::new().load_source("input.td", input) else {
            panic!("accepted:\n{input}")
        };
        let (mut messages, mut notes, mut helps) = (Vec::new(), Vec::new(), Vec::new());
        for error in errors.diagnostics() {
            let line = line_of(&errors, error.span());
            messages.push((line, error.message()));
            helps.extend(error.advice().map(|advice| (line, advice)));
            notes.extend(
                error
                    .notes()
                    .iter()
                    .map(|note| (line_of(&errors, Some(note.span)), &*note.message)),
            );
        }
        assert_eq!(messages.len(), marks(input, "error: ").len(), "{input}\n{errors}");
        for (kind, reported) in [("error: ", messages), ("note: ", notes), ("help: ", helps)] {
            for (line, text) in marks(input, kind) {
                let is_reported =
                    reported.iter().any(|&(at, message)| at == line && message.contains(text));
                assert!(is_reported, "no {kind}{text} on line {line} of\n{input}\n{errors}");
            }
        }
    }
}

#[test]
fn an_error_shows_its_place_its_line_and_its_includes() {
    let loader = Loader::new()
        .built_in("outer.td", "\ninclude \"inner.td\"")
        .built_in("inner.td", "// é\n/* é */ def A : B;");
    let text = loader.load_source("root.td", "include \"outer.td\"").unwrap_err().to_string();
    let expected = [
        "inner.td:2:17",
        "2 | /* é */ def A : B;\n  |                 ^",
        "included from outer.td:2:9",
        "included from root.td:1:9",
    ];
    let places: Vec<_> = expected
        .iter()
        .map(|part| text.find(part).unwrap_or_else(|| panic!("no {part} in\n{text}")))
        .collect();
    assert!(places.is_sorted(), "{text}");
}

#[test]
fn a_parent_multiclass_warns_once_of_an_argument_of_the_wrong_type() {
    let input = include_str!("cases/reported/parent-multiclass-argument-type.td");
    let records = Loader::new().load_source("input.td", input).unwrap();
    let messages: Vec<_> = records.messages().iter().map(|message| message.message()).collect();
    assert_eq!(messages, [r#"expected a value of type `int`, found `"wide"` of type `string`"#]);
}

#[test]
fn dumps_in_bodies_come_in_the_order_of_their_copies() {
    let input = r#"multiclass M<string s> { dump s # "1"; foreach i = [2, 3] in dump s # i; }
                   foreach s = ["a", "b"] in { dump s; defm s : M<s>; }
                   defm c : M<"c">;"#;
    let records = Loader::new().load_source("input.td", input).unwrap();
    let messages: Vec<_> = records.messages().iter().map(|message| message.message()).collect();
    assert_eq!(messages.join(" "), "a a1 a2 a3 b b1 b2 b3 c1 c2 c3");
}

#[test]
fn warnings_and_dumps_do_not_fail_a_run() {
    let input = "class C<int used, int spare> { dump \"n = \" # used; }\nforeach i = [4] in def A : C<i, 0>;";
    let records =
        Loader::new().warn_of_unused_arguments(true).load_source("input.td", input).unwrap();
    let messages: Vec<_> = records.messages().iter().map(|message| message.message()).collect();
    assert_eq!(messages, ["the template argument `spare` is never used", "n = 4"]);
}
