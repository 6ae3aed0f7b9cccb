//! What testing a solution has left. Its marks follow from this, and from nothing else.

use super::case::Case;
use super::requirement::Checked;
use super::run::Run;
use super::verdict::{Fault, Kind};

/// The tests whose marks are all or nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Examples,
    Small,
    Edges,
    Large,
    Efficiency,
}

impl Group {
    pub const ALL: [Self; 5] =
        [Self::Examples, Self::Small, Self::Edges, Self::Large, Self::Efficiency];

    pub fn name(self) -> &'static str {
        ["examples", "small inputs", "edges", "large inputs", "efficiency"][self as usize]
    }

    /// Its share of a question's marks, out of 100.
    pub fn share(self) -> u32 {
        [10, 25, 20, 20, 25][self as usize]
    }
}

/// One test and its result.
#[derive(Clone, Debug)]
pub struct Record {
    pub group: Group,
    pub case: Case,
    /// Whether even a slow solution should be done with it at once.
    pub is_small: bool,
    /// The case that was run just before it on the same statics, if that matters.
    pub earlier: Option<Case>,
    pub run: Run,
    pub faults: Vec<Fault>,
}

impl Record {
    pub fn fault_of(&self, kind: &Kind) -> Option<&Fault> {
        self.faults.iter().find(|fault| fault.kind == *kind)
    }

    /// Whether its answer is wrong or missing, whatever rules it keeps and however its cost grows.
    pub fn has_failed(&self) -> bool {
        self.faults.iter().any(|fault| !matches!(fault.kind, Kind::Broken(_) | Kind::Growth(..)))
    }

    pub fn has_passed_a_limit(&self) -> bool {
        self.faults.iter().any(|fault| fault.kind.is_limit())
    }
}

/// All that is known of one solution.
#[derive(Clone, Debug, Default)]
pub struct Records {
    /// Every test with a fault, and the smaller of the others.
    pub tests: Vec<Record>,
    /// The groups whose tests were all run.
    pub finished: Vec<Group>,
    /// The requirements that a look at the code, or at all runs together, does not show to be met.
    pub inspections: Vec<Checked>,
    /// How many tests of each group were run, and the greatest size among them.
    pub counts: [usize; 5],
    pub largest: usize,
}

impl Records {
    /// Each fault, with its test.
    pub fn faults(&self) -> impl Iterator<Item = (&Record, &Fault)> {
        self.tests.iter().flat_map(|record| record.faults.iter().map(move |fault| (record, fault)))
    }

    pub fn has_growth(&self) -> bool {
        self.faults().any(|(_, fault)| matches!(fault.kind, Kind::Growth(..)))
    }
}
