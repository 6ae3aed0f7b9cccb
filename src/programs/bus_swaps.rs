//! `bus-swaps`.

use std::mem;

use super::spaced;
use crate::filter::arguments::flag;
use crate::filter::reader::{ANY_NUMBER, Flow, Halt, Sink};
use crate::filter::{Output, Program, Result};
use crate::kernels::memory;
use crate::problems::bus::swaps;

/// The longest line whose swaps `--explain` lists.
const SHORT_LINE: usize = 32;

/// Counts inversions.
pub const BUS_SWAPS: Program = Program {
    name: "bus-swaps",
    about: "Count the swaps of neighbours that sort each list",
    example: "$ echo '{3,1,2}' | bus-swaps\n2",
    number: None,
    options: |command| {
        command.arg(flag("counted", "Each list follows its length, and a last 0 ends the input"))
    },
    run: |arguments, input, output| {
        let mut lines = Lines {
            output,
            explain: arguments.explain,
            is_counted: arguments.flag("counted"),
            line: Vec::new(),
            length: None,
            after_zero: false,
            has_answered: false,
        };
        input.read(&mut lines)
    },
};

struct Lines<'a, 'b> {
    output: &'a mut Output<'b>,
    explain: bool,
    is_counted: bool,
    line: Vec<i32>,
    /// With `--counted`, the length of the line that is being read.
    length: Option<usize>,
    /// Whether the last length was 0, which is an empty line only if more follows.
    after_zero: bool,
    has_answered: bool,
}

impl Lines<'_, '_> {
    fn end(&mut self) -> Result {
        let line = mem::take(&mut self.line);
        let has_header =
            line.first().is_some_and(|&first| usize::try_from(first) == Ok(line.len() - 1));
        if has_header && !self.is_counted && self.output.remarks.is_empty() {
            let remark = "the first value equals the number of values after it; if it is a length, use --counted";
            self.output.remarks.push(remark.into());
        }
        if self.explain {
            explain(&line, self.output)?;
        }
        self.has_answered = true;
        self.output.value(swaps(line) as i64)
    }

    fn refuse_short(&self, length: usize) -> Flow {
        Halt::because(format!(
            "the list ends after {} values, expected the {length} that its length says",
            self.line.len()
        ))
    }
}

impl Sink for Lines<'_, '_> {
    type Value = i32;
    const LISTS: usize = ANY_NUMBER;

    fn value(&mut self, value: i32) -> Flow {
        self.numbers(&[value])
    }

    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        if !self.is_counted {
            memory::extend(&mut self.line, numbers);
            return Ok(());
        }
        let mut at = 0;
        while let Some(&next) = numbers.get(at) {
            if mem::take(&mut self.after_zero) {
                self.end()?;
            }
            let Some(length) = self.length else {
                let length =
                    usize::try_from(next).or_else(|_| Halt::refuse(next, "a length of 0 or more"));
                self.length =
                    Some(length.map_err(|halt| halt.at(at))?).filter(|&length| length > 0);
                self.after_zero = self.length.is_none();
                at += 1;
                continue;
            };
            let taken = (length - self.line.len()).min(numbers.len() - at);
            memory::extend(&mut self.line, &numbers[at..][..taken]);
            at += taken;
            if self.line.len() == length {
                self.length = None;
                self.end()?;
            }
        }
        Ok(())
    }

    fn end_list(&mut self) -> Flow {
        match self.length {
            // A length may stand before the bracket of its list.
            Some(length) if !self.line.is_empty() => self.refuse_short(length),
            _ if self.is_counted => Ok(()),
            _ => Ok(self.end()?),
        }
    }

    fn end_input(&mut self) -> Flow {
        match self.length {
            Some(length) => self.refuse_short(length),
            None if self.has_answered => Ok(()),
            None => Ok(self.end()?),
        }
    }
}

/// Lists the swaps of an insertion sort, which makes no more than are needed.
fn explain(line: &[i32], output: &mut Output) -> Result {
    if line.len() > SHORT_LINE {
        let length = line.len();
        return output.explain(format_args!("a line of {length} needs a swap for each pair that is out of order; swaps are listed for lines of up to {SHORT_LINE}"));
    }
    output.explain(format_args!("line: {}", spaced(line)))?;
    let (mut line, mut steps) = (line.to_vec(), Vec::new());
    for next in 1..line.len() {
        for at in (1..=next).rev() {
            if line[at - 1] > line[at] {
                line.swap(at - 1, at);
                steps.push(format!("swap {} and {}: {}", line[at], line[at - 1], spaced(&line)));
            }
        }
    }
    output.explain_steps(steps.len() as u64, |step| mem::take(&mut steps[step as usize]))
}
