//! The first lines of an input, which are read no further than they are asked for.

use std::ops::Range;

use super::block::Block;
use super::cells::{LONGEST_ROW, Row, first_row};
use super::error::Error;
use super::stream::Stream;
use super::title::{LineKind, kind_of};
use super::token::{self, Notation};

/// So many lines are enough for whatever stands above the values.
pub const MOST_LINES: usize = 1000;

/// A line that is not blank.
#[derive(Clone, Debug)]
pub struct Line {
    pub kind: LineKind,
    pub number: u64,
    /// Where it is in the text that has been read, without its line break.
    pub place: Range<usize>,
}

/// The text that has been read so far.
pub struct Head<'a, 'b> {
    stream: &'a mut Stream<'b>,
    notation: &'static Notation,
    /// The latest block.
    block: Block,
    bytes: Vec<u8>,
    lines: Vec<Line>,
    /// Where the search for the next line goes on, and the number of the line there.
    at: usize,
    number: u64,
}

impl<'a, 'b> Head<'a, 'b> {
    pub fn new(stream: &'a mut Stream<'b>, notation: &'static Notation) -> Self {
        let (bytes, lines) = Default::default();
        Self { stream, notation, block: Block::default(), bytes, lines, at: 0, number: 1 }
    }

    /// The first text that arrives, which ends between two tokens.
    pub fn first_text(&mut self) -> Result<&[u8], Error> {
        while self.bytes.is_empty() && self.read_more()? {}
        Ok(&self.bytes)
    }

    /// The line of this `index`, among those that are not blank. Of more comments than [`MOST_LINES`]
    /// at the very start, the earliest are forgotten.
    pub fn line(&mut self, index: usize) -> Result<Option<Line>, Error> {
        while self.lines.len() <= index && self.find_line()? {}
        Ok(self.lines.get(index).cloned())
    }

    /// The index of the first line that is no comment, or the number of lines.
    pub fn skip_comments(&mut self) -> Result<usize, Error> {
        let mut index = 0;
        while self.line(index)?.is_some_and(|line| line.kind == LineKind::Comment) {
            index += 1;
            if index == MOST_LINES {
                self.lines.clear();
                index = 0;
            }
        }
        Ok(index)
    }

    pub fn text(&self, line: &Line) -> String {
        String::from_utf8_lossy(&self.bytes[line.place.clone()]).into_owned()
    }

    /// The row from `start` on. Its `end` is a position in the whole text.
    pub fn row(&mut self, start: usize, delimiter: u8) -> Result<Row, Error> {
        loop {
            let text = &self.bytes[start..self.bytes.len().min(start + LONGEST_ROW)];
            let length = text.len();
            let row = first_row(text, delimiter);
            if row.end.is_some() || length == LONGEST_ROW || self.block.is_last {
                return Ok(Row { end: row.end.map(|end| start + end), ..row });
            }
            // Only a quote or a line break can end it, so it is not split again for every read.
            let mut seen = self.bytes.len();
            while self.read_more()? && self.bytes.len() < start + LONGEST_ROW {
                let is_short = self.bytes.len() < start + 4096;
                if is_short && self.bytes[seen..].contains(&b'\n')
                    || self.bytes.len() > start + 2 * length
                {
                    break;
                }
                seen = self.bytes.len();
            }
        }
    }

    /// The index of the first line that starts after `position`.
    pub fn index_after(&mut self, position: usize) -> Result<usize, Error> {
        while self.at <= position && self.find_line()? {}
        Ok(self.lines.partition_point(|line| line.place.start <= position))
    }

    /// The text from the line of this `index` on, or from the end if there is none.
    pub fn into_block(mut self, index: usize) -> Block {
        let (start, number) = self
            .lines
            .get(index)
            .map_or((self.at, self.number), |line| (line.place.start, line.number));
        self.block.replace_text(&self.bytes[start..]);
        self.block.first_line = number;
        self.block
    }

    /// Says whether there was more.
    fn read_more(&mut self) -> Result<bool, Error> {
        if self.block.is_last {
            return Ok(false);
        }
        self.stream.fill(&mut self.block)?;
        self.bytes.extend(self.block.text());
        Ok(true)
    }

    /// Says whether there was another line.
    fn find_line(&mut self) -> Result<bool, Error> {
        loop {
            if self.lines.is_empty() && self.at > self.bytes.len() / 2 {
                self.bytes.drain(..std::mem::take(&mut self.at));
            }
            let start = self.at;
            let Some(end) = self.line_end()? else { return Ok(false) };
            let number = self.number;
            let is_whole = token::is_line_break(self.bytes[end]);
            self.at =
                end + usize::from(is_whole) + usize::from(self.bytes[end..].starts_with(b"\r\n"));
            self.number += u64::from(is_whole);
            let text = &self.bytes[start..end];
            if is_whole && text.trim_ascii().is_empty() {
                continue;
            }
            let kind = match kind_of(&String::from_utf8_lossy(text), self.notation) {
                Some(LineKind::Literal) => Some(LineKind::Literal),
                // The rest of so long a line has not been seen, so it cannot be skipped.
                _ if !is_whole => Some(LineKind::Data),
                kind => kind,
            };
            if let Some(kind) = kind {
                self.lines.push(Line { kind, number, place: start..end });
                return Ok(true);
            }
        }
    }

    /// Where the next line ends, or where it is too long.
    #[inline]
    fn line_end(&mut self) -> Result<Option<usize>, Error> {
        let too_far = self.at + LONGEST_ROW;
        let mut from = self.at;
        loop {
            let unseen = &self.bytes[from..self.bytes.len().min(too_far + 1)];
            if let Some(found) = unseen.iter().position(|&byte| token::is_line_break(byte)) {
                return Ok(Some(from + found));
            }
            from += unseen.len();
            if from > too_far || !self.read_more()? {
                return Ok((from > too_far).then_some(too_far));
            }
        }
    }
}
