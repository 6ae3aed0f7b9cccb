//! The options that several subcommands have.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::filter::{Error, Result};
use crate::judge::language::Builder;
use crate::judge::problem::Problem;
use crate::judge::problems;
use crate::judge::run::Limits;
use crate::judge::submission::Submission;
use crate::judge::system::isolation::Isolation;
use crate::message::{escaped, joined};

/// A problem, as an argument.
#[derive(Clone, Copy)]
pub struct Program(pub &'static dyn Problem);

pub fn program() -> impl TypedValueParser<Value = Program> {
    let names = PossibleValuesParser::new(problems::ALL.map(|problem| problem.name()));
    names.map(|name| Program(problems::named(&name).expect("only these names are possible")))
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

    pub fn builder(&self, isolation: Option<Isolation>) -> Builder {
        Builder::new(self.limits(), isolation.map(std::sync::Arc::new))
    }

    /// The limits that are not the usual ones, as they were typed.
    pub fn words(&self) -> Vec<String> {
        let time = (self.time_limit != Limits::USUAL.time)
            .then(|| ["--time-limit".into(), self.time_limit.as_secs_f64().to_string()]);
        let memory =
            self.memory_limit.map(|mebibytes| ["--memory-limit".into(), mebibytes.to_string()]);
        time.into_iter().chain(memory).flatten().collect()
    }
}

#[derive(clap::Args)]
pub struct SolutionOptions {
    /// A submission: a source file, a folder or a zip
    #[arg(value_name = "PATH", conflicts_with = "command")]
    pub path: Option<PathBuf>,
    /// Any other solution. {x}, {in} and {out} stand for the number and the files; without those two it gets stdin and stdout
    #[arg(value_name = "COMMAND", last = true)]
    pub command: Vec<OsString>,
}

/// Reads the submission at `path`. One that cannot be read is bad usage.
pub fn submission_at(path: &std::path::Path) -> Result<Submission> {
    Submission::read(path)
}

/// The error for a submission that answers none of `problems`.
pub fn none_found(path: &std::path::Path, problems: &[&dyn Problem]) -> Error {
    let mut names: Vec<&str> =
        problems.iter().map(|problem| problem.facts().entry.name()).collect();
    names.sort_unstable();
    names.dedup();
    Error::Usage(format!(
        "{}: no question was found, expected the source of {}",
        escaped(&path.to_string_lossy()),
        joined(names, ", ")
    ))
}
