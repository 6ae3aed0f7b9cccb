//! A child's descendants: the processes of its session.

#[cfg(target_os = "linux")]
mod linux;
// Linux tests this one too, as it is what macOS runs.
#[cfg(any(test, not(target_os = "linux")))]
mod portable;

#[cfg(target_os = "linux")]
pub use linux::{end_strays, is_runnable, own_resident_bytes, usage};
#[cfg(not(target_os = "linux"))]
pub use portable::{end_strays, is_runnable, own_resident_bytes, usage};
