//! What the judge knows of each problem: its inputs, its promises and its Java driver.

mod coins;
mod homework;
mod list_shapes;
mod lists;
mod pegs;
mod queens;

use std::ops::RangeInclusive;

use super::random::Random;
use crate::filter::{Error, Input, Output, Program, Result, mismatch};

/// Every program that has input.
pub static ALL: [Subject; 14] = [
    lists::PART0,
    lists::PART1,
    lists::PART2,
    lists::PART3,
    lists::PART4,
    lists::PART5,
    lists::PART6,
    lists::PART7,
    lists::PART8,
    queens::SNEAKY_QUEENS,
    pegs::PEG_GAME,
    coins::COIN_CHANGE,
    homework::HOMEWORK_PLAN,
    lists::BUS_SWAPS,
];

/// One problem.
pub struct Subject {
    pub program: &'static Program,
    pub shapes: &'static [&'static [Shape]],
    /// The size that tests go up to, within the assignment's promises and beyond them.
    pub largest: [usize; 2],
    /// The size that the assignment promises not to pass, and the most that can be generated.
    pub limit: [usize; 2],
    /// Makes an input of a shape and size.
    pub make: fn(&mut Maker, &Shape, usize) -> Case,
    /// Whether an input that our program takes is also one that the assignment allows.
    pub keeps_promises: fn(&Case) -> bool,
    pub write: fn(&Case, &mut Output) -> Result,
    pub structure: Structure,
    /// Where several answers are right: what is wrong with these values, given the input.
    pub fault_in: Option<FaultIn>,
    /// The methods of the Java driver, unless the course's class has a `main`.
    pub driver: Option<&'static str>,
}

/// Says what is wrong with an answer to an input, if anything.
pub type FaultIn = fn(Input, &[i128]) -> Result<Option<String>>;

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

/// One kind of input.
pub struct Shape {
    pub name: &'static str,
    pub about: &'static str,
    /// Whether it breaks the assignment's promises.
    pub is_beyond: bool,
    /// The size of its tiny inputs, if others miss what it aims at.
    pub tiny_size: Option<usize>,
    pub make: fn(&mut Maker, usize) -> Case,
}

/// An input, as values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Case {
    /// X, Y or K, or the size of the queens' board.
    pub number: i64,
    pub lists: Vec<Vec<i32>>,
}

/// What a shape is made with.
pub struct Maker {
    pub random: Random,
    /// Whether the assignment's promises may be broken.
    pub beyond: bool,
    /// The values that a list may hold.
    range: RangeInclusive<i64>,
    /// Whether a list's values must differ.
    distinct: bool,
}

impl Maker {
    pub fn new(seed: u64, beyond: bool) -> Self {
        Self {
            random: Random(seed),
            beyond,
            range: i32::MIN.into()..=i32::MAX.into(),
            distinct: false,
        }
    }
}

impl Case {
    fn of<const N: usize>(lists: [Vec<i32>; N]) -> Self {
        Self { number: 0, lists: lists.into() }
    }

    /// How many values it has.
    pub fn values(&self) -> usize {
        self.lists.iter().map(Vec::len).sum()
    }

    fn is_within(&self, range: RangeInclusive<i32>) -> bool {
        self.lists
            .iter()
            .all(|list| !list.is_empty() && list.iter().all(|value| range.contains(value)))
    }
}

impl Shape {
    const fn new(
        name: &'static str,
        about: &'static str,
        make: fn(&mut Maker, usize) -> Case,
    ) -> Self {
        Self { name, about, is_beyond: false, tiny_size: None, make }
    }

    const fn tiny_at(self, size: usize) -> Self {
        Self { tiny_size: Some(size), ..self }
    }

    const fn beyond(self) -> Self {
        Self { is_beyond: true, ..self }
    }
}

impl Subject {
    /// The problem of the program called `name`, if it has input.
    pub fn named(name: &str) -> Option<&'static Self> {
        ALL.iter().find(|subject| subject.program.name == name)
    }

    /// Its shapes, with those that break the assignment's promises only if `beyond`.
    pub fn shapes(&self, beyond: bool) -> Vec<&'static Shape> {
        self.shapes.iter().copied().flatten().filter(|shape| beyond || !shape.is_beyond).collect()
    }

    /// The shape called `name`.
    pub fn shape(&self, name: &str, beyond: bool) -> Result<&'static Shape> {
        let names =
            || self.shapes(true).iter().map(|shape| shape.name).collect::<Vec<_>>().join(", ");
        match self.shapes(true).into_iter().find(|shape| shape.name == name) {
            Some(shape) if shape.is_beyond && !beyond => Err(Error::Usage(format!(
                "the shape {name} breaks the assignment's promises, so it needs --beyond"
            ))),
            Some(shape) => Ok(shape),
            None => {
                Err(Error::Usage(mismatch(name, format_args!("one of these shapes: {}", names()))))
            }
        }
    }

    /// The numeric argument that goes with `case`, if the program takes one.
    pub fn argument(&self, case: &Case) -> Option<i64> {
        self.program.number.as_ref().map(|_| case.number)
    }

    /// The text of `case`.
    pub fn text(&self, case: &Case) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        Output::with("input", &mut text, |output| (self.write)(case, output))?;
        Ok(text)
    }

    /// What our program prints, with or without its working.
    pub fn answer(&self, number: Option<i64>, input: Input, explain: bool) -> Result<Vec<u8>> {
        let words = number
            .map(|number| number.to_string())
            .into_iter()
            .chain(explain.then(|| "--explain".into()));
        self.program.answer(&words.collect::<Vec<_>>(), input)
    }
}

/// Writes values on one line.
fn write_row(values: &[i32], output: &mut Output) -> Result {
    let mut digits = itoa::Buffer::new();
    values.iter().zip(1..).try_for_each(|(&value, count)| {
        output.bytes(digits.format(value).as_bytes())?;
        output.bytes(if count == values.len() { b"\n" } else { b" " })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_gives_inputs_that_are_answered_and_keep_the_promises() {
        for (subject, beyond) in ALL.iter().flat_map(|subject| [(subject, false), (subject, true)])
        {
            for shape in subject.shapes(beyond) {
                for (seed, size) in (1..=12).chain(1..=12).chain([100, 1001, 30_000]).enumerate() {
                    let size = size.min(subject.largest[usize::from(beyond)]);
                    let mut case =
                        (subject.make)(&mut Maker::new(seed as u64, beyond), shape, size);
                    let what = format!("{} {} {size} {beyond}", subject.program.name, shape.name);
                    assert!(beyond || (subject.keeps_promises)(&case), "{what}");
                    if subject.program.name == "part3" {
                        case.number %= 1000;
                    }
                    let text = subject.text(&case).unwrap();
                    subject
                        .answer(subject.argument(&case), Input::new("input", &text[..]), size < 20)
                        .expect(&what);
                }
            }
        }
    }
}
