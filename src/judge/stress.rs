//! `testcase stress`: looks for an input that a solution fails, and reports the smallest.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io};

use super::generate::Recipe;
use super::random::Random;
use super::solution::{Expected, Outcome, Solution, Verdict};
use super::style::{coloured, excerpt};
use super::subjects::{Case, Subject};
use super::{samples, shrink};
use crate::filter::{Error, Input, Output, Result};
use crate::kernels::progress;

/// The most values in a tiny input.
pub const TINY: usize = 10;
/// Logic errors mostly show on tiny inputs, so this many come before any other.
const TINY_FIRST: usize = 40;

/// What to test, and for how long.
pub struct Stress {
    pub subject: &'static Subject,
    pub solution: Solution,
    pub time: Duration,
    pub seed: u64,
    pub beyond: bool,
}

/// An input that the solution fails.
pub struct Failure {
    pub case: Case,
    pub outcome: Outcome,
}

impl Stress {
    /// Searches and reports, and says whether the solution passed.
    pub fn run(&self, output: &mut Output) -> Result<bool> {
        let (subject, mut random) = (self.subject, Random(self.seed));
        if let Some(number) = self.solution.fixed_number(Some(subject))? {
            output.line(format_args!(
                "COMMAND has no {{x}}, so every test uses the course's default of {number}"
            ))?;
            output.flush()?;
        }
        let (shapes, largest) = (
            random.shuffled(subject.shapes(self.beyond)),
            subject.largest[usize::from(self.beyond)],
        );
        // Tiny, middling and largest inputs share the time, and each take the shapes in turn.
        let (mut spent, mut tried) = ([Duration::ZERO; 3], [0; 3]);
        let (start, mut greatest_size) = (Instant::now(), 0);
        while tried[0] == 0 || start.elapsed() < self.time {
            progress::report(
                "testing",
                start.elapsed().as_millis() as u64,
                self.time.as_millis() as u64,
            );
            let is_early =
                tried[0] == 0 || tried[0] < TINY_FIRST && start.elapsed() < self.time / 3;
            let class =
                if is_early { 0 } else { (0..3).min_by_key(|&class| spent[class]).unwrap_or(0) };
            let shape = shapes[tried[class] % shapes.len()];
            let size = match class {
                0 if random.one_in(8) => shape.tiny_size.unwrap_or(1),
                0 => shape.tiny_size.unwrap_or(2 + random.index(TINY - 1)),
                1 => {
                    (TINY + random.index(TINY))
                        << random.index(largest.ilog2().saturating_sub(4) as usize)
                }
                _ => largest,
            };
            let size = size.min(largest);
            let (recipe, began) = (
                Recipe { subject, shape, size, seed: random.next(), beyond: self.beyond },
                Instant::now(),
            );
            (tried[class], greatest_size) = (tried[class] + 1, greatest_size.max(size));
            if let Some(failure) = self.attempt(recipe.case())? {
                let verdict = coloured(failure.outcome.verdict.name(), false);
                let count: usize = tried.iter().sum();
                output.line(format_args!(
                    "{verdict} on test {count} (shape {}, size {size}, --seed {}); shrinking it",
                    shape.name, self.seed
                ))?;
                output.flush()?;
                self.report(&shrink::smallest(self, recipe, failure)?, output)?;
                return Ok(false);
            }
            spent[class] += began.elapsed();
        }
        let count: usize = tried.iter().sum();
        output.line(format_args!(
            "{}: no failure in {count} tests of sizes up to {greatest_size} (--seed {})",
            coloured("passed", true),
            self.seed
        ))?;
        Ok(true)
    }

    /// Runs the solution on `case`.
    pub fn attempt(&self, mut case: Case) -> Result<Option<Failure>> {
        case.number = self.solution.fixed_number(Some(self.subject))?.unwrap_or(case.number);
        let (number, text) = (self.subject.argument(&case), self.subject.text(&case)?);
        let outcome = self.solution.judge(Some(self.subject), number, text, Expected::Ours)?;
        Ok((outcome.verdict != Verdict::Passed).then_some(Failure { case, outcome }))
    }

    fn report(&self, Failure { case, outcome }: &Failure, output: &mut Output) -> Result {
        let (program, number, text) =
            (self.subject.program, self.subject.argument(case), self.subject.text(case)?);
        let answer = |explain| self.subject.answer(number, Input::new("input", &text[..]), explain);
        let (expected, explained) = (answer(false)?, answer(true)?);
        let argument = program.number.as_ref().map_or(String::new(), |argument| {
            format!(", with {} = {}", argument.name, case.number)
        });
        output.line(format_args!(
            "\n{}: {}",
            coloured(outcome.verdict.name(), false),
            outcome.detail
        ))?;
        output.line(format_args!("\nInput{argument}:\n{}", excerpt(&text)))?;
        output.line(format_args!(
            "Expected:\n{}\nYours:\n{}",
            excerpt(&expected),
            excerpt(&outcome.answer)
        ))?;
        output.line(format_args!(
            "Working:\n{}",
            excerpt(&explained[..explained.len() - expected.len()])
        ))?;

        let (folder, name) = (new_folder(program.name)?, samples::name_with("failure", number));
        samples::save(&folder, &name, &text, &expected)?;
        let own_name =
            std::env::args_os().next().unwrap_or_default().to_string_lossy().into_owned();
        let mut words: Vec<String> =
            [&own_name, "check", program.name, "--dir", &folder.to_string_lossy()]
                .map(String::from)
                .into();
        words.extend(self.solution.arguments());
        let command = shlex::try_join(words.iter().map(String::as_str))
            .map_err(|error| Error::Failed(error.to_string()))?;
        output.line(format_args!(
            "\nSaved as {}.in and .out. To run it again:\n  {command}",
            folder.join(name).display()
        ))
    }
}

/// A folder that did not exist, so that nothing of the user's is overwritten.
fn new_folder(program: &str) -> Result<PathBuf> {
    let mut count = 0;
    loop {
        count += 1;
        let name = format!("{program}-failure-{count}");
        match fs::create_dir(&name) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            made => {
                return made
                    .map(|()| Path::new(&name).into())
                    .map_err(|error| Error::io(&name, &error));
            }
        }
    }
}
