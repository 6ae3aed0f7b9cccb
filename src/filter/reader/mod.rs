//! The one reader: it streams text to a [`Sink`] as checked values.
//!
//! Text is cut into blocks. Each is first parsed with vectors, on the guess that it is clean and in
//! the middle of a list. The scanner, which holds all the state, then either takes that result or
//! reads the block itself, token by token. Only the scanner reports errors, so neither blocks nor
//! instruction sets can change what is said.

mod blocks;
mod lists;
mod pipeline;
mod scanner;
mod sink;
#[cfg(test)]
mod tests;
mod token;

use self::blocks::{Block, Cutter};
use self::scanner::{End, Scanner};
pub use self::sink::{ANY_NUMBER, Flow, Halt, Layout, List, Sink};
pub use self::token::{MOST_VALUES, Parsed, Value, digits_value};
use super::{Input, Result};
use crate::kernels::{progress, simd, threads};

/// Files below this size are read by one thread.
const PARALLEL: u64 = 2 << 20;
/// One thread reads this much of a pipe alone, as the writer needs a core too.
const PARALLEL_PIPE: u64 = 16 << 20;
/// Reading is serial, and keeps no more threads than this busy.
const MOST_THREADS: usize = 4;

/// How the text is read. Tests vary it; the result may not.
#[derive(Clone, Copy, Debug)]
struct Plan {
    block: usize,
    /// How many bytes one thread reads before the others join in.
    alone: u64,
    threads: fn() -> usize,
    vectors: bool,
}

impl Input<'_> {
    /// Streams the input to `sink`, until it ends or the sink is done.
    pub fn read<S: Sink>(&mut self, sink: &mut S) -> Result {
        let alone = match (self.length, &self.backlog) {
            (Some(PARALLEL..), _) => 0,
            (_, Some(_)) => PARALLEL_PIPE,
            _ => u64::MAX,
        };
        let threads = || threads::cores().min(MOST_THREADS);
        self.read_by(Plan { block: 64 << 10, alone, threads, vectors: true }, sink)
    }

    /// Reads the only list, and hands it to `take` a piece at a time.
    pub fn stream(&mut self, take: impl FnMut(&[i32]) -> Flow) -> Result {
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
        let (level, syntax) = (simd::level(), S::LAYOUT.syntax().filter(|_| plan.vectors));
        let mut cutter =
            Cutter::new(&mut self.text, self.length, self.backlog.as_deref(), plan.block);
        let mut scanner = Scanner::new(sink);
        let parse =
            |block: &mut Block| syntax.into_iter().for_each(|syntax| block.parse(level, syntax));
        let (mut end, mut taken) = (None, 0);
        if plan.alone > 0 {
            pipeline::run(&mut cutter, 1, parse, |block| {
                (end, taken) = (scanner.take(block).err(), taken + block.text().len() as u64);
                (end.is_some() || taken >= plan.alone).then_some(())
            });
        }
        let end = end.unwrap_or_else(|| {
            pipeline::run(&mut cutter, (plan.threads)(), parse, |block| scanner.take(block).err())
        });
        if cutter.has_reported() {
            progress::report("working", 0, 0);
        }
        match *end {
            End::Done => Ok(()),
            End::Bad(finding) => Err(self.error(finding)),
            End::Unreadable(error) => Err(self.error(error)),
            End::Failed(error) => Err(error),
        }
    }
}
