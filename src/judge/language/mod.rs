//! The languages of the assignments. Each folder finds its answers in a submission, builds them and
//! runs them. Nothing outside knows how.

mod compiler;
mod cpp;
pub mod java;
mod tokens;

use std::sync::Arc;

use super::executor::Executor;
use super::problem::{Entry, Problem};
use super::run::Limits;
use super::submission::{Answer, Submission};
use super::system::isolation::Isolation;
use crate::filter::Result;

/// The answers to `problem` that differ from each other, the likeliest first.
pub fn answers(submission: &Submission, problem: &dyn Problem) -> Vec<Answer> {
    let mut found = match problem.facts().entry {
        Entry::JavaMain(class) | Entry::JavaMethod(class) => java::answers(submission, class),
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
    Ready(Box<dyn Executor + 'a>),
    /// The compiler said this.
    Failed(String),
}

impl Builder {
    pub fn new(limits: Limits, isolation: Option<Arc<Isolation>>) -> Self {
        Self { limits, java: java::Machines::new(limits, isolation.clone()), isolation }
    }

    pub fn build(&self, problem: &'static dyn Problem, answer: &Answer) -> Result<Built<'_>> {
        match problem.facts().entry {
            Entry::JavaMain(class) | Entry::JavaMethod(class) => {
                java::build(&self.java, problem, class, answer)
            }
            Entry::Cpp(_) => cpp::build(self, problem, answer),
        }
    }
}
