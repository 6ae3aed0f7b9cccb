//! A named kind of input, and what one is made with.

use std::ops::RangeInclusive;

use super::case::Case;
use super::random::Random;

/// One kind of input.
pub struct Shape {
    pub name: &'static str,
    pub about: &'static str,
    /// Whether it breaks the assignment's promises.
    pub is_beyond: bool,
    /// The size of its tiny inputs, if others miss what it aims at.
    pub tiny_size: Option<usize>,
    pub make: fn(&mut Maker, usize) -> Case,
}

impl Shape {
    pub const fn new(
        name: &'static str,
        about: &'static str,
        make: fn(&mut Maker, usize) -> Case,
    ) -> Self {
        Self { name, about, is_beyond: false, tiny_size: None, make }
    }

    pub const fn tiny_at(self, size: usize) -> Self {
        Self { tiny_size: Some(size), ..self }
    }

    pub const fn beyond(self) -> Self {
        Self { is_beyond: true, ..self }
    }
}

/// What a shape is made with.
pub struct Maker {
    pub random: Random,
    /// Whether the assignment's promises may be broken.
    pub beyond: bool,
    /// The values that a list may hold.
    pub range: RangeInclusive<i64>,
    /// Whether a list's values must differ.
    pub distinct: bool,
}

impl Maker {
    pub fn new(seed: u64, beyond: bool) -> Self {
        Self {
            random: Random(seed),
            beyond,
            range: i32::MIN.into()..=i32::MAX.into(),
            distinct: false,
        }
    }

    /// Keeps a list's values within `range` too.
    pub fn narrow(&mut self, range: RangeInclusive<i64>) {
        self.range = *self.range.start().max(range.start())..=*self.range.end().min(range.end());
    }
}
