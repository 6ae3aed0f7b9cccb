//! What the judge knows of a problem. Nothing outside `problems` knows one by name.

use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use super::case::Case;
use super::compare;
use super::records::{Record, Records};
use super::requirement::{Checked, Requirement};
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

/// What is true of a problem whatever the input.
pub struct Facts {
    /// The name of our program.
    pub name: &'static str,
    pub assignment: &'static str,
    /// The course's marks, or 0 for what is no question.
    pub marks: u32,
    pub entry: Entry,
    pub number: Option<Number>,
    /// What an input looks like, in a sentence.
    pub format: &'static str,
    pub shapes: &'static [&'static [Shape]],
    /// The size that tests go up to.
    pub largest: Sizes,
    /// The size that the assignment promises not to pass, and the most that can be generated.
    pub limit: Sizes,
    /// The shapes that are graded at the largest size.
    pub hardest: &'static [&'static str],
    /// How many small random tests a grade has.
    pub random_tests: usize,
    pub pace: Pace,
    /// Whether its examples are in the assignment's text.
    pub has_own_examples: bool,
    pub structure: Structure,
    /// Whether our program may take a list's first value for its length.
    pub may_be_counted: bool,
    pub probes: &'static [Probe],
    pub mistakes: &'static [Mistake],
    pub requirements: &'static [Requirement],
}

/// How long a right solution takes on a tiny input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// Microseconds.
    Quick,
    /// Up to a second, as it searches.
    Slow,
}

/// Where a student's solution starts.
#[derive(Clone, Copy)]
pub enum Entry {
    Java(JavaEntry),
    /// A C++ program with a file of this name.
    Cpp(&'static str),
}

/// A method of a Java class.
#[derive(Clone, Copy)]
pub struct JavaEntry {
    pub class: &'static str,
    pub method: &'static str,
    pub parameters: usize,
    /// Whether the course gives the class a `main` that reads our text.
    pub has_main: bool,
    /// The type that it returns, as Java writes it.
    pub returns: &'static str,
    /// The package that the course gives the class, or nothing.
    pub package: &'static str,
    /// Where other classes have the same name, the words of which an answer has at least one.
    pub signs: &'static [&'static str],
}

impl Entry {
    pub fn name(self) -> &'static str {
        match self {
            Self::Java(entry) => entry.class,
            Self::Cpp(file) => file,
        }
    }

    /// What a submission must have, for a message.
    pub fn described(self) -> String {
        match self {
            Self::Java(entry) if !entry.signs.is_empty() => {
                format!("{} with {}", entry.class, entry.method)
            }
            _ => self.name().into(),
        }
    }
}

/// A case's values as Java expressions: literals, or where they are many, calls that read its file.
pub struct JavaValues<'a> {
    pub case: &'a Case,
    pub is_in_a_file: bool,
}

impl JavaValues<'_> {
    /// The list of this `index`, as an `int[]`.
    pub fn array(&self, index: usize) -> String {
        match self.is_in_a_file {
            true => format!("list({index})"),
            false => format!("new int[]{{{}}}", joined(&self.case.lists[index], ", ")),
        }
    }

    /// The `words`, which are the lines of the input from the one of index `first`, as a `List<String>`.
    pub fn lines(
        &self,
        first: usize,
        words: impl Iterator<Item = impl std::fmt::Display>,
    ) -> String {
        match self.is_in_a_file {
            true => format!("linesFrom({first})"),
            false => format!(
                "Arrays.<String>asList({})",
                joined(words.map(|word| format!("\"{word}\"")), ", ")
            ),
        }
    }
}

/// A program's numeric argument.
#[derive(Clone, Copy)]
pub struct Number {
    pub name: &'static str,
    pub default: Option<i64>,
}

/// A size within the assignment's promises, and one beyond them.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub promised: usize,
    pub beyond: usize,
}

impl Sizes {
    pub const fn both(size: usize) -> Self {
        Self { promised: size, beyond: size }
    }

    pub fn get(self, beyond: bool) -> usize {
        if beyond { self.beyond } else { self.promised }
    }
}

/// How values can be taken out of a case's lists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Structure {
    /// From each list by itself.
    Lists,
    /// From the same place in every list.
    Columns,
    /// Not at all.
    Fixed,
}

/// A mistake that students make, as it is told to one who is likely to have made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake(pub &'static str);

/// A series of inputs over which a right solution's cost grows no faster than a bound.
pub struct Probe {
    /// What grows, as in "64 times the queens".
    pub noun: &'static str,
    pub bound: Bound,
    /// Why the bound holds.
    pub reason: &'static str,
    /// The least size, which is multiplied by 4 up to the greatest.
    pub least: usize,
    pub greatest: usize,
    pub make: fn(&mut Maker, usize) -> Case,
    /// A case that only a solution within the bound can answer in time.
    pub last_test: Option<fn(&mut Maker) -> Case>,
}

/// How a cost may grow with the size. Logarithms are free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Constant,
    /// A solution that needs no more than so many nanoseconds for each unit of size is never accused.
    Linear {
        nanoseconds: u64,
    },
}

/// The faults of a run, given what is wrong with its answer if it has one.
pub fn faults_of(run: &Run, wrong_answer: impl FnOnce() -> Option<String>) -> Vec<Fault> {
    let first =
        run.ending.fault().or_else(|| wrong_answer().map(|message| Kind::Value.with(message)));
    first.into_iter().chain(run.faults.iter().cloned()).collect()
}

/// Values between 0 and `value`, from the boldest step to the least.
pub fn towards_zero(value: i64) -> impl Iterator<Item = i64> {
    let halving =
        std::iter::successors(Some(value / 2), |step| Some(step / 2)).take_while(|&step| step != 0);
    [0, 1, 2, 3, value / 1000, value / 10].into_iter().chain(halving.map(move |step| value - step))
}

/// The values in `range` that people choose as a sentinel or a cap, and where the narrower types end.
pub fn round_numbers(range: RangeInclusive<i32>) -> Vec<i32> {
    let decimal = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power)));
    let binary = [7, 8, 10, 15, 16, 20, 24, 30, 31].map(|power| 1i64 << power);
    let near = decimal.chain(binary).flat_map(|round| [round - 1, round, 1 - round, -round]);
    let values =
        near.filter_map(|value| i32::try_from(value).ok()).filter(|value| range.contains(value));
    crate::problems::sets::Set::from(Vec::from_iter(values)).values().to_vec()
}

/// Writes values on one line.
pub fn write_row(values: &[i32], output: &mut Output) -> Result {
    let mut digits = itoa::Buffer::new();
    values.iter().zip(1..).try_for_each(|(&value, count)| {
        output.bytes(digits.format(value).as_bytes())?;
        output.bytes(if count == values.len() { b"\n" } else { b" " })
    })
}

/// Writes lists a value a line, with `--` between them.
pub fn write_lists(case: &Case, output: &mut Output) -> Result {
    case.lists.iter().enumerate().try_for_each(|(index, list)| {
        output.bytes(if index == 0 { b"" } else { b"--\n" })?;
        output.values(list)
    })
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
