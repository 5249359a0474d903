//! Ordinary programs whose cost grows fast if they are evaluated naively.

use tdgen_records::{Loader, Records};

fn load(source: &str) -> Records {
    Loader::new().keep_history(true).load_source("input.td", source).unwrap()
}

fn number(records: &Records, def: &str) -> i64 {
    records.def(def).unwrap().get("X").unwrap()
}

/// The greatest of 60 numbers that depend on `n`. As a tree it has more than 2^60 parts.
const GREATEST: &str =
    "!foldl(0, !foreach(k, !range(60), !mul(n, k)), most, x, !if(!gt(x, most), x, most))";

#[test]
fn a_fold_may_read_its_total_twice_while_the_elements_are_not_known() {
    let programs = [
        "def A { int n = 2; int X = %; }",
        "class C<int n> { int X = %; } def A : C<2>;",
        "class C<int n, int most_of_all = %> { int X = most_of_all; } def A : C<2>;",
        "multiclass M<int n> { def NAME { int X = %; } } defm A : M<2>;",
        "multiclass M<int n> { def _ # % { int X = 118; } } defm B : M<2>; def A { int X = B_118.X; }",
        "foreach n = [2] in def A { int X = %; }",
        "class Id<int v> { int V = v; } foreach n = [2] in def A { int X = Id<%>.V; }",
        "class Id<int v> { int V = v; } class C<int m> { int n = m; int X = Id<!add(m, %)>.V; }
         def B : C<0> { let n = 2; } def A { int X = B.X; }",
        "class Id<int v> { int V = v; } class C<int m, int n> { int X = Id<!add(m, !foldl(0, [m], a, b, 0), %)>.V; }
         class D<int n> : C<0, n>; def A : D<2>;",
        "def Lazy { int X = !if(1, 0, !foldl(0, [0], a, b, !div(1, b))); } def A { int n = 2; int X = %; }",
    ];
    for program in programs {
        assert_eq!(number(&load(&program.replace('%', GREATEST)), "A"), 118, "{program}");
    }
}

#[test]
fn an_expression_that_is_too_large_to_print_is_never_written_out() {
    let records = load(&format!("class C<int n> {{ int X = {GREATEST}; }} def A : C<2>;"));
    let error = records.write_records(Vec::new()).unwrap_err();
    assert!(error.to_string().contains("`C` is too large to print"), "{error}");
    assert!(records.class("C").unwrap().field("X").unwrap().value().to_string().ends_with("..."));
    assert_eq!(records.def("A").unwrap().field("X").unwrap().explain().message(), "int A.X = 118");

    let open = format!("def A {{ int n; field int X = {GREATEST}; }}");
    let errors = Loader::new().load_source("input.td", open).unwrap_err();
    assert!(errors.diagnostics()[0].message().contains("parts"), "{errors}");
}

#[test]
fn patterns_do_not_pile_up() {
    let records =
        load(r#"def A { int X = !size(!filter(n, !range(60000), !match("r" # n, "r" # n))); }"#);
    assert_eq!(number(&records, "A"), 60_000);
}

#[test]
fn a_back_reference_that_needs_too_much_search_is_refused() {
    let source = format!(r#"defvar x = !match("{}", "(a*)(a*)(a*)\\1\\2\\3b");"#, "a".repeat(300));
    let errors = Loader::new().load_source("input.td", source).unwrap_err();
    assert!(errors.diagnostics()[0].message().contains("back-reference"), "{errors}");
}

#[test]
fn a_fold_that_tests_its_total_does_not_keep_every_total() {
    let expected = Vec::from_iter((0..13_000).map(|n| format!("register_{n}"))).join(", ");
    for step in [
        r#"!if(!empty(all), name, all # ", " # name)"#,
        r#"!cond(!empty(all) : name, !eq(name, "") : all # ";", true : all # ", " # name)"#,
        r#"!if(!empty(all), name, all # Comma<name>.Text)"#,
    ] {
        let records = load(&format!(
            r#"class Comma<string name> {{ string Text = ", " # name; string Long = !interleave(!listsplat(name, 5), ""); }}
               defvar names = !foreach(n, !range(13000), "register_" # n);
               def A {{ string X = !foldl("", names, all, name, {step}); }}"#
        ));
        assert!(records.def("A").unwrap().get("X") == Ok(&*expected), "{step}");
        for comma in records.defs_of("Comma") {
            let text: &str = comma.get("Text").unwrap();
            assert_eq!(comma.get("Long"), Ok(&*text[2..].repeat(5)));
        }
    }
}

#[test]
fn lists_and_dags_are_not_kept_either() {
    let records = load(
        r#"def o;
           def A {
             list<int> X = !foldl([]<int>, !range(21000), all, n, all # [!size(all)]);
             dag D = !foldl((o), !range(5000), all, n, !con(all, !dag(o, [!size(all)], ["n" # n])));
           }"#,
    );
    let def = records.def("A").unwrap();
    assert!(def.get("X") == Ok(Vec::from_iter(0..21_000)));
    let arguments = Vec::from_iter((0..5_000).map(|n| format!("{n}:$n{n}"))).join(", ");
    assert!(def.field("D").unwrap().value().to_string() == format!("(o {arguments})"));
}
