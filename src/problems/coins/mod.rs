//! Exercise 2 of COMP 251, assignment 2: the least amount for which greedy change is not the best.

mod pearson;
mod table;

use std::borrow::Cow;

/// The most coins in a system.
pub const MOST_COINS: usize = 1000;
/// The greatest coin that [`CoinSystem::counterexample_by_table`] takes.
pub const GREATEST_TABLE_COIN: u32 = 100_000_000;

/// Why some values are not a coin system, or not one that a method takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {}", self.expected())]
#[non_exhaustive]
pub enum CoinError {
    /// There are fewer than 2 coins or more than [`MOST_COINS`].
    Count,
    /// A coin is 0 or less.
    NotPositive,
    /// A coin is repeated or out of order.
    Order,
    /// No coin is 1.
    NoOne,
    /// A coin is above [`GREATEST_TABLE_COIN`].
    TooGreatForTable,
}

impl CoinError {
    /// The few of `coins` that show this error.
    pub(crate) fn among(self, coins: &[i32]) -> &[i32] {
        let is_descending = coins.first() > coins.last();
        let is_out_of_order =
            |pair: &&[i32]| pair[0] == pair[1] || (pair[0] > pair[1]) != is_descending;
        let found = match self {
            Self::NotPositive => coins.chunks(1).find(|coin| coin[0] < 1),
            Self::Order => coins.windows(2).find(is_out_of_order),
            Self::TooGreatForTable => coins.chunks(1).max(),
            Self::Count | Self::NoOne => None,
        };
        found.unwrap_or(coins)
    }

    /// What would have been right.
    pub(crate) fn expected(self) -> &'static str {
        match self {
            Self::Count => "2 to 1000 coins",
            Self::NotPositive => "a positive coin",
            Self::Order => {
                "distinct coins in order, ascending from a coin of 1 or descending to it"
            }
            Self::NoOne => "a coin of 1, first if the coins ascend and last if they descend",
            Self::TooGreatForTable => "coins of at most 100000000 for dynamic programming",
        }
    }
}

/// Distinct coins that include 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CoinSystem<'a> {
    ascending: Cow<'a, [u32]>,
}

/// The least amount for which the greedy rule takes more coins than are needed, or `None` where the
/// assignment returns −1.
///
/// ```
/// use algofilters::problems::coins::change;
///
/// assert_eq!(change(&[1, 5, 8]), Ok(Some(10)));
/// assert_eq!(change(&[1, 2, 4, 8]), Ok(None));
/// ```
#[doc(alias = "canonical_coin_system", alias = "is_canonical")]
pub fn change(denominations: &[i32]) -> Result<Option<u32>, CoinError> {
    Ok(CoinSystem::new(denominations)?.counterexample())
}

impl<'a> CoinSystem<'a> {
    /// Takes 2 to [`MOST_COINS`] coins, ascending from 1 or descending to 1.
    #[inline(always)]
    pub fn new(coins: &'a [i32]) -> Result<Self, CoinError> {
        let mut ascending = Cow::Borrowed(bytemuck::cast_slice::<i32, u32>(coins));
        if coins.first() > coins.last() {
            ascending.to_mut().reverse();
        }
        match () {
            () if !(2..=MOST_COINS).contains(&coins.len()) => Err(CoinError::Count),
            () if coins.iter().any(|&coin| coin < 1) => Err(CoinError::NotPositive),
            () if !ascending.is_sorted_by(|a, b| a < b) => Err(CoinError::Order),
            () if ascending[0] != 1 => Err(CoinError::NoOne),
            () => Ok(Self { ascending }),
        }
    }

    /// The system whose [`coins`](Self::coins) these were.
    pub(crate) fn from_checked(ascending: &'a [i32]) -> Self {
        Self { ascending: Cow::Borrowed(bytemuck::cast_slice(ascending)) }
    }

    /// The coins, ascending.
    pub fn coins(&self) -> &[u32] {
        &self.ascending
    }

    /// The least counterexample, by Pearson's test: O(n³) at worst, whatever the coins' size.
    pub fn counterexample(&self) -> Option<u32> {
        pearson::counterexample(&self.ascending)
    }

    /// The same, as the assignment demands: the greedy rule against dynamic programming, for each
    /// amount below the sum of the two greatest coins. O(n × that sum).
    pub fn counterexample_by_table(&self) -> Result<Option<u32>, CoinError> {
        match self.ascending.last() > Some(&GREATEST_TABLE_COIN) {
            true => Err(CoinError::TooGreatForTable),
            false => Ok(table::counterexample(&self.ascending)),
        }
    }

    /// The greedy and a best way to pay the least counterexample, as coins and their counts. Below it the greedy rule is best, so the best
    /// payment is one coin and greedy change for the rest.
    pub(crate) fn payments(&self, counterexample: u32) -> [Vec<(u32, u32)>; 2] {
        let with_first = |first: u32| {
            let mut left = counterexample - first;
            let count_of = |&coin: &u32| {
                let count = left / coin;
                left %= coin;
                (coin, count + u32::from(coin == first))
            };
            self.ascending
                .iter()
                .rev()
                .map(count_of)
                .filter(|&(_, count)| count > 0)
                .collect::<Vec<_>>()
        };
        let payments = self
            .ascending
            .iter()
            .filter(|&&coin| coin <= counterexample)
            .map(|&coin| with_first(coin));
        let fewest =
            payments.min_by_key(|payment| payment.iter().map(|&(_, count)| count).sum::<u32>());
        [with_first(0), fewest.unwrap_or_default()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernels::simd::on_every_level;

    /// The least counterexample, with its greedy and its best number of coins.
    fn naive(coins: &[u32]) -> Option<(u32, [u32; 2])> {
        let mut fewest = vec![0];
        (1..2 * coins[coins.len() - 1]).find_map(|amount| {
            let usable = coins.iter().filter(|&&coin| coin <= amount);
            fewest.push(usable.map(|coin| fewest[(amount - coin) as usize] + 1).min().unwrap());
            let greedy = coins
                .iter()
                .rev()
                .fold((0, amount), |(used, left), coin| (used + left / coin, left % coin))
                .0;
            (greedy > fewest[amount as usize]).then(|| (amount, [greedy, fewest[amount as usize]]))
        })
    }

    #[test]
    fn both_methods_agree_with_trying_every_amount() {
        for seed in 0..3000 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut coins = vec![1];
            let length = rng.usize(2..12);
            let widest = if seed % 40 == 0 { 90_000 } else { [4, 4, 30, 400][rng.usize(..4)] };
            while coins.len() < length && coins[coins.len() - 1] < 3000 {
                let last = coins[coins.len() - 1];
                let earlier = coins[rng.usize(..coins.len())];
                coins.push(
                    [last + rng.i32(1..widest), last + earlier, last * rng.i32(2..4)]
                        [rng.usize(..3)],
                );
            }
            let system = CoinSystem::new(&coins).unwrap();
            let expected = naive(system.coins());
            let amount = expected.map(|(amount, _)| amount);
            assert_eq!(system.counterexample(), amount, "{coins:?}");
            on_every_level(|| {
                assert_eq!(system.counterexample_by_table(), Ok(amount), "{coins:?}")
            });
            if let Some((amount, counts)) = expected {
                let totals = |payment: Vec<(u32, u32)>| {
                    payment.iter().fold((0, 0), |(sum, used), (coin, count)| {
                        (sum + coin * count, used + count)
                    })
                };
                assert_eq!(
                    system.payments(amount).map(totals),
                    counts.map(|count| (amount, count))
                );
            }
        }
    }

    #[test]
    fn counterexamples_pass_31_bits() {
        assert_eq!(change(&[i32::MAX, i32::MAX - 1, 1]), Ok(Some(u32::MAX - 3)));
    }

    #[test]
    fn bad_systems_are_named() {
        assert_eq!(change(&[1]), Err(CoinError::Count));
        assert_eq!(change(&[-1, 1]), Err(CoinError::NotPositive));
        assert_eq!(change(&[1, 5, 5]), Err(CoinError::Order));
        assert_eq!(change(&[2, 5]), Err(CoinError::NoOne));
    }
}
