//! The trees that the Programmer's Reference gives to statements and values, written as nested lists.

use tdgen_syntax::ast::{
    Block, Common, Member, Range, Reference, Statement, StatementKind, SuffixKind, Value, ValueKind,
};
use tdgen_syntax::{Input, Options, Root};

fn list(head: &str, parts: impl IntoIterator<Item = String>) -> String {
    format!("({})", Vec::from_iter([head.to_owned()].into_iter().chain(parts)).join(" "))
}

fn range(Range { first, last, .. }: &Range<'_>) -> String {
    last.map_or_else(|| value(first), |last| list("through", [value(first), value(&last)]))
}

fn reference(Reference { name, arguments }: &Reference<'_>) -> String {
    let arguments = arguments.iter().map(|argument| match argument.name {
        Some(name) => format!("{}={}", name.text, value(&argument.value)),
        None => value(&argument.value),
    });
    list(name.text, arguments)
}

fn value(written: &Value<'_>) -> String {
    match written.kind {
        ValueKind::Unset => "?".to_owned(),
        ValueKind::Int(number) => number.to_string(),
        ValueKind::Binary(number, digits) => format!("0b{number:0digits$b}"),
        ValueKind::String(text) => format!("{text:?}"),
        ValueKind::Code(text) => format!("code{text:?}"),
        ValueKind::Bytes { bytes, .. } => format!("{bytes:?}"),
        ValueKind::Name(text) => text.to_owned(),
        ValueKind::Instance(class) => reference(class),
        ValueKind::Bits(parts) => list("bits", parts.iter().map(value)),
        ValueKind::List(items, _) => list("list", items.iter().map(value)),
        ValueKind::Dag(parts) => list(
            "dag",
            parts
                .iter()
                .map(|part| [value(&part.value), part.name.unwrap_or("").to_owned()].join("$")),
        ),
        ValueKind::Operation(it) => list(&it.operator.to_string(), it.operands.iter().map(value)),
        ValueKind::Suffixed(first, suffixes) => {
            suffixes.iter().fold(value(first), |inner, suffix| {
                let (head, selected) = match suffix.kind {
                    SuffixKind::Field(name) => ("field", vec![name.text.to_owned()]),
                    SuffixKind::Bits(ranges) => ("bits-of", ranges.iter().map(range).collect()),
                    SuffixKind::Elements { ranges, trailing_comma } => (
                        if trailing_comma { "slice" } else { "index" },
                        ranges.iter().map(range).collect(),
                    ),
                };
                list(head, [inner].into_iter().chain(selected))
            })
        }
        ValueKind::Paste { operands, trailing } => {
            list("paste", operands.iter().map(value).chain(trailing.then(|| "end".to_owned())))
        }
    }
}

fn member(written: &Member<'_>) -> String {
    match written {
        Member::Field(field) => list(field.name.text, field.value.iter().map(value)),
        Member::Let(it) => {
            let head = format!("{:?} {}", it.mode, it.name.text);
            list(&head, it.bits.iter().map(range).chain([value(&it.value)]))
        }
        Member::Common(_) => "common".to_owned(),
    }
}

fn block(written: &Block<'_>) -> String {
    list(if written.braced { "braces" } else { "one" }, written.statements.iter().map(statement))
}

fn statement(written: &Statement<'_>) -> String {
    match &written.kind {
        StatementKind::Common(Common::Defvar(_, only)) => value(only),
        StatementKind::Def(def, members) => {
            let header = def.name.iter().map(value).chain(def.parents.iter().map(reference));
            list("def", header.chain(members.iter().map(member)))
        }
        StatementKind::If(_, then, otherwise) => {
            list("if", [then].into_iter().chain(otherwise).map(block))
        }
        StatementKind::Let(_, body) => list("let", [block(body)]),
        StatementKind::Foreach(name, _, body) => {
            list("foreach", [name.text.to_owned(), block(body)])
        }
        StatementKind::Multiclass(header, body) => {
            list(header.name.text, body.iter().map(statement))
        }
        _ => "other".to_owned(),
    }
}

fn parse(source: &str) -> String {
    let (options, mut trees) = (Options::default(), Vec::new());
    let mut input =
        Input::new(Root::Memory { name: "input.td", bytes: source.as_bytes() }, &options);
    input.parse(|parsed| parsed.map(|it| trees.push(statement(it)))).unwrap();
    trees.join(" ")
}

#[test]
fn values() {
    for (source, tree) in [
        ("-0", "0"),
        ("+7", "7"),
        ("0xffffffffffffffff", "-1"),
        ("true", "1"),
        ("0b0010", "0b0010"),
        ("32bit", "32bit"),
        (r#""a\t" /* /* nested */ */ "\"b""#, r#""a\t\"b""#),
        ("[{ a}} b }]", r#"code" a}} b ""#),
        ("[1, ?,]<int>", "(list 1 ?)"),
        ("{1, a{0}}", "(bits 1 (bits-of a 0))"),
        ("a{3-0, 5...6}", "(bits-of a (through 3 0) (through 5 6))"),
        ("a[0].b[1,]", "(slice (field (index a 0) b) 1)"),
        ("a.b # c[0] #", "(paste (field a b) (index c 0) end)"),
        ("C<1, n = D<>>.x", "(field (C 1 n=(D)) x)"),
        ("(op:$o a:$x, $y, (op))", "(dag op$o a$x ?$y (dag op$)$)"),
        ("!cast<list<int>>(a)", "(!cast a)"),
        ("!cond(a : 1, true : 2,)", "(!cond a 1 1 2)"),
        ("!switch(k, a : 1, b : 2, 3)", "(!switch k a 1 b 2 3)"),
        ("!sort(x, all, x.key)", "(!sort x all (field x key))"),
    ] {
        assert_eq!(parse(&format!("defvar v = {source};")), tree, "{source}");
    }
}

#[test]
fn statements() {
    for (source, tree) in [
        ("def; def : C, D<1>;", "(def) (def (C) (D 1))"),
        ("def a # b { int x = 1; bit y; }", "(def (paste a b) (x 1) (y))"),
        (
            "def a { let x{1-0} = 2; let append y = z; let append = 3; }",
            "(def a (Replace x (through 1 0) 2) (Append y z) (Replace append 3))",
        ),
        ("if a then if b then def c; else def d;", "(if (one (if (one (def c)) (one (def d)))))"),
        ("if a then { if b then def c; } else {}", "(if (braces (if (one (def c)))) (braces))"),
        ("let a = 1 in def b; def c;", "(let (one (def b))) (def c)"),
        (
            "multiclass M { foreach i = 0...1 in { def a; def b; } }",
            "(M (foreach i (braces (def a) (def b))))",
        ),
    ] {
        assert_eq!(parse(source), tree, "{source}");
    }
}

#[test]
fn a_statement_is_the_same_wherever_the_input_is_cut_for_parsing() {
    let source = "let a = 1 in if b then def c { let d = 2; } else foreach i = e in { def f; } ";
    for padding in 0..30 {
        let long = ["def;".repeat(padding), source.repeat(200)].concat();
        let expected = [vec!["(def)".to_owned(); padding], vec![parse(source); 200]].concat();
        assert_eq!(parse(&long), expected.join(" "), "{padding}");
    }
}
