//! `testcase stress`: looks for an input that a solution fails, and reports the smallest.

use std::path::PathBuf;
use std::time::Duration;
use std::{fs, io};

use super::options::{
    LimitOptions, Program, SolutionOptions, none_found, program, seconds, submission_at,
};
use crate::filter::arguments::example;
use crate::filter::{Error, Output, Result};
use crate::judge::examine::plan::Plan;
use crate::judge::examine::{Searched, search};
use crate::judge::executor::process::Process;
use crate::judge::finding::{Evidence, Graded};
use crate::judge::language::Built;
use crate::judge::random::Random;
use crate::judge::report::style::{Medium, command_line};
use crate::judge::report::text;
use crate::judge::samples;
use crate::judge::system::workspace::Workspace;
use crate::judge::verdict::Verdict;

/// Find the smallest input that breaks a submission or a COMMAND
#[derive(clap::Args)]
#[command(after_help = example("$ testcase stress part1 my-assignment\n$ testcase stress bus-swaps -- python3 swaps.py"))]
#[command(group = clap::ArgGroup::new("solution").args(["path", "command"]).required(true))]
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
    let seed = arguments.seed.unwrap_or_else(Random::fresh_seed);
    let graded = find_failure(arguments, seed, output)?;
    let verdict = Medium::Stdout.coloured(graded.verdict().name(), graded.findings.is_empty());
    let tests = graded.test_count();
    if graded.findings.is_empty() {
        output.line(text::coverage(&graded))?;
        output.line(format_args!(
            "{verdict}: no failure in {tests} tests of sizes up to {} (--seed {seed})",
            graded.largest
        ))?;
        return Ok(true);
    }
    output.line(format_args!("{verdict} in {tests} tests (--seed {seed})\n"))?;
    output.bytes(text::findings(&graded, Medium::Stdout).as_bytes())?;
    let evidence: Vec<&Evidence> =
        graded.findings.iter().flat_map(|finding| &finding.evidence).collect();
    if !evidence.is_empty() {
        save(arguments, &evidence, output)?;
    }
    Ok(false)
}

fn find_failure(arguments: &Arguments, seed: u64, output: &mut Output) -> Result<Graded> {
    let Program(problem) = arguments.program;
    let mut plan = Plan {
        problem,
        seed,
        beyond: arguments.limits.beyond,
        limit: arguments.limits.limits().time,
        fixed_number: None,
    };
    let Some(path) = &arguments.solution.path else {
        let mut process = Process::command(
            problem,
            arguments.solution.command.clone(),
            arguments.limits.limits().memory,
            Workspace::new(None)?,
        );
        plan.fixed_number = process.fixed_number()?;
        if let Some(number) = plan.fixed_number {
            output.line(format_args!(
                "COMMAND has no {{x}}, so every test uses the course's default of {number}"
            ))?;
            output.flush()?;
        }
        return search(plan, &mut process, Searched::Command, arguments.seconds);
    };
    let submission = submission_at(path)?;
    let answer = crate::judge::language::answers(&submission, problem)
        .into_iter()
        .next()
        .ok_or_else(|| none_found(path, &[problem]))?;
    let builder = arguments.limits.builder(None);
    match builder.build(problem, &answer)? {
        Built::Ready(mut executor) => {
            search(plan, &mut *executor, Searched::Submission, arguments.seconds)
        }
        Built::Failed(said) => Ok(Graded::untested(problem, None, Verdict::CompileError, said)),
    }
}

fn save(arguments: &Arguments, evidence: &[&Evidence], output: &mut Output) -> Result {
    let Program(problem) = arguments.program;
    let folder = new_folder(problem.name())?;
    let name_of = |index: usize| {
        let name = if index == 0 { "failure".into() } else { format!("failure-{}", index + 1) };
        samples::name_with(&name, problem.argument(&evidence[index].case))
    };
    for (index, Evidence { input, expected, .. }) in evidence.iter().enumerate() {
        samples::save(&folder, &name_of(index), input, expected)?;
    }
    let lossy = |word: &std::ffi::OsStr| word.to_string_lossy().into_owned();
    let mut words = vec![
        lossy(&std::env::args_os().next().unwrap_or_default()),
        "check".into(),
        problem.name().into(),
    ];
    words.extend(arguments.solution.path.iter().map(|path| lossy(path.as_os_str())));
    words.extend(["--dir".into(), lossy(folder.as_os_str())]);
    words.extend(arguments.limits.words());
    words.extend(arguments.solution.path.is_none().then(|| "--".into()));
    words.extend(arguments.solution.command.iter().map(|word| lossy(word)));
    let saved = folder.join(name_of(0));
    output.line(format_args!(
        "\nSaved as {}.in and .out. To run it again:\n  {}",
        saved.display(),
        command_line(&words, cfg!(windows))
    ))
}

/// A folder that did not exist, so that nothing of the user's is overwritten.
fn new_folder(program: &str) -> Result<PathBuf> {
    let mut count = 0;
    loop {
        count += 1;
        let name = format!("{program}-failure-{count}");
        match fs::create_dir(&name) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(Error::io(&name, &error)),
            Ok(()) => return Ok(name.into()),
        }
    }
}
