//! The record API, as the writer of a generator uses it.

use tdgen_records::{Bits, Dag, Diagnostic, Loader, Record, Records, TypeKind, ValueKind};

const INPUT: &str = r#"def ins;
class Base { bits<4> rd; bits<8> Inst; let Inst{3-0} = rd; int Size = 2; }
class Op<int opcode, string text = "op" # opcode> : Base {
  let Inst{7-4} = opcode;
  string Text = text;
  list<int> Sizes = [Size, -1];
  dag In = (ins:$all ins:$a, 7);
  string Missing;
}
multiclass Pair<int first> {
  def "9" : Op<first>;
  let Size = 4 in def "10" : Op<!add(first, 1)>;
}
defm R : Pair<2>;
"#;

fn load() -> Records {
    Loader::new().keep_history(true).load_source("input.td", INPUT).unwrap()
}

/// The line and the text of each note.
fn trail(records: &Records, diagnostic: &Diagnostic) -> Vec<String> {
    let line = |span| records.sources().locate(span).unwrap().line;
    diagnostic.notes().iter().map(|note| format!("{}: {}", line(note.span), note.message)).collect()
}

fn names<'r>(records: impl IntoIterator<Item = Record<'r>>) -> Vec<&'r str> {
    records.into_iter().map(Record::name).collect()
}

#[test]
fn records_come_in_stable_orders() {
    let records = load();
    assert_eq!(names(records.defs()), ["R10", "R9", "ins"]);
    assert_eq!(names(records.defs_of("Base")), ["R9", "R10"]);
    assert_eq!(names(records.def("R9").unwrap().superclasses()), ["Base", "Op"]);
    assert!(records.defs_of("Nothing").is_empty() && records.def("Op").is_none());
}

#[test]
fn fields_read_as_rust_types() {
    let records = load();
    let def = records.def("R10").unwrap();
    assert_eq!(def.get("Text"), Ok("op3"));
    assert_eq!(def.get("Sizes"), Ok(vec![4i64, -1]));
    assert_eq!((def.get("Missing"), def.get("rd")), (Ok(None::<&str>), Ok(None::<u8>)));
    assert_eq!(def.field("Inst").unwrap().ty().kind(), TypeKind::Bits(8));

    let bits: Vec<_> = def.get::<Bits<'_>>("Inst").unwrap().iter().map(|bit| bit.kind()).collect();
    assert_eq!(
        bits[3..7],
        [
            ValueKind::VariableBit { name: "rd", index: 3 },
            ValueKind::Bit(true),
            ValueKind::Bit(true),
            ValueKind::Bit(false)
        ]
    );

    let dag: Dag<'_> = def.get("In").unwrap();
    assert_eq!((dag.operator().get(), dag.name()), (records.def("ins"), Some("all")));
    let arguments: Vec<_> =
        dag.args().map(|argument| (argument.name, argument.value.to_string())).collect();
    assert_eq!(arguments, [(Some("a"), "ins".to_owned()), (None, "7".to_owned())]);
}

#[test]
fn a_wrong_read_is_an_error_at_the_record() {
    let records = load();
    let def = records.def("R9").unwrap();
    let error = def.get::<Vec<u8>>("Sizes").unwrap_err();
    assert!(records.report([error.clone()]).to_string().contains("input.td:11:"));
    assert_eq!(
        trail(&records, &error),
        ["14: made by this `defm` of `Pair`", "6: `Sizes` is declared here"]
    );
    assert_eq!(def.get::<&str>("Txet").unwrap_err().advice(), Some("did you mean `Text`?"));
}

#[test]
fn records_are_shared_between_threads() {
    let records = load();
    let size = |name| records.def(name).unwrap().get::<u32>("Size").unwrap();
    let sizes = std::thread::scope(|scope| {
        ["R9", "R10"].map(|name| scope.spawn(move || size(name)).join().unwrap())
    });
    assert_eq!(sizes, [2, 4]);
}

#[test]
fn a_record_explains_its_defms_and_classes() {
    let records = load();
    assert_eq!(
        trail(&records, &records.def("R9").unwrap().explain()),
        [
            "14: made by this `defm` of `Pair`",
            "11: `R9` derives from `Op`",
            "3: `Op` derives from `Base`"
        ]
    );
}

#[test]
fn a_field_explains_the_iterators_and_names_that_it_uses() {
    let input = "multiclass M<list<int> all> {
                   foreach i = all in
                     def _ # i { string S = NAME # i; }
                 }
                 foreach k = [7] in
                   defm A : M<[k]>;";
    let records = Loader::new().keep_history(true).load_source("input.td", input).unwrap();
    let story = trail(&records, &records.def("A_7").unwrap().field("S").unwrap().explain());
    let arguments: Vec<_> = story.iter().filter(|note| note.contains("where")).collect();
    assert_eq!(arguments, ["2: where i is k", r#"6: where M::NAME is "A""#, "5: where k is 7"]);
}

#[test]
fn a_field_explains_each_declaration_let_and_argument() {
    let records = load();
    let explain = |field| records.def("R10").unwrap().field(field).unwrap().explain();
    let sizes = trail(&records, &explain("Sizes"));
    assert_eq!(
        [&sizes[3], &sizes[6]],
        ["2: that uses the field `Size`, which comes to 4", "12: set to 4"]
    );
    assert_eq!(explain("Size").message(), "int R10.Size = 4");
    assert_eq!(
        trail(&records, &explain("Size"))[1..],
        ["2: declared in `Base`", "2: set to 2 in `Base`", "12: set to 4"]
    );
    assert_eq!(
        trail(&records, &explain("Text"))[1..],
        [
            "5: declared in `Op`",
            "5: set to Op:text in `Op`",
            r#"3: where Op:text defaults to !strconcat("op", !cast<string>(Op:opcode))"#,
            "12: where Op:opcode is !add(Pair::first, 1)",
            "14: where Pair::first is 2",
        ]
    );
}
