//! The one writer: answers a line each, and the working of `--explain`.

use std::fmt::Display;
use std::io::Write;

use super::error::{Error, Result};
use crate::kernels::format::{self, Lines};
use crate::kernels::{pipeline, progress, threads};
use crate::read::sink::{Flow, Halt};

const BUFFER: usize = 128 << 10;
/// How many values of a long list one thread spells at a time.
const PIECE: usize = 8 << 10;

/// How many steps `--explain` shows at each end of a long working.
const SHOWN: u64 = 8;

/// A named, buffered destination.
pub struct Output<'a> {
    name: String,
    sink: &'a mut dyn Write,
    buffer: Box<[u8]>,
    used: usize,
    /// The error that made a sink stop the reader.
    failure: Option<Error>,
}

impl<'a> Output<'a> {
    /// Runs `write`, and sends on whatever it wrote before it returned, even an error. What is
    /// printed therefore does not depend on where the buffer filled.
    pub fn with<T>(
        name: &str,
        sink: &'a mut dyn Write,
        write: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let buffer = vec![0; BUFFER + format::ROOM].into();
        let mut output = Self { name: name.into(), sink, buffer, used: 0, failure: None };
        let result = write(&mut output);
        let result = output.failure.take().map_or(result, Err);
        let flushed = output.flush();
        result.and_then(|value| flushed.map(|()| value))
    }

    /// Writes while the input is read. An error stops the reader, and is what the run ends with.
    #[inline]
    pub fn or_halt(&mut self, write: impl FnOnce(&mut Self) -> Result) -> Flow {
        write(self).or_else(|error| {
            self.failure = Some(error);
            Halt::done()
        })
    }

    /// Writes one integer on a line.
    #[inline]
    pub fn value(&mut self, value: impl Into<i64>) -> Result {
        self.used += format::write_line(value.into(), &mut self.buffer[self.used..]);
        self.flush_if_full()
    }

    /// Writes integers, a line each.
    pub fn values(&mut self, values: &[i32]) -> Result {
        match *values {
            [only] => self.value(only),
            _ => self.values_as(values, i64::from),
        }
    }

    /// Writes what `widen` makes of each value, a line each.
    pub fn values_as<T: Copy + Sync>(
        &mut self,
        values: &[T],
        widen: impl Fn(T) -> i64 + Copy + Sync,
    ) -> Result {
        if threads::for_values(values.len()) > 1 {
            let pieces: Vec<&[T]> = values.chunks(PIECE).collect();
            let spell =
                |piece: usize, (): &mut (), lines: &mut Lines| lines.write(pieces[piece], widen);
            return self.pieces(pieces.len(), values.len(), spell);
        }
        for batch in values.chunks(format::BATCH) {
            let room = self.buffer[self.used..].first_chunk_mut().expect("the buffer is not full");
            self.used += format::write_lines(batch, widen, room);
            self.flush_if_full()?;
        }
        Ok(())
    }

    /// Writes what `spell` makes of each of `count` pieces, which have so many `values` together. It runs
    /// on any thread, with a room `R` that is used again.
    pub(crate) fn pieces<R: Default + Send>(
        &mut self,
        count: usize,
        values: usize,
        spell: impl Fn(usize, &mut R, &mut Lines) + Sync,
    ) -> Result {
        let fill = |piece: u64, (room, lines): &mut (R, Lines)| spell(piece as usize, room, lines);
        let write = |(_, lines): &mut (R, Lines)| self.bytes(lines.text());
        pipeline::run(count as u64, threads::for_values(values), fill, write)
    }

    /// Writes `total` lines of one integer.
    pub fn repeat(&mut self, value: i32, total: usize) -> Result {
        let mut count = total;
        while count > 0 {
            let start = self.used;
            let lines = count.min(format::BATCH);
            let length = format::write_line(value.into(), &mut self.buffer[start..]);
            self.used += length;
            while let missing @ 1.. = start + lines * length - self.used {
                let copied = missing.min(self.used - start);
                self.buffer.copy_within(start..start + copied, self.used);
                self.used += copied;
            }
            count -= lines;
            if total >= 1 << 24 && count % (1 << 20) < lines {
                progress::report("writing", (total - count) as u64, total as u64);
            }
            self.flush_if_full()?;
        }
        Ok(())
    }

    /// Writes bytes as they are.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) -> Result {
        if bytes.len() >= BUFFER / 4 {
            self.flush()?;
            return self.sink.write_all(bytes).map_err(|error| Error::io(&self.name, &error));
        }
        for piece in bytes.chunks(format::ROOM) {
            self.buffer[self.used..][..piece.len()].copy_from_slice(piece);
            self.used += piece.len();
            self.flush_if_full()?;
        }
        Ok(())
    }

    /// Writes text and a line end.
    pub fn line(&mut self, text: impl Display) -> Result {
        self.bytes(format!("{text}\n").as_bytes())
    }

    /// Writes working, with `# ` before each line.
    pub fn explain(&mut self, text: impl Display) -> Result {
        text.to_string().lines().try_for_each(|line| self.line(format_args!("# {line}")))
    }

    /// Writes the working of `count` steps, cut to the first and last when long.
    pub fn explain_steps(&mut self, count: u64, mut step: impl FnMut(u64) -> String) -> Result {
        abridged(count).try_for_each(|index| match index {
            Some(index) => self.explain(step(index)),
            None => self.explain(format_args!("... {} more ...", count - 2 * SHOWN)),
        })
    }

    /// Sends on what is buffered.
    pub fn flush(&mut self) -> Result {
        let text = &self.buffer[..std::mem::take(&mut self.used)];
        let written = self.sink.write_all(text).and_then(|()| self.sink.flush());
        written.map_err(|error| Error::io(&self.name, &error))
    }

    #[inline]
    fn flush_if_full(&mut self) -> Result {
        if self.used < BUFFER { Ok(()) } else { self.flush() }
    }
}

/// The indices in `0..count` that a working shows, with `None` where it is cut.
pub fn abridged(count: u64) -> impl Iterator<Item = Option<u64>> {
    let is_cut = count > 3 * SHOWN;
    let (front, back) = if is_cut { (SHOWN, count - SHOWN) } else { (count, count) };
    (0..front).map(Some).chain(is_cut.then_some(None)).chain((back..count).map(Some))
}
