//! `part5`: one set added to another.

use super::two_sets;
use crate::filter::arguments::{CountedOption, example};
use crate::filter::{Output, PartFiles, Result};
use crate::problems::sets::Set;
use crate::problems::sets::runs::Runs;
use crate::problems::sets::sums::{Part, Sums};

/// Add the second set, repeated, to the first, least to least (IntBST.sum)
#[derive(clap::Parser)]
#[command(name = "part5", version)]
#[command(after_help = example("$ echo 's={4,6,8,10} other={1,2,5}' | part5\n5\n8\n11\n13"))]
pub struct Arguments {
    #[command(flatten)]
    files: PartFiles,
    #[command(flatten)]
    counted: CountedOption,
}

pub fn run(Arguments { files, counted }: &Arguments) -> Result {
    files.filter(|input, output| {
        answer(two_sets::read(input, counted.lengths())?, files.explain(), output)
    })
}

pub fn answer(lists: [Vec<i32>; 2], explain: bool, output: &mut Output) -> Result {
    let [set, other] = Set::of_each(lists);
    if explain {
        explain_sums(set.values(), other.values(), output)?;
    }
    if let Some(runs) = Runs::new(&set, &other) {
        return output.pieces(runs.ranges(), set.values().len(), |index, room, lines| {
            let Part { values, offset } = runs.range(index, room);
            lines.write(values, |value| offset + i64::from(value));
        });
    }
    for Part { values, offset } in Sums::new(set, &other).parts() {
        output.values_as(values, |value| offset + i64::from(value))?;
    }
    Ok(())
}

fn explain_sums(values: &[i32], addends: &[i32], output: &mut Output) -> Result {
    output.explain(format_args!(
        "sets of {} and {} distinct values, each ascending",
        values.len(),
        addends.len()
    ))?;
    output.explain_steps(if addends.is_empty() { 0 } else { values.len() as u64 }, |rank| {
        let value = values[rank as usize];
        let addend = addends[rank as usize % addends.len()];
        format!("{value} + {addend} = {}", i64::from(value) + i64::from(addend))
    })
}
