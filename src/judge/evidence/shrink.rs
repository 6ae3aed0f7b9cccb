//! Makes a failing input as simple as it can be, while it stays legal and fails in the same way.
//!
//! The boldest changes come first: fewer values, then a smaller number, then plainer values.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::time::{Duration, Instant};

use super::Stays;
use crate::filter::Result;
use crate::judge::case::{Case, towards_zero};
use crate::judge::examine::Session;
use crate::judge::executor::RunOptions;
use crate::judge::facts::{Pace, Structure};
use crate::judge::problem::Problem;
use crate::judge::records::Record;
use crate::judge::verdict::Kind;
use crate::problems::sets::Set;

/// A large input that cannot spare any of so many pieces is left as it is.
const MOST_PIECES: usize = 32;

/// How much is done for each finding.
#[derive(Clone, Copy)]
pub struct Effort {
    /// How many tiny inputs may be tried. A larger or a costlier one counts as several, so that the
    /// result is the same on every machine.
    pub attempts: usize,
    /// The clock ends it only where attempts are far slower than usual.
    pub time: Duration,
    pub names_mistakes: bool,
    /// Whether an example that fails is shown as it is.
    pub keeps_examples: bool,
}

impl Effort {
    pub const NONE: Self =
        Self { attempts: 0, time: Duration::ZERO, names_mistakes: true, keeps_examples: false };
    pub const GRADE: Self = Self { attempts: 8000, time: Duration::from_secs(10), ..Self::NONE };
    pub const STRESS: Self =
        Self { attempts: 200_000, time: Duration::from_secs(15), ..Self::NONE };
    /// For the moment after a save.
    pub const WATCH: Self = Self {
        attempts: 1500,
        time: Duration::from_millis(60),
        names_mistakes: false,
        ..Self::NONE
    };
}

/// The simplest record that can be reached from `first`, which has a fault of this `kind` and `stays`.
pub fn simplest(
    session: &mut Session,
    first: Record,
    kind: &Kind,
    effort: Effort,
    stays: Stays,
) -> Result<Record> {
    let problem = session.plan.problem;
    let needs_reading = problem.reading(&first.case).is_some();
    // A run that hangs where this one did not is of no use.
    let limit = session.limit.min(problem.ample_time(&first.case) + 4 * first.run.cost.time);
    let options = RunOptions { limit, is_unwanted: session.is_unwanted };
    let per_call = if problem.facts().pace == Pace::Quick { 1 } else { 400 };
    let deadline = Instant::now() + effort.time;
    let mut left = effort.attempts;
    let start = first.case.clone();
    let mut best = first;
    let mut try_case = |case: &Case| {
        if left == 0 || Instant::now() > deadline || (session.is_unwanted)() {
            return Ok(None);
        }
        if !session.plan.is_legal(case) || !needs_reading && problem.reading(case).is_some() {
            return Ok(Some(false));
        }
        let run = session.executor.run_one(case, options)?;
        let restart = if run.ending.is_costly() { 1000 } else { 0 };
        left = left
            .saturating_sub(per_call + problem.work(case).min(1 << 20) as usize / 1000 + restart);
        let record = session.judge(best.group, case.clone(), run)?;
        let fails = record.fault_of(kind).is_some() && stays(session, &record)?;
        if fails {
            best = record;
        }
        Ok(Some(fails))
    };
    shrink(problem, start, &mut try_case)?;
    Ok(best)
}

/// Says whether a case fails, or nothing once no more can be tried.
type Fails<'a> = &'a mut dyn FnMut(&Case) -> Result<Option<bool>>;

struct Shrinker<'a> {
    best: Case,
    problem: &'a dyn Problem,
    fails: Fails<'a>,
    /// The hashes of the cases that have been offered.
    tried: HashSet<u64>,
    is_spent: bool,
}

/// The simplest case that can be reached from `case`, of which `fails` holds.
fn shrink<'a>(problem: &'a dyn Problem, case: Case, fails: Fails<'a>) -> Result<Case> {
    let mut shrinker =
        Shrinker { best: case, problem, fails, tried: HashSet::new(), is_spent: false };
    loop {
        let before = shrinker.best.weight();
        shrinker.drop_values()?;
        shrinker.lower_number()?;
        shrinker.simplify_together()?;
        if shrinker.best.is_readable() {
            shrinker.simplify_each()?;
        }
        if shrinker.best.weight() == before {
            return Ok(shrinker.best);
        }
    }
}

impl Shrinker<'_> {
    /// Keeps a changed copy of the best case if it is simpler and still fails.
    fn offer(&mut self, change: impl FnOnce(&mut Case)) -> Result<bool> {
        if self.is_spent {
            return Ok(false);
        }
        let mut case = self.best.clone();
        change(&mut case);
        if case.weight() >= self.best.weight()
            || !self.tried.insert(self.tried.hasher().hash_one(&case))
        {
            return Ok(false);
        }
        let fails = (self.fails)(&case)?;
        self.is_spent = fails.is_none();
        let is_kept = fails == Some(true);
        if is_kept {
            self.best = case;
        }
        Ok(is_kept)
    }

    /// Offers each of `choices`, until one is kept.
    fn offer_any<T>(
        &mut self,
        choices: impl IntoIterator<Item = T>,
        change: impl Fn(&mut Case, T),
    ) -> Result<bool> {
        for choice in choices {
            if self.offer(|case| change(case, choice))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn drop_values(&mut self) -> Result {
        let structure = self.problem.facts().structure;
        let lists = match structure {
            Structure::Lists => self.best.lists.len(),
            Structure::Columns => 1,
            Structure::Fixed => 0,
        };
        for list in 0..lists {
            let length = |shrinker: &Self| shrinker.best.lists[list].len();
            let mut piece = length(self).div_ceil(2);
            while piece > 0 && (self.best.is_readable() || length(self) / piece <= MOST_PIECES) {
                let mut from = 0;
                while from < length(self) {
                    let range = from..length(self).min(from + piece);
                    // A rank among the values may have to fall with their number.
                    let is_dropped = self.offer_any([0, range.len() as i64], |case, lowered| {
                        let changed = if structure == Structure::Columns {
                            0..case.lists.len()
                        } else {
                            list..list + 1
                        };
                        case.lists[changed]
                            .iter_mut()
                            .for_each(|list| _ = list.drain(range.clone()));
                        case.number -= lowered.min(case.number).max(0);
                    })?;
                    from += if is_dropped { 0 } else { piece };
                }
                piece = if piece > 1 { piece.div_ceil(2) } else { 0 };
            }
        }
        Ok(())
    }

    fn lower_number(&mut self) -> Result {
        while self.offer_any(towards_zero(self.best.number), |case, number| case.number = number)? {
        }
        Ok(())
    }

    /// Changes that keep the order of all values or their differences, and the problem's own.
    fn simplify_together(&mut self) -> Result {
        let all = Set::from(self.best.lists.concat());
        let rank_of = |value: i32| all.values().partition_point(|&other| other <= value) as i32;
        self.offer(|case| {
            case.lists.iter_mut().flatten().for_each(|value| *value = rank_of(*value))
        })?;
        for list in 0..self.best.lists.len() {
            self.offer(|case| {
                let least = case.lists[list].iter().copied().min().unwrap_or(1).max(1);
                case.lists[list].iter_mut().for_each(|value| *value -= least - 1);
            })?;
        }
        while self.offer_any(self.problem.simpler(&self.best), |case, simpler| *case = simpler)? {}
        Ok(())
    }

    fn simplify_each(&mut self) -> Result {
        for list in 0..self.best.lists.len() {
            let length = self.best.lists[list].len() as i64;
            let period = self.problem.period(length as usize);
            for at in 0..length as usize {
                let plainer = |value: i64| {
                    // A value may be an index, which its remainder keeps.
                    let keeping_place = |lower: i64| lower + (value - lower) % length;
                    let remainders =
                        [value % length, value % period, value % period + period, value.abs()];
                    let lower = towards_zero(value).flat_map(|lower| [lower, keeping_place(lower)]);
                    remainders.into_iter().chain(lower).collect::<Vec<i64>>()
                };
                while self.offer_any(plainer(self.best.lists[list][at].into()), |case, value| {
                    case.lists[list][at] = value as i32
                })? {}
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shrinking_finds_the_two_values_that_matter_among_thousands() {
        let mut columns: Vec<i32> = (1..30_000).collect();
        columns[777] = 50_000;
        columns[20_001] = 55_555;
        let case = Case { number: 60_000, lists: vec![columns.clone(), columns] };
        let mut fails = |case: &Case| {
            let far = case.lists[0].iter().filter(|&&column| column > 46_340);
            Ok(Some(case.number >= case.reach().into() && far.count() >= 2))
        };
        let problem = crate::judge::problems::named("sneaky-queens").unwrap();
        let simplest = shrink(problem, case, &mut fails).unwrap();
        assert_eq!(simplest, Case::with(46_341, [&[46_341, 46_341], &[0, 0]]));
    }
}
