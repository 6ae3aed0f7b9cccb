//! Why a text could not be read.

use std::fmt::{self, Display};
use std::io;

use crate::message::mismatch;

/// The text is not what was expected, or reading it failed.
///
/// Its message names the line, the offending text, what was expected, and a way out.
#[derive(Debug)]
pub struct Error(Box<Cause>);

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("line {line}: {problem}")]
    AtLine { line: u64, problem: String },
    #[error("{0}")]
    Whole(String),
    #[error("{0}")]
    Io(io::Error),
}

impl Error {
    /// The line at fault, from 1. An I/O error has none, nor has a file that is not text.
    pub fn line(&self) -> Option<u64> {
        match *self.0 {
            Cause::AtLine { line, .. } => Some(line),
            _ => None,
        }
    }

    /// The error of the underlying reader, if that is what failed.
    pub fn io_error(&self) -> Option<&io::Error> {
        match &*self.0 {
            Cause::Io(error) => Some(error),
            _ => None,
        }
    }

    #[cold]
    pub(crate) fn at(line: u64, problem: impl Into<String>) -> Self {
        Self(Box::new(Cause::AtLine { line, problem: problem.into() }))
    }

    #[cold]
    pub(crate) fn found(line: u64, found: impl AsRef<[u8]>, expected: impl Display) -> Self {
        Self::at(line, mismatch(found, expected))
    }

    #[cold]
    pub(crate) fn whole(problem: impl Into<String>) -> Self {
        Self(Box::new(Cause::Whole(problem.into())))
    }

    pub(crate) fn changed() -> Self {
        Self::whole("the file changed while it was read; run again once it is written")
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self(Box::new(Cause::Io(error)))
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::error::Error for Error {}
