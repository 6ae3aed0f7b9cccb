//! The chain sums of COMP 2402, assignment 3.
//!
//! A chain starts at index 0 of a list, and each value, floor-modulo the list's length, is the
//! next index. It must come back to an index within one pass, and repeats from there, so no part
//! but the third, which changes the list, takes longer for a larger X.
//!
//! Each function takes its list borrowed or owned. An owned list is freed as soon as it can be.

mod ceilings;
mod first_pass;
mod growing;
mod kept;
mod lookup;
mod multiples;
mod stretches;
#[cfg(test)]
mod tests;
mod walk;

use std::borrow::Cow;

pub use first_pass::MODULUS;
pub(crate) use first_pass::{Chain, index_of, reduced};
pub(crate) use growing::{Growth, grow, grow_in_place_of};
pub use growing::{ListTooLong, part3};
pub(crate) use lookup::Lookup;
pub(crate) use multiples::NO_MULTIPLE;

/// The sum of the first `x` values of the chain. O(min(n, x)) steps. A long chain is followed on
/// several [threads](crate::set_max_threads).
///
/// ```
/// assert_eq!(algofilters::problems::chain::part1(&[5, 4, 8, 10, 2, 7], 3), 16);
/// ```
pub fn part1<'a>(list: impl Into<Cow<'a, [i32]>>, x: u64) -> u32 {
    reduced(chain_of(list, x).sum(x))
}

/// The sum, over the first `x` values of the chain, of the least earlier value that is at least as
/// great. O(m log m), for m = min(n, x). A long chain may use several
/// [threads](crate::set_max_threads).
///
/// ```
/// assert_eq!(algofilters::problems::chain::part2(&[5, 4, 8, 10, 2, 1], 3), 10);
/// ```
pub fn part2<'a>(list: impl Into<Cow<'a, [i32]>>, x: u64) -> u32 {
    reduced(chain_of(list, x).sum_of_ceilings(x))
}

/// The sum, over the first `x` steps of the chain, of the least multiple of 5 kept so far. After
/// that is added, a multiple of 24 removes it, and then a multiple of 5 is kept. O(m log m), for
/// m = min(n, x). A long chain may use several [threads](crate::set_max_threads).
///
/// ```
/// assert_eq!(algofilters::problems::chain::part4(&[10, 20, 5, 3, 2, 24], 5), 35);
/// ```
pub fn part4<'a>(list: impl Into<Cow<'a, [i32]>>, x: u64) -> u32 {
    reduced(chain_of(list, x).sum_of_least_multiples(x))
}

pub(crate) fn chain_of<'a>(list: impl Into<Cow<'a, [i32]>>, x: u64) -> Chain {
    Chain::new(&list.into(), x)
}
