//! From a student's file, folder or zip to a solution that can be run.

pub mod build;
pub mod files;
mod java_source;
pub mod questions;
pub mod toolchain;
mod visual_studio;
