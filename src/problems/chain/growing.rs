//! Part 3: a chain through a list that grows at every step.
//!
//! The list never repeats, so all X steps are taken. Each costs one wait on memory, for the value
//! that gives the next index. The list copies the mirrored values later, many at once.

use std::borrow::Cow;
use std::convert::Infallible;

use fearless_simd::{Simd, dispatch};

use super::first_pass::reduced;
use super::lookup::Lookup;
use crate::collections::{CountedList, Inserts};
use crate::kernels::{progress, simd};

/// The list would grow past `i32::MAX` values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the list would grow past the limit of 2147483647 values; expected X of at most {most_steps}"
)]
pub struct ListTooLong {
    /// The greatest X for this list.
    pub most_steps: u64,
}

/// One step of the chain.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Growth {
    pub index: usize,
    pub value: i32,
    pub inserted: i32,
    /// The length of the list before the insert.
    pub length: usize,
    /// The sum with this step.
    pub sum: i64,
}

/// The sum of the first `x` values of the chain, where the step at index i of a list of length n
/// also inserts the value at n − 1 − i at index (i + 1) mod n. O(x log(n + x)), and one
/// pass over an index that is some hundred times smaller than the list.
///
/// ```
/// assert_eq!(algofilters::problems::chain::part3(&[8, 4, 7, 10, 2, 9], 3), Ok(26));
/// ```
pub fn part3<'a>(list: impl Into<Cow<'a, [i32]>>, x: u64) -> Result<u32, ListTooLong> {
    grow(list.into(), x, |_| false, |_| {})
}

/// [`part3`], telling `observe` of the steps, counted from 0, that are observed.
pub(crate) fn grow(
    list: Cow<[i32]>,
    x: u64,
    is_observed: impl Fn(u64) -> bool,
    observe: impl FnMut(Growth),
) -> Result<u32, ListTooLong> {
    let length = list.len();
    if length == 0 || x == 0 {
        return Ok(0);
    }
    check_room(length, x)?;
    let list = &mut CountedList::new(list.into_owned());
    let Ok(sum) =
        dispatch!(simd::level(), simd => walk(simd, list, length, x, is_observed, observe));
    Ok(sum)
}

/// [`part3`] for few steps, which leaves `list` as it is and gets only the values that it adds.
pub(crate) fn grow_in_place_of<L: Lookup>(
    list: &mut L,
    x: u64,
) -> Result<Result<u32, ListTooLong>, L::Error> {
    let length = list.length();
    if length == 0 || x == 0 {
        return Ok(Ok(0));
    }
    if let Err(error) = check_room(length, x) {
        return Ok(Err(error));
    }
    let mut inserts = Inserts::default();
    inserts.reset(length);
    let list = &mut Overlay { list, inserts };
    dispatch!(simd::level(), simd => walk(simd, list, length, x, |_| false, |_| {})).map(Ok)
}

fn check_room(length: usize, x: u64) -> Result<(), ListTooLong> {
    let most_steps = (i32::MAX as u64).saturating_sub(length as u64);
    if x > most_steps { Err(ListTooLong { most_steps }) } else { Ok(()) }
}

/// What the walk needs of a list. The methods are those of [`CountedList`].
trait Growing {
    type Error;

    fn get<S: Simd>(&mut self, simd: S, position: usize) -> Result<i32, Self::Error>;

    fn copy_after<S: Simd>(
        &mut self,
        simd: S,
        source: usize,
        position: usize,
    ) -> Result<i32, Self::Error>;
}

impl Growing for CountedList {
    type Error = Infallible;

    #[inline(always)]
    fn get<S: Simd>(&mut self, simd: S, position: usize) -> Result<i32, Infallible> {
        Ok(CountedList::get(self, simd, position))
    }

    #[inline(always)]
    fn copy_after<S: Simd>(
        &mut self,
        simd: S,
        source: usize,
        position: usize,
    ) -> Result<i32, Infallible> {
        Ok(CountedList::copy_after(self, simd, source, position))
    }
}

/// A list that stays as it is, and the inserts that would have been made in it.
struct Overlay<'a, L> {
    list: &'a mut L,
    inserts: Inserts,
}

impl<L: Lookup> Growing for Overlay<'_, L> {
    type Error = L::Error;

    #[inline(always)]
    fn get<S: Simd>(&mut self, simd: S, position: usize) -> Result<i32, L::Error> {
        self.list.value_at(self.inserts.index_of(simd, position))
    }

    #[inline(always)]
    fn copy_after<S: Simd>(
        &mut self,
        simd: S,
        source: usize,
        position: usize,
    ) -> Result<i32, L::Error> {
        let (index, _) = self.inserts.copy_after(simd, source, position, |_| {});
        self.list.value_at(index)
    }
}

#[inline(always)]
fn walk<S: Simd, L: Growing>(
    simd: S,
    list: &mut L,
    first_length: usize,
    steps: u64,
    is_observed: impl Fn(u64) -> bool,
    mut observe: impl FnMut(Growth),
) -> Result<u32, L::Error> {
    // Nothing is ever inserted at the end.
    let last = list.get(simd, first_length - 1)?;
    let mut index = 0;
    let mut sum = 0;
    for (step, length) in (0..steps).zip(first_length..) {
        // From the last index, the first value goes in at the front, which is also just after it.
        let value = if index == length - 1 {
            list.copy_after(simd, 0, 0)?;
            last
        } else {
            list.copy_after(simd, length - 1 - index, index)?
        };
        sum += i64::from(value);
        if is_observed(step) {
            let inserted = list.get(simd, (index + 1) % length)?;
            observe(Growth { index, value, inserted, length, sum });
        }
        index = floor_mod(value, length + 1);
        if (step + 1) % (1 << 20) == 0 {
            progress::report("walking", step, steps);
        }
    }
    Ok(reduced(sum.into()))
}

/// Divides by multiplying, so that the slow division need not wait for `value`.
#[inline(always)]
fn floor_mod(value: i32, divisor: usize) -> usize {
    let reciprocal = u64::MAX / divisor as u64 + 1;
    // The fraction of value / divisor. Rounding is within 2³¹ either way, and must not be down.
    let fraction = reciprocal.wrapping_mul(value as u64).wrapping_add(1 << 31);
    ((u128::from(fraction) * divisor as u128) >> 64) as usize
}

#[cfg(test)]
mod tests {
    use super::floor_mod;

    #[test]
    fn the_remainder_is_exact_at_every_edge() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100_000 {
            let near_power = (1i64 << rng.u32(..32)) + rng.i64(-2..=2);
            let divisor =
                if rng.bool() { near_power } else { rng.i64(0..1 << 31) >> rng.u32(..31) };
            let divisor = divisor.clamp(2, i32::MAX.into()) as i32;
            for value in [i32::MIN, i32::MAX, 0, rng.i32(..)] {
                let multiple = value / divisor * divisor;
                for value in [value, multiple, multiple.wrapping_sub(1), multiple.wrapping_add(1)] {
                    let expected = value.rem_euclid(divisor) as usize;
                    assert_eq!(floor_mod(value, divisor as usize), expected, "{value} {divisor}");
                }
            }
        }
    }
}
