//! `part3`: the sum of a chain through a growing list.

use super::chain::{ChainArguments, Step, explain_walk};
use crate::filter::arguments::example;
use crate::filter::{Error, Output, Result, abridged};
use crate::problems::chain::{self, Growth, ListTooLong};

/// Fetching one value from a file costs about as much as loading this many bytes of it.
const BYTES_PER_FETCH: u64 = 8192;

/// Sum X values of the chain while each step inserts into the list, modulo 2402
#[derive(clap::Parser)]
#[command(name = "part3", version, after_help = example("$ echo 8 4 7 10 2 9 | part3 3\n26"))]
pub struct Arguments {
    #[command(flatten)]
    chain: ChainArguments,
}

pub fn run(Arguments { chain: arguments }: &Arguments) -> Result {
    let x = arguments.steps();
    let explain = arguments.files.explain();
    arguments.files.filter(|input, output| {
        let is_short = input.length().is_some_and(|length| x <= length / BYTES_PER_FETCH);
        if is_short
            && !explain
            && let Some(sum) =
                arguments.walk_file(input, |list| chain::grow_in_place_of(list, x))?
        {
            return output.value(sum.map_err(|error| input.error(error))?);
        }
        let list = arguments.read_list(input)?;
        write(list, x, explain, output, |error| input.error(error))
    })
}

pub fn answer(list: Vec<i32>, x: u64, explain: bool, output: &mut Output) -> Result {
    write(list, x, explain, output, |error| Error::Failed(error.to_string()))
}

fn write(
    list: Vec<i32>,
    x: u64,
    explain: bool,
    output: &mut Output,
    refuse: impl Fn(ListTooLong) -> Error,
) -> Result {
    if !explain {
        return output.value(chain::part3(list, x).map_err(refuse)?);
    }
    let shown: Vec<u64> = abridged(x).flatten().collect();
    let is_shown = |step| shown.binary_search(&step).is_ok();
    let mut steps = Vec::new();
    let sum = chain::grow(list.into(), x, is_shown, |step| steps.push(step)).map_err(refuse)?;
    explain_walk(output, if steps.is_empty() { 0 } else { x }, |step| {
        let Growth { index, value, inserted, length, sum } =
            steps[shown.partition_point(|&other| other < step)];
        let from = length - 1 - index;
        let to = (index + 1) % length;
        let action = format!("add {value}; insert {inserted}, from index {from}, at index {to}");
        Step { index, value, action, sum: sum.into() }
    })?;
    output.value(sum)
}
