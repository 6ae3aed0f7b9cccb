//! A piece of the text, with the places of its numbers, its lines and its other tokens.

use std::any::Any;
use std::ops::{Range, RangeInclusive};

use encoding_rs::{Encoding, UTF_8};

use super::token::Notation;
use crate::kernels::parse::{self, Commas, PADDING, SPARE_NUMBERS, WINDOW, Windows, next_bit};

/// How many characters after a block tell what its last comma means.
pub const AHEAD: usize = 4;
const CACHE_LINE: usize = 64;

/// Where a block's text is in its file.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub offset: u64,
    /// The bytes of the file for each byte of the text.
    pub scale: usize,
}

/// A number that was read without vectors, and the position of its end.
#[derive(Clone, Copy)]
pub struct Patch {
    pub end: u32,
    pub value: i32,
}

/// A row of a table that is wrong.
pub struct BadRow {
    pub start: usize,
    pub problem: String,
}

/// The numbers that end after position `from`, up to and including position `to`.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub from: usize,
    pub to: usize,
    /// The index of the first among the block's numbers.
    pub first: usize,
    pub count: usize,
}

/// The values that may be in a band, and how many others are on each side of it.
pub struct Near<'a> {
    pub values: &'a [i32],
    pub below: usize,
    pub above: usize,
}

/// Text that ends between two tokens, and what a lexer found in it. Its buffers are used again.
#[derive(Default)]
pub struct Block {
    /// The text is at `start`, with spaces on both sides.
    bytes: Vec<u8>,
    spare: Vec<u8>,
    start: usize,
    length: usize,
    pub ahead: [u8; AHEAD],
    pub is_last: bool,
    pub origin: Option<Origin>,
    /// The number of its first line, which is known only when its turn comes.
    pub first_line: u64,

    pub notation: &'static Notation,
    pub windows: Windows,
    pub patches: Vec<Patch>,
    /// The tokens that are not numbers: brackets, words, `--` and mistakes.
    pub marks: Vec<Range<usize>>,
    pub commas: Commas,
    /// Whether every line is known to have two numbers or none.
    pub is_paired: bool,
    pub bad_row: Option<BadRow>,
    /// Text to put before the next block: the start of a comment or of a row that goes on there.
    pub unfinished: Vec<u8>,
    pub numbers: Vec<i32>,
    pub is_converted: bool,
    /// Whether it has only plain integers and separators.
    pub is_plain: bool,
    near: Vec<i32>,
    /// What was made of it on the thread that read it.
    pub digest: Option<Box<dyn Any + Send>>,
    pub is_digested: bool,
}

impl Block {
    /// Room for `size` bytes as they are in the input, from its `offset` on. They get the same place
    /// in a cache line, which makes the system's copy a fifth quicker.
    pub fn room(&mut self, size: usize, offset: u64) -> &mut [u8] {
        let room = grown(&mut self.bytes, size + CACHE_LINE);
        let skipped = (offset as usize).wrapping_sub(room.as_ptr().addr()) % CACHE_LINE;
        self.start = PADDING + skipped;
        &mut room[skipped..][..size]
    }

    /// Makes the text of this `part` of the room. The last block is given a last line break.
    pub fn decode(&mut self, part: Range<usize>, encoding: &'static Encoding, is_last: bool) {
        self.start += part.start;
        self.length = part.len();
        if encoding != UTF_8 {
            let encoded = &self.bytes[self.start..][..self.length];
            let target = grown(&mut self.spare, 2 * encoded.len() + 8);
            let mut decoder = encoding.new_decoder_without_bom_handling();
            (_, _, self.length, _) = decoder.decode_to_utf8(encoded, target, true);
            self.start = PADDING;
            std::mem::swap(&mut self.bytes, &mut self.spare);
        }
        // Old Windows programs end a file with a Ctrl-Z.
        self.length -= usize::from(is_last && self.text().last() == Some(&0x1a));
        self.bytes[self.start - PADDING..self.start].fill(b' ');
        self.bytes[self.start + self.length..][..2 * PADDING].fill(b' ');
        if is_last && self.text().last() != Some(&b'\n') {
            self.bytes[self.start + self.length] = b'\n';
            self.length += 1;
        }
        self.is_last = is_last;
        self.origin = None;
        self.ahead = [b' '; AHEAD];
    }

    /// Replaces the text, but not what is known of the text after it.
    pub fn replace_text(&mut self, text: &[u8]) {
        let ahead = self.ahead;
        self.room(text.len(), 0).copy_from_slice(text);
        self.decode(0..text.len(), UTF_8, self.is_last);
        self.ahead = ahead;
    }

    /// Forgets what was found, and makes room for the windows of the text.
    pub fn clear(&mut self, notation: &'static Notation) {
        self.notation = notation;
        self.windows.resize(self.length);
        self.patches.clear();
        self.marks.clear();
        self.unfinished.clear();
        self.commas = Commas::default();
        self.bad_row = None;
        self.is_paired = false;
        self.is_converted = false;
        self.is_plain = false;
        self.is_digested = false;
    }

    #[inline(always)]
    pub fn text(&self) -> &[u8] {
        &self.bytes[self.start..][..self.length]
    }

    /// The text with its padding, and all that a lexer writes.
    #[inline(always)]
    pub fn parts(&mut self) -> Parts<'_> {
        Parts {
            padded: &self.bytes[self.start - PADDING..self.start + self.length + 2 * PADDING],
            length: self.length,
            windows: &mut self.windows,
            patches: &mut self.patches,
            marks: &mut self.marks,
            numbers: &mut self.numbers,
            unfinished: &mut self.unfinished,
        }
    }

    pub fn find_commas(&mut self) {
        let end = self.start + self.length;
        self.bytes[end..][..AHEAD].copy_from_slice(&self.ahead);
        self.commas = parse::find_commas(&self.bytes[self.start - PADDING..], &self.windows.ends);
        self.bytes[end..][..AHEAD].fill(b' ');
    }

    /// How many numbers it has.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.numbers_up_to(self.length)
    }

    /// The numbers, which are converted only when they are first asked for.
    #[inline(always)]
    pub fn numbers(&mut self) -> &[i32] {
        let count = self.count();
        if !self.is_converted {
            self.convert(count);
        }
        &self.numbers[..count]
    }

    /// The numbers that may be in `band`. A plain text's others need not be converted.
    pub fn near(&mut self, band: RangeInclusive<i32>) -> Near<'_> {
        let padded = &self.bytes[self.start - PADDING..];
        let find = || parse::find_near(padded, &self.windows, band, &mut self.near);
        let Some(below) = (self.is_plain && !self.is_converted).then(find).flatten() else {
            return Near { values: self.numbers(), below: 0, above: 0 };
        };
        Near { values: &self.near, below, above: self.count() - below - self.near.len() }
    }

    fn convert(&mut self, count: usize) {
        self.is_converted = true;
        self.numbers.resize(self.numbers.len().max(count + SPARE_NUMBERS), 0);
        if self.patches.len() == count {
            let patched = self.numbers.iter_mut().zip(&self.patches);
            return patched.for_each(|(number, patch)| *number = patch.value);
        }
        let padded = &self.bytes[self.start - PADDING..];
        parse::convert(self.notation.syntax, padded, &self.windows, &mut self.numbers);
        for patch in &self.patches {
            let index = self.numbers_up_to(patch.end as usize) - 1;
            self.numbers[index] = patch.value;
        }
    }

    /// The text, if it is just what writing the numbers a line each would give.
    pub fn canonical_text(&self) -> Option<&[u8]> {
        let may_be = !self.is_converted
            && self.patches.is_empty()
            && self.text().ends_with(b"\n")
            && self.count() as u64 == self.windows.breaks_before(self.length);
        let padded = &self.bytes[self.start - PADDING..];
        (may_be && parse::is_canonical(padded, self.length)).then(|| self.text())
    }

    /// How many numbers end at `position` or before it.
    #[inline(always)]
    pub fn numbers_up_to(&self, position: usize) -> usize {
        self.windows.ends_up_to(position)
    }

    /// The line of the byte at `position`. A line break belongs to the line that it ends.
    #[inline(always)]
    pub fn line_at(&self, position: usize) -> u64 {
        self.first_line + self.windows.breaks_before(position)
    }

    /// The position at which the number of this `index` ends.
    pub fn end_of(&self, index: usize) -> usize {
        self.windows.end_of(index)
    }

    /// The first end of a number from `position` on.
    #[inline(always)]
    pub fn next_end(&self, position: usize) -> Option<usize> {
        next_bit(&self.windows.ends, position)
    }

    /// The first line break from `position` on.
    #[inline(always)]
    pub fn next_break(&self, position: usize) -> Option<usize> {
        next_bit(&self.windows.breaks, position)
    }

    /// The line of the first number of a span that has one.
    #[inline(always)]
    pub fn first_line_of(&self, span: Span) -> u64 {
        self.line_at(self.next_end(span.from + 1).unwrap_or(span.to))
    }

    /// The line of the last number of a span that has one.
    #[inline(always)]
    pub fn last_line_of(&self, span: Span) -> u64 {
        let mut place = span.to / WINDOW;
        let mut ends = self.windows.ends[place] & u64::MAX >> (WINDOW - 1 - span.to % WINDOW);
        while ends == 0 {
            place -= 1;
            ends = self.windows.ends[place];
        }
        self.line_at(place * WINDOW + ends.ilog2() as usize)
    }

    /// All the numbers.
    pub fn whole(&self) -> Span {
        Span { from: 0, to: self.length, first: 0, count: self.count() }
    }

    /// The numbers of `span` that end up to `position`, and the others.
    #[inline(always)]
    pub fn split(&self, span: Span, position: usize) -> (Span, Span) {
        let position = position.clamp(span.from, span.to);
        let middle = self.numbers_up_to(position);
        let count = middle - span.first;
        let rest = Span { from: position, first: middle, count: span.count - count, ..span };
        (Span { to: position, count, ..span }, rest)
    }

    /// The numbers of `span` that are on the line of its first, and the others.
    #[inline(always)]
    pub fn split_line(&self, span: Span) -> (Span, Span) {
        let line_end = self.next_end(span.from + 1).and_then(|end| self.next_break(end));
        self.split(span, line_end.unwrap_or(span.to))
    }
}

/// A block's text, and what a lexer writes, borrowed apart.
pub struct Parts<'a> {
    pub padded: &'a [u8],
    pub length: usize,
    pub windows: &'a mut Windows,
    pub patches: &'a mut Vec<Patch>,
    pub marks: &'a mut Vec<Range<usize>>,
    pub numbers: &'a mut Vec<i32>,
    pub unfinished: &'a mut Vec<u8>,
}

impl Parts<'_> {
    /// Notes that a number ends at `position`.
    #[inline(always)]
    pub fn set_end(&mut self, position: usize) {
        self.windows.ends[position / WINDOW] |= 1 << (position % WINDOW);
    }
}

/// What follows the first padding of `buffer`, once that has room for `size` bytes and the second.
fn grown(buffer: &mut Vec<u8>, size: usize) -> &mut [u8] {
    let needed = size + 3 * PADDING + 1;
    if buffer.len() < needed {
        buffer.reserve_exact(needed - buffer.len());
        buffer.resize(needed, 0);
    }
    &mut buffer[PADDING..]
}
