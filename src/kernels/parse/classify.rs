//! The first pass: finds where numbers and lines end, and which tokens are not plain values.

use fearless_simd::{dispatch, i8x64, prelude::*, u8x64};

use super::masks::{digits_in, positions_of, shifted};
use super::window::{PADDING, Syntax, WINDOW, Window};
use crate::kernels::simd::{self, load};

/// How far before a window its checks look.
const BEHIND: usize = 16;
/// The least magnitude that a positive value cannot have.
const TOO_GREAT: &[u8; 10] = b"2147483648";

/// What a text holds besides plain values and white space.
#[derive(Clone, Copy, Debug, Default)]
pub struct Found {
    pub has_odd: bool,
    pub has_comma: bool,
}

/// Fills a window for each 64 bytes of the text that follows the [`PADDING`] of `padded`.
pub fn classify(syntax: Syntax, padded: &[u8], windows: &mut [Window]) -> Found {
    dispatch!(simd::level(), simd => match syntax {
        Syntax::Integers => classify_as::<_, false>(simd, padded, windows),
        Syntax::Squares => classify_as::<_, true>(simd, padded, windows),
    })
}

#[inline(always)]
fn classify_as<S: Simd, const SQUARES: bool>(
    simd: S,
    padded: &[u8],
    windows: &mut [Window],
) -> Found {
    let mut previous = Kinds::default();
    let mut any_odd = 0;
    let mut any_comma = 0;
    let mut ends_before = 0;
    let mut breaks_before = 0;
    let texts = padded[PADDING - BEHIND..].windows(BEHIND + WINDOW).step_by(WINDOW);
    for (text, window) in texts.zip(windows) {
        let bytes: u8x64<S> = load(simd, text, BEHIND);
        let digits = digits_in(bytes);
        let prefixes = match SQUARES {
            true => ((bytes | 0x20) - b'a').simd_le(25).to_bitmask(),
            false => positions_of(bytes, b'-'),
        };
        let mut breaks = positions_of(bytes, b'\n');
        let mut separators = breaks;
        let mut returns = 0;
        // Rarer separators are looked for only in windows that have them.
        if !(digits | prefixes | separators) | previous.returns != 0 {
            returns = positions_of(bytes, b'\r');
            breaks = returns | breaks & !shifted(returns, previous.returns, 1);
            separators |= returns | positions_of(bytes, b' ');
            if !(digits | prefixes | separators) != 0 {
                let commas = positions_of(bytes, b',');
                any_comma |= commas;
                separators |= commas | (bytes.simd_eq(b'\t') | bytes.simd_eq(b';')).to_bitmask();
            }
        }

        let after_digit = shifted(digits, previous.digits, 1);
        let after_prefix = shifted(prefixes, previous.prefixes, 1);
        let tenth_digits = in_a_row::<10>(digits, previous.digits);
        let mut ends = after_digit & separators;
        let mut odd = !(digits | prefixes | separators) | prefixes & after_digit;
        if SQUARES {
            ends |= after_prefix & digits;
            odd |= digits & !(after_digit | after_prefix) | after_prefix & separators;
            odd |= tenth_digits | in_a_row::<7>(prefixes, previous.prefixes);
        } else {
            odd |= after_prefix & !digits | tenth_digits & shifted(digits, previous.digits, 10);
            // Three digits clear all but one value in three hundred.
            if tenth_digits & reaches_too_great::<S, 3>(simd, text) != 0 {
                odd |= tenth_digits & reaches_too_great::<S, 10>(simd, text);
            }
        }

        *window = Window { ends, breaks, odd, ends_before, breaks_before };
        ends_before += ends.count_ones();
        breaks_before += breaks.count_ones();
        any_odd |= odd;
        previous = Kinds { digits, prefixes, returns };
    }
    Found { has_odd: any_odd != 0, has_comma: any_comma != 0 }
}

/// The masks of a window that the next one needs.
#[derive(Default)]
struct Kinds {
    digits: u64,
    /// Whatever leads up to digits: a minus sign, or in a square a letter.
    prefixes: u64,
    returns: u64,
}

/// The positions that end `LENGTH` set bits in a row, for a length from 5 to 10.
#[inline(always)]
fn in_a_row<const LENGTH: u32>(mask: u64, previous: u64) -> u64 {
    let twos = mask & mask << 1;
    let fours = twos & twos << 2;
    let inside = match LENGTH {
        ..=8 => fours & fours << (LENGTH - 4),
        _ => (fours & fours << 4) & twos << (LENGTH - 2),
    };
    // The run that the window starts with has a lead of the previous one's last bits.
    let first_run = mask & !mask.wrapping_add(1);
    let long_enough = (-1i64 << (LENGTH - 1)).wrapping_shr(previous.leading_ones());
    inside | first_run & long_enough as u64
}

/// The positions at which ten digits would end whose first `DIGITS` reach those of [`TOO_GREAT`].
///
/// It compares from the last digit to the first. A digit counts one more if the later ones reached
/// theirs, and must then be above its own.
#[inline(always)]
fn reaches_too_great<S: Simd, const DIGITS: usize>(simd: S, text: &[u8]) -> u64 {
    let text: &[i8] = bytemuck::cast_slice(text);
    let first = BEHIND + 1 - TOO_GREAT.len();
    let last: i8x64<S> = load(simd, text, first + DIGITS - 1);
    let mut reaches = last.simd_gt(TOO_GREAT[DIGITS - 1] as i8 - 1);
    for place in (0..DIGITS - 1).rev() {
        let digits: i8x64<S> = load(simd, text, first + place);
        reaches = (digits - reaches.to_vector()).simd_gt(TOO_GREAT[place] as i8);
    }
    reaches.to_bitmask()
}
