//! A list that a chain can walk, whether it is in memory or not.

use std::convert::Infallible;

/// A list whose values are got one at a time.
pub trait Lookup {
    type Error;

    fn length(&self) -> usize;

    fn value_at(&mut self, index: usize) -> Result<i32, Self::Error>;
}

impl Lookup for &[i32] {
    type Error = Infallible;

    fn length(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn value_at(&mut self, index: usize) -> Result<i32, Infallible> {
        Ok(self[index])
    }
}
