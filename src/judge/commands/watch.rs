//! `testcase watch`: grades at each save, and shows one failure as soon as it has it.
//!
//! The compiler and a JVM stay warm. An answer is known by the fingerprint of its files, so only what
//! has changed is graded again, and the input that failed last comes first.

use std::collections::HashMap;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use super::grader::with_built;
use super::options::{Answered, LimitOptions, QuestionOptions, answered_at};
use crate::filter::arguments::example;
use crate::filter::{Error, Output, Result};
use crate::judge::case::Case;
use crate::judge::evidence::{Effort, conclude};
use crate::judge::examine::plan::TestPlan;
use crate::judge::examine::{Stop, run_grade};
use crate::judge::finding::Graded;
use crate::judge::language::Builder;
use crate::judge::problem::Problem;
use crate::judge::random::Random;
use crate::judge::records::Group;
use crate::judge::report::style::Medium;
use crate::judge::report::text;
use crate::judge::run::Ending;
use crate::judge::submission::Answer;
use crate::judge::system::saves::Saves;
use crate::message::counted;

/// Grade again at each save, and show the first failure
#[derive(clap::Args)]
#[command(after_help = example("$ testcase watch my-assignment --only coin-change"))]
pub struct Arguments {
    /// A source file or a folder
    #[arg(default_value = ".")]
    path: PathBuf,
    #[command(flatten)]
    questions: QuestionOptions,
    /// The same seed gives the same tests on every machine [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    limits: LimitOptions,
}

/// One version of one answer.
struct Version {
    problem: &'static dyn Problem,
    answer: Answer,
    key: String,
}

struct Watcher<'a> {
    arguments: &'a Arguments,
    builder: Builder,
    saves: Saves,
    seed: u64,
    /// The results of the versions that there are now, by their keys.
    results: HashMap<String, Graded>,
    last_failures: HashMap<&'static str, Case>,
}

/// It ends only with an error or a signal.
pub fn run(arguments: &Arguments, output: &mut Output) -> Result<bool> {
    let candidates = arguments.questions.candidates()?;
    let mut watcher = Watcher {
        arguments,
        builder: Builder::new(arguments.limits.limits(), None),
        saves: Saves::in_place_of(&arguments.path)?,
        seed: arguments.seed.unwrap_or_else(Random::fresh_seed),
        results: HashMap::new(),
        last_failures: HashMap::new(),
    };
    // What was last shown in full: the versions' keys, or why there were none.
    let mut shown: Option<std::result::Result<Vec<String>, Error>> = None;
    let mut earlier_keys = Vec::new();
    loop {
        let found = versions_at(&arguments.path, &candidates);
        let state = found
            .as_ref()
            .map(|versions| versions.iter().map(|version| version.key.clone()).collect());
        let state = state.map_err(|error| Error::Usage(error.to_string()));
        if shown.as_ref() != Some(&state) {
            output.bytes(if std::io::stdout().is_terminal() {
                b"\x1b[H\x1b[2J\x1b[3J"
            } else {
                b"----\n"
            })?;
            let is_whole = match found {
                Ok(versions) => watcher.show_round(versions, &earlier_keys, output)?,
                Err(error) => output.line(error).map(|()| true)?,
            };
            if let Ok(keys) = &state {
                earlier_keys.clone_from(keys);
            }
            shown = is_whole.then_some(state);
            output.flush()?;
        }
        watcher.saves.wait();
    }
}

fn versions_at(path: &Path, candidates: &[&'static dyn Problem]) -> Result<Vec<Version>> {
    let versions_of = |Answered { problem, answers }| {
        answers.into_iter().map(move |answer: Answer| Version {
            key: format!("{} {} {}", problem.name(), answer.path(), answer.fingerprint()),
            problem,
            answer,
        })
    };
    Ok(answered_at(path, candidates)?.0.into_iter().flat_map(versions_of).collect())
}

impl Watcher<'_> {
    /// Shows the first failure, of what was just saved if that has one. Says whether no save cut it short.
    fn show_round(
        &mut self,
        mut versions: Vec<Version>,
        earlier_keys: &[String],
        output: &mut Output,
    ) -> Result<bool> {
        self.results.retain(|key, _| versions.iter().any(|version| version.key == *key));
        versions.sort_by_key(|version| {
            (
                earlier_keys.contains(&version.key),
                !self.last_failures.contains_key(version.problem.name()),
            )
        });
        self.builder.warm_up(versions.iter().map(|version| version.problem), 1)?;
        let mut has_passed = true;
        for version in &versions {
            if !self.show_version(version, output)? {
                return Ok(false);
            }
            has_passed = self.results[&version.key].is_acceptable();
            if !has_passed {
                break;
            }
        }
        if has_passed {
            let all = format!("All passed: {}.", counted(versions.len(), "answer"));
            output.line(Medium::Stdout.coloured(&all, true))?;
        }
        output.line("Waiting for a save. Ctrl-C ends it.")?;
        output.flush()?;
        self.builder.warm_up(versions.iter().map(|version| version.problem), 1)?;
        Ok(true)
    }

    /// Says whether no save cut it short.
    fn show_version(&mut self, version: &Version, output: &mut Output) -> Result<bool> {
        let mut graded = match self.results.remove(&version.key) {
            Some(known) => known,
            None => self.grade(version, true)?,
        };
        if self.saves.has_come() {
            return Ok(false);
        }
        let limit = self.builder.limits.time;
        let is_cut = |graded: &Graded| {
            let ending = graded.findings.first().and_then(|finding| finding.evidence.as_ref());
            ending.is_some_and(
                |evidence| matches!(evidence.run.ending, Ending::TimeLimit(had) if had < limit),
            )
        };
        if is_cut(&graded) {
            graded.findings[0].fault.message +=
                ", which on so tiny an input is likely an endless loop";
            show(&graded, output)?;
            // It may be only slow, which all of the limit shows.
            let patient = self.grade(version, false)?;
            if self.saves.has_come() {
                return Ok(false);
            }
            if patient.verdict() != graded.verdict() {
                output.line("It did end within the limit.")?;
                show(&patient, output)?;
            }
            graded = patient;
        } else {
            show(&graded, output)?;
        }
        self.results.insert(version.key.clone(), graded);
        Ok(true)
    }

    fn grade(
        &mut self,
        Version { problem, answer, .. }: &Version,
        is_impatient: bool,
    ) -> Result<Graded> {
        let plan = TestPlan::new(*problem, self.seed, self.arguments.limits.beyond);
        let last_failure = self.last_failures.get(problem.name());
        let is_unwanted = || self.saves.has_come();
        let mut graded = with_built(&self.builder, plan, answer, &is_unwanted, |session| {
            session.stop = Stop::AtAFault;
            session.is_impatient = is_impatient;
            session.run_all(Group::Small, last_failure.map_or(&[], std::slice::from_ref))?;
            run_grade(session)?;
            conclude(session, Effort::WATCH, &[])
        })?;
        graded.findings.truncate(1);
        let evidence = graded.findings.iter().flat_map(|finding| &finding.evidence);
        if let Some(case) =
            evidence.flat_map(|evidence| &evidence.case).next().filter(|_| !self.saves.has_come())
        {
            self.last_failures.insert(problem.name(), case.clone());
        }
        Ok(graded)
    }
}

fn show(graded: &Graded, output: &mut Output) -> Result {
    match graded.is_acceptable() {
        true => output.line(format_args!(
            "{}: {}",
            text::title(graded),
            Medium::Stdout.coloured("passed", true)
        ))?,
        false => output.line(text::details(graded, Medium::Stdout))?,
    }
    output.flush()
}
