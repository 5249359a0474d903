//! The model of small targets. `cargo xtask conformance` checks the same files against LLVM.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tdgen_records::{Loader, Records};
use tdgen_target::{ConvertStep, Mistakes, Model, Parts, Target};

const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests");
const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/cases");
const TOY: &str = "include \"common.td\"\ndef Toy : Target;\n";

fn loader() -> Loader {
    let prelude = tdgen_prelude::FILES.iter();
    let loader = Loader::new().include_dir(TESTS).include_dir(Path::new(CASES).join("stand-in"));
    prelude.fold(loader, |all, (name, text)| all.built_in(name, text))
}

fn load(source: &str) -> Records {
    loader().load_source("case.td", source).unwrap()
}

fn read_target(name: &str) -> String {
    fs::read_to_string(Path::new(TESTS).join("targets").join(name)).unwrap()
}

fn load_target(name: &str) -> Records {
    load(&read_target(name))
}

fn dump(records: &Records) -> Result<Value, Mistakes> {
    let mut json = Vec::new();
    Model::read(records, Target::read(records)?, Parts::DUMPED)?.write_json(&mut json).unwrap();
    Ok(serde_json::from_slice(&json).unwrap())
}

/// Whether `actual` is `expected`, but for keys that `expected` leaves out.
fn fits(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().all(|(key, value)| fits(&actual[key], value))
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| fits(a, b))
        }
        _ => actual == expected,
    }
}

/// Each `// expect SECTION ITEM` must fit an item, no earlier in its section than the last did.
/// The target must have just the warnings that `// warning: ` lines give.
#[test]
fn targets_have_the_expected_items_in_order() {
    let dirs = [(TESTS, "large"), (TESTS, "targets"), (CASES, "llvm-prelude")];
    let dirs = dirs.map(|(parent, dir)| Path::new(parent).join(dir));
    for entry in dirs.iter().flat_map(|dir| fs::read_dir(dir).unwrap()) {
        let path = entry.unwrap().path();
        let source = fs::read_to_string(&path).unwrap();
        let records = load(&source);
        let mut model = dump(&records).map_err(|all| records.report(all)).unwrap();
        assert!(source.contains("// expect "), "{path:?} expects nothing");
        let warnings = Target::read(&records).unwrap().warnings;
        let expected = source.lines().filter_map(|line| line.strip_prefix("// warning: "));
        assert!(warnings.iter().map(|each| each.message()).eq(expected), "{path:?}: {warnings:?}");

        for expectation in source.lines().filter_map(|line| line.strip_prefix("// expect ")) {
            let (section, item) = expectation.split_once(' ').unwrap();
            let item = serde_json::from_str(item).unwrap();
            let items = model[section].as_array_mut().unwrap();
            let position = items.iter().position(|actual| fits(actual, &item));
            let position = position.unwrap_or_else(|| panic!("{path:?}: {item} not in {items:?}"));
            items.drain(..position);
        }
    }
}

#[test]
fn independent_mistakes_are_reported_together_and_repeated_ones_once() {
    let records = load(&format!(
        r#"{TOY} foreach i = 1...3 in def X#i : Inst<"x $missing", (outs), (ins)>;
        def Y : Inst<"y $absent", (outs), (ins)>;"#
    ));
    let mistakes = Vec::from_iter(dump(&records).unwrap_err());
    assert_eq!(mistakes.len(), 2);
    assert!(mistakes[0].advice().unwrap().ends_with("2 more defs have the same mistake"));
}

/// `AB` shows that `b` covers `a`, and `BA` that `a` covers `b`. Each is a leaf where it recurs.
#[test]
fn indices_may_cover_each_other() {
    let records = load(&format!(
        r#"{TOY} foreach name = ["a", "b", "c", "d"] in def name : SubRegIndex<-1, -1>;
        class Whole<list<SubRegIndex> indices, list<Register> parts> : Reg<NAME, 0> {{
          let SubRegIndices = indices;
          let SubRegs = parts;
          let CoveredBySubRegs = true;
        }}
        def A : Whole<[a], [R0]>;
        def B : Whole<[b], [R1]>;
        def AB : Whole<[a], [B]>;
        def BA : Whole<[b], [A]>;
        def PAIR : Whole<[c, d], [R2, R3]>;
        def TRIPLE : Whole<[a, b, c], [R2, R3, R4]>;"#
    ));
    let file = Target::read(&records).unwrap().register_file;
    let id = |name| file.register_of(records.def(name).unwrap().id()).unwrap();
    let &(index, pair) = file.registers[id("TRIPLE")].sub_registers.last().unwrap();
    assert_eq!((&*file.sub_reg_indices[index].name, pair), ("a_b", id("PAIR")));
}

#[test]
fn a_predicate_needs_no_cpp() {
    let records = load(&format!(
        r#"{TOY}
        def Bare : Predicate<"">, AssemblerPredicate<(all_of FeatureWide)>;
        def X : Inst<"x", (outs), (ins)>, Requires<[Bare]>;"#
    ));
    assert_eq!(dump(&records).unwrap()["matches"][0]["features"][0], "Bare");
}

#[test]
fn a_real_instruction_keeps_its_pseudo_when_narrowed() {
    let records = load(&format!(
        r#"{TOY}
        def ADD : Inst<"add", (outs), (ins)>;
        let isPseudo = true in def DROPPED : Inst<"", (outs), (ins)>;
        let isPseudo = true, mayLoad = true in def SWAP : Inst<"", (outs), (ins)>, AtomicAccess;
        def SWAP_v1 : Inst<"swap", (outs), (ins)>, RealOf<SWAP>;"#
    ));
    let mut target = Target::read(&records).unwrap();
    target.narrow(|instruction| instruction.name.ends_with("_v1"));

    let names = target.instructions.iter().map(|each| &each.name);
    assert_eq!(Vec::from_iter(names), ["SWAP", "SWAP_v1"]);
    let opcode = |name| target.opcode_of(records.def(name).unwrap().id());
    assert_eq!(opcode("ADD"), None);
    assert_eq!(target.instructions[opcode("SWAP_v1").unwrap()].pseudo, opcode("SWAP"));
}

#[test]
fn narrowing_drops_what_refers_to_lost_instructions() {
    let records = load_target("instructions.td");
    let mut target = Target::read(&records).unwrap();
    target.narrow(|instruction| instruction.name != "ADD_WIDE");
    let model = Model::read(&records, target, Parts::DUMPED).unwrap();
    assert!(model.mappings[0].rows.is_empty());
    assert_eq!(model.searchable.tables[0].rows.len(), 3);

    let records = load_target("matcher.td");
    let mut target = Target::read(&records).unwrap();
    target.narrow(|instruction| instruction.name == "ADD_C");
    let matcher = Model::read(&records, target, Parts::DUMPED).unwrap().matcher.unwrap();
    let rows = matcher.variants[0].rows.iter();
    let rows = rows.map(|row| (&*row.mnemonic, row.opcode.index()));
    assert_eq!(Vec::from_iter(rows), [("add", 0), ("dbl", 0)]);
    assert!(matcher.variants[1].mnemonic_aliases.is_empty(), "`plus` is `inc` there");
}

#[test]
fn converters_fill_every_operand_from_operands_that_were_parsed() {
    let records = load_target("matcher.td");
    let model = Model::read(&records, Target::read(&records).unwrap(), Parts::DUMPED).unwrap();
    let matcher = model.matcher.as_ref().unwrap();
    for row in matcher.variants.iter().flat_map(|variant| &variant.rows) {
        let operand_count = model.instructions[row.opcode].operands.flat.len();
        let mut filled = 0;
        for step in &matcher.converters[row.converter].steps {
            let (last_source, width) = match *step {
                ConvertStep::Element { element, width } => (Some(element), width),
                ConvertStep::RequireEqual(a, b) => (Some(a.max(b)), 0),
                ConvertStep::Repeat(_) | ConvertStep::Fixed(_) | ConvertStep::Unwritten => {
                    (None, 1)
                }
                ConvertStep::Hook(_) => (None, operand_count),
            };
            assert!(last_source < Some(row.elements.len()), "{row:?}");
            filled += width;
        }
        assert_eq!(filled, operand_count, "{row:?}");
    }
}

/// Replacing one word of a sound target with another often leaves TableGen that evaluates, but makes no sense.
#[test]
fn scrambled_targets_get_a_model_or_a_mistake() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    for name in ["instructions.td", "matcher.td", "registers.td"] {
        let source = read_target(name);
        let code = String::from_iter(source.split_inclusive('\n').filter(|l| !l.starts_with("//")));
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        let pieces = Vec::from_iter(code.as_bytes().chunk_by(|a, b| is_word(a) && is_word(b)));
        let words = Vec::from_iter((0..pieces.len()).filter(|&at| is_word(&pieces[at][0])));
        for _ in 0..100 {
            let mut scrambled = pieces.clone();
            let [to, from] = [(); 2].map(|()| words[random.usize(..words.len())]);
            scrambled[to] = pieces[from];
            if let Ok(records) = loader().load_source("case.td", scrambled.concat()) {
                refused += usize::from(dump(&records).is_err());
            }
        }
    }
    assert!(refused > 0, "no scrambled target reached the model's checks");
}
