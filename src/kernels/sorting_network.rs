//! Sorts a few vectors in registers, with a bitonic network.
//!
//! Positions run down the rows first and across the lanes second. The short strides, which are
//! most of the network, then compare whole vectors and need no shuffle.

use fearless_simd::prelude::*;

use super::simd::{load, store};

const MOST_ROWS: usize = 16;

/// The most values that [`sort`] takes.
#[inline(always)]
pub fn capacity<S: Simd>(_: S) -> usize {
    MOST_ROWS * S::i32s::LEN
}

/// Sorts up to [`capacity`] values.
#[inline(always)]
pub fn sort<S: Simd>(simd: S, values: &mut [i32]) {
    match values.len().div_ceil(S::i32s::LEN) {
        ..=8 => sort_rows::<S, 8>(simd, values),
        _ => sort_rows::<S, MOST_ROWS>(simd, values),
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
fn sort_rows<S: Simd, const ROWS: usize>(simd: S, values: &mut [i32]) {
    let lanes = S::i32s::LEN;
    let mut padded = [i32::MAX; MOST_ROWS * 16];
    let padded = &mut padded[..ROWS * lanes];
    padded[..values.len()].copy_from_slice(values);
    let mut rows = [S::i32s::splat(simd, i32::MAX); ROWS];
    unrolled!(row in rows { rows[row] = load(simd, padded, row * lanes) });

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
                    rows[row] = if row.is_multiple_of(2) { upper.zip_low(lower) } else { upper.zip_high(lower) };
                });
    }
    unrolled!(row in rows { store(rows[row], padded, row * lanes) });
    values.copy_from_slice(&padded[..values.len()]);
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
