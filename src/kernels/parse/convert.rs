//! The second pass: turns the text before each end into a number.
//!
//! The 16 bytes before each end, or 8 where all numbers are short, are copied into a cell, and a
//! vector of cells is converted at once. The copying loop runs as often as the densest window of its
//! batch needed, so it is predicted.
//! A pair such as `fancy58339` is two numbers, in bases 26 and 10, in neighbouring lanes.

use fearless_simd::{dispatch, prelude::*};

use super::window::{PADDING, Syntax, WINDOW, Windows};
use crate::kernels::simd::{self, inlined, load, store};

/// The room that [`convert`] needs after the last number.
pub const SPARE_NUMBERS: usize = 16;

/// Cells are converted in batches that stay in the first-level cache.
const BATCH: usize = 256;
/// A window of the longest values ends this many, and so many cells are always copied.
const USUAL: usize = 7;

/// Writes a number for each end of `windows`. That of an odd token means nothing.
pub fn convert(syntax: Syntax, padded: &[u8], windows: &Windows, numbers: &mut [i32]) {
    let ends = &windows.ends[..windows.len()];
    dispatch!(simd::level(), simd => match (syntax, windows.has_eight_digits) {
        (Syntax::Integers, false) => convert_as::<_, false, 8>(simd, padded, ends, numbers),
        (Syntax::Integers, true) => convert_as::<_, false, 16>(simd, padded, ends, numbers),
        (Syntax::Pairs, false) => convert_as::<_, true, 8>(simd, padded, ends, numbers),
        (Syntax::Pairs, true) => convert_as::<_, true, 16>(simd, padded, ends, numbers),
    })
}

#[inline(always)]
fn convert_as<S: Simd, const PAIRS: bool, const CELL: usize>(
    simd: S,
    padded: &[u8],
    ends: &[u64],
    numbers: &mut [i32],
) {
    #[repr(align(64))]
    struct Cells<const CELL: usize>([[u8; CELL]; BATCH + USUAL + WINDOW]);
    let Cells(cells) = &mut Cells([[0; CELL]; BATCH + USUAL + WINDOW]);
    let mut filled = 0;
    let mut written = 0;
    let mut windows = ends.iter().enumerate();
    loop {
        let mut densest = 0;
        // Runs until a batch is full or the text ends.
        for (at, &(mut ends)) in windows.by_ref() {
            let text = &padded[PADDING - CELL + at * WINDOW..][..CELL + WINDOW];
            let found = ends.count_ones() as usize;
            let mut copy = inlined!(|cells: &mut [[u8; CELL]]| {
                for cell in cells {
                    cell.copy_from_slice(&text[ends.trailing_zeros() as usize..][..CELL]);
                    ends &= ends.wrapping_sub(1);
                }
            });
            let (usual, more) = cells[filled % BATCH..][..USUAL + WINDOW].split_at_mut(USUAL);
            copy(usual);
            densest = found.max(densest);
            if densest > USUAL {
                for group in &mut more.as_chunks_mut::<4>().0[..(densest - USUAL).div_ceil(4)] {
                    copy(group);
                }
            }
            filled += found;
            if filled >= BATCH {
                break;
            }
        }
        let ready = filled.next_multiple_of(SPARE_NUMBERS).min(BATCH);
        read_cells::<S, PAIRS, CELL>(simd, &cells[..ready], &mut numbers[written..][..ready]);
        if filled < BATCH {
            return;
        }
        filled -= BATCH;
        written += BATCH;
        match filled {
            ..=8 => cells.copy_within(BATCH..BATCH + 8, 0),
            _ => cells.copy_within(BATCH..BATCH + WINDOW, 0),
        }
    }
}

/// Reads the number that ends each cell, which has at most ten digits and a sign.
#[inline(always)]
fn read_cells<S: Simd, const PAIRS: bool, const CELL: usize>(
    simd: S,
    cells: &[[u8; CELL]],
    numbers: &mut [i32],
) {
    const EACH_BYTE: u32 = 0x0101_0101;
    let lanes = S::u32s::LEN;
    let by_lane = inlined!(|letters: u32, digits: u32| {
        S::u32s::from_fn(simd, |lane| if PAIRS && lane % 2 == 0 { letters } else { digits })
    });
    let lower_case = by_lane(0x20 * EACH_BYTE, 0);
    let zero = by_lane(0x60 * EACH_BYTE, 0x30 * EACH_BYTE);
    let greatest_digit = by_lane(26 * EACH_BYTE, 9 * EACH_BYTE).bitcast::<S::u8s>();
    let byte_less_base = by_lane((256 - 26) * 0x1_0001, (256 - 10) * 0x1_0001);
    let one_and_base_squared = by_lane(1 | 676 << 16, 1 | 100 << 16);
    let base_to_the_fourth = by_lane(456_976, 10_000);

    let inputs = cells.as_flattened().chunks_exact(lanes * CELL);
    for (bytes, target) in inputs.zip(numbers.chunks_exact_mut(lanes)) {
        let words =
            inlined!(|index: usize| load::<S, S::u8s>(simd, bytes, index * lanes * 4)
                .bitcast::<S::u32s>());
        let (even_front, odd_front) = words(0).deinterleave(words(1));

        // Reads backwards, four bytes at a time; `open` is all ones until a lane's number begins.
        let mut open = S::u32s::splat(simd, u32::MAX);
        let mut minus = S::u32s::splat(simd, 0);
        let mut value_of = inlined!(|word: S::u32s| {
            let word = word.swap_bytes();
            let digits = (word | lower_case) ^ zero;
            let beyond = digits.bitcast::<S::u8s>().saturating_sub(greatest_digit);
            let stops = beyond.min(1).bitcast::<S::u32s>();
            let borrowed = stops + open;
            let is_minus = word.bitcast::<S::u8s>().simd_eq(b'-').to_vector().bitcast::<S::u32s>();
            minus |= stops & !borrowed & is_minus;
            let kept = borrowed & !stops;
            open = (kept.cast_signed() >> 31).cast_unsigned();
            let twos = (digits & kept).bitcast::<S::u16s>();
            let twos = twos - (twos >> 8) * byte_less_base.bitcast::<S::u16s>();
            let weights = one_and_base_squared.bitcast::<S::i16s>();
            twos.cast_signed().pairwise_dot_product(weights).cast_unsigned()
        });
        let magnitude = if CELL == 8 {
            let low = value_of(odd_front);
            value_of(even_front) * base_to_the_fourth + low
        } else {
            let (even_back, odd_back) = words(2).deinterleave(words(3));
            let (third_last, last) = odd_front.deinterleave(odd_back);
            let low = value_of(last);
            let middle = value_of(even_front.unzip_high(even_back));
            let high = value_of(third_last);
            (high * base_to_the_fourth + middle) * base_to_the_fourth + low
        };
        let negative = minus.min(1);
        store(((magnitude - negative).cast_signed()) ^ -negative.cast_signed(), target, 0);
    }
}
