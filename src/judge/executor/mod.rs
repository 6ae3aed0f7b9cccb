//! Executors run a solution on cases. They know no expected answer, and make no verdict.

mod interface;
#[cfg(test)]
pub mod mock;
pub mod process;

pub use interface::{Executor, RunOptions};
