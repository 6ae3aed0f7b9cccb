//! Problems 5 to 8 of COMP 2402, assignment 3, for one question about values in any order.
//!
//! These give the answers of the methods in [`collections`](crate::collections) without building a
//! tree or a heap: a sorted vector serves for a set, and a stream is filtered as it passes.

#[cfg(feature = "cli")]
pub(crate) mod runs;
pub(crate) mod sums;

use self::sums::Sums;
use crate::collections::ZeroModulus;
use crate::collections::int_bst::Divisor;
use crate::collections::search_tree::{BlockDoesNotFit, check_gap};
use crate::kernels::memory::LongList;
use crate::kernels::sift::extend_where;
use crate::kernels::sort::{select, sort_distinct};

/// Distinct values, ascending.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Set(Vec<i32>);

/// Sorts them, on several [threads](crate::set_max_threads) if they are many.
impl From<Vec<i32>> for Set {
    fn from(values: Vec<i32>) -> Self {
        let [set] = Self::of_each([values]);
        set
    }
}

impl Set {
    /// The set of each of `lists`, which are sorted side by side.
    pub(crate) fn of_each<const LISTS: usize>(mut lists: [Vec<i32>; LISTS]) -> [Self; LISTS] {
        let counts = sort_distinct(lists.each_mut().map(Vec::as_mut_slice));
        lists.iter_mut().zip(counts).for_each(|(list, count)| list.truncate(count));
        lists.map(Self)
    }

    /// The values, ascending.
    pub fn values(&self) -> &[i32] {
        &self.0
    }

    /// The result of [`IntBst::sum`](crate::collections::IntBst::sum), ascending. Many sums are sorted
    /// on several [threads](crate::set_max_threads).
    ///
    /// ```
    /// use algofilters::problems::sets::Set;
    ///
    /// assert!(Set::from(vec![10, 4, 8, 6]).sum(&vec![1, 2, 5].into()).eq([5, 8, 11, 13]));
    /// ```
    pub fn sum(self, other: &Self) -> impl Iterator<Item = i64> + use<> {
        Sums::new(self, other).into_iter()
    }

    /// The values below `block`, the block, and the values above it, in O(log n).
    pub fn with_block<'a>(&'a self, block: &'a Self) -> Result<[&'a [i32]; 3], BlockDoesNotFit> {
        let (below, above) =
            self.0.split_at(self.0.partition_point(|value| Some(value) < block.0.first()));
        check_gap(above.first(), block.0.first(), block.0.last()).map(|()| [below, &block.0, above])
    }
}

/// Gathers the distinct multiples of a number from a stream, and keeps nothing else.
///
/// ```
/// let mut multiples = algofilters::problems::sets::Multiples::of(3)?;
/// multiples.extend(&[9, 4, -6, 9]);
/// assert_eq!(multiples.into_set().values(), [-6, 9]);
/// # Ok::<(), algofilters::collections::ZeroModulus>(())
/// ```
#[derive(Clone, Debug)]
pub struct Multiples {
    divisor: Divisor,
    kept: LongList<i32>,
}

impl Multiples {
    /// None so far.
    pub fn of(y: i64) -> Result<Self, ZeroModulus> {
        Ok(Self { divisor: Divisor::new(y)?, kept: LongList::new() })
    }

    /// Takes the next values.
    pub fn extend(&mut self, values: &[i32]) {
        add_multiples(&mut self.kept, values, self.divisor);
    }

    /// Replaces `found` with the multiples among `values`, which can be done on any thread.
    pub(crate) fn sift(&self, values: &[i32], found: &mut LongList<i32>) {
        found.clear();
        add_multiples(found, values, self.divisor);
    }

    /// The multiples, which are sorted on several [threads](crate::set_max_threads) if they are many.
    pub fn into_set(self) -> Set {
        Vec::from(self.kept).into()
    }
}

fn add_multiples(list: &mut LongList<i32>, values: &[i32], divisor: Divisor) {
    extend_where(list, values, move |value| divisor.divides_32_bits(value));
}

/// Finds the k-th smallest value of a stream, in linear time and O(k) memory.
///
/// ```
/// let mut smallest = algofilters::problems::sets::Smallest::new(3);
/// smallest.extend(&[4, 10, 20, 12, 12, 30, 24]);
/// assert_eq!(smallest.kth(), Some(12));
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "kth_smallest", alias = "order_statistic", alias = "quickselect")]
pub struct Smallest {
    k: usize,
    kept: LongList<i32>,
    /// The k-th smallest when the values were last pruned.
    bound: Option<i32>,
}

impl Smallest {
    /// Pruning waits for at least this many new values, so that it is rare for a small k too.
    const SLACK: usize = 1 << 14;

    /// No values so far. `k` counts from 1.
    pub fn new(k: usize) -> Self {
        Self { k, kept: LongList::new(), bound: None }
    }

    /// Takes the next values.
    pub fn extend(&mut self, values: &[i32]) {
        for piece in values.chunks(Self::SLACK) {
            match self.bound {
                None => self.kept.extend_from_slice(piece),
                Some(bound) => extend_where(&mut self.kept, piece, move |value| value < bound),
            }
            if self.kept.len() > self.k.saturating_mul(2).saturating_add(Self::SLACK) {
                self.kth();
            }
        }
    }

    /// The k-th smallest value so far, counting repeats, or `None` if k is not in `1..=n`.
    pub fn kth(&mut self) -> Option<i32> {
        let rank = self.k.checked_sub(1).filter(|&rank| rank < self.kept.len())?;
        select(&mut self.kept, rank);
        self.kept.truncate(self.k);
        self.bound = Some(self.kept[rank]);
        self.bound
    }

    /// A value that the k-th smallest is known not to be above.
    pub fn bound(&self) -> i32 {
        self.bound.unwrap_or(i32::MAX)
    }

    /// The k smallest values, or all if there are fewer, in no order.
    pub fn into_values(mut self) -> Vec<i32> {
        self.kth();
        self.kept.truncate(self.k);
        self.kept.into()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::collections::IntBst;
    use crate::kernels::simd;

    fn random_list(rng: &mut fastrand::Rng) -> Vec<i32> {
        let shift = [0, 24, 29][rng.usize(..3)];
        let longest = [4, 40, 900][rng.usize(..3)];
        (0..rng.usize(..longest)).map(|_| rng.i32(..) >> shift).collect()
    }

    fn wide<T: FromIterator<i64>>(values: &[i32]) -> T {
        values.iter().map(|&value| i64::from(value)).collect()
    }

    #[test]
    fn vectors_and_trees_agree_with_the_standard_set() {
        simd::on_every_level(|| (0..600).for_each(assert_sets_agree));
    }

    fn assert_sets_agree(seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let first = random_list(&mut rng);
        let second = random_list(&mut rng);
        let set: BTreeSet<i64> = wide(&first);
        let other: BTreeSet<i64> = wide(&second);
        let addends = other.iter().cycle().chain(std::iter::repeat(&0));
        let sums: BTreeSet<i64> = set.iter().zip(addends).map(|(a, b)| a + b).collect();
        let mut tree: IntBst = wide(&first);
        tree.sum(&wide(&second)).unwrap();
        assert!(tree.iter().eq(&sums));

        let first = Set::from(first);
        let second = Set::from(second);
        let blocker =
            set.iter().find(|&value| other.first() <= Some(value) && Some(value) <= other.last());
        match first.with_block(&second) {
            Ok(parts) => assert!(
                blocker.is_none() && wide::<Vec<_>>(&parts.concat()).iter().eq(set.union(&other))
            ),
            Err(error) => assert_eq!(Some(&error.value.into()), blocker),
        }
        assert!(first.sum(&second).eq(sums));
    }

    #[test]
    fn a_long_stream_is_pruned_and_stays_exact() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (slope, k) in [(0, 1), (0, 5000), (-1, 700), (1, 20_000)] {
            let mut list: Vec<i32> =
                (0..6 * Smallest::SLACK as i32).map(|at| slope * at + rng.i32(0..9000)).collect();
            let mut smallest = Smallest::new(k);
            list.chunks(5001).for_each(|piece| smallest.extend(piece));
            list.sort_unstable();
            assert_eq!(smallest.kth(), Some(list[k - 1]));
        }
    }

    #[test]
    fn streams_agree_with_sorting() {
        simd::on_every_level(|| {
            for seed in 0..500 {
                let mut rng = fastrand::Rng::with_seed(seed);
                let mut list = random_list(&mut rng);
                let y = [1, -2, 3, 24, 1 << 31][rng.usize(..5)];
                let k = rng.usize(..list.len() + 2) >> rng.u32(..4);
                let mut multiples = Multiples::of(y).unwrap();
                let mut smallest = Smallest::new(k);
                for piece in list.chunks(rng.usize(1..700)) {
                    multiples.extend(piece);
                    smallest.extend(piece);
                }
                list.sort_unstable();
                assert_eq!(
                    smallest.kth(),
                    k.checked_sub(1).and_then(|rank| list.get(rank).copied())
                );
                let counted = wide::<IntBst>(&list).num_descendants_mod(y);
                list.dedup();
                list.retain(|&value| i64::from(value) % y == 0);
                assert_eq!((multiples.into_set().values(), counted), (&*list, Ok(list.len())));
            }
        });
    }
}
