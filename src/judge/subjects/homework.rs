//! Inputs for `homework-plan`: the weights and the deadlines. Any best plan is a right answer.

use super::{Case, Maker, Shape, Structure, Subject, write_row};
use crate::filter::{Input, Result};
use crate::problems::homework::{EMPTY, select_assignments};
use crate::programs::{self, read_homework};

const PROMISED: i64 = 100;

pub const HOMEWORK_PLAN: Subject = Subject {
    program: &programs::HOMEWORK_PLAN,
    shapes: &[&[
        Shape::new("uniform", "about as many slots as homeworks", |maker, size| {
            homework(maker, size, 1_000_000, size)
        }),
        Shape::new("tight", "too few slots", |maker, size| {
            homework(maker, size, 1_000_000, size / 3 + 1)
        }),
        Shape::new("loose", "slots to spare", |maker, size| {
            homework(maker, size, 1_000_000, 3 * size)
        }),
        Shape::new("ties", "weights from 1 to 3", |maker, size| {
            homework(maker, size, 3, size / 2 + 1)
        }),
        Shape::new("same-deadline", "everything is due at once", |maker, size| {
            let mut case = homework(maker, size, 1_000_000, size);
            let latest = case.lists[1].iter().copied().max().unwrap_or(1);
            case.lists[1].fill(latest);
            case
        }),
    ]],
    largest: [100, 1_000_000],
    limit: [500_000_000; 2],
    make: |maker, shape, size| (shape.make)(maker, size),
    keeps_promises: |case| case.is_within(1..=PROMISED as i32),
    write: |case, output| {
        case.lists[0]
            .iter()
            .zip(&case.lists[1])
            .try_for_each(|(&weight, &deadline)| write_row(&[weight, deadline], output))
    },
    structure: Structure::Columns,
    fault_in: Some(fault_in),
    driver: Some(include_str!("../drivers/HomeworkPlan.java")),
};

fn homework(maker: &mut Maker, size: usize, heaviest: i64, latest: usize) -> Case {
    let (least, most) = if maker.beyond { (0, i64::MAX) } else { (1, PROMISED) };
    Case::of(
        [heaviest, latest as i64].map(|top| {
            (0..size).map(|_| maker.random.between(least, top.min(most)) as i32).collect()
        }),
    )
}

fn fault_in(mut input: Input, plan: &[i128]) -> Result<Option<String>> {
    let [weights, deadlines] = read_homework(&mut input)?;
    let best =
        select_assignments(&weights, &deadlines).map_err(|error| input.error(error))?.total();
    let slots = deadlines.iter().max().map_or(0, |&last| last as usize);
    if plan.len() != slots {
        return Ok(Some(format!(
            "the plan has {} slots, expected {slots}, which is the last deadline",
            plan.len()
        )));
    }
    let (mut is_done, mut total) = (vec![false; weights.len()], 0);
    for (slot, &entry) in plan.iter().enumerate().filter(|&(_, &entry)| entry != EMPTY.into()) {
        let fault = match usize::try_from(entry).ok().filter(|&number| number < weights.len()) {
            None => "does not exist",
            Some(number) if deadlines[number] as usize <= slot => "is due before that",
            Some(number) if std::mem::replace(&mut is_done[number], true) => "is already done",
            Some(number) => {
                total += u64::from(weights[number]);
                continue;
            }
        };
        return Ok(Some(format!("slot {slot} has homework {entry}, which {fault}")));
    }
    Ok((total < best).then(|| format!("the plan weighs {total}, and the best weighs {best}")))
}
