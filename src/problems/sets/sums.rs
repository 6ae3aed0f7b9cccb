//! The sums of `part5`, in ascending order.
//!
//! A sum has 33 bits, and without its sign it sorts as fast as any other value. So the negative sums
//! are sorted apart from the others, each moved into 32 bits by an offset.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*};

use super::Set;
use crate::kernels::arrange::kept_first;
use crate::kernels::simd::{self, count, first_lanes, load, store};
use crate::kernels::sort::sort_distinct;

/// What is added to a negative sum, and taken from any other.
pub const OFFSET: i64 = 1 << 31;

/// Ascending sums of one sign.
#[cfg(feature = "cli")]
pub struct Part<'a> {
    pub values: &'a [i32],
    /// What makes a sum of each value.
    pub offset: i64,
}

/// An empty set changes nothing.
pub fn addends_of(other: &Set) -> &[i32] {
    if other.0.is_empty() { &[0] } else { &other.0 }
}

/// All the sums, in the first set's own memory.
pub struct Sums {
    values: Vec<i32>,
    negative: Range<usize>,
    others: Range<usize>,
}

impl Sums {
    pub fn new(Set(mut values): Set, other: &Set) -> Self {
        let addends = addends_of(other);
        let negatives = dispatch!(simd::level(), simd => add_by_sign(simd, &mut values, addends));
        let [negative, others] = sort_distinct(values.split_at_mut(negatives).into());
        Self { values, negative: 0..negative, others: negatives..negatives + others }
    }

    #[cfg(feature = "cli")]
    pub fn parts(&self) -> [Part<'_>; 2] {
        [
            Part { values: &self.values[self.negative.clone()], offset: -OFFSET },
            Part { values: &self.values[self.others.clone()], offset: OFFSET },
        ]
    }

    pub fn into_iter(self) -> impl Iterator<Item = i64> {
        let Self { values, negative, others } = self;
        let places = negative.chain(others.clone());
        places
            .map(move |at| i64::from(values[at]) + if at < others.start { -OFFSET } else { OFFSET })
    }
}

/// Adds `addends`, repeated, to `values`, as [`Sums`] keeps them. Returns how many sums are negative.
#[inline(always)]
fn add_by_sign<S: Simd>(simd: S, values: &mut [i32], addends: &[i32]) -> usize {
    const PIECE: usize = 256;
    let lanes = S::i32s::LEN;
    // The addends of any piece are in a row here, or else in `addends` itself.
    let seam_start = addends.len().saturating_sub(PIECE);
    let seam: Vec<i32> = addends[seam_start..]
        .iter()
        .chain(addends.iter().cycle())
        .take(2 * PIECE)
        .copied()
        .collect();
    let mut last_piece = [0; PIECE];
    let mut negative = [0; PIECE];
    let mut others = [0; PIECE];
    let mut all_negatives = 0;
    for start in (0..values.len()).step_by(PIECE) {
        let length = PIECE.min(values.len() - start);
        let piece = values[start..].first_chunk().unwrap_or_else(|| {
            last_piece[..length].copy_from_slice(&values[start..]);
            &last_piece
        });
        let first = start % addends.len();
        let addends = first.checked_sub(seam_start).map_or(&addends[first..], |at| &seam[at..]);
        let mut negatives = 0;
        for at in (0..length).step_by(lanes) {
            let value: S::i32s = load(simd, piece, at);
            let addend: S::i32s = load(simd, addends, at);
            let half = (value & addend) + ((value ^ addend) >> 1);
            let is_negative = half.simd_lt(0) & first_lanes(simd, lanes.min(length - at));
            let sum = (value + addend) ^ i32::MIN;
            store(kept_first(simd, sum, is_negative), &mut negative, negatives);
            store(kept_first(simd, sum, !is_negative), &mut others, at - negatives);
            negatives += count(is_negative);
        }
        // Earlier sums that are not negative make way.
        let in_the_way = negatives.min(start - all_negatives);
        values
            .copy_within(all_negatives..all_negatives + in_the_way, start + negatives - in_the_way);
        values[all_negatives..][..negatives].copy_from_slice(&negative[..negatives]);
        values[start + negatives..start + length].copy_from_slice(&others[..length - negatives]);
        all_negatives += negatives;
    }
    all_negatives
}
