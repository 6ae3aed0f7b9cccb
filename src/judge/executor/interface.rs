//! What the rest of the judge needs of a solution.

use crate::filter::Result;
use crate::judge::case::Case;
use crate::judge::run::{Limits, Run};

/// A solution that is ready to run.
pub trait Executor {
    /// Runs the first of `cases` and perhaps more, each as if it were the only one. It runs none
    /// after one whose ending is costly.
    fn run(&mut self, cases: &[Case]) -> Result<Vec<Run>>;

    fn limits(&mut self) -> &mut Limits;

    /// Makes the next run start in a new process.
    fn restart(&mut self) {}

    /// Runs `cases` in a new process, where each finds the statics that the last one left. `None`
    /// means that it has none, or that it is promised fresh ones.
    fn run_sharing_statics(&mut self, _cases: &[Case]) -> Result<Option<Vec<Run>>> {
        Ok(None)
    }

    /// A chain of calls from `method` on that comes back to one of them, if its code has one.
    fn recursion_from(&self, _method: &str) -> Option<Vec<String>> {
        None
    }

    fn run_one(&mut self, case: &Case) -> Result<Run> {
        Ok(self.run(std::slice::from_ref(case))?.remove(0))
    }

    fn run_afresh(&mut self, case: &Case) -> Result<Run> {
        self.restart();
        self.run_one(case)
    }
}
