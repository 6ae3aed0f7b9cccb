//! The chain sums of COMP 2402, assignment 3.
//!
//! A chain starts at index 0 of a list, and each value, floor-modulo the list's length, is the
//! next index. It must come back to an index within one pass, and repeats from there, so no part
//! but the third, which changes the list, takes longer for a larger X.
//!
//! Each function takes its list borrowed or owned. An owned list saves a copy.

mod ceilings;
mod growing;
mod kept;
mod multiples;
#[cfg(test)]
mod tests;
mod walk;

use std::borrow::Cow;

pub(crate) use growing::{Growth, grow};
pub use growing::{ListTooLong, part3};
pub(crate) use multiples::NO_MULTIPLE;

/// Every sum is given floor-modulo this.
pub const MODULUS: u32 = 2402;

/// The sum of the first `x` values of the chain. O(min(n, x)).
///
/// ```
/// assert_eq!(algofilters::problems::chain::part1(&[5, 4, 8, 10, 2, 7], 3), 16);
/// ```
pub fn part1<'a>(list: impl Into<Cow<'a, [i32]>>, x: u64) -> u32 {
    reduced(Chain::new(list.into(), x).sum(x))
}

/// The sum, over the first `x` values of the chain, of the least earlier value that is at least as
/// great. O(m log m), for m = min(n, x).
///
/// ```
/// assert_eq!(algofilters::problems::chain::part2(&[5, 4, 8, 10, 2, 1], 3), 10);
/// ```
pub fn part2<'a>(list: impl Into<Cow<'a, [i32]>>, x: u64) -> u32 {
    reduced(Chain::new(list.into(), x).sum_of_ceilings(x))
}

/// The sum, over the first `x` steps of the chain, of the least multiple of 5 kept so far. After
/// that is added, a multiple of 24 removes it, and then a multiple of 5 is kept. O(m log m), for
/// m = min(n, x).
///
/// ```
/// assert_eq!(algofilters::problems::chain::part4(&[10, 20, 5, 3, 2, 24], 5), 35);
/// ```
pub fn part4<'a>(list: impl Into<Cow<'a, [i32]>>, x: u64) -> u32 {
    reduced(Chain::new(list.into(), x).sum_of_least_multiples(x))
}

pub(crate) fn reduced(sum: i128) -> u32 {
    sum.rem_euclid(MODULUS.into()) as u32
}

/// Java's `Math.floorMod(value, length)`.
#[inline(always)]
pub(crate) fn index_of(value: i32, length: usize) -> usize {
    match usize::try_from(value) {
        Ok(index) if index < length => index,
        _ if length <= i32::MAX as usize => value.rem_euclid(length as i32) as usize,
        _ => i64::from(value).rem_euclid(length as i64) as usize,
    }
}

/// The values of a chain, up to where it comes back to an index or is no longer needed.
pub(crate) struct Chain {
    first_pass: Vec<i32>,
    /// Where in `first_pass` the chain goes on from its end. It means nothing for a chain that was
    /// cut short.
    cycle_start: usize,
}

impl Chain {
    /// The value of step `step`, counting from 0.
    pub fn value(&self, step: u64) -> i32 {
        match step.checked_sub(self.first_pass.len() as u64) {
            None => self.first_pass[step as usize],
            Some(later) => self.cycle()[(later % self.cycle().len() as u64) as usize],
        }
    }

    /// The exact sum of the first `x` values.
    pub fn sum(&self, x: u64) -> i128 {
        total(self.first(x)) + self.sum_after_first_pass(x)
    }

    fn cycle(&self) -> &[i32] {
        &self.first_pass[self.cycle_start..]
    }

    /// The first `x` values, as far as the first pass goes.
    fn first(&self, x: u64) -> &[i32] {
        &self.first_pass[..x.min(self.first_pass.len() as u64) as usize]
    }

    /// The whole laps of the cycle that follow the first pass within `x` steps, and the steps left.
    fn later_laps(&self, x: u64) -> (u64, usize) {
        let (later, length) =
            (x.saturating_sub(self.first_pass.len() as u64), self.cycle().len() as u64);
        later.checked_div(length).map_or((0, 0), |laps| (laps, (later % length) as usize))
    }

    fn sum_after_first_pass(&self, x: u64) -> i128 {
        let (laps, steps) = self.later_laps(x);
        let (front, back) = self.cycle().split_at(steps);
        total(front) * (i128::from(laps) + 1)
            + if laps > 0 { total(back) * i128::from(laps) } else { 0 }
    }
}

fn total(values: &[i32]) -> i128 {
    let sum_of = |chunk: &[i32]| chunk.iter().map(|&value| i64::from(value)).sum::<i64>();
    values.chunks(1 << 30).map(|chunk| i128::from(sum_of(chunk))).sum()
}
