//! The progress line that a long run shows when stderr is a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::kernels::progress::LISTENER;

const QUIET_FOR: Duration = Duration::from_secs(2);
const REDRAW_EVERY: Duration = Duration::from_millis(200);

#[derive(Clone, Copy)]
struct Report {
    stage: &'static str,
    done: u64,
    total: u64,
}

struct Line {
    /// The program and when it started, while it runs.
    run: Option<(String, Instant)>,
    report: Option<Report>,
    /// The columns that the line takes on the screen.
    width: usize,
}

static LINE: Mutex<Line> = Mutex::new(Line { run: None, report: None, width: 0 });

fn line() -> MutexGuard<'static, Line> {
    LINE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Line {
    fn show(&mut self, text: &str) {
        if self.width + text.len() > 0 {
            let _ = io::stderr().write_all(format!("\r{text:0$}\r", self.width).as_bytes());
            self.width = text.len();
        }
    }

    fn redraw(&mut self) {
        let (Some((program, start)), Some(Report { stage, done, total })) =
            (&self.run, self.report)
        else {
            return;
        };
        let amount = match total {
            0 if done == 0 => String::new(),
            0 => format!(" {} MB", done / 1_000_000),
            _ => format!(" {}%", (u128::from(done) * 100 / u128::from(total)).min(100)),
        };
        if start.elapsed() >= QUIET_FOR {
            self.show(&format!("{program}: {stage}{amount}, {} s", start.elapsed().as_secs()));
        }
    }
}

/// Turns the progress line on, if stderr is a terminal.
pub fn begin(program: &str) {
    if io::stderr().is_terminal() {
        line().run = Some((program.into(), Instant::now()));
        let _ = LISTENER.set(listen);
    }
}

/// Takes the line off the screen for good.
pub fn end() {
    let mut line = line();
    line.show("");
    line.run = None;
}

/// Takes the line off the screen while `write` may write there.
pub fn hidden<T>(write: impl FnOnce() -> T) -> T {
    let is_in_the_way = LISTENER.get().is_some() && io::stdout().is_terminal();
    let mut line = is_in_the_way.then(line);
    if let Some(line) = &mut line {
        line.show("");
    }
    write()
}

/// Only large work reports, so only large work starts the thread that draws.
fn listen(stage: &'static str, done: u64, total: u64) {
    if line().report.replace(Report { stage, done, total }).is_none() {
        let draw = || loop {
            thread::sleep(REDRAW_EVERY);
            line().redraw();
        };
        // A signal that this thread took could end the program while OUT is being replaced.
        let _ =
            crate::kernels::system::uninterrupted(|| thread::Builder::new().spawn::<_, ()>(draw));
    }
}
