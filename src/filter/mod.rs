//! What every program shares: its arguments, its input and output, and its errors.
//!
//! [`shell::main`] parses a program's arguments and calls its `run`. That opens its [`Input`] and
//! [`Output`] through [`Files::filter`], and an [`Error`] becomes a message and an exit code.

pub mod arguments;
mod destination;
mod error;
mod files;
mod input;
mod output;
mod platform;
pub mod progress;
pub mod shell;
mod target;

pub use destination::write_to;
pub use error::{Error, Result};
pub use files::{Files, PartFiles};
pub use input::{Input, read_all};
pub use output::{Output, abridged};
pub use target::hold_commits;
