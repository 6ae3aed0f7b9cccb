//! A list with logarithmic reads and inserts by position.
//!
//! The values stay in one flat vector, and a small counted tree records the recent inserts. The tree
//! turns a position into an index of the vector. An insert copies a value that is already there, so
//! it records only that value's index, and reads nothing. Once the inserts are a fixed share of the
//! list, one sweep merges them into the vector, which costs each a constant.
//!
//! A walk through a large list waits on memory once a step, and should wait for nothing else. As the
//! vector is flat, the tree can guess an index before it knows it, and search while the value comes.

mod leaf;
mod slots;
mod tree;

use fearless_simd::prelude::*;

use self::slots::LINE;
pub use self::tree::Tree;
use crate::kernels::memory::LongList;
use crate::kernels::simd::prefetch;

/// Inserts are merged when there is one for this many values. Merging sooner moves more memory, and
/// later makes the tree larger.
const VALUES_PER_INSERT: usize = 48;
/// Or, to keep the tree from growing taller, already at one for this many.
const MOST_VALUES_PER_INSERT: usize = 128;
const FEWEST_MERGED: usize = 2048;
/// How many cache lines around a guess are fetched.
const LINES_GUESSED: usize = 7;
/// The merge moves this many values at once, which is most gaps between inserts.
const STRIDE: usize = 64;

/// A list of up to `i32::MAX` values that is never empty.
pub struct CountedList {
    values: LongList<i32>,
    tree: Tree,
    /// How many inserts are in the tree, and how many it holds at the next merge.
    inserts: usize,
    most_inserts: usize,
}

impl CountedList {
    /// Takes over `values`, which must not be empty.
    pub fn new(values: Vec<i32>) -> Self {
        let mut list =
            Self { values: values.into(), tree: Tree::default(), inserts: 0, most_inserts: 0 };
        list.begin_batch();
        list
    }

    /// The value at `position`.
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, position: usize) -> i32 {
        self.values[self.tree.index_of(simd, position)]
    }

    /// Inserts a copy of the value at `source` just after `position`, and returns the value at
    /// `position`.
    #[inline(always)]
    pub fn copy_after<S: Simd>(&mut self, simd: S, source: usize, position: usize) -> i32 {
        if self.inserts >= self.most_inserts {
            self.merge(simd);
        }
        let values = self.values.as_slice();
        let (index, is_full) = self.tree.copy_after(simd, source, position, |guess| {
            for line in 0..LINES_GUESSED {
                prefetch(values, (guess + line * LINE).wrapping_sub(LINES_GUESSED / 2 * LINE));
            }
        });
        self.inserts += 1;
        if is_full && self.inserts >= values.len() / MOST_VALUES_PER_INSERT {
            self.most_inserts = 0;
        }
        values[index]
    }

    fn begin_batch(&mut self) {
        self.inserts = 0;
        self.most_inserts = (self.values.len() / VALUES_PER_INSERT).max(FEWEST_MERGED);
        self.tree.reset(self.values.len());
    }

    /// Moves the inserts into the vector, from the back.
    #[inline(never)]
    fn merge<S: Simd>(&mut self, simd: S) {
        simd.vectorize(
            #[inline(always)]
            || {
                self.tree.fetch_values(&self.values);
                let mut end = self.values.len();
                let mut shift = self.inserts;
                self.values.extend(std::iter::repeat_n(0, shift));
                let values = self.values.as_mut_slice();
                for leaf in self.tree.leaves_in_order().rev() {
                    for (before, value) in leaf.inserts().rev() {
                        move_up(values, before, end, shift);
                        (end, shift) = (before, shift - 1);
                        values[before + shift] = value;
                    }
                }
            },
        );
        self.begin_batch();
    }
}

/// Moves `values[start..end]` up by `shift`. It may overwrite all of the gap that this opens.
#[inline(always)]
fn move_up(values: &mut [i32], start: usize, mut end: usize, shift: usize) {
    if end > start && (shift < STRIDE || start < STRIDE) {
        return values.copy_within(start..end, start + shift);
    }
    while end > start {
        end -= STRIDE;
        let (from, to) = values[end..].split_at_mut(shift);
        to[..STRIDE].copy_from_slice(&from[..STRIDE]);
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use fearless_simd::dispatch;

    use super::*;
    use crate::kernels::simd::{level, on_every_level};

    #[test]
    fn agrees_with_a_vector_wherever_the_inserts_fall() {
        on_every_level(|| {
            for seed in 0..19 {
                let mut rng = Rng::with_seed(seed);
                let mut plain: Vec<i32> = (0..rng.i32(1..=1 << seed)).collect();
                let mut list = CountedList::new(plain.clone());
                let spot = rng.usize(..plain.len());
                let reach = 1 << rng.u32(..20);
                for _ in 0..rng.usize(..4 * FEWEST_MERGED) {
                    let [source, position] =
                        [(); 2].map(|()| (spot + rng.usize(..reach)) % plain.len());
                    let found = dispatch!(level(), simd => list.copy_after(simd, source, position));
                    assert_eq!(found, plain[position], "seed {seed}");
                    plain.insert(position + 1, plain[source]);
                }
                let all = (0..plain.len()).map(|at| dispatch!(level(), simd => list.get(simd, at)));
                assert!(all.eq(plain), "seed {seed}");
            }
        });
    }
}
