//! A session as `/proc` shows it, with every thread and the time of children that have ended.

use std::time::Duration;

use procfs::process::{Process, Stat, all_processes};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, WaitOptions};
use rustix::process::{kill_process, waitid, waitpid};

use crate::judge::system::usage::Usage;

fn all() -> impl Iterator<Item = Stat> {
    all_processes().into_iter().flatten().flatten().flat_map(|process| process.stat())
}

fn members(session: u32) -> impl Iterator<Item = Stat> {
    all().filter(move |process| process.session as u32 == session)
}

fn own() -> Option<Stat> {
    Process::myself().and_then(|process| process.stat()).ok()
}

/// What the processes of a `session` have used.
pub fn usage(session: u32) -> Option<Usage> {
    let mut usage = Usage::default();
    for process in members(session) {
        let ticks = process.utime + process.stime + (process.cutime + process.cstime) as u64;
        let seconds = ticks as f64 / procfs::ticks_per_second() as f64;
        usage.processor_time += Duration::from_secs_f64(seconds);
        usage.resident_bytes += process.rss * procfs::page_size();
        usage.processes += 1;
    }
    (usage.processes > 0).then_some(usage)
}

/// Whether any thread in a `session` is running, or waiting for a core or a disk.
pub fn is_runnable(session: u32) -> bool {
    let processes = members(session).flat_map(|member| Process::new(member.pid));
    let threads = processes.flat_map(|process| process.tasks()).flatten().flatten();
    threads.flat_map(|thread| thread.stat()).any(|thread| matches!(thread.state, 'R' | 'D'))
}

/// Our own resident bytes, which Linux counts in the peak of a child.
pub fn own_resident_bytes() -> u64 {
    own().map_or(0, |process| process.rss * procfs::page_size())
}

/// Ends every descendant that has lost its parent, but for those of the `running` children.
///
/// Orphans become our own children, so each round uncovers the next generation.
pub fn end_strays(_ended: u32, running: &[u32]) {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    let has_children = waitid(WaitId::All, options).is_ok();
    // In a container our session's id may be 0, which rustix's `getsid` cannot return.
    let Some(own) = has_children.then(own).flatten() else { return };
    let is_orphan = |process: &Stat| {
        process.ppid == own.pid
            && process.session != own.session
            && !running.contains(&(process.session as u32))
    };
    loop {
        let orphans = all().filter(is_orphan).filter_map(|process| Pid::from_raw(process.pid));
        let killed: Vec<Pid> =
            orphans.filter(|&orphan| kill_process(orphan, Signal::KILL).is_ok()).collect();
        if killed.is_empty() {
            return;
        }
        killed.into_iter().for_each(|orphan| _ = waitpid(Some(orphan), WaitOptions::empty()));
    }
}
