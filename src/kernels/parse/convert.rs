//! The second pass: turns the text before each end into a number.
//!
//! The positions of the ends are listed first, in the room of the numbers. Then each lane of a vector
//! reads backwards from one of them, four bytes at a time, and the number replaces its position.
//! A pair such as `fancy58339` is two numbers, in bases 26 and 10, in neighbouring lanes.

use fearless_simd::{dispatch, prelude::*};

use super::masks::{SPARE_POSITIONS, list_positions};
use super::window::{BATCH, PADDING, Syntax, WINDOW, Windows};
use crate::kernels::lanes::{BLOCK, last_words, weighted_bytes};
use crate::kernels::simd::{self, inlined, store};

/// The room that [`convert`] needs after the last number.
pub const SPARE_NUMBERS: usize = SPARE_POSITIONS;

/// A window of the longest values ends this many.
const USUAL: usize = 7;
/// The most numbers that a vector holds.
pub const MOST_NUMBERS: usize = 16;
const EACH_BYTE: u32 = 0x0101_0101;

/// Writes a number for each end of `windows`. That of an odd token means nothing.
pub fn convert(syntax: Syntax, padded: &[u8], windows: &Windows, numbers: &mut [i32]) {
    let mut listed = 0;
    let mut converted = 0;
    for (batch, ends) in windows.ends[..windows.len()].chunks(BATCH).enumerate() {
        let start = batch * BATCH * WINDOW;
        listed +=
            list_positions::<USUAL>(ends, start, bytemuck::cast_slice_mut(&mut numbers[listed..]));
        let whole = listed / MOST_NUMBERS * MOST_NUMBERS;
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
    let numbers = &mut numbers[..count.next_multiple_of(MOST_NUMBERS)];
    numbers[count..].fill(0);
    convert_vectors(syntax, padded, windows, numbers);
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
    const MINUS: u8 = b'9' - b'-';
    let lower_case = by_byte::<S, PAIRS>(simd, 0x20, 0);
    let last_digit = by_byte::<S, PAIRS>(simd, b'z', b'9');
    let greatest_value = by_byte::<S, PAIRS>(simd, 26, 9);
    let furthest = by_byte::<S, PAIRS>(simd, 25, if PAIRS { 9 } else { MINUS });
    for numbers in numbers.chunks_exact_mut(S::i32s::LEN) {
        let words = last_words(simd, &padded[PADDING - BLOCK..], numbers);
        // All ones in a lane until its number begins.
        let mut open = S::u32s::splat(simd, u32::MAX);
        let mut minus = S::u32s::splat(simd, 0);
        let mut digits_of = inlined!(|word: S::u32s| {
            // A byte is told by how far it is below the last digit.
            let below = last_digit - (word.swap_bytes().bitcast::<S::u8s>() | lower_case);
            let in_token = below.simd_le(furthest).to_vector().bitcast::<S::u32s>();
            // The carry clears the bytes of this number, and leaves set those of any before it.
            let earlier = in_token - open;
            open &= in_token.simd_eq(u32::MAX).to_vector().cast_unsigned();
            let below = below | earlier.bitcast::<S::u8s>();
            minus |= below.simd_eq(MINUS).to_vector().bitcast::<S::u32s>();
            greatest_value.saturating_sub(below)
        });
        let low = digits_of(words[2]);
        let middle = digits_of(words[1]);
        let high = if WORDS == 3 { Some(digits_of(words[0])) } else { None };
        let magnitude = value_of::<S, PAIRS>(simd, low, middle, high).cast_signed();
        let positive = minus.simd_eq(0).to_vector();
        store(if PAIRS { magnitude } else { positive - (magnitude ^ positive) }, numbers, 0);
    }
}

/// What [`convert_cells`] gives for a cell that it cannot read.
pub const NOT_PLAIN: i32 = i32::MIN;

/// Replaces each of `ends` with the value of the cell that ends there and has one of `lengths`, if that
/// is digits after at most a minus sign. `ends` are whole vectors of [`MOST_NUMBERS`].
pub fn convert_cells(padded: &[u8], ends: &mut [i32], lengths: &[i32]) {
    dispatch!(simd::level(), simd => cells_in(simd, padded, ends, lengths));
}

#[inline(always)]
fn cells_in<S: Simd>(simd: S, padded: &[u8], ends: &mut [i32], lengths: &[i32]) {
    let lanes = S::i32s::LEN;
    for (numbers, lengths) in ends.chunks_exact_mut(lanes).zip(lengths.chunks_exact(lanes)) {
        let words = last_words(simd, &padded[PADDING - BLOCK..], numbers);
        let lengths = S::i32s::from_slice(simd, lengths);
        let first_places = ((lengths - 1).cast_unsigned() * EACH_BYTE).bitcast::<S::i8s>();
        let mut signs = S::i8s::splat(simd, 0);
        let mut digits_of = inlined!(|word: S::u32s, last_place: i8| {
            let bytes = word.swap_bytes().bitcast::<S::u8s>();
            let places = S::i8s::from_fn(simd, |byte| last_place + byte as i8 % 4);
            let sign = (first_places.simd_eq(places) & bytes.simd_eq(b'-')).to_vector();
            signs |= sign;
            let left_out = places.simd_gt(first_places).to_vector() | sign;
            (bytes ^ b'0') & !left_out.cast_unsigned()
        });
        let [high, middle, low] =
            [digits_of(words[0], 8), digits_of(words[1], 4), digits_of(words[2], 0)];
        let magnitude = value_of::<S, false>(simd, low, middle, Some(high)).cast_signed();
        let are_digits =
            high.max(middle).max(low).saturating_sub(9).bitcast::<S::u32s>().simd_eq(0);
        // With a tenth digit of at most 2, only a magnitude that is out of range looks negative.
        let fits = high.bitcast::<S::u32s>().simd_lt(3 << 8) & magnitude.simd_ge(0);
        let negative = signs.bitcast::<S::i32s>().simd_ne(0).to_vector();
        let is_plain = are_digits & fits & (lengths + negative - 1).cast_unsigned().simd_lt(10);
        let refused = S::i32s::splat(simd, NOT_PLAIN);
        store(is_plain.select((magnitude ^ negative) - negative, refused), numbers, 0);
    }
}

/// The number that each lane's digits make. A word has four, the last first; a `high` one at most two.
#[inline(always)]
fn value_of<S: Simd, const PAIRS: bool>(
    simd: S,
    low: S::u8s,
    middle: S::u8s,
    high: Option<S::u8s>,
) -> S::u32s {
    let by_lane = inlined!(|letters: u32, digits: u32| by_lane::<S, PAIRS>(simd, letters, digits));
    let one_and_base = by_lane(0x1_0001 * (1 | 26 << 8), 0x1_0001 * (1 | 10 << 8)).bitcast();
    let one_and_base_squared = by_lane(1 | 676 << 16, 1 | 100 << 16).bitcast::<S::i16s>();
    let two_by_two = inlined!(|digits: S::u8s| weighted_bytes(simd, digits, one_and_base));
    let all_four = inlined!(|digits: S::u8s| {
        two_by_two(digits).pairwise_dot_product(one_and_base_squared).cast_unsigned()
    });
    let eight = all_four(low) + all_four(middle) * by_lane(456_976, 10_000);
    match high {
        Some(high) => eight + two_by_two(high).bitcast::<S::u32s>() * by_lane(0, 100_000_000),
        None => eight,
    }
}

/// A vector that has one value in the lanes of a pair's `letters`, and another in those of `digits`.
#[inline(always)]
fn by_lane<S: Simd, const PAIRS: bool>(simd: S, letters: u32, digits: u32) -> S::u32s {
    S::u32s::from_fn(simd, |lane| if PAIRS && lane % 2 == 0 { letters } else { digits })
}

/// Likewise for each byte of those lanes.
#[inline(always)]
fn by_byte<S: Simd, const PAIRS: bool>(simd: S, letters: u8, digits: u8) -> S::u8s {
    by_lane::<S, PAIRS>(simd, u32::from(letters) * EACH_BYTE, u32::from(digits) * EACH_BYTE)
        .bitcast()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_converted_as_the_standard_library_parses_it_or_refused() {
        let mut rng = fastrand::Rng::with_seed(5);
        let mut cell = || {
            let round = [0, 1 << 31, 3_000_000_000, 1 << 32, 10i64.pow(10)][rng.usize(..5)];
            let value = (round + (rng.i64(..) >> rng.u32(30..64))) * [1, -1][rng.usize(..2)];
            let mut cell = format!("{value:0width$}", width = rng.usize(..14) * rng.usize(..2));
            if rng.u8(..) < 60 {
                let at = rng.usize(..cell.len());
                cell.replace_range(at..=at, ["-", "", "/", ":", " ", "é"][rng.usize(..6)]);
            }
            cell
        };
        let cells: Vec<String> = (0..2000 * MOST_NUMBERS).map(|_| cell()).collect();
        let mut padded = " ".repeat(PADDING);
        let mut ends = Vec::new();
        for cell in &cells {
            padded += cell;
            ends.push((padded.len() - PADDING) as i32);
        }
        let lengths: Vec<i32> = cells.iter().map(|cell| cell.len() as i32).collect();
        simd::on_every_level(|| {
            let mut values = ends.clone();
            convert_cells(padded.as_bytes(), &mut values, &lengths);
            for (cell, value) in cells.iter().zip(values) {
                let is_short = cell.trim_start_matches('-').len() <= 10;
                let expected = cell.parse().ok().filter(|_| is_short).unwrap_or(NOT_PLAIN);
                assert_eq!(value, expected, "{cell:?}");
            }
        });
    }
}
