//! Runs one process until it ends or passes a limit.
//!
//! Its output goes to files, not pipes, so a child that outlives it can hold nothing up.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::child::Child;
use crate::judge::run::{Cost, Ending, Limits};

/// How often the child's usage is looked at.
const LOOK_EVERY: Duration = Duration::from_millis(10);
/// A longer gap between two looks means that the judge was stopped, as by Ctrl-Z.
const LONGEST_GAP: Duration = Duration::from_millis(500);
/// No compiler or solution needs more processes at once.
const MOST_PROCESSES: usize = 200;

/// A file that the child writes, and its name in a message.
pub struct Stream<'a> {
    pub name: &'static str,
    pub path: &'a Path,
}

/// Waits for `child`, which may write `most_output` bytes to each of its `streams`.
pub fn supervise(
    mut child: Child,
    limits: Limits,
    streams: &[Stream],
    most_output: u64,
) -> io::Result<(Ending, Cost)> {
    let flooded = || {
        streams
            .iter()
            .find(|stream| stream.path.metadata().is_ok_and(|file| file.len() > most_output))
    };
    let is_too_big = |bytes: u64| limits.memory.is_some_and(|limit| bytes > limit);
    let mut last_time = Instant::now();
    let mut on_clock = Duration::ZERO;
    let mut last_look = Duration::ZERO;
    let mut on_processor = Duration::ZERO;
    let mut asleep = Duration::ZERO;
    let mut peak = None;
    let mut is_out_of_time = false;
    while !child.has_ended() {
        std::thread::sleep(
            (on_clock / 50).clamp(Duration::from_micros(50), Duration::from_millis(2)),
        );
        let now = Instant::now();
        on_clock += LONGEST_GAP.min(now - std::mem::replace(&mut last_time, now));
        if on_clock < last_look + LOOK_EVERY {
            continue;
        }
        let gap = on_clock - std::mem::replace(&mut last_look, on_clock);
        let usage = child.usage();
        match usage {
            None => on_processor = on_clock,
            Some(usage) if usage.processor_time <= on_processor && child.is_asleep() => {
                asleep += gap
            }
            Some(usage) => on_processor = on_processor.max(usage.processor_time),
        }
        peak = peak.max(usage.map(|usage| usage.resident_bytes));
        is_out_of_time = on_clock.min(on_processor + asleep) > limits.time
            || on_clock / Limits::WALL_FACTOR > limits.time.max(LONGEST_GAP);
        let is_swarm = usage.is_some_and(|usage| usage.processes > MOST_PROCESSES);
        if is_out_of_time || is_swarm || peak.is_some_and(is_too_big) || flooded().is_some() {
            break;
        }
    }
    let ended = child.end()?;
    let resident_bytes = peak.max(ended.peak_bytes);
    // Threads that run side by side, as a JVM's compilers do, count once.
    let time = on_clock.min(ended.processor_time.unwrap_or(on_clock).max(on_processor) + asleep);
    let ending = match flooded() {
        Some(stream) => Ending::Flooded { stream: stream.name },
        None if resident_bytes.is_some_and(is_too_big) => {
            Ending::MemoryLimit { mebibytes: limits.memory.unwrap_or(0) >> 20 }
        }
        None if is_out_of_time || time > limits.time => Ending::TimeLimit(limits.time),
        None => ending_of(ended.status),
    };
    Ok((ending, Cost { time, resident_bytes, ..Cost::default() }))
}

fn ending_of(status: ExitStatus) -> Ending {
    let kind = match status.code() {
        Some(0) => return Ending::Returned,
        // On Windows, a crash is an exit code past a byte.
        Some(code @ -1..=255) => format!("status {code}"),
        _ => status.to_string(),
    };
    Ending::Crashed { kind, message: format!("it ended with {status}") }
}

/// Up to `most` bytes of a file that the child wrote. Anything but a plain file is empty.
pub fn head_of(path: &Path, most: u64) -> Vec<u8> {
    let mut head = Vec::new();
    if path.symlink_metadata().is_ok_and(|metadata| metadata.is_file()) {
        let _ = File::open(path).and_then(|file| file.take(most).read_to_end(&mut head));
    }
    head
}
