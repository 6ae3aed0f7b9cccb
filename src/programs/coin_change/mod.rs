//! `coin-change`: where greedy change first fails.

mod systems;

use std::num::NonZero;

pub(crate) use self::systems::read;
use crate::filter::arguments::{ColumnOption, example};
use crate::filter::{Files, Output, Result};
use crate::kernels::threads;
use crate::problems::coins::{CoinSystem, GREATEST_TABLE_COIN};

/// The answer for a system with no counterexample.
const NONE: i64 = -1;
/// Systems are handed to threads in batches of about this many steps.
const BATCH_WORK: usize = 1 << 14;

/// Print the least amount for which greedy change takes too many coins, or -1, for each system
#[derive(clap::Parser)]
#[command(name = "coin-change", version, after_help = example("$ echo 'denominations{1,5,8}' | coin-change\n10"))]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    column: ColumnOption,
    /// dp is the assignment's dynamic programming, for coins up to 10^8
    #[arg(long, default_value = "pearson")]
    method: Method,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Method {
    Pearson,
    Dp,
}

pub fn run(Arguments { files, column, method }: &Arguments) -> Result {
    files.filter(|input, output| {
        let mut batch_ends = Vec::new();
        let mut coins_read = 0;
        let mut work = 0;
        let coins = read(input, column.rules(), |system| {
            let coins = system.coins();
            let greatest = coins[coins.len() - 1];
            coins_read += coins.len();
            work += if *method == Method::Dp { greatest as usize } else { coins.len().pow(2) };
            if work >= BATCH_WORK {
                work = 0;
                batch_ends.push(coins_read);
            }
            *method != Method::Dp || greatest <= GREATEST_TABLE_COIN
        })?;
        batch_ends.push(coins.len());
        let mut start = 0;
        let batch_up_to = |end| &coins[std::mem::replace(&mut start, end)..end];
        let batches: Vec<&[i32]> = batch_ends.into_iter().map(batch_up_to).collect();
        write(&batches, *method, files.explain, output)
    })
}

/// `coins` is a system that has been checked, ascending.
pub fn answer(coins: &[i32], explain: bool, output: &mut Output) -> Result {
    write(&[coins], Method::Pearson, explain, output)
}

/// Each system starts at its coin of 1.
pub(crate) fn systems_in(coins: &[i32]) -> impl Iterator<Item = CoinSystem<'_>> {
    coins.chunk_by(|_, &next| next != 1).map(CoinSystem::from_checked)
}

fn write(batches: &[&[i32]], method: Method, explain: bool, output: &mut Output) -> Result {
    let solve = |system: CoinSystem| match method {
        Method::Dp => system.counterexample_by_table().expect("the coins' size was checked"),
        Method::Pearson => system.counterexample(),
    };
    let answers = threads::map("solving", batches, |batch| {
        let mut answers = Vec::with_capacity(batch.len() / 2);
        answers.extend(systems_in(batch).map(|system| solve(system).and_then(NonZero::new)));
        answers
    });
    let printed = |answer: Option<NonZero<u32>>| answer.map_or(NONE, |amount| amount.get().into());
    if !explain {
        return answers.iter().try_for_each(|batch| output.values_as(batch, printed));
    }
    let systems = batches.iter().flat_map(|batch| systems_in(batch));
    systems.zip(answers.concat()).try_for_each(|(system, answer)| {
        explain_payments(&system, answer.map(NonZero::get), output)?;
        output.value(printed(answer))
    })
}

fn explain_payments(
    system: &CoinSystem,
    counterexample: Option<u32>,
    output: &mut Output,
) -> Result {
    let coins = system.coins();
    output.explain(format_args!("{} coins, from 1 to {}", coins.len(), coins[coins.len() - 1]))?;
    let Some(amount) = counterexample else {
        return output.explain("greedy change takes the fewest coins for every amount");
    };
    for (name, payment) in ["greedy", "fewest"].iter().zip(system.payments(amount)) {
        let terms: Vec<_> =
            payment.iter().map(|(coin, count)| format!("{count} * {coin}")).collect();
        let count: u32 = payment.iter().map(|(_, count)| count).sum();
        output.explain(format_args!(
            "{name}: {amount} = {}, which is {count} coins",
            terms.join(" + ")
        ))?;
    }
    Ok(())
}
