//! The small targets of `targets/`, compiled. Building this crate also shows that generated code
//! is `no_std`, documented and clean under the workspace's lints.

#![no_std]

/// Names and strings that are awkward in Rust.
pub mod awkward {
    include!(concat!(env!("OUT_DIR"), "/Awkward.rs"));
}

/// As little as can be.
pub mod bare {
    include!(concat!(env!("OUT_DIR"), "/Bare.rs"));
}

/// Numbers that do not fit a byte.
pub mod large {
    include!(concat!(env!("OUT_DIR"), "/Large.rs"));
}

/// Hardware modes and processor aliases.
pub mod modes {
    include!(concat!(env!("OUT_DIR"), "/Modes.rs"));
}

/// Declared syntax, aliases and the hooks of the text side.
pub mod text {
    include!(concat!(env!("OUT_DIR"), "/Text.rs"));
}

/// A little of everything.
pub mod toy {
    include!(concat!(env!("OUT_DIR"), "/Toy.rs"));
}

/// Operands that follow their instruction, and hooks that check nothing.
pub mod trailing {
    include!(concat!(env!("OUT_DIR"), "/Trailing.rs"));
}

/// Big-endian instructions longer than a word.
pub mod wide {
    include!(concat!(env!("OUT_DIR"), "/Wide.rs"));
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/generated-api.md")]
struct GeneratedApiPage;
