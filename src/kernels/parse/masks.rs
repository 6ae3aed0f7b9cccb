//! Arithmetic on masks that have a bit for each byte of a window.

use std::ops::{BitOr, Shl, Shr};

use fearless_simd::{i8x64, mask8x64, prelude::*, u8x64};

use super::window::WINDOW;
use crate::kernels::simd::{inlined, load, vectorized};

/// The room that [`list_positions`] needs after the last.
pub const SPARE_POSITIONS: usize = WINDOW + 8;

/// `mask` moved `by` positions on, with the last positions of the `previous` window moved in.
#[inline(always)]
pub fn shifted<M>(mask: M, previous: M, by: u32) -> M
where
    M: Shl<u32, Output = M> + Shr<u32, Output = M> + BitOr<Output = M>,
{
    mask << by | previous >> (64 - by)
}

/// The positions up to which `mask` has an odd number of bits. `carry` is all ones if it had before.
#[inline(always)]
pub fn after_odd_count(mask: u64, carry: &mut u64) -> u64 {
    let odd = *carry ^ [1, 2, 4, 8, 16, 32].iter().fold(mask, |xor, by| xor ^ xor << by);
    *carry = (odd as i64 >> 63) as u64;
    odd
}

/// Each position of `from`, moved on to the first that is not in `run`; and whether one left the window.
#[inline(always)]
pub fn past(run: u64, from: u64) -> (u64, bool) {
    let (carried, has_left) = run.overflowing_add(from & run);
    ((carried | from) & !run, has_left)
}

#[inline(always)]
pub fn positions_of<S: Simd>(bytes: u8x64<S>, byte: u8) -> u64 {
    bytes.simd_eq(byte).to_bitmask()
}

/// What makes 9 the greatest signed byte, so that one comparison tells a digit.
pub const DIGIT_LIFT: u8 = 127 - b'9';

/// The `bytes` with [`DIGIT_LIFT`] added, and which are digits.
#[inline(always)]
pub fn lifted_digits<S: Simd>(bytes: u8x64<S>) -> (i8x64<S>, mask8x64<S>) {
    let lifted = (bytes + DIGIT_LIFT).bitcast::<i8x64<S>>();
    (lifted, lifted.simd_gt(127 - 10))
}

#[inline(always)]
pub fn digits_in<S: Simd>(bytes: u8x64<S>) -> u64 {
    lifted_digits(bytes).1.to_bitmask()
}

/// The window at each of the first `PLACES` bytes of `text`.
#[inline(always)]
pub fn bytes_from<S: Simd, const PLACES: usize>(simd: S, text: &[u8]) -> [u8x64<S>; PLACES] {
    let text = &text[..WINDOW + PLACES - 1];
    let mut windows = [u8x64::splat(simd, 0); PLACES];
    for (place, bytes) in windows.iter_mut().enumerate() {
        *bytes = load(simd, text, place);
    }
    windows
}

/// The lanes whose digits, one from each of `places`, make at least the number that `least` spells.
///
/// It compares from the last digit to the first. A digit's own bar is one lower if the later ones
/// reached theirs.
#[inline(always)]
pub fn reaching<S: Simd, const PLACES: usize>(
    places: [u8x64<S>; PLACES],
    least: [u8; PLACES],
) -> mask8x64<S> {
    let signed = |place: usize| places[place].bitcast::<i8x64<S>>();
    let mut reaches = signed(PLACES - 1).simd_gt(least[PLACES - 1] as i8 - 1);
    for place in (0..PLACES - 1).rev() {
        reaches = signed(place).simd_gt(reaches.to_vector() + least[place] as i8);
    }
    reaches
}

/// The set bits of `mask`, the lowest first.
#[inline(always)]
pub fn positions(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        position
    })
}

/// Lists the positions in `masks`, which begin at `start`, and counts them. For each window it writes the
/// `USUAL` number, or as many as the densest so far needed, so that the loop is predicted.
pub fn list_positions<const USUAL: usize>(masks: &[u64], start: usize, list: &mut [u32]) -> usize {
    vectorized(inlined!(|| {
        let mut count = 0;
        let mut densest = 0;
        let mut start = start as u32;
        for &(mut mask) in masks {
            let found = mask.count_ones() as usize;
            let mut write = inlined!(|group: &mut [u32]| {
                for position in group {
                    *position = start + mask.trailing_zeros();
                    mask &= mask.wrapping_sub(1);
                }
            });
            let (usual, more) = list[count..][..SPARE_POSITIONS].split_at_mut(USUAL);
            write(usual);
            densest = found.max(densest);
            if densest > USUAL {
                for group in &mut more.as_chunks_mut::<4>().0[..(densest - USUAL).div_ceil(4)] {
                    write(group);
                }
            }
            count += found;
            start += WINDOW as u32;
        }
        count
    }))
}
