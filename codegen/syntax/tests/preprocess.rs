//! Includes, conditional text, and the places of errors.

use std::fs;

use tdgen_syntax::ast::StatementKind;
use tdgen_syntax::{Input, Options, Root};

/// The name of each class and the text of each error, after its place.
fn read(source: &[u8], options: &Options) -> Vec<String> {
    let (mut input, mut found) =
        (Input::new(Root::Memory { name: "root.td", bytes: source }, options), Vec::new());
    let outcome = input.parse(|parsed| {
        found.push(match parsed.map(|statement| statement.kind) {
            Ok(StatementKind::Class(header, _)) => (header.name.span, header.name.text.to_owned()),
            Ok(other) => return Err(format!("{other:?}")),
            Err(error) => (error.span().unwrap(), error.to_string()),
        });
        Ok(())
    });
    outcome.unwrap();
    let (sources, _) = input.finish();
    found.iter().map(|(span, text)| format!("{} {text}", sources.locate(*span).unwrap())).collect()
}

#[test]
fn conditions_choose_the_text() {
    let source = b"#ifdef GIVEN\n#define OWN\n#endif\n\
                   #ifndef OWN\nclass A;\n#ifdef GIVEN\nnot read\n#endif\n#else\n /* c */ class B;\n#endif";
    assert_eq!(read(source, &Options::default()), ["root.td:5:7 A"]);
    let given = Options { macros: vec!["GIVEN".to_owned()], ..Options::default() };
    assert_eq!(read(source, &given), ["root.td:10:16 B"]);
}

#[test]
fn an_include_is_sought_in_each_directory_and_then_among_the_built_in_files() {
    let dirs = [(); 2].map(|()| tempfile::tempdir().unwrap());
    for (dir, name, text) in
        [(0, "a.td", "class A0;"), (1, "a.td", "class A1;"), (1, "b.td", "class B1;")]
    {
        fs::write(dirs[dir].path().join(name), text).unwrap();
    }
    let options = Options {
        include_dirs: dirs.iter().map(|dir| dir.path().to_owned()).collect(),
        built_in: vec![("b.td", "class B2;"), ("c.td", "class C2;")],
        ..Options::default()
    };
    let found = read(br#"include "a.td" include "b.td" include "c.td""#, &options);
    assert_eq!(
        Vec::from_iter(found.iter().filter_map(|it| it.rsplit(' ').next())),
        ["A0", "B1", "C2"]
    );
}

#[test]
fn places_count_characters_however_the_file_is_saved() {
    let clean = "// é\n/* é */ class A;\n";
    for source in [
        clean.to_owned(),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{feff}{clean}"),
    ] {
        assert_eq!(read(source.as_bytes(), &Options::default()), ["root.td:2:15 A"]);
    }
    assert_eq!(read(b"// \xe9\n/* \xe9 */ class A;", &Options::default()), ["root.td:2:15 A"]);
}

#[test]
fn statements_end_at_the_first_error_and_later_errors_follow_in_order() {
    let source = b"class A;\nclass B : ;\nclass C;\nclass D { int x = 0b12; }\nclass E; \"open";
    assert_eq!(
        read(source, &Options::default()),
        [
            "root.td:1:7 A",
            "root.td:2:11 expected a name, found `;`",
            "root.td:4:19 expected a number, found `0b12`",
            "root.td:5:10 this string is not closed on its line",
        ]
    );
}

#[test]
fn an_unknown_operator_is_named_whatever_follows_it() {
    for rest in
        ["", ";", "(1);", "(a: b);", "<1>(a);", "[0];", " a b", "(\"open", "(a, \u{2212});", "(def"]
    {
        let found = read(format!("defvar v = !novel{rest}").as_bytes(), &Options::default());
        assert_eq!(found[0], "root.td:1:12 unknown operator `!novel`", "{rest}");
    }
}
