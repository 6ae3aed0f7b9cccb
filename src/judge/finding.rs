//! What is known of a solution once it has been tested. Reporters need nothing else.

use super::case::Case;
use super::problem::{Mistake, Problem};
use super::run::Run;
use super::verdict::{Fault, Verdict};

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

/// One distinct thing that is wrong with a solution.
#[derive(Clone, Debug)]
pub struct Finding {
    pub fault: Fault,
    /// The known mistake that the solution agrees with on every test.
    pub mistake: Option<Mistake>,
    /// The groups in which it showed.
    pub groups: Vec<Group>,
    pub evidence: Option<Evidence>,
}

/// An input that shows a fault.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub case: Case,
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
    pub working: Vec<u8>,
    pub run: Run,
    /// The case that must be run first, in the same process.
    pub earlier: Option<Case>,
}

impl Finding {
    /// A finding that no one input shows.
    pub fn plain(fault: Fault, groups: Vec<Group>) -> Self {
        Self { fault, mistake: None, groups, evidence: None }
    }
}

/// The result for one question.
#[derive(Clone)]
pub struct Graded {
    pub problem: &'static dyn Problem,
    /// The file that was taken as the answer, if there is one.
    pub origin: Option<String>,
    /// How many tests of each group were run.
    pub tests: [usize; 5],
    pub largest: usize,
    pub passed_groups: Vec<Group>,
    /// The gravest first.
    pub findings: Vec<Finding>,
}

impl Graded {
    /// The result for a question that could not be tested.
    pub fn untested(
        problem: &'static dyn Problem,
        origin: Option<String>,
        verdict: Verdict,
        message: String,
    ) -> Self {
        let findings = vec![Finding::plain(Fault::new(verdict, "", message), Vec::new())];
        Self { problem, origin, tests: [0; 5], largest: 0, passed_groups: Vec::new(), findings }
    }

    pub fn verdict(&self) -> Verdict {
        self.findings.iter().map(|finding| finding.fault.verdict).min().unwrap_or(Verdict::Passed)
    }

    /// Whether it does not keep a submission from passing.
    pub fn is_acceptable(&self) -> bool {
        matches!(self.verdict(), Verdict::Passed | Verdict::Missing)
    }

    pub fn test_count(&self) -> usize {
        self.tests.iter().sum()
    }

    /// The marks in hundredths, which add up exactly.
    pub fn hundredths(&self) -> u32 {
        self.passed_groups.iter().map(|group| group.share() * self.problem.facts().marks).sum()
    }

    pub fn marks(&self) -> f64 {
        f64::from(self.hundredths()) / 100.0
    }
}

/// The sum of the marks.
pub fn total(questions: &[Graded]) -> f64 {
    f64::from(questions.iter().map(Graded::hundredths).sum::<u32>()) / 100.0
}
