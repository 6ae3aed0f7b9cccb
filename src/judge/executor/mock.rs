//! A solution that is a closure, for tests that need no process.

use super::interface::{Executor, RunOptions};
use crate::filter::Result;
use crate::judge::case::Case;
use crate::judge::facts::Mistake;
use crate::judge::problem::Problem;
use crate::judge::run::Run;

pub struct Mock<F>(pub F);

impl<F: FnMut(&Case) -> Run> Executor for Mock<F> {
    fn run(&mut self, cases: &[Case], _: RunOptions) -> Result<Vec<Run>> {
        Ok(vec![self.0(&cases[0])])
    }
}

/// The run of a right solution.
pub fn right(problem: &dyn Problem, case: &Case) -> Run {
    Run { answer: problem.expected(case).unwrap(), ..Run::default() }
}

/// The run of a solution with these mistakes.
pub fn mistaken(problem: &dyn Problem, case: &Case, made: &[Mistake]) -> Run {
    if problem.mistakes_decide(case) {
        problem.mistaken_run(case, made)
    } else {
        right(problem, case)
    }
}
