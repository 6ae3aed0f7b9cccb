//! What can be wrong with a solution.

use super::facts::Bound;
use super::requirement::Requirement;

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
}

/// What a fault has in common with the same fault on another input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Missing,
    /// It does not compile, or lacks what the tests call.
    Unusable,
    Value,
    /// A structure is unsound or changed afterwards.
    State(State),
    Flood,
    /// By an exception of this class, an exit code or a signal.
    Crash(String),
    Time,
    /// Each test was within the limit, but not all of a group together.
    TimeTogether,
    Memory,
    Broken(Requirement),
    /// Its cost passes this bound, for which there is this reason.
    Growth(Bound, &'static str),
}

/// What can be wrong with a tree or a heap after a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Links,
    Size,
    Find,
    OtherChanged,
    Changed,
    Comparator,
}

impl Kind {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Missing => Verdict::Missing,
            Self::Unusable => Verdict::CompileError,
            Self::Value | Self::State(_) | Self::Flood => Verdict::WrongAnswer,
            Self::Crash(_) => Verdict::Crashed,
            Self::Time | Self::TimeTogether => Verdict::TimeLimit,
            Self::Memory => Verdict::MemoryLimit,
            Self::Broken(_) => Verdict::BrokenRule,
            Self::Growth(..) => Verdict::Inefficient,
        }
    }

    pub fn is_limit(&self) -> bool {
        matches!(self, Self::Time | Self::TimeTogether | Self::Memory)
    }

    /// Our own words for it, which tell nothing of any test.
    pub fn described(&self) -> String {
        match self {
            Self::Missing => "it is missing",
            Self::Unusable => "it does not compile, or lacks what the tests call",
            Self::Value => "an answer is wrong",
            Self::State(State::Links) => "the tree's links are unsound afterwards",
            Self::State(State::Size) => "size() is wrong afterwards",
            Self::State(State::Find) => "find() is wrong afterwards",
            Self::State(State::OtherChanged) => "other is changed",
            Self::State(State::Changed) => "the structure is changed",
            Self::State(State::Comparator) => "it does not follow the comparator",
            Self::Flood => "it prints without end",
            Self::Crash(_) => "it crashes",
            Self::Time | Self::TimeTogether => "it takes too long",
            Self::Memory => "it takes too much memory",
            Self::Broken(requirement) => {
                return format!("it breaks the rule that {}", requirement.asks);
            }
            Self::Growth(_, reason) => return format!("its cost grows too fast; {reason}"),
        }
        .into()
    }

    pub fn with(self, message: impl Into<String>) -> Fault {
        Fault { kind: self, message: message.into() }
    }
}

/// One thing that is wrong with one run.
#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: Kind,
    pub message: String,
}

impl Fault {
    pub fn verdict(&self) -> Verdict {
        self.kind.verdict()
    }
}
