//! Inputs that are one small change away from a valid one. Some are valid too.

use fastrand::Rng;

use super::random::{CONSTANTS, Isa, keyed, written_range};

/// Words that no declared operand has.
#[rustfmt::skip]
const STRANGERS: [&str; 16] = [
    "off", "offen", "idxen", "addr64", "glc", "sc0", "tfe", "d16", "lds", "65", "-17", "3.0", "null",
    "s[1:2]", "v256", "src_scc",
];

impl Isa {
    /// One for each of `lines`.
    pub(crate) fn near_misses(&self, lines: &[String], rng: &mut Rng) -> Vec<String> {
        let mnemonics = Vec::from_iter(&self.mnemonics);
        let strangers = self.strangers(rng);
        let change = |line: &String| {
            let mut words = Vec::from_iter(line.split(' ').map(str::to_owned));
            let at = rng.usize(1..words.len());
            let comma = if words[at].ends_with(',') { "," } else { "" };
            let stranger = &strangers[rng.usize(..strangers.len())];
            match rng.u8(..9) {
                0 => words[0] = mnemonics[rng.usize(..mnemonics.len())].clone(),
                1 => _ = words.remove(at),
                2 => words.insert(at, words[at].clone()),
                3 if at > 1 => words.swap(at - 1, at),
                4 => words[at] = format!("{stranger}{comma}"),
                5 => words[at] = format!("{}{comma}", self.any_register(rng)),
                6 => words[at] = by_parts(words[at].trim_end_matches(',')) + comma,
                _ => {
                    words.insert(rng.usize(at.max(words.len() - 2)..=words.len()), stranger.clone())
                }
            }
            words.join(" ")
        };
        lines.iter().map(change).collect()
    }

    /// Every modifier of any processor, and numbers just inside and outside every range.
    fn strangers(&self, rng: &mut Rng) -> Vec<String> {
        let mut words =
            Vec::from_iter(STRANGERS.iter().chain(&CONSTANTS).map(|&word| word.to_owned()));
        words.extend(self.dialect.negatable.iter().map(|word| format!("no{word}")));
        for operand in self.descriptions.all.iter().filter(|one| one.notation.is_declared) {
            let edges = written_range(operand).map(|n| [n.start() - 1, *n.end(), n.end() + 1]);
            let numbers = edges.into_iter().flatten().map(|number| number.to_string());
            let spellings = operand.notation.spellings.iter().map(|word| word.text.clone());
            words.extend(numbers.chain(spellings).map(|value| keyed(operand, &value, rng)));
        }
        words
    }

    /// Half of the time one that is not from a long numbered run.
    fn any_register(&self, rng: &mut Rng) -> &str {
        let (registers, wants_special) = (&self.target.register_file.registers, rng.bool());
        loop {
            let name = &registers.raw[rng.usize(..registers.len())].asm_name;
            if !wants_special || !name.contains(|c: char| c.is_ascii_digit()) {
                return name;
            }
        }
    }
}

/// `v[4:5]` as `[v4,v5]`, and `v4` as `v[4]`.
fn by_parts(word: &str) -> String {
    let start = word.find(|c: char| c == '[' || c.is_ascii_digit()).unwrap_or(0);
    let (prefix, numbers) = word.split_at(start);
    let numbers = numbers.trim_matches(['[', ']']).split(':').map(str::parse::<u32>);
    match numbers.collect::<Result<Vec<_>, _>>().as_deref() {
        _ if !matches!(prefix, "v" | "s" | "a" | "ttmp") => word.to_owned(),
        Ok([only]) => format!("{prefix}[{only}]"),
        Ok(&[first, last]) => {
            format!(
                "[{}]",
                Vec::from_iter((first..=last).map(|n| format!("{prefix}{n}"))).join(",")
            )
        }
        _ => word.to_owned(),
    }
}

/// Each of `encodings`, with one bit flipped.
pub(crate) fn of_bytes(encodings: &[Vec<u8>], rng: &mut Rng) -> Vec<Vec<u8>> {
    let flip = |mut bytes: Vec<u8>| {
        let bit = rng.usize(..8 * bytes.len());
        bytes[bit / 8] ^= 1 << (bit % 8);
        bytes
    };
    encodings.iter().cloned().map(flip).collect()
}
