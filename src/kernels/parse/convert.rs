//! The second pass: turns the text before each end into a number.
//!
//! The positions of the ends are listed first, in the room of the numbers. Then each lane of a vector
//! reads backwards from one of them, four bytes at a time, and the number replaces its position.
//! A pair such as `fancy58339` is two numbers, in bases 26 and 10, in neighbouring lanes.

use fearless_simd::{dispatch, prelude::*};

use super::window::{BATCH, PADDING, Syntax, WINDOW, Windows};
use crate::kernels::lanes::{BLOCK, last_words, weighted_bytes};
use crate::kernels::simd::{self, inlined, store};

/// The room that [`convert`] needs after the last number.
pub const SPARE_NUMBERS: usize = USUAL + WINDOW;

/// A window of the longest values ends this many, and so many positions are always written.
const USUAL: usize = 7;
const MOST_LANES: usize = 16;
const EACH_BYTE: u32 = 0x0101_0101;

/// Writes a number for each end of `windows`. That of an odd token means nothing.
pub fn convert(syntax: Syntax, padded: &[u8], windows: &Windows, numbers: &mut [i32]) {
    let mut listed = 0;
    let mut converted = 0;
    for (batch, ends) in windows.ends[..windows.len()].chunks(BATCH).enumerate() {
        let start = batch * BATCH * WINDOW;
        listed += simd::vectorized(inlined!(|| list_ends(ends, start, &mut numbers[listed..])));
        let whole = listed / MOST_LANES * MOST_LANES;
        convert_vectors(syntax, padded, windows, &mut numbers[converted..whole]);
        converted = whole;
    }
    convert_at(syntax, padded, windows, &mut numbers[converted..], listed - converted);
}

/// Replaces the first `count` of `numbers`, each the position of an end, with the number that ends there.
pub fn convert_at(
    syntax: Syntax,
    padded: &[u8],
    windows: &Windows,
    numbers: &mut [i32],
    count: usize,
) {
    let numbers = &mut numbers[..count.next_multiple_of(MOST_LANES)];
    numbers[count..].fill(0);
    convert_vectors(syntax, padded, windows, numbers);
}

/// Lists the positions in `masks`, which begin at `start`, and counts them. It writes as many for each
/// window as the densest so far needed, so that the loop is predicted.
#[inline(always)]
fn list_ends(masks: &[u64], mut start: usize, positions: &mut [i32]) -> usize {
    let mut count = 0;
    let mut densest = 0;
    for &(mut mask) in masks {
        let found = mask.count_ones() as usize;
        let mut write = inlined!(|group: &mut [i32]| {
            for position in group {
                *position = start as i32 + mask.trailing_zeros() as i32;
                mask &= mask.wrapping_sub(1);
            }
        });
        let (usual, more) = positions[count..][..SPARE_NUMBERS].split_at_mut(USUAL);
        write(usual);
        densest = found.max(densest);
        if densest > USUAL {
            for group in &mut more.as_chunks_mut::<4>().0[..(densest - USUAL).div_ceil(4)] {
                write(group);
            }
        }
        count += found;
        start += WINDOW;
    }
    count
}

fn convert_vectors(syntax: Syntax, padded: &[u8], windows: &Windows, numbers: &mut [i32]) {
    dispatch!(simd::level(), simd => match (syntax, windows.has_eight_digits) {
        (Syntax::Integers, false) => convert_as::<_, false, 2>(simd, padded, numbers),
        (Syntax::Integers, true) => convert_as::<_, false, 3>(simd, padded, numbers),
        (Syntax::Pairs, false) => convert_as::<_, true, 2>(simd, padded, numbers),
        (Syntax::Pairs, true) => convert_as::<_, true, 3>(simd, padded, numbers),
    })
}

/// Reads numbers that fit in so many `WORDS` with their sign. None has over ten digits.
#[inline(always)]
fn convert_as<S: Simd, const PAIRS: bool, const WORDS: usize>(
    simd: S,
    padded: &[u8],
    numbers: &mut [i32],
) {
    let by_lane = inlined!(|letters: u32, digits: u32| {
        S::u32s::from_fn(simd, |lane| if PAIRS && lane % 2 == 0 { letters } else { digits })
    });
    let by_byte = inlined!(|letters: u8, digits: u8| {
        by_lane(u32::from(letters) * EACH_BYTE, u32::from(digits) * EACH_BYTE).bitcast::<S::u8s>()
    });
    const MINUS: u8 = b'9' - b'-';
    let lower_case = by_byte(0x20, 0);
    let last_digit = by_byte(b'z', b'9');
    let greatest_value = by_byte(26, 9);
    let furthest = by_byte(25, if PAIRS { 9 } else { MINUS });
    let one_and_base = by_lane(0x1_0001 * (1 | 26 << 8), 0x1_0001 * (1 | 10 << 8)).bitcast();
    let one_and_base_squared = by_lane(1 | 676 << 16, 1 | 100 << 16).bitcast::<S::i16s>();
    let base_to_the_fourth = by_lane(456_976, 10_000);
    let base_to_the_eighth = by_lane(0, 100_000_000);

    let text = &padded[PADDING - BLOCK..];
    for numbers in numbers.chunks_exact_mut(S::i32s::LEN) {
        let words = last_words(simd, text, numbers);
        // All ones in a lane until its number begins.
        let mut open = S::u32s::splat(simd, u32::MAX);
        let mut minus = S::u32s::splat(simd, 0);
        let mut pairs_of = inlined!(|word: S::u32s| {
            // A byte is told by how far it is below the last digit.
            let below = last_digit - (word.swap_bytes().bitcast::<S::u8s>() | lower_case);
            let in_token = below.simd_le(furthest).to_vector().bitcast::<S::u32s>();
            // The carry clears the bytes of this number, and leaves set those of any before it.
            let earlier = in_token - open;
            open &= in_token.simd_eq(u32::MAX).to_vector().cast_unsigned();
            let below = below | earlier.bitcast::<S::u8s>();
            minus |= below.simd_eq(MINUS).to_vector().bitcast::<S::u32s>();
            weighted_bytes(simd, greatest_value.saturating_sub(below), one_and_base)
        });
        let mut value_of = inlined!(|word: S::u32s| {
            pairs_of(word).pairwise_dot_product(one_and_base_squared).cast_unsigned()
        });
        let low = value_of(words[2]);
        let mut magnitude = low + value_of(words[1]) * base_to_the_fourth;
        if WORDS == 3 {
            magnitude += pairs_of(words[0]).bitcast::<S::u32s>() * base_to_the_eighth;
        }
        let magnitude = magnitude.cast_signed();
        let positive = minus.simd_eq(0).to_vector();
        store(if PAIRS { magnitude } else { positive - (magnitude ^ positive) }, numbers, 0);
    }
}
