//! `part4`: the sum of the least multiple of 5 along a chain.

use super::chain::{ChainArguments, Part};
use crate::filter::arguments::example;
use crate::filter::{Output, Result};
use crate::problems::chain::{Chain, NO_MULTIPLE};

/// Sum, for X steps of the chain, the least multiple of 5 kept so far, modulo 2402
#[derive(clap::Parser)]
#[command(name = "part4", version, after_help = example("$ echo 10 20 5 3 2 24 | part4 5\n35"))]
pub struct Arguments {
    #[command(flatten)]
    chain: ChainArguments,
}

const PART: Part = Part { sum: Chain::sum_of_least_multiples, action };

pub fn run(arguments: &Arguments) -> Result {
    PART.run(&arguments.chain)
}

pub fn answer(list: Vec<i32>, x: u64, explain: bool, output: &mut Output) -> Result {
    PART.answer(list, x, explain, output)
}

fn action(chain: &Chain, step: u64) -> String {
    let value = chain.value(step);
    let least = chain.sum_of_least_multiples(step + 1) - chain.sum_of_least_multiples(step);
    let mut action = match least == NO_MULTIPLE.into() {
        true => "no multiple of 5 is kept".into(),
        false if value % 24 == 0 => format!("add {least}; remove {least}"),
        false => format!("add {least}"),
    };
    if value % 5 == 0 {
        action += &format!("; keep {value}");
    }
    action
}
