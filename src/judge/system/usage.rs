//! What a child needs, and what it has used.

use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;

/// What a command that runs a stranger's code needs.
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only isolation reads it"))]
pub struct Needs<'a> {
    /// The folder in our scratch space that holds all its files.
    pub home: &'a Path,
    /// The one folder that it may write in.
    pub scratch: &'a Path,
    /// Whether it cannot work without writing there.
    pub must_write: bool,
    /// What it may read besides those and the system's programs and libraries.
    pub reads: &'a [PathBuf],
    pub starts_processes: bool,
}

/// What a child and its descendants have used so far.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub processor_time: Duration,
    pub resident_bytes: u64,
    pub processes: usize,
}

/// How a child ended. What the system cannot tell is `None`.
pub struct Ended {
    pub status: ExitStatus,
    pub processor_time: Option<Duration>,
    pub peak_bytes: Option<u64>,
}
