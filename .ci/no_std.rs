//! Links generated code as firmware would. If anything brought in `std`, there would be two panic
//! handlers; if `alloc`, an allocator would be missing. Only a JIT may need one.

#![no_std]

#[cfg(jit)]
extern crate riscv_example;
extern crate tdgen_amdgpu;

#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}
