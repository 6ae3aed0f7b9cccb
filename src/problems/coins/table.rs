//! The greedy rule against dynamic programming, amount by amount.
//!
//! The fewest coins for an amount are one more than the fewest for that amount less some coin. Up
//! to the first counterexample those are the greedy counts, so one table serves for both, and the
//! amounts of a block do not wait for each other. The table has the narrowest cells that its counts
//! fit in, which puts up to 64 amounts in a vector.

use std::ops::Add;

use fearless_simd::dispatch;

use crate::kernels::{progress, simd};

const BLOCK: usize = 8192;

/// The least counterexample of ascending `coins`.
pub fn counterexample(coins: &[u32]) -> Option<u32> {
    // Each coin is used less often than would make the next, and the greatest at most once.
    // The comparison adds one more.
    let most_coins: u32 = coins.windows(2).map(|pair| (pair[1] - 1) / pair[0]).sum::<u32>() + 2;
    dispatch!(simd::level(), _ => match most_coins {
        ..=0xff => search::<u8>(coins),
        0x100..=0xffff => search::<u16>(coins),
        _ => search::<u32>(coins),
    })
}

#[inline(always)]
fn search<T>(coins: &[u32]) -> Option<u32>
where
    T: Copy + Ord + From<u8> + TryFrom<usize> + Add<Output = T>,
{
    let limit = coins.iter().rev().take(2).sum::<u32>() as usize;
    let mut greedy = vec![T::from(0)];
    let mut best_rest = Vec::new();
    for start in (1..limit).step_by(BLOCK) {
        let end = limit.min(start + BLOCK);
        if start > 1 << 22 {
            progress::report("filling the table", start as u64, limit as u64);
        }
        extend_greedy(&mut greedy, coins, end);

        best_rest.clear();
        best_rest.extend_from_slice(&greedy[start - 1..end - 1]);
        for coin in coins[1..].iter().map(|&coin| coin as usize).take_while(|&coin| coin < end) {
            let from = start.max(coin);
            for (best, &rest) in best_rest[from - start..].iter_mut().zip(&greedy[from - coin..]) {
                *best = rest.min(*best);
            }
        }

        let mut fails =
            best_rest.iter().zip(&greedy[start..]).map(|(&best, &count)| best + T::from(1) < count);
        if fails.clone().fold(false, |any, fails| any | fails) {
            return fails.position(|fails| fails).map(|at| (start + at) as u32);
        }
    }
    None
}

/// Fills in the greedy counts of the amounts below `end`, a run with the same first coin at a time.
#[inline(always)]
fn extend_greedy<T: Copy + TryFrom<usize> + Add<Output = T>>(
    greedy: &mut Vec<T>,
    coins: &[u32],
    end: usize,
) {
    while greedy.len() < end {
        let amount = greedy.len();
        let usable = coins.partition_point(|&coin| coin as usize <= amount);
        let coin = coins[usable - 1] as usize;
        let next_coin = coins.get(usable).map_or(end, |&next| next as usize);
        let paid = amount / coin * coin;
        let Ok(count) = T::try_from(amount / coin) else {
            unreachable!("the cells fit every count")
        };
        greedy.extend_from_within(amount - paid..amount.min(end.min(next_coin) - paid));
        greedy[amount..].iter_mut().for_each(|rest| *rest = *rest + count);
    }
}
