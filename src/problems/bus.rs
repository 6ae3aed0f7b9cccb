//! Exercise 4 of COMP 251, assignment 2: the fewest swaps of neighbours that sort a line.
//!
//! That is the number of pairs in the wrong order. The line is divided by value, not by position: a
//! stable partition, done a vector at a time, sends low values one way and high values the
//! other. The places that the low values came from tell how many high ones stood before them.
//! The high values arrive in reverse, so their bits are flipped, which keeps the number of swaps.
//! Short parts compare all their pairs, a vector at a time.
//!
//! A stable partition needs as much room again, and fresh memory is slow. So a long line is cut into
//! pieces, and each is partitioned in its place. A part is gathered once it fits in the cache.

use std::borrow::Cow;

use fearless_simd::{Level, dispatch, prelude::*};

use crate::kernels::arrange::marked_last;
use crate::kernels::pivot::Bounds;
use crate::kernels::simd::{self, count, incremented, load, store};
use crate::kernels::threads;

/// A line of up to this many values is not worth a vector.
const TINY: usize = 8;
/// Parts of up to this many values compare all their pairs.
const SHORT: usize = 96;
/// The room that padding takes: two of the widest vectors.
const SPARE: usize = 32;
/// Parts of up to this many values are gathered.
const CACHED: usize = 48 << 10;
/// With more pieces, those of a part that is nearly gathered would be too short.
const MOST_PIECES: usize = 128;

/// The fewest swaps of neighbours that put `priorities` in ascending order. Equal values need
/// none. O(n log n) time. A borrowed list is copied, and an owned one is worked on in place. A long
/// one is shared among several [threads](crate::set_max_threads).
///
/// ```
/// assert_eq!(algofilters::problems::bus::swaps(&[3, 1, 2]), 2);
/// ```
#[doc(alias = "inversion_count")]
pub fn swaps<'a>(priorities: impl Into<Cow<'a, [i32]>>) -> u64 {
    let priorities = priorities.into();
    if priorities.len() <= TINY {
        let swaps_before = |at: usize| {
            priorities[..at].iter().map(|&earlier| u64::from(earlier > priorities[at])).sum::<u64>()
        };
        return (1..priorities.len()).map(swaps_before).sum();
    }
    if priorities.len() <= SHORT {
        let mut padded = [0; SHORT + SPARE];
        padded[..priorities.len()].copy_from_slice(&priorities);
        return dispatch!(simd::level(), simd => compare_all(simd, &mut padded, priorities.len()));
    }
    if priorities.is_sorted() {
        return 0;
    }
    let mut values = priorities.into_owned();
    let length = values.len();
    let pieces = values.chunks_mut(CACHED.max(length.div_ceil(MOST_PIECES))).collect();
    let whole = Scattered { pieces, length, bounds: Bounds::ANY };
    let counters = threads::divide(
        threads::for_values(length),
        vec![whole],
        |part, counter: &mut Counter, hand_on| counter.count(part, hand_on),
    );
    counters.iter().map(|counter| counter.swaps).sum()
}

/// The pairs of `items` that are in the wrong order, for any ordered type. Equal items are in order.
///
/// It sorts references and gives their places to [`swaps`], which may use several
/// [threads](crate::set_max_threads): O(n log n). For `i32`, [`swaps`] alone is many times faster.
///
/// # Panics
///
/// If there are over 2^31 − 1 items.
///
/// ```
/// assert_eq!(algofilters::problems::bus::inversions(&["pear", "apple", "fig"]), 2);
/// ```
#[doc(alias = "inversion_count", alias = "kendall_tau", alias = "bubble_sort_distance")]
pub fn inversions<T: Ord>(items: &[T]) -> u64 {
    let length = i32::try_from(items.len()).expect("a list has at most 2^31 − 1 items");
    let mut sorted: Vec<(&T, i32)> = items.iter().zip(0..length).collect();
    sorted.sort_unstable();
    // The places, in the order of their items, have the same pairs out of order.
    swaps(sorted.into_iter().map(|(_, place)| place).collect::<Vec<i32>>())
}

/// Some values in their first order, in pieces from all over the line.
struct Scattered<'a> {
    pieces: Vec<&'a mut [i32]>,
    length: usize,
    bounds: Bounds,
}

impl Scattered<'_> {
    fn pivot(&self) -> i32 {
        let end_of = |end: &mut usize, piece: &&mut [i32]| {
            *end += piece.len();
            Some(*end)
        };
        let ends: Vec<usize> = self.pieces.iter().scan(0, end_of).collect();
        self.bounds.pivot(self.length, |index| {
            let place = ends.partition_point(|&end| end <= index);
            let piece = &self.pieces[place];
            piece[index + piece.len() - ends[place]]
        })
    }
}

/// One thread's share of the swaps, and the room that it works in.
#[derive(Default)]
struct Counter {
    swaps: u64,
    gathered: Vec<i32>,
    spare: Vec<i32>,
}

impl Counter {
    fn count<'a>(&mut self, mut part: Scattered<'a>, hand_on: &dyn Fn(Scattered<'a>)) {
        while part.length > CACHED {
            if part.bounds.meet() {
                return;
            }
            hand_on(self.split_off_high(&mut part));
        }
        self.gathered.clear();
        part.pieces.iter().for_each(|piece| self.gathered.extend_from_slice(piece));
        let values = room(&mut self.gathered, part.length + SPARE);
        let spare = room(&mut self.spare, part.length + SPARE);
        let gathered = Gathered { values, length: part.length, spare, bounds: part.bounds };
        self.swaps += divide(simd::level(), gathered);
    }

    /// Leaves the low values in `part`, and counts their swaps with the high ones.
    fn split_off_high<'a>(&mut self, part: &mut Scattered<'a>) -> Scattered<'a> {
        let pivot = part.pivot();
        let mut pieces = Vec::with_capacity(part.pieces.len());
        let mut length = 0;
        for piece in &mut part.pieces {
            let spare = room(&mut self.spare, piece.len());
            let Partition { low, across } =
                dispatch!(simd::level(), simd => partition(simd, piece, spare, pivot));
            let high = piece.split_off_mut(low..).expect("the low values are in the piece");
            high.copy_from_slice(&spare[low..]);
            self.swaps += across + length as u64 * low as u64;
            length += high.len();
            pieces.push(high);
        }
        part.length -= length;
        let [low_bounds, high_bounds] = part.bounds.split(pivot, part.length, length);
        part.bounds = low_bounds;
        pieces.reverse();
        Scattered { pieces, length, bounds: high_bounds.flipped() }
    }
}

fn room(spare: &mut Vec<i32>, length: usize) -> &mut [i32] {
    spare.resize(spare.len().max(length), 0);
    &mut spare[..length]
}

/// Some values in their first order. Both buffers are stacks with this part on top, so all of `spare`
/// is free, and so is what follows the values.
struct Gathered<'a> {
    values: &'a mut [i32],
    length: usize,
    spare: &'a mut [i32],
    bounds: Bounds,
}

fn divide(level: Level, Gathered { values, length, spare, bounds }: Gathered) -> u64 {
    if bounds.meet() {
        return 0;
    }
    if length <= SHORT {
        return dispatch!(level, simd => compare_all(simd, values, length));
    }
    let pivot = bounds.pivot(length, |index| values[index]);
    let spare_part = &mut spare[..length];
    let Partition { low, across } = dispatch!(level, simd => {
        pad(simd, values, length);
        partition(simd, values, spare_part, pivot)
    });
    let high = length - low;
    let [low_bounds, high_bounds] = bounds.split(pivot, low, high);
    let high = Gathered {
        values: &mut spare[low..],
        length: high,
        spare: &mut values[low..],
        bounds: high_bounds.flipped(),
    };
    let among_high = divide(level, high);
    across + among_high + divide(level, Gathered { values, length: low, spare, bounds: low_bounds })
}

/// Puts values that need no swap after the first `length`.
#[inline(always)]
fn pad<S: Simd>(simd: S, values: &mut [i32], length: usize) {
    let greatest = S::i32s::splat(simd, i32::MAX);
    store(greatest, values, length);
    store(greatest, values, length + S::i32s::LEN);
}

struct Partition {
    /// How many values are low.
    low: usize,
    /// How many pairs had a high value before a low one.
    across: u64,
}

/// Divides as many `values` as `spare` has room for, which only padding may follow. Those up to `pivot`
/// are packed at their front. The rest go to the end of `spare`, reversed and with their bits flipped.
#[inline(always)]
fn partition<S: Simd>(simd: S, values: &mut [i32], spare: &mut [i32], pivot: i32) -> Partition {
    /// The places within a stretch add up within 32 bits.
    const STRETCH: usize = 1 << 15;
    let lanes = S::i32s::LEN;
    let length = spare.len();
    let by_vector = length.min(values.len() / lanes * lanes);
    let mut at = 0;
    let mut low = 0;
    let mut high = length;
    let mut low_places = 0;
    while at < by_vector && high >= lanes {
        let start = at;
        let end = by_vector.min(start + STRETCH);
        let mut places = S::i32s::from_fn(simd, |lane| lane as i32);
        let mut sums = S::i32s::splat(simd, 0);
        let low_before = low;
        while at < end && high >= lanes {
            let vector: S::i32s = load(simd, values, at);
            let is_high = vector.simd_gt(pivot);
            let divided = marked_last(simd, vector, is_high);
            store(divided, values, low);
            store(!divided, spare, high - lanes);
            low += lanes - count(is_high);
            high -= count(is_high);
            sums += places & !is_high.to_vector();
            places += lanes as i32;
            at += lanes;
        }
        low_places += sums.reduce_sum() as u64 + (low - low_before) as u64 * start as u64;
    }
    for at in at..length {
        let value = values[at];
        values[low] = value;
        spare[high - 1] = !value;
        high -= usize::from(value > pivot);
        low += usize::from(value <= pivot);
        low_places += u64::from(value <= pivot) * at as u64;
    }
    Partition { low, across: low_places - low as u64 * (low as u64).saturating_sub(1) / 2 }
}

/// Holds each whole vector against the vectors that start at every later place.
#[inline(always)]
fn compare_all<S: Simd>(simd: S, values: &mut [i32], length: usize) -> u64 {
    const MOST_LATER: usize = 8;
    let lanes = S::i32s::LEN;
    let group = MOST_LATER.min(lanes);
    pad(simd, values, length);
    let zeros = S::i32s::splat(simd, 0);
    let mut sums = [zeros; 4];
    for first in (0..length).step_by(group) {
        let places = &values[first + 1..][..group + lanes - 1];
        let mut later = [zeros; MOST_LATER];
        for (offset, later) in later[..group].iter_mut().enumerate() {
            *later = load(simd, places, offset);
        }
        for earlier in values[..(first / lanes + 1) * lanes].chunks_exact(lanes) {
            let earlier = S::i32s::from_slice(simd, earlier);
            for (at, &later) in later[..group].iter().enumerate() {
                sums[at % 4] = incremented::<S>(sums[at % 4], earlier.simd_gt(later));
            }
        }
    }
    (sums[0] + sums[1] + sums[2] + sums[3]).reduce_sum() as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_comparing_every_pair() {
        let lists =
            crate::kernels::sort::tests::lists().into_iter().filter(|list| list.len() <= 5000);
        for list in lists {
            let inverted =
                |at: usize| list[..at].iter().filter(|&&earlier| earlier > list[at]).count() as u64;
            let expected: u64 = (0..list.len()).map(inverted).sum();
            simd::on_every_level(|| assert_eq!(swaps(&list), expected));
            assert_eq!(inversions(&list), expected);
        }
    }

    fn swaps_of_merging(values: &mut [i32]) -> u64 {
        if values.len() < 2 {
            return 0;
        }
        let (front, back) = values.split_at_mut(values.len() / 2);
        let within = swaps_of_merging(front) + swaps_of_merging(back);
        let above = |&later: &i32| front.len() - front.partition_point(|&value| value <= later);
        let across: usize = back.iter().map(above).sum();
        values.sort();
        within + across as u64
    }

    #[test]
    fn long_lines_agree_with_a_merge_sort() {
        let lists = crate::kernels::sort::tests::lists();
        for list in lists.into_iter().filter(|list| list.len() > CACHED) {
            let expected = swaps_of_merging(&mut list.clone());
            assert_eq!(inversions(&list), expected);
            simd::on_every_level(|| assert_eq!(swaps(&list), expected));
        }
    }

    #[test]
    fn is_exact_past_32_bits() {
        let reversed: Vec<i32> = (0..200_000).rev().collect();
        simd::on_every_level(|| assert_eq!(swaps(&reversed), 19_999_900_000));
    }
}
