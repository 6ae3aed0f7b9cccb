//! The one reader: it streams text to a [`Sink`] as checked values.
//!
//! Text is cut into blocks. Each is first parsed with vectors, on the guess that it is clean and in
//! the middle of a list. The scanner, which holds all the state, then either takes that result or
//! reads the block itself, token by token. Only the scanner reports errors, so neither blocks nor
//! instruction sets can change what is said.
//!
//! For a large file, threads take turns to read a block and to hand it to the scanner, and parse
//! in between. A block stays in one core's cache from start to finish.

mod blocks;
mod lists;
mod scanner;
mod sink;
#[cfg(test)]
mod tests;
mod token;

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use self::blocks::{Block, Cutter};
use self::scanner::{End, Scanner};
pub use self::sink::{ANY_NUMBER, Flow, Halt, Layout, List, Sink};
pub use self::token::{MOST_VALUES, Parsed, Value, digits_value};
use super::{Input, Result};
use crate::kernels::{progress, simd, threads};

/// Files below this size are read by one thread.
const PARALLEL: u64 = 2 << 20;
/// Reading is serial, and keeps no more threads than this busy.
const MOST_THREADS: usize = 4;

/// How the text is read. Tests vary it; the result may not.
#[derive(Clone, Copy, Debug)]
struct Plan {
    block: usize,
    threads: usize,
    vectors: bool,
}

impl Input<'_> {
    /// Streams the input to `sink`, until it ends or the sink is done.
    pub fn read<S: Sink>(&mut self, sink: &mut S) -> Result {
        // A thread that waits on a pipe could not be stopped when the answer is final.
        let is_large_file = self.length.is_some_and(|length| length >= PARALLEL);
        let threads = if is_large_file { threads::cores().min(MOST_THREADS) } else { 1 };
        self.read_by(Plan { block: 128 << 10, threads, vectors: true }, sink)
    }

    /// Reads the only list, and hands it to `take` a piece at a time.
    pub fn stream(&mut self, take: impl FnMut(&[i32]) -> Flow + Send) -> Result {
        self.read(&mut sink::Stream(take))
    }

    /// Reads exactly `N` lists.
    pub fn lists<const N: usize>(&mut self) -> Result<[Vec<i32>; N]> {
        let mut sink = sink::Collect::<N>::default();
        self.read(&mut sink)?;
        Ok(sink.lists)
    }

    /// Reads the only list.
    pub fn list(&mut self) -> Result<Vec<i32>> {
        self.lists().map(|[list]| list)
    }

    fn read_by<S: Sink>(&mut self, plan: Plan, sink: &mut S) -> Result {
        const OVER: u64 = u64::MAX;
        let (level, syntax) = (simd::level(), S::LAYOUT.syntax().filter(|_| plan.vectors));
        let cutter = Mutex::new(Cutter::new(&mut self.text, self.length, plan.block));
        let scanner = Mutex::new(Scanner::new(sink));
        let turn = AtomicU64::new(0);
        let work = || {
            let mut block = Block::new(plan.block);
            loop {
                let number = threads::wait_for(|| cutter.try_lock().ok()).fill(&mut block)?;
                if let Some(syntax) = syntax {
                    block.parse(level, syntax);
                }
                let is_due = |now: &u64| [number, OVER].contains(now);
                if threads::wait_for(|| Some(turn.load(Ordering::Acquire)).filter(is_due)) == OVER {
                    return None;
                }
                let end = scanner.lock().expect("no holder has panicked").take(&mut block).err();
                turn.store(if end.is_some() { OVER } else { number + 1 }, Ordering::Release);
                if end.is_some() {
                    return end;
                }
            }
        };
        let end = threads::run_on(plan.threads, work).into_iter().flatten().next();
        if cutter.into_inner().is_ok_and(|cutter| cutter.has_reported()) {
            progress::report("working", 0, 0);
        }
        match *end.expect("one block ends the reading") {
            End::Done => Ok(()),
            End::Bad(finding) => Err(self.error(finding)),
            End::Unreadable(error) => Err(self.error(error)),
            End::Failed(error) => Err(error),
        }
    }
}
