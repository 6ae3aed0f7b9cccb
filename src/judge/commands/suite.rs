//! `testcase suite`: writes a graded set of inputs with their answers.

use std::fs;
use std::path::PathBuf;

use super::options::{Program, program};
use crate::filter::arguments::example;
use crate::filter::{Error, Output, Result};
use crate::judge::examine::plan::TestPlan;
use crate::judge::random::Random;
use crate::judge::{samples, suite};
use crate::kernels::progress;
use crate::message::escaped;

/// Write a graded set of .in and .out files
#[derive(clap::Args)]
#[command(after_help = example("$ testcase suite bus-swaps tests"))]
pub struct Arguments {
    /// The problem
    #[arg(value_parser = program())]
    program: Program,
    /// Where to write them
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The same seed gives the same files on every machine [default: a random one, which is printed]
    #[arg(long)]
    seed: Option<u64>,
    /// Go past what the assignment promises of its inputs
    #[arg(long)]
    beyond: bool,
}

pub fn run(
    Arguments { program: Program(problem), folder, seed, beyond }: &Arguments,
    output: &mut Output,
) -> Result {
    let seed = seed.unwrap_or_else(Random::fresh_seed);
    let tests = suite::tests(TestPlan::new(*problem, seed, *beyond));
    let mut paths = tests.iter().flat_map(|test| {
        ["in", "out"].map(|extension| folder.join(format!("{}.{extension}", test.name)))
    });
    if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
        let taken = escaped(&taken.to_string_lossy());
        return Err(Error::Failed(format!(
            "{taken} exists, so nothing was written; choose another DIR"
        )));
    }
    fs::create_dir_all(folder).map_err(|error| Error::io(folder.display(), &error))?;
    for (test, done) in tests.iter().zip(0..) {
        progress::report("writing", done, tests.len() as u64);
        samples::save(
            folder,
            &test.name,
            &problem.text(&test.case)?,
            &problem.expected(&test.case)?,
        )?;
    }
    output.line(format_args!(
        "wrote {} tests to {} (--seed {seed})",
        tests.len(),
        escaped(&folder.to_string_lossy())
    ))
}
