//! A class: from a platform's download to the gradebook, and to the file that the platform imports.

pub mod download;
pub mod gradebook;
pub mod memory;
mod platforms;
pub mod roster;
mod sheet;
#[cfg(test)]
mod tests;
