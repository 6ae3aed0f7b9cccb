//! Cuts a stream into blocks that end between tokens, at a line's end where there is one.

use std::io::{self, Read};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fearless_simd::Level;

use super::token::{LONGEST, is_separator};
use crate::kernels::parse::{self, Clean, PADDING, Syntax};
use crate::kernels::progress;

/// The scanner always reads the first block itself, so that one is short.
const FIRST_BLOCK: usize = 2048;
/// Progress is reported once this many bytes have been read.
const LARGE: u64 = 4 << 20;

/// Some text, and what the vector parser made of it.
pub struct Block {
    padded: Vec<u8>,
    length: usize,
    numbers: Vec<i32>,
    clean: Option<Clean>,
    /// Set on the last block: how the stream ended.
    pub end: Option<io::Result<()>>,
}

impl Block {
    /// Room for a read of `size` bytes.
    pub fn new(size: usize) -> Self {
        let mut padded = vec![0; PADDING + LONGEST + size + 2 * PADDING];
        padded[..PADDING].fill(b' ');
        let numbers = vec![0; parse::most_numbers(LONGEST + size)];
        Self { padded, length: 0, numbers, clean: None, end: None }
    }

    pub fn text(&self) -> &[u8] {
        &self.padded[PADDING..][..self.length]
    }

    pub fn parse(&mut self, level: Level, syntax: Syntax) {
        let padded = &mut self.padded[..PADDING + self.length + 2 * PADDING];
        padded[PADDING + self.length..].fill(b' ');
        self.clean = parse::parse(level, syntax, padded, &mut self.numbers);
    }

    /// What the vector parser found, if the text is clean.
    pub fn clean(&self) -> Option<(Clean, &[i32])> {
        self.clean.map(|clean| (clean, &self.numbers[..clean.numbers]))
    }
}

/// The stream, and the text after the last cut.
pub struct Cutter<'a> {
    stream: &'a mut (dyn Read + Send),
    total: Option<u64>,
    backlog: Option<&'a AtomicUsize>,
    size: usize,
    rest: Vec<u8>,
    blocks: u64,
    bytes: u64,
    has_ended: bool,
}

impl<'a> Cutter<'a> {
    /// Reads `size` bytes at a time from a stream, which is a file if its `total` is known, and a pipe
    /// if it has a `backlog`.
    pub fn new(
        stream: &'a mut (dyn Read + Send),
        total: Option<u64>,
        backlog: Option<&'a AtomicUsize>,
        size: usize,
    ) -> Self {
        Self {
            stream,
            total,
            backlog,
            size,
            rest: Vec::new(),
            blocks: 0,
            bytes: 0,
            has_ended: false,
        }
    }

    /// The number of the next block.
    pub fn next_number(&self) -> u64 {
        self.blocks
    }

    /// Whether the next block may have to wait for a writer, as it does for the rest of a character.
    pub fn may_wait(&self) -> bool {
        self.backlog.is_some_and(|bytes| bytes.load(Relaxed) < 8)
    }

    pub fn block_size(&self) -> usize {
        self.size
    }

    /// Whether progress has been reported.
    pub fn has_reported(&self) -> bool {
        self.bytes >= LARGE
    }

    /// Fills `block` with one read, so as never to wait for text that is not needed, and returns
    /// its number.
    pub fn fill(&mut self, block: &mut Block) -> Option<u64> {
        if self.has_ended {
            return None;
        }
        let room = &mut block.padded[PADDING..];
        let kept = self.rest.len();
        room[..kept].copy_from_slice(&self.rest);
        let is_start = self.bytes < (FIRST_BLOCK / 2) as u64;
        let size = if is_start { self.size.min(FIRST_BLOCK) } else { self.size };
        let read = loop {
            match self.stream.read(&mut room[kept..][..size]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                read => break read,
            }
        };
        (block.length, block.end) = match read {
            Err(error) => (0, Some(Err(error))),
            Ok(0) => (kept, Some(Ok(()))),
            Ok(fresh) => {
                let (text, rest) = room[..kept + fresh].split_at(cut(&room[..kept + fresh]));
                rest.clone_into(&mut self.rest);
                self.count(fresh as u64);
                (text.len(), None)
            }
        };
        self.has_ended = block.end.is_some();
        self.blocks += 1;
        Some(self.blocks - 1)
    }

    fn count(&mut self, fresh: u64) {
        self.bytes += fresh;
        if self.has_reported() {
            progress::report("reading", self.bytes, self.total.unwrap_or(0));
        }
    }
}

/// Where to end a block. It leaves no more than the longest token, so a token that is cut in two
/// is too long in any case.
fn cut(text: &[u8]) -> usize {
    const NEARBY: usize = 64;
    let from = text.len().saturating_sub(LONGEST + 1);
    let near = text.len().saturating_sub(NEARBY);
    let line_end = memchr::memrchr2(b'\n', b'\r', &text[near..]).map(|at| near + at);
    let separator =
        || text[from..].iter().rposition(|&byte| is_separator(byte)).map(|at| from + at);
    match line_end.or_else(separator) {
        Some(at) => at + 1,
        None if text.len() > LONGEST => text.len(),
        None => 0,
    }
}
