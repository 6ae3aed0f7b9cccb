//! Behind `testcase`: it grades submissions, runs samples, generates inputs, and stress-tests.
//!
//! ```text
//! download → submission → build → run → records → marks → report
//!                                          └→ evidence: shrink, name the mistake
//! ```
//!
//! What is particular to a problem is behind the trait `Problem`. Only `commands` prints.
#![allow(missing_docs, reason = "clap would show a comment as the program's description")]

mod case;
mod class;
mod commands;
mod compare;
mod entry;
mod evidence;
mod examine;
mod executor;
mod facts;
mod finding;
mod language;
mod marks;
mod problem;
mod problems;
mod random;
mod records;
mod report;
mod requirement;
mod run;
mod sample_run;
mod samples;
mod shape;
mod submission;
mod suite;
mod system;
mod verdict;

pub use commands::{Arguments, run};
