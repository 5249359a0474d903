//! Finds the mnemonic that an unknown one was meant to be.
//!
//! A suggestion must not change what the instruction does, and mnemonics that do different things
//! often differ in one letter or digit. So only slips of the fingers are mended, and only if that
//! leaves no choice.

use super::{HasMatcher, Mnemonic};

/// What stands between the words of a mnemonic.
const JOINERS: &[u8] = b"_.";

/// The one mnemonic that `is_available` and is `name` with a slip mended, or with another choice of
/// encoding at its end.
pub(super) fn nearest<T: HasMatcher>(
    target: T,
    name: &str,
    is_available: impl Fn(Mnemonic<T>) -> bool,
) -> Option<Mnemonic<T>> {
    let all = Mnemonic::all_in(target);
    let suffixes = target.matcher_table().dialect.encoding_suffixes;
    let meant = stem(name, suffixes);
    let mut suffixed =
        all.clone().filter(|known| stem(known.name(), suffixes).eq_ignore_ascii_case(meant));
    suffixed.find(|&known| is_available(known)).or_else(|| {
        let mut mended = all.clone().filter(|known| {
            slipped_word(name, known.name()).is_some_and(|word| {
                // A word that some mnemonic has is no slip, but another operation.
                !all.clone()
                    .any(|other| words(other.name()).any(|one| one.eq_ignore_ascii_case(word)))
            })
        });
        mended.next().filter(|&only| mended.next().is_none() && is_available(only))
    })
}

/// `mnemonic` without the one of `suffixes` that it ends in.
fn stem<'a>(mnemonic: &'a str, suffixes: &[&str]) -> &'a str {
    suffixes.iter().find_map(|suffix| mnemonic.strip_suffix(suffix)).unwrap_or(mnemonic)
}

fn words(mnemonic: &str) -> impl Iterator<Item = &[u8]> + Clone {
    mnemonic.as_bytes().split(|byte| JOINERS.contains(byte))
}

/// The one word in which `typed` differs from `meant`, if it differs by a slip.
fn slipped_word<'a>(typed: &'a str, meant: &str) -> Option<&'a [u8]> {
    if typed.len().abs_diff(meant.len()) > 1 || words(typed).count() != words(meant).count() {
        return None;
    }
    let mut different = words(typed).zip(words(meant)).filter(|(a, b)| !a.eq_ignore_ascii_case(b));
    let (typed, meant) = different.next().filter(|_| different.next().is_none())?;
    is_slip(typed, meant).then_some(typed)
}

/// Whether `typed` is `meant` with two letters swapped, a letter doubled, or from its middle a vowel
/// or one of two equal letters left out.
fn is_slip(typed: &[u8], meant: &[u8]) -> bool {
    let at = typed.iter().zip(meant).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
    let is_same = |a: &[u8], b: &[u8]| a.eq_ignore_ascii_case(b);
    let repeats = |letter: &u8| {
        letter.is_ascii_alphabetic() && meant[..at].ends_with(&[letter.to_ascii_lowercase()])
    };
    match (&typed[at..], &meant[at..]) {
        ([a, b, rest @ ..], [c, d, others @ ..])
            if is_same(&[*b, *a], &[*c, *d]) && is_same(rest, others) =>
        {
            a.is_ascii_alphabetic() && b.is_ascii_alphabetic()
        }
        ([extra, rest @ ..], others) if is_same(rest, others) => repeats(extra) && !rest.is_empty(),
        (rest, [lost, others @ ..]) if is_same(rest, others) => {
            at > 0 && !others.is_empty() && (repeats(lost) || b"aeiou".contains(lost))
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::slipped_word;

    #[test]
    fn only_slips_of_the_fingers_are_mended() {
        let slips = [
            ("lod", "load"),
            ("adi", "addi"),
            ("laod", "load"),
            ("looad", "load"),
            ("BUFER_x", "buffer_x"),
        ];
        for (typed, meant) in slips {
            assert!(slipped_word(typed, meant).is_some(), "{typed}");
        }
        let others = [
            ("min", "smin"),
            ("divu", "div"),
            ("sub", "subi"),
            ("sll", "srl"),
            ("add_u16", "add_u32"),
            ("ld12", "ld21"),
            ("mull", "mul"),
            ("stxr", "str"),
            ("add", "add_f32"),
        ];
        for (typed, meant) in others {
            assert!(slipped_word(typed, meant).is_none(), "{typed}");
        }
    }
}
