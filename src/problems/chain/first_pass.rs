//! A chain's values until it repeats, from which any number of steps can be summed.

use crate::kernels::simd::{inlined, vectorized};

/// Every sum is given floor-modulo this.
pub const MODULUS: u32 = 2402;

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
    pub(super) first_pass: Vec<i32>,
    /// Where in `first_pass` the chain goes on from its end. It means nothing for a chain that was
    /// cut short.
    pub(super) cycle_start: usize,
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

    pub(super) fn cycle(&self) -> &[i32] {
        &self.first_pass[self.cycle_start..]
    }

    /// The first `x` values, as far as the first pass goes.
    pub(super) fn first(&self, x: u64) -> &[i32] {
        &self.first_pass[..x.min(self.first_pass.len() as u64) as usize]
    }

    /// The whole laps of the cycle that follow the first pass within `x` steps, and the steps left.
    pub(super) fn later_laps(&self, x: u64) -> (u64, usize) {
        let later = x.saturating_sub(self.first_pass.len() as u64);
        let length = self.cycle().len() as u64;
        later.checked_div(length).map_or((0, 0), |laps| (laps, (later % length) as usize))
    }

    pub(super) fn sum_after_first_pass(&self, x: u64) -> i128 {
        let (laps, steps) = self.later_laps(x);
        let (front, back) = self.cycle().split_at(steps);
        total(front) * (i128::from(laps) + 1)
            + if laps > 0 { total(back) * i128::from(laps) } else { 0 }
    }
}

pub(super) fn total(values: &[i32]) -> i128 {
    let sum_of = |chunk: &[i32]| {
        vectorized(inlined!(|| chunk.iter().map(|&value| i64::from(value)).sum::<i64>()))
    };
    values.chunks(1 << 30).map(|chunk| i128::from(sum_of(chunk))).sum()
}
