//! Pearson's test: the least counterexample is one of O(n²) candidates.
//!
//! Pay one less than some coin greedily, stop after some smaller coin, and add one more of that.
//! The least counterexample's best payment has this form. Neighbouring candidates are paid with
//! nearly the same coins, so each search for a coin starts where the last one ended.

/// Dividing by each of so few coins is quicker than finding those that fit.
const FEW: usize = 6;

/// The least counterexample of ascending `coins`.
pub fn counterexample(coins: &[u32]) -> Option<u32> {
    let mut least = u32::MAX;
    // Each kind of coin that the greedy rule uses at least halves what is left.
    let mut hints = [0u16; 32];
    // A payment in ones alone is never better than the greedy one.
    for (top, &top_coin) in coins.iter().enumerate().skip(2) {
        // Every candidate from here on is at least this coin.
        if top_coin >= least {
            break;
        }
        // Stopping after the coin of 1 gives the top coin itself.
        let mut unpaid = top_coin - 1;
        let mut used = 0;
        let mut smaller = &coins[1..top];
        while let [rest @ .., coin] = smaller {
            if unpaid >= *coin {
                (used, unpaid) = (used + unpaid / coin, unpaid % coin);
            }
            let paid = top_coin - 1 - unpaid;
            smaller = rest;
            if paid + coin >= least {
                // Skip the coins that neither join the payment nor make a lesser candidate.
                let useful = unpaid.max(least - paid - 1);
                // They are often all but a few, so the search doubles from the low end.
                let reach = (0..)
                    .map(|power| 1 << power)
                    .find(|&reach| rest.get(reach).is_none_or(|&coin| coin > useful));
                let low = &rest[..reach.unwrap_or(0).min(rest.len())];
                smaller = &low[..low.partition_point(|&coin| coin <= useful)];
            } else if greedy_exceeds(coins, &mut hints, paid + coin, used + 1) {
                least = paid + coin;
            }
        }
    }
    (least < u32::MAX).then_some(least)
}

/// Whether the greedy rule takes over `limit` coins. `hints` holds the coins that it last used.
#[inline]
fn greedy_exceeds(coins: &[u32], hints: &mut [u16], mut amount: u32, limit: u32) -> bool {
    let mut used = 0;
    if coins.len() <= FEW {
        for coin in coins[1..].iter().rev() {
            (used, amount) = (used + amount / coin, amount % coin);
        }
        return used + amount > limit;
    }
    for hint in hints {
        let is_next = |at: usize| {
            coins[at] <= amount && coins.get(at + 1).is_none_or(|&above| above > amount)
        };
        let mut at = usize::from(*hint);
        if !is_next(at) {
            let nearby = [at.saturating_sub(1), (at + 1).min(coins.len() - 1)]
                .into_iter()
                .find(|&at| is_next(at));
            at = nearby.unwrap_or_else(|| coins.partition_point(|&coin| coin <= amount) - 1);
            *hint = at as u16;
        }
        let coin = coins[at];
        (used, amount) = (used + 1, amount - coin);
        if amount >= coin {
            (used, amount) = (used + amount / coin, amount % coin);
        }
        if amount == 0 || used >= limit {
            break;
        }
    }
    used + u32::from(amount > 0) > limit
}
