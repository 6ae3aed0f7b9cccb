//! Quicksort for values that fit in the cache, where working in place saves nothing.
//!
//! Parts go back and forth between two buffers, so partitioning is one plain loop. The leaves are sorted
//! from left to right into the values' own room, so each may write past its end.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use super::arrange::marked_last;
use super::pivot::Bounds;
use super::simd::{count, first_lanes, load, store};
use super::sorting_network::{self, MOST_VALUES};

/// The most values that are worth sorting in this way.
pub const CACHED: usize = 8 << 10;

/// One thread's two buffers.
#[derive(Default)]
pub struct Room(Vec<i32>);

/// Sorts `values`, which are within `bounds`.
pub fn sort(level: Level, values: &mut [i32], bounds: Bounds, Room(room): &mut Room) {
    let size = values.len() + MOST_VALUES;
    room.resize(room.len().max(2 * size), 0);
    let (held, free) = room.split_at_mut(size);
    held[..values.len()].copy_from_slice(values);
    let capacity = dispatch!(level, simd => sorting_network::capacity(simd));
    let part = 0..values.len();
    Sorter { level, capacity, sorted: values }.sort(held, free, part, bounds);
}

struct Sorter<'a> {
    level: Level,
    capacity: usize,
    sorted: &'a mut [i32],
}

impl Sorter<'_> {
    /// Sorts a `part` of what is `held`. The same part of the other buffer is `free`.
    fn sort(&mut self, held: &mut [i32], free: &mut [i32], part: Range<usize>, bounds: Bounds) {
        let Range { start, end } = part;
        if part.len() <= self.capacity {
            let (values, sorted) = (&held[start..], &mut self.sorted[start..]);
            return dispatch!(self.level, simd => sorting_network::sort(simd, values, end - start, sorted));
        }
        let values = &held[part];
        if bounds.meet() {
            return self.sorted[start..end].copy_from_slice(values);
        }
        let pivot = bounds.pivot(values.len(), |index| values[index]);
        let target = &mut free[start..end];
        let low = dispatch!(self.level, simd => partition(simd, values, target, pivot));
        let [low_bounds, high_bounds] = bounds.split(pivot, low, values.len() - low);
        self.sort(free, held, start..start + low, low_bounds);
        self.sort(free, held, start + low..end, high_bounds);
    }
}

/// Puts the values up to `pivot` at the front of `target`, which is as long, and the others after them.
/// It counts the former, and needs at least three vectors of values.
#[inline(always)]
fn partition<S: Simd>(simd: S, values: &[i32], target: &mut [i32], pivot: i32) -> usize {
    let lanes = S::i32s::LEN;
    let mut ends = Ends { low: 0, high: target.len() };
    let pivot = S::i32s::splat(simd, pivot);
    // The odd values go first, while there is still room to spill into.
    let (odd, whole) = values.split_at(values.len() % lanes);
    ends.place(simd, target, load(simd, values, 0), odd.len(), pivot);
    for vector in whole.chunks_exact(lanes) {
        ends.place(simd, target, S::i32s::from_slice(simd, vector), lanes, pivot);
    }
    ends.low
}

/// Where the low values of a partition end so far, and where the high ones start.
pub struct Ends {
    pub low: usize,
    pub high: usize,
}

impl Ends {
    /// Places the first `used` lanes of `vector`. Both stores spill into the free room between the ends.
    #[inline(always)]
    pub fn place<S: Simd>(
        &mut self,
        simd: S,
        target: &mut [i32],
        vector: S::i32s,
        used: usize,
        pivot: S::i32s,
    ) {
        let lanes = S::i32s::LEN;
        let mut is_high = vector.simd_gt(pivot);
        if used < lanes {
            is_high &= first_lanes(simd, used);
        }
        let divided = marked_last(simd, vector, is_high);
        store(divided, target, self.low);
        store(divided, target, self.high - lanes);
        self.low += used - count(is_high);
        self.high -= count(is_high);
    }
}
