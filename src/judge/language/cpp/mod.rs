//! C++, for an assignment that is set in Visual Studio 2017 and graded with whatever compiler there is.

mod calls;
mod files;
mod find;
mod outline;
mod program;
mod requirements;
mod syntax;
mod toolchain;
mod visual_studio;

use std::fs;
use std::path::Path;

pub use find::answers;

use self::toolchain::{Standard, Toolchain};
use self::visual_studio::{Leniency, PRELUDE, STAND_INS};
use super::{Builder, Built, Ready};
use crate::filter::Result;
use crate::judge::executor::process::Process;
use crate::judge::problem::Problem;
use crate::judge::submission::Answer;
use crate::judge::system::cleanup::in_scratch;
use crate::judge::system::workspace::Workspace;

/// The ways to compile, in the order in which they are tried. Most programs need only the first.
const ATTEMPTS: [(Leniency, Standard); 4] = [
    (Leniency::Least, Standard::Of2014),
    (Leniency::Full, Standard::Of2014),
    (Leniency::Full, Standard::Of2017),
    (Leniency::Full, Standard::Newest),
];

pub fn build<'a>(
    builder: &Builder,
    problem: &'static dyn Problem,
    answer: &Answer,
) -> Result<Built<'a>> {
    let toolchain = Toolchain::get(builder.isolation.clone())?;
    let workspace = Workspace::new(builder.isolation.clone())?;
    let folder = workspace.new_folder()?.keep();
    let units = find::units(answer);
    let mut errors = String::new();
    for (leniency, standard) in ATTEMPTS {
        write_files(answer, leniency, &folder).map_err(in_scratch)?;
        let prelude = (leniency == Leniency::Full).then_some(PRELUDE.name);
        let report = toolchain.compile(&workspace, &folder, &units, standard, prelude)?;
        if report.has_succeeded {
            let program = Toolchain::program_in(&folder);
            let memory = builder.limits.memory_of_a_submission();
            let process = Process::built(problem, program, memory, workspace);
            let files = answer.files.iter().map(find::name_on_disk).collect();
            // A warning's tag is the same in every language.
            let tagged =
                |tag: &'static str| report.said.lines().filter(move |line| line.contains(tag));
            let variable_array = tagged("[-Wvla").next().map(|line| {
                let place: Vec<&str> = line.trim_start_matches("./").split(':').take(2).collect();
                format!("an array whose size is no constant, at {}", place.join(":"))
            });
            let lacking = (standard == Standard::Newest).then(|| "C++20".into()).or(variable_array);
            return Ok(Built::Ready(Ready {
                executor: Box::new(program::Program { process, files }),
                inspections: requirements::inspect(answer, lacking),
                warnings: tagged("[-Wreturn-type]").map(|line| format!("{line}\n")).collect(),
                caller: None,
            }));
        }
        if standard == Standard::Of2014 {
            errors = report.said;
        }
    }
    Ok(Built::Failed(errors))
}

fn write_files(answer: &Answer, leniency: Leniency, folder: &Path) -> std::io::Result<()> {
    for file in STAND_INS.iter().chain([&PRELUDE]) {
        fs::write(folder.join(file.name), file.text)?;
    }
    let texts = visual_studio::adapted(answer, leniency);
    answer
        .files
        .iter()
        .zip(texts)
        .try_for_each(|(file, text)| fs::write(folder.join(find::name_on_disk(file)), text))
}
