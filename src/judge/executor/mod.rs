//! Executors run a solution on cases. They know no expected answer, and make no verdict.

mod interface;
pub mod jvm;
#[cfg(test)]
pub mod mock;
pub mod process;
mod protocol;
mod recursion;

pub use interface::Executor;
