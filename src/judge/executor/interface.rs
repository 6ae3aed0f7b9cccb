//! What the rest of the judge needs of a solution.

use std::time::Duration;

use crate::filter::Result;
use crate::judge::case::Case;
use crate::judge::run::Run;

/// How cases are run.
#[derive(Clone, Copy)]
pub struct RunOptions<'a> {
    /// The time for each.
    pub limit: Duration,
    /// Says when the result is no longer wanted. A run may then be cut short, as if out of time.
    pub is_unwanted: &'a dyn Fn() -> bool,
}

impl RunOptions<'_> {
    pub fn within(limit: Duration) -> Self {
        Self { limit, is_unwanted: &|| false }
    }
}

/// A solution that is ready to run.
pub trait Executor {
    /// Runs the first of `cases` and perhaps more, each as if it were the only one. It runs none
    /// after one whose ending is costly.
    fn run(&mut self, cases: &[Case], options: RunOptions) -> Result<Vec<Run>>;

    /// Makes the next run start in a new process.
    fn restart(&mut self) {}

    /// Runs `cases` so that each finds the statics that the one before has left. `None` means that it
    /// has none, or that it is promised fresh ones.
    fn run_sharing_statics(&mut self, _: &[Case], _: RunOptions) -> Result<Option<Vec<Run>>> {
        Ok(None)
    }

    /// The line of the solution in which `case` takes the most time, or nothing.
    fn hot_line(&mut self, _: &Case, _: RunOptions) -> Result<String> {
        Ok(String::new())
    }

    fn run_one(&mut self, case: &Case, options: RunOptions) -> Result<Run> {
        Ok(self.run(std::slice::from_ref(case), options)?.remove(0))
    }
}
