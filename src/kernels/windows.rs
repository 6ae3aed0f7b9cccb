//! The calls to Windows that have no safe wrapper.

use std::ffi::OsString;
use std::io;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::io::{AsRawHandle, BorrowedHandle};
use std::path::{Path, PathBuf};
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::Storage::FileSystem::{
    FILE_TYPE_DISK, GetFileType, GetShortPathNameW, ReplaceFileW,
};
use windows_sys::Win32::System::JobObjects::{
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation, JobObjectExtendedLimitInformation,
    QueryInformationJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::GetProcessTimes;

/// Windows counts time in these.
const NANOSECONDS_PER_TICK: u64 = 100;

/// What a job or a process has used.
pub struct Used {
    pub processor_time: Duration,
    pub peak_bytes: u64,
    /// How many are still running.
    pub processes: usize,
}

fn wide(path: &Path) -> Vec<u16> {
    path.as_os_str().encode_wide().chain([0]).collect()
}

/// Moves `new` over `old`, whose access control list and attributes stay.
pub fn replace_file(old: &Path, new: &Path) -> io::Result<()> {
    let old = wide(&std::path::absolute(old)?);
    let new = wide(&std::path::absolute(new)?);
    // SAFETY: both names end in a zero and outlive the call, and the other pointers may be null.
    match unsafe { ReplaceFileW(old.as_ptr(), new.as_ptr(), null(), 0, null(), null()) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Whether `file` is on a disk, and is no pipe, console or `NUL`.
pub fn is_on_disk(file: &std::fs::File) -> bool {
    // SAFETY: the handle is open.
    unsafe { GetFileType(file.as_raw_handle()) == FILE_TYPE_DISK }
}

/// The 8.3 form of `path`, as far as its volume keeps such names.
pub fn short_name(path: &Path) -> Option<PathBuf> {
    let mut short = [0; 1024];
    // SAFETY: the name ends in a zero, and the buffer has the length that is given.
    let length =
        unsafe { GetShortPathNameW(wide(path).as_ptr(), short.as_mut_ptr(), short.len() as u32) };
    let short = short.get(..length as usize).filter(|short| !short.is_empty())?;
    Some(OsString::from_wide(short).into())
}

/// What all processes of a `job` have used, those that have ended too.
pub fn job_usage(job: BorrowedHandle) -> Option<Used> {
    fn query<T: Default>(job: BorrowedHandle, class: JOBOBJECTINFOCLASS) -> Option<T> {
        let mut answer = T::default();
        let target = (&raw mut answer).cast();
        let size = size_of::<T>() as u32;
        // SAFETY: the handle is open, and the call writes at most `size` bytes of plain integers.
        let has_answered = unsafe {
            QueryInformationJobObject(job.as_raw_handle(), class, target, size, null_mut()) != 0
        };
        has_answered.then_some(answer)
    }
    let counts: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
        query(job, JobObjectBasicAccountingInformation)?;
    let memory: JOBOBJECT_EXTENDED_LIMIT_INFORMATION =
        query(job, JobObjectExtendedLimitInformation)?;
    let ticks = (counts.TotalUserTime + counts.TotalKernelTime) as u64;
    Some(Used {
        processor_time: Duration::from_nanos(ticks * NANOSECONDS_PER_TICK),
        peak_bytes: memory.PeakJobMemoryUsed as u64,
        processes: counts.ActiveProcesses as usize,
    })
}

/// What one `process` has used.
pub fn process_usage(process: BorrowedHandle) -> Option<Used> {
    let handle = process.as_raw_handle();
    let [mut created, mut exited, mut kernel, mut user] = [FILETIME::default(); 4];
    let mut memory = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the handle is open, and every pointer is to a live local of the size that is given.
    let has_times = unsafe {
        K32GetProcessMemoryInfo(handle, &mut memory, size_of_val(&memory) as u32);
        GetProcessTimes(handle, &mut created, &mut exited, &mut kernel, &mut user) != 0
    };
    let ticks =
        |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    has_times.then(|| Used {
        processor_time: Duration::from_nanos((ticks(kernel) + ticks(user)) * NANOSECONDS_PER_TICK),
        peak_bytes: memory.PeakWorkingSetSize as u64,
        processes: 1,
    })
}
