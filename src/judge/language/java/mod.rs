//! Java. Sources go to a compiler in one JVM, and classes to a harness in another, all through pipes.
//! So no name of a student's is ever a file's, and both JVMs can be kept warm.

mod compile;
mod find;
mod jdk;
mod machine;
mod protocol;
mod recursion;
mod solution;
mod source;

pub use find::answers;
pub use jdk::driver;
pub use machine::Machines;

use super::Built;
use crate::filter::Result;
use crate::judge::problem::Problem;
use crate::judge::submission::Answer;

pub fn build<'a>(
    machines: &'a Machines,
    problem: &'static dyn Problem,
    class: &str,
    answer: &Answer,
) -> Result<Built<'a>> {
    let compiled = compile::compile(machines, answer)?;
    if !compiled.has_succeeded {
        return Ok(Built::Failed(compiled.said.clone()));
    }
    let name = source::declarations(&answer.files[0].text).qualified(class);
    if !compiled.classes.iter().any(|found| found.name == name) {
        return Ok(Built::Failed(format!("the file declares no class {class}")));
    }
    Ok(Built::Ready(Box::new(solution::Solution::new(machines, problem, compiled, name))))
}
