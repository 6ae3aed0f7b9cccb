//! The machine-level parts: vector parsing, formatting and sorting, threads and big allocations.
//!
//! This is the only module that may use `unsafe` or name an instruction set.
#![allow(unsafe_code)]

pub(crate) mod arrange;
pub(crate) mod bits;
mod cached_sort;
#[cfg(all(unix, feature = "cli"))]
pub(crate) mod child_setup;
#[cfg(feature = "cli")]
pub(crate) mod format;
pub(crate) mod lanes;
pub mod memory;
pub(crate) mod parse;
pub(crate) mod pipeline;
pub(crate) mod pivot;
pub(crate) mod progress;
pub(crate) mod ranks;
pub(crate) mod sift;
pub(crate) mod simd;
pub(crate) mod sort;
mod sorting_network;
#[cfg(feature = "cli")]
pub(crate) mod system;
pub(crate) mod threads;
#[cfg(all(windows, feature = "cli"))]
pub(crate) mod windows;
