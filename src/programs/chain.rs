//! What `part1` to `part4` share.

use crate::filter::arguments::{ColumnOption, Number};
use crate::filter::{Input, Output, PartFiles, Result};
use crate::problems::chain::{Chain, Lookup, MODULUS, chain_of, index_of, reduced};
use crate::read::index::IndexedList;
use crate::read::sink::Halt;

#[derive(clap::Args)]
pub struct ChainArguments {
    /// How many steps to take
    #[arg(value_name = "X", default_value = "2402", value_parser = Number(0..=i64::MAX), allow_negative_numbers = true)]
    x: i64,
    #[command(flatten)]
    pub files: PartFiles,
    #[command(flatten)]
    pub column: ColumnOption,
}

/// A part that leaves its list as it is.
pub struct Part {
    /// The exact sum of so many steps.
    pub sum: fn(&Chain, u64) -> i128,
    /// What the step of this number, from 0, adds.
    pub action: fn(&Chain, u64) -> String,
}

/// One line of a chain's working.
pub struct Step {
    pub index: usize,
    pub value: i32,
    pub action: String,
    /// The sum with this step.
    pub sum: i128,
}

impl ChainArguments {
    pub fn steps(&self) -> u64 {
        self.x.unsigned_abs()
    }

    /// Reads as much of the list as X steps can depend on.
    pub fn read_list(&self, input: &mut Input) -> Result<Vec<i32>> {
        let mut first = Vec::new();
        match self.x {
            0 => {}
            1 => input.read(self.column.rules(), |reader| {
                reader.each_piece(|values| {
                    first.push(values[0]);
                    Halt::done()
                })
            })?,
            _ => return input.read(self.column.rules(), |reader| reader.list()),
        }
        Ok(first)
    }

    /// Lets `walk` look values up in a large file, if the input is one, without holding its list.
    pub fn walk_file<T>(
        &self,
        input: &Input,
        walk: impl FnOnce(&mut IndexedList) -> std::result::Result<T, crate::read::Error>,
    ) -> Result<Option<T>> {
        if self.x < 2 {
            return Ok(None);
        }
        input.read_file(self.column.rules(), |file, reader| {
            walk(&mut IndexedList::new(file, reader)?)
        })
    }
}

impl Lookup for IndexedList<'_> {
    type Error = crate::read::Error;

    fn length(&self) -> usize {
        self.len()
    }

    fn value_at(&mut self, index: usize) -> std::result::Result<i32, Self::Error> {
        self.get(index)
    }
}

impl Part {
    pub fn run(&self, arguments: &ChainArguments) -> Result {
        let x = arguments.steps();
        let explain = arguments.files.explain();
        arguments.files.filter(|input, output| {
            let walk = |list: &mut IndexedList| {
                Ok(Chain::if_short(list, x)?.map(|chain| (chain, list.len())))
            };
            match arguments.walk_file(input, walk)?.flatten() {
                Some((chain, length)) => self.write(&chain, length, x, explain, output),
                None => self.answer(arguments.read_list(input)?, x, explain, output),
            }
        })
    }

    pub fn answer(&self, list: Vec<i32>, x: u64, explain: bool, output: &mut Output) -> Result {
        let length = list.len();
        self.write(&chain_of(list, x), length, x, explain, output)
    }

    fn write(
        &self,
        chain: &Chain,
        length: usize,
        x: u64,
        explain: bool,
        output: &mut Output,
    ) -> Result {
        if explain {
            explain_walk(output, if length == 0 { 0 } else { x }, |step| Step {
                index: step.checked_sub(1).map_or(0, |last| index_of(chain.value(last), length)),
                value: chain.value(step),
                action: (self.action)(chain, step),
                sum: (self.sum)(chain, step + 1),
            })?;
        }
        output.value(reduced((self.sum)(chain, x)))
    }
}

pub fn explain_walk(output: &mut Output, steps: u64, describe: impl Fn(u64) -> Step) -> Result {
    output.explain(format_args!("a chain of {steps} steps, summed modulo {MODULUS}"))?;
    output.explain_steps(steps, |step| {
        let Step { index, value, action, sum } = describe(step);
        format!("step {}: index {index} holds {value}; {action}; sum {}", step + 1, reduced(sum))
    })
}
