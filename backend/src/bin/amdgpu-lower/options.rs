//! The command line, and the lowering that it asks for.

use amdgpu_backend::{Addressing, LaneMask, Lowering, Request, Value};
use anyhow::{Context, Result, bail, ensure};
use clap::{Parser, ValueEnum};
use tdgen_amdgpu::{
    Processor,
    searchable::{AtomicSpace, AtomicTy, Dimension},
};

use crate::names::{self, Operation, Sign};

/// Prints AMDGPU assembly for one atomic operation.
#[derive(Parser)]
#[command(name = "amdgpu-lower", version)]
pub(crate) struct Options {
    /// The processor
    #[arg(long, value_name = "NAME", value_parser = names::processors())]
    pub(crate) mcpu: Processor,

    /// The operation
    #[arg(long, value_parser = names::operations())]
    op: Operation,

    /// The type in memory
    #[arg(long = "type", value_name = "TYPE", value_parser = names::types())]
    ty: AtomicTy,

    /// The address space
    #[arg(long, value_parser = names::spaces())]
    space: AtomicSpace,

    /// A number, `uniform` for one in scalar registers, or `varying` for one in each lane
    #[arg(long, default_value = "varying", allow_hyphen_values = true)]
    value: String,

    /// The addressing form [default: the usual one for a pointer in vector registers]
    #[arg(long, value_name = "FORM")]
    addressing: Option<Addressing>,

    /// Whether the lanes share an address [default: as for the value, but varying with offen, idxen
    /// and bothen]
    #[arg(long)]
    address: Option<Spread>,

    /// The image's dimension [default: 1d]
    #[arg(long, value_parser = names::dimensions(), ignore_case = true)]
    dim: Option<Dimension>,

    /// Bytes to add to the address
    #[arg(long, value_name = "N", default_value = "0", allow_hyphen_values = true)]
    #[arg(value_parser = offset)]
    offset: i64,

    /// Give each lane the old value
    #[arg(long)]
    returns: bool,

    /// Store the old value too, through a second resource
    #[arg(long)]
    store: bool,

    /// Hint that the place will not be used again soon (slc)
    #[arg(long)]
    streaming: bool,

    /// How a reduction finds the active lanes
    #[arg(long, value_name = "HOW", value_enum, default_value_t)]
    lane_mask: LaneMask,

    /// Print each instruction's bytes after it
    #[arg(long)]
    pub(crate) show_encoding: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Spread {
    /// One address for all lanes, in scalar registers
    Uniform,
    /// An address for each lane, in vector registers
    Varying,
}

impl Options {
    pub(crate) fn lowering(&self) -> Result<Lowering> {
        let request = Request {
            addressing: self.addressing,
            dimension: self.dim,
            offset: self.offset,
            returns: self.returns,
            is_streaming: self.streaming,
            ..Request::new(self.op.operation, self.signed_type()?, self.space)
        };
        let value = match self.value.as_str() {
            "uniform" => Value::Uniform,
            "varying" => Value::Varying,
            text => Value::Constant(constant(text, &request)?),
        };
        let is_per_lane = matches!(
            self.addressing,
            Some(Addressing::Offen | Addressing::Idxen | Addressing::Bothen)
        );
        let uniform_address = match self.address {
            Some(spread) => spread == Spread::Uniform,
            None => value != Value::Varying && !is_per_lane,
        };
        let (lane_mask, stores_result) = (self.lane_mask, self.store);
        Ok(Lowering { request, value, uniform_address, lane_mask, stores_result })
    }

    fn signed_type(&self) -> Result<AtomicTy> {
        use AtomicTy::{B32, B64, I32, I64, U32, U64};
        Ok(match (self.op.sign, self.ty) {
            (None, ty) => ty,
            (Some(Sign::Signed), B32 | I32 | U32) => I32,
            (Some(Sign::Signed), B64 | I64 | U64) => I64,
            (Some(Sign::Unsigned), B32 | I32 | U32) => U32,
            (Some(Sign::Unsigned), B64 | I64 | U64) => U64,
            (Some(_), _) => bail!("this operation is for integers; use `min` or `max`"),
        })
    }
}

/// The bits of the value written `text`. In hexadecimal, it is the bits themselves.
fn constant(text: &str, request: &Request) -> Result<i64> {
    let expected = |what| format!("--value must be `uniform`, `varying` or {what}, not `{text}`");
    let bits = match request.ty {
        _ if request.is_integer() || text.starts_with("0x") => {
            let size = 32 * request.width();
            let number = integer(text).filter(|n| (-(1 << (size - 1))..1 << size).contains(n));
            return Ok(number.with_context(|| expected(format!("a {size}-bit integer")))? as i64);
        }
        AtomicTy::F32 => {
            text.parse().ok().filter(|x| f32::is_finite(*x)).map(|x| x.to_bits().into())
        }
        AtomicTy::F64 => text.parse().ok().filter(|x| f64::is_finite(*x)).map(f64::to_bits),
        _ => bail!(expected("its bits in hexadecimal".to_owned())),
    };
    let digits = text.split(['e', 'E']).next().unwrap_or(text);
    let is_zero =
        text.parse() == Ok(0f64) || request.ty == AtomicTy::F32 && text.parse() == Ok(0f32);
    ensure!(
        !is_zero || !digits.contains(|digit| matches!(digit, '1'..='9')),
        "`{text}` is too small for the type"
    );
    Ok(bits.with_context(|| expected("a finite number".to_owned()))?.cast_signed())
}

fn offset(text: &str) -> Result<i64> {
    let number = integer(text).context("expected an integer")?;
    ensure!(i64::try_from(number).is_ok(), "it does not fit in 64 bits");
    Ok(number as i64)
}

/// Decimal or hexadecimal, with either sign.
fn integer(text: &str) -> Option<i128> {
    let (sign, size) = text.strip_prefix('-').map_or((1, text), |size| (-1, size));
    let size = match size.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16),
        None => size.parse(),
    };
    Some(sign * i128::from(size.ok()?))
}
