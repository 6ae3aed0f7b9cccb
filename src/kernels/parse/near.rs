//! Finds the values of a plain text that may be in a band, without converting the others.
//!
//! A value's sign, its number of digits and its first two digits mostly tell on which side of a bound
//! it is. All three are read at its first digit, as masks.

use std::ops::RangeInclusive;

use fearless_simd::{dispatch, i8x64, prelude::*, u8x64, u16x32};

use super::masks::{digits_in, positions_of, shifted};
use super::window::{MOST_LANES, PADDING, WINDOW};
use crate::kernels::simd::{self, load, store};

/// The windows in a batch, each of which has a bit in one word.
const BATCH: usize = 64;

/// Gives `starts` the first digit of each value that may be in `band`, and counts the values that are
/// surely below it. It gives up where converting all would be quicker.
///
/// The text follows the [`PADDING`] of `padded`, has so many `windows`, and has no odd token.
pub fn find_near(
    padded: &[u8],
    windows: usize,
    band: RangeInclusive<i32>,
    starts: &mut Vec<u32>,
) -> Option<usize> {
    let bounds = [Bound::at(-i64::from(*band.start())), Bound::at((*band.end()).into())];
    dispatch!(simd::level(), simd => near_in(simd, padded, windows, bounds, starts))
}

/// The upper end of a band. The lower one is the same for negated values.
#[derive(Clone, Copy)]
struct Bound {
    is_negative: bool,
    /// How many digits it has, or 0 if no magnitude can be told to be less than its own.
    length: u32,
    /// What takes a run of two digits to that length, in steps that at most double it.
    steps: [u32; 3],
    /// A value of as many digits whose first two, as in 0x21, are above these has a greater magnitude.
    /// For a negative bound, one whose first two are not has a lesser.
    pair: u8,
}

impl Bound {
    fn at(bound: i64) -> Self {
        let is_negative = bound < 0;
        let magnitude = bound.unsigned_abs().max(10);
        let length = magnitude.ilog10() + 1;
        let first_two = (magnitude / 10u64.pow(length - 2)) as u8;
        let pair = (first_two / 10 * 16 + first_two % 10) - u8::from(is_negative);
        let steps = [2, 4, 8].map(|run| length.saturating_sub(run).min(run));
        let length = if (-9..0).contains(&bound) { 0 } else { length };
        Self { is_negative, length, steps, pair }
    }

    /// The positions that start as many set bits in a row as it has digits.
    #[inline(always)]
    fn runs_within<S: Simd>(self, masks: S::u64s) -> S::u64s {
        let twos = masks & masks >> 1;
        let fours = twos & twos >> self.steps[0];
        let eights = fours & fours >> self.steps[1];
        eights & eights >> self.steps[2]
    }

    /// The values that are surely past it, of those with its side's sign and with the `other`.
    #[inline(always)]
    fn passed_by<S: Simd>(self, own: S::u64s, other: S::u64s, lanes: Lanes<S>) -> S::u64s {
        // A run that starts late in a window goes on in the next.
        let late_runs = self.runs_within::<S>(lanes.digits_after(16)) << 16;
        let long_enough = self.runs_within::<S>(lanes.digits) | late_runs;
        let longer = long_enough & lanes.digits_after(self.length.max(1));
        let is_greater = longer | long_enough & lanes.greater_pairs;
        match (self.is_negative, self.length) {
            (false, _) => own & is_greater & !lanes.zeros,
            (true, 0) => own,
            (true, _) => own | other & !is_greater,
        }
    }
}

/// The masks of some windows, one in each lane.
#[derive(Clone, Copy)]
struct Lanes<S: Simd> {
    digits: S::u64s,
    next_digits: S::u64s,
    zeros: S::u64s,
    greater_pairs: S::u64s,
}

impl<S: Simd> Lanes<S> {
    /// The positions that have a digit so many places after them.
    #[inline(always)]
    fn digits_after(self, places: u32) -> S::u64s {
        shifted(self.next_digits, self.digits, 64 - places)
    }
}

/// The masks of a batch. `digits` and `minuses` start with those of the window before it.
struct Kinds {
    digits: [u64; 2 + BATCH + MOST_LANES],
    minuses: [u64; 1 + BATCH],
    zeros: [u64; BATCH],
    greater_pairs: [[u64; BATCH]; 2],
}

#[inline(always)]
fn near_in<S: Simd>(
    simd: S,
    padded: &[u8],
    windows: usize,
    bounds: [Bound; 2],
    starts: &mut Vec<u32>,
) -> Option<usize> {
    let mut kinds = Kinds {
        digits: [0; 2 + BATCH + MOST_LANES],
        minuses: [0; 1 + BATCH],
        zeros: [0; BATCH],
        greater_pairs: [[0; BATCH]; 2],
    };
    let mut all_below = [0; BATCH];
    let mut all_near = [0; BATCH];
    let mut below = 0;
    starts.clear();
    for first in (0..windows).step_by(BATCH) {
        let count = BATCH.min(windows - first);
        kinds.find(simd, &padded[PADDING + first * WINDOW..][..(count + 1) * WINDOW], bounds);
        let mut with_any = 0;
        for at in (0..count).step_by(S::u64s::LEN) {
            let [below, near] = kinds.judge(simd, at, bounds);
            store(below, &mut all_below, at);
            store(near, &mut all_near, at);
            with_any |= near.simd_ne(0).to_bitmask() << at;
        }
        below += all_below[..count].iter().map(|mask| mask.count_ones() as usize).sum::<usize>();
        with_any &= u64::MAX >> (BATCH - count);
        for at in positions(with_any) {
            let start = (first + at) * WINDOW;
            positions(all_near[at]).for_each(|position| starts.push((start + position) as u32));
        }
        if starts.len() > (first + BATCH) / 2 {
            return None;
        }
    }
    Some(below)
}

#[inline(always)]
fn positions(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        position
    })
}

impl Kinds {
    /// Takes the windows of `text`, of which the last is only looked ahead to.
    #[inline(always)]
    fn find<S: Simd>(&mut self, simd: S, text: &[u8], bounds: [Bound; 2]) {
        self.digits[0] = self.digits[BATCH];
        self.minuses[0] = self.minuses[BATCH];
        let lower_pair = i8x64::splat(simd, (bounds[0].pair ^ 0x80) as i8);
        let upper_pair = i8x64::splat(simd, (bounds[1].pair ^ 0x80) as i8);
        for at in 0..BATCH {
            let Some(text) = text.get(at * WINDOW..at * WINDOW + WINDOW + 1) else { break };
            let bytes: u8x64<S> = load(simd, text, 0);
            self.digits[1 + at] = digits_in(bytes);
            self.minuses[1 + at] = positions_of(bytes, b'-');
            self.zeros[at] = positions_of(bytes, b'0');
            // The top bit is flipped, to compare signed.
            let high = (bytes.bitcast::<u16x32<S>>() << 4).bitcast::<u8x64<S>>() & 0xf0;
            let pairs = high ^ load::<S, u8x64<S>>(simd, text, 1) ^ (b'0' ^ 0x80);
            let pairs = pairs.bitcast::<i8x64<S>>();
            self.greater_pairs[0][at] = pairs.simd_gt(lower_pair).to_bitmask();
            self.greater_pairs[1][at] = pairs.simd_gt(upper_pair).to_bitmask();
        }
        let last = text.len() / WINDOW - 1;
        self.digits[1 + last] = digits_in(load(simd, text, last * WINDOW));
    }

    /// For the windows from `at` on, the values that are below the band and those that may be in it.
    #[inline(always)]
    fn judge<S: Simd>(&self, simd: S, at: usize, [lower, upper]: [Bound; 2]) -> [S::u64s; 2] {
        let digits: S::u64s = load(simd, &self.digits, 1 + at);
        let starts = digits & !shifted(digits, load(simd, &self.digits, at), 1);
        let minuses: S::u64s = load(simd, &self.minuses, 1 + at);
        let negative = shifted(minuses, load(simd, &self.minuses, at), 1);
        let positive = starts & !negative;
        let lanes = Lanes::<S> {
            digits,
            next_digits: load(simd, &self.digits, 2 + at),
            zeros: load(simd, &self.zeros, at),
            greater_pairs: load(simd, &self.greater_pairs[0], at),
        };
        let below = lower.passed_by(negative, positive, lanes);
        let greater_pairs = load(simd, &self.greater_pairs[1], at);
        let above = upper.passed_by(positive, negative, Lanes { greater_pairs, ..lanes });
        [below, starts & !(below | above)]
    }
}
