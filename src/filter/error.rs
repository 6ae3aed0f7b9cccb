//! Why a program stops without an answer.

use std::{fmt, io};

use crate::message::escaped;

/// The result of running a program.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// A reason to stop, with its message.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The arguments are wrong.
    #[error("{0}")]
    Usage(String),
    /// The input is wrong, or reading or writing failed.
    #[error("{0}")]
    Failed(String),
    /// Nobody reads the output any more.
    #[error("the output was closed")]
    ClosedPipe,
}

impl Error {
    /// An I/O error on the file called `name`.
    pub fn io(name: impl fmt::Display, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Failed(format!("{}: {error}", escaped(&name.to_string()))),
        }
    }

    /// The exit code that reports this error.
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::ClosedPipe => 0,
            Self::Failed(_) => 1,
            Self::Usage(_) => 2,
        }
    }
}
