//! Behind `testcase`: it runs samples, generates inputs, and stress-tests any solution.
//!
//! A `Subject` holds what is particular to one problem. Everything else here
//! serves them all, with the project's own program as the reference.

mod check;
mod cli;
mod compare;
mod generate;
mod manuals;
mod process;
mod random;
mod samples;
mod shrink;
mod solution;
mod stress;
mod style;
mod subjects;

pub use cli::main;
