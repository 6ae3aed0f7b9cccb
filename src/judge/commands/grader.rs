//! Grades the questions of a submission, for `grade` and for a class.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use serde_json::Value;

use crate::filter::{Result, write_to};
use crate::judge::examine::plan::Plan;
use crate::judge::examine::{Detail, examine, examine_openly};
use crate::judge::finding::Graded;
use crate::judge::language::{Builder, Built};
use crate::judge::problem::Problem;
use crate::judge::problems;
use crate::judge::random::Random;
use crate::judge::report::secrecy;
use crate::judge::submission::Submission;
use crate::judge::verdict::Verdict;
use crate::kernels::progress;

/// How long each counterexample is shrunk: for its author, and in a class.
const PATIENCE: Duration = Duration::from_secs(4);
const PATIENCE_IN_CLASS: Duration = Duration::from_secs(1);

/// How questions are graded.
pub struct Grader {
    pub builder: Builder,
    pub seed: u64,
    pub beyond: bool,
    pub only: Option<&'static dyn Problem>,
    /// Whether the results are for a student who may not see the tests.
    pub hides_tests: bool,
}

impl Grader {
    /// The questions that may be graded.
    pub fn candidates(&self) -> Vec<&'static dyn Problem> {
        self.only.map_or_else(
            || problems::ALL.into_iter().filter(|problem| problem.facts().marks > 0).collect(),
            |only| vec![only],
        )
    }

    /// Every question of each assignment that `submission` answers a part of.
    pub fn questions_for(&self, submission: &Submission) -> Vec<&'static dyn Problem> {
        let mut questions = self.candidates();
        let answered = questions.iter().filter(|&&problem| {
            crate::judge::language::answers(submission, problem).into_iter().next().is_some()
        });
        let assignments: Vec<&str> = answered.map(|problem| problem.facts().assignment).collect();
        questions.retain(|problem| assignments.contains(&problem.facts().assignment));
        questions
    }

    pub fn grade(&self, submission: &Submission, problem: &'static dyn Problem) -> Result<Graded> {
        let Some(answer) = crate::judge::language::answers(submission, problem).into_iter().next()
        else {
            return Ok(Graded::untested(
                problem,
                None,
                Verdict::Missing,
                format!("no source has {}", problem.facts().entry.name()),
            ));
        };
        let origin = Some(answer.path().to_owned());
        let builder = Builder::new(self.builder.limits, self.builder.isolation.clone());
        let mut executor = match builder.build(problem, &answer)? {
            Built::Ready(executor) => executor,
            Built::Failed(said) => {
                return Ok(Graded::untested(problem, origin, Verdict::CompileError, said));
            }
        };
        let plan = Plan {
            problem,
            seed: self.seed,
            beyond: self.beyond,
            limit: self.builder.limits.time,
            fixed_number: None,
        };
        if !self.hides_tests {
            return Ok(Graded {
                origin,
                ..examine(plan, &mut *executor, Detail::Shrunk(PATIENCE))?
            });
        }

        let marked = Graded { origin, ..examine(plan, &mut *executor, Detail::Verdict)? };
        let is_worth_showing =
            |verdict: Verdict| !verdict.is_limit() && verdict != Verdict::Inefficient;
        let mut open = Vec::new();
        if marked.findings.iter().any(|finding| is_worth_showing(finding.fault.verdict)) {
            // Neither its seed nor its process has anything to do with the marked tests.
            executor.restart();
            open = examine_openly(
                Plan { seed: Random::fresh_seed(), ..plan },
                &mut *executor,
                PATIENCE_IN_CLASS,
            )?;
        }
        Ok(secrecy::for_student(marked, open))
    }
}

/// Runs `work` on each job on so many `threads`, and gives `take` each result as it comes.
pub fn each_at_once<J: Sync, R: Send>(
    jobs: &[J],
    threads: usize,
    work: impl Fn(&J) -> R + Sync,
    mut take: impl FnMut(usize, R) -> Result,
) -> Result {
    let next = AtomicUsize::new(0);
    let (sender, results) = mpsc::channel();
    std::thread::scope(|scope| {
        for sender in vec![sender; threads.min(jobs.len())] {
            let claim =
                || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < jobs.len());
            let work = &work;
            scope.spawn(move || {
                std::iter::from_fn(claim)
                    .try_for_each(|index| sender.send((index, work(&jobs[index]))).ok())
            });
        }
        progress::report("grading", 0, jobs.len() as u64);
        results.into_iter().zip(1..).try_for_each(|((index, result), done)| {
            progress::report("grading", done, jobs.len() as u64);
            take(index, result)
        })
    })
}

pub fn write_json(path: &Path, json: &Value) -> Result {
    write_to(Some(path), |file| file.line(format_args!("{json:#}")))
}
