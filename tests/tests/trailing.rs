//! `targets/Trailing.td`. The bytes are worked out from the layouts in that file.

use tdgen_runtime::{DecodeContext, DecodeError, EncodeContext};
use tdgen_tests::trailing::{opcodes::*, processors::generic, *};

#[derive(Clone)]
struct Hooks;

impl EncoderHooks for Hooks {
    fn encode_unchecked(&self, context: &EncodeContext<Trailing>) -> Result<u64, &'static str> {
        context.operand.immediate().map(i64::cast_unsigned).ok_or("it must be a number")
    }

    fn encode_far(&self, context: &EncodeContext<Trailing>) -> Result<u64, &'static str> {
        let address = context.address.ok_or("it needs an address")?;
        context.write_extension(0, 2, self.encode_unchecked(context)?.wrapping_sub(address))?;
        Ok(context.width.into())
    }
}

impl DecoderHooks for Hooks {
    fn decode_far(&self, context: &mut DecodeContext<Trailing>) -> Result<(), DecodeError> {
        let distance = context.read_extension(0, 2)?;
        context.push((context.address().unwrap_or(0) + distance).cast_signed())
    }

    fn decode_double(&self, context: &mut DecodeContext<Trailing>) -> Result<(), DecodeError> {
        context.push(2 * context.bits().cast_signed())
    }
}

const ADDRESS: u64 = 0x1000;

#[test]
fn lines_and_bytes_correspond() {
    let cases: &[(&str, &[u8])] = &[
        ("push 14", &[0xe1, 0x00]),
        ("push 15", &[0xf1, 0x00, 0x0f, 0x00]),
        ("push 4660", &[0xf1, 0x00, 0x34, 0x12]),
        ("bank r1", &[0x12, 0x00]),
        ("bank r3", &[0xb2, 0x00]),
        ("call 4386", &[0x43, 0x00, 0x22, 0x01]),
        ("addi 2047", &[0xf5, 0x7f]),
    ];
    let (assembler, decoder) = (Assembler::new(generic, Hooks), Decoder::new(generic, Hooks));
    for &(line, bytes) in cases {
        let made = assembler.assemble_at(line, ADDRESS).unwrap().unwrap();
        assert_eq!(*made.bytes, *bytes, "{line}");
        let decoded = decoder.decode_at(&[bytes, &[0xff; 4]].concat(), ADDRESS).unwrap();
        assert_eq!((decoded.instruction, decoded.size), (made.instruction, bytes.len()), "{line}");
        assert_eq!(decoder.decode(&bytes[..bytes.len() - 1]), Err(DecodeError::Truncated));
    }
}

#[test]
fn the_result_of_an_encoder_hook_is_never_cut() {
    let cases = [
        ("addi 5000", "does not fit its field of 12 bits"),
        ("addi -2049", "does not fit its field of 12 bits"),
        ("jump 8192", "does not fit its field of 13 bits"),
        ("jump 3", "cannot encode"),
        ("call 0x11000", "does not fit its extension"),
        ("push 65536", "from 0 to 65535"),
    ];
    for (line, reason) in cases {
        let error = Assembler::new(generic, Hooks).assemble_at(line, ADDRESS).unwrap_err();
        assert!(error.to_string().contains(reason), "{line}: {error}");
    }
}

#[test]
fn a_patch_through_a_hook_is_never_cut() {
    let (encoder, mut code) = (Encoder::new(generic, Hooks), [0x06, 0x00]);
    assert_eq!(encoder.patch(&mut code, JUMP, -2), Ok(()));
    assert!(encoder.patch(&mut code, JUMP, 8192).is_err());
    assert_eq!(code, [0xf6, 0xff]);
}

#[test]
fn the_result_of_a_decoder_hook_must_be_allowed() {
    let decoder = Decoder::new(generic, Hooks);
    assert_eq!(decoder.decode(&[0x74, 0x00]).unwrap().instruction.operand(0), 14.into());
    assert_eq!(decoder.decode(&[0x84, 0x00]), Err(DecodeError::Invalid));
}

#[test]
fn a_renumbered_register_loses_its_own_number() {
    assert_eq!(Decoder::new(generic, Hooks).decode(&[0x32, 0x00]), Err(DecodeError::Invalid));
}

#[test]
fn a_declared_length_needs_no_instruction() {
    let decoder = Decoder::new(generic, Hooks);
    assert_eq!(decoder.size(&[0x2f; 8]), Ok(6));
    assert_eq!(decoder.size(&[0x2f; 5]), Err(DecodeError::Truncated));
    assert_eq!(decoder.size(&[0xf1, 0x00, 0x0f, 0x00]), Ok(4));
    assert_eq!(decoder.size(&[0x2e; 8]), Err(DecodeError::Invalid));
}
