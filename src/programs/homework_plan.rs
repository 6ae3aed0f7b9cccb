//! `homework-plan`.

use super::spaced;
use crate::filter::arguments::flag;
use crate::filter::reader::{ANY_NUMBER, Flow, Halt, Layout, List, Sink};
use crate::filter::{Input, Output, Program, Result};
use crate::kernels::memory;
use crate::problems::homework::{EMPTY, Plan, select_assignments};

/// Schedules homework.
pub const HOMEWORK_PLAN: Program = Program {
    name: "homework-plan",
    about: "Plan homework for the most weight: a line per slot, with a homework's index or -1",
    example: "$ echo 'weights={3,2,1,4} deadlines={4,2,1,5}' | homework-plan\n2\n1\n-1\n0\n3",
    number: None,
    options: |command| command.arg(flag("total", "Print the plan's weight instead of the plan")),
    run: |arguments, input, output| {
        let [weights, deadlines] = read_homework(input)?;
        let plan = select_assignments(&weights, &deadlines).map_err(|error| input.error(error))?;
        if arguments.explain {
            explain(&plan, &weights, &deadlines, output)?;
        }
        if arguments.flag("total") {
            return output.line(plan.total());
        }
        for (gap, numbers) in plan.runs() {
            output.repeat(EMPTY, gap)?;
            output.values(numbers)?;
        }
        Ok(())
    },
};

/// Reads the weights and the deadlines.
pub fn read_homework(input: &mut Input) -> Result<[Vec<u32>; 2]> {
    let mut table = Table::default();
    input.read(&mut table)?;
    table.columns.rotate_left(table.deadlines_first.into());
    Ok(table.columns)
}

const FORMS: &str =
    "either a line per homework or two bracketed lists, of weights and of deadlines";

/// Two columns, from rows or from two lists.
#[derive(Default)]
struct Table {
    columns: [Vec<u32>; 2],
    deadlines_first: bool,
    first_is_named: bool,
    lists: usize,
    is_bracketed: bool,
    row: Vec<i32>,
}

/// For each word that names a column, whether it names the deadlines.
fn column_names(label: &str) -> impl Iterator<Item = bool> {
    const WEIGHTS: [&str; 7] = ["weight", "value", "point", "mark", "score", "profit", "priorit"];
    let words = label.split(|character: char| !character.is_alphabetic()).map(str::to_lowercase);
    words.filter_map(|word| match word.as_str() {
        "d" | "due" | "duedate" => Some(true),
        "w" => Some(false),
        _ if word.contains("deadline") => Some(true),
        _ => WEIGHTS.iter().any(|name| word.contains(name)).then_some(false),
    })
}

/// Whether the last title line that names both columns has the deadlines first. A line that starts
/// by naming them, and names no weights, may be a header or only a title.
fn header_has_deadlines_first(titles: &str) -> std::result::Result<bool, Box<Halt>> {
    let names_both = |line: &&str| {
        [true, false].iter().all(|&wanted| column_names(line).any(|name| name == wanted))
    };
    let starts_with_deadlines =
        |line: &&str| line.split(' ').take(1).flat_map(column_names).any(|name| name);
    match (titles.lines().rfind(names_both), titles.lines().rfind(starts_with_deadlines)) {
        (Some(header), _) => Ok(column_names(header).next() == Some(true)),
        (None, Some(unclear)) => {
            Halt::refuse(unclear, "a header that names the weights too, or # before a title")
        }
        (None, None) => Ok(false),
    }
}

impl Sink for Table {
    type Value = i32;
    const LAYOUT: Layout = Layout::Pairs;
    const LISTS: usize = ANY_NUMBER;

    fn value(&mut self, value: i32) -> Flow {
        if self.is_bracketed || value < 0 {
            return self.numbers(&[value]);
        }
        self.row.push(value);
        if self.row.len() > 2 {
            Halt::refuse(spaced(&self.row), format_args!("two values on a line: {FORMS}"))
        } else {
            Ok(())
        }
    }

    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        if numbers.iter().fold(0, |signs, number| signs | number) < 0 {
            let at = numbers.iter().take_while(|&&number| number >= 0).count();
            return Halt::refuse(numbers[at], "a weight or a deadline of 0 or more")
                .map_err(|halt| halt.at(at));
        }
        let numbers: &[u32] = bytemuck::cast_slice(numbers);
        if self.is_bracketed {
            memory::extend(&mut self.columns[self.lists - 1], numbers);
        } else {
            let rows = numbers.as_chunks::<2>().0;
            for (at, column) in self.columns.iter_mut().enumerate() {
                memory::reserve(column, rows.len());
                column.extend(rows.iter().map(|row| row[at]));
            }
        }
        Ok(())
    }

    fn begin_list(&mut self, List { is_bracketed, label }: List) -> Flow {
        // A label that names both, as a title does, names the first list first.
        let name = label.lines().next_back().and_then(|line| column_names(line).next());
        match (self.lists, is_bracketed) {
            (0, false) => self.deadlines_first = header_has_deadlines_first(label)?,
            (0, true) => {
                (self.deadlines_first, self.first_is_named) = (name == Some(true), name.is_some())
            }
            (1, true) if self.is_bracketed => match name {
                Some(name) if self.first_is_named && name == self.deadlines_first => {
                    return Halt::refuse(label, "one list of weights and one of deadlines");
                }
                Some(is_deadlines) => self.deadlines_first = !is_deadlines,
                None => {}
            },
            _ => return Halt::because(format!("one list too many, expected {FORMS}")),
        }
        (self.lists, self.is_bracketed) = (self.lists + 1, is_bracketed);
        Ok(())
    }

    fn end_line(&mut self) -> Flow {
        let &[first, second] = &self.row[..] else {
            let missing = if self.deadlines_first {
                "a weight after the deadline"
            } else {
                "a deadline after the weight"
            };
            return Halt::refuse(spaced(&self.row), missing);
        };
        self.row.clear();
        self.numbers(&[first, second])
    }

    fn end_input(&mut self) -> Flow {
        match self.is_bracketed && self.lists == 1 {
            true => Halt::because(format!("the input ends after 1 list, expected {FORMS}")),
            false => Ok(()),
        }
    }
}

fn explain(plan: &Plan, weights: &[u32], deadlines: &[u32], output: &mut Output) -> Result {
    let describe = |number: usize| {
        format!("homework {number} (weight {}, deadline {})", weights[number], deadlines[number])
    };
    let (scheduled, mut is_done): (Vec<_>, _) =
        (plan.scheduled().collect(), vec![false; weights.len()]);
    scheduled.iter().for_each(|&(_, number)| is_done[number] = true);
    let dropped: Vec<usize> = (0..weights.len()).filter(|&number| !is_done[number]).collect();
    output.explain(format_args!(
        "{} done, for a weight of {}; {} dropped",
        scheduled.len(),
        plan.total(),
        dropped.len()
    ))?;
    output.explain_steps(scheduled.len() as u64, |index| {
        let (slot, number) = scheduled[index as usize];
        format!("slot {slot}: {}", describe(number))
    })?;
    output.explain_steps(dropped.len() as u64, |index| {
        format!("dropped: {}", describe(dropped[index as usize]))
    })
}
