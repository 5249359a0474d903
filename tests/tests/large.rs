//! Values and names that generated code could cut or confuse.

use proc_macro2::{TokenStream, TokenTree};
use tdgen::{Config, Generated};
use tdgen_tests::large::{Matcher, Subtarget, operands, registers::R1, searchable};

#[test]
fn a_column_is_as_wide_as_its_widest_row() {
    let values = searchable::Row::all().map(searchable::Row::value);
    assert_eq!(Vec::from_iter(values), [1, 9, 0xff_0000_0000_u64]);
    assert_eq!(searchable::find_by_value(0xff_0000_0000).map(searchable::Row::cmp), Some(true));
}

#[test]
fn a_tie_may_be_to_any_operand() {
    let many = Matcher::new(Subtarget::new([]), ()).parse("many r1").unwrap().unwrap();
    assert_eq!(many.get(operands::input), Some(R1.into()));
}

fn render(source: String) -> Result<Generated, tdgen::Error> {
    let config = Config::from_source("case.td", source);
    config.render(&config.load()?)
}

/// The capitalised words that `code` uses without a path, but for those in inner modules, in
/// attributes and in the names of associated items.
fn bare_names(code: TokenStream, depth: usize, names: &mut Vec<String>) {
    let mut before = [const { String::new() }; 2];
    for token in code {
        let [second_last, last] = before.each_ref().map(String::as_str);
        let has_path = [second_last, last] == [":", ":"];
        let is_associated = depth > 0 && matches!(last, "const" | "type");
        let text = match token {
            TokenTree::Group(group) => {
                if last != "#" && second_last != "mod" {
                    bare_names(group.stream(), depth + 1, names);
                }
                String::new()
            }
            token => token.to_string(),
        };
        if text.starts_with(char::is_uppercase) && !has_path && !is_associated {
            names.push(text.clone());
        }
        before = [last.to_owned(), text];
    }
}

#[test]
fn the_marker_type_never_has_a_name_that_generated_code_uses() {
    let mut names = Vec::new();
    for source in [include_str!("../targets/Toy.td"), include_str!("../targets/Text.td")] {
        let generated = render(source.to_owned()).unwrap();
        for (_, text) in generated.files() {
            bare_names(text.parse().unwrap(), 0, &mut names);
        }
        names.retain(|name| name != generated.marker());
    }
    names.sort();
    names.dedup();
    assert!(names.iter().any(|name| name == "TABLE"), "{names:?}");
    for name in names {
        let words =
            name.split_inclusive(|_| true).map(|letter| match letter.to_lowercase() == letter {
                true => letter.to_owned(),
                false => format!("_{letter}"),
            });
        let def = format!("def \"{}\" : Target;", String::from_iter(words));
        let generated = render(format!("include \"tdgen/Prelude.td\"\n{def}")).unwrap();
        assert_ne!(generated.marker(), name);
    }
}

#[test]
fn tables_that_are_too_large_are_refused_at_the_def() {
    let source = r##"include "tdgen/Prelude.td"
        def Toy : Target;
        foreach n = 0...39999 in def R#n : Register<"">;
        foreach n = 1...2000 in def C#n : RegisterClass<"", [i32], 32, (add R0, !cast<Register>("R"#!sub(40000, n)))>;"##;
    let config = Config::from_source("case.td", source).tables([tdgen::Table::Registers]);
    let message = config.render(&config.load().unwrap()).unwrap_err().to_string();
    assert!(message.contains("more than 8000000 entries") && message.contains("case.td:4:"));
}
