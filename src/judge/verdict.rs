//! What can be wrong with a solution.

/// The verdicts, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Missing,
    CompileError,
    WrongAnswer,
    Crashed,
    TimeLimit,
    MemoryLimit,
    BrokenRule,
    Inefficient,
    Passed,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Missing => "missing",
            Self::CompileError => "compile error",
            Self::WrongAnswer => "wrong answer",
            Self::Crashed => "crashed",
            Self::TimeLimit => "time limit",
            Self::MemoryLimit => "memory limit",
            Self::BrokenRule => "broken rule",
            Self::Inefficient => "inefficient",
            Self::Passed => "passed",
        }
    }

    pub fn is_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }
}

/// One thing that is wrong with one run.
#[derive(Clone, Debug)]
pub struct Fault {
    pub verdict: Verdict,
    /// What it has in common with the same fault on another input, such as an exception's class.
    pub kind: String,
    pub message: String,
}

impl Fault {
    /// The kind of a plain wrong answer.
    pub const VALUE: &str = "value";

    pub fn new(verdict: Verdict, kind: &str, message: impl Into<String>) -> Self {
        Self { verdict, kind: kind.into(), message: message.into() }
    }

    pub fn wrong_value(message: impl Into<String>) -> Self {
        Self::new(Verdict::WrongAnswer, Self::VALUE, message)
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.verdict == other.verdict && self.kind == other.kind
    }
}
