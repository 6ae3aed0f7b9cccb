//! One module a problem: values in, answer out, no I/O.

pub mod bus;
pub mod chain;
pub mod coins;
pub mod eight_queens;
pub mod homework;
pub mod pegs;
#[cfg(feature = "cli")]
pub(crate) mod rank;
pub mod sets;
pub mod sneaky_queens;
