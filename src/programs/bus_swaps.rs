//! `bus-swaps`: the inversions of each list.

use std::mem;

use crate::filter::arguments::{ColumnOption, CountedOption, example};
use crate::filter::{Files, Input, Output, Result};
use crate::kernels::memory::LongList;
use crate::message::joined;
use crate::problems::bus::swaps;
use crate::read::rules::{ANY_NUMBER, Rules};
use crate::read::sink::{Flow, Sink};

/// The longest line whose swaps `--explain` lists.
const SHORT_LINE: usize = 32;
/// A longer line is given to the solver, which saves a copy, and a shorter one keeps its room.
const LONG_LINE: usize = 4096;

/// Count the swaps of neighbours that sort each list (its inversions)
#[derive(clap::Parser)]
#[command(name = "bus-swaps", version, after_help = example("$ echo '{3,1,2}' | bus-swaps\n2"))]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    column: ColumnOption,
    #[command(flatten)]
    counted: CountedOption,
}

pub fn run(Arguments { files, column, counted }: &Arguments) -> Result {
    files.filter(|input, output| {
        let mut is_answered = false;
        read(input, Rules { lengths: counted.lengths(), ..column.rules() }, |line| {
            is_answered = true;
            output.or_halt(|output| match line.len() > LONG_LINE {
                true => answer(mem::take(line), files.explain, output),
                false => answer(&line[..], files.explain, output),
            })
        })?;
        if is_answered { Ok(()) } else { answer(&[], files.explain, output) }
    })
}

pub fn answer<'a>(
    line: impl Into<std::borrow::Cow<'a, [i32]>>,
    explain: bool,
    output: &mut Output,
) -> Result {
    let line = line.into();
    if explain {
        explain_swaps(&line, output)?;
    }
    output.value(swaps(line) as i64)
}

/// Hands `take` each line.
pub(crate) fn read(
    input: &mut Input,
    rules: Rules,
    take: impl FnMut(&mut Vec<i32>) -> Flow,
) -> Result {
    input
        .read_into(Rules { lists: ANY_NUMBER, ..rules }, &mut Lines { take, line: LongList::new() })
}

struct Lines<F> {
    take: F,
    line: LongList<i32>,
}

impl<F: FnMut(&mut Vec<i32>) -> Flow> Sink for Lines<F> {
    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        self.line.extend_from_slice(numbers);
        Ok(())
    }

    fn first_value(&mut self, value: i32) -> Flow {
        self.line.insert(0, value);
        Ok(())
    }

    fn end_list(&mut self) -> Flow {
        (self.take)(&mut self.line)?;
        self.line.clear();
        Ok(())
    }
}

/// Lists the swaps of an insertion sort, which makes no more than are needed.
fn explain_swaps(line: &[i32], output: &mut Output) -> Result {
    if line.len() > SHORT_LINE {
        let length = line.len();
        return output.explain(format_args!("a line of {length} needs a swap for each pair that is out of order; swaps are listed for lines of up to {SHORT_LINE}"));
    }
    output.explain(format_args!("line: {}", joined(line, " ")))?;
    let mut line = line.to_vec();
    let mut steps = Vec::new();
    for next in 1..line.len() {
        for at in (1..=next).rev() {
            if line[at - 1] > line[at] {
                line.swap(at - 1, at);
                steps.push(format!(
                    "swap {} and {}: {}",
                    line[at],
                    line[at - 1],
                    joined(&line, " ")
                ));
            }
        }
    }
    output.explain_steps(steps.len() as u64, |step| mem::take(&mut steps[step as usize]))
}
