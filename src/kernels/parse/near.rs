//! Finds the values of a plain text that may be in a band, without converting the others.
//!
//! A value's sign, its number of digits and its first three digits mostly tell on which side of a bound
//! it is. The first pass has left masks for the first two. The digits are compared only once those
//! leave many values open.

use std::ops::RangeInclusive;

use fearless_simd::{dispatch, prelude::*, u8x64};

use super::convert::{SPARE_NUMBERS, convert_at};
use super::masks::{positions, reaching, shifted};
use super::window::{BATCH, MOST_LANES, PADDING, Syntax, WINDOW, Windows};
use crate::kernels::simd::{self, inlined, load, store};

/// How many first digits are compared.
const PLACES: usize = 3;
/// With more windows of a batch to convert from, comparing first digits costs less.
const MOST_UNCOMPARED: u32 = 28;

/// Replaces `near` with the values that may be in `band`, and counts those that are surely below it.
/// It gives up where converting all would be quicker.
///
/// The text follows the [`PADDING`] of `padded`, and has no odd token.
pub fn find_near(
    padded: &[u8],
    windows: &Windows,
    band: RangeInclusive<i32>,
    near: &mut Vec<i32>,
) -> Option<usize> {
    let bounds = Bounds {
        lower: Bound::at(-i64::from(*band.start())),
        upper: Bound::at((*band.end()).into()),
    };
    near.clear();
    let below = match *band.start() {
        i32::MIN => list_ends::<false>(padded, windows, bounds, near),
        _ => list_ends::<true>(padded, windows, bounds, near),
    }?;
    let count = near.len();
    near.resize(count + SPARE_NUMBERS, 0);
    convert_at(Syntax::Integers, padded, windows, near, count);
    near.truncate(count);
    Some(below)
}

#[derive(Clone, Copy)]
struct Bounds {
    /// It is an upper bound on the negated values.
    lower: Bound,
    upper: Bound,
}

/// The upper end of a band.
#[derive(Clone, Copy)]
struct Bound {
    is_negative: bool,
    /// How many digits it has.
    length: u32,
    /// What takes a run of one digit to that length, in steps that at most double it.
    steps: [u32; 4],
    /// A value of as many digits whose first ones reach these has a greater magnitude.
    /// For a negative bound, one whose first digits do not has a lesser.
    first_digits: [u8; PLACES],
}

impl Bound {
    fn at(bound: i64) -> Self {
        let is_negative = bound < 0;
        let length = bound.unsigned_abs().max(1).ilog10() + 1;
        let places = length.min(PLACES as u32);
        let mut rest = bound.unsigned_abs() / 10u64.pow(length - places) + u64::from(!is_negative);
        // Any byte reaches a 0, and no digit reaches the 10 that 999 + 1 starts with.
        let mut first_digits = [0; PLACES];
        for digit in first_digits[1..places as usize].iter_mut().rev() {
            *digit = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        first_digits[0] = b'0' + rest as u8;
        let steps = [1, 2, 4, 8].map(|run| length.saturating_sub(run).min(run));
        Self { is_negative, length, steps, first_digits }
    }

    /// The masks to assume in place of those of the values that reach its first digits, by which no
    /// value of its length is past it.
    fn uncompared(self) -> [u64; BATCH] {
        [if self.is_negative { u64::MAX } else { 0 }; BATCH]
    }

    /// The positions that start as many set bits in a row as it has digits.
    #[inline(always)]
    fn runs_within<S: Simd>(self, masks: S::u64s) -> S::u64s {
        let twos = masks & masks >> self.steps[0];
        let fours = twos & twos >> self.steps[1];
        let eights = fours & fours >> self.steps[2];
        eights & eights >> self.steps[3]
    }

    /// The values that are surely past it, of those with its side's sign and with the `other`.
    /// The first digits of those that are `reaching` reach its own.
    #[inline(always)]
    fn passed_by<S: Simd>(
        self,
        own: S::u64s,
        other: S::u64s,
        reaching: S::u64s,
        lanes: Lanes<S>,
    ) -> S::u64s {
        // A run that starts late in a window goes on in the next.
        let late_runs = self.runs_within::<S>(lanes.digits_after(16)) << 16;
        let long_enough = self.runs_within::<S>(lanes.digits) | late_runs;
        let is_greater = long_enough & (reaching | lanes.digits_after(self.length));
        match self.is_negative {
            false => own & is_greater & lanes.nonzeros,
            true => own | other & !is_greater,
        }
    }
}

/// The masks of some windows, one in each lane.
#[derive(Clone, Copy)]
struct Lanes<S: Simd> {
    digits: S::u64s,
    next_digits: S::u64s,
    nonzeros: S::u64s,
}

impl<S: Simd> Lanes<S> {
    /// The positions that have a digit so many places after them.
    #[inline(always)]
    fn digits_after(self, places: u32) -> S::u64s {
        shifted(self.next_digits, self.digits, 64 - places)
    }
}

/// The masks of a batch of windows.
struct Masks {
    /// The digits but for 0, which may make a small value long.
    nonzeros: [u64; BATCH],
    reaching_lower: [u64; BATCH],
    reaching_upper: [u64; BATCH],
    /// The first digits of the values that are below the band, and of those that may be in it.
    below: [u64; BATCH],
    near: [u64; BATCH],
}

/// Lists the `ends` of the values that may be within `bounds`, and counts those below.
fn list_ends<const HAS_LOWER: bool>(
    padded: &[u8],
    windows: &Windows,
    bounds: Bounds,
    ends: &mut Vec<i32>,
) -> Option<usize> {
    let level = simd::level();
    let mut masks = Masks {
        nonzeros: [0; BATCH],
        reaching_lower: bounds.lower.uncompared(),
        reaching_upper: bounds.upper.uncompared(),
        below: [0; BATCH],
        near: [0; BATCH],
    };
    let needs_zeros = !bounds.upper.is_negative || HAS_LOWER && !bounds.lower.is_negative;
    let mut compares = false;
    let mut below = 0;
    let mut first = 0;
    while first < windows.len() {
        let count = BATCH.min(windows.len() - first);
        let lanes = count.next_multiple_of(MOST_LANES);
        let text = &padded[PADDING + first * WINDOW..][..count * WINDOW + PLACES];
        let digits = &windows.digits[first..][..lanes + 2];
        let leads = &windows.leads[first..][..lanes + 1];
        if needs_zeros {
            dispatch!(level, simd => find_reaching(simd, text, [b'1'], &mut masks.nonzeros));
        }
        if compares {
            let upper = bounds.upper.first_digits;
            dispatch!(level, simd => find_reaching(simd, text, upper, &mut masks.reaching_upper));
        }
        if compares && HAS_LOWER {
            let lower = bounds.lower.first_digits;
            dispatch!(level, simd => find_reaching(simd, text, lower, &mut masks.reaching_lower));
        }
        let with_near =
            dispatch!(level, simd => masks.judge::<_, HAS_LOWER>(simd, digits, leads, bounds));
        if !compares && with_near.count_ones() > MOST_UNCOMPARED {
            compares = true;
            continue;
        }
        simd::vectorized(inlined!(|| {
            if HAS_LOWER {
                below += masks.below[..count].iter().map(|mask| mask.count_ones()).sum::<u32>();
            }
            for at in positions(with_near) {
                let digits = u128::from(digits[1 + at]) | u128::from(digits[2 + at]) << WINDOW;
                for start in positions(masks.near[at]) {
                    let length = ((digits >> start) as u64).trailing_ones() as usize;
                    ends.push(((first + at) * WINDOW + start + length) as i32);
                }
            }
        }));
        first += BATCH;
        if ends.len() > first {
            return None;
        }
    }
    Some(below as usize)
}

/// Gives each window of `text` the mask of the positions from which its bytes reach these `digits`.
#[inline(always)]
fn find_reaching<S: Simd, const DIGITS: usize>(
    simd: S,
    text: &[u8],
    digits: [u8; DIGITS],
    masks: &mut [u64; BATCH],
) {
    let count = BATCH.min(text.len() / WINDOW);
    let mut windows = [&[][..]; DIGITS];
    for (place, windows) in windows.iter_mut().enumerate() {
        *windows = &text[place..].as_chunks::<WINDOW>().0[..count];
    }
    for at in 0..count {
        let mut places = [u8x64::splat(simd, 0); DIGITS];
        for (bytes, windows) in places.iter_mut().zip(windows) {
            *bytes = u8x64::from_slice(simd, &windows[at]);
        }
        masks[at] = reaching(places, digits).to_bitmask();
    }
}

impl Masks {
    /// Fills `below` and `near`, and gives a bit for each window with a near value. `all_digits` and
    /// `leads` start with the window before the batch, and the former end with the one after it.
    #[inline(always)]
    fn judge<S: Simd, const HAS_LOWER: bool>(
        &mut self,
        simd: S,
        all_digits: &[u64],
        leads: &[u64],
        Bounds { lower, upper }: Bounds,
    ) -> u64 {
        let count = BATCH.min(leads.len() - 1);
        let from = inlined!(|window: usize| &all_digits[window..][..count]);
        let [earlier_digits, own_digits, later_digits] = [from(0), from(1), from(2)];
        let [earlier_leads, own_leads] = [&leads[..count], &leads[1..][..count]];
        let mut with_near = 0;
        for at in (0..count).step_by(S::u64s::LEN) {
            let digits: S::u64s = load(simd, own_digits, at);
            let starts = digits & !shifted(digits, load(simd, earlier_digits, at), 1);
            let after_minus =
                shifted::<S::u64s>(load(simd, own_leads, at), load(simd, earlier_leads, at), 1);
            let negative = starts & after_minus;
            let positive = starts & !after_minus;
            let next_digits = load(simd, later_digits, at);
            let lanes =
                Lanes::<S> { digits, next_digits, nonzeros: load(simd, &self.nonzeros, at) };
            let reaching = load(simd, &self.reaching_upper, at);
            let mut near = starts & !upper.passed_by(positive, negative, reaching, lanes);
            if HAS_LOWER {
                let reaching = load(simd, &self.reaching_lower, at);
                let below = lower.passed_by(negative, positive, reaching, lanes);
                store(below, &mut self.below, at);
                near &= !below;
            }
            store(near, &mut self.near, at);
            with_near |= near.simd_ne(0).to_bitmask() << at;
        }
        with_near
    }
}
