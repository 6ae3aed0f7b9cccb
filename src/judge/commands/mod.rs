//! The command line of `testcase`, with a file for each subcommand.

mod autograder;
mod check;
mod class;
mod driver;
mod failures;
mod generate;
mod grade;
mod grader;
mod manuals;
mod options;
mod results;
mod run;
mod stress;
mod suite;
mod watch;

use std::process::ExitCode;

use clap::CommandFactory;

use super::samples::SampleSet;
use super::system::cleanup;
use crate::filter::arguments::example;
use crate::filter::{Error, Output, Result, write_to};
use crate::message::mismatch;

/// Grade a submission, run samples, generate inputs, and find the smallest input that breaks a solution
#[derive(clap::Parser)]
#[command(
    name = "testcase",
    version,
    propagate_version = true,
    args_conflicts_with_subcommands = true,
    arg_required_else_help = true
)]
#[command(after_help = example("$ testcase grade my-assignment\n$ testcase 03 > myoutput03.txt"))]
pub struct Arguments {
    /// Print the output for the sneaky-queens sample TestCaseNN, from 01 to 06
    #[arg(value_name = "NN")]
    number: Option<String>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    Grade(Box<grade::Arguments>),
    Watch(watch::Arguments),
    Run(run::Arguments),
    Check(check::Arguments),
    Stress(stress::Arguments),
    Gen(generate::Arguments),
    Suite(suite::Arguments),
    Driver(driver::Arguments),
    Autograder(autograder::Arguments),
    Manuals(manuals::Arguments),
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let is_judging = matches!(
        arguments.command,
        Some(Command::Grade(_) | Command::Run(_) | Command::Check(_) | Command::Stress(_))
    );
    let has_passed = write_to(None, |output| match &arguments.command {
        Some(Command::Grade(arguments)) => grade::run(arguments, output),
        Some(Command::Watch(arguments)) => watch::run(arguments, output),
        Some(Command::Run(arguments)) => run::run(arguments, output),
        Some(Command::Autograder(arguments)) => autograder::run(arguments, output).map(|()| true),
        Some(Command::Check(arguments)) => check::run(arguments, output),
        Some(Command::Stress(arguments)) => stress::run(arguments, output),
        Some(Command::Gen(arguments)) => generate::run(arguments, output).map(|()| true),
        Some(Command::Suite(arguments)) => suite::run(arguments, output).map(|()| true),
        Some(Command::Driver(arguments)) => driver::run(arguments, output).map(|()| true),
        Some(Command::Manuals(arguments)) => {
            manuals::run(arguments, Arguments::command()).map(|()| true)
        }
        None => test_case(arguments.number.as_deref().unwrap_or_default(), output).map(|()| true),
    });
    cleanup::finish();
    match has_passed {
        // A verdict that was cut short is no pass.
        Err(Error::ClosedPipe) if is_judging => Ok(ExitCode::FAILURE),
        result => Ok(if result? { ExitCode::SUCCESS } else { ExitCode::FAILURE }),
    }
}

/// What `java TestCaseNN` is to the course: the answer for that sample, worked out now.
fn test_case(number: &str, output: &mut Output) -> Result {
    let problem = super::problems::named("sneaky-queens").expect("it is one of the problems");
    let name = format!("TestCase{:0>2}", number.trim_start_matches("TestCase"));
    let samples = SampleSet::BuiltIn.samples(problem.name(), false)?;
    let unknown = || {
        Error::Usage(mismatch(
            number,
            "01 to 06, or one of grade, watch, run, check, stress, gen, suite, driver, autograder and manuals",
        ))
    };
    let text = SampleSet::BuiltIn
        .input(samples.iter().find(|sample| sample.name == name).ok_or_else(unknown)?)?;
    problem
        .cases_in(&text, 0, crate::read::rules::Lengths::Never)?
        .iter()
        .try_for_each(|case| problem.answer(case, false, output))
}
