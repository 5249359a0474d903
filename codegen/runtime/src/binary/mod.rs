//! Instructions to bytes and back.

mod byte_order;
mod decoder;
mod encode_error;
mod encoder;
mod extension;
mod field;
mod hooks;
mod layout;
mod operands;
mod raw_decoder;
mod raw_instruction;
mod segment;
mod setup;
mod tree;

pub use byte_order::ByteOrder;
pub use decoder::{Decoded, Decoder};
pub use encode_error::{EncodeError, OperandProblem};
pub use encoder::{Encoded, Encoder};
pub use hooks::{CheckWith, DecodeContext, DecodeWith, EncodeContext, EncodeWith, Rejection};
pub use layout::HasEncodings;
pub use raw_decoder::{DecodeError, DecoderNamespace, HasDecoder, RawDecoder};
pub use raw_instruction::{RawField, RawInstruction};
