//! The command line of `testcase`.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::{Arg, ArgMatches, Command, value_parser};

use super::check::Check;
use super::generate::{self, Recipe};
use super::process::Limits;
use super::samples::Source;
use super::solution::Solution;
use super::stress::{Stress, TINY};
use super::subjects::{self, Subject};
use crate::filter::arguments::{self, flag, path_argument};
use crate::filter::{Error, Input, Output, Result, mismatch, progress, shell};
use crate::programs::{SNEAKY_QUEENS, eight_queens};

const NAME: &str = "testcase";
const SAMPLES: &str = "io-samples";

/// Runs as the whole process.
pub fn main() -> ExitCode {
    shell::run_command(command(), |matches| {
        let is_judging = matches!(matches.subcommand_name(), Some("check" | "stress"));
        match progress::shown(NAME, || shell::write_to(None, |output| run(&matches, output))) {
            // A verdict that was cut short is no pass.
            Err(Error::ClosedPipe) if is_judging => Ok(ExitCode::FAILURE),
            result => result
                .map(|has_passed| if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }),
        }
    })
}

fn filters() -> impl Iterator<Item = &'static str> {
    subjects::ALL.iter().map(|subject| subject.program.name)
}

fn programs<'a>() -> Vec<&'a str> {
    filters().chain([eight_queens::NAME]).collect()
}

fn command() -> Command {
    let option =
        |name, value_name, help| Arg::new(name).long(name).value_name(value_name).help(help);
    let program = Arg::new("PROGRAM")
        .help("The problem")
        .required(true)
        .value_parser(filters().collect::<Vec<_>>());
    let seed = option("seed", "SEED", "The same seed gives the same inputs on every machine")
        .value_parser(value_parser!(u64));
    let beyond = flag("beyond", "Go past what the assignment promises of its inputs");
    let solution = [
        option("time-limit", "SECONDS", "The time for one run [default: 5]").value_parser(seconds),
        option("memory-limit", "MIB", "The resident memory for one run").value_parser(value_parser!(u64).range(1..1 << 40)),
        beyond.clone(),
        Arg::new("COMMAND")
            .help("The solution. {x}, {in} and {out} stand for the number and the files; without those two it gets stdin and stdout")
            .value_parser(value_parser!(OsString))
            .num_args(1..)
            .last(true),
    ];
    let subcommands = [
        arguments::command(
            "check",
            "Run samples against our programs, or against COMMAND",
            "$ testcase check part1 --dir a3-io -- java comp2402w22a3.Part1 {x} {in} {out}",
        )
        .arg(
            Arg::new("PROGRAM")
                .help("The problem; all of them if it is missing")
                .value_parser(programs()),
        )
        .arg(
            path_argument("dir", "The samples; io-samples if there is one, and else built-in ones")
                .long("dir")
                .value_name("DIR"),
        )
        .arg(
            path_argument("gradescope", "Write Gradescope's results.json here")
                .long("gradescope")
                .value_name("FILE"),
        )
        .args(solution.clone()),
        arguments::command(
            "gen",
            "Write an input",
            "$ testcase gen part1 --shape one-cycle --size 1000000 > big.in",
        )
        .args([
            program.clone(),
            option(
                "shape",
                "SHAPE",
                "The kind of input; the first that --list shows if it is missing",
            ),
        ])
        .arg(
            option(
                "size",
                "N",
                "How many values, queens, coins, homeworks or boards [default: 10, or 1 board]",
            )
            .value_parser(value_parser!(u32).range(1..)),
        )
        .args([
            seed.clone().default_value("1"),
            beyond.clone(),
            flag("list", "List the shapes instead"),
        ]),
        arguments::command(
            "suite",
            "Write a graded set of .in and .out files",
            "$ testcase suite bus-swaps tests",
        )
        .args([
            program.clone(),
            path_argument("DIR", "Where to write them").required(true),
            seed.clone().default_value("1"),
            beyond,
        ]),
        arguments::command(
            "stress",
            "Find the smallest input that breaks COMMAND",
            "$ testcase stress part1 -- java comp2402w22a3.Part1 {x} {in} {out}",
        )
        .args([
            program.clone(),
            option("seconds", "SECONDS", "How long to search")
                .value_parser(seconds)
                .default_value("30"),
            seed,
        ])
        .args(solution)
        .mut_arg("COMMAND", |command| command.required(true)),
        arguments::command(
            "driver",
            "Print a Java main for the assignment's class",
            "$ testcase driver bus-swaps > Driver.java",
        )
        .arg(program),
        arguments::command(
            "manuals",
            "Write man pages and shell completions",
            "$ testcase manuals ~/.local/share",
        )
        .arg(path_argument("DIR", "The share folder to write under").required(true)),
    ];
    let example = "$ testcase stress part1 -- java comp2402w22a3.Part1 {x} {in} {out}\n$ testcase 03 > myoutput03.txt";
    arguments::command(
        NAME,
        "Run samples, generate inputs, and find the smallest input that breaks a solution",
        example,
    )
    .arg(
        Arg::new("NN")
            .help("Print the output for the sneaky-queens sample TestCaseNN, from 01 to 06"),
    )
    .subcommands(subcommands)
    .args_conflicts_with_subcommands(true)
    .arg_required_else_help(true)
}

fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}

/// Says whether everything passed.
fn run(matches: &ArgMatches, output: &mut Output) -> Result<bool> {
    let Some((name, matches)) = matches.subcommand() else {
        return test_case(matches.get_one::<String>("NN").map_or("", String::as_str), output)
            .map(|()| true);
    };
    let path = |name| matches.get_one::<PathBuf>(name).map(PathBuf::as_path);
    if name == "manuals" {
        let filters = subjects::ALL.iter().map(|subject| subject.program.command());
        let share = path("DIR").expect("it is required");
        return super::manuals::write(filters.chain([eight_queens::command(), command()]), share)
            .map(|()| true);
    }
    let program = matches.get_one::<String>("PROGRAM").map(String::as_str);
    if name == "check" {
        return check(matches, program, path("dir"), path("gradescope"))?.run(output);
    }
    let subject = program.and_then(Subject::named).expect("only these are accepted");
    if name == "driver" {
        return generate::driver(subject, output).map(|()| true);
    }
    let seed = matches
        .get_one("seed")
        .copied()
        .unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    let beyond = matches.get_flag("beyond");
    match name {
        "gen" if matches.get_flag("list") => generate::list_shapes(subject, output)?,
        "gen" => {
            let shape = matches
                .get_one::<String>("shape")
                .map_or(Ok(&subject.shapes[0][0]), |name| subject.shape(name, beyond))?;
            let size = matches
                .get_one::<u32>("size")
                .map_or(TINY.min(subject.largest[0]), |&size| size as usize);
            Recipe { subject, shape, size, seed, beyond }.write(output)?;
        }
        "suite" => {
            generate::suite(subject, path("DIR").expect("it is required"), seed, beyond, output)?
        }
        _ => {
            let (solution, time) = (
                Solution::new(words(matches), limits(matches))?,
                *matches.get_one("seconds").expect("it has a default"),
            );
            return Stress { subject, solution, time, seed, beyond }.run(output);
        }
    }
    Ok(true)
}

fn words(matches: &ArgMatches) -> Vec<OsString> {
    matches.get_many("COMMAND").into_iter().flatten().cloned().collect()
}

fn limits(matches: &ArgMatches) -> Limits {
    let time = matches.get_one("time-limit").copied().unwrap_or(Limits::DEFAULT_TIME);
    Limits { time, memory: matches.get_one::<u64>("memory-limit").map(|mebibytes| mebibytes << 20) }
}

fn check<'a>(
    matches: &ArgMatches,
    program: Option<&'a str>,
    folder: Option<&'a Path>,
    gradescope: Option<&'a Path>,
) -> Result<Check<'a>> {
    let folder = folder.or(Some(Path::new(SAMPLES)).filter(|samples| samples.is_dir()));
    let named_by_folder = || {
        programs()
            .into_iter()
            .find(|program| folder.is_some_and(|folder| folder.ends_with(program)))
    };
    let (program, command) = (program.or_else(named_by_folder), words(matches));
    if program.is_none() && !command.is_empty() {
        return Err(Error::Usage(
            "name the PROGRAM that COMMAND solves: testcase check PROGRAM -- COMMAND".into(),
        ));
    }
    Ok(Check {
        programs: program.map_or_else(programs, |program| vec![program]),
        source: folder.map_or(Source::BuiltIn, |folder| Source::Folder(folder.into())),
        command,
        limits: limits(matches),
        beyond: matches.get_flag("beyond"),
        gradescope,
    })
}

/// What `java TestCaseNN` is to the course: the answer for that sample, worked out now.
fn test_case(number: &str, output: &mut Output) -> Result {
    let name = format!("TestCase{:0>2}", number.trim_start_matches("TestCase"));
    let samples = Source::BuiltIn.samples(SNEAKY_QUEENS.name, false)?;
    let unknown = || {
        Error::Usage(mismatch(
            number,
            "01 to 06, or one of check, gen, suite, stress, driver and manuals",
        ))
    };
    let text = Source::BuiltIn
        .input(samples.iter().find(|sample| sample.name == name).ok_or_else(unknown)?)?;
    output.bytes(&SNEAKY_QUEENS.answer(&[], Input::new(&name, &text[..]))?)
}
