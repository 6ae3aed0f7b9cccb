//! Exact, fast solutions to the problems of four algorithms assignments, and a reader for lists of
//! integers as people really save them.
//!
//! | You want | Look at |
//! |---|---|
//! | Integers from text, CSV or a pasted literal | [`read`] |
//! | An inversion count | [`problems::bus::inversions`] |
//! | The k-th smallest value of a stream | [`problems::sets::Smallest`] |
//! | Whether a coin system is canonical | [`problems::coins::change`] |
//! | Job sequencing with deadlines | [`problems::homework::select_assignments`] |
//! | N-Queens | [`problems::eight_queens`], [`problems::sneaky_queens`] |
//! | A sorted set that takes a block in O(log n), a heap with `smallest(k)` | [`collections`] |
//!
//! ```
//! use algofilters::{problems::bus, read};
//!
//! let line = read::list("3, 1, 2".as_bytes())?;
//! assert_eq!(bus::swaps(line), 2);
//! # Ok::<(), read::Error>(())
//! ```
//!
//! [`problems`] and [`collections`] do no I/O, and their errors are values. The default feature `cli`
//! adds the programs; turn it off to depend on the library alone. The hidden modules are the inside
//! of the programs, and may change in any release.
// The programs use more of the inside than the library's own functions do.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod collections;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod filter;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod judge;
#[doc(hidden)]
pub mod kernels;
mod message;
pub mod problems;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod programs;
pub mod read;

pub use kernels::threads::set_max_threads;
