//! Sorts a few vectors in registers, with a bitonic network.
//!
//! Positions run down the rows first and across the lanes second. The short strides, which are
//! most of the network, then compare whole vectors and need no shuffle.

use fearless_simd::prelude::*;

use super::simd::{load, store};

const MOST_ROWS: usize = 16;
/// The greatest [`capacity`] of any instruction set.
pub const MOST_VALUES: usize = MOST_ROWS * 16;

/// The most values that [`sort`] takes.
#[inline(always)]
pub fn capacity<S: Simd>(_: S) -> usize {
    MOST_ROWS * S::i32s::LEN
}

/// Sorts the first `length` of `values`, up to [`capacity`], into the front of `sorted`. It may read
/// [`MOST_VALUES`] of the one, and overwrite as many of the other as there are.
#[inline(always)]
pub fn sort<S: Simd>(simd: S, values: &[i32], length: usize, sorted: &mut [i32]) {
    match length.div_ceil(S::i32s::LEN) {
        ..=8 => sort_rows::<S, 8>(simd, values, length, sorted),
        _ => sort_rows::<S, MOST_ROWS>(simd, values, length, sorted),
    }
}

/// Repeats a statement for constants, which makes sure that rows stay in registers.
macro_rules! unrolled {
    ($name:ident in [$($value:literal)*] $body:block) => { $({ let $name: usize = $value; $body })* };
    ($name:ident in rows $body:block) => {
        unrolled!($name in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] { if $name < ROWS $body })
    };
}

#[inline(always)]
fn sort_rows<S: Simd, const ROWS: usize>(
    simd: S,
    values: &[i32],
    length: usize,
    sorted: &mut [i32],
) {
    let lanes = S::i32s::LEN;
    let values = &values[..ROWS * lanes];
    let greatest = S::i32s::splat(simd, i32::MAX);
    let left = S::i32s::from_fn(simd, |lane| -(lane as i32)) + length as i32;
    let mut rows = [greatest; ROWS];
    unrolled!(row in rows {
        let is_used = left.simd_gt((row * lanes) as i32);
        rows[row] = is_used.select(load(simd, values, row * lanes), greatest);
    });

    unrolled!(run in [2 4 8 16 32 64 128 256] {
        if run <= ROWS * lanes {
            exchange(simd, &mut rows, run - 1, run / 2);
            unrolled!(stride in [64 32 16 8 4 2 1] {
                if stride < run / 2 {
                    exchange(simd, &mut rows, stride, stride);
                }
            });
        }
    });

    // Each round of interleaving moves one bit of the position from the row to the lane.
    for _ in 0..ROWS.ilog2() {
        let before = rows;
        unrolled!(row in rows {
            let upper = before[row / 2];
            let lower = before[row / 2 + ROWS / 2];
            rows[row] = if row % 2 == 1 { upper.zip_high(lower) } else { upper.zip_low(lower) };
        });
    }
    if let Some(sorted) = sorted.get_mut(..ROWS * lanes) {
        unrolled!(row in rows { store(rows[row], sorted, row * lanes) });
    } else {
        let mut last = [0; MOST_VALUES];
        unrolled!(row in rows { store(rows[row], &mut last, row * lanes) });
        sorted[..length].copy_from_slice(&last[..length]);
    }
}

/// Orders each position with position `^ partner`; the one that has bit `later` gets the greater.
///
/// Without optimisation every inlined copy keeps its own locals, which pass a stack of 1 MB.
#[cfg_attr(not(unoptimized), inline(always))]
fn exchange<S: Simd, V: SimdBase<S>, const ROWS: usize>(
    simd: S,
    rows: &mut [V; ROWS],
    partner: usize,
    later: usize,
) {
    let later_lanes = (0..V::LEN).map(|lane| u64::from(lane & (later / ROWS) != 0) << lane).sum();
    let is_later = V::Mask::from_bitmask(simd, later_lanes);
    let width = size_of::<V::Element>();
    let shuffle = V::ByteVector::from_fn(simd, |byte| (byte ^ (partner / ROWS * width)) as u8);
    let before = *rows;
    unrolled!(row in rows {
        let own = before[row];
        let other = before[row ^ (partner % ROWS)];
        rows[row] = if later >= ROWS {
            let other = other.swizzle_dyn(shuffle);
            is_later.select(own.max(other), own.min(other))
        } else if row & later != 0 {
            own.max(other)
        } else {
            own.min(other)
        };
    });
}
