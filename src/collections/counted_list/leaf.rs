//! A stretch of the list: a run of the vector, and the inserts among its values.

use std::hint::select_unpredictable;

use fearless_simd::{i16x32, i32x16, prelude::*};

use super::slots::{LINE, last_up_to, slots_kept};
use crate::kernels::simd::{load, prefetch, store};

/// Slot 0 stands for the run, and a leaf that fills the last slot is split.
const SLOTS: usize = 64;
const UNUSED: i16 = i16::MAX;
/// The most values in a run, so that every offset is below [`UNUSED`].
pub const LONGEST_RUN: usize = UNUSED as usize - 2 * SLOTS;

#[repr(align(64))]
pub struct Leaf {
    /// Where the inserts are in the stretch, ascending from the −1 of slot 0.
    offsets: [i16; SLOTS],
    /// The indices of the values that they copy. Slot 0 has the run's first index.
    sources: [i32; SLOTS],
}

impl Leaf {
    /// A run from `first` on, with no inserts.
    pub fn new(first: i32) -> Self {
        let mut leaf = Self { offsets: [UNUSED; SLOTS], sources: [0; SLOTS] };
        (leaf.offsets[0], leaf.sources[0]) = (-1, first);
        leaf
    }

    /// The index at which the run starts.
    pub fn first(&self) -> i32 {
        self.sources[0]
    }

    /// How many inserts there are.
    #[inline(always)]
    pub fn len(&self) -> usize {
        usize::from(self.offsets.iter().map(|&offset| u16::from(offset != UNUSED)).sum::<u16>()) - 1
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.offsets[SLOTS - 1] != UNUSED
    }

    /// The index of the value at `offset`, and how many inserts there are up to it.
    #[inline(always)]
    pub fn find<S: Simd>(&self, simd: S, offset: i32) -> (i32, usize) {
        let slot = last_up_to::<S, S::i16s>(simd, &self.offsets, offset as i16);
        let in_run = self.first() + offset - slot as i32;
        let is_insert = i32::from(self.offsets[slot]) == offset;
        (select_unpredictable(is_insert, self.sources[slot], in_run), slot)
    }

    #[inline(always)]
    pub fn prefetch(&self) {
        (LINE..SLOTS).step_by(LINE).for_each(|at| prefetch(&self.sources, at));
    }

    /// Inserts just after `offset`, up to which there are `earlier` inserts.
    #[inline(always)]
    pub fn insert<S: Simd>(&mut self, simd: S, offset: i32, earlier: usize, source: i32) {
        let mut below = i16x32::splat(simd, 0);
        for at in (0..SLOTS).step_by(32) {
            let offsets: i16x32<S> = load(simd, &self.offsets, at);
            let moved = below.slide::<31>(offsets).max(offset as i16).saturating_add(1);
            store(offsets.simd_gt(offset as i16).select(moved, offsets), &mut self.offsets, at);
            below = offsets;
        }
        let mut below = i32x16::splat(simd, 0);
        for at in (0..SLOTS).step_by(16) {
            let sources: i32x16<S> = load(simd, &self.sources, at);
            let moves = i32x16::from_fn(simd, |lane| (at + lane) as i32).simd_gt(earlier as i32);
            store(moves.select(below.slide::<15>(sources), sources), &mut self.sources, at);
            below = sources;
        }
        self.sources[(earlier + 1) % SLOTS] = source;
    }

    /// Cuts a full leaf whose latest insert is in `slot`. Returns the back, and the offset of the cut.
    #[inline(always)]
    pub fn split(&mut self, slot: usize) -> (Self, i32) {
        let kept = slots_kept(SLOTS, slot);
        let cut = self.offsets[kept];
        let mut back = Self::new(self.first() + i32::from(cut) - (kept as i32 - 1));
        for (moved, offset) in back.offsets[1..].iter_mut().zip(&mut self.offsets[kept..]) {
            *moved = std::mem::replace(offset, UNUSED) - cut;
        }
        back.sources[1..=SLOTS - kept].copy_from_slice(&self.sources[kept..]);
        (back, cut.into())
    }

    /// Replaces the index of each insert with its value, after which only [`Leaf::inserts`] holds.
    #[inline(always)]
    pub fn fetch_values(&mut self, values: &[i32]) {
        let length = self.len();
        self.sources[1..=length].iter_mut().for_each(|source| *source = values[*source as usize]);
    }

    /// For each insert, the index that it comes before, and its source.
    #[inline(always)]
    pub fn inserts(&self) -> impl DoubleEndedIterator<Item = (usize, i32)> {
        (1..self.len() + 1).map(|slot| {
            let position = self.first() as usize + self.offsets[slot] as usize;
            (position + 1 - slot, self.sources[slot])
        })
    }
}
