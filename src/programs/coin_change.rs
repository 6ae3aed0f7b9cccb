//! `coin-change`.

use std::num::NonZero;

use clap::Arg;

use super::spaced;
use crate::filter::reader::{ANY_NUMBER, Flow, Halt, List, Sink};
use crate::filter::{Output, Program, Result};
use crate::kernels::{memory, threads};
use crate::problems::coins::{CoinError, CoinSystem, GREATEST_TABLE_COIN, MOST_COINS};

/// The answer for a system with no counterexample.
const NONE: i64 = -1;
/// Systems are handed to threads in batches of about this many steps.
const BATCH_WORK: usize = 1 << 14;

/// Finds where greedy change fails.
pub const COIN_CHANGE: Program = Program {
    name: "coin-change",
    about: "Print the least amount for which greedy change takes too many coins, or -1, for each system",
    example: "$ echo 'denominations{1,5,8}' | coin-change\n10",
    number: None,
    options: |command| {
        let method =
            Arg::new("method").long("method").value_name("METHOD").value_parser(["pearson", "dp"]);
        command.arg(
            method
                .default_value("pearson")
                .help("dp is the assignment's dynamic programming, for coins up to 10^8"),
        )
    },
    run: |arguments, input, output| {
        let by_table =
            arguments.matches.get_one::<String>("method").is_some_and(|method| method == "dp");
        let mut sink = Systems { by_table, ..Systems::default() };
        input.read(&mut sink)?;
        let batches: Vec<&[u32]> = sink.batches().collect();
        let solve = |system: CoinSystem| match by_table {
            true => system.counterexample_by_table().expect("the coins' size was checked"),
            false => system.counterexample(),
        };
        let answers = threads::map("solving", &batches, |batch| {
            let mut answers = Vec::with_capacity(batch.len() / 2);
            answers.extend(systems_in(batch).map(|system| solve(system).and_then(NonZero::new)));
            answers
        });
        let printed =
            |answer: Option<NonZero<u32>>| answer.map_or(NONE, |amount| amount.get().into());
        if !arguments.explain {
            return answers.iter().try_for_each(|batch| output.values_as(batch, printed));
        }
        systems_in(&sink.ascending).zip(answers.concat()).try_for_each(|(system, answer)| {
            explain(&system, answer.map(NonZero::get), output)?;
            output.value(printed(answer))
        })
    },
};

/// Each system starts at its coin of 1.
fn systems_in(coins: &[u32]) -> impl Iterator<Item = CoinSystem<'_>> {
    coins.chunk_by(|_, &next| next != 1).map(CoinSystem::from_checked)
}

/// Gathers systems, which may each follow their length.
#[derive(Default)]
struct Systems {
    by_table: bool,
    /// The coins of all systems so far, where each batch ends among them, and the work since the last.
    ascending: Vec<u32>,
    batch_ends: Vec<usize>,
    work: usize,
    /// The system that is being read.
    coins: Vec<i32>,
    /// The length that stood before these coins.
    length: Option<usize>,
    /// Whether this list has had a length, so that each further system needs one.
    is_counted: bool,
}

impl Systems {
    fn take_length(&mut self, length: i32) -> Flow {
        self.length =
            usize::try_from(length).ok().filter(|length| (2..=MOST_COINS).contains(length));
        self.is_counted = true;
        match self.length {
            Some(_) => Ok(()),
            None => Halt::refuse(
                length,
                format_args!(
                    "either a length from 2 to {MOST_COINS} or {}",
                    CoinError::NoOne.expected()
                ),
            ),
        }
    }

    fn take_coin(&mut self, coin: i32) -> Flow {
        let fault = match self.coins[..] {
            _ if coin < 1 => Some(CoinError::NotPositive),
            _ if self.by_table && coin.unsigned_abs() > GREATEST_TABLE_COIN => {
                Some(CoinError::TooGreatForTable)
            }
            _ if self.coins.len() == MOST_COINS => Some(CoinError::Count),
            [] => None,
            [1, ..] => (self.coins.last() >= Some(&coin)).then_some(CoinError::Order),
            [first] if first < coin => Some(CoinError::NoOne),
            _ => (self.coins.last() <= Some(&coin)).then_some(CoinError::Order),
        };
        self.coins.push(coin);
        match fault {
            Some(fault) => Halt::refuse(self.latest(), fault.expected()),
            None if self.length == Some(self.coins.len()) => self.end_system(),
            None => Ok(()),
        }
    }

    /// The last few values, for a message.
    fn latest(&self) -> String {
        let length = self.length.filter(|_| self.coins.len() < 3).map(|length| length as i32);
        let from = self.coins.len().saturating_sub(3);
        spaced(&length.into_iter().chain(self.coins[from..].iter().copied()).collect::<Vec<_>>())
    }

    #[inline(always)]
    fn keep(&mut self, system: &CoinSystem) {
        let coins = system.coins();
        self.ascending.extend_from_slice(coins);
        self.work +=
            if self.by_table { coins[coins.len() - 1] as usize } else { coins.len().pow(2) };
        if self.work >= BATCH_WORK {
            self.work = 0;
            self.batch_ends.push(self.ascending.len());
        }
    }

    fn batches(&self) -> impl Iterator<Item = &[u32]> {
        let ends = self.batch_ends.iter().copied().chain([self.ascending.len()]);
        ends.scan(0, |start, end| Some(&self.ascending[std::mem::replace(start, end)..end]))
    }

    /// The system that `numbers` start with, after its length, if all of it is there and right.
    #[inline(always)]
    fn whole_system<'a>(&self, numbers: &'a [i32]) -> Option<CoinSystem<'a>> {
        let (&length, rest) =
            numbers.split_first().filter(|_| self.is_counted && self.length.is_none())?;
        let system = CoinSystem::new(rest.get(..usize::try_from(length).ok()?)?).ok()?;
        (!self.by_table || system.coins().last() <= Some(&GREATEST_TABLE_COIN)).then_some(system)
    }

    fn end_system(&mut self) -> Flow {
        let coins = std::mem::take(&mut self.coins);
        let system = CoinSystem::new(&coins).map(|system| self.keep(&system));
        self.coins = coins;
        system.or_else(|error| Halt::refuse(self.latest(), error.expected()))?;
        self.coins.clear();
        self.length = None;
        Ok(())
    }
}

impl Sink for Systems {
    type Value = i32;
    const LISTS: usize = ANY_NUMBER;

    fn value(&mut self, value: i32) -> Flow {
        // Coins that start above 1 descend, and end at 1. A first value that breaks this is a length.
        match self.coins[..] {
            [] if self.is_counted && self.length.is_none() => return self.take_length(value),
            [first] if !self.is_counted && first > 1 && value >= first => {
                self.coins.clear();
                self.take_length(first)?;
            }
            [first, 1] if !self.is_counted => {
                self.coins.remove(0);
                self.take_length(first)?;
            }
            _ => {}
        }
        self.take_coin(value)
    }

    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        memory::reserve(&mut self.ascending, numbers.len());
        let mut at = 0;
        while at < numbers.len() {
            if let Some(system) = self.whole_system(&numbers[at..]) {
                self.keep(&system);
                at += system.coins().len();
            } else {
                self.value(numbers[at]).map_err(|halt| halt.at(at))?;
            }
            at += 1;
        }
        Ok(())
    }

    fn begin_list(&mut self, _: List) -> Flow {
        self.is_counted = false;
        Ok(())
    }

    fn end_list(&mut self) -> Flow {
        match self.length {
            Some(length) => Halt::refuse(
                self.latest(),
                format_args!(
                    "{length} coins after the length {length}, or else {}",
                    CoinError::NoOne.expected()
                ),
            ),
            None if self.is_counted => Ok(()),
            None => self.end_system(),
        }
    }
}

fn explain(system: &CoinSystem, counterexample: Option<u32>, output: &mut Output) -> Result {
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
