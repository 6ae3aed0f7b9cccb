//! Runs commands on the one input file, and times them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// How the input reaches a command.
#[derive(Clone, Copy)]
pub enum Feed {
    Redirect,
    Pipe,
}

/// Makes one side's command afresh.
pub type Side<'a> = &'a dyn Fn() -> Command;

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

pub fn clean_up() {
    for name in ["input", "answer"] {
        let _ = fs::remove_file(scratch(name));
    }
}

pub fn ours(line: &str) -> Command {
    let (program, arguments) = line.split_once(' ').unwrap_or((line, ""));
    let mut command =
        Command::new(Path::new(env!("CARGO_BIN_EXE_testcase")).with_file_name(program));
    command.args(arguments.split_whitespace());
    command
}

pub fn count_lines() -> Command {
    let mut command = Command::new("wc");
    command.arg("-l");
    command
}

pub fn write_input(write: impl FnOnce(&File)) {
    let input = File::create(scratch("input")).unwrap();
    write(&input);
    // Writing back later would take a core from the timed runs.
    input.sync_all().unwrap();
}

/// Milliseconds for one run.
fn time(mut command: Command, feed: Feed, output: Stdio) -> f64 {
    let input = File::open(scratch("input")).unwrap();
    let start = Instant::now();
    let mut cat = None;
    let stdin = match feed {
        Feed::Redirect => Stdio::from(input),
        Feed::Pipe => {
            let child = Command::new("cat").stdin(input).stdout(Stdio::piped()).spawn().unwrap();
            cat.insert(child).stdout.take().unwrap().into()
        }
    };
    let status = command.stdin(stdin).stdout(output).stderr(Stdio::null()).status().unwrap();
    let elapsed = start.elapsed();
    assert!(status.success(), "{command:?} failed");
    drop(command);
    cat.map(|mut cat| cat.wait());
    elapsed.as_secs_f64() * 1000.0
}

pub struct Answer {
    pub text: Vec<u8>,
    pub milliseconds: f64,
}

pub fn answer(command: Command, feed: Feed) -> Answer {
    let milliseconds = time(command, feed, File::create(scratch("answer")).unwrap().into());
    Answer { text: fs::read(scratch("answer")).unwrap(), milliseconds }
}

/// The median milliseconds of each side, when they take turns with a `pause` before every run.
pub fn medians<const N: usize>(
    sides: [Side; N],
    feed: Feed,
    turns: usize,
    pause: Duration,
) -> [f64; N] {
    let run = |side: Side| {
        std::thread::sleep(pause);
        time(side(), feed, Stdio::null())
    };
    let times: Vec<_> = (0..turns).map(|_| sides.map(run)).collect();
    std::array::from_fn(|side| {
        let mut times: Vec<f64> = times.iter().map(|turn| turn[side]).collect();
        *times.select_nth_unstable_by(turns / 2, f64::total_cmp).1
    })
}

/// Starts a Markdown table whose first `words` columns are text.
pub fn print_head(columns: &[&str], words: usize) {
    println!("\n| {} |", columns.join(" | "));
    println!("|{}{}", "---|".repeat(words), "--:|".repeat(columns.len() - words));
}
