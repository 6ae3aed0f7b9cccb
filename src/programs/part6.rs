//! `part6`: one set put in a gap of another.

use super::two_sets;
use crate::collections::BlockDoesNotFit;
use crate::filter::arguments::{CountedOption, example};
use crate::filter::{Error, Output, PartFiles, Result};
use crate::problems::sets::Set;

/// Put the second set into one gap of the first (insertSingleBlock)
#[derive(clap::Parser)]
#[command(name = "part6", version)]
#[command(after_help = example("$ echo '{10,20,30} {21,24}' | part6\n10\n20\n21\n24\n30"))]
pub struct Arguments {
    #[command(flatten)]
    files: PartFiles,
    #[command(flatten)]
    counted: CountedOption,
}

pub fn run(Arguments { files, counted }: &Arguments) -> Result {
    files.filter(|input, output| {
        write(two_sets::read(input, counted.lengths())?, files.explain(), output, |error| {
            input.error(error)
        })
    })
}

pub fn answer(lists: [Vec<i32>; 2], explain: bool, output: &mut Output) -> Result {
    write(lists, explain, output, |error| Error::Failed(error.to_string()))
}

fn write(
    lists: [Vec<i32>; 2],
    explain: bool,
    output: &mut Output,
    refuse: impl Fn(BlockDoesNotFit) -> Error,
) -> Result {
    let [set, block] = Set::of_each(lists);
    let parts = set.with_block(&block).map_err(refuse)?;
    if explain {
        for (name, part) in ["before the block", "the block", "after the block"].iter().zip(parts) {
            output.explain(match part {
                [] => format!("{name}: nothing"),
                [only] => format!("{name}: {only}"),
                [first, .., last] => {
                    format!("{name}: {} values, from {first} to {last}", part.len())
                }
            })?;
        }
    }
    parts.iter().try_for_each(|part| output.values(part))
}
