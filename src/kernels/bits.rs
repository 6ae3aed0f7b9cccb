//! A set of small integers, one bit each.

use super::simd::{inlined, prefetch};

/// A set of integers below a capacity.
#[derive(Clone, Debug, Default)]
pub struct Bits {
    words: Vec<u64>,
}

impl Bits {
    /// An empty set with room for `0..capacity`.
    pub fn new(capacity: usize) -> Self {
        Self { words: vec![0; capacity.div_ceil(64)] }
    }

    /// Makes room for `0..capacity`, which is no less than before.
    pub fn grow(&mut self, capacity: usize) {
        self.words.resize(capacity.div_ceil(64), 0);
    }

    /// There is room for the integers below this.
    pub fn capacity(&self) -> u64 {
        self.words.len() as u64 * 64
    }

    #[cfg(feature = "cli")]
    pub fn contains(&self, item: usize) -> bool {
        self.words[item / 64] >> (item % 64) & 1 != 0
    }

    /// Adds `item`, and says whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, item: usize) -> bool {
        let word = &mut self.words[item / 64];
        let bit = 1 << (item % 64);
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }

    /// Adds `items`, and says whether all were new. If any is past the capacity, none is added.
    #[inline(always)]
    pub fn insert_all(&mut self, items: &[u32]) -> Option<bool> {
        const GROUP: usize = 8;
        const GROUPS_AHEAD: usize = 6;
        let highest = items.iter().copied().fold(0, u32::max);
        let words = self.words.get_mut(..=highest as usize / 64)?;
        let mut old = 0;
        let mut insert = inlined!(|words: &mut [u64], item: u32| {
            // SAFETY: no item is above the highest, whose word is the last of `words`.
            let word = unsafe { words.get_unchecked_mut(item as usize / 64) };
            old |= *word >> (item % 64);
            *word |= 1 << (item % 64);
        });
        let groups = items.as_chunks::<GROUP>().0;
        let later_groups = groups.get(GROUPS_AHEAD..).unwrap_or_default();
        for (group, later) in groups.iter().zip(later_groups) {
            for (&item, &later) in group.iter().zip(later) {
                prefetch(words, later as usize / 64);
                insert(words, item);
            }
        }
        items[later_groups.len() * GROUP..].iter().for_each(|&item| insert(words, item));
        Some(old & 1 == 0)
    }
}
