//! Selection through the library.

use amdgpu_backend::{Lowering, Registers, Request, SelectError, Value, lower, select};
use tdgen_amdgpu::{
    Processor, operands,
    processors::{gfx90a, gfx900},
    registers::{SGPR0, VGPR0, VGPR1, VGPR2, VGPR3, VGPR4},
    searchable::{AtomicOp, AtomicSpace, AtomicTy, get_atomic},
};

fn requests() -> impl Iterator<Item = Request> {
    AtomicOp::all().iter().flat_map(|&operation| {
        AtomicTy::all().iter().flat_map(move |&ty| {
            AtomicSpace::all().iter().flat_map(move |&space| {
                [false, true]
                    .map(|returns| Request { returns, ..Request::new(operation, ty, space) })
            })
        })
    })
}

#[test]
fn whatever_is_selected_does_what_was_asked_and_can_be_lowered() {
    for processor in Processor::all().filter(|processor| processor.name().starts_with("gfx")) {
        let mut selected = 0;
        for request in requests() {
            let Ok(selection) = select(processor, &request) else { continue };
            let atomic = get_atomic(selection.opcode().pseudo().unwrap()).unwrap();
            let chosen = Request { ty: atomic.r#type(), ..request };
            assert_eq!((atomic.operation(), chosen.width()), (request.operation, request.width()));
            assert!(atomic.returns() || !request.returns);
            let lowered = lower(processor, &Lowering::new(request, Value::Varying));
            assert!(lowered.is_ok(), "{processor} {request:?}: {lowered:?}");
            selected += 1;
        }
        assert!(selected > 400, "{processor} has only {selected}");
    }
}

#[test]
fn wrong_registers_are_refused() {
    let add = Request::new(AtomicOp::Add, AtomicTy::U32, AtomicSpace::Global);
    let build = |processor, registers| select(processor, &add).unwrap().instruction(&registers);
    let good = Registers { value: &[VGPR0], address: &[VGPR1, VGPR2], ..Registers::default() };
    assert!(build(gfx900, good).is_ok());

    for address in [&[VGPR2][..], &[VGPR2, VGPR4], &[VGPR2, VGPR3, VGPR4]] {
        let refusal = build(gfx900, Registers { address, ..good });
        assert_eq!(refusal, Err(SelectError::WrongRegisters(operands::vaddr)));
    }
    let refusal = build(gfx900, Registers { result: &[VGPR3], ..good });
    assert_eq!(refusal, Err(SelectError::WrongRegisters(operands::vdst)));
    let refusal = build(gfx900, Registers { value: &[SGPR0], ..good });
    assert!(matches!(refusal, Err(SelectError::Encode(_))));
    assert!(matches!(build(gfx90a, good), Err(SelectError::Encode(_))), "an odd tuple");
}
