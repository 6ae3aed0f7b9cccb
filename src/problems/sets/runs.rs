//! The sums of `part5` a range at a time, for sets of like size.
//!
//! The sums ascend until the addends start again. Where that leaves few runs, a search in each finds
//! all the sums of a range. Any thread can then sort those in its cache, and no sum is ever stored.

use super::Set;
use super::sums::{OFFSET, Part, addends_of};
use crate::kernels::simd::{inlined, vectorized};
use crate::kernels::sort::sort_distinct;

/// With more, searching them all for each range costs more than it saves.
const MOST_RUNS: usize = 64;
/// One sum in so many is sampled, and so many samples make a range.
const SAMPLED: usize = 512;
const SAMPLES_IN_A_RANGE: usize = 12;

/// Two sets, and the ranges that their sums are cut into.
pub struct Runs<'a> {
    values: &'a [i32],
    addends: &'a [i32],
    /// Where each range starts, and where the last ends. No range has sums of both signs.
    cuts: Vec<i64>,
}

impl<'a> Runs<'a> {
    /// `None` if there are too many.
    pub fn new(set: &'a Set, other: &'a Set) -> Option<Self> {
        let values = set.values();
        let addends = addends_of(other);
        if values.len().div_ceil(addends.len()) > MOST_RUNS {
            return None;
        }
        let sum_at = |at: usize| i64::from(values[at]) + i64::from(addends[at % addends.len()]);
        let mut samples: Vec<i64> = (0..values.len()).step_by(SAMPLED).map(sum_at).collect();
        samples.sort();
        let spread = samples.into_iter().step_by(SAMPLES_IN_A_RANGE).skip(1);
        let mut cuts: Vec<i64> = spread.chain([-2 * OFFSET, 0, 2 * OFFSET]).collect();
        cuts.sort();
        Some(Self { values, addends, cuts })
    }

    pub fn ranges(&self) -> usize {
        self.cuts.len() - 1
    }

    /// The distinct sums in the range of this `index`, which are kept in `room`.
    pub fn range<'b>(&self, index: usize, room: &'b mut Vec<i32>) -> Part<'b> {
        let offset = if self.cuts[index] < 0 { -OFFSET } else { OFFSET };
        room.clear();
        for run in self.values.chunks(self.addends.len()) {
            let from = self.count_below(run, self.cuts[index]);
            let to = self.count_below(run, self.cuts[index + 1]);
            let pairs = run[from..to].iter().zip(&self.addends[from..to]);
            // Either offset only flips the highest of 32 bits.
            let sums = pairs.map(|(&value, &addend)| value.wrapping_add(addend) ^ i32::MIN);
            vectorized(inlined!(|| room.extend(sums.clone())));
        }
        let [count] = sort_distinct([room]);
        Part { values: &room[..count], offset }
    }

    /// How many sums of a `run` are below `cut`.
    fn count_below(&self, run: &[i32], cut: i64) -> usize {
        let mut open = 0..run.len();
        while !open.is_empty() {
            let middle = open.start.midpoint(open.end);
            let is_below = i64::from(run[middle]) + i64::from(self.addends[middle]) < cut;
            open = if is_below { middle + 1..open.end } else { open.start..middle };
        }
        open.start
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ranges_hold_each_sum_once_and_in_order() {
        let mut rng = fastrand::Rng::with_seed(7);
        for case in 0..300 {
            let shift = [0, 0, 15, 28][rng.usize(..4)];
            let length = rng.usize(..if case % 10 == 0 { 40_000 } else { 70 });
            let lengths = [length, 2 * length / rng.usize(1..MOST_RUNS)];
            let [set, other] = lengths.map(|length| {
                let extremes = [i32::MIN, i32::MAX].into_iter().take(rng.usize(..3));
                Set::from(Vec::from_iter((0..length).map(|_| rng.i32(..) >> shift).chain(extremes)))
            });
            let Some(runs) = Runs::new(&set, &other) else { continue };
            let mut found = Vec::new();
            for index in 0..runs.ranges() {
                let mut room = Vec::new();
                let Part { values, offset } = runs.range(index, &mut room);
                found.extend(values.iter().map(|&value| i64::from(value) + offset));
            }
            let pairs = set.values().iter().zip(addends_of(&other).iter().cycle());
            let sums = pairs.map(|(&value, &addend)| i64::from(value) + i64::from(addend));
            assert!(std::collections::BTreeSet::from_iter(sums).into_iter().eq(found), "{case}");
        }
    }
}
