//! Makes a failing input as simple as it can be, while it stays legal and fails in the same way.
//!
//! The boldest changes come first: fewer values, then a smaller number, then plainer values.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::time::{Duration, Instant};

use crate::filter::Result;
use crate::judge::case::Case;
use crate::judge::problem::Structure;
use crate::problems::sets::Set;

/// A large input that cannot spare any of so many pieces is left as it is.
const MOST_PIECES: usize = 32;

struct Shrinker<'a> {
    best: Case,
    structure: Structure,
    fails: &'a mut dyn FnMut(&Case) -> Result<bool>,
    /// The hashes of the cases that have been offered.
    tried: HashSet<u64>,
    deadline: Instant,
}

/// The simplest case that can be reached from `case` within `patience`, of which `fails` holds.
pub fn simplest(
    case: Case,
    structure: Structure,
    patience: Duration,
    fails: &mut dyn FnMut(&Case) -> Result<bool>,
) -> Result<Case> {
    let mut shrinker = Shrinker {
        best: case,
        structure,
        fails,
        tried: HashSet::new(),
        deadline: Instant::now() + patience,
    };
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

/// Values between 0 and `value`, from the boldest step to the least.
fn towards_zero(value: i64) -> impl Iterator<Item = i64> {
    let halving =
        std::iter::successors(Some(value / 2), |step| Some(step / 2)).take_while(|&step| step != 0);
    [0, 1, 2, 3, value / 1000, value / 10].into_iter().chain(halving.map(move |step| value - step))
}

impl Shrinker<'_> {
    /// Keeps a changed copy of the best case if it is simpler and still fails.
    fn offer(&mut self, change: impl FnOnce(&mut Case)) -> Result<bool> {
        if Instant::now() > self.deadline {
            return Ok(false);
        }
        let mut case = self.best.clone();
        change(&mut case);
        let is_kept = case.weight() < self.best.weight()
            && self.tried.insert(self.tried.hasher().hash_one(&case))
            && (self.fails)(&case)?;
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
        let structure = self.structure;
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

    /// Changes that keep the order of all values, or their differences, as a diagonal needs.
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
        if self.structure != Structure::Columns || !self.best.is_readable() {
            return Ok(());
        }
        // Two queens on a diagonal can only move closer along it: both places of one, or one of each.
        let rows = self.best.lists[0].len();
        for (first, second) in (0..rows)
            .flat_map(|first| (0..rows).map(move |second| (first, second)))
            .filter(|_| rows <= 4)
        {
            let steps = |case: &Case| {
                towards_zero(case.lists[0][first].into()).map({
                    let value = case.lists[0][first];
                    move |lower| value.wrapping_sub(lower as i32)
                })
            };
            let lower_both = |case: &mut Case, step: i32| {
                case.lists[0][first] = case.lists[0][first].wrapping_sub(step);
                case.lists[1][second] = case.lists[1][second].wrapping_sub(step);
            };
            while self.offer_any(steps(&self.best).collect::<Vec<_>>(), lower_both)? {}
        }
        Ok(())
    }

    fn simplify_each(&mut self) -> Result {
        for list in 0..self.best.lists.len() {
            let length = self.best.lists[list].len() as i64;
            for at in 0..length as usize {
                let plainer = |value: i64| {
                    // A remainder keeps a value's place in a chain, and by 120 its divisors too.
                    let keeping_place = |lower: i64| lower + (value - lower) % length;
                    let remainders = [value % length, value % (120 * length), value.abs()];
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
