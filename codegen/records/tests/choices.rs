//! `!cond` and `!switch` give what the equivalent `!if`s give, for every mix of arms.

use fastrand::Rng;
use tdgen_records::Loader;

const PREAMBLE: &str = "class Base; class Derived : Base; def base : Base; def derived : Derived;";

/// Fields that an arm may read.
const FIELDS: &str =
    "int Five = 5; bit One = 1; bit Open; bits<2> Two = 2; bits<2> Operand; bits<2> Half = {1, ?};";

/// Arms that may mix, and the members that may take a choice among them in place of `%`.
const FAMILIES: [(&[&str], &[&str]); 3] = [
    (
        &[
            "?",
            "0",
            "1",
            "3",
            "9",
            "-1",
            "0b1",
            "0b01",
            "0b101",
            "{?}",
            "{1, ?}",
            "{?, ?}",
            "!eq(1, 1)",
            "Five",
            "One",
            "Open",
            "Two",
            "Operand",
            "Half",
            "Operand{0}",
            "!add(Five, -4)",
        ],
        &[
            "int X = %;",
            "bit X = %;",
            "bits<1> X = %;",
            "bits<2> X = %;",
            "bits<3> X = %;",
            "bits<4> X = 0; let X{2-1} = %;",
            "bits<4> X; let X{3} = %;",
            "bits<2> X = {%, 1};",
            "list<int> X = [%];",
            "dag X = (base %);",
            "string X = \"n\" # %;",
            "int X = !add(%, 1);",
        ],
    ),
    (
        &["?", "[]<int>", "[1]", "[2, ?]", "[0b01]", "[{1, ?}]", "[One]", "[Five]", "[Operand]"],
        &["list<int> X = %;", "list<bit> X = %;", "list<bits<2>> X = %;", "dag X = (base %);"],
    ),
    (
        &["?", "base", "derived", "Derived<>", "\"text\"", "[{code}]"],
        &["Base X = %;", "Derived X = %;", "string X = %;", "dag X = (base %);"],
    ),
];

/// What the field `X` comes to, where `member` reads the number `n` in each of several ways.
fn results(member: &str, n: usize) -> [Option<String>; 4] {
    [
        format!("defvar n = {n}; def A {{ {FIELDS} {member} }}"),
        format!("def A {{ int n = {n}; {FIELDS} {member} }}"),
        format!("class C<int n> {{ {FIELDS} {member} }} class D<int m> : C<m>; def A : D<{n}>;"),
        format!("multiclass M<int n> {{ def NAME {{ {FIELDS} {member} }} }} defm A : M<{n}>;"),
    ]
    .map(|program| {
        let records = Loader::new().load_source("input.td", [PREAMBLE, &program].concat()).ok()?;
        Some(records.def("A")?.field("X")?.value().to_string())
    })
}

#[test]
fn cond_and_switch_give_what_if_gives() {
    let (mut random, mut compared) = (Rng::with_seed(11), 0);
    for _ in 0..800 {
        let (arms, members) = FAMILIES[[0, 0, 0, 1, 2][random.usize(..5)]];
        let member = members[random.usize(..members.len())];
        let mut pick = || arms[random.usize(..arms.len())];
        let (default, cases) = (pick(), [pick(), pick()]);
        let cases = &cases[..random.usize(1..=2)];
        let n = random.usize(..=cases.len());

        let numbered = || cases.iter().enumerate();
        let ifs = numbered().rfold(default.to_owned(), |rest, (case, arm)| {
            format!("!if(!eq(n, {case}), {arm}, {rest})")
        });
        let tests: String =
            numbered().map(|(case, arm)| format!("!eq(n, {case}) : {arm}, ")).collect();
        let keys: String = numbered().map(|(case, arm)| format!("{case} : {arm}, ")).collect();

        // Arms that do not mix are an error, even where a known condition would hide one from `!if`.
        let typed = format!("{PREAMBLE} class C<int n> {{ {FIELDS} defvar choice = {ifs}; }}");
        if Loader::new().load_source("input.td", typed).is_err() {
            continue;
        }
        let expected = results(&member.replace('%', &ifs), n);
        for choice in
            [format!("!cond({tests}true : {default})"), format!("!switch(n, {keys}{default})")]
        {
            let member = member.replace('%', &choice);
            for (way, (expected, found)) in expected.iter().zip(results(&member, n)).enumerate() {
                if expected.is_some() {
                    assert_eq!(&found, expected, "{member} with n = {n}, read in way {way}");
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 1_000, "only {compared} were accepted");
}
