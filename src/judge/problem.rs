//! What the judge knows of a problem. Nothing outside `problems` knows one by name.

use std::ops::Range;
use std::time::Duration;

use super::case::Case;
use super::compare;
use super::entry::JavaValues;
use super::facts::{Facts, Mistake, Pace, Structure};
use super::records::{Record, Records};
use super::requirement::Checked;
use super::run::{Ending, Run};
use super::shape::{Maker, Shape};
use super::verdict::{Fault, Kind};
use crate::filter::{Error, Input, Output, Result};
use crate::message::{joined, mismatch};
use crate::read::rules::{Lengths, may_start_with_length};

/// The most [`Problem::work`] in a small case.
const SMALL_WORK: u64 = 3000;

/// One problem: its inputs, its answers, what it requires, and how students get it wrong.
pub trait Problem: Sync {
    fn facts(&self) -> &Facts;

    /// Makes an input of a shape and size.
    fn make(&self, maker: &mut Maker, shape: &Shape, size: usize) -> Case {
        (shape.make)(maker, size)
    }

    /// The assignment's own examples, or where it has none, some like them.
    fn examples(&self) -> Vec<Case>;

    /// Every tiny input over a few values. Those that are not legal are left out later.
    fn tiny(&self) -> Vec<Case>;

    /// Boundary cases, likewise.
    fn edges(&self) -> Vec<Case>;

    /// Large cases that reach an end of what the assignment allows, where no shape does.
    fn large_edges(&self) -> Vec<Case> {
        Vec::new()
    }

    /// About how many steps the plainest solution takes for each pass over `case`.
    fn work(&self, case: &Case) -> u64 {
        case.integers() as u64
    }

    /// Whether the assignment allows `case`, or with `beyond`, whether our program takes it.
    fn is_legal(&self, case: &Case, beyond: bool) -> bool;

    /// Writes the input's text.
    fn write(&self, case: &Case, output: &mut Output) -> Result;

    /// The cases in a text, whose numeric argument is `number`.
    fn parse(&self, input: &mut Input, number: i64, lengths: Lengths) -> Result<Vec<Case>>;

    /// Writes what our program would.
    fn answer(&self, case: &Case, explain: bool, output: &mut Output) -> Result;

    /// What is wrong with a run, given our answer.
    fn check(&self, _case: &Case, expected: &[u8], run: &Run) -> Vec<Fault> {
        faults_of(run, || compare::values_difference(expected, &run.answer))
    }

    /// The requirements that all runs together do not show to be met.
    fn inspect(&self, _records: &Records) -> Vec<Checked> {
        Vec::new()
    }

    /// Statements that call the method of `target` on `values`, and print the answer.
    fn java_call(&self, _target: &str, _values: &JavaValues) -> Option<String> {
        None
    }

    /// What a solver that makes these mistakes answers, or `None` if it crashes.
    fn mistaken(&self, case: &Case, made: &[Mistake]) -> Option<Vec<i128>>;

    /// The text of such an answer.
    fn spelled(&self, values: &[i128]) -> String {
        joined(values, "\n")
    }

    /// The size of a case, if that is not the number of its values.
    fn stated_size(&self, _case: &Case) -> Option<usize> {
        None
    }

    /// Whether the mistakes fix the answer to `case`, so that a solution with them must give it.
    fn mistakes_decide(&self, _case: &Case) -> bool {
        true
    }

    /// Where the answer to `case` rests on our reading of the assignment, that reading.
    fn reading(&self, _case: &Case) -> Option<&'static str> {
        None
    }

    /// Sentences that help to see why `run` failed.
    fn hints(&self, _case: &Case, _run: &Run) -> Vec<String> {
        Vec::new()
    }

    /// A number whose multiples can be taken from a value without changing its part in a list.
    fn period(&self, length: usize) -> i64 {
        length as i64
    }

    /// Simpler cases that need several values to change at once, the boldest first.
    fn simpler(&self, _case: &Case) -> Vec<Case> {
        Vec::new()
    }

    /// A case that must pass for this one to show anything of its own.
    fn prerequisite(&self, _case: &Case) -> Option<Case> {
        None
    }

    /// For a dialogue, the numbers of the ways to open it. A case's number says which it has.
    fn openings(&self) -> Range<i64> {
        0..0
    }

    /// Whether a dialogue came as far as an answer, right or wrong.
    fn has_answered(&self, _run: &Run) -> bool {
        true
    }

    /// What the openings that were `tried`, in their order, leave to a person.
    fn inspect_openings(&self, _tried: &[Record]) -> Option<Checked> {
        None
    }
}

/// The faults of a run, given what is wrong with its answer if it has one.
pub fn faults_of(run: &Run, wrong_answer: impl FnOnce() -> Option<String>) -> Vec<Fault> {
    let first =
        run.ending.fault().or_else(|| wrong_answer().map(|message| Kind::Value.with(message)));
    first.into_iter().chain(run.faults.iter().cloned()).collect()
}

impl dyn Problem + '_ {
    pub fn name(&self) -> &'static str {
        self.facts().name
    }

    /// Its shapes, with those that break the assignment's promises only if `beyond`.
    pub fn shapes(&self, beyond: bool) -> Vec<&'static Shape> {
        self.facts()
            .shapes
            .iter()
            .copied()
            .flatten()
            .filter(|shape| beyond || !shape.is_beyond)
            .collect()
    }

    /// The shape called `name`.
    pub fn shape(&self, name: &str, beyond: bool) -> Result<&'static Shape> {
        let shapes = self.shapes(true);
        match shapes.iter().find(|shape| shape.name == name) {
            Some(shape) if shape.is_beyond && !beyond => Err(Error::Usage(format!(
                "the shape {name} breaks the assignment's promises, so it needs --beyond"
            ))),
            Some(shape) => Ok(shape),
            None => {
                let names = joined(shapes.iter().map(|shape| shape.name), ", ");
                Err(Error::Usage(mismatch(name, format_args!("one of these shapes: {names}"))))
            }
        }
    }

    /// Whether `case` is legal, and our program reads its text with no option.
    pub fn allows(&self, case: &Case, beyond: bool) -> bool {
        self.is_legal(case, beyond) && !self.looks_counted(case)
    }

    fn looks_counted(&self, case: &Case) -> bool {
        self.facts().may_be_counted && case.lists.iter().any(|list| may_start_with_length(list))
    }

    /// Makes an input of a shape and size, which our program reads with no option.
    pub fn generate(&self, maker: &mut Maker, shape: &Shape, size: usize) -> Case {
        loop {
            let case = self.make(maker, shape, size);
            if !self.looks_counted(&case) {
                return case;
            }
        }
    }

    /// Whether `text` has only data, as every sample with one value a line has.
    pub fn has_no_lengths(&self, text: &[u8]) -> bool {
        self.facts().may_be_counted
            && text.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'\r' | b'\n'))
    }

    /// The cases in a `text`, whose numeric argument is `number`.
    pub fn cases_in(&self, text: &[u8], number: i64, lengths: Lengths) -> Result<Vec<Case>> {
        self.parse(&mut Input::new("the input", text), number, lengths)
    }

    /// The numeric argument that goes with `case`, if the program takes one.
    pub fn argument(&self, case: &Case) -> Option<i64> {
        self.facts().number.map(|_| case.number)
    }

    /// How many values, queens or homeworks `case` has.
    pub fn values(&self, case: &Case) -> usize {
        if self.facts().structure == Structure::Columns {
            case.lists[0].len()
        } else {
            case.integers()
        }
    }

    /// The size of `case`, as a report states it.
    pub fn size_of(&self, case: &Case) -> usize {
        self.stated_size(case).unwrap_or(self.values(case))
    }

    /// Whether even a slow solution should be done with `case` at once.
    pub fn is_small(&self, case: &Case) -> bool {
        self.work(case) <= SMALL_WORK && case.integers() <= 200
    }

    /// A time in which any solution that is not far too slow is done with `case`.
    pub fn ample_time(&self, case: &Case) -> Duration {
        let least = match self.facts().pace {
            Pace::Quick => Duration::from_millis(330),
            Pace::Slow => Duration::from_secs(3),
        };
        least + Duration::from_micros(10 * self.work(case).saturating_sub(SMALL_WORK))
    }

    pub fn text(&self, case: &Case) -> Result<Vec<u8>> {
        in_memory(|output| self.write(case, output))
    }

    pub fn expected(&self, case: &Case) -> Result<Vec<u8>> {
        in_memory(|output| self.answer(case, false, output))
    }

    /// The run of a solution that has `made` these mistakes.
    pub fn mistaken_run(&self, case: &Case, made: &[Mistake]) -> Run {
        match self.mistaken(case, made) {
            Some(values) => Run { answer: self.spelled(&values).into_bytes(), ..Run::default() },
            None => Run {
                ending: Ending::Crashed { kind: "an exception".into(), message: String::new() },
                ..Run::default()
            },
        }
    }

    /// The lines that `--explain` adds.
    pub fn working(&self, case: &Case) -> Result<Vec<u8>> {
        let explained = in_memory(|output| self.answer(case, true, output))?;
        let lines = explained.split_inclusive(|&byte| byte == b'\n');
        Ok(lines.filter(|line| line.starts_with(b"#")).flatten().copied().collect())
    }
}

fn in_memory(write: impl FnOnce(&mut Output) -> Result) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    Output::with("memory", &mut text, write)?;
    Ok(text)
}
