//! `testcase stress`: looks for an input that a solution fails, and reports the smallest.

use std::path::Path;
use std::time::{Duration, Instant};

use super::failures::{self, Solution};
use super::grader::with_built;
use super::options::{LimitOptions, Program, SolutionOptions, answers_at, program, seconds};
use crate::filter::arguments::example;
use crate::filter::{Error, Output, Result};
use crate::judge::evidence::{Effort, conclude};
use crate::judge::examine::plan::TestPlan;
use crate::judge::examine::{Session, Stop, run_at_random, run_first_tests, run_grade};
use crate::judge::executor::process::Process;
use crate::judge::finding::Graded;
use crate::judge::language::Builder;
use crate::judge::random::Random;
use crate::judge::report::style::Medium;
use crate::judge::report::text;
use crate::judge::system::workspace::Workspace;
use crate::judge::verdict::Verdict;
use crate::kernels::progress;
use crate::message::escaped;

/// Find the smallest input that breaks a submission or a COMMAND
#[derive(clap::Args)]
#[command(after_help = example("$ testcase stress part1 my-assignment\n$ testcase stress bus-swaps -- python3 swaps.py"))]
pub struct Arguments {
    /// The problem
    #[arg(value_parser = program())]
    program: Program,
    #[command(flatten)]
    solution: SolutionOptions,
    /// How long to search
    #[arg(long, value_parser = seconds, default_value = "30")]
    seconds: Duration,
    /// The same seed gives the same inputs on every machine [default: a random one, which is printed]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    limits: LimitOptions,
}

/// Says whether the solution passed.
pub fn run(arguments: &Arguments, output: &mut Output) -> Result<bool> {
    let Program(problem) = arguments.program;
    let seed = arguments.seed.unwrap_or_else(Random::fresh_seed);
    let plan = TestPlan::new(problem, seed, arguments.limits.beyond);
    let Some(path) = &arguments.solution.path else {
        let graded = stress_command(arguments, plan, output)?;
        return report(
            arguments,
            &graded,
            &Solution::Command(&arguments.solution.command),
            seed,
            output,
        );
    };
    let builder = Builder::new(arguments.limits.limits(), None);
    let mut has_passed = true;
    for answer in answers_at(path, problem)? {
        let end = Instant::now() + arguments.seconds;
        let graded = with_built(&builder, plan, &answer, &|| false, |session| {
            run_grade(session)?;
            search(session, true, end, Effort::STRESS)
        })?;
        has_passed &= report(arguments, &graded, &Solution::Submission(path), seed, output)?;
    }
    Ok(has_passed)
}

fn stress_command(
    arguments: &Arguments,
    mut plan: TestPlan,
    output: &mut Output,
) -> Result<Graded> {
    let command = arguments.solution.command.clone();
    if command.is_empty() {
        return Err(Error::Usage(
            "give a submission's PATH, or -- and a COMMAND, after PROGRAM".into(),
        ));
    }
    let limits = arguments.limits.limits();
    let mut process = Process::command(plan.problem, command, limits.memory, Workspace::new(None)?);
    plan.fixed_number = process.fixed_number()?;
    if let Some(number) = plan.fixed_number {
        output.line(format_args!(
            "COMMAND has no {{x}}, so every test uses the course's default of {number}"
        ))?;
        output.flush()?;
    }
    let end = Instant::now() + arguments.seconds;
    let mut session = Session::new(plan, &mut process, limits.time);
    session.stop = Stop::AtAFault;
    run_first_tests(&mut session, end)?;
    let effort = Effort { names_mistakes: false, keeps_examples: true, ..Effort::STRESS };
    let mut graded = search(&mut session, false, end, effort)?;
    // A command has no code for us to look at.
    graded.marks.requirements.clear();
    Ok(graded)
}

/// Goes on with random tests, unless a fault is known already.
fn search(session: &mut Session, is_warm: bool, end: Instant, effort: Effort) -> Result<Graded> {
    if session.records.faults().next().is_none() && !session.has_broken_requirement() {
        session.stop = Stop::AtAFault;
        run_at_random(session, is_warm, end)?;
    }
    progress::report("shrinking", 0, 0);
    conclude(session, effort, &[])
}

fn report(
    arguments: &Arguments,
    graded: &Graded,
    solution: &Solution,
    seed: u64,
    output: &mut Output,
) -> Result<bool> {
    let has_passed = graded.verdict() == Verdict::Passed;
    let verdict = Medium::Stdout.coloured(graded.verdict().name(), has_passed);
    let tests = graded.test_count();
    let file = graded.file.as_ref().map_or(String::new(), |file| format!(" of {}", escaped(file)));
    if has_passed {
        output.line(text::requirements(graded) + &text::coverage(graded))?;
        let largest = graded.largest;
        output.line(format_args!(
            "{verdict}: no failure in {tests} tests{file} of sizes up to {largest} (--seed {seed})"
        ))?;
        return Ok(true);
    }
    output.line(format_args!("{verdict} in {tests} tests{file} (--seed {seed})\n"))?;
    output.bytes(text::findings(graded, Medium::Stdout).as_bytes())?;
    if graded.findings.iter().any(|finding| finding.evidence.is_some()) {
        let folder = failures::new_folder(Path::new(""), graded.problem.name(), 1)?;
        failures::save(graded, &folder)?;
        output.bytes(b"\n")?;
        output.bytes(
            failures::directions(graded, &folder, solution, &arguments.limits, seed).as_bytes(),
        )?;
    }
    Ok(false)
}
