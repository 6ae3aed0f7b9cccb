//! `testcase gen`: writes one input.

use super::options::{Program, program};
use crate::filter::arguments::example;
use crate::filter::{Error, Output, Result};
use crate::judge::examine::plan::SMALL;
use crate::judge::shape::Maker;
use crate::kernels::progress;

/// Write an input
#[derive(clap::Args)]
#[command(after_help = example("$ testcase gen part1 --shape one-cycle --size 1000000 > big.in"))]
pub struct Arguments {
    /// The problem
    #[arg(value_parser = program())]
    program: Program,
    /// The kind of input; the first that --list shows if it is missing
    #[arg(long)]
    shape: Option<String>,
    /// How many values, queens, coins, homeworks or boards [default: 10, or 1 board]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    size: Option<u32>,
    /// The same seed gives the same input on every machine
    #[arg(long, default_value = "1")]
    seed: u64,
    /// Go past what the assignment promises of its inputs
    #[arg(long)]
    beyond: bool,
    /// List the shapes instead
    #[arg(long)]
    list: bool,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> Result {
    let Arguments { program: Program(problem), beyond, seed, .. } = *arguments;
    let shapes = problem.shapes(true);
    if arguments.list {
        return shapes.iter().try_for_each(|shape| {
            let need = if shape.is_beyond { " (needs --beyond)" } else { "" };
            output.line(format_args!("{:14} {}{need}", shape.name, shape.about))
        });
    }
    let shape =
        arguments.shape.as_ref().map_or(Ok(shapes[0]), |name| problem.shape(name, beyond))?;
    let limit = problem.facts().limit;
    let size =
        arguments.size.map_or(SMALL.min(problem.facts().largest.promised), |size| size as usize);
    if size > limit.beyond {
        return Err(Error::Usage(format!("the size is {size}, expected at most {}", limit.beyond)));
    }
    if size > limit.get(beyond) {
        return Err(Error::Usage(format!(
            "the assignment promises a size of at most {}, so {size} needs --beyond",
            limit.promised
        )));
    }
    if size > 1_000_000 {
        progress::report("generating", 0, 0);
    }
    problem.write(&problem.generate(&mut Maker::new(seed, beyond), shape, size), output)
}
