//! The options that several subcommands have.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;

use crate::filter::{Error, Result};
use crate::judge::language;
use crate::judge::problem::Problem;
use crate::judge::problems;
use crate::judge::run::Limits;
use crate::judge::submission::{Answer, Submission};
use crate::message::{escaped, joined, mismatch};

/// A submission may have so many copies of an answer that differ.
const MOST_COPIES: usize = 10;

/// A problem, as an argument.
#[derive(Clone, Copy)]
pub struct Program(pub &'static dyn Problem);

/// The problems that a program's or a class's name stands for.
#[derive(Clone)]
pub struct Programs(pub Vec<&'static dyn Problem>);

impl Programs {
    pub fn named(name: &OsStr) -> std::result::Result<Self, String> {
        let is_meant = |problem: &&dyn Problem| {
            let class = problem.facts().entry.name().split('.').next().unwrap_or_default();
            name == problem.name() || name.eq_ignore_ascii_case(class)
        };
        let meant: Vec<&dyn Problem> = problems::ALL.into_iter().filter(is_meant).collect();
        let names = joined(problems::ALL.map(|problem| problem.name()), ", ");
        let expected = format!("a class's name, or one of these programs: {names}");
        if meant.is_empty() {
            Err(mismatch(name.as_encoded_bytes(), expected))
        } else {
            Ok(Self(meant))
        }
    }
}

#[derive(Clone)]
pub struct ProgramsParser;

impl TypedValueParser for ProgramsParser {
    type Value = Programs;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        name: &OsStr,
    ) -> std::result::Result<Programs, clap::Error> {
        Programs::named(name).map_err(|problem| clap::Error::raw(ErrorKind::InvalidValue, problem))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue>>> {
        Some(Box::new(problems::ALL.into_iter().map(|problem| problem.name().into())))
    }
}

pub fn program() -> impl TypedValueParser<Value = Program> {
    ProgramsParser.try_map(|Programs(meant)| match meant[..] {
        [problem] => Ok(Program(problem)),
        _ => Err(format!(
            "that class has several questions; name {}",
            joined(meant.iter().map(|it| it.name()), " or ")
        )),
    })
}

pub fn assignment() -> impl TypedValueParser<Value = String> {
    PossibleValuesParser::new(problems::assignments())
}

pub fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}

#[derive(clap::Args)]
pub struct LimitOptions {
    /// The processor time for one run
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "5")]
    time_limit: Duration,
    /// The resident memory for one run, or a submission's Java heap [default: none for a COMMAND, else 512]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    memory_limit: Option<u64>,
    /// Go past what the assignment promises of its inputs
    #[arg(long)]
    pub beyond: bool,
}

impl LimitOptions {
    pub fn limits(&self) -> Limits {
        Limits { time: self.time_limit, memory: self.memory_limit.map(|mebibytes| mebibytes << 20) }
    }

    /// The options that are not the usual ones, as they were typed.
    pub fn words(&self) -> Vec<String> {
        let time = (self.time_limit != Limits::USUAL.time)
            .then(|| ["--time-limit".into(), self.time_limit.as_secs_f64().to_string()]);
        let memory =
            self.memory_limit.map(|mebibytes| ["--memory-limit".into(), mebibytes.to_string()]);
        time.into_iter()
            .chain(memory)
            .flatten()
            .chain(self.beyond.then(|| "--beyond".into()))
            .collect()
    }
}

#[derive(clap::Args)]
pub struct SolutionOptions {
    /// A submission: a source file, a folder or an archive
    #[arg(value_name = "PATH", conflicts_with = "command")]
    pub path: Option<PathBuf>,
    /// Any other solution. {x}, {in} and {out} stand for the number and the files; without those two it gets stdin and stdout
    #[arg(value_name = "COMMAND", last = true)]
    pub command: Vec<OsString>,
}

#[derive(clap::Args)]
pub struct QuestionOptions {
    /// Grade this assignment alone
    #[arg(long, value_name = "NAME", value_parser = assignment())]
    pub assignment: Option<String>,
    /// Grade this question alone
    #[arg(long, value_name = "PROGRAM", value_parser = ProgramsParser)]
    pub only: Option<Programs>,
}

impl QuestionOptions {
    /// The questions that may be graded.
    pub fn candidates(&self) -> Result<Vec<&'static dyn Problem>> {
        let mut candidates =
            self.only.as_ref().map_or_else(problems::questions, |only| only.0.clone());
        if let Some(assignment) = &self.assignment {
            candidates.retain(|problem| problem.facts().assignment == assignment);
        }
        let elsewhere =
            Error::Usage("--only names a question of another assignment than --assignment".into());
        if candidates.is_empty() { Err(elsewhere) } else { Ok(candidates) }
    }
}

/// A question, and a submission's answers to it.
pub struct Answered {
    pub problem: &'static dyn Problem,
    pub answers: Vec<Answer>,
}

/// Every one of `candidates` whose assignment `submission` answers a part of. If it answers none, the
/// error says so.
pub fn answered(
    submission: &Submission,
    candidates: &[&'static dyn Problem],
) -> std::result::Result<Vec<Answered>, String> {
    let with_answers =
        |&problem| Answered { problem, answers: language::answers(submission, problem) };
    let mut all: Vec<Answered> = candidates.iter().map(with_answers).collect();
    if let Some(crowded) = all.iter().find(|question| question.answers.len() > MOST_COPIES) {
        let (count, name) = (crowded.answers.len(), crowded.problem.facts().entry.name());
        return Err(format!(
            "found {count} copies of {name} that differ, expected at most {MOST_COPIES}"
        ));
    }
    let found = all.iter().filter(|question| !question.answers.is_empty());
    let assignments: Vec<&str> =
        found.map(|question| question.problem.facts().assignment).collect();
    all.retain(|question| assignments.contains(&question.problem.facts().assignment));
    if !all.is_empty() {
        return Ok(all);
    }
    let mut names: Vec<&str> =
        candidates.iter().map(|problem| problem.facts().entry.name()).collect();
    names.sort_unstable();
    names.dedup();
    let causes: String = submission.unopened.iter().map(|cause| format!("{cause}; ")).collect();
    Err(format!("{causes}no question was found, expected the source of {}", joined(names, ", ")))
}

/// The same for the submission at `path`, with its archives that cannot be opened. Finding nothing is bad usage.
pub fn answered_at(
    path: &Path,
    candidates: &[&'static dyn Problem],
) -> Result<(Vec<Answered>, Vec<String>)> {
    let submission = Submission::read(path)?;
    let in_path =
        |problem| Error::Usage(format!("{}: {problem}", escaped(&path.to_string_lossy())));
    Ok((answered(&submission, candidates).map_err(in_path)?, submission.unopened))
}

/// The answers to one `problem` at `path`, of which there is at least one.
pub fn answers_at(path: &Path, problem: &'static dyn Problem) -> Result<Vec<Answer>> {
    Ok(answered_at(path, &[problem])?.0.remove(0).answers)
}
