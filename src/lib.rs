//! Exact, fast solutions to the problems of four algorithms assignments.
//!
//! [`problems`] and [`collections`] are the library: values in, answer out, no I/O, and errors as
//! values.
//!
//! ```
//! use algofilters::problems::chain;
//!
//! assert_eq!(chain::part1(&[5, 4, 8, 10, 2, 6], 3), 16);
//! ```
//!
//! The hidden modules are the inside of the programs, and may change in any release.

pub mod collections;
#[doc(hidden)]
pub mod filter;
#[doc(hidden)]
pub mod judge;
pub mod kernels;
pub mod problems;
#[doc(hidden)]
pub mod programs;
