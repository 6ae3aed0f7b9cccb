//! A session on any Unix, through `sysinfo`.
#![cfg_attr(target_os = "linux", allow(dead_code, reason = "there only the test uses it"))]

use std::time::Duration;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

use crate::judge::system::usage::Usage;

fn each_member(session: u32, visit: impl FnMut(&Process)) {
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
    let mut system = System::new();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
    let is_member = |process: &&Process| process.session_id() == Some(Pid::from_u32(session));
    system.processes().values().filter(is_member).for_each(visit);
}

/// What the processes of a `session` have used.
pub fn usage(session: u32) -> Option<Usage> {
    let mut usage = Usage::default();
    each_member(session, |process| {
        usage.processor_time += Duration::from_millis(process.accumulated_cpu_time());
        usage.resident_bytes += process.memory();
        usage.processes += 1;
    });
    (usage.processes > 0).then_some(usage)
}

/// Whether any process in a `session` is not known to be asleep.
pub fn is_runnable(session: u32) -> bool {
    let mut is_runnable = false;
    each_member(session, |process| is_runnable |= process.status() != ProcessStatus::Sleep);
    is_runnable
}

/// Only Linux counts a parent's memory in the peak of its child.
pub fn own_resident_bytes() -> u64 {
    0
}

/// Ends what is left of the session that has `ended`, in whatever process group.
pub fn end_strays(ended: u32, _running: &[u32]) {
    each_member(ended, |process| _ = process.kill());
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;
    use crate::judge::system::child::Child;
    use crate::kernels::threads::wait_for;

    #[test]
    fn a_session_is_measured_and_ended_as_a_whole() {
        let mut command = Command::new("sh");
        command.args(["-c", "while :; do :; done & wait"]);
        let mut child = Child::spawn(command, None).unwrap();
        let session = child.id();
        let is_busy = |usage: &Usage| usage.processor_time > Duration::from_millis(30);
        let used = wait_for(|| usage(session).filter(is_busy));
        assert!(used.processes == 2 && used.resident_bytes > 0 && is_runnable(session));
        end_strays(session, &[]);
        wait_for(|| child.has_ended().then_some(()));
    }
}
