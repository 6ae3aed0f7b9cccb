//! Part 2: each value's ceiling among the values before it.
//!
//! In sorted order, a value's ceiling is the next value that came earlier in the chain, which one
//! pass with a stack finds for all. After the first pass every value is its own ceiling.

use super::Chain;
use crate::kernels::sort::sort;

impl Chain {
    /// The exact sum of the ceilings of the first `x` values.
    pub fn sum_of_ceilings(&self, x: u64) -> i128 {
        // Of equal values the earlier sorts last, and so counts as a ceiling.
        let key = |(&value, step): (&i32, u32)| i64::from(value) << 32 | i64::from(!step);
        let mut keys: Vec<i64> = self.first(x).iter().zip(0..).map(key).collect();
        sort(&mut keys);

        // The stack of values that still lack a ceiling reuses the keys that have been read.
        let (mut sum, mut waiting) = (0i128, 0);
        for at in 0..keys.len() {
            let (key, were_waiting) = (keys[at], waiting);
            while waiting > 0 && (keys[waiting - 1] as u32) < key as u32 {
                waiting -= 1;
            }
            sum += i128::from((key >> 32) * (were_waiting - waiting) as i64);
            keys[waiting] = key;
            waiting += 1;
        }
        sum + self.sum_after_first_pass(x)
    }

    /// The ceiling of the value of step `step`, in linear time.
    pub fn ceiling(&self, step: u64) -> Option<i32> {
        let value = self.value(step);
        self.first(step).iter().copied().filter(|&earlier| earlier >= value).min()
    }
}
