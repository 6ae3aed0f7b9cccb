//! What only some systems offer. Each function has a plain meaning on the others.

use std::fs::File;
use std::io;
use std::path::Path;

#[cfg(unix)]
use std::os::{fd::AsFd, unix::fs::MetadataExt};

/// The bytes that a pipe holds at first.
pub const NARROW_PIPE: usize = 64 << 10;

/// Standard input as an unbuffered file, unless it is a console that needs std's translation.
pub fn stdin_file() -> Option<File> {
    #[cfg(unix)]
    return io::stdin().as_fd().try_clone_to_owned().ok().map(File::from);
    #[cfg(not(unix))]
    None
}

/// Standard output as a file.
pub fn stdout_file() -> Option<File> {
    #[cfg(unix)]
    return io::stdout().as_fd().try_clone_to_owned().ok().map(File::from);
    #[cfg(not(unix))]
    None
}

/// Whether the two are one regular file.
#[cfg_attr(not(unix), expect(unused_variables))]
pub fn is_same_file(first: &File, second: &File) -> bool {
    #[cfg(unix)]
    if let (Ok(first), Ok(second)) = (first.metadata(), second.metadata()) {
        return first.is_file() && first.dev() == second.dev() && first.ino() == second.ino();
    }
    false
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
