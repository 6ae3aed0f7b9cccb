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
        let word = &mut self.words[item / 64];
        let bit = 1 << (item % 64);
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }

    /// Adds what `item_of` makes of each source, up to the first that there is no room for. Returns
    /// whether all were new, and the sources that are left.
    #[inline(always)]
    pub fn insert_while_in_range<'a, T>(
        &mut self,
        sources: &'a [T],
        item_of: impl Fn(&T) -> u64,
    ) -> (bool, &'a [T]) {
        const LOOK_AHEAD: usize = 48;
        let words = &mut self.words[..];
        let mut old = 0;
        for (at, source) in sources.iter().enumerate() {
            if let Some(later) = sources.get(at + LOOK_AHEAD) {
                prefetch(words, (item_of(later) / 64) as usize);
            }
            let item = item_of(source);
            let Some(word) = usize::try_from(item / 64).ok().and_then(|at| words.get_mut(at))
            else {
                return (old == 0, &sources[at..]);
            };
            old |= *word & 1 << (item % 64);
            *word |= 1 << (item % 64);
        }
        (old == 0, &[])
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
