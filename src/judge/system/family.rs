//! A child's descendants, as `/proc` shows them. Where there is none, there seem to be none.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

use super::usage::Usage;

/// Some fields of proc_pid_stat(5).
struct Process {
    id: u32,
    is_runnable: bool,
    parent: u32,
    session: u32,
    /// Its own time, and that of the children that it has waited for.
    ticks: u64,
    resident_pages: u64,
}

impl Process {
    fn at(folder: &Path) -> Option<Self> {
        let stat = fs::read(folder.join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // The name, which is field 2, may hold anything.
        let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            id: stat.split(' ').next()?.parse().ok()?,
            is_runnable: matches!(fields[0], "R" | "D"),
            parent: field(4)? as u32,
            session: field(6)? as u32,
            ticks: (14..=17).map(field).sum::<Option<u64>>()?,
            resident_pages: field(24)?,
        })
    }

    fn own() -> Option<Self> {
        Self::at(Path::new("/proc/self"))
    }

    fn all_in(folder: impl AsRef<Path>) -> impl Iterator<Item = Self> {
        let is_numbered =
            |entry: &fs::DirEntry| entry.file_name().as_encoded_bytes()[0].is_ascii_digit();
        fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .filter(is_numbered)
            .filter_map(|entry| Self::at(&entry.path()))
    }

    fn resident_bytes(&self) -> u64 {
        self.resident_pages * rustix::param::page_size() as u64
    }
}

/// What the processes of a `session` have used.
pub fn usage(session: u32) -> Option<Usage> {
    let mut usage = Usage::default();
    for process in Process::all_in("/proc").filter(|process| process.session == session) {
        let seconds = process.ticks as f64 / rustix::param::clock_ticks_per_second() as f64;
        usage.processor_time += Duration::from_secs_f64(seconds);
        usage.resident_bytes += process.resident_bytes();
        usage.processes += 1;
    }
    (usage.processes > 0).then_some(usage)
}

/// Whether any thread in a `session` is running, or waiting for a core or a disk.
pub fn is_runnable(session: u32) -> bool {
    let members = Process::all_in("/proc").filter(|process| process.session == session);
    members
        .flat_map(|process| Process::all_in(format!("/proc/{}/task", process.id)))
        .any(|thread| thread.is_runnable)
}

/// Our own resident bytes, which Linux counts in the peak of a child.
pub fn own_resident_bytes() -> u64 {
    Process::own().map_or(0, |process| process.resident_bytes())
}

/// Ends every descendant that has lost its parent, but for those of the `running` children.
///
/// Orphans become our own children, so each round uncovers the next generation.
pub fn end_orphans(running: &[u32]) {
    // In a container our session's id may be 0, which rustix's `getsid` cannot return.
    let Some(own) = Process::own() else { return };
    let is_orphan = |process: &Process| {
        process.parent == own.id
            && process.session != own.session
            && !running.contains(&process.session)
    };
    loop {
        let orphans = Process::all_in("/proc").filter(is_orphan);
        let orphans: Vec<Pid> =
            orphans.filter_map(|process| Pid::from_raw(process.id as i32)).collect();
        let killed: Vec<Pid> = orphans
            .into_iter()
            .filter(|&orphan| kill_process(orphan, Signal::KILL).is_ok())
            .collect();
        if killed.is_empty() {
            return;
        }
        killed.into_iter().for_each(|orphan| _ = waitpid(Some(orphan), WaitOptions::empty()));
    }
}
