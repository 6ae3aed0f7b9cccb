//! Exercise 4 of COMP 251, assignment 2: the fewest swaps of neighbours that sort a line.
//!
//! That is the number of pairs in the wrong order. The line is divided by value, not by position: a
//! stable partition, done with vector compression, sends low values one way and high values the
//! other. The places that the low values came from tell how many high ones stood before them.
//! Short parts compare all their pairs, a vector at a time.

use std::borrow::Cow;

use fearless_simd::{Level, dispatch, prelude::*};

use crate::kernels::memory::LongList;
use crate::kernels::pivot::Bounds;
use crate::kernels::simd::{self, count, first_lanes, load, store};
use crate::kernels::threads::{self, PARALLEL};

/// Parts of up to this many values compare all their pairs.
const SHORT: usize = 96;

/// The fewest swaps of neighbours that put `priorities` in ascending order. Equal values need
/// none. O(n log n) time, and room for one more copy of an owned list. A long one is
/// shared among several [threads](crate::set_max_threads).
///
/// ```
/// assert_eq!(algofilters::problems::bus::swaps(&[3, 1, 2]), 2);
/// ```
#[doc(alias = "inversion_count")]
pub fn swaps<'a>(priorities: impl Into<Cow<'a, [i32]>>) -> u64 {
    let priorities = priorities.into();
    let level = simd::level();
    if priorities.is_sorted() {
        return 0;
    }
    if priorities.len() <= SHORT {
        return dispatch!(level, simd => compare_all(simd, &priorities));
    }
    let threads = threads::for_values(priorities.len());
    let spare = &mut LongList::zeroed(priorities.len());
    divide(
        level,
        Part { values: &mut priorities.into_owned(), spare, bounds: Bounds::ANY },
        threads,
    )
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

/// Some values in their first order, and as much free room.
struct Part<'a> {
    values: &'a mut [i32],
    spare: &'a mut [i32],
    bounds: Bounds,
}

fn divide(level: Level, Part { values, spare, bounds }: Part, threads: usize) -> u64 {
    if bounds.meet() {
        return 0;
    }
    if values.len() <= SHORT {
        return dispatch!(level, simd => compare_all(simd, values));
    }
    let pivot = bounds.pivot(values);
    let (low, across) = dispatch!(level, simd => partition(simd, values, spare, pivot));
    let high = values.len() - low;

    // Each side's free room is what the other left behind, so nothing is copied back.
    let (low_values, high_spare) = values.split_at_mut(low);
    let (high_values, low_spare) = spare.split_at_mut(high);
    let [low_bounds, high_bounds] = bounds.split(pivot, low, high);
    let parts = [
        Part { values: low_values, spare: low_spare, bounds: low_bounds },
        Part { values: high_values, spare: high_spare, bounds: high_bounds },
    ];
    let solve = |part, threads| divide(level, part, threads);
    across
        + match threads > 1 && low.min(high) >= PARALLEL / 2 {
            true => threads::both(threads, parts, solve).iter().sum::<u64>(),
            false => parts.into_iter().map(|part| solve(part, threads)).sum(),
        }
}

/// Packs the values up to `pivot` at the front of `values`, and the rest in `spare`. Returns how
/// many are low, and how many pairs had a high value before a low one.
#[inline(always)]
fn partition<S: Simd>(simd: S, values: &mut [i32], spare: &mut [i32], pivot: i32) -> (usize, u64) {
    /// The places within a stretch add up within 32 bits.
    const STRETCH: usize = 1 << 15;
    let lanes = S::i32s::LEN;
    let whole = values.len() / lanes * lanes;
    let mut low = 0;
    let mut low_places = 0;
    for start in (0..whole).step_by(STRETCH) {
        let mut places = S::i32s::from_fn(simd, |lane| lane as i32);
        let mut sums = S::i32s::splat(simd, 0);
        let low_before = low;
        for at in (start..whole.min(start + STRETCH)).step_by(lanes) {
            let vector: S::i32s = load(simd, values, at);
            let is_low = vector.simd_le(pivot);
            store(vector.compress(is_low), values, low);
            store(vector.compress(!is_low), spare, at - low);
            low += count(is_low);
            sums = is_low.select(sums + places, sums);
            places += lanes as i32;
        }
        low_places += sums.reduce_sum() as u64 + (low - low_before) as u64 * start as u64;
    }
    for at in whole..values.len() {
        let value = values[at];
        (values[low], spare[at - low]) = (value, value);
        low += usize::from(value <= pivot);
        low_places += u64::from(value <= pivot) * at as u64;
    }
    (low, low_places - low as u64 * (low as u64).saturating_sub(1) / 2)
}

#[inline(always)]
fn compare_all<S: Simd>(simd: S, values: &[i32]) -> u64 {
    let lanes = S::i32s::LEN;
    // Padding at the end is less than nothing before it.
    let mut padded = [i32::MAX; SHORT];
    padded[..values.len()].copy_from_slice(values);
    let padded = &padded[..values.len().next_multiple_of(lanes)];
    let mut sums = [S::i32s::splat(simd, 0); 4];
    for at in (0..padded.len()).step_by(lanes) {
        let earlier: S::i32s = load(simd, padded, at);
        for (lane, &later) in padded[at..][..lanes].iter().enumerate() {
            let is_inverted = earlier.simd_gt(later) & first_lanes(simd, lane);
            sums[lane % 4] = is_inverted.select(sums[lane % 4] + 1, sums[lane % 4]);
        }
        for row in padded[at + lanes..].chunks_exact(lanes) {
            for (lane, &later) in row.iter().enumerate() {
                sums[lane % 4] = earlier.simd_gt(later).select(sums[lane % 4] + 1, sums[lane % 4]);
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

    #[test]
    fn is_exact_past_32_bits() {
        let reversed: Vec<i32> = (0..200_000).rev().collect();
        simd::on_every_level(|| assert_eq!(swaps(&reversed), 19_999_900_000));
        let mut shuffled = reversed;
        fastrand::Rng::with_seed(1).shuffle(&mut shuffled);
        // `inversions` rests on `swaps`, so an insertion sort is the independent count.
        let mut sorted = Vec::new();
        let mut expected = 0;
        for &value in &shuffled {
            let place = sorted.partition_point(|&earlier| earlier <= value);
            expected += (sorted.len() - place) as u64;
            sorted.insert(place, value);
        }
        assert_eq!(inversions(&shuffled), expected);
        simd::on_every_level(|| assert_eq!(swaps(&shuffled), expected));
    }
}
