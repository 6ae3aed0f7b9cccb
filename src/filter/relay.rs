//! Reads a long input from a pipe without holding up its writer.
//!
//! Linux locks a pipe while either end copies, so the writer and the reader take turns. `splice`
//! moves the pages to a private pipe without copying, and they are read from there.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rustix::pipe::{SpliceFlags, splice};

use super::platform::{WIDE_PIPE, widen_pipe};

/// A stream is relayed once it has given this many bytes, which is what a pipe holds at first.
const LONG: usize = 64 << 10;

/// A stream that is not a regular file.
pub struct Relay {
    source: File,
    bytes_read: usize,
    private: Option<(PipeReader, PipeWriter)>,
    /// How many bytes the private pipe holds.
    held: Arc<AtomicUsize>,
}

impl Relay {
    pub fn new(source: File) -> Self {
        Self { source, bytes_read: 0, private: None, held: Arc::default() }
    }

    /// How many bytes can be read without waiting, from now on.
    pub fn backlog(&self) -> Arc<AtomicUsize> {
        Arc::clone(&self.held)
    }
}

impl Read for Relay {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some((reader, writer)) = &mut self.private else {
            let (was_short, read) = (self.bytes_read < LONG, self.source.read(buffer)?);
            self.bytes_read = self.bytes_read.saturating_add(read);
            // Only a pipe can be widened.
            if was_short && self.bytes_read >= LONG && widen_pipe(&self.source) {
                self.private = io::pipe().ok().filter(|(reader, _)| widen_pipe(reader));
            }
            return Ok(read);
        };
        let take = |flags| splice(&self.source, None, &*writer, None, WIDE_PIPE, flags);
        let held = match self.held.load(Relaxed) {
            0 => take(SpliceFlags::empty()),
            held => Ok(held),
        };
        // A plain read says whether the fault is the stream's.
        let Ok(held) = held else { return self.source.read(buffer) };
        self.held.store(held, Relaxed);
        let left = if held == 0 { 0 } else { held - reader.read(buffer)? };
        // An error comes again when the text is needed.
        let more = if left == 0 { take(SpliceFlags::NONBLOCK).unwrap_or(0) } else { 0 };
        self.held.store(left + more, Relaxed);
        Ok(held - left)
    }
}
