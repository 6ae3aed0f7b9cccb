//! `bus-swaps`: the inversions of each list.

use std::mem;

use crate::filter::arguments::{ColumnOption, example};
use crate::filter::{Files, Input, Output, Result};
use crate::kernels::bits::Bits;
use crate::kernels::memory::LongList;
use crate::message::joined;
use crate::problems::bus::swaps;
use crate::read::counted::Counted;
use crate::read::rules::{ANY_NUMBER, Rules};
use crate::read::sink::{Flow, Halt, Sink};

/// The longest line whose swaps `--explain` lists.
const SHORT_LINE: usize = 32;
/// A longer line is given to the solver, which saves a copy, and a shorter one keeps its room.
const LONG_LINE: usize = 4096;
const LENGTH_ADVICE: &str =
    "give --counted if each list follows its length, or --counted=no if all are values";

/// Count the swaps of neighbours that sort each list (its inversions)
#[derive(clap::Parser)]
#[command(name = "bus-swaps", version, after_help = example("$ echo '{3,1,2}' | bus-swaps\n2"))]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    column: ColumnOption,
    /// Each list follows its length, and a last 0 ends the input; with =no, no value is a length
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "yes", value_name = "yes|no", hide_possible_values = true)]
    counted: Option<YesOrNo>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum YesOrNo {
    Yes,
    No,
}

pub fn run(Arguments { files, column, counted }: &Arguments) -> Result {
    files.filter(|input, output| {
        let mut is_answered = false;
        read(input, column.rules(), *counted, |line| {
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
    counted: Option<YesOrNo>,
    take: impl FnMut(&mut Vec<i32>) -> Flow,
) -> Result {
    let length_advice = counted.is_none().then_some(LENGTH_ADVICE);
    let rules = Rules { lists: ANY_NUMBER, length_advice, ..rules };
    let mut lines = Lines { take, line: LongList::new(), is_first_alone: false };
    match counted {
        Some(YesOrNo::Yes) => {
            input.read_into(rules, &mut CountedLines { lines, counted: Counted::default() })
        }
        _ => input.read_into(rules, &mut lines),
    }
}

/// Whether the first value, on a line of its own, could as well be a length. In a permutation of 1 to
/// n, or of 0 to n − 1, it is surely a value.
pub fn may_start_with_length(line: &[i32]) -> bool {
    let is_permutation_from = |least: i32| {
        let mut seen = Bits::new(line.len());
        let place_of = |value: i32| {
            usize::try_from(value.checked_sub(least)?).ok().filter(|&at| at < line.len())
        };
        line.iter().all(|&value| place_of(value).is_some_and(|place| seen.insert(place)))
    };
    line.first().is_some_and(|&first| usize::try_from(first) == Ok(line.len() - 1))
        && !is_permutation_from(1)
        && !is_permutation_from(0)
}

struct Lines<F> {
    take: F,
    line: LongList<i32>,
    /// Whether the first value stood on a line of its own.
    is_first_alone: bool,
}

impl<F: FnMut(&mut Vec<i32>) -> Flow> Sink for Lines<F> {
    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        self.line.extend_from_slice(numbers);
        Ok(())
    }

    fn first_value(&mut self, value: i32) -> Flow {
        self.is_first_alone = true;
        self.line.insert(0, value);
        Ok(())
    }

    fn end_list(&mut self) -> Flow {
        if mem::take(&mut self.is_first_alone) && may_start_with_length(&self.line) {
            let first = self.line[0];
            return Halt::because(format!(
                "the list that ends here starts with {first}, which is also the number of values after it; {LENGTH_ADVICE}"
            ));
        }
        (self.take)(&mut self.line)?;
        self.line.clear();
        Ok(())
    }
}

struct CountedLines<F> {
    lines: Lines<F>,
    counted: Counted,
}

impl<F: FnMut(&mut Vec<i32>) -> Flow> Sink for CountedLines<F> {
    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        let check = |length| {
            usize::try_from(length).or_else(|_| Halt::refuse(length, "a length of 0 or more"))
        };
        self.counted.split(numbers, check, &mut self.lines)
    }

    fn end_list(&mut self) -> Flow {
        self.counted.end("")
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
