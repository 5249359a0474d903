//! The TableGen classes that tdgen reads, built in so that `include "tdgen/Prelude.td"` needs no
//! include path.

#![no_std]

macro_rules! files {
    ($($path:literal,)*) => {
        &[$((concat!("tdgen/", $path), include_str!(concat!("../", $path))),)*]
    };
}

/// Each file of the prelude: the name that `include` finds it by, and its text.
pub const FILES: &[(&str, &str)] = files![
    "Bindings.td",
    "Elf.td",
    "Encoding.td",
    "Extensions.td",
    "HwModes.td",
    "Metadata.td",
    "Prelude.td",
    "Programs.td",
    "SearchableTable.td",
    "Syntax.td",
    "Target.td",
    "Target/Assembly.td",
    "Target/Instructions.td",
    "Target/Operands.td",
    "Target/Registers.td",
    "Target/Subtargets.td",
    "Target/Types.td",
    "VariableLength.td",
];
