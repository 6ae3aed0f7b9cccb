//! The first pass: finds where numbers and lines end, and which tokens are not plain values.
//!
//! A batch of windows takes three steps. Each window's bytes become masks, one for each kind of byte.
//! The grammar is checked on those masks, with a window in each lane of a vector. Last, and only if
//! the batch has values of ten digits, those are held against the greatest value.

use fearless_simd::{dispatch, i8x64, prelude::*, u8x16, u8x64};

use super::masks::{digits_in, positions_of, shifted};
use super::window::{MOST_LANES, PADDING, Syntax, WINDOW, Windows};
use crate::kernels::simd::{self, load, store};

/// The windows in a batch.
const BATCH: usize = 64;
/// How far before a window its checks look.
const BEHIND: usize = 16;
/// The least magnitude that a positive value cannot have.
const TOO_GREAT: &[u8; 10] = b"2147483648";
/// Where ten digits start in a window's text, if they end in its first byte.
const FIRST_DIGIT: usize = BEHIND + 1 - TOO_GREAT.len();
/// Each separator, at the index of its low four bits.
const SEPARATORS: [u8; 16] = *b" \0\0\0\0\0\0\0\0\t\n;,\r\0\0";

/// What a text holds besides plain values and white space.
#[derive(Clone, Copy, Debug, Default)]
pub struct Found {
    pub has_odd: bool,
    pub has_comma: bool,
}

/// Fills the masks of `windows` for the text that follows the [`PADDING`] of `padded`.
pub fn classify(syntax: Syntax, padded: &[u8], windows: &mut Windows) -> Found {
    dispatch!(simd::level(), simd => match syntax {
        Syntax::Integers => classify_as::<_, false>(simd, padded, windows),
        Syntax::Pairs => classify_as::<_, true>(simd, padded, windows),
    })
}

/// The masks of a batch. Those of the window before it come first, where the grammar needs them.
struct Kinds {
    digits: [u64; 1 + BATCH],
    /// Whatever leads up to digits: a minus sign, or in a pair a letter.
    prefixes: [u64; 1 + BATCH],
    separators: [u64; BATCH],
    tenth_digits: [u64; BATCH],
}

/// What the grammar has shown of a batch.
struct Checked {
    has_odd: bool,
    has_eight_digits: bool,
    has_ten_digits: bool,
}

#[inline(always)]
fn classify_as<S: Simd, const PAIRS: bool>(simd: S, padded: &[u8], windows: &mut Windows) -> Found {
    let mut kinds = Kinds {
        digits: [0; 1 + BATCH],
        prefixes: [0; 1 + BATCH],
        separators: [0; BATCH],
        tenth_digits: [0; BATCH],
    };
    let mut found = Found::default();
    windows.has_eight_digits = false;
    for first in (0..windows.len()).step_by(BATCH) {
        let count = BATCH.min(windows.len() - first);
        let text = &padded[PADDING - BEHIND + first * WINDOW..][..BEHIND + count * WINDOW];
        let breaks = &mut windows.breaks[first..][..count];
        found.has_comma |= kinds.find::<S, PAIRS>(simd, text, breaks);
        let lanes = first..first + count.next_multiple_of(MOST_LANES);
        let ends = &mut windows.ends[lanes.clone()];
        let odd = &mut windows.odd[lanes];
        let checked = kinds.check::<S, PAIRS>(simd, ends, odd);
        found.has_odd |= checked.has_odd;
        windows.has_eight_digits |= checked.has_eight_digits;
        if checked.has_ten_digits {
            found.has_odd |= kinds.check_range(simd, text, odd);
        }
    }
    found
}

impl Kinds {
    /// Takes a window of `text` for each of `breaks`, and says whether any has a comma.
    #[inline(always)]
    fn find<S: Simd, const PAIRS: bool>(
        &mut self,
        simd: S,
        text: &[u8],
        breaks: &mut [u64],
    ) -> bool {
        self.digits[0] = self.digits[BATCH];
        self.prefixes[0] = self.prefixes[BATCH];
        let separators = u8x64::block_splat(u8x16::from_slice(simd, &SEPARATORS));
        let mut commas = 0;
        let mut is_after_return = text[BEHIND - 1] == b'\r';
        let (windows, _) = text[BEHIND..].as_chunks::<WINDOW>();
        for at in 0..BATCH.min(windows.len()).min(breaks.len()) {
            let bytes = u8x64::from_slice(simd, &windows[at]);
            let digits = digits_in(bytes);
            let prefixes = match PAIRS {
                true => ((bytes | 0x20) - b'a').simd_le(25).to_bitmask(),
                false => positions_of(bytes, b'-'),
            };
            let feeds = positions_of(bytes, b'\n');
            self.digits[1 + at] = digits;
            self.prefixes[1 + at] = prefixes;
            self.separators[at] = feeds;
            breaks[at] = feeds;
            // Other separators are looked for only in windows that have them.
            if !(digits | prefixes | feeds) != 0 || is_after_return {
                let returns = positions_of(bytes, b'\r');
                let after_return = returns << 1 | u64::from(is_after_return);
                is_after_return = returns >> (WINDOW - 1) != 0;
                breaks[at] = returns | feeds & !after_return;
                let is_separator = separators.swizzle_dyn_within_blocks(bytes & 15).simd_eq(bytes);
                self.separators[at] = is_separator.to_bitmask();
                commas |= positions_of(bytes, b',');
            }
        }
        // The lanes past the text hold only spaces.
        for at in breaks.len()..breaks.len().next_multiple_of(MOST_LANES) {
            self.digits[1 + at] = 0;
            self.prefixes[1 + at] = 0;
            self.separators[at] = u64::MAX;
        }
        commas != 0
    }

    /// Fills the batch's `all_ends` and `all_odd`.
    #[inline(always)]
    fn check<S: Simd, const PAIRS: bool>(
        &mut self,
        simd: S,
        all_ends: &mut [u64],
        all_odd: &mut [u64],
    ) -> Checked {
        let lanes = S::u64s::LEN;
        let mut any_odd = S::u64s::splat(simd, 0);
        let mut any_eighth = any_odd;
        let mut any_tenth = any_odd;
        for at in (0..all_ends.len().min(BATCH)).step_by(lanes) {
            let digits: S::u64s = load(simd, &self.digits, 1 + at);
            let previous_digits = load(simd, &self.digits, at);
            let prefixes: S::u64s = load(simd, &self.prefixes, 1 + at);
            let previous_prefixes = load(simd, &self.prefixes, at);
            let separators: S::u64s = load(simd, &self.separators, at);

            let after_digit = shifted(digits, previous_digits, 1);
            let after_prefix = shifted(prefixes, previous_prefixes, 1);
            let tenth_digits = in_a_row::<S, 10>(digits, previous_digits);
            let mut ends = after_digit & separators;
            let mut odd = !(digits | prefixes | separators) | prefixes & after_digit;
            if PAIRS {
                ends |= after_prefix & digits;
                odd |= digits & !(after_digit | after_prefix) | after_prefix & separators;
                odd |= tenth_digits | in_a_row::<S, 7>(prefixes, previous_prefixes);
            } else {
                odd |= after_prefix & !digits | tenth_digits & shifted(digits, previous_digits, 10);
                store(tenth_digits, &mut self.tenth_digits, at);
                any_tenth |= tenth_digits;
            }
            store(ends, all_ends, at);
            store(odd, all_odd, at);
            any_odd |= odd;
            any_eighth |= in_a_row::<S, 8>(digits, previous_digits);
        }
        Checked {
            has_odd: any_odd.simd_ne(0).any_true(),
            has_eight_digits: any_eighth.simd_ne(0).any_true(),
            has_ten_digits: any_tenth.simd_ne(0).any_true(),
        }
    }

    /// Makes the values that may be out of range odd, and says whether there are any.
    #[inline(always)]
    fn check_range<S: Simd>(&self, simd: S, text: &[u8], all_odd: &mut [u64]) -> bool {
        let mut any_too_great = 0;
        for (at, tenth_digits) in self.tenth_digits.iter().enumerate() {
            let Some(text) = text.get(at * WINDOW..at * WINDOW + BEHIND + WINDOW) else { break };
            if tenth_digits & reaching::<S, 3>(simd, text) != 0 {
                let too_great = tenth_digits & reaching::<S, 10>(simd, text);
                all_odd[at] |= too_great;
                any_too_great |= too_great;
            }
        }
        any_too_great != 0
    }
}

/// The positions that end `LENGTH` set bits in a row, for a length from 5 to 10.
#[inline(always)]
fn in_a_row<S: Simd, const LENGTH: u32>(masks: S::u64s, previous: S::u64s) -> S::u64s {
    let from_behind = shifted(masks, previous, BEHIND as u32);
    runs_within::<S, LENGTH>(masks) | runs_within::<S, LENGTH>(from_behind) >> BEHIND as u32
}

#[inline(always)]
fn runs_within<S: Simd, const LENGTH: u32>(masks: S::u64s) -> S::u64s {
    let twos = masks & masks << 1;
    let fours = twos & twos << 2;
    match LENGTH {
        ..=8 => fours & fours << (LENGTH - 4),
        _ => (fours & fours << 4) & twos << (LENGTH - 2),
    }
}

/// The positions at which ten digits would end whose first `PLACES` reach those of [`TOO_GREAT`].
///
/// It compares from the last digit to the first. A digit counts one more if the later ones reached
/// theirs, and must then be above its own.
#[inline(always)]
fn reaching<S: Simd, const PLACES: usize>(simd: S, text: &[u8]) -> u64 {
    let text: &[i8] = bytemuck::cast_slice(text);
    let last: i8x64<S> = load(simd, text, FIRST_DIGIT + PLACES - 1);
    let mut reaches = last.simd_gt(TOO_GREAT[PLACES - 1] as i8 - 1);
    for place in (0..PLACES - 1).rev() {
        let digits: i8x64<S> = load(simd, text, FIRST_DIGIT + place);
        reaches = (digits - reaches.to_vector()).simd_gt(TOO_GREAT[place] as i8);
    }
    reaches.to_bitmask()
}
