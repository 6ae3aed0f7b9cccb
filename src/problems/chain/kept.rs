//! The multiples that part 4 keeps.
//!
//! A new least value is a heap's worst case, and a falling chain has nothing else. So values that
//! keep falling go on a stack.

use crate::collections::BinaryHeap;

/// A multiset that gives its least value first.
#[derive(Clone, Default)]
pub struct Kept {
    falling: Vec<i32>,
    rest: BinaryHeap<i32>,
}

impl Kept {
    #[inline]
    pub fn least(&self) -> Option<i32> {
        self.falling.last().into_iter().chain(self.rest.peek()).min().copied()
    }

    #[inline]
    pub fn add(&mut self, value: i32) {
        match self.falling.last() {
            Some(&last) if last < value => self.rest.add(value),
            _ => self.falling.push(value),
        }
    }

    #[inline]
    pub fn remove_least(&mut self) {
        let least = self.least();
        if self.falling.pop_if(|last| Some(*last) == least).is_none() {
            self.rest.remove();
        }
    }

    /// The values, in no order.
    pub fn into_vec(self) -> Vec<i32> {
        let mut values = self.rest.into_vec();
        values.extend(self.falling);
        values
    }
}
