//! Runs one process within limits, and leaves nothing of it behind.
//!
//! Its output goes to files, not pipes, so a child that outlives it can hold nothing up.

use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use signal_hook::consts::TERM_SIGNALS;

/// Set by Ctrl-C and its like, from when this is first read.
static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let flag = Arc::default();
    for &signal in TERM_SIGNALS.iter().chain(system::MORE_SIGNALS) {
        // Without a handler the signal still ends the judge, only less tidily.
        let _ = signal_hook::flag::register(signal, Arc::clone(&flag));
    }
    flag
});

/// Whether the user has asked to stop.
pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// What a run may use.
#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// Resident bytes.
    pub memory: Option<u64>,
}

impl Limits {
    /// The time that the courses' servers allow.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(5);
}

/// A limit that was passed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Excess {
    Time,
    Memory,
    Output,
}

/// How a run went.
pub struct Run {
    pub status: ExitStatus,
    pub excess: Option<Excess>,
    pub time: Duration,
    /// Peak resident bytes, where the system tells.
    pub memory: Option<u64>,
}

/// Runs `command` until it ends, passes a limit, or puts over `most_output` bytes in `outputs`.
pub fn run(
    command: &mut Command,
    limits: Limits,
    outputs: &[&Path],
    most_output: u64,
) -> io::Result<Run> {
    const MEMORY_CHECKS: Duration = Duration::from_millis(10);
    let is_flooding = || {
        outputs.iter().filter_map(|path| path.metadata().ok()).map(|file| file.len()).sum::<u64>()
            > most_output
    };
    let is_too_big = |bytes: u64| limits.memory.is_some_and(|limit| bytes > limit);
    let mut should_stop = is_interrupted();
    let start = Instant::now();
    let mut child = system::spawn(command)?;
    let (mut peak, mut next_check) = (0, MEMORY_CHECKS);
    while !should_stop && !system::has_ended(&mut child) {
        let elapsed = start.elapsed();
        if limits.memory.is_some() && elapsed >= next_check {
            (peak, next_check) = (peak.max(system::resident(&child)), elapsed + MEMORY_CHECKS);
        }
        should_stop =
            elapsed > limits.time || is_too_big(peak) || is_flooding() || is_interrupted();
        std::thread::sleep(
            (elapsed / 50).clamp(Duration::from_micros(50), Duration::from_millis(2)),
        );
    }
    let time = start.elapsed();
    let (status, memory) = system::end(child)?;
    let memory = memory.map(|memory| memory.max(peak));
    let excesses = [
        (is_flooding(), Excess::Output),
        (memory.is_some_and(is_too_big), Excess::Memory),
        (time > limits.time, Excess::Time),
    ];
    Ok(Run {
        status,
        excess: excesses.iter().find(|(is_passed, _)| *is_passed).map(|&(_, excess)| excess),
        time,
        memory,
    })
}

#[cfg(unix)]
mod system {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, ExitStatus};
    use std::{fs, io};

    use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

    pub const MORE_SIGNALS: &[i32] = &[signal_hook::consts::SIGHUP];

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        // On Linux a child's peak memory starts at its parent's, which this resets.
        let _ = fs::write("/proc/self/clear_refs", "5");
        command.process_group(0).spawn()
    }

    /// Leaves the child unreaped, so that its group's id cannot pass to other processes.
    pub fn has_ended(child: &mut Child) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(waitid(WaitId::Pid(Pid::from_child(child)), options), Ok(None))
    }

    /// The resident bytes of the child's group, where there is a `/proc` to tell.
    pub fn resident(child: &Child) -> u64 {
        let pages_of = |entry: fs::DirEntry| {
            let stat = fs::read_to_string(entry.path().join("stat")).ok()?;
            // Fields 5 and 24 of proc_pid_stat(5); the name, which is field 2, may hold spaces.
            let mut fields = stat.rsplit_once(") ")?.1.split(' ');
            (fields.nth(2)?.parse() == Ok(child.id()))
                .then(|| fields.nth(18)?.parse::<u64>().ok())?
        };
        let pages: u64 =
            fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(pages_of).sum();
        pages * rustix::param::page_size() as u64
    }

    pub fn end(mut child: Child) -> io::Result<(ExitStatus, Option<u64>)> {
        // Either fails only if there is nothing left to end. The child may have left its group.
        let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
        let _ = child.kill();
        crate::kernels::usage::reap(child).map(|(status, memory)| (status, Some(memory)))
    }
}

#[cfg(not(unix))]
mod system {
    use std::io;
    use std::process::{Child, Command, ExitStatus};

    pub const MORE_SIGNALS: &[i32] = &[];

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }

    pub fn has_ended(child: &mut Child) -> bool {
        !matches!(child.try_wait(), Ok(None))
    }

    pub fn resident(_: &Child) -> u64 {
        0
    }

    pub fn end(mut child: Child) -> io::Result<(ExitStatus, Option<u64>)> {
        let _ = child.kill();
        child.wait().map(|status| (status, None))
    }
}
