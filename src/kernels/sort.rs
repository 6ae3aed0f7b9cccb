//! Quicksort and quickselect in place, a vector at a time.
//!
//! Partitioning has no branch on the values: each vector is divided in two and stored at both ends,
//! into room that was made by setting the outermost vectors aside.

use fearless_simd::{Level, dispatch, prelude::*};

use super::arrange::kept_first;
use super::cached_sort::{self, CACHED, Ends, Room};
use super::pivot::Bounds;
use super::simd::{count, inlined, level, load, store};
use super::threads::{self, PARALLEL};

/// The vectors that are read from one end at a time.
const GROUP: usize = 8;
/// Partitioning in place needs more values than two of the longest groups have.
const FEW: usize = 2 * GROUP * 16;

/// Sorts each of `lists` ascending. With several, no thread waits while the first partition is made.
pub fn sort(lists: &mut [&mut [i32]]) {
    let level = level();
    let mut parts = Vec::new();
    for list in lists.iter_mut().filter(|list| !list.is_sorted()) {
        match list.is_sorted_by(|a, b| a >= b) {
            true => list.reverse(),
            false => parts.push(Part::whole(list)),
        }
    }
    let threads = threads::for_values(parts.iter().map(|part| part.values.len()).sum());
    threads::divide(threads, parts, |part, room, hand_on| quicksort(level, part, room, hand_on));
}

/// Moves the distinct values of each list to its front, ascending, and counts them.
#[must_use]
pub fn sort_distinct<const LISTS: usize>(mut lists: [&mut [i32]; LISTS]) -> [usize; LISTS] {
    sort(&mut lists);
    let level = level();
    let shortest = lists.iter().map(|list| list.len()).min().unwrap_or(0);
    let threads = threads::for_values(shortest / 4).min(LISTS);
    let mut counts = [0; LISTS];
    threads::draw(threads, lists.into_iter().zip(&mut counts), |lists| {
        for (list, count) in lists {
            *count = dispatch!(level, simd => drop_repeats(simd, list));
        }
    });
    counts
}

#[inline(always)]
fn drop_repeats<S: Simd>(simd: S, values: &mut [i32]) -> usize {
    let lanes = S::i32s::LEN;
    let mut kept = 0;
    let mut at = 0;
    // A value stays if the next one differs.
    while at + lanes < values.len() {
        let vector: S::i32s = load(simd, values, at);
        let differs = vector.simd_ne(load::<S, S::i32s>(simd, values, at + 1));
        store(kept_first(simd, vector, differs), values, kept);
        kept += count(differs);
        at += lanes;
    }
    for at in at..values.len() {
        let value = values[at];
        let differs = values.get(at + 1) != Some(&value);
        values[kept] = value;
        kept += usize::from(differs);
    }
    kept
}

/// Moves the value of rank `rank` to that index, with none greater before it or less after it.
pub fn select(values: &mut [i32], mut rank: usize) {
    let level = level();
    let mut part = Part::whole(values);
    while part.values.len() > FEW && !part.bounds.meet() {
        let [low, high] = split(level, part);
        let below = low.values.len();
        part = if rank < below { low } else { high };
        rank = rank.checked_sub(below).unwrap_or(rank);
    }
    part.finish(level, &mut Room::default());
}

/// Values that are yet to be ordered among themselves.
struct Part<'a> {
    values: &'a mut [i32],
    bounds: Bounds,
}

impl<'a> Part<'a> {
    fn whole(values: &'a mut [i32]) -> Self {
        Self { values, bounds: Bounds::ANY }
    }

    /// Sorts a part that is not worth splitting in place.
    fn finish(self, level: Level, room: &mut Room) {
        if !self.bounds.meet() {
            cached_sort::sort(level, self.values, self.bounds, room);
        }
    }
}

/// Hands on the parts that are worth another thread's while.
fn quicksort<'a>(level: Level, mut part: Part<'a>, room: &mut Room, hand_on: &dyn Fn(Part<'a>)) {
    while part.values.len() > CACHED && !part.bounds.meet() {
        let [low, high] = split(level, part);
        match high.values.len() >= PARALLEL / 4 {
            true => hand_on(high),
            false => quicksort(level, high, room, hand_on),
        }
        part = low;
    }
    part.finish(level, room);
}

/// Partitions more than a [`FEW`] values in two.
fn split(level: Level, Part { values, bounds }: Part<'_>) -> [Part<'_>; 2] {
    let pivot = bounds.pivot(values.len(), |index| values[index]);
    let middle = dispatch!(level, simd => partition(simd, values, pivot));
    let (low, high) = values.split_at_mut(middle);
    let [low_bounds, high_bounds] = bounds.split(pivot, low.len(), high.len());
    [Part { values: low, bounds: low_bounds }, Part { values: high, bounds: high_bounds }]
}

/// Moves the values up to `pivot` to the front, and counts them.
#[inline(always)]
fn partition<S: Simd>(simd: S, values: &mut [i32], pivot: i32) -> usize {
    let lanes = S::i32s::LEN;
    let pivot = S::i32s::splat(simd, pivot);
    let step = GROUP * lanes;
    let group_at = inlined!(|values: &[i32], at: usize| -> [S::i32s; GROUP] {
        let mut group = [pivot; GROUP];
        for (vector, lanes) in group.iter_mut().zip(values[at..][..step].chunks_exact(lanes)) {
            *vector = load(simd, lanes, 0);
        }
        group
    });
    let mut unread_from = step;
    let mut unread_to = values.len() - step;
    let set_aside = [group_at(values, 0), group_at(values, unread_to)];
    let mut ends = Ends { low: 0, high: values.len() };

    // Reading from the end with less room keeps a group's worth free at both.
    while unread_to - unread_from >= step {
        let from_front = unread_from - ends.low <= ends.high - unread_to;
        let at = if from_front { unread_from } else { unread_to - step };
        if from_front {
            unread_from += step
        } else {
            unread_to -= step
        }
        for vector in group_at(values, at) {
            ends.place(simd, values, vector, lanes, pivot);
        }
    }
    let mut left = unread_to - unread_from;
    for vector in group_at(values, unread_from) {
        ends.place(simd, values, vector, left.min(lanes), pivot);
        left = left.saturating_sub(lanes);
    }
    for &vector in set_aside.as_flattened() {
        ends.place(simd, values, vector, lanes, pivot);
    }
    ends.low
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::kernels::simd::on_every_level;

    /// Lists of every small length and some large ones, in shapes that trouble pivots.
    pub fn lists() -> Vec<Vec<i32>> {
        let mut rng = fastrand::Rng::with_seed(2);
        let lengths = (0..600).chain([2047, 2048, 5000, 20_000, 70_001, 2 * PARALLEL as i32 + 1]);
        let shape = |rng: &mut fastrand::Rng, shape, at: i32, length: i32| match shape {
            0 => rng.i32(..),
            1 => rng.i32(-2..2),
            2 => rng.i32(..) >> rng.u32(..32),
            3 => [i32::MIN, i32::MAX, i32::MIN + 1, i32::MAX - 1][rng.usize(..4)],
            4 => at.min(length - at),
            5 => length - at,
            _ => at + rng.i32(0..3),
        };
        let cases = lengths.flat_map(|length| (0..7).map(move |shape| (length, shape)));
        cases.map(|(n, kind)| (0..n).map(|at| shape(&mut rng, kind, at, n)).collect()).collect()
    }

    fn assert_orders(mut values: Vec<i32>) {
        let mut expected = values.clone();
        expected.sort_unstable();
        let mut sorted = values.clone();
        sort(&mut [&mut sorted]);
        assert_eq!(sorted, expected);

        if let Some(rank) = (values.len() * 2 / 3).checked_sub(1) {
            let mut selected = values.clone();
            select(&mut selected, rank);
            assert_eq!(selected[rank], expected[rank]);
            assert!(selected[..rank].iter().all(|value| *value <= expected[rank]));
        }
        let mut reversed: Vec<i32> = values.iter().rev().copied().collect();
        let kept = sort_distinct([&mut values, &mut reversed]);
        expected.dedup();
        assert_eq!([&values[..kept[0]], &reversed[..kept[1]]], [&expected[..]; 2]);
    }

    #[test]
    fn agrees_with_the_standard_library() {
        let lists = lists();
        on_every_level(|| lists.iter().cloned().for_each(assert_orders));
    }
}
