//! Java. Sources go to a compiler in one JVM, and classes to a harness in another, all through pipes.
//! So no name of a student's is ever a file's, and both JVMs can be kept warm.

mod calls;
mod compile;
mod find;
mod jdk;
mod machine;
mod protocol;
mod repro;
mod requirements;
mod solution;
mod source;

pub use find::answers;
pub use jdk::driver;
pub use machine::Machines;
pub use repro::Caller;

use super::{Built, Ready};
use crate::filter::Result;
use crate::judge::entry::JavaEntry;
use crate::judge::problem::Problem;
use crate::judge::submission::Answer;

pub fn compile_all<'a>(
    machines: &Machines,
    mut answers: impl Iterator<Item = &'a Answer>,
) -> Result {
    answers.try_for_each(|answer| compile::compile(machines, answer).map(drop))?;
    machines.compiler().machine = None;
    Ok(())
}

pub fn build<'a>(
    machines: &'a Machines,
    problem: &'static dyn Problem,
    entry: JavaEntry,
    answer: &Answer,
) -> Result<Built<'a>> {
    let compiled = compile::compile(machines, answer)?;
    if !compiled.has_succeeded {
        return Ok(Built::Failed(compiled.said.clone()));
    }
    let class = entry.class;
    let declared = source::declarations(&answer.files[0].text);
    let name = declared.qualified(class);
    let Some(file) = compiled.classes.iter().find(|found| found.name == name) else {
        return Ok(Built::Failed(format!("the file declares no class {class}")));
    };
    let is_static = cafebabe::parse_class(&file.bytes).is_ok_and(|file| {
        file.methods
            .iter()
            .any(|method| method.name == entry.method && requirements::is_static(method))
    });
    let target = if is_static { class.into() } else { format!("new {class}()") };
    Ok(Built::Ready(Ready {
        inspections: requirements::inspect(
            problem.facts().requirements,
            entry,
            answer,
            &compiled,
            &name,
        ),
        warnings: String::new(),
        caller: Some(Caller { package: declared.package, target }),
        executor: Box::new(solution::Solution::new(machines, problem, compiled, name)),
    }))
}
