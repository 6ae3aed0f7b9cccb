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
        let order = ranked(self.first(x), |&value| (value ^ i32::MAX) as u32);
        // Steps and values. Popping a few at once, without a branch, is mostly enough. The stack's
        // floor is never popped, and adds nothing.
        const AT_ONCE: usize = 4;
        let (mut stack, mut height, mut sum) = (vec![(0u32, 0i32); AT_ONCE], AT_ONCE, 0i64);
        for pair in order {
            let (step, mut popped) = (pair.index() as u32, AT_ONCE);
            while popped == AT_ONCE {
                popped = stack[height - AT_ONCE..height]
                    .iter()
                    .filter(|&&(other, _)| other > step)
                    .count();
                height -= popped;
            }
            sum += i64::from(stack[height - 1].1);
            if height == stack.len() {
                stack.push((0, 0));
            }
            stack[height] = (step, pair.key() as i32 ^ i32::MAX);
            height += 1;
        }
        i128::from(sum) + self.sum_after_first_pass(x)
    }

    /// The ceiling of the value of step `step`, in linear time.
    pub fn ceiling(&self, step: u64) -> Option<i32> {
        let value = self.value(step);
        self.first(step).iter().copied().filter(|&earlier| earlier >= value).min()
    }
}
