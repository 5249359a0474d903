//! Seeded random input, which must never cause a panic or a wrong answer.

use std::{env, fmt::Write};

use amdgpu_backend::{Assembler, Disassembler, Encoder, Hooks, Printer};
use fastrand::Rng;
use tdgen_amdgpu::Processor;

fn processors() -> impl Iterator<Item = Processor> {
    Processor::all().filter(|processor| processor.name().starts_with("gfx"))
}

/// Whatever decodes must have its format's size, print, and encode to bytes that decode the same.
/// `RANDOM_BYTE_STRINGS` says how many strings each processor gets.
#[test]
fn random_bytes_decode_soundly() {
    let count = env::var("RANDOM_BYTE_STRINGS").map_or(100_000, |count| count.parse().unwrap());
    for processor in processors() {
        let (disassembler, encoder) =
            (Disassembler::new(processor), Encoder::new(processor, Hooks));
        let printer = Printer::new(processor, Hooks);
        let (mut rng, mut text, mut found) = (Rng::with_seed(1), String::new(), 0);
        for _ in 0..count {
            // Thinning the bits, and choosing a memory format, makes an atomic likely enough.
            let thin = if rng.bool() { rng.u128(..) } else { u128::MAX };
            let format = if rng.bool() { 0b11 << 30 | u128::from(rng.u32(..)) } else { 0 };
            let bytes = (rng.u128(..) & thin | format).to_le_bytes();
            let length = if rng.bool() { bytes.len() } else { rng.usize(..bytes.len()) };
            let Ok(decoded) = disassembler.decode(&bytes[..length]) else { continue };
            found += 1;
            text.clear();
            printer.print(&decoded.instruction, &mut text).expect("a string takes anything");
            assert_eq!(
                disassembler.size(&bytes[..length]),
                Ok(decoded.size),
                "{processor}: {text}"
            );
            let encoded = encoder.encode(&decoded.instruction).expect(&text);
            assert_eq!(disassembler.decode(&encoded), Ok(decoded), "{processor}: {text}");
        }
        assert!(found > count / 10_000, "{processor} decoded only {found}");
    }
}

#[test]
fn random_text_gets_an_instruction_or_an_error_within_the_line() {
    const MNEMONICS: [&str; 5] =
        ["buffer_atomic_add", "image_atomic_add", "ds_add_u32", "s_atomic_add", "é"];
    #[rustfmt::skip]
    const PIECES: [&str; 32] = [
        " ", " ", ",", ", ", "v", "v1", "s", "s[4:7]", "[", "]", ":", "(", ")", "-", "+", "<<", "/", "~", "0",
        "1", "0x", "1.5e", "9223372036854775807", "off", "offset", "glc", "noglc", "dim", "2D", "é", "\0", ".",
    ];
    let mut rng = Rng::with_seed(1);
    for processor in processors() {
        let assembler = Assembler::new(processor, Hooks);
        for _ in 0..3000 {
            let mut line = format!("{} ", MNEMONICS[rng.usize(..MNEMONICS.len())]);
            line.extend((0..rng.usize(..12)).map(|_| PIECES[rng.usize(..PIECES.len())]));
            if let Err(error) = assembler.assemble(&line) {
                assert!(line.get(error.span()).is_some(), "{line:?}");
                assert!(write!(String::new(), "{error}").is_ok(), "{line:?}");
            }
        }
    }
}
