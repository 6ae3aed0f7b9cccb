//! A set of small integers, one bit each.

use super::simd::prefetch;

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

    /// Bit `i % 64` of word `i / 64` stands for `i`.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// Adds `item`, and says whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, item: usize) -> bool {
        let (word, bit) = (&mut self.words[item / 64], 1 << (item % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }

    /// Starts to fetch the bit of `item`.
    #[inline(always)]
    pub fn prefetch(&self, item: usize) {
        prefetch(&self.words, item / 64);
    }

    /// The least member in `from..to`.
    pub fn first_in(&self, from: usize, to: usize) -> Option<usize> {
        let mut at = from;
        while at < to {
            match self.words[at / 64] >> (at % 64) {
                0 => at = (at / 64 + 1) * 64,
                rest => return Some(at + rest.trailing_zeros() as usize).filter(|&at| at < to),
            }
        }
        None
    }
}
