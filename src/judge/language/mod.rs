//! The languages of the assignments. Each folder finds its answers in a submission, builds them and
//! runs them. Nothing outside knows how.

mod compiler;
mod cpp;
pub mod java;
mod tokens;

use std::sync::Arc;

use super::entry::Entry;
use super::executor::Executor;
use super::problem::Problem;
use super::requirement::Checked;
use super::run::Limits;
use super::submission::{Answer, Submission};
use super::system::isolation::Isolation;
use crate::filter::Result;

/// The answers to `problem` that differ from each other, the likeliest first.
pub fn answers(submission: &Submission, problem: &dyn Problem) -> Vec<Answer> {
    let mut found = match problem.facts().entry {
        Entry::Java(entry) => java::answers(submission, entry),
        Entry::Cpp(file) => cpp::answers(submission, file),
    };
    found.sort_by_key(|answer| answer.path().matches('/').count());
    let mut seen = std::collections::HashSet::new();
    found.retain(|answer| seen.insert(answer.fingerprint()));
    found
}

/// Builds the answers of one submission. What it keeps warm serves no other.
pub struct Builder {
    pub limits: Limits,
    pub isolation: Option<Arc<Isolation>>,
    java: java::Machines,
}

/// What came of compiling.
pub enum Built<'a> {
    Ready(Ready<'a>),
    /// The compiler said this.
    Failed(String),
}

/// A solution that can be run, and what building it has shown.
pub struct Ready<'a> {
    pub executor: Box<dyn Executor + 'a>,
    /// The requirements that its code does not meet.
    pub inspections: Vec<Checked>,
    /// The compiler's warnings that may explain a failure.
    pub warnings: String,
    pub caller: Option<java::Caller>,
}

impl Builder {
    pub fn new(limits: Limits, isolation: Option<Arc<Isolation>>) -> Self {
        Self { limits, java: java::Machines::new(limits, isolation.clone()), isolation }
    }

    /// Starts what `problems` will need to be run on so many `threads`, so that it is ready sooner.
    pub fn warm_up(
        &self,
        problems: impl IntoIterator<Item = &'static dyn Problem>,
        threads: usize,
    ) -> Result {
        let has_java =
            problems.into_iter().any(|problem| matches!(problem.facts().entry, Entry::Java(_)));
        if has_java { self.java.warm_up(threads) } else { Ok(()) }
    }

    /// Compiles what can be kept compiled, and then frees the compiler's memory for the solutions.
    pub fn compile_all<'a>(
        &self,
        questions: impl Iterator<Item = (&'static dyn Problem, &'a [Answer])>,
    ) -> Result {
        let in_java =
            questions.filter(|(problem, _)| matches!(problem.facts().entry, Entry::Java(_)));
        java::compile_all(&self.java, in_java.flat_map(|(_, answers)| answers))
    }

    pub fn build(&self, problem: &'static dyn Problem, answer: &Answer) -> Result<Built<'_>> {
        match problem.facts().entry {
            Entry::Java(entry) => java::build(&self.java, problem, entry, answer),
            Entry::Cpp(_) => cpp::build(self, problem, answer),
        }
    }
}
