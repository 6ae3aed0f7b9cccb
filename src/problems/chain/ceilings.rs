//! Part 2: each value's ceiling among the values before it.
//!
//! In sorted order, a value's ceiling is the next value that came earlier in the chain, which one
//! pass with a stack finds for all. After the first pass every value is its own ceiling.

use super::Chain;
use crate::kernels::ranks::ranked;

impl Chain {
    /// The exact sum of the ceilings of the first `x` values.
    pub fn sum_of_ceilings(&self, x: u64) -> i128 {
        // Greatest first, so that the stack holds the ever earlier values at or above the next.
        let mut order = ranked(self.first(x), |&value| (value ^ i32::MAX) as u32);
        // The stack reuses the places that have been read.
        let (mut sum, mut stacked) = (0i64, 0);
        for at in 0..order.len() {
            let pair = order[at];
            while stacked > 0 && order[stacked - 1].index() > pair.index() {
                stacked -= 1;
            }
            if stacked > 0 {
                sum += i64::from(order[stacked - 1].key() as i32 ^ i32::MAX);
            }
            order[stacked] = pair;
            stacked += 1;
        }
        i128::from(sum) + self.sum_after_first_pass(x)
    }

    /// The ceiling of the value of step `step`, in linear time.
    pub fn ceiling(&self, step: u64) -> Option<i32> {
        let value = self.value(step);
        self.first(step).iter().copied().filter(|&earlier| earlier >= value).min()
    }
}
