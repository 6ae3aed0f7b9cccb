//! The table that describes a problem to the judge.

use super::case::Case;
use super::entry::Entry;
use super::requirement::Requirement;
use super::shape::{Maker, Shape};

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
