//! Reads a list of 32-bit integers from text as people really save it, with every value checked.
//!
//! These are the programs' own rules: any exact spelling, any separator, comments, titles, pasted
//! literals, a table's column, UTF-8 or UTF-16. What could be read in two ways is an [`Error`] that
//! names its line.
//!
//! ```
//! use algofilters::read;
//!
//! assert_eq!(read::list("Score\r\n+7\r\n5e1 # late\r\n".as_bytes())?, [7, 50]);
//! assert_eq!(read::list("1\n2.5\n".as_bytes()).unwrap_err().line(), Some(2));
//! # Ok::<(), read::Error>(())
//! ```

mod block;
pub(crate) mod cells;
mod chosen;
pub(crate) mod counted;
mod cut;
mod error;
pub(crate) mod file;
mod grid;
mod head;
mod header;
pub(crate) mod index;
mod layout;
mod lexer;
pub(crate) mod number;
mod options;
pub(crate) mod pieces;
pub(crate) mod reader;
mod rows;
pub(crate) mod rules;
pub(crate) mod sample;
pub(crate) mod sink;
mod start;
mod stream;
#[cfg(test)]
mod tests;
mod title;
pub(crate) mod token;

pub use error::Error;
pub use options::{Options, list, list_of, stream};
pub use rules::Column;
