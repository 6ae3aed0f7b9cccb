//! Runs the tests on one solution, and leaves records of them. It decides no mark, and prints nothing.

mod growth;
pub mod plan;
mod procedure;
mod second_call;
mod session;
#[cfg(test)]
mod tests;

pub use procedure::{run_at_random, run_first_tests, run_grade, run_open_tests};
pub use session::{Session, Stop};
