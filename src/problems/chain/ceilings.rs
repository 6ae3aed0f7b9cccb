//! Part 2: each value's ceiling among the values before it.
//!
//! In sorted order, a value's ceiling is the next value that came earlier in the chain, which one
//! pass with a stack finds for all. After the first pass every value is its own ceiling.
//!
//! A stack in memory makes each value wait for the one before. So its top is a mask over the latest
//! values, which one vector comparison pops, and only what outlasts that window is stored.

use fearless_simd::{dispatch, i32x16, prelude::*};

use super::first_pass::Chain;
use crate::kernels::memory::LongList;
use crate::kernels::ranks::{Ranked, ranked};
use crate::kernels::simd::{self, load};

const WINDOW: usize = 16;
const CHUNK: usize = 1024;

impl Chain {
    /// The exact sum of the ceilings of the first `x` values.
    pub fn sum_of_ceilings(&self, x: u64) -> i128 {
        // Greatest first, so that the stack holds the ever earlier values at or above the next.
        let order = ranked(self.first(x), |&value| (value ^ i32::MAX) as u32);
        let sum = dispatch!(simd::level(), simd => sum_of_nearest_earlier(simd, &order));
        i128::from(sum) + self.sum_after_first_pass(x)
    }

    /// The ceiling of the value of step `step`, in linear time.
    pub fn ceiling(&self, step: u64) -> Option<i32> {
        let value = self.value(step);
        self.first(step).iter().copied().filter(|&earlier| earlier >= value).min()
    }
}

/// The sum, over `order`, of the nearest value before each that has an earlier step.
#[inline(always)]
fn sum_of_nearest_earlier<S: Simd>(simd: S, order: &[Ranked]) -> i64 {
    // Steps and values. The floor is never popped, and adds nothing.
    let mut stack = LongList::from(vec![(i32::MIN, 0)]);
    let mut height = 1;
    let mut steps = [0; WINDOW + CHUNK];
    let mut values = [0; WINDOW + CHUNK];
    let mut on_stack = 0u64;
    let mut sum = 0;
    for chunk in order.chunks(CHUNK) {
        let missing = (height + chunk.len()).saturating_sub(stack.len());
        stack.extend(std::iter::repeat_n((0, 0), missing));
        for ((step, value), pair) in
            steps[WINDOW..].iter_mut().zip(&mut values[WINDOW..]).zip(chunk)
        {
            (*step, *value) = (pair.index() as i32 ^ i32::MIN, pair.key() as i32 ^ i32::MAX);
        }
        for at in 0..chunk.len() {
            let step = steps[at + WINDOW];
            on_stack &= load::<S, i32x16<S>>(simd, &steps, at).simd_lt(step).to_bitmask();
            if let Some(nearest) = on_stack.checked_ilog2() {
                sum += i64::from(values[at + nearest as usize]);
            } else {
                while stack[height - 1].0 > step {
                    height -= 1;
                }
                sum += i64::from(stack[height - 1].1);
            }
            stack[height] = (steps[at], values[at]);
            height += on_stack as usize & 1;
            on_stack = on_stack >> 1 | 1 << (WINDOW - 1);
        }
        steps.copy_within(CHUNK.., 0);
        values.copy_within(CHUNK.., 0);
    }
    sum
}
