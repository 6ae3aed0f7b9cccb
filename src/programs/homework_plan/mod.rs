//! `homework-plan`: job sequencing with deadlines.

mod homework;
mod names;

pub(crate) use self::homework::read;
use crate::filter::arguments::{HeaderOption, example};
use crate::filter::{Error, Files, Output, Result};
use crate::problems::homework::{EMPTY, Plan, select_assignments};
use crate::read::Column;

/// Plan homework for the most weight: a line per slot, with a homework's index or -1
#[derive(clap::Parser)]
#[command(name = "homework-plan", version)]
#[command(after_help = example("$ echo 'weights={3,2,1,4} deadlines={4,2,1,5}' | homework-plan\n2\n1\n-1\n0\n3"))]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    /// Take the homework from these two columns of a table: their names, or their places from 1
    #[arg(long, value_name = "WEIGHT,DEADLINE", value_parser = two_columns)]
    column: Option<[Column; 2]>,
    #[command(flatten)]
    header: HeaderOption,
    /// Print the plan's weight instead of the plan
    #[arg(long)]
    total: bool,
}

/// A name with a comma in it is quoted, as in the table.
fn two_columns(text: &str) -> std::result::Result<[Column; 2], &'static str> {
    let columns: Vec<Column> =
        crate::read::cells::split(text, b',').iter().flat_map(|name| name.parse()).collect();
    columns.try_into().or(Err("expected two columns with a comma between them"))
}

pub fn run(Arguments { files, column, header, total }: &Arguments) -> Result {
    files.filter(|input, output| {
        let [weights, deadlines] =
            read(input, column.as_ref().map_or(&[], |columns| columns), header.has_header)?;
        let plan = select_assignments(&weights, &deadlines).map_err(|error| input.error(error))?;
        if files.explain {
            explain_plan(&plan, &weights, &deadlines, output)?;
        }
        if *total { output.line(plan.total()) } else { write(&plan, output) }
    })
}

pub fn answer(weights: &[u32], deadlines: &[u32], explain: bool, output: &mut Output) -> Result {
    let plan =
        select_assignments(weights, deadlines).map_err(|error| Error::Failed(error.to_string()))?;
    if explain {
        explain_plan(&plan, weights, deadlines, output)?;
    }
    write(&plan, output)
}

fn write(plan: &Plan, output: &mut Output) -> Result {
    for (gap, numbers) in plan.runs() {
        output.repeat(EMPTY, gap)?;
        output.values(numbers)?;
    }
    Ok(())
}

fn explain_plan(plan: &Plan, weights: &[u32], deadlines: &[u32], output: &mut Output) -> Result {
    let describe = |number: usize| {
        format!("homework {number} (weight {}, deadline {})", weights[number], deadlines[number])
    };
    let scheduled: Vec<_> = plan.scheduled().collect();
    let mut is_done = vec![false; weights.len()];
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
