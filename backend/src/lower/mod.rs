//! All the code for one atomic operation: its address, its value, the atomic and the wait.

mod address;
mod code;
mod error;
mod hazards;
mod reduction;

use tdgen_amdgpu::{
    Instruction, Operand, Register, Subtarget, opcodes::BUFFER_STORE_DWORD_OFFSET, registers::EXEC,
};

pub use self::error::LowerError;
use self::{
    address::Plan,
    code::{Code, Result, emit, halves, whole},
    hazards::writes,
    reduction::Reduction,
};
use crate::{Registers, Request};

/// An atomic operation, with what is known of its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lowering {
    /// The operation.
    pub request: Request,
    /// Its value.
    pub value: Value,
    /// Whether all lanes have the same address. The code then takes it in scalar registers.
    pub uniform_address: bool,
    /// How a reduction finds the active lanes.
    pub lane_mask: LaneMask,
    /// Whether to store the old value through a [second resource](Input::Destination).
    pub stores_result: bool,
}

/// What an atomic applies to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// These bits. For a 32-bit type they may be given signed or unsigned.
    Constant(i64),
    /// One value for all lanes, in scalar registers.
    Uniform,
    /// A value for each lane, in vector registers.
    Varying,
}

/// A way to get the mask of the active lanes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum LaneMask {
    /// Copy exec
    #[default]
    Copy,
    /// Make a comparison that holds in every lane
    Compare,
}

/// Something that the code expects in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// The value; for a compare-and-swap, the new one.
    Value,
    /// The second value; for a compare-and-swap, the expected one.
    Second,
    /// The buffer or image resource.
    Resource,
    /// The pointer of the `saddr` form.
    Base,
    /// A pointer, an index and an offset, or coordinates, as the addressing form has it.
    Address,
    /// The buffer resource that the old value is stored through.
    Destination,
}

/// Straight-line code, in registers from v0 and s0 up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lowered {
    /// What it expects, and where.
    pub inputs: Vec<(Input, Register)>,
    /// Where each lane's old value is at the end, if that was asked for.
    pub result: Option<Register>,
    /// The instructions, each of which the encoder accepts.
    pub instructions: Vec<Instruction>,
}

impl Lowering {
    /// `request` with `value`, at an address that may differ from lane to lane.
    pub fn new(request: Request, value: Value) -> Self {
        let lane_mask = LaneMask::default();
        Self { request, value, uniform_address: false, lane_mask, stores_result: false }
    }
}

impl Lowered {
    /// The registers that it may change, inputs included. It leaves exec as it was.
    pub fn clobbers(&self) -> Vec<Register> {
        let written = Vec::from_iter(self.instructions.iter().flat_map(writes));
        let is_part = |register: Register| register.super_registers().any(|r| written.contains(&r));
        let wholes = written.iter().copied().filter(|&one| one != EXEC && !is_part(one));
        let mut wholes = Vec::from_iter(wholes);
        wholes.sort_by_key(|whole| (whole.asm_name().chars().next(), whole.encoding()));
        wholes.dedup();
        wholes
    }
}

/// The code with which `subtarget` does an atomic operation.
///
/// ```
/// use amdgpu_backend::{Lowering, Request, Value, lower};
/// use tdgen_amdgpu::processors::gfx900;
/// use tdgen_amdgpu::searchable::{AtomicOp, AtomicSpace, AtomicTy};
///
/// let add = Request::new(AtomicOp::Add, AtomicTy::I32, AtomicSpace::Global);
/// let count = Lowering { uniform_address: true, ..Lowering::new(add, Value::Constant(1)) };
/// let code = lower(gfx900, &count)?.instructions;
/// assert!(code.iter().any(|one| one.opcode().name() == "S_BCNT1_I32_B64_gfx9"));
/// # Ok::<(), amdgpu_backend::LowerError>(())
/// ```
///
/// # Errors
/// If there is no such atomic, or the constant or the offset is out of its reach.
pub fn lower(
    subtarget: impl Into<Subtarget>,
    lowering: &Lowering,
) -> std::result::Result<Lowered, LowerError> {
    let returns = lowering.request.returns || lowering.stores_result;
    let lowering = &Lowering { request: Request { returns, ..lowering.request }, ..*lowering };
    let mut code = Code::new(subtarget.into());
    let result = do_atomic(&mut code, lowering)?;
    if lowering.stores_result {
        store(&mut code, &result)?;
    }
    Ok(code.finish(if returns { &result } else { &[] }))
}

/// Gives the registers of the old value, which have arrived.
fn do_atomic(code: &mut Code, lowering: &Lowering) -> Result<Vec<Register>> {
    let request = &lowering.request;
    let plan = Plan::new(code.subtarget, lowering)?;
    let (selection, width) = (&plan.selection, request.width());

    let data = code.vectors(if selection.takes_second_value() { 2 * width } else { width });
    let (value, second) = data.split_at(width);
    let address = plan.emit(code)?;
    let uniform = receive_value(code, lowering.value, value)?;
    code.receive(Input::Second, second);
    let found = match selection.returns() {
        false => Vec::new(),
        true if selection.replaces_value() => value.to_vec(),
        true => code.vectors(width),
    };
    let atomic = selection.instruction(&Registers {
        result: &found,
        value,
        second,
        address: &address.lanes,
        base: &address.base,
        scalar_offset: address.scalar_offset,
    })?;

    let mut reduction = None;
    if !uniform.is_empty() && plan.is_uniform() && Reduction::applies(code, request) {
        let begun = Reduction::begin(code, &uniform, value, lowering.lane_mask)?;
        reduction.insert(begun).apply(code, atomic)?;
    } else {
        value.iter().zip(uniform).try_for_each(|(&to, half)| code.copy(to, half))?;
        code.push(atomic)?;
    }
    if found.is_empty() {
        return Ok(found);
    }
    code.wait_for(atomic.opcode())?;
    match reduction {
        Some(reduction) => reduction.spread(code, request.operation, &found),
        None => Ok(found),
    }
}

/// The halves of a value that all lanes share. One that varies arrives in `lanes`, and has none.
fn receive_value(code: &mut Code, value: Value, lanes: &[Register]) -> Result<Vec<Operand>> {
    let width = lanes.len();
    match value {
        Value::Constant(bits) => {
            let is_narrow = i32::try_from(bits).is_ok() || u32::try_from(bits).is_ok();
            let halves = (width == 2 || is_narrow).then(|| halves(bits)[..width].to_vec());
            halves.ok_or(LowerError::ConstantTooWide(bits))
        }
        Value::Uniform => {
            Ok(code.receive_scalars(Input::Value, width).into_iter().map(Operand::from).collect())
        }
        Value::Varying => {
            code.receive(Input::Value, lanes);
            Ok(Vec::new())
        }
    }
}

fn store(code: &mut Code, result: &[Register]) -> Result {
    if !code.has(BUFFER_STORE_DWORD_OFFSET) {
        return Err(LowerError::NoStore);
    }
    let resource = whole(&code.receive_scalars(Input::Destination, 4));
    let mut halves = result.iter().zip([0, 4]);
    halves.try_for_each(|(&half, at)| emit!(code, BUFFER_STORE_DWORD_OFFSET, half, resource, 0, at))
}
