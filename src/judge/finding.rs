//! What is known of a solution once it has been tested. Reporters need nothing else.

use super::case::Case;
use super::facts::Mistake;
use super::language::java::Caller;
use super::marks::Marks;
use super::problem::Problem;
use super::records::Group;
use super::run::Run;
use super::verdict::{Fault, Kind, Verdict};

/// One distinct thing that is wrong with a solution.
#[derive(Clone, Debug)]
pub struct Finding {
    pub fault: Fault,
    /// The known mistake that the solution agrees with on every test.
    pub mistake: Option<Mistake>,
    /// What else helps to see it, in sentences.
    pub notes: Vec<String>,
    /// The groups that it costs.
    pub groups: Vec<Group>,
    pub evidence: Option<Evidence>,
}

/// An input that shows a fault.
#[derive(Clone, Debug)]
pub struct Evidence {
    /// A sample may hold several cases, and then has none here.
    pub case: Option<Case>,
    /// X, Y or K.
    pub number: Option<i64>,
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
    pub working: Vec<u8>,
    pub run: Run,
    /// The case that must be run first, in the same process.
    pub earlier: Option<Case>,
}

impl Finding {
    /// A finding that no one input shows.
    pub fn plain(fault: Fault) -> Self {
        Self { fault, mistake: None, notes: Vec::new(), groups: Vec::new(), evidence: None }
    }

    /// Its evidence, unless that is only the largest input of a measurement, which is not for reading.
    pub fn shown_evidence(&self) -> Option<&Evidence> {
        self.evidence.as_ref().filter(|_| !matches!(self.fault.kind, Kind::Growth(..)))
    }
}

/// The result for one answer to a question.
#[derive(Clone)]
pub struct Graded {
    pub problem: &'static dyn Problem,
    /// The answer's path in the submission, if there is one.
    pub file: Option<String>,
    pub marks: Marks,
    /// How many tests of each group were run, and the greatest size among them.
    pub counts: [usize; 5],
    pub largest: usize,
    /// The gravest first.
    pub findings: Vec<Finding>,
    /// The compiler's warnings that may explain a failure.
    pub warnings: String,
    /// How other Java calls it.
    pub caller: Option<Caller>,
    /// The folder that has its failures.
    pub saved_in: Option<std::path::PathBuf>,
}

impl Graded {
    /// The result for a question that could not be tested.
    pub fn untested(problem: &'static dyn Problem, file: Option<&str>, fault: Fault) -> Self {
        Self {
            problem,
            file: file.map(String::from),
            marks: Marks::none(fault.verdict()),
            counts: [0; 5],
            largest: 0,
            findings: vec![Finding::plain(fault)],
            warnings: String::new(),
            caller: None,
            saved_in: None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        self.marks.verdict
    }

    /// Whether it does not keep a submission from passing.
    pub fn is_acceptable(&self) -> bool {
        matches!(self.verdict(), Verdict::Passed | Verdict::Missing)
    }

    pub fn test_count(&self) -> usize {
        self.counts.iter().sum()
    }
}

/// The results for all copies of one question's answer.
#[derive(Clone)]
pub struct Question {
    /// The one that counts comes first.
    pub copies: Vec<Graded>,
}

impl Question {
    pub fn counted(&self) -> &Graded {
        &self.copies[0]
    }
}

/// Marks in hundredths, as a number.
pub fn as_marks(hundredths: u32) -> f64 {
    f64::from(hundredths) / 100.0
}

/// The sum of the marks.
pub fn total(questions: &[Question]) -> f64 {
    as_marks(questions.iter().map(|question| question.counted().marks.hundredths).sum())
}
