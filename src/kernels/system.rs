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

/// Whether the process was started without this standard stream, 0 or 1. Before `main`, Rust opens
/// the null device in its place, so it is looked at earlier still.
#[cfg(any(target_os = "linux", target_os = "macos"))]
pub fn was_closed(descriptor: usize) -> bool {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    static WAS_CLOSED: [AtomicBool; 2] = [const { AtomicBool::new(false) }; 2];
    extern "C" fn look() {
        for (descriptor, was_closed) in (0..).zip(&WAS_CLOSED) {
            // SAFETY: asking for the flags of any descriptor changes nothing.
            was_closed.store(unsafe { libc::fcntl(descriptor, libc::F_GETFD) } < 0, Relaxed);
        }
    }
    // SAFETY: the loader calls each function of this section once, and this one needs no runtime.
    #[cfg_attr(target_os = "linux", unsafe(link_section = ".init_array"))]
    #[cfg_attr(target_os = "macos", unsafe(link_section = "__DATA,__mod_init_func"))]
    #[used]
    static LOOK: extern "C" fn() = look;
    WAS_CLOSED[descriptor].load(Relaxed)
}

/// Other systems' streams fail by themselves when they are used.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub fn was_closed(_descriptor: usize) -> bool {
    false
}

/// Runs `work`, and lets a signal such as Ctrl-C reach this thread only afterwards. A thread that
/// `work` starts never gets one.
#[cfg(unix)]
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    // SAFETY: a set of signals is plain integers, for which zero is valid.
    let [mut all, mut before]: [libc::sigset_t; 2] = unsafe { std::mem::zeroed() };
    // SAFETY: both sets are live locals.
    unsafe {
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_BLOCK, &all, &mut before);
    }
    let result = work();
    // SAFETY: the set is a live local.
    unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &before, std::ptr::null_mut()) };
    result
}

/// Runs `work`, during which Ctrl-C is ignored.
#[cfg(windows)]
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
    extern "system" fn ignore(_event: u32) -> i32 {
        1
    }
    // SAFETY: the handler does nothing, on whatever thread.
    unsafe { SetConsoleCtrlHandler(Some(ignore), 1) };
    let result = work();
    // SAFETY: it removes the same handler.
    unsafe { SetConsoleCtrlHandler(Some(ignore), 0) };
    result
}
