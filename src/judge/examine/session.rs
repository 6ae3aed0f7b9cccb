//! Runs tests on one solution, checks each, and keeps what they showed.

use std::time::Duration;

use super::plan::TestPlan;
use crate::filter::Result;
use crate::judge::case::Case;
use crate::judge::executor::{Executor, RunOptions};
use crate::judge::records::{Group, Record, Records};
use crate::judge::requirement::{NO_RECURSION, Status};
use crate::judge::run::{Ending, Run};
use crate::judge::verdict::Kind;

/// The tests of one call of [`Session::run_all`] may take so many times the limit together.
const LIMITS_TOGETHER: u32 = 12;
/// A test that has passed is kept if it has up to so many integers, to help name a mistake.
const LARGEST_KEPT: usize = 5000;

/// When a session has seen enough.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// When its marks are known.
    AtTheEnd,
    AtAFault,
}

/// A solution under test.
pub struct Session<'a> {
    pub plan: TestPlan,
    pub executor: &'a mut dyn Executor,
    pub records: Records,
    pub stop: Stop,
    /// The time for one run.
    pub limit: Duration,
    /// Whether a small input gets only the time that it can need, and not all of the limit.
    pub is_impatient: bool,
    /// Says when the result is no longer wanted.
    pub is_unwanted: &'a dyn Fn() -> bool,
    /// Whether tests that pass are kept too.
    pub keeps_passes: bool,
    /// Whether a small input has used up its time. Then no input gets more than it can need.
    has_looped: bool,
}

impl<'a> Session<'a> {
    pub fn new(plan: TestPlan, executor: &'a mut dyn Executor, limit: Duration) -> Self {
        Self {
            plan,
            executor,
            records: Records::default(),
            stop: Stop::AtTheEnd,
            limit,
            is_impatient: false,
            is_unwanted: &|| false,
            keeps_passes: true,
            has_looped: false,
        }
    }

    /// Whether there is no point in more tests.
    pub fn is_over(&self) -> bool {
        let has_fault = || self.records.tests.last().is_some_and(|last| !last.faults.is_empty());
        self.stop == Stop::AtAFault && has_fault() || (self.is_unwanted)()
    }

    /// Whether a look at the code has found a requirement to be broken.
    pub fn has_broken_requirement(&self) -> bool {
        self.records.inspections.iter().any(|checked| checked.status == Status::Broken)
    }

    pub fn options_for(&self, case: &Case) -> RunOptions<'a> {
        let problem = self.plan.problem;
        let is_cut = self.has_looped || self.is_impatient && problem.is_small(case);
        let limit = if is_cut { problem.ample_time(case).min(self.limit) } else { self.limit };
        RunOptions { limit, is_unwanted: self.is_unwanted }
    }

    /// Checks a run.
    pub fn judge(&self, group: Group, case: Case, run: Run) -> Result<Record> {
        let problem = self.plan.problem;
        let is_small = problem.is_small(&case);
        let mut faults = problem.check(&case, &problem.expected(&case)?, &run);
        let has_overflowed =
            matches!(&run.ending, Ending::Crashed { kind, .. } if kind == Ending::STACK_OVERFLOW);
        if has_overflowed && problem.facts().requirements.contains(&NO_RECURSION) {
            // On a small input, the recursion never ends, and there is no answer either.
            faults.retain(|_| case.is_readable());
            faults.push(
                Kind::Broken(NO_RECURSION)
                    .with("it overflows the stack on a deep tree, so it recurses"),
            );
        }
        Ok(Record { group, case, is_small, earlier: None, run, faults })
    }

    /// Runs and checks one case, without counting it as a test.
    pub fn attempt(&mut self, group: Group, case: Case) -> Result<Record> {
        let options = self.options_for(&case);
        let run = self.executor.run_one(&case, options)?;
        self.judge(group, case, run)
    }

    /// Keeps a test. Memory, and the time of a large input, depend on what ran before and beside it.
    /// So the first to pass such a limit is measured again, in a new process.
    pub fn record(&mut self, mut record: Record) -> Result {
        let is_uncertain = match record.run.ending {
            Ending::TimeLimit(_) => !record.is_small && !self.has_looped,
            Ending::MemoryLimit { .. } => true,
            _ => false,
        };
        let is_first = || !self.records.tests.iter().any(Record::has_passed_a_limit);
        if is_uncertain && is_first() && !self.records.has_growth() && !(self.is_unwanted)() {
            self.executor.restart();
            record = self.attempt(record.group, record.case)?;
        }
        self.keep(record);
        Ok(())
    }

    /// Keeps a test as it is.
    pub fn keep(&mut self, record: Record) {
        self.has_looped |= record.is_small && matches!(record.run.ending, Ending::TimeLimit(_));
        self.records.counts[record.group as usize] += 1;
        self.records.largest = self.records.largest.max(self.plan.problem.size_of(&record.case));
        if !record.faults.is_empty() || self.keeps_passes && record.case.integers() <= LARGEST_KEPT
        {
            self.records.tests.push(record);
        }
    }

    /// Runs `cases`, up to one that fails in a costly way. Says whether all ran.
    pub fn run_all(&mut self, group: Group, mut cases: &[Case]) -> Result<bool> {
        let most = self.limit.saturating_mul(LIMITS_TOGETHER);
        let mut spent = Duration::ZERO;
        while let Some(first) = cases.first() {
            if self.is_over() {
                return Ok(false);
            }
            // Cases that are run together share a limit, which is the same for all small ones.
            let is_small = |case: &Case| self.plan.problem.is_small(case);
            let together = cases.iter().take_while(|case| is_small(case)).count().max(1);
            let options = self.options_for(first);
            for run in self.executor.run(&cases[..together], options)? {
                spent += run.cost.time;
                let mut record = self.judge(group, cases[0].clone(), run)?;
                cases = &cases[1..];
                if spent > most {
                    let message =
                        format!("the {} took over {} s together", group.name(), most.as_secs_f64());
                    record.faults.push(Kind::TimeTogether.with(message));
                }
                let kept_before = self.records.tests.len();
                self.record(record)?;
                let is_dead_end = self.records.tests[kept_before..]
                    .iter()
                    .any(|record| record.run.ending.is_costly() && record.has_failed());
                if is_dead_end || spent > most || self.is_over() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Whether a test of `group` has failed.
    pub fn has_failed_in(&self, group: Group) -> bool {
        self.records.tests.iter().any(|record| record.group == group && record.has_failed())
    }
}
