//! Chooses the instruction for an atomic operation, from the generated tables alone.

mod error;
mod request;
mod selection;

use tdgen_amdgpu::{
    Opcode, Processor, Subtarget,
    features::{FeatureGFX6, FeatureGFX10, FeatureRDNA2},
    operands,
    searchable::{Atomic, AtomicOp, AtomicSpace, find_atomics, get_atomic},
};

pub(crate) use self::selection::tuple;
pub use self::{
    error::SelectError,
    request::{Addressing, Request},
    selection::{Registers, Selection},
};

/// The instruction with which `subtarget` does `request`.
///
/// ```
/// use amdgpu_backend::{Hooks, Printer, Registers, Request, select};
/// use tdgen_amdgpu::searchable::{AtomicOp, AtomicSpace, AtomicTy};
/// use tdgen_amdgpu::{processors::gfx803, registers::*};
///
/// let add = Request::new(AtomicOp::Add, AtomicTy::I32, AtomicSpace::Global);
/// let selection = select(gfx803, &Request { offset: 16, returns: true, ..add })?;
/// assert_eq!(selection.remainder(), 16); // gfx803's flat instructions have no offset.
///
/// let instruction = selection.instruction(&Registers {
///     result: &[VGPR0],
///     value: &[VGPR1],
///     address: &[VGPR2, VGPR3],
///     ..Registers::default()
/// })?;
/// let text = Printer::new(gfx803, Hooks).display(&instruction).to_string();
/// assert_eq!(text, "flat_atomic_add v0, v[2:3], v1 glc");
/// # Ok::<(), amdgpu_backend::SelectError>(())
/// ```
///
/// # Errors
/// If the request contradicts itself, or the subtarget has no such instruction.
pub fn select(
    subtarget: impl Into<Subtarget>,
    request: &Request,
) -> Result<Selection, SelectError> {
    let subtarget = subtarget.into();
    check(request)?;
    let (atomic, real) = find(&subtarget, request).ok_or_else(|| explain(&subtarget, request))?;
    let fits = real.immediate_range(operands::offset).is_some_and(|r| r.contains(&request.offset));
    let folded = if fits && has_sound_offset(&subtarget, atomic) { request.offset } else { 0 };
    Ok(Selection { subtarget, request: *request, atomic, real, folded })
}

fn check(request: &Request) -> Result<(), SelectError> {
    let has_stray_part = match request.space {
        AtomicSpace::Image => request.offset != 0,
        _ => request.dimension.is_some(),
    };
    if request.forms().is_empty() {
        Err(SelectError::WrongAddressing)
    } else if has_stray_part {
        Err(SelectError::WrongCoordinates)
    } else if matches!(request.operation, AtomicOp::SwapTwo | AtomicOp::SwapTwoFar) {
        Err(SelectError::TwoAddresses)
    } else {
        Ok(())
    }
}

/// The best pseudo that `subtarget` has, and its real. One that returns serves where none does not.
fn find(subtarget: &Subtarget, request: &Request) -> Option<(Atomic, Opcode)> {
    let returns = request.returns || must_return(request);
    let keys = request.forms().iter().flat_map(|&form| [(form, returns), (form, true)]);
    let choices = keys.flat_map(|((space, addressing), returns)| {
        let of_type = move |ty| find_atomics(request.operation, ty, space, addressing, returns);
        request.types().flat_map(of_type)
    });
    choices
        .filter_map(|choice| get_atomic(choice.opcode()))
        .filter(|&atomic| is_plain(atomic) && takes_coordinates(atomic, request))
        .find_map(|atomic| Some((atomic, atomic.opcode().real_on(subtarget)?)))
}

fn is_plain(atomic: Atomic) -> bool {
    !atomic.uses_agprs() && !atomic.gives_status()
}

fn takes_coordinates(atomic: Atomic, request: &Request) -> bool {
    let coordinates = request.dimension.map_or(1, |dimension| dimension.coordinates().into());
    atomic.space() != AtomicSpace::Image
        || selection::width_of(atomic.opcode(), &selection::ADDRESS) == coordinates
}

/// These have encodings that do not return, but outside local memory `llc` never uses them.
fn must_return(request: &Request) -> bool {
    matches!(request.operation, AtomicOp::SubClamp | AtomicOp::OrderedAdd)
        && request.space != AtomicSpace::Local
}

/// Two offset fields cannot be trusted: gfx6 checks a local address before it adds the offset, and
/// gfx1010 drops a flat offset when the address is in global memory.
fn has_sound_offset(subtarget: &Subtarget, atomic: Atomic) -> bool {
    match atomic.space() {
        AtomicSpace::Local => !subtarget.has(FeatureGFX6),
        AtomicSpace::Flat => !subtarget.has(FeatureGFX10) || subtarget.has(FeatureRDNA2),
        _ => true,
    }
}

/// Finds the least that would have to change for there to be an instruction.
fn explain(subtarget: &Subtarget, request: &Request) -> SelectError {
    let others = Processor::all().filter(|other| find(&other.subtarget(), request).is_some());
    let would_do = |request| find(subtarget, &request).is_some();
    if would_do(Request { returns: false, ..*request }) {
        SelectError::LacksResult(others.collect())
    } else if would_do(Request { addressing: None, ..*request }) {
        SelectError::LacksAddressing(others.collect())
    } else {
        SelectError::LacksOperation(others.collect())
    }
}
