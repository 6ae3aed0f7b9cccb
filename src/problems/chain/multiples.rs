//! Part 4: the least multiple of 5 that is kept, summed over any number of laps.
//!
//! Fix a threshold, and count the kept values up to it. A lap maps that count c to
//! max(c + d, m), for constants d and m. So a heap that starts empty at the cycle's start shows the
//! same least values in every lap from its second on, and that lap is multiplied.
//!
//! The real heap also has leftovers from the steps before the cycle, which may take a million laps
//! to drain. At each threshold, they last until as many removals have found nothing in the steady
//! heap up to that threshold. A sweep over the thresholds adds up the difference that they make.

use super::first_pass::{Chain, MODULUS};
use super::kept::Kept;
use crate::kernels::memory::LongList;
use crate::kernels::simd::{inlined, vectorized};
use crate::kernels::sort::sort;

/// What an empty heap adds: above every value, and 0 modulo [`MODULUS`].
pub(crate) const NO_MULTIPLE: i64 = MODULUS as i64 * (1 << 20);

/// Steps in a row that add the same value.
#[derive(Clone, Copy)]
struct Run {
    least: i64,
    steps: u32,
    ends_in_removal: bool,
}

impl Chain {
    /// The exact sum of the first `x` steps, with [`NO_MULTIPLE`] for each that finds none.
    pub fn sum_of_least_multiples(&self, x: u64) -> i128 {
        let mut heap = Kept::default();
        let mut sum = 0;
        let mut add = |run: Run| sum += i128::from(run.least) * i128::from(run.steps);
        let (laps, steps) = self.later_laps(x);
        let first = self.first(x);
        let (lead, first_lap) = first.split_at(self.cycle_start.min(first.len()));
        play(&mut heap, lead, &mut add);
        let has_leftovers = heap.least().is_some();
        play(&mut heap, first_lap, &mut add);
        if laps <= 1 {
            (0..laps).for_each(|_| play(&mut heap, self.cycle(), &mut add));
            play(&mut heap, &self.cycle()[..steps], &mut add);
            return sum;
        }

        let mut real = Vec::new();
        if has_leftovers {
            real = std::mem::take(&mut heap).into_vec();
            play(&mut heap, self.cycle(), |_| {});
        }
        let steady = if has_leftovers { heap.clone().into_vec() } else { Vec::new() };
        let mut lap = SteadyLap { runs: LongList::new(), laps, extra_runs: 0 };
        play(&mut heap, &self.cycle()[..steps], |run| lap.runs.push(run));
        lap.extra_runs = lap.runs.len();
        play(&mut heap, &self.cycle()[steps..], |run| lap.runs.push(run));
        sum + lap.sum() - lap.saving(real, steady)
    }
}

/// Takes the steps of `values`, and reports what they add.
fn play(heap: &mut Kept, values: &[i32], mut report: impl FnMut(Run)) {
    let least_of = |heap: &Kept| heap.least().map_or(NO_MULTIPLE, i64::from);
    let mut run = Run { least: least_of(heap), steps: 0, ends_in_removal: false };
    for chunk in values.chunks(64) {
        let mut events = vectorized(inlined!(|| events_in(chunk)));
        let mut counted = 0;
        while events != 0 {
            let at = events.trailing_zeros();
            events &= events - 1;
            let value = chunk[at as usize];
            run.ends_in_removal = value % 24 == 0;
            if run.ends_in_removal {
                heap.remove_least();
            }
            if value % 5 == 0 {
                heap.add(value);
            }
            if run.ends_in_removal || least_of(heap) != run.least {
                report(Run { steps: run.steps + at + 1 - counted, ..run });
                (run.least, run.steps, counted) = (least_of(heap), 0, at + 1);
            }
        }
        run.steps += chunk.len() as u32 - counted;
    }
    report(Run { ends_in_removal: false, ..run });
}

/// A bit for each of up to 64 values that changes the heap. Most do not, and branching on each would
/// be mispredicted.
#[inline(always)]
fn events_in(values: &[i32]) -> u64 {
    let mark = |(value, at): (&i32, u32)| {
        u64::from((value.unsigned_abs() % 5 == 0) | (value.unsigned_abs() % 24 == 0)) << at
    };
    values.iter().zip(0..64).map(mark).fold(0, |events, event| events | event)
}

/// A lap of the heap that started empty, taken `laps` times, and then its first `extra_runs`.
struct SteadyLap {
    runs: LongList<Run>,
    laps: u64,
    extra_runs: usize,
}

impl SteadyLap {
    /// How many steps in all belong to the run at `index`.
    fn steps_of(&self, index: usize) -> i128 {
        i128::from(self.runs[index].steps)
            * (i128::from(self.laps) + i128::from(index < self.extra_runs))
    }

    fn sum(&self) -> i128 {
        (0..self.runs.len())
            .map(|index| i128::from(self.runs[index].least) * self.steps_of(index))
            .sum()
    }

    /// How much less the sum is for a heap that holds `real` where the steady one holds `steady`.
    fn saving(&self, mut real: Vec<i32>, mut steady: Vec<i32>) -> i128 {
        let ceiling = self.runs.iter().map(|run| run.least).max().unwrap_or(NO_MULTIPLE);
        for heap in [&mut real, &mut steady] {
            heap.retain(|&value| i64::from(value) < ceiling);
        }
        sort(&mut [&mut real, &mut steady]);
        if real == steady {
            return 0;
        }
        let mut by_least: Vec<usize> = (0..self.runs.len()).collect();
        by_least.sort_unstable_by_key(|&index| self.runs[index].least);

        // Sweeps downwards. Between `threshold` and the next, `above` holds the greater runs.
        let mut above = Tally::new(self.runs.len());
        let mut steps_above = 0;
        let mut threshold = ceiling;
        let mut saving = 0;
        while let Some(&greatest) = real.last() {
            while let Some(index) = by_least.pop_if(|index| self.runs[*index].least >= threshold) {
                above.add(index, self.runs[index]);
                steps_above += self.steps_of(index);
            }
            let next_run = by_least.last().map(|&index| self.runs[index].least);
            let others = next_run.max(steady.last().map(|&value| value.into()));
            let next = others.unwrap_or(i64::MIN).max(greatest.into());
            let lasted =
                above.steps_through_removal((real.len() - steady.len()) as u64, &self.runs);
            saving += i128::from(threshold - next) * lasted.unwrap_or(steps_above).min(steps_above);
            threshold = next;
            for heap in [&mut real, &mut steady] {
                while heap.pop_if(|value| i64::from(*value) >= threshold).is_some() {}
            }
        }
        saving
    }
}

/// A Fenwick tree of the steps and the removals in some of a lap's runs.
struct Tally {
    tree: Vec<[u32; 2]>,
    steps: u32,
    removals: u32,
}

impl Tally {
    fn new(runs: usize) -> Self {
        Self { tree: vec![[0; 2]; runs + 1], steps: 0, removals: 0 }
    }

    fn add(&mut self, index: usize, run: Run) {
        self.steps += run.steps;
        self.removals += u32::from(run.ends_in_removal);
        let mut at = index + 1;
        while let Some([steps, removals]) = self.tree.get_mut(at) {
            *steps += run.steps;
            *removals += u32::from(run.ends_in_removal);
            at += at & at.wrapping_neg();
        }
    }

    /// The steps, lap after lap, up to and including removal number `count`, if it ever comes.
    fn steps_through_removal(&self, count: u64, runs: &[Run]) -> Option<i128> {
        let Some(earlier) = count.checked_sub(1) else { return Some(0) };
        let laps = earlier.checked_div(self.removals.into())?;
        let mut left = (earlier % u64::from(self.removals)) as u32;
        let mut at = 0;
        let mut total = 0;
        for level in (0..=self.tree.len().ilog2()).rev() {
            if let Some(&[steps, removals]) = self.tree.get(at + (1 << level))
                && removals <= left
            {
                (left, at, total) = (left - removals, at + (1 << level), total + steps);
            }
        }
        Some(i128::from(laps) * i128::from(self.steps) + i128::from(total + runs[at].steps))
    }
}
