//! `testcase run`: one input of the student's own, with the solution's answer and prints beside ours.

use std::path::PathBuf;

use super::options::{LimitOptions, Program, answers_at, program};
use crate::filter::arguments::example;
use crate::filter::{Error, Output, Result, read_all};
use crate::judge::language::{Builder, Built};
use crate::judge::report::style::{Medium, excerpt};
use crate::judge::report::text;
use crate::judge::sample_run::{Outcome, Solution, Trial};
use crate::judge::verdict::Kind;
use crate::message::escaped;
use crate::read::rules::Lengths;

/// Run a submission on one input, and show its answer beside ours
#[derive(clap::Args)]
#[command(after_help = example("$ echo 3 1 2 | testcase run bus-swaps my-assignment\n$ testcase run part1 my-assignment --x 3 --input list.txt"))]
pub struct Arguments {
    /// The problem
    #[arg(value_parser = program())]
    program: Program,
    /// A source file, a folder or an archive
    #[arg(default_value = ".")]
    path: PathBuf,
    /// The problem's X, Y or K [default for X: 2402]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    x: Option<i32>,
    /// The input, in any form that our programs read; stdin if it is missing
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitOptions,
}

/// Says whether every copy's answer is right.
pub fn run(arguments: &Arguments, output: &mut Output) -> Result<bool> {
    let Program(problem) = arguments.program;
    let name = problem.name();
    let number = match (problem.facts().number, arguments.x) {
        (None, Some(_)) => {
            return Err(Error::Usage(format!("{name} takes no number, so it takes no --x")));
        }
        (None, None) => None,
        (Some(wanted), given) => {
            let missing =
                || Error::Usage(format!("{name} takes {}: give it with --x N", wanted.name));
            Some(given.map(i64::from).or(wanted.default).ok_or_else(missing)?)
        }
    };
    let answers = answers_at(&arguments.path, problem)?;
    let builder = Builder::new(arguments.limits.limits(), None);
    builder.warm_up([problem], 1)?;
    let text = read_all(arguments.input.as_deref())?;
    let trial = Trial { text, number, lengths: Lengths::Guessed, answer: None, is_exact: false };
    let cases = trial.cases(problem)?;
    if cases.is_empty() || !cases.iter().all(|case| problem.is_legal(case, true)) {
        return Err(Error::Failed(format!(
            "{name} has no answer for this input and number; its input is {}",
            problem.facts().format
        )));
    }
    if !cases.iter().all(|case| problem.is_legal(case, false)) {
        output.line(
            "This input is outside what the assignment promises, so a right solution may fail it.",
        )?;
    }

    let mut is_right = true;
    for answer in answers {
        output.line(format_args!("{name}, in {}", escaped(answer.path())))?;
        let ready = match builder.build(problem, &answer)? {
            Built::Ready(ready) => ready,
            Built::Failed(said) => {
                output.line(format_args!(
                    "compile error:\n{}",
                    excerpt(said.as_bytes(), Medium::Whole)
                ))?;
                is_right = false;
                continue;
            }
        };
        let Outcome { evidence, findings } = trial.clone().run(
            problem,
            &mut Solution::Submission(ready.executor),
            builder.limits,
        )?;
        let [ours, yours] = [&evidence.expected, &evidence.run.answer]
            .map(|answer| excerpt(answer, Medium::Stdout));
        output.line(format_args!("Yours:\n{yours}\nExpected:\n{ours}"))?;
        output.bytes(text::streams(&evidence.run, Medium::Whole).as_bytes())?;
        for finding in &findings {
            let verdict = Medium::Stdout.coloured(finding.fault.verdict().name(), false);
            output.line(format_args!("{verdict}: {}", escaped(&text::message(finding))))?;
        }
        // Prints are what this command is for, so a broken rule is told and fails nothing.
        let has_passed =
            findings.iter().all(|finding| matches!(finding.fault.kind, Kind::Broken(_)));
        match has_passed {
            true => output.line(Medium::Stdout.coloured("passed: the answer is right", true))?,
            false => output
                .bytes(text::section("Working", &evidence.working, Medium::Stdout).as_bytes())?,
        }
        is_right &= has_passed;
    }
    Ok(is_right)
}
