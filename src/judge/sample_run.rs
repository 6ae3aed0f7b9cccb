//! Runs one given input on a solution, and checks what it gives.

use super::case::Case;
use super::compare;
use super::evidence::shown_by;
use super::executor::process::{NUMBER, Process};
use super::executor::{Executor, RunOptions};
use super::finding::{Evidence, Finding};
use super::problem::{Problem, faults_of};
use super::run::{Ending, Limits, Run};
use super::samples::{Sample, SampleSet};
use super::system::workspace::Workspace;
use crate::filter::{Error, Result};
use crate::read::rules::Lengths;

/// What inputs are run on.
pub enum Solution<'a> {
    /// Our own program, which is installed beside this one.
    Ours,
    Command(Process),
    Submission(Box<dyn Executor + 'a>),
}

/// An input, and what is known of its answer.
#[derive(Clone)]
pub struct Trial {
    pub text: Vec<u8>,
    pub number: Option<i64>,
    pub lengths: Lengths,
    /// Without one, it is held to our answer.
    pub answer: Option<Vec<u8>>,
    /// Whether the answer must be the same byte for byte.
    pub is_exact: bool,
}

/// What came of a trial.
pub struct Outcome {
    pub evidence: Evidence,
    /// The gravest first.
    pub findings: Vec<Finding>,
}

impl Trial {
    /// A sample that cannot be used is an [`Error::Failed`].
    pub fn of_sample(
        problem: &dyn Problem,
        solution: &Solution,
        set: &SampleSet,
        sample: &Sample,
    ) -> Result<Self> {
        let wanted = problem.facts().number;
        let named = sample.number().or(wanted.and_then(|wanted| wanted.default));
        let fixed =
            if let Solution::Command(process) = solution { process.fixed_number()? } else { None };
        if let (Some(wanted), None) = (wanted, named) {
            return Err(Error::Failed(format!(
                "its name does not give {}, as in example-use-x-3.in",
                wanted.name
            )));
        }
        let text = set.input(sample)?;
        // A number that the problem does not have is still an argument of our own program.
        let has_argument = wanted.is_some()
            || matches!(solution, Solution::Ours) && !problem.openings().is_empty();
        Ok(Self {
            number: fixed.or(named).filter(|_| has_argument),
            lengths: if problem.has_no_lengths(&text) { Lengths::Never } else { Lengths::Guessed },
            // An answer file is for the number in its name.
            answer: set.answer(sample)?.filter(|_| fixed.is_none() || fixed == named),
            is_exact: matches!(solution, Solution::Ours) && set.has_folder_for(problem.name()),
            text,
        })
    }

    pub fn cases(&self, problem: &dyn Problem) -> Result<Vec<Case>> {
        problem.cases_in(&self.text, self.number.unwrap_or(0), self.lengths)
    }

    pub fn run(
        self,
        problem: &'static dyn Problem,
        solution: &mut Solution,
        limits: Limits,
    ) -> Result<Outcome> {
        let known = self.answer.as_ref().map_or(0, Vec::len);
        let as_text = |process: &Process| {
            process.run_text(self.number.unwrap_or(0), &self.text, known, limits.time)
        };
        let run = match solution {
            Solution::Ours => as_text(&self.our_program(problem, limits)?)?,
            Solution::Command(process) => as_text(process)?,
            Solution::Submission(executor) => {
                run_each(&mut **executor, &self.cases(problem)?, RunOptions::within(limits.time))?
            }
        };
        let expected = match &self.answer {
            Some(answer) if self.is_exact => answer.clone(),
            Some(answer) => compare::plain_answer(answer),
            None => self
                .cases(problem)?
                .iter()
                .map(|case| problem.expected(case))
                .collect::<Result<Vec<_>>>()?
                .concat(),
        };
        let is_exact = self.is_exact && self.answer.is_some();
        // Only an input of one case can have another answer that is as good.
        let cases = if is_exact { Vec::new() } else { self.cases(problem).unwrap_or_default() };
        let case = <[Case; 1]>::try_from(cases).ok().map(|[case]| case);
        let mut faults = match &case {
            Some(case) => problem.check(case, &expected, &run),
            None if is_exact => {
                faults_of(&run, || compare::bytes_difference(&expected, &run.answer))
            }
            None => faults_of(&run, || compare::values_difference(&expected, &run.answer)),
        };
        faults.sort_by_key(|fault| fault.verdict());
        let explained = case.as_ref().filter(|case| !faults.is_empty() && problem.is_small(case));
        let working = explained.and_then(|case| problem.working(case).ok()).unwrap_or_default();
        let evidence = Evidence {
            case,
            number: self.number,
            input: self.text,
            expected,
            working,
            run,
            earlier: None,
        };
        let findings =
            faults.into_iter().map(|fault| shown_by(problem, fault, evidence.clone())).collect();
        Ok(Outcome { evidence, findings })
    }

    fn our_program(&self, problem: &'static dyn Problem, limits: Limits) -> Result<Process> {
        let own = std::env::current_exe().map_err(|error| Error::io("testcase", &error))?;
        let program =
            own.with_file_name(format!("{}{}", problem.name(), std::env::consts::EXE_SUFFIX));
        let as_data = (self.lengths == Lengths::Never).then_some("--counted=no");
        let arguments = as_data.into_iter().chain(self.number.map(|_| NUMBER));
        let words = std::iter::once(program.into()).chain(arguments.map(Into::into)).collect();
        Ok(Process::command(problem, words, limits.memory, Workspace::new(None)?))
    }
}

/// The runs of an input's cases as one, which ends with the first that does not return.
fn run_each(executor: &mut dyn Executor, cases: &[Case], options: RunOptions) -> Result<Run> {
    let mut whole = Run::default();
    for case in cases {
        let mut run = executor.run_one(case, options)?;
        whole.answer.append(&mut run.answer);
        run.answer = whole.answer;
        run.printed.splice(..0, whole.printed);
        run.stderr.splice(..0, whole.stderr);
        run.faults.splice(..0, whole.faults);
        run.cost.time += whole.cost.time;
        whole = run;
        if whole.ending != Ending::Returned {
            break;
        }
    }
    Ok(whole)
}
