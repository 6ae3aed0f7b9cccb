//! What the passes share: the masks of 64 bytes, and the padding around a text.

use super::masks::positions;
use crate::kernels::simd::{inlined, vectorized};

/// The bytes that one mask describes.
pub const WINDOW: usize = 64;
/// The windows that a pass takes at a time. Each has a bit in one word.
pub const BATCH: usize = 64;
/// The most masks that a vector holds.
pub const MOST_LANES: usize = 8;
/// The spaces that a text needs before it. It needs twice as many after.
pub const PADDING: usize = 64;

/// What the values of a text look like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Syntax {
    /// Signed 32-bit integers.
    #[default]
    Integers,
    /// Letters and then digits, which make two numbers, in bases 26 and 10.
    Pairs,
}

/// The masks of a text, with a bit for each byte and the first byte in the lowest. They go on with
/// empty masks up to a whole vector.
#[derive(Debug, Default)]
pub struct Windows {
    /// The positions just past numbers.
    pub ends: Vec<u64>,
    /// LF, CRLF and a lone CR have one bit each, at their first byte.
    pub breaks: Vec<u64>,
    /// Bytes in, or just after, a token that is not a plain value.
    pub odd: Vec<u64>,
    /// The digits. This and `leads` have an empty mask before the first window's, and this has one
    /// more at the end.
    pub(super) digits: Vec<u64>,
    /// Minus signs, or in pairs letters. On a digit, it may mark one that starts a great value.
    pub(super) leads: Vec<u64>,
    /// Whether the text has so many digits in a row.
    pub has_eight_digits: bool,
    pub(super) before: Vec<Counts>,
    len: usize,
}

/// How many bits the earlier windows have.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counts {
    ends: u32,
    breaks: u32,
}

impl Counts {
    /// Gives each of `before` the counts so far, and adds the bits of its window.
    #[inline(always)]
    pub fn add(&mut self, before: &mut [Self], ends: &[u64], breaks: &[u64]) {
        for ((before, ends), breaks) in before.iter_mut().zip(ends).zip(breaks) {
            *before = *self;
            self.ends += ends.count_ones();
            self.breaks += breaks.count_ones();
        }
    }
}

impl Windows {
    /// Makes room for a text of `length` bytes. The position after its last byte is in a window too.
    pub fn resize(&mut self, length: usize) {
        self.len = length / WINDOW + 1;
        let lanes = self.len.next_multiple_of(MOST_LANES);
        self.before.resize(lanes, Counts::default());
        self.breaks.truncate(self.len);
        self.breaks.resize(lanes, 0);
        self.ends.resize(lanes, 0);
        self.odd.resize(lanes, 0);
        self.digits.resize(2 + lanes, 0);
        self.leads.resize(1 + lanes, 0);
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Counts the ends and the breaks. The methods below need that after any change to those.
    pub fn count(&mut self) {
        vectorized(inlined!(|| Counts::default().add(&mut self.before, &self.ends, &self.breaks)));
    }

    /// How many numbers end before each window, for one in every `step`.
    pub fn ends_before_every(&self, step: usize) -> impl ExactSizeIterator<Item = u32> {
        self.before[..self.len].iter().step_by(step).map(|before| before.ends)
    }

    /// How many numbers end at `position` or before it.
    #[inline(always)]
    pub fn ends_up_to(&self, position: usize) -> usize {
        let within = self.ends[position / WINDOW] << (WINDOW - 1 - position % WINDOW);
        (self.before[position / WINDOW].ends + within.count_ones()) as usize
    }

    #[inline(always)]
    pub fn breaks_before(&self, position: usize) -> u64 {
        let within = self.breaks[position / WINDOW] & !(u64::MAX << (position % WINDOW));
        u64::from(self.before[position / WINDOW].breaks + within.count_ones())
    }

    /// The position at which the number of this `index` ends.
    pub fn end_of(&self, index: usize) -> usize {
        let place = self.before.partition_point(|before| before.ends as usize <= index) - 1;
        let skipped = index - self.before[place].ends as usize;
        let within = positions(self.ends[place]).nth(skipped).expect("there are so many numbers");
        place * WINDOW + within
    }
}

/// The first position from `position` on that is set in `masks`.
#[inline(always)]
pub fn next_bit(masks: &[u64], position: usize) -> Option<usize> {
    let mut place = position / WINDOW;
    let mut mask = masks.get(place)? & u64::MAX << (position % WINDOW);
    while mask == 0 {
        place += 1;
        mask = *masks.get(place)?;
    }
    Some(place * WINDOW + mask.trailing_zeros() as usize)
}
