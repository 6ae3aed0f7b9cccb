//! Grades the questions of a submission, for `grade` and for a class.

use std::path::Path;
use std::sync::{Arc, Mutex, mpsc};

use serde_json::Value;

use super::options::Answered;
use crate::filter::{Result, write_to};
use crate::judge::evidence::{Effort, conclude};
use crate::judge::examine::plan::TestPlan;
use crate::judge::examine::{Session, run_grade, run_open_tests};
use crate::judge::finding::{Graded, Question};
use crate::judge::language::{Builder, Built, Ready};
use crate::judge::problem::Problem;
use crate::judge::report::secrecy;
use crate::judge::requirement::Requirement;
use crate::judge::run::Limits;
use crate::judge::submission::Answer;
use crate::judge::system::isolation::Isolation;
use crate::judge::verdict::{Kind, Verdict};
use crate::kernels::progress;

/// The seed of the tests whose inputs a student may see. No mark depends on them.
const OPEN_SEED: u64 = 0x6f70_656e;

/// How questions are graded.
pub struct Grader {
    pub limits: Limits,
    pub isolation: Option<Arc<Isolation>>,
    pub seed: u64,
    pub beyond: bool,
    pub waived: Vec<Requirement>,
}

/// A question whose tests are hidden.
pub struct Hidden {
    pub for_staff: Question,
    pub for_student: Question,
}

/// Builds `answer`, has `test` run on it, and adds what the build has shown to the result.
pub fn with_built(
    builder: &Builder,
    plan: TestPlan,
    answer: &Answer,
    is_unwanted: &dyn Fn() -> bool,
    test: impl FnOnce(&mut Session) -> Result<Graded>,
) -> Result<Graded> {
    let Ready { mut executor, inspections, warnings, caller } =
        match builder.build(plan.problem, answer)? {
            Built::Ready(ready) => ready,
            Built::Failed(said) => {
                return Ok(Graded::untested(
                    plan.problem,
                    Some(answer.path()),
                    Kind::Unusable.with(said),
                ));
            }
        };
    let mut session = Session::new(plan, &mut *executor, builder.limits.time);
    session.is_unwanted = is_unwanted;
    session.records.inspections = inspections;
    Ok(Graded { file: Some(answer.path().into()), warnings, caller, ..test(&mut session)? })
}

impl Grader {
    /// A builder for one submission.
    pub fn builder(&self) -> Builder {
        Builder::new(self.limits, self.isolation.clone())
    }

    fn plan(&self, problem: &'static dyn Problem) -> TestPlan {
        TestPlan::new(problem, self.seed, self.beyond)
    }

    /// Grades each copy for its author. The worst counts.
    pub fn grade(
        &self,
        builder: &Builder,
        Answered { problem, answers }: &Answered,
    ) -> Result<Question> {
        let grade_copy = |answer| {
            with_built(builder, self.plan(*problem), answer, &|| false, |session| {
                run_grade(session)?;
                conclude(session, Effort::GRADE, &self.waived)
            })
        };
        let mut copies: Vec<Graded> = answers.iter().map(grade_copy).collect::<Result<_>>()?;
        copies.sort_by_key(|copy| (copy.marks.hundredths, copy.verdict()));
        Ok(question_of(*problem, copies))
    }

    /// Grades each copy with hidden tests, and with this `effort` for the staff's evidence. The best counts.
    pub fn grade_hidden(
        &self,
        builder: &Builder,
        Answered { problem, answers }: &Answered,
        effort: Effort,
    ) -> Result<Hidden> {
        let mut copies = Vec::new();
        for answer in answers {
            let mut open = Vec::new();
            let marked = with_built(builder, self.plan(*problem), answer, &|| false, |session| {
                run_grade(session)?;
                let marked = conclude(session, effort, &self.waived)?;
                let is_worth_showing =
                    |kind: &Kind| !kind.is_limit() && kind.verdict() != Verdict::Inefficient;
                let shown_by_runs =
                    marked.findings.iter().filter(|finding| finding.evidence.is_some());
                if shown_by_runs.into_iter().any(|finding| is_worth_showing(&finding.fault.kind)) {
                    // Neither their seed nor their process has anything to do with the marked tests.
                    session.executor.restart();
                    let plan = TestPlan { seed: OPEN_SEED, ..self.plan(*problem) };
                    let mut session = Session::new(plan, &mut *session.executor, self.limits.time);
                    session.is_impatient = true;
                    run_open_tests(&mut session)?;
                    open = conclude(&mut session, Effort::GRADE, &self.waived)?.findings;
                }
                Ok(marked)
            })?;
            copies.push((secrecy::for_student(marked.clone(), open), marked));
        }
        copies.sort_by_key(|(copy, _)| std::cmp::Reverse((copy.marks.hundredths, copy.verdict())));
        let (for_student, for_staff) = copies.into_iter().unzip();
        Ok(Hidden {
            for_staff: question_of(*problem, for_staff),
            for_student: question_of(*problem, for_student),
        })
    }
}

fn question_of(problem: &'static dyn Problem, mut copies: Vec<Graded>) -> Question {
    if copies.is_empty() {
        let message = format!("no source has {}", problem.facts().entry.described());
        copies.push(Graded::untested(problem, None, Kind::Missing.with(message)));
    }
    Question { copies }
}

/// Runs `work` on each job on so many `threads`, and gives `take` each result as it comes.
pub fn each_at_once<J: Sync, R: Send>(
    jobs: &[J],
    threads: usize,
    work: impl Fn(&J) -> R + Sync,
    mut take: impl FnMut(usize, R) -> Result,
) -> Result {
    let waiting = Mutex::new(0..jobs.len());
    let (sender, results) = mpsc::channel();
    std::thread::scope(|scope| {
        for (sender, thread) in vec![sender; threads.min(jobs.len())].into_iter().zip(0..) {
            // Neighbouring questions are alike, and a JVM has compiled what they share. So threads
            // start from both ends.
            let waiting = &waiting;
            let claim = move || {
                let mut waiting = waiting.lock().ok()?;
                if thread % 2 == 0 { waiting.next() } else { waiting.next_back() }
            };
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
