//! What only some systems offer. Each function has a plain meaning on the others.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

#[cfg(unix)]
use std::os::{fd::AsFd, unix::fs::MetadataExt};

/// Standard input as an unbuffered file, unless it is a console that needs std's translation.
pub fn stdin_file() -> Option<File> {
    #[cfg(unix)]
    return io::stdin().as_fd().try_clone_to_owned().ok().map(File::from);
    #[cfg(not(unix))]
    None
}

/// Whether standard output is the regular file that `file` describes.
#[cfg_attr(not(unix), expect(unused_variables))]
pub fn is_stdout(file: &Metadata) -> bool {
    #[cfg(unix)]
    return io::stdout()
        .as_fd()
        .try_clone_to_owned()
        .and_then(|out| File::from(out).metadata())
        .is_ok_and(|out| out.is_file() && (out.dev(), out.ino()) == (file.dev(), file.ino()));
    #[cfg(not(unix))]
    false
}

/// The most bytes that Linux lets a user's pipe hold.
#[cfg(target_os = "linux")]
pub const WIDE_PIPE: usize = 1 << 20;

/// Enlarges a pipe, so that its two ends wake each other less often. Says whether that worked.
#[cfg(target_os = "linux")]
pub fn widen_pipe(pipe: impl AsFd) -> bool {
    rustix::pipe::fcntl_setpipe_size(pipe, WIDE_PIPE).is_ok()
}

#[cfg(not(target_os = "linux"))]
pub fn widen_pipe<T>(_pipe: T) -> bool {
    false
}

/// Gives a name to a file that was made without one, and says whether that worked.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub fn link(file: &File, name: &Path) -> bool {
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{AtFlags, CWD, linkat};
        let open = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file));
        linkat(CWD, open, CWD, name, AtFlags::SYMLINK_FOLLOW).is_ok()
    }
    #[cfg(not(target_os = "linux"))]
    false
}

/// Gives `file` the permissions of `old`, and its owner and group as far as this user may.
pub fn inherit_access(file: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    for (owner, group) in [(None, Some(old.gid())), (Some(old.uid()), None)] {
        let _ = std::os::unix::fs::fchown(file, owner, group);
    }
    file.set_permissions(old.permissions())
}
