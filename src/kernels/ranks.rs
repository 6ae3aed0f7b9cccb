//! Orders the indices of a list by their keys, with a stable radix sort.
//!
//! An index and its key make 64 bits, of which narrow vectors hold too few for a vector quicksort to
//! pay. One pass deals the pairs into buckets that fit in the cache, and each is finished there.

use super::memory::LongList;
use super::simd::{inlined, vectorized};
use super::threads::{self, PARALLEL};

/// About how many pairs go to a bucket.
const BUCKET: usize = 6000;
const MOST_BUCKETS: usize = 2000;
const DIGIT_BITS: u32 = 11;
/// So few pairs are sorted by comparison.
const FEW: usize = 100;

/// An index with its key. They sort by key, and equal keys by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked(u64);

// SAFETY: it is a `u64`, for which all zeros is valid.
unsafe impl bytemuck::Zeroable for Ranked {}

impl Ranked {
    pub fn key(self) -> u32 {
        (self.0 >> 32) as u32
    }

    pub fn index(self) -> usize {
        self.0 as u32 as usize
    }
}

/// The indices of up to 2³² `items`, sorted by `key_of`.
pub fn ranked<T>(items: &[T], key_of: impl Fn(&T) -> u32) -> Vec<Ranked> {
    let pairs = items
        .iter()
        .enumerate()
        .map(|(index, item)| Ranked(u64::from(key_of(item)) << 32 | index as u64));
    let mut sorted: Vec<Ranked> = LongList::zeroed(items.len()).into();
    if items.is_sorted_by_key(&key_of) {
        sorted.iter_mut().zip(pairs).for_each(|(place, pair)| *place = pair);
        return sorted;
    }
    if items.is_sorted_by(|a, b| key_of(a) > key_of(b)) {
        sorted.iter_mut().zip(pairs.rev()).for_each(|(place, pair)| *place = pair);
        return sorted;
    }
    // Scaling, where a shift would do, keeps evenly spread keys from filling buckets that are a
    // power of two apart, and so share cache sets.
    let (least, span) = extent(items, &key_of);
    let buckets = items.len().div_ceil(BUCKET).min(MOST_BUCKETS);
    let scale = ((buckets as u64) << 32) / (u64::from(span) + 1);
    let bucket_of = |key: u32| ((u64::from(key - least) * scale) >> 32) as usize;

    let mut places = vec![0; buckets];
    items.iter().for_each(|item| places[bucket_of(key_of(item))] += 1);
    into_starts(&mut places);
    deal(pairs, &mut sorted, &mut places, |pair| bucket_of(pair.key()));
    finish(&mut sorted, 0, &places, threads::for_values(items.len()));
    sorted
}

/// The least key, and how far the greatest is above it.
fn extent<T>(items: &[T], key_of: impl Fn(&T) -> u32) -> (u32, u32) {
    let widen = |(least, most): (u32, u32), key: u32| (least.min(key), most.max(key));
    let (least, most) =
        vectorized(inlined!(|| items.iter().map(&key_of).fold((u32::MAX, 0), widen)));
    (least, most - least)
}

fn into_starts(counts: &mut [u32]) {
    counts
        .iter_mut()
        .fold(0u32, |start, count| start.wrapping_add(std::mem::replace(count, start)));
}

/// Puts each pair in the next place of its pile. `places` go from the piles' starts to their ends.
#[inline]
fn deal(
    pairs: impl Iterator<Item = Ranked>,
    target: &mut [Ranked],
    places: &mut [u32],
    pile_of: impl Fn(Ranked) -> usize,
) {
    for pair in pairs {
        let place = &mut places[pile_of(pair)];
        target[*place as usize] = pair;
        *place += 1;
    }
}

/// Sorts the buckets of `pairs`, which is the whole from `start` on, and which have these `ends`.
fn finish(mut pairs: &mut [Ranked], mut start: u32, ends: &[u32], threads: usize) {
    let middle = ends.partition_point(|&end| (end - start) as usize <= pairs.len() / 2).max(1);
    if threads > 1 && pairs.len() >= PARALLEL && middle < ends.len() {
        let (front, back) = pairs.split_at_mut((ends[middle - 1] - start) as usize);
        let halves = [(front, start, &ends[..middle]), (back, ends[middle - 1], &ends[middle..])];
        threads::both(threads, halves, |(pairs, start, ends), threads| {
            finish(pairs, start, ends, threads)
        });
        return;
    }
    let mut spare = Vec::new();
    for &end in ends {
        let bucket;
        (bucket, pairs) = pairs.split_at_mut((end - std::mem::replace(&mut start, end)) as usize);
        if bucket.len() <= FEW {
            bucket.sort_unstable();
        } else if !bucket.is_sorted() {
            spare.resize(spare.len().max(bucket.len()), Ranked(0));
            by_digits(bucket, &mut spare[..bucket.len()]);
        }
    }
}

/// Sorts by the lowest digit first.
fn by_digits<'a>(mut pairs: &'a mut [Ranked], mut spare: &'a mut [Ranked]) {
    let (least, span) = extent(pairs, |pair| pair.key());
    let bits = span.max(1).ilog2() + 1;
    let passes = bits.div_ceil(DIGIT_BITS.min(pairs.len().ilog2() + 1));
    let width = bits.div_ceil(passes);
    for pass in 0..passes {
        let digit_of = |pair: Ranked| {
            ((pair.key() - least) >> (pass * width)) as usize
                & ((1 << width) - 1)
                & ((1 << DIGIT_BITS) - 1)
        };
        let mut places = [0; 1 << DIGIT_BITS];
        pairs.iter().for_each(|&pair| places[digit_of(pair)] += 1);
        into_starts(&mut places[..1 << width]);
        deal(pairs.iter().copied(), spare, &mut places, digit_of);
        (pairs, spare) = (spare, pairs);
    }
    if passes % 2 == 1 {
        spare.copy_from_slice(pairs);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_stable_sort() {
        for list in crate::kernels::sort::tests::lists() {
            let mut expected: Vec<(u32, usize)> =
                list.iter().map(|&value| value as u32).zip(0..).collect();
            expected.sort_unstable();
            let found = ranked(&list, |&value| value as u32);
            assert!(found.iter().map(|pair| (pair.key(), pair.index())).eq(expected));
        }
    }
}
