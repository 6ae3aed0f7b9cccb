//! The search tree of integers, and the arithmetic that it shares with `part5` and `part7`.

use super::search_tree::BinarySearchTree;

/// A sorted set of integers. They have 64 bits, so sums of the course's `int`s are exact.
pub type IntBst = BinarySearchTree<i64>;

/// A sum does not fit in 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a sum does not fit in 64 bits")]
pub struct SumOverflow;

/// Nothing is 0 modulo 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the modulus is 0")]
pub struct ZeroModulus;

impl IntBst {
    /// Adds the i-th least element of `other`, repeated as needed, to the i-th least of this set.
    /// Sums that collide count once. An empty `other` or an error changes nothing.
    ///
    /// It reads at most n elements of `other`, and takes O(n) when the sums are still ascending,
    /// as they are unless `other` repeats, and O(n log n) otherwise.
    ///
    /// ```
    /// use algofilters::collections::IntBst;
    ///
    /// let mut set = IntBst::from_iter([4, 6, 8, 10]);
    /// set.sum(&IntBst::from_iter([1, 2, 5]))?;
    /// assert_eq!(set.to_string(), "[5,8,11,13]");
    /// # Ok::<(), algofilters::collections::SumOverflow>(())
    /// ```
    pub fn sum(&mut self, other: &Self) -> Result<(), SumOverflow> {
        let addends: Vec<i64> = other.iter().copied().take(self.len()).collect();
        let addends = addends.iter().cycle().chain(std::iter::repeat(&0));
        let sums = self.iter().zip(addends).map(|(value, &addend)| value.checked_add(addend));
        // Collecting merges the ascending runs.
        *self = sums.collect::<Option<Self>>().ok_or(SumOverflow)?;
        Ok(())
    }

    /// How many elements are multiples of `y`, in O(n) and without recursion.
    ///
    /// ```
    /// use algofilters::collections::IntBst;
    ///
    /// assert_eq!(IntBst::from_iter([-6, 0, 4, 9]).num_descendants_mod(3), Ok(3));
    /// ```
    pub fn num_descendants_mod(&self, y: i64) -> Result<usize, ZeroModulus> {
        let divisor = Divisor::new(y)?;
        Ok(self.iter().filter(|&&value| divisor.divides(value)).count())
    }
}

/// Tests divisibility with one multiplication. Times the inverse of an odd divisor, modulo 2⁶⁴,
/// its multiples become their quotients and everything else something greater.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Divisor {
    inverse: u64,
    twos: u32,
    greatest_quotient: u64,
}

impl Divisor {
    pub fn new(divisor: i64) -> Result<Self, ZeroModulus> {
        let greatest_quotient = u64::MAX.checked_div(divisor.unsigned_abs()).ok_or(ZeroModulus)?;
        let twos = divisor.trailing_zeros();
        let odd = divisor.unsigned_abs() >> twos;
        // Each of Newton's steps doubles the bits that are right, starting from three.
        let refine = |guess: u64, _| guess.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(guess)));
        Ok(Self { inverse: (0..5).fold(odd, refine), twos, greatest_quotient })
    }

    #[inline(always)]
    pub fn divides(self, value: i64) -> bool {
        value.unsigned_abs().wrapping_mul(self.inverse).rotate_right(self.twos)
            <= self.greatest_quotient
    }

    /// The same in 32 bits, which every instruction set can multiply a vector at a time.
    #[inline(always)]
    pub fn divides_32_bits(self, value: i32) -> bool {
        value.unsigned_abs().wrapping_mul(self.inverse as u32).rotate_right(self.twos)
            <= (self.greatest_quotient >> 32) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn divisor_agrees_with_the_remainder() {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut numbers: Vec<i64> =
            (-40..40).chain([i64::MIN, i64::MAX, 1 << 31, 1 << 62]).collect();
        numbers.extend((0..200).map(|_| rng.i64(..) >> rng.u32(..64)));
        for &y in numbers.iter().filter(|&&y| y != 0) {
            let divisor = Divisor::new(y).unwrap();
            for value in numbers.iter().flat_map(|&value| [value, value.wrapping_mul(y)]) {
                assert_eq!(divisor.divides(value), value.wrapping_rem(y) == 0, "{value} by {y}");
                assert_eq!(divisor.divides_32_bits(value as i32), i64::from(value as i32) % y == 0);
            }
        }
    }

    #[test]
    fn errors_change_nothing() {
        let mut set = IntBst::from_iter([1, i64::MAX]);
        assert_eq!(set.sum(&IntBst::from_iter([1])), Err(SumOverflow));
        assert_eq!(set, IntBst::from_iter([1, i64::MAX]));
        assert_eq!(set.num_descendants_mod(0), Err(ZeroModulus));
    }
}
