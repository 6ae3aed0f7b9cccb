//! Processes and scratch folders: starting them within limits, and leaving nothing behind.

pub mod capacity;
#[cfg_attr(not(unix), path = "child_windows.rs")]
pub mod child;
pub mod cleanup;
#[cfg(unix)]
mod family;
pub mod folders;
#[cfg(unix)]
mod guard;
#[cfg_attr(not(target_os = "linux"), path = "no_isolation.rs")]
pub mod isolation;
pub mod saves;
pub mod supervise;
#[cfg(target_os = "linux")]
mod system_calls;
pub mod usage;
pub mod workspace;
