//! `part1`: the sum of a chain.

use super::chain::{ChainArguments, Part};
use crate::filter::arguments::example;
use crate::filter::{Output, Result};
use crate::problems::chain::Chain;

/// Sum X values of the chain in which each value is the next index, modulo 2402
#[derive(clap::Parser)]
#[command(name = "part1", version, after_help = example("$ echo 5 4 8 10 2 6 | part1 3\n16"))]
pub struct Arguments {
    #[command(flatten)]
    chain: ChainArguments,
}

const PART: Part = Part { sum: Chain::sum, action };

pub fn run(arguments: &Arguments) -> Result {
    PART.run(&arguments.chain)
}

pub fn answer(list: Vec<i32>, x: u64, explain: bool, output: &mut Output) -> Result {
    PART.answer(list, x, explain, output)
}

fn action(chain: &Chain, step: u64) -> String {
    format!("add {}", chain.value(step))
}
