//! Chooses where one block ends and the next begins: at a line's end, or else between two tokens.

use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use super::block::AHEAD;
use super::token::{LONGEST, is_line_break, is_separator};

/// How many code units a cut looks back. A token that it splits is too long in any case.
pub const REACH: usize = LONGEST + AHEAD + 60;

/// Bytes as they are in the input, seen as code units.
#[derive(Clone, Copy)]
pub struct Units<'a> {
    pub bytes: &'a [u8],
    pub encoding: &'static Encoding,
}

/// The bytes in a code unit.
pub fn unit_size(encoding: &'static Encoding) -> usize {
    if encoding == UTF_8 { 1 } else { 2 }
}

impl Units<'_> {
    pub fn len(self) -> usize {
        self.bytes.len() / unit_size(self.encoding)
    }

    /// The unit of this `index`, with `?` for any beyond Latin-1, and a space past the end.
    pub fn get(self, index: usize) -> u8 {
        let size = unit_size(self.encoding);
        match self.bytes.get(index * size..(index + 1) * size) {
            None => b' ',
            Some(&[byte]) => byte,
            Some(&[low, 0]) if self.encoding == UTF_16LE => low,
            Some(&[0, low]) if self.encoding != UTF_16LE => low,
            Some(_) => b'?',
        }
    }

    /// The last good place for a cut, up to `limit`. It depends only on the [`REACH`] units before
    /// that and the [`AHEAD`] after, so two threads find the same one.
    pub fn cut(self, limit: usize) -> usize {
        let near = limit.saturating_sub(REACH)..limit;
        let line_break = match self.encoding == UTF_8 {
            true => {
                memchr::memrchr2(b'\n', b'\r', &self.bytes[near.clone()]).map(|at| near.start + at)
            }
            false => near.clone().rfind(|&index| is_line_break(self.get(index))),
        };
        let ends_token = |&index: &usize| match self.get(index) {
            // What a comma means depends on what follows it.
            b',' => index + AHEAD < self.len(),
            unit => is_separator(unit),
        };
        match line_break.or_else(|| near.clone().rfind(ends_token)) {
            Some(index) if self.get(index) == b'\r' && self.get(index + 1) == b'\n' => index + 2,
            Some(index) => index + 1,
            None if near.len() == REACH => limit,
            None => 0,
        }
    }

    /// The units from `index` on that the block before them needs to know.
    pub fn ahead(self, index: usize) -> [u8; AHEAD] {
        std::array::from_fn(|offset| self.get(index + offset))
    }
}
