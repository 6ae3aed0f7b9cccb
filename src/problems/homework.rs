//! Exercise 3 of COMP 251, assignment 2: plan homework to get the most weight done in time.
//!
//! Heaviest first, each homework takes the latest free slot before its deadline. The free slots
//! are a tree of 64-bit words, small enough to stay in the cache. Which slots get used does not
//! depend on the order, so when deadlines are far apart only those slots are given any memory.

use std::cmp::Ordering;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::kernels::memory::LongList;
use crate::kernels::ranks::{Ranked, each_prepared_run, each_run};
use crate::kernels::simd::prefetch;

/// What a plan prints for a slot with no homework.
pub(crate) const EMPTY: i32 = -1;

/// A homework. It sorts before those that the greedy rule considers later: the heavier first, and
/// of equal weights the lower number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Assignment {
    /// Its index in the input.
    pub number: usize,
    /// What doing it in time is worth.
    pub weight: u32,
    /// It must be done in a slot before this one.
    pub deadline: u32,
}

impl Ord for Assignment {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |homework: &Self| (!homework.weight, homework.number, homework.deadline);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Assignment {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The lists differ in length, or hold over `i32::MAX` homeworks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "found {weights} weights and {deadlines} deadlines, expected one of each for every homework"
)]
pub struct UnevenLists {
    /// How many weights there are.
    pub weights: usize,
    /// How many deadlines there are.
    pub deadlines: usize,
}

/// Which homework is done in each slot, up to the last deadline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// A homework's number or [`EMPTY`], for each slot that has memory.
    numbers: Vec<i32>,
    /// Which slots those are, ascending, unless they are all of them.
    slots: Option<Vec<u32>>,
    total: u64,
}

impl Plan {
    /// The weight of the homework that is done.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// Each slot that is used and its homework's number, in order of time.
    pub fn scheduled(&self) -> impl Iterator<Item = (usize, usize)> {
        let slot = |at: usize| self.slots.as_ref().map_or(at, |slots| slots[at] as usize);
        let used = self.numbers.iter().enumerate().filter(|&(_, &number)| number != EMPTY);
        used.map(move |(at, &number)| (slot(at), number as usize))
    }

    /// The homework of every slot: the assignment's `homeworkPlan`, with `None` for its −1.
    pub fn iter(&self) -> impl Iterator<Item = Option<usize>> {
        let slots_of = |(gap, numbers): (usize, &[i32])| {
            std::iter::repeat_n(EMPTY, gap)
                .chain(numbers.to_vec())
                .map(|number| usize::try_from(number).ok())
        };
        self.runs().flat_map(slots_of)
    }

    /// The plan as pieces: so many empty slots, and then these.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (usize, &[i32])> {
        let whole = self.slots.is_none().then_some((0, &self.numbers[..]));
        let mut next = 0;
        let apart = self.slots.iter().flatten().zip(self.numbers.chunks(1));
        whole.into_iter().chain(apart.map(move |(&slot, number)| {
            ((slot - std::mem::replace(&mut next, slot + 1)) as usize, number)
        }))
    }
}

/// The greedy plan, which takes the homeworks in [`Assignment`]'s order. O(n log n) time and O(n)
/// memory, however late the deadlines. Many are sorted on several [threads](crate::set_max_threads).
///
/// ```
/// let plan = algofilters::problems::homework::select_assignments(&[3, 2, 1, 4], &[4, 2, 1, 5])?;
/// assert!(plan.iter().eq([Some(2), Some(1), None, Some(0), Some(3)]));
/// assert_eq!(plan.total(), 10);
/// # Ok::<(), algofilters::problems::homework::UnevenLists>(())
/// ```
#[doc(alias = "job_sequencing", alias = "deadline_scheduling")]
pub fn select_assignments(weights: &[u32], deadlines: &[u32]) -> Result<Plan, UnevenLists> {
    if weights.len() != deadlines.len() || weights.len() > i32::MAX as usize {
        return Err(UnevenLists { weights: weights.len(), deadlines: deadlines.len() });
    }
    let last = deadlines.iter().max().map_or(0, |&last| last as usize);
    if last <= 8 * deadlines.len() {
        return Ok(fill(weights, deadlines, last));
    }
    let (slots, deadlines) = without_gaps(deadlines);
    let plan = fill(weights, &deadlines, slots.len());
    Ok(Plan { slots: Some(slots), ..plan })
}

fn fill(weights: &[u32], deadlines: &[u32], slots: usize) -> Plan {
    let mut planner = Planner::new(slots);
    // A thread that sees an old value only lets more homework through.
    let first_free = AtomicU32::new(0);
    let prepare = |run: &[Ranked], homework: &mut Vec<Candidate>| {
        find_candidates(run, deadlines, first_free.load(Relaxed), homework);
    };
    each_prepared_run(
        weights,
        |weight| !weight,
        prepare,
        |_, homework| {
            planner.place(homework);
            first_free.store(planner.first_free, Relaxed);
            match planner.first_free as usize == slots {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        },
    );
    Plan { numbers: planner.numbers, slots: None, total: planner.total }
}

/// A homework that may yet find a slot.
#[derive(Clone, Copy, Default)]
struct Candidate {
    number: i32,
    weight: u32,
    deadline: u32,
}

/// Replaces `found` with the homework of `run` that is due after the `first_free` slot.
fn find_candidates(run: &[Ranked], deadlines: &[u32], first_free: u32, found: &mut Vec<Candidate>) {
    const LOOK_AHEAD: usize = 160;
    found.resize(run.len(), Candidate::default());
    let mut count = 0;
    for (at, pair) in run.iter().enumerate() {
        if let Some(later) = run.get(at + LOOK_AHEAD) {
            prefetch(deadlines, later.index());
        }
        let deadline = deadlines[pair.index()];
        found[count] = Candidate { number: pair.index() as i32, weight: !pair.key(), deadline };
        count += usize::from(deadline > first_free);
    }
    found.truncate(count);
}

/// A plan in the making.
struct Planner {
    numbers: Vec<i32>,
    free: FreeSlots,
    total: u64,
    /// Slots before this one are all taken.
    first_free: u32,
}

impl Planner {
    fn new(slots: usize) -> Self {
        let mut numbers: Vec<i32> = LongList::zeroed(slots).into();
        numbers.fill(EMPTY);
        Self { numbers, free: FreeSlots::new(slots), total: 0, first_free: 0 }
    }

    /// Gives each homework in turn the latest free slot before its deadline, if there is one.
    fn place(&mut self, homework: &[Candidate]) {
        const LOOK_AHEAD: usize = 64;
        // The search for a deadline that comes again resumes where it ended.
        let mut last_deadline = 0;
        let mut last_slot = 0;
        for (at, &Candidate { number, weight, deadline }) in homework.iter().enumerate() {
            if let Some(later) = homework.get(at + LOOK_AHEAD) {
                let likely = later.deadline as usize - 1;
                prefetch(&self.free.levels[0], likely / 64);
                prefetch(&self.numbers, likely);
            }
            if deadline <= self.first_free {
                continue;
            }
            let before = if deadline == last_deadline { last_slot } else { deadline as usize };
            let Some(slot) = self.free.take_latest_before(before) else {
                self.first_free = deadline;
                continue;
            };
            self.numbers[slot] = number;
            self.total += u64::from(weight);
            last_deadline = deadline;
            last_slot = slot;
        }
    }
}

/// The slots that get used, ascending, and each deadline as a number of those slots.
fn without_gaps(deadlines: &[u32]) -> (Vec<u32>, Vec<u32>) {
    let mut slots = Vec::new();
    let mut used_after = vec![0; deadlines.len()];
    let mut earliest = u32::MAX;
    let mut take = |pair: &Ranked| {
        let deadline = !pair.key();
        let index = pair.index();
        // Every slot from the earliest used up to this deadline is used.
        used_after[index] = slots.len() as u32 - deadline.saturating_sub(earliest);
        if let Some(slot) = deadline.min(earliest).checked_sub(1) {
            slots.push(slot);
            earliest = slot;
        }
    };
    each_run(deadlines, |deadline| !deadline, |run| run.iter().for_each(&mut take));
    slots.reverse();
    used_after.iter_mut().for_each(|after| *after = slots.len() as u32 - *after);
    (slots, used_after)
}

/// A bit for each free slot, and above those, level by level, a bit for each word that has any.
struct FreeSlots {
    levels: Vec<Vec<u64>>,
}

impl FreeSlots {
    fn new(slots: usize) -> Self {
        let words = std::iter::successors(Some(slots.div_ceil(64)), |&words| {
            (words > 1).then(|| words.div_ceil(64))
        });
        Self { levels: words.map(|words| vec![u64::MAX; words]).collect() }
    }

    #[inline(always)]
    fn take_latest_before(&mut self, deadline: usize) -> Option<usize> {
        let mut level = 0;
        let mut end = deadline;
        let mut slot = loop {
            let last = end.checked_sub(1)?;
            match self.levels[level][last / 64] << (63 - last % 64) {
                0 => (level, end) = (level + 1, last / 64),
                free => break last - free.leading_zeros() as usize,
            }
        };
        for words in self.levels[..level].iter().rev() {
            slot = slot * 64 + words[slot].ilog2() as usize;
        }
        let mut bit = slot;
        for words in &mut self.levels {
            words[bit / 64] &= !(1 << (bit % 64));
            if words[bit / 64] != 0 {
                break;
            }
            bit /= 64;
        }
        Some(slot)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_homework(rng: &mut fastrand::Rng, count: usize) -> Vec<Assignment> {
        let heaviest = [3, 100, u32::MAX][rng.usize(..3)];
        let latest = count as u32 * rng.u32(1..40) / 3 + 1;
        let base = if rng.bool() { 0 } else { latest };
        let deadline =
            |rng: &mut fastrand::Rng| rng.u32(..=latest) / rng.u32(1..30) + base * rng.u32(..2);
        (0..count)
            .map(|number| Assignment {
                number,
                weight: rng.u32(..=heaviest),
                deadline: deadline(rng),
            })
            .collect()
    }

    fn plan_of(homework: &[Assignment]) -> Plan {
        let (weights, deadlines): (Vec<_>, Vec<_>) =
            homework.iter().map(|one| (one.weight, one.deadline)).unzip();
        select_assignments(&weights, &deadlines).unwrap()
    }

    #[test]
    fn agrees_with_scanning_for_the_latest_slot() {
        for seed in 0..2000 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut homework =
                random_homework(&mut rng, if seed % 200 == 0 { 6000 } else { seed as usize % 90 });
            let plan = plan_of(&homework);
            let mut expected =
                vec![None; homework.iter().map(|one| one.deadline as usize).max().unwrap_or(0)];
            homework.sort();
            for one in homework {
                if let Some(slot) =
                    expected[..one.deadline as usize].iter_mut().rfind(|slot| slot.is_none())
                {
                    *slot = Some(one.number);
                }
            }
            assert!(plan.iter().eq(expected.iter().copied()), "seed {seed}");
            assert!(plan.scheduled().all(|(slot, number)| expected[slot] == Some(number)));
        }
    }

    #[test]
    fn no_subset_weighs_more() {
        for seed in 0..500 {
            let mut homework =
                random_homework(&mut fastrand::Rng::with_seed(seed), seed as usize % 10);
            let total = plan_of(&homework).total();
            homework.sort_by_key(|one| one.deadline);
            let weight_if_possible = |subset: u32| {
                let chosen = homework.iter().filter(|one| subset >> one.number & 1 == 1).zip(1..);
                chosen
                    .map(|(one, done)| (one.deadline >= done).then_some(u64::from(one.weight)))
                    .sum::<Option<u64>>()
            };
            assert_eq!((0..1 << homework.len()).filter_map(weight_if_possible).max(), Some(total));
        }
    }

    #[test]
    fn late_deadlines_take_no_memory() {
        let plan = select_assignments(&[1, 2], &[u32::MAX, u32::MAX]).unwrap();
        assert!(plan.scheduled().eq([(u32::MAX as usize - 2, 0), (u32::MAX as usize - 1, 1)]));
    }
}
