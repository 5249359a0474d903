//! Bytes that are not UTF-8, kept in text without loss.
//!
//! LLVM passes them through its strings. Here each has a stand-in, one of the last 128 characters of
//! Unicode, until the parser builds the literal that holds it.

/// The stand-in for a byte is this plus the byte.
const BASE: u32 = 0x10_ff00;

/// The first byte of every stand-in.
pub(crate) const LEAD: u8 = 0xf4;

fn stand_in(byte: u8) -> char {
    char::from_u32(BASE + u32::from(byte)).unwrap_or(char::MAX)
}

pub(crate) fn is_stand_in(c: char) -> bool {
    c >= stand_in(0x80)
}

/// `bytes` as text. A real character that looks like a stand-in is kept as its bytes too.
pub(crate) fn preserve(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match is_stand_in(c) {
                true => text.extend(c.encode_utf8(&mut [0; 4]).bytes().map(stand_in)),
                false => text.push(c),
            }
        }
        text.extend(chunk.invalid().iter().copied().map(stand_in));
    }
    text
}

/// The bytes that `text` stands for. `None` if it has no stand-in.
#[inline]
pub(crate) fn restore(text: &str) -> Option<Vec<u8>> {
    (!text.is_ascii() && text.contains(is_stand_in)).then(|| bytes_of(text))
}

#[cold]
fn bytes_of(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    for c in text.chars() {
        match is_stand_in(c) {
            true => bytes.push((u32::from(c) - BASE) as u8),
            false => bytes.extend(c.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_come_back_as_they_were() {
        let pieces: [&[u8]; 7] = [
            b"a",
            b"\xe9",
            b"\xf4",
            b"\x8f\xbf",
            "é".as_bytes(),
            "\u{fffd}".as_bytes(),
            "\u{10ffe9}".as_bytes(),
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2_000 {
            let bytes = [(); 4].map(|()| pieces[random.usize(..pieces.len())]).concat();
            let text = preserve(&bytes);
            assert_eq!(restore(&text).unwrap_or(text.into_bytes()), bytes);
        }
    }
}
