//! Makes a failing input as small as it can be, while it stays valid and still fails.
//!
//! A run of Java takes a tenth of a second, so the boldest changes come first: a smaller input
//! made afresh, then fewer values, then a smaller number, then plainer values.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::time::{Duration, Instant};

use super::generate::Recipe;
use super::random::Random;

use super::stress::{Failure, Stress, TINY};
use super::subjects::{Case, Structure};
use crate::filter::{Input, Result};
use crate::kernels::progress;
use crate::problems::sets::Set;

const PATIENCE: Duration = Duration::from_secs(15);
/// Inputs with more values are changed only in large pieces.
const READABLE: usize = 100;

struct Shrinker<'a> {
    stress: &'a Stress,
    best: Failure,
    /// The hashes of the cases that have been run.
    tried: HashSet<u64>,
    start: Instant,
}

/// The smallest failure that can be found from `failure`, which `recipe` made.
pub fn smallest(stress: &Stress, recipe: Recipe, failure: Failure) -> Result<Failure> {
    let mut shrinker =
        Shrinker { stress, best: failure, tried: HashSet::new(), start: Instant::now() };
    shrinker.regenerate(recipe)?;
    // A large input cut to the edge of a limit would pass one day and fail the next.
    if !shrinker.best.outcome.verdict.is_limit() || shrinker.best.case.values() <= READABLE {
        while shrinker.drop_values()? | shrinker.lower_number()? | shrinker.simplify_values()? {}
    }
    Ok(shrinker.best)
}

/// Smaller is simpler: fewer values, then a smaller number, then smaller values.
fn weight(case: &Case) -> (usize, u64, u64) {
    let magnitude = |&value: &i32| 2 * u64::from(value.unsigned_abs()) + u64::from(value < 0);
    (case.values(), case.number.unsigned_abs(), case.lists.iter().flatten().map(magnitude).sum())
}

impl Shrinker<'_> {
    /// Keeps `case` if it is simpler, valid, and still fails.
    fn offer(&mut self, mut case: Case) -> Result<bool> {
        let (subject, elapsed) = (self.stress.subject, self.start.elapsed());
        progress::report("shrinking", 0, 0);
        case.number = self.stress.solution.fixed_number(Some(subject))?.unwrap_or(case.number);
        if elapsed > PATIENCE
            || weight(&case) >= weight(&self.best.case)
            || !self.tried.insert(self.tried.hasher().hash_one(&case))
        {
            return Ok(false);
        }
        let is_answered = subject
            .answer(subject.argument(&case), Input::new("input", &subject.text(&case)?[..]), false)
            .is_ok();
        let is_fair =
            if self.stress.beyond { case.values() > 0 } else { (subject.keeps_promises)(&case) };
        let failure = if is_answered && is_fair { self.stress.attempt(case)? } else { None };
        // A plain failure is clearer than a passed limit, which may come and go.
        let is_as_clear = |failure: &Failure| {
            !failure.outcome.verdict.is_limit() || self.best.outcome.verdict.is_limit()
        };
        let Some(failure) = failure.filter(is_as_clear) else { return Ok(false) };
        self.best = failure;
        Ok(true)
    }

    /// Offers changed copies of the best case, until one is kept.
    fn offer_each<T>(
        &mut self,
        changes: impl IntoIterator<Item = T>,
        apply: impl Fn(&mut Case, T),
    ) -> Result<bool> {
        for change in changes {
            let mut case = self.best.case.clone();
            apply(&mut case, change);
            if self.offer(case)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Taking values out of a chain reroutes it, so a small input is better made afresh.
    fn regenerate(&mut self, recipe: Recipe) -> Result {
        if recipe.size <= TINY {
            return Ok(());
        }
        let (mut random, shapes) = (Random(recipe.seed), recipe.subject.shapes(recipe.beyond));
        let shapes = std::iter::repeat_n(recipe.shape, TINY)
            .chain(shapes.iter().copied().cycle().take(4 * TINY));
        let tiny = shapes
            .map(|shape| (shape, shape.tiny_size.unwrap_or(TINY / 2 + random.index(TINY / 2 + 1))))
            .collect::<Vec<_>>();
        let is_slow = self.best.outcome.verdict.is_limit();
        let sizes = (1..)
            .map(|step| TINY << (2 * step))
            .take_while(|&size| size <= if is_slow { READABLE } else { recipe.size / 2 });
        for (shape, size) in tiny.into_iter().chain(sizes.map(|size| (recipe.shape, size))) {
            let is_in_time = size > TINY || self.start.elapsed() < PATIENCE / 2;
            if is_in_time
                && self.offer(Recipe { shape, size, seed: random.next(), ..recipe }.case())?
            {
                break;
            }
        }
        Ok(())
    }

    fn drop_values(&mut self) -> Result<bool> {
        let (structure, before) = (self.stress.subject.structure, self.best.case.values());
        let lists = match structure {
            Structure::Lists => self.best.case.lists.len(),
            Structure::Columns => 1,
            Structure::Fixed => 0,
        };
        for list in 0..lists {
            let length = |shrinker: &Self| shrinker.best.case.lists[list].len();
            let finest = if length(self) > READABLE { length(self) / 8 } else { 1 };
            let mut piece = length(self).div_ceil(2);
            while piece >= finest {
                let mut from = 0;
                while from < length(self) {
                    let range = from..length(self).min(from + piece);
                    // A rank among the values may have to fall with their number.
                    let is_dropped =
                        self.offer_each([0, range.len() as i64], |case, lowered| {
                            let lists = if structure == Structure::Columns {
                                &mut case.lists[..]
                            } else {
                                &mut case.lists[list..=list]
                            };
                            lists.iter_mut().for_each(|list| _ = list.drain(range.clone()));
                            case.number -= lowered.min(case.number).max(0);
                        })?;
                    from += if is_dropped { 0 } else { piece };
                }
                piece /= 2;
            }
        }
        Ok(self.best.case.values() < before)
    }

    fn lower_number(&mut self) -> Result<bool> {
        let before = self.best.case.number;
        let lower = |number: i64| {
            [0, 1, 2, 3, number / 16, number / 2, number - number / 4, number - number.signum()]
        };
        while self.offer_each(lower(self.best.case.number), |case, number| case.number = number)? {}
        Ok(self.best.case.number != before)
    }

    fn simplify_values(&mut self) -> Result<bool> {
        let before = weight(&self.best.case);
        let all = Set::from(self.best.case.lists.concat());
        let lists = self.best.case.lists.len();
        self.offer_each([()], |case, ()| {
            case.lists.iter_mut().flatten().for_each(|value| {
                *value = all.values().partition_point(|other| other <= value) as i32
            });
        })?;
        // Shifting a whole list keeps its differences, as a diagonal needs.
        for list in 0..lists {
            self.offer_each([()], |case, ()| {
                let least = case.lists[list].iter().copied().min().unwrap_or(1).max(1);
                case.lists[list].iter_mut().for_each(|value| *value -= least - 1);
            })?;
        }
        for list in (0..lists).filter(|_| before.0 <= READABLE) {
            let length = self.best.case.lists[list].len() as i32;
            for at in 0..length as usize {
                // A remainder keeps a value's place in a chain, and by 120 its divisors too.
                let plainer = |value: i32| {
                    [
                        0,
                        1,
                        value % length,
                        value % (120 * length),
                        value / 1000,
                        value / 10,
                        value / 2,
                    ]
                };
                while self.offer_each(plainer(self.best.case.lists[list][at]), |case, value| {
                    case.lists[list][at] = value
                })? {}
            }
        }
        Ok(weight(&self.best.case) < before)
    }
}
