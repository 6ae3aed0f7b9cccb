//! `testcase grade`: from a student's folder to a scorecard.

use std::path::{Path, PathBuf};

use super::class;
use super::grader::{Grader, each_at_once, write_json};
use super::options::{LimitOptions, Program, none_found, program, submission_at};
use super::results::{Results, UNFINISHED};
use crate::filter::arguments::example;
use crate::filter::{Error, Output, Result};
use crate::judge::finding::Graded;
use crate::judge::random::Random;
use crate::judge::report::style::Medium;
use crate::judge::report::{json, text};
use crate::judge::system::isolation::Isolation;
use crate::kernels::threads;

/// Compile a submission, test each question that it answers, and print a scorecard
#[derive(clap::Args)]
#[command(after_help = example("$ testcase grade my-assignment\n$ testcase grade --class submissions --out marks"))]
pub struct Arguments {
    /// A source file, a folder or a zip
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Grade this question alone
    #[arg(long, value_name = "PROGRAM", value_parser = program())]
    only: Option<Program>,
    /// The same seed gives the same tests on every machine [default: a random one, which is printed]
    #[arg(long)]
    seed: Option<u64>,
    /// Also write the results here, as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write Gradescope's results.json here, and keep the tests hidden
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
    /// Grade each entry of this folder instead, and keep the tests hidden
    #[arg(long, value_name = "DIR", requires = "out", conflicts_with_all = ["path", "json", "gradescope"])]
    class: Option<PathBuf>,
    /// The folder for a class's gradebook and feedback
    #[arg(long, requires = "class")]
    out: Option<PathBuf>,
    /// With --class or --gradescope, run the submissions with your own rights, and not in isolation
    #[arg(long)]
    trust: bool,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Arguments {
    /// With `secrets`, the tests are hidden too.
    fn grader(&self, secrets: Option<Vec<PathBuf>>) -> Result<Grader> {
        let hides_tests = secrets.is_some();
        let isolation = secrets
            .filter(|_| !self.trust)
            .map(|secrets| Isolation::new(secrets, self.seed.is_some()));
        Ok(Grader {
            builder: self.limits.builder(isolation.transpose()?),
            seed: self.seed.unwrap_or_else(Random::fresh_seed),
            beyond: self.limits.beyond,
            only: self.only.map(|Program(problem)| problem),
            hides_tests,
        })
    }
}

/// Says whether every question that was found passed.
pub fn run(arguments: &Arguments, output: &mut Output) -> Result<bool> {
    if let (Some(folder), Some(out)) = (&arguments.class, &arguments.out) {
        std::fs::create_dir_all(out).map_err(|error| Error::io(out.display(), &error))?;
        return class::run(
            &arguments.grader(Some(vec![folder.clone(), out.clone()]))?,
            folder,
            out,
            output,
        );
    }
    Results::keeping(arguments.gradescope.as_deref(), |results| {
        let secrets = results
            .secret()
            .map(|results| arguments.json.iter().cloned().chain([results]).collect());
        let grader = arguments.grader(secrets)?;
        let questions = grade(&grader, &arguments.path, results)?;
        results.update(|| json::gradescope_questions(&questions, ""))?;
        if let Some(path) = &arguments.json {
            write_json(path, &json::report(grader.seed, &questions))?;
        }
        output.bytes(text::report(&questions, Medium::Stdout).as_bytes())?;
        output.line(format_args!("--seed {} gives the same tests again", grader.seed))?;
        Ok(questions.iter().all(Graded::is_acceptable))
    })
}

fn grade(grader: &Grader, path: &Path, results: &mut Results) -> Result<Vec<Graded>> {
    let submission = submission_at(path)?;
    let problems = grader.questions_for(&submission);
    if problems.is_empty() {
        return Err(none_found(path, &grader.candidates()));
    }
    // An autograder has memory for one JVM, however many cores it sees.
    let threads = if grader.hides_tests { 1 } else { threads::cores().min(4) };
    let mut graded: Vec<Option<Graded>> = vec![None; problems.len()];
    let so_far =
        |graded: &[Option<Graded>]| -> Vec<Graded> { graded.iter().flatten().cloned().collect() };
    each_at_once(
        &problems,
        threads,
        |&problem| grader.grade(&submission, problem),
        |index, question| {
            graded[index] = Some(question?);
            results.update(|| json::gradescope_questions(&so_far(&graded), UNFINISHED))
        },
    )?;
    Ok(so_far(&graded))
}
