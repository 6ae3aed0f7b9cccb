//! What only some systems offer. Each function has a plain meaning on the others.

use std::fs::File;
use std::io::{self, IsTerminal};
#[cfg(windows)]
use std::os::windows::io::AsHandle;
#[cfg(unix)]
use std::os::{fd::AsFd, unix::fs::MetadataExt};
use std::path::Path;

/// The bytes that a pipe holds at first.
pub const NARROW_PIPE: usize = 64 << 10;

#[cfg(unix)]
fn as_file(stream: impl AsFd) -> Option<File> {
    stream.as_fd().try_clone_to_owned().ok().map(File::from)
}

#[cfg(windows)]
fn as_file(stream: impl AsHandle) -> Option<File> {
    stream.as_handle().try_clone_to_owned().ok().map(File::from)
}

/// Standard input as an unbuffered file, unless it is a console that needs std's translation.
pub fn stdin_file() -> Option<File> {
    let is_console = cfg!(windows) && io::stdin().is_terminal();
    if is_console { None } else { as_file(io::stdin()) }
}

/// Standard output as a file.
pub fn stdout_file() -> Option<File> {
    as_file(io::stdout())
}

/// Repeats `attempt` for as long as a stream that another program made non-blocking is not ready.
pub fn when_ready<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let is_early = |error: &io::Error| error.kind() == io::ErrorKind::WouldBlock;
    crate::kernels::threads::wait_for(|| {
        Some(attempt()).filter(|tried| !tried.as_ref().is_err_and(is_early))
    })
}

/// Whether `file` is neither a device nor a pipe. On Windows those have no metadata, or a file's.
pub fn is_regular(file: &File) -> bool {
    #[cfg(windows)]
    if !crate::kernels::windows::is_on_disk(file) {
        return false;
    }
    file.metadata().is_ok_and(|metadata| metadata.is_file())
}

/// Whether the two are one regular file.
pub fn is_same_file(first: &File, second: &File) -> bool {
    let identity = |file: &File| file.try_clone().and_then(same_file::Handle::from_file).ok();
    is_regular(first) && identity(first).is_some_and(|first| Some(first) == identity(second))
}

/// Enlarges a pipe to the most that a user's may hold, so that its ends wake each other less often.
#[cfg(target_os = "linux")]
pub fn widen_pipe(pipe: impl AsFd) {
    let _ = rustix::pipe::fcntl_setpipe_size(pipe, 1 << 20);
}

#[cfg(not(target_os = "linux"))]
pub fn widen_pipe<T>(_pipe: T) {}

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

/// Gives `file` the permissions and the access control list of `old`, and its owner and group as far
/// as this user may. Windows keeps the list when the file is replaced.
pub fn inherit_access(file: &File, old: &File) -> io::Result<()> {
    let metadata = old.metadata()?;
    #[cfg(unix)]
    for (owner, group) in [(None, Some(metadata.gid())), (Some(metadata.uid()), None)] {
        let _ = std::os::unix::fs::fchown(file, owner, group);
    }
    #[cfg(target_os = "linux")]
    {
        const ACCESS_LIST: &str = "system.posix_acl_access";
        let mut list = vec![0; 64 << 10];
        match rustix::fs::fgetxattr(old, ACCESS_LIST, &mut list[..]) {
            Ok(length) => rustix::fs::fsetxattr(
                file,
                ACCESS_LIST,
                &list[..length],
                rustix::fs::XattrFlags::empty(),
            )?,
            // The new file may have got a list from its folder, where the old one had none.
            Err(_) => _ = rustix::fs::fremovexattr(file, ACCESS_LIST),
        }
    }
    #[cfg(target_vendor = "apple")]
    crate::kernels::system::copy_access_list(old, file)?;
    file.set_permissions(metadata.permissions())
}
