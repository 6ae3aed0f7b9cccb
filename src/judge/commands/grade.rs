//! `testcase grade`: from a student's folder to a scorecard.

use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::failures::{self, Solution};
use super::grader::{Grader, each_at_once, write_json};
use super::options::{LimitOptions, QuestionOptions, answered_at};
use super::results::{Results, UNFINISHED};
use crate::filter::arguments::example;
use crate::filter::{Error, Output, Result};
use crate::judge::evidence::Effort;
use crate::judge::finding::{Graded, Question};
use crate::judge::random::Random;
use crate::judge::report::style::{Medium, indented};
use crate::judge::report::{json, text};
use crate::judge::requirement::{self, Requirement};
use crate::judge::system::isolation::Isolation;
use crate::kernels::threads;
use crate::message::mismatch;

/// Compile a submission, test each question that it answers, and print a scorecard
#[derive(clap::Args)]
#[command(after_help = example("$ testcase grade my-assignment\n$ testcase grade --class submissions.zip --out marks"))]
pub struct Arguments {
    /// A source file, a folder, a zip or a .tar.gz
    #[arg(default_value = ".")]
    path: PathBuf,
    #[command(flatten)]
    pub questions: QuestionOptions,
    /// The same seed gives the same tests on every machine [default: a random one, which is printed]
    #[arg(long)]
    seed: Option<u64>,
    /// Read the seed from this file, where no other user sees it
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    seed_file: Option<PathBuf>,
    /// Also write the results here, as JSON
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Do not hold this requirement against anyone; give it once for each
    #[arg(long, value_name = "NAME", value_parser = requirement_name(), hide_possible_values = true, value_delimiter = ',')]
    waive: Vec<Requirement>,
    /// Write Gradescope's results.json here, and keep the tests hidden
    #[arg(long, value_name = "FILE", conflicts_with = "download")]
    gradescope: Option<PathBuf>,
    #[command(flatten)]
    pub class: super::class::Arguments,
    /// With --class or --gradescope, run the submissions with your own rights, and not in isolation
    #[arg(long)]
    trust: bool,
    #[command(flatten)]
    pub limits: LimitOptions,
}

pub fn requirement_name() -> impl TypedValueParser<Value = Requirement> {
    let names =
        PossibleValuesParser::new(requirement::ALL.iter().map(|requirement| requirement.name));
    names.map(|name| Requirement::named(&name).expect("only these names are possible"))
}

impl Arguments {
    /// The seed, if the user has chosen one.
    pub fn given_seed(&self) -> Result<Option<u64>> {
        let Some(path) = &self.seed_file else { return Ok(self.seed) };
        let text =
            std::fs::read_to_string(path).map_err(|error| Error::io(path.display(), &error))?;
        let wrong =
            |_| Error::Usage(format!("--seed-file: {}", mismatch(text.trim(), "a whole number")));
        text.trim().parse().map(Some).map_err(wrong)
    }

    /// With `secrets`, solutions are kept from them, unless they are trusted.
    pub fn grader(&self, seed: u64, secrets: Option<Vec<PathBuf>>) -> Result<Grader> {
        let isolate = |mut secrets: Vec<PathBuf>| {
            secrets.extend(self.json.iter().chain(&self.seed_file).cloned());
            Isolation::new(secrets, self.seed.is_some()).map(Arc::new)
        };
        Ok(Grader {
            limits: self.limits.limits(),
            isolation: secrets.filter(|_| !self.trust).map(isolate).transpose()?,
            seed,
            beyond: self.limits.beyond,
            waived: self.waive.clone(),
        })
    }
}

/// Says whether every answer that was found passed.
pub fn run(arguments: &Arguments, output: &mut Output) -> Result<bool> {
    if let Some((download, out)) = arguments.class.paths() {
        return super::class::run(arguments, download, out, output);
    }
    Results::keeping(arguments.gradescope.as_deref(), |results| {
        let seed = arguments.given_seed()?.unwrap_or_else(Random::fresh_seed);
        let questions = match results.secret() {
            Some(secret) => for_gradescope(arguments, seed, secret, results, output)?,
            None => for_the_author(arguments, seed, output)?,
        };
        if let Some(path) = &arguments.json {
            write_json(path, &json::report(seed, &questions))?;
        }
        output.line(format_args!("--seed {seed} gives the same tests again"))?;
        Ok(questions.iter().flat_map(|question| &question.copies).all(Graded::is_acceptable))
    })
}

/// Prints each question's result when it is known.
fn for_the_author(arguments: &Arguments, seed: u64, output: &mut Output) -> Result<Vec<Question>> {
    let (answered, unopened) = answered_at(&arguments.path, &arguments.questions.candidates()?)?;
    unopened.iter().try_for_each(|cause| output.line(cause))?;
    let grader = arguments.grader(seed, None)?;
    let builder = grader.builder();
    let threads = threads::cores().min(4).min(answered.len());
    builder.warm_up(answered.iter().map(|question| question.problem), threads)?;
    let mut questions: Vec<Option<Question>> = vec![None; answered.len()];
    each_at_once(
        &answered,
        threads,
        |question| grader.grade(&builder, question),
        |index, question| {
            let mut question = question?;
            for copy in &mut question.copies {
                if !copy.is_acceptable() {
                    output.line(
                        text::details(copy, Medium::Stdout)
                            + &indented(&save(arguments, seed, copy)),
                    )?;
                } else if answered.len() > 1 && copy.file.is_some() {
                    output.line(format_args!(
                        "{}: {}",
                        text::title(copy),
                        Medium::Stdout.coloured("passed", true)
                    ))?;
                }
            }
            questions[index] = Some(question);
            output.flush()
        },
    )?;
    let questions: Vec<Question> = questions.into_iter().flatten().collect();
    output.bytes(if answered.len() > 1 { b"\n" } else { b"" })?;
    output.bytes(text::scorecard(&questions, Medium::Stdout).as_bytes())?;
    Ok(questions)
}

/// Saves the failures of `graded` outside the submission, and says where. A full disk costs only that.
fn save(arguments: &Arguments, seed: u64, graded: &mut Graded) -> String {
    let is_all_shown =
        text::findings(graded, Medium::Whole) == text::findings(graded, Medium::File);
    if is_all_shown && graded.findings.iter().all(|finding| finding.evidence.is_none()) {
        return String::new();
    }
    let saved = failures::new_kept_folder(graded.problem.name())
        .and_then(|folder| failures::save(graded, &folder).map(|()| folder));
    match saved {
        Ok(folder) => {
            let solution = Solution::Submission(&arguments.path);
            let directions =
                failures::directions(graded, &folder, &solution, &arguments.limits, seed);
            graded.saved_in = Some(folder);
            directions
        }
        Err(error) => format!("It could not be saved: {error}"),
    }
}

/// One question at a time, as an autograder has memory for one JVM however many cores it sees.
fn for_gradescope(
    arguments: &Arguments,
    seed: u64,
    secret: PathBuf,
    results: &mut Results,
    output: &mut Output,
) -> Result<Vec<Question>> {
    if arguments.questions.assignment.is_none() && arguments.questions.only.is_none() {
        return Err(Error::Usage(
            "--gradescope needs --assignment NAME or --only PROGRAM, so that no other assignment's file earns marks".into(),
        ));
    }
    let grader = arguments.grader(seed, Some(vec![secret]))?;
    let (answered, unopened) = answered_at(&arguments.path, &arguments.questions.candidates()?)?;
    let builder = grader.builder();
    builder
        .compile_all(answered.iter().map(|question| (question.problem, &question.answers[..])))?;
    let mut questions = Vec::new();
    for question in &answered {
        questions.push(grader.grade_hidden(&builder, question, Effort::NONE)?.for_student);
        results.update(|| json::gradescope_questions(&questions, UNFINISHED))?;
    }
    results.update(|| json::gradescope_questions(&questions, &unopened.join("\n")))?;
    output.bytes(text::report(&questions, Medium::Stdout).as_bytes())?;
    Ok(questions)
}
