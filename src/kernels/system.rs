//! The system calls that have no safe wrapper.

use std::fs::File;
use std::io;

/// Closes `file`, and reports what a network file system says only then, such as a full quota.
pub fn close(file: File) -> io::Result<()> {
    #[cfg(unix)]
    // SAFETY: the descriptor was just taken from its owner, so nothing else closes it.
    if unsafe { libc::close(std::os::fd::IntoRawFd::into_raw_fd(file)) } != 0 {
        return Err(io::Error::last_os_error());
    }
    #[cfg(windows)]
    if super::windows::is_on_disk(&file) {
        file.sync_all()?;
    }
    Ok(())
}

/// Gives `to` the access control list of `from`.
#[cfg(target_vendor = "apple")]
pub fn copy_access_list(from: &File, to: &File) -> io::Result<()> {
    use std::os::fd::AsRawFd;
    // SAFETY: both descriptors are open, and the state may be null.
    match unsafe {
        libc::fcopyfile(from.as_raw_fd(), to.as_raw_fd(), std::ptr::null_mut(), libc::COPYFILE_ACL)
    } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

/// What a child and the children that it waited for have used.
#[cfg(unix)]
pub struct Reaped {
    pub status: std::process::ExitStatus,
    pub processor_time: std::time::Duration,
    pub peak_bytes: u64,
}

/// Waits for the child with this `id`, which nothing else may wait for.
#[cfg(unix)]
pub fn reap(id: u32) -> io::Result<Reaped> {
    use std::os::unix::process::ExitStatusExt;
    const UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals.
    while unsafe { libc::wait4(id as libc::pid_t, &mut status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let duration = |time: libc::timeval| {
        std::time::Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000)
    };
    Ok(Reaped {
        status: ExitStatusExt::from_raw(status),
        processor_time: duration(usage.ru_utime) + duration(usage.ru_stime),
        peak_bytes: usage.ru_maxrss as u64 * UNIT,
    })
}

/// Whether this process was told to ignore `signal`, as `nohup` tells it of SIGHUP.
#[cfg(unix)]
pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: `sigaction` is integers and nullable pointers, for which zero is valid.
    let mut action: libc::sigaction = unsafe { std::mem::zeroed() };
    // SAFETY: with no new action, the call only writes the old one to a live local.
    unsafe { libc::sigaction(signal, std::ptr::null(), &mut action) };
    action.sa_sigaction == libc::SIG_IGN
}
