//! Reporters turn findings into text. They run nothing.

pub mod json;
pub mod secrecy;
pub mod style;
#[cfg(test)]
mod tests;
pub mod text;
