//! Seeded randomness. It is our own so that one seed gives one input on every machine and with
//! every version of every dependency.

/// The SplitMix64 generator.
pub struct Random(pub u64);

impl Random {
    /// The generator for one test, which depends on nothing but these three.
    pub fn for_test(seed: u64, class: u64, index: u64) -> Self {
        Self(Self(Self(Self(seed).next() ^ class).next() ^ index).next())
    }

    /// A seed that cannot be guessed, and that any JSON reader holds exactly.
    pub fn fresh_seed() -> u64 {
        std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) >> 11
    }

    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// A number from `least` to `most`, or `least` if there is none.
    pub fn between(&mut self, least: i64, most: i64) -> i64 {
        let choices = (most - least).max(0) as u128 + 1;
        least + ((u128::from(self.next()) * choices) >> 64) as i64
    }

    /// An index into `length` items.
    pub fn index(&mut self, length: usize) -> usize {
        self.between(0, length as i64 - 1) as usize
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.index(times) == 0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.index(items.len())]
    }

    pub fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.index(last + 1)));
        items
    }

    /// `count` distinct values, ascending, spread from `least` to `most`, which must hold as many.
    pub fn ascending(&mut self, count: usize, least: i64, most: i64) -> Vec<i32> {
        let start =
            |index: usize| least + (index as u64 * (most - least + 1) as u64 / count as u64) as i64;
        (0..count).map(|index| self.between(start(index), start(index + 1) - 1) as i32).collect()
    }
}
