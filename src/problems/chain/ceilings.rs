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
use crate::kernels::ranks::{Ranked, each_run};
use crate::kernels::simd::{self, load};

const WINDOW: usize = 16;
const CHUNK: usize = 1024;

impl Chain {
    /// The exact sum of the ceilings of the first `x` values.
    pub fn sum_of_ceilings(&self, x: u64) -> i128 {
        let mut stack = Stack::new();
        // Greatest first, so that the stack holds the ever earlier values at or above the next.
        each_run(
            self.first(x),
            |&value| (value ^ i32::MAX) as u32,
            |run| {
                dispatch!(simd::level(), simd => for chunk in run.chunks(CHUNK) {
                    stack.take(simd, chunk);
                });
            },
        );
        i128::from(stack.sum) + self.sum_after_first_pass(x)
    }

    /// The ceiling of the value of step `step`, in linear time.
    pub fn ceiling(&self, step: u64) -> Option<i32> {
        let value = self.value(step);
        self.first(step).iter().copied().filter(|&earlier| earlier >= value).min()
    }
}

/// A value of the chain, and its step with the top bit flipped.
#[derive(Clone, Copy, Default)]
struct Entry {
    step: i32,
    value: i32,
}

/// Adds up, for each value that it takes, the nearest one before it that has an earlier step.
struct Stack {
    /// The floor is never popped, and adds nothing.
    stored: LongList<Entry>,
    height: usize,
    /// The window, and then the chunk that is being taken.
    steps: [i32; WINDOW + CHUNK],
    values: [i32; WINDOW + CHUNK],
    /// Which values of the window are on the stack.
    on_stack: u64,
    sum: i64,
}

impl Stack {
    fn new() -> Self {
        Self {
            stored: vec![Entry { step: i32::MIN, value: 0 }].into(),
            height: 1,
            steps: [0; WINDOW + CHUNK],
            values: [0; WINDOW + CHUNK],
            on_stack: 0,
            sum: 0,
        }
    }

    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S, chunk: &[Ranked]) {
        let Self {
            ref mut stored,
            ref mut steps,
            ref mut values,
            mut height,
            mut on_stack,
            mut sum,
        } = *self;
        let missing = (height + chunk.len()).saturating_sub(stored.len());
        stored.extend(std::iter::repeat_n(Entry::default(), missing));
        let stored = &mut stored[..];
        for (at, pair) in (WINDOW..WINDOW + CHUNK).zip(chunk) {
            steps[at] = pair.index() as i32 ^ i32::MIN;
            values[at] = pair.key() as i32 ^ i32::MAX;
        }
        for at in 0..chunk.len().min(CHUNK) {
            let step = steps[at + WINDOW];
            on_stack &= load::<S, i32x16<S>>(simd, steps, at).simd_lt(step).to_bitmask();
            if let Some(nearest) = on_stack.checked_ilog2() {
                sum += i64::from(values[at + nearest as usize]);
            } else {
                while stored[height - 1].step > step {
                    height -= 1;
                }
                sum += i64::from(stored[height - 1].value);
            }
            stored[height] = Entry { step: steps[at], value: values[at] };
            height += on_stack as usize & 1;
            on_stack = on_stack >> 1 | 1 << (WINDOW - 1);
        }
        steps.copy_within(chunk.len()..chunk.len() + WINDOW, 0);
        values.copy_within(chunk.len()..chunk.len() + WINDOW, 0);
        self.height = height;
        self.on_stack = on_stack;
        self.sum = sum;
    }
}
