//! Files as people really save them, outsized files, and damaged ones.

use std::thread;

use tdgen_records::{Errors, Loader, Records, ValueKind};

fn load(source: impl Into<Vec<u8>>) -> Result<Records, Errors> {
    Loader::new().load_source("input.td", source)
}

fn dump(records: &Records) -> String {
    let mut text = Vec::new();
    records.write_records(&mut text).unwrap();
    String::from_utf8_lossy(&text).into_owned()
}

#[test]
fn every_way_of_saving_gives_the_same_records() {
    let clean = "// café\n#ifndef G\n#define G\ndef A {\n  code C = [{\n1\n}];\n  string S = \"é😀\";\n}\n#endif\n";
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}").encode_utf16().flat_map(order).collect()
    };
    let variants: [Vec<u8>; 8] = [
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        format!("\u{feff}{clean}").into(),
        clean.replace("  ", "\t").into(),
        clean.trim_end().into(),
        [b"// caf\xe9\n/* \xff */", clean.as_bytes()].concat(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for variant in variants {
        let records = load(variant).unwrap();
        let def = records.def("A").unwrap();
        assert_eq!((def.get("C"), def.get("S")), (Ok("\n1\n"), Ok("é😀")));
    }
}

#[test]
fn literals_keep_bytes_that_are_not_utf_8() {
    let records =
        load(b"def A;\ndef B { string S = \"caf\xe9\"; code C = [{\xff\xef\xbf\xbd}]; }").unwrap();
    let kind = |field| records.def("B").unwrap().field(field).unwrap().value().kind();
    assert_eq!(
        [kind("S"), kind("C")],
        [b"caf\xe9", b"\xff\xef\xbf\xbd"].map(|bytes| ValueKind::String(bytes))
    );
    let warning = records.report(records.messages().to_vec()).to_string();
    assert!(
        warning.contains("warning: this is not valid UTF-8") && warning.contains("input.td:2:24"),
        "{warning}"
    );
}

#[test]
fn bytes_that_cannot_be_read_are_named() {
    let latin1 = load(b"def A;\ndef caf\xe9;").unwrap_err().to_string();
    assert!(latin1.contains("not valid UTF-8") && latin1.contains("input.td:2:8"), "{latin1}");
    let unmarked = load(b"d\0e\0f\0").unwrap_err().to_string();
    assert!(unmarked.contains("byte-order mark"), "{unmarked}");
}

#[test]
fn an_include_may_stand_between_any_two_tokens() {
    let loader =
        Loader::new().built_in("open", "def A { list<int> L = [").built_in("items", "1, 2");
    let records =
        loader.load_source("input.td", "include \"open\" include \"items\" ]; }").unwrap();
    assert_eq!(records.def("A").unwrap().get("L"), Ok(vec![1, 2]));
}

fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn input_past_a_limit_is_refused_with_a_place() {
    let diamonds = (1..64)
        .map(|n| format!("class L{n} : D{0}; class R{n} : D{0}; class D{n} : L{n}, R{n};", n - 1));
    let doublings =
        (1..40).map(|n| format!("multiclass M{n} {{ defm a : M{0}; defm b : M{0}; }}", n - 1));
    let cases = [
        (format!("multiclass M0 {{ def x; }} {}", doublings.collect::<String>()), "more than"),
        (format!("defvar n = !range(9999); {} {{}}", "foreach i = n in ".repeat(3)), "more than"),
        ("include \"self\"".to_owned(), "includes nest"),
        (format!("defvar x = {}", "[".repeat(100_000)), "brackets nest"),
        (format!("{}def A;", "if 1 then ".repeat(2_000)), "statements nest"),
        ("class R<int n> { int v = R<!add(n, 1)>.v; } def A : R<0>;".to_owned(), "recurses"),
        (
            "class R<int n> { int v = !if(n, R<!add(n, 1)>.v, 0); } def A : R<1>;".to_owned(),
            "recurses",
        ),
        ("foreach i = 0...1000000000000 in def A # i;".to_owned(), "elements"),
        ("defvar x = !range(1000000000000);".to_owned(), "elements"),
        ("defvar x = !listsplat(0, 1000000000000);".to_owned(), "elements"),
        (
            "defvar x = !foldl(\"a\", !range(64), s, i, !strconcat(s, s));".to_owned(),
            "string is longer",
        ),
        ("def o; defvar x = !foldl((o), !range(64), d, i, (o d, d));".to_owned(), "parts"),
        ("def o; defvar x = !foldl((o), !range(20000), d, i, (o d));".to_owned(), "value nests"),
        (format!("if 0 then {{ {} }}", "def;".repeat(1_000_000)), "tokens"),
        (format!("defvar x = [{}];", ",".repeat(16_000_000)), "expected a value"),
        (format!("def A {{ = {}", "[".repeat(2_000)), "expected a type"),
        ("def A { bits<4000000000> b; }".to_owned(), "bits"),
        (format!("class D0; {}", diamonds.collect::<String>()), "superclasses"),
    ];
    on_a_small_stack(|| {
        for (input, limit) in cases {
            let errors = Loader::new()
                .built_in("self", "include \"self\"")
                .load_source("input.td", input)
                .unwrap_err();
            let first = &errors.diagnostics()[0];
            assert!(first.message().contains(limit) && first.span().is_some(), "{limit}: {errors}");
            assert!(errors.to_string().len() < 10_000, "{errors}");
        }
    });
}

#[test]
fn input_within_the_limits_needs_no_stack_of_the_caller() {
    on_a_small_stack(|| {
        let nested =
            format!("def Nested {{ int N = {}7{}; }}", "!if(1, ".repeat(990), ", 0)".repeat(990));
        let rest = "class Sum<int n> { int N = !if(n, !add(n, Sum<!sub(n, 1)>.N), 0); } def Deep : Sum<5000>;
                    def o; def Tall { dag D = !foldl((o), !range(9000), d, i, (o d)); }";
        let records = load(nested + rest).unwrap();
        assert_eq!(records.def("Nested").unwrap().get("N"), Ok(7));
        assert_eq!(records.def("Deep").unwrap().get("N"), Ok(5000 * 5001 / 2));
        let tall = format!("{}(o){}", "(o ".repeat(9000), ")".repeat(9000));
        assert_eq!(records.def("Tall").unwrap().field("D").unwrap().value().to_string(), tall);
        assert!(dump(&records).contains(&tall));
    });
}

#[test]
fn a_fold_builds_a_long_list_within_the_limit_on_memory() {
    let records =
        load("def A { list<int> L = !foldl([]<int>, !range(200000), all, x, [x] # all); }");
    assert_eq!(records.unwrap().def("A").unwrap().get("L"), Ok(Vec::from_iter((0..200_000).rev())));
}

#[test]
fn a_long_chain_of_joins_stays_within_the_limit_on_memory() {
    let (list, text) = (vec!["[1]"; 100_000].join(", "), vec!["\"a\""; 100_000].join(" # "));
    let records =
        load(format!("def A {{ int L = !size(!listconcat({list})); int S = !size({text}); }}"))
            .unwrap();
    assert_eq!(
        ["L", "S"].map(|name| records.def("A").unwrap().get(name)),
        [Ok(100_000), Ok(100_000)]
    );
}

#[test]
fn an_error_far_along_a_line_shows_its_column_and_its_surroundings() {
    let text = load(format!("/* {} */ def A : Nope;", "é".repeat(1_000))).unwrap_err().to_string();
    assert!(
        text.contains("input.td:1:1016") && text.contains("def A : Nope;") && text.len() < 500,
        "{text}"
    );
}

#[test]
fn a_syntax_error_deep_in_brackets_is_not_sought_twice_at_each_level() {
    let openings = ["(o ", "(o:$x ", "(o a, ", "[", "{", "a[", "a{", "C<", "!if(", "a # ", "a[1-"];
    for (outer, inner) in openings.iter().flat_map(|outer| openings.map(|inner| (outer, inner))) {
        let nested = format!("{outer} {inner} ").repeat(64);
        let errors = load(format!("defvar x = {nested};")).unwrap_err();
        assert_eq!(errors.diagnostics().len(), 1, "{errors}");
    }
}

#[test]
fn a_syntax_error_is_reported_once_however_long_its_record_is() {
    let members = "let b = 2;".repeat(2_000);
    let errors =
        load(format!("def A {{ int b = !add(1, 2)); {members} }}\ndef B {{ = }}")).unwrap_err();
    let messages: Vec<_> = errors.diagnostics().iter().map(|error| error.message()).collect();
    assert_eq!(messages, ["expected `;`, found `)`", "expected a type or `}`, found `=`"]);
}

#[test]
fn a_damaged_file_gives_records_or_a_located_error() {
    let originals = [
        include_str!("cases/language/classes.td"),
        include_str!("cases/language/multiclasses.td"),
        include_str!("cases/language/bits.td"),
        include_str!("cases/language/operators.td"),
        include_str!("cases/language/lexical.td"),
    ];
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..2_000 {
        let original = originals[rng.usize(..originals.len())];
        let mut words: Vec<_> = original.split_inclusive([' ', ',', '(', '<', '{', '[']).collect();
        let (to, from) = (rng.usize(..words.len()), rng.usize(..words.len()));
        words[to] = if rng.bool() { words[from] } else { "" };
        match load(words.concat()) {
            Ok(records) => assert!(dump(&records).contains("Defs")),
            Err(errors) => {
                assert!(errors.to_string().contains("input.td:"), "{}\n{errors}", words.concat())
            }
        }
    }
}
