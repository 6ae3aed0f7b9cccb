//! `part2`: the sum of the ceilings along a chain.

use super::chain::{ChainArguments, Part};
use crate::filter::arguments::example;
use crate::filter::{Output, Result};
use crate::problems::chain::Chain;

/// Sum, for X values of the chain, the least earlier value at or above each, modulo 2402
#[derive(clap::Parser)]
#[command(name = "part2", version, after_help = example("$ echo 5 4 8 10 2 1 | part2 3\n10"))]
pub struct Arguments {
    #[command(flatten)]
    chain: ChainArguments,
}

const PART: Part = Part { sum: Chain::sum_of_ceilings, action };

pub fn run(arguments: &Arguments) -> Result {
    PART.run(&arguments.chain)
}

pub fn answer(list: Vec<i32>, x: u64, explain: bool, output: &mut Output) -> Result {
    PART.answer(list, x, explain, output)
}

fn action(chain: &Chain, step: u64) -> String {
    match chain.ceiling(step) {
        Some(ceiling) => format!("add {ceiling}, the least earlier value at or above it"),
        None => "no earlier value is at or above it".into(),
    }
}
