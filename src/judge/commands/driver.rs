//! `testcase driver`: prints a Java `main` that feeds our input to the assignment's method.

use super::options::{Program, program};
use crate::filter::arguments::example;
use crate::filter::{Error, Output, Result};
use crate::judge::entry::Entry;
use crate::judge::language::java;

/// Print a Java main for the assignment's class
#[derive(clap::Args)]
#[command(after_help = example("$ testcase driver bus-swaps > Driver.java"))]
pub struct Arguments {
    /// The problem
    #[arg(value_parser = program())]
    program: Program,
}

pub fn run(Arguments { program: Program(problem) }: &Arguments, output: &mut Output) -> Result {
    let name = problem.name();
    let number = if problem.facts().number.is_some() { " {x}" } else { "" };
    let class = match problem.facts().entry {
        Entry::Java(entry) if !entry.has_main => entry.class,
        entry => {
            let file = entry.name();
            return Err(Error::Usage(format!(
                "{file} has its own main and needs no driver: testcase stress {name} FOLDER"
            )));
        }
    };
    output.line("// Save this as Driver.java, compile it with your class, and run:")?;
    output.line(format_args!("//   testcase stress {name} -- java Driver{number}"))?;
    output.bytes(java::driver(name, class).as_bytes())
}
