//! Runs tests on one solution, checks each, and keeps what they showed.

use std::time::Duration;

use super::plan::Plan;
use crate::filter::Result;
use crate::judge::case::Case;
use crate::judge::executor::{Executor, RunOptions};
use crate::judge::finding::Group;
use crate::judge::run::{Ending, Run};
use crate::judge::verdict::{Fault, Verdict};

/// The tests of one call of [`Session::run_all`] may take so many times the limit together.
const LIMITS_TOGETHER: u32 = 12;

/// The kind of the fault of a method that recurses where it may not.
pub const RECURSION: &str = "recursion";

/// One test and its result.
#[derive(Clone)]
pub struct Record {
    pub group: Group,
    pub case: Case,
    pub run: Run,
    pub faults: Vec<Fault>,
}

impl Record {
    pub fn fault_like(&self, fault: &Fault) -> Option<&Fault> {
        self.faults.iter().find(|own| own.is_like(fault))
    }

    /// Whether its answer is wrong or missing, whatever rules it keeps.
    pub fn has_failed(&self) -> bool {
        self.faults.iter().any(|fault| fault.verdict != Verdict::BrokenRule)
    }
}

/// A solution under test.
pub struct Session<'a> {
    pub plan: Plan,
    pub executor: &'a mut dyn Executor,
    /// The time for one run.
    pub limit: Duration,
    pub records: Vec<Record>,
    pub tests: [usize; 5],
    /// The greatest size of a test.
    pub largest: usize,
    /// Whether tests that pass are recorded too, as naming a mistake needs.
    pub keeps_passes: bool,
}

impl<'a> Session<'a> {
    pub fn new(plan: Plan, executor: &'a mut dyn Executor) -> Self {
        Self {
            plan,
            executor,
            limit: plan.limit,
            records: Vec::new(),
            tests: [0; 5],
            largest: 0,
            keeps_passes: true,
        }
    }

    /// Checks a run.
    pub fn judge(&self, group: Group, case: Case, run: Run) -> Result<Record> {
        let problem = self.plan.problem;
        let mut faults = problem.check(&case, &problem.expected(&case)?, &run);
        let has_overflowed =
            matches!(&run.ending, Ending::Crashed { kind, .. } if kind == Ending::STACK_OVERFLOW);
        if let Some(method) = problem.facts().iterative_method.filter(|_| has_overflowed) {
            // On a small tree, the recursion never ends, and there is no answer either.
            faults.retain(|_| case.is_readable());
            let message =
                format!("{method} overflows the stack on a deep tree, and must not use recursion");
            faults.push(Fault::new(Verdict::BrokenRule, RECURSION, message));
        }
        Ok(Record { group, case, run, faults })
    }

    /// Runs and checks one case, without counting it as a test.
    pub fn attempt(&mut self, group: Group, case: Case) -> Result<Record> {
        let run = self.executor.run_one(&case, RunOptions::within(self.limit))?;
        self.judge(group, case, run)
    }

    /// The same in a new process, where nothing that came before can be the cause.
    pub fn attempt_afresh(&mut self, group: Group, case: Case) -> Result<Record> {
        self.executor.restart();
        self.attempt(group, case)
    }

    /// Counts a test. A limit that was passed for the first time is tried again, and may be forgiven.
    pub fn record(&mut self, mut record: Record) -> Result<&Record> {
        let is_new =
            |fault: &Fault| !self.records.iter().any(|earlier| earlier.fault_like(fault).is_some());
        if record.run.ending.is_costly() && record.faults.iter().any(is_new) {
            record = self.attempt_afresh(record.group, record.case)?;
        }
        self.count(&record);
        if !self.keeps_passes {
            self.records.pop_if(|last| last.faults.is_empty());
        }
        self.records.push(record);
        Ok(&self.records[self.records.len() - 1])
    }

    pub fn count(&mut self, record: &Record) {
        self.tests[record.group as usize] += 1;
        let problem = self.plan.problem;
        let size = problem.stated_size(&record.case).unwrap_or(problem.values(&record.case));
        self.largest = self.largest.max(size);
    }

    /// Runs `cases` until `stops` says so of one, or one ends in a costly way. Says whether all ran.
    pub fn run_all(
        &mut self,
        group: Group,
        mut cases: &[Case],
        stops: impl Fn(&Record) -> bool,
    ) -> Result<bool> {
        let limit = self.limit.saturating_mul(LIMITS_TOGETHER);
        let mut spent = Duration::ZERO;
        while !cases.is_empty() {
            for run in self.executor.run(cases, RunOptions::within(self.limit))? {
                spent += run.cost.time;
                let mut record = self.judge(group, cases[0].clone(), run)?;
                cases = &cases[1..];
                if spent > limit {
                    let message = format!(
                        "the {} took over {} s together",
                        group.name(),
                        limit.as_secs_f64()
                    );
                    record.faults.push(Fault::new(Verdict::TimeLimit, "together", message));
                }
                let record = self.record(record)?;
                let is_dead_end = record.run.ending.is_costly() && record.has_failed();
                if is_dead_end || spent > limit || stops(record) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
