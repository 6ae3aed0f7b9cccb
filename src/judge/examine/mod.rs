//! Tests one solution, and turns what its runs show into findings. It prints nothing.
//!
//! ```text
//! plan → session → (growth, rules) → diagnosis → shrink → findings
//! ```

mod conclusion;
mod diagnosis;
mod growth;
pub mod plan;
mod procedure;
mod rules;
mod session;
mod shrink;
#[cfg(test)]
mod tests;

pub use conclusion::Detail;
pub use procedure::{Searched, examine, examine_openly, search};
