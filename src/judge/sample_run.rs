//! Runs one sample on a solution, and checks what it gives.

use super::case::Case;
use super::compare;
use super::executor::process::{NUMBER, Process};
use super::executor::{Executor, RunOptions};
use super::problem::{Entry, Problem, faults_of};
use super::run::{Ending, Limits, Run};
use super::samples::{Sample, Source};
use super::system::workspace::Workspace;
use super::verdict::Fault;
use crate::filter::{Error, Result};

/// What samples are run on.
pub enum Solution<'a> {
    /// Our own program, which is installed beside this one.
    Ours,
    Command(Process),
    Submission(Box<dyn Executor + 'a>),
}

/// What came of a sample.
pub struct Outcome {
    pub run: Run,
    /// The gravest first.
    pub faults: Vec<Fault>,
    /// Whether it was held to our answer, as it has none of its own.
    pub used_our_answer: bool,
}

/// A sample that cannot be used is an [`Error::Failed`].
pub fn run(
    problem: &'static dyn Problem,
    solution: &mut Solution,
    source: &Source,
    sample: &Sample,
    limits: Limits,
) -> Result<Outcome> {
    let wanted = problem.facts().number;
    let named = wanted.and_then(|wanted| sample.number().or(wanted.default));
    let fixed =
        if let Solution::Command(process) = solution { process.fixed_number()? } else { None };
    if let (Some(wanted), None) = (wanted, named) {
        return Err(Error::Failed(format!(
            "its name does not give {}, as in example-use-x-3.in",
            wanted.name
        )));
    }
    let number = fixed.or(named).unwrap_or(0);
    let text = source.input(sample)?;
    // An answer file is for the number in its name.
    let file = source.answer(sample)?.filter(|_| fixed.is_none() || fixed == named);
    let parse = || problem.cases_in(&text, number);
    let known = file.as_ref().map_or(0, Vec::len);
    let run = match solution {
        Solution::Ours => our_program(problem, sample, &text, limits)?.run_text(
            sample.number().unwrap_or(number),
            &text,
            known,
            limits.time,
        )?,
        Solution::Command(process) => process.run_text(number, &text, known, limits.time)?,
        Solution::Submission(executor) => {
            run_each(&mut **executor, &parse()?, RunOptions::within(limits.time))?
        }
    };

    let is_exact = matches!(solution, Solution::Ours) && source.has_folder_for(problem.name());
    let mut faults = match &file {
        Some(file) if is_exact => faults_of(&run, || compare::bytes_difference(file, &run.answer)),
        Some(file) => check(problem, parse().ok(), &compare::plain_answer(file), &run),
        None => {
            let cases = parse()?;
            let answers: Vec<Vec<u8>> =
                cases.iter().map(|case| problem.expected(case)).collect::<Result<_>>()?;
            check(problem, Some(cases), &answers.concat(), &run)
        }
    };
    faults.sort_by_key(|fault| fault.verdict);
    Ok(Outcome { run, faults, used_our_answer: file.is_none() })
}

/// Only a sample of one case can have another answer that is as good.
fn check(
    problem: &dyn Problem,
    cases: Option<Vec<Case>>,
    expected: &[u8],
    run: &Run,
) -> Vec<Fault> {
    match cases.as_deref() {
        Some([case]) => problem.check(case, expected, run),
        _ => faults_of(run, || compare::values_difference(expected, &run.answer)),
    }
}

fn our_program(
    problem: &'static dyn Problem,
    sample: &Sample,
    text: &[u8],
    limits: Limits,
) -> Result<Process> {
    let own = std::env::current_exe().map_err(|error| Error::io("testcase", &error))?;
    let program = own.with_file_name(format!("{}{}", problem.name(), std::env::consts::EXE_SUFFIX));
    let has_number = problem.facts().number.is_some()
        || matches!(problem.facts().entry, Entry::Cpp(_)) && sample.number().is_some();
    let arguments = problem
        .has_no_lengths(text)
        .then_some("--counted=no")
        .into_iter()
        .chain(has_number.then_some(NUMBER));
    let words = std::iter::once(program.into()).chain(arguments.map(Into::into)).collect();
    Ok(Process::command(problem, words, limits.memory, Workspace::new(None)?))
}

/// The runs of a sample's cases as one, which ends with the first that does not return.
fn run_each(executor: &mut dyn Executor, cases: &[Case], options: RunOptions) -> Result<Run> {
    let mut whole = Run::default();
    for case in cases {
        let mut run = executor.run_one(case, options)?;
        if run.ending.is_costly() {
            executor.restart();
            run = executor.run_one(case, options)?;
        }
        whole.answer.append(&mut run.answer);
        whole.printed.append(&mut run.printed);
        whole.stderr.append(&mut run.stderr);
        whole.faults.append(&mut run.faults);
        run.cost.time += whole.cost.time;
        whole = Run {
            ending: run.ending,
            is_method: run.is_method,
            frames: run.frames,
            cost: run.cost,
            ..whole
        };
        if whole.ending != Ending::Returned {
            break;
        }
    }
    Ok(whole)
}
