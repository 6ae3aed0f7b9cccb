//! The one error of this problem.

/// A size, a row or a column is outside what a function takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a size, row or column is out of range")]
pub struct OutOfRange;
