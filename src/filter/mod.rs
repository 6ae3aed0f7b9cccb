//! What every program shares: its arguments, the reader, the writer and the errors.
//!
//! A [`Program`] describes one filter. [`Program::main`] parses the arguments that it describes,
//! opens its [`Input`] and [`Output`], runs it, and turns an [`Error`] into a message and exit code.

pub mod arguments;
mod error;
mod input;
mod output;
mod platform;
pub mod progress;
pub mod reader;
#[cfg(target_os = "linux")]
mod relay;
pub mod shell;
mod target;

pub use arguments::{Arguments, Number, Program};
pub use error::{Error, Result, escaped, mismatch, quoted};
pub use input::Input;
pub use output::{Output, abridged};
