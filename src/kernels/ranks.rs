//! Goes through the indices of a list in the order of their keys, with a stable radix sort.
//!
//! Only two bytes are held for each item. The list is cut into pieces, and each piece deals its
//! items' places into buckets by key. Then any thread gathers a bucket from all the pieces and sorts
//! it in its cache, while the caller takes the buckets that are ready.

use std::ops::ControlFlow;

use super::memory::LongList;
use super::simd::{inlined, prefetch, vectorized};
use super::{pipeline, threads};

/// A place in a piece has 16 bits.
const PIECE: usize = 1 << 16;
/// About how many items go to a bucket.
const BUCKET: usize = 12_000;
const MOST_BUCKETS: usize = 2000;
/// A bucket that uneven keys have made larger is prepared and taken in several runs.
const LONGEST_RUN: usize = 1 << 17;
const DIGIT_BITS: u32 = 11;
/// So few pairs are sorted by comparison.
const FEW: usize = 100;

/// An index with its key. They sort by key, and equal keys by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked(u64);

impl Ranked {
    pub fn key(self) -> u32 {
        (self.0 >> 32) as u32
    }

    pub fn index(self) -> usize {
        self.0 as u32 as usize
    }
}

/// Hands `take` the indices of up to 2³² `items`, a run at a time, in the order of `key_of`.
pub fn each_run<T: Copy + Sync>(
    items: &[T],
    key_of: impl Fn(&T) -> u32 + Sync,
    mut take: impl FnMut(&[Ranked]),
) {
    each_prepared_run(
        items,
        key_of,
        |_, ()| {},
        |run, ()| {
            take(run);
            ControlFlow::Continue(())
        },
    );
}

/// As [`each_run`], but `prepare` first makes a `P` of the run, on any thread. A `P` is used again.
pub fn each_prepared_run<T: Copy + Sync, P: Default + Send>(
    items: &[T],
    key_of: impl Fn(&T) -> u32 + Sync,
    prepare: impl Fn(&[Ranked], &mut P) + Sync,
    mut take: impl FnMut(&[Ranked], &P) -> ControlFlow<()>,
) {
    if items.is_empty() {
        return;
    }
    let threads = threads::for_values(items.len());
    let dealt = Dealt::new(items, &key_of, threads);
    let fill = |number: u64, bucket: &mut Bucket<P>| {
        dealt.gather(number as usize, &mut bucket.pairs);
        add_keys(&mut bucket.pairs, items, &key_of);
        sort(&mut bucket.pairs, &mut bucket.spare);
        prepare(bucket.pairs.chunks(LONGEST_RUN).next().unwrap_or_default(), &mut bucket.prepared);
    };
    let _ = pipeline::run(dealt.buckets as u64, threads, fill, |bucket| {
        for (number, run) in bucket.pairs.chunks(LONGEST_RUN).enumerate() {
            if number > 0 {
                prepare(run, &mut bucket.prepared);
            }
            take(run, &bucket.prepared).break_value().map_or(Ok(()), Err)?;
        }
        Ok::<(), ()>(())
    });
}

#[derive(Default)]
struct Bucket<P> {
    pairs: Vec<Ranked>,
    spare: Vec<Ranked>,
    prepared: P,
}

/// The places of each piece's items, bucket by bucket.
struct Dealt {
    buckets: usize,
    places: LongList<u16>,
    /// For each piece, where each of its buckets ends.
    ends: Vec<u32>,
}

impl Dealt {
    fn new<T: Copy + Sync>(items: &[T], key_of: impl Fn(&T) -> u32 + Sync, threads: usize) -> Self {
        // Scaling, where a shift would do, keeps evenly spread keys from filling buckets that are a
        // power of two apart, and so share cache sets.
        let (least, span) = extent(items, &key_of);
        let buckets = items.len().div_ceil(BUCKET).min(MOST_BUCKETS);
        let scale = ((buckets as u64) << 32) / (u64::from(span) + 1);
        let bucket_of = |item: &T| ((u64::from(key_of(item) - least) * scale) >> 32) as usize;

        let mut places = LongList::zeroed(items.len());
        let mut ends = vec![0; items.len().div_ceil(PIECE) * buckets];
        let pieces =
            items.chunks(PIECE).zip(places.chunks_mut(PIECE)).zip(ends.chunks_mut(buckets));
        threads::draw(threads, pieces, |pieces| {
            for ((items, places), ends) in pieces {
                let dealt = items.iter().enumerate().map(|(at, item)| (at as u16, bucket_of(item)));
                deal(dealt, places, ends);
            }
        });
        Self { buckets, places, ends }
    }

    /// Replaces `pairs` with the indices in a `bucket`, ascending and as yet without keys.
    fn gather(&self, bucket: usize, pairs: &mut Vec<Ranked>) {
        const LOOK_AHEAD: usize = 8;
        let range_in = |piece: usize| {
            let ends = self.ends.get(piece * self.buckets..)?.get(..=bucket)?;
            let start = bucket.checked_sub(1).map_or(0, |before| ends[before]);
            Some(piece * PIECE + start as usize..piece * PIECE + ends[bucket] as usize)
        };
        pairs.clear();
        for (piece, range) in (0..).map_while(range_in).enumerate() {
            let later = range_in(piece + LOOK_AHEAD).unwrap_or_default();
            later.step_by(32).take(4).for_each(|at| prefetch(&self.places, at));
            let first = (piece * PIECE) as u64;
            pairs.extend(self.places[range].iter().map(|&place| Ranked(first + u64::from(place))));
        }
    }
}

fn add_keys<T: Copy>(pairs: &mut [Ranked], items: &[T], key_of: impl Fn(&T) -> u32) {
    const LOOK_AHEAD: usize = 160;
    for at in 0..pairs.len() {
        if let Some(later) = pairs.get(at + LOOK_AHEAD) {
            prefetch(items, later.index());
        }
        pairs[at].0 |= u64::from(key_of(&items[pairs[at].index()])) << 32;
    }
}

/// The least key, and how far the greatest is above it.
fn extent<T>(items: &[T], key_of: impl Fn(&T) -> u32) -> (u32, u32) {
    let widen = |(least, most): (u32, u32), key: u32| (least.min(key), most.max(key));
    let (least, most) =
        vectorized(inlined!(|| items.iter().map(&key_of).fold((u32::MAX, 0), widen)));
    (least, most - least)
}

/// Puts each item in its pile, in order. `ends` go from zeros to where the piles end.
#[inline]
fn deal<T>(items: impl Iterator<Item = (T, usize)> + Clone, target: &mut [T], ends: &mut [u32]) {
    items.clone().for_each(|(_, pile)| ends[pile] += 1);
    ends.iter_mut().fold(0u32, |start, count| start.wrapping_add(std::mem::replace(count, start)));
    for (item, pile) in items {
        target[ends[pile] as usize] = item;
        ends[pile] += 1;
    }
}

/// Sorts pairs whose indices ascend, by the lowest digit of their keys first.
fn sort(pairs: &mut Vec<Ranked>, spare: &mut Vec<Ranked>) {
    if pairs.len() <= FEW || pairs.is_sorted() {
        return pairs.sort_unstable();
    }
    spare.resize(pairs.len(), Ranked(0));
    let (least, span) = extent(pairs, |pair| pair.key());
    let bits = span.max(1).ilog2() + 1;
    let passes = bits.div_ceil(DIGIT_BITS.min(pairs.len().ilog2() + 1));
    let width = bits.div_ceil(passes);
    for pass in 0..passes {
        let digit_of =
            |pair: Ranked| ((pair.key() - least) >> (pass * width)) as usize & ((1 << width) - 1);
        let ends = &mut [0; 1 << DIGIT_BITS][..1 << width];
        deal(pairs.iter().map(|&pair| (pair, digit_of(pair))), spare, ends);
        std::mem::swap(pairs, spare);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_stable_sort() {
        let one_large_bucket = (0..3 * LONGEST_RUN as i32).map(|at| at % 7).chain([i32::MAX]);
        for list in
            crate::kernels::sort::tests::lists().into_iter().chain([one_large_bucket.collect()])
        {
            let mut expected: Vec<(u32, usize)> =
                list.iter().map(|&value| value as u32).zip(0..).collect();
            expected.sort_unstable();
            let mut found = Vec::<Ranked>::new();
            each_run(&list, |&value| value as u32, |run| found.extend(run));
            assert!(found.iter().map(|pair| (pair.key(), pair.index())).eq(expected));
        }
    }
}
