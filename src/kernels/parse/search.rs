//! Questions about a classified text that only some readers ask.

use fearless_simd::{dispatch, prelude::*, u8x16, u8x64};

use super::masks::{after_odd_count, digits_in, positions, positions_of, shifted};
use super::window::{PADDING, WINDOW, Windows};
use crate::kernels::simd::{self, inlined, load, vectorized};

/// The first commas that may be part of a number, by position.
#[derive(Clone, Copy, Debug, Default)]
pub struct Commas {
    /// Between two digits.
    pub tight: Option<usize>,
    /// Between a digit and exactly three more, of which the first is 0.
    pub thousands: Option<usize>,
}

/// Looks at the commas that end numbers. The text's next four bytes must follow it in `padded`.
pub fn find_commas(padded: &[u8], ends: &[u64]) -> Commas {
    dispatch!(simd::level(), simd => commas_in(simd, padded, ends))
}

#[inline(always)]
fn commas_in<S: Simd>(simd: S, padded: &[u8], ends: &[u64]) -> Commas {
    let mut commas = Commas::default();
    for (index, ends) in ends.iter().enumerate() {
        let Some(text) = padded[PADDING - 1 + index * WINDOW..].get(..WINDOW + 5) else { break };
        let bytes_at = inlined!(|offset: usize| load::<S, u8x64<S>>(simd, text, offset));
        let first =
            |mask: u64| (mask != 0).then(|| index * WINDOW + mask.trailing_zeros() as usize);
        let before_digit = ends & positions_of(bytes_at(1), b',') & digits_in(bytes_at(2));
        if before_digit == 0 {
            continue;
        }
        let tight = before_digit & digits_in(bytes_at(0));
        commas.tight = commas.tight.or(first(tight));
        let padded_group = tight & positions_of(bytes_at(2), b'0') & digits_in(bytes_at(3));
        if padded_group != 0 {
            commas.thousands =
                first(padded_group & digits_in(bytes_at(4)) & !digits_in(bytes_at(5)));
            if commas.thousands.is_some() {
                break;
            }
        }
    }
    commas
}

/// Where the token starts whose first odd bit is at `odd`, which is no earlier than `done`.
#[inline(always)]
pub fn token_start<S: Simd>(simd: S, padded: &[u8], done: usize, odd: usize) -> usize {
    let mut start = odd;
    loop {
        // Before its first odd byte a token has only digits, minus signs and letters.
        let before: u8x16<S> = load(simd, padded, PADDING + start - 16);
        let plain = (before.simd_ge(b'-') & before.simd_ne(b';')).to_bitmask() as u16;
        start -= plain.leading_ones() as usize;
        if plain != u16::MAX || start <= done {
            return start.max(done);
        }
    }
}

/// Where the run of digits of this `index` ends, among those that end in the whole windows after the
/// [`PADDING`] of `padded`.
pub fn end_of_digits(padded: &[u8], mut index: usize) -> Option<usize> {
    dispatch!(simd::level(), simd => {
        let mut previous = u64::from(padded[PADDING - 1].is_ascii_digit()) << (WINDOW - 1);
        for (at, window) in padded[PADDING..].as_chunks::<WINDOW>().0.iter().enumerate() {
            let digits = digits_in(u8x64::from_slice(simd, window));
            let ends = shifted(digits, previous, 1) & !digits;
            match index.checked_sub(ends.count_ones() as usize) {
                Some(later) => index = later,
                None => return Some(at * WINDOW + positions(ends).nth(index)?),
            }
            previous = digits;
        }
        None
    })
}

/// Whether no integer in `padded` has a leading zero or is `-0`, and no space, tab, CR, comma or
/// semicolon is among the `length` bytes of its text.
pub fn is_canonical(padded: &[u8], length: usize) -> bool {
    dispatch!(simd::level(), simd => {
        let mut faults = 0;
        for start in (0..length).step_by(WINDOW) {
            let text = &padded[PADDING - 1 + start..][..WINDOW + 2];
            let before: u8x64<_> = load(simd, text, 0);
            let bytes: u8x64<_> = load(simd, text, 1);
            let after: u8x64<_> = load(simd, text, 2);
            let is_first = before.simd_le(b' ') & after.simd_gt(b' ');
            let is_padding = bytes.simd_eq(b'0') & (is_first | before.simd_eq(b'-'));
            let is_other = (bytes - b'-').simd_gt(b'9' - b'-') & bytes.simd_ne(b'\n');
            let in_text = u64::MAX >> WINDOW.saturating_sub(length - start);
            faults |= (is_padding | is_other).to_bitmask() & in_text;
        }
        faults == 0
    })
}

/// Whether every line has two numbers or none, in a text that starts with a line.
///
/// That is so when the numbers that begin a line are exactly the first, the third, the fifth…
pub fn is_paired(windows: &Windows) -> bool {
    vectorized(inlined!(|| {
        let mut previous_breaks = 1 << 63;
        let mut is_line_empty = false;
        let mut parity = 0;
        let mut faults = 0;
        for (&ends, &breaks) in windows.ends.iter().zip(&windows.breaks) {
            // Each line's start sets off a carry that runs up to the next end.
            let line_starts = shifted(breaks, previous_breaks, 1);
            let sum = u128::from(!ends) + u128::from(line_starts) + u128::from(is_line_empty);
            let first_on_line = sum as u64 & ends;
            faults |= (first_on_line ^ after_odd_count(ends, &mut parity)) & ends;
            is_line_empty = sum >> 64 != 0;
            previous_breaks = breaks;
        }
        faults | parity == 0
    }))
}
