//! `homework-plan`: the weights and the deadlines. Any best plan is a right answer.

use std::cmp::Reverse;

use super::list_shapes::are_distinct;
use crate::filter::{Input, Output, Result};
use crate::judge::case::{Case, every_list, round_numbers, write_row};
use crate::judge::compare;
use crate::judge::entry::{Entry, JavaEntry, JavaValues};
use crate::judge::facts::{Facts, Mistake, Pace, Sizes, Structure};
use crate::judge::problem::{Problem, faults_of};
use crate::judge::requirement::*;
use crate::judge::run::Run;
use crate::judge::shape::{Maker, Shape};
use crate::judge::verdict::Fault;
use crate::problems::homework::{EMPTY, select_assignments};
use crate::programs::homework_plan;
use crate::read::rules::Lengths;

const PROMISED: i64 = 100;

const EARLIEST_SLOT: Mistake =
    Mistake("you put each homework in the earliest free slot, and not the latest");
const LIGHTEST_FIRST: Mistake = Mistake("you take the lightest homework first");
const ONLY_LAST_SLOT: Mistake = Mistake("you try only the slot just before the deadline");

const SHAPES: &[Shape] = &[
    Shape::new("uniform", "about as many slots as homeworks", |maker, size| {
        homework(maker, size, 1_000_000, size)
    }),
    Shape::new("tight", "too few slots", |maker, size| {
        homework(maker, size, 1_000_000, size / 3 + 1)
    }),
    Shape::new("loose", "slots to spare", |maker, size| homework(maker, size, 1_000_000, 3 * size)),
    Shape::new("ties", "weights from 1 to 3", |maker, size| homework(maker, size, 3, size / 2 + 1)),
    Shape::new("same-deadline", "everything is due at once", |maker, size| {
        let mut case = homework(maker, size, 1_000_000, size);
        let latest = case.lists[1].iter().copied().max().unwrap_or(1);
        case.lists[1].fill(latest);
        case
    }),
];

pub struct HomeworkPlan;

fn columns(case: &Case) -> [&[u32]; 2] {
    [0, 1].map(|index| bytemuck::cast_slice(&case.lists[index]))
}

/// Every case of up to `most` homeworks, with these weights and these deadlines.
fn every_case(weights: &[i32], deadlines: &[i32], most: u32) -> Vec<Case> {
    let of_length = |length| {
        let deadlines = every_list(deadlines, length..=length);
        let with_all = |weights: &Vec<i32>| -> Vec<Case> {
            deadlines.iter().map(|deadlines| Case::with(0, [weights, deadlines])).collect()
        };
        every_list(weights, length..=length).iter().flat_map(with_all).collect::<Vec<_>>()
    };
    (1..=most).flat_map(of_length).collect()
}

impl Problem for HomeworkPlan {
    fn facts(&self) -> &Facts {
        const FACTS: Facts = Facts {
            name: "homework-plan",
            assignment: "comp251-a2",
            marks: 20,
            entry: Entry::Java(JavaEntry {
                class: "HW_Sched",
                method: "SelectAssignments",
                parameters: 0,
                has_main: false,
                returns: "int[]",
                package: "",
                signs: &[],
            }),
            number: None,
            format: "a line for each homework, with its weight and its deadline",
            shapes: &[SHAPES],
            largest: Sizes { promised: 100, beyond: 1_000_000 },
            limit: Sizes::both(500_000_000),
            hardest: &["uniform", "tight", "loose", "ties", "same-deadline"],
            random_tests: 1000,
            pace: Pace::Quick,
            has_own_examples: false,
            structure: Structure::Columns,
            may_be_counted: false,
            probes: &[],
            mistakes: &[EARLIEST_SLOT, LIGHTEST_FIRST, ONLY_LAST_SLOT],
            requirements: &[SECOND_CALL, COMPARE, TEMPLATE_ONLY],
        };
        &FACTS
    }

    // The assignment has none, so this is the one in the course's template.
    fn examples(&self) -> Vec<Case> {
        vec![Case::with(0, [&[3, 2, 1, 4], &[4, 2, 1, 5]])]
    }

    fn tiny(&self) -> Vec<Case> {
        every_case(&[1, 2, 3], &[1, 2, 3], 3)
    }

    fn edges(&self) -> Vec<Case> {
        let mut cases = every_case(&[1, 100, 0], &[1, 100, 0], 2);
        cases.extend([1, 100].map(|deadline| Case::of([(1..=100).collect(), vec![deadline; 100]])));
        // Every slot is needed, and weights and deadlines run together where nothing separates them.
        cases.push(Case::of([vec![100; 100], (1..=100).rev().collect()]));
        cases.push(Case::of([vec![100; 100], vec![100; 100]]));
        cases.extend(every_case(&[1, 11], &[1, 11], 2));
        cases.extend(
            round_numbers(2..=100)
                .into_iter()
                .map(|round| Case::with(0, [&[round - 1, round], &[1, 1]])),
        );
        cases
    }

    fn is_legal(&self, case: &Case, beyond: bool) -> bool {
        case.is_within(if beyond { 0..=i32::MAX } else { 1..=PROMISED as i32 })
    }

    fn write(&self, case: &Case, output: &mut Output) -> Result {
        let mut rows = case.lists[0].iter().zip(&case.lists[1]);
        rows.try_for_each(|(&weight, &deadline)| write_row(&[weight, deadline], output))
    }

    fn parse(&self, input: &mut Input, _: i64, _: Lengths) -> Result<Vec<Case>> {
        Ok(vec![Case::of(homework_plan::read(input, &[], None)?.map(bytemuck::cast_vec))])
    }

    fn answer(&self, case: &Case, explain: bool, output: &mut Output) -> Result {
        let [weights, deadlines] = columns(case);
        homework_plan::answer(weights, deadlines, explain, output)
    }

    fn check(&self, case: &Case, expected: &[u8], run: &Run) -> Vec<Fault> {
        faults_of(run, || {
            let difference = compare::values_difference(expected, &run.answer)?;
            // An answer file that is no right plan asks for something else, such as the total.
            match [expected, &run.answer].map(compare::integers) {
                [Some(ours), Some(plan)] if flaw_of(case, &ours).is_none() => flaw_of(case, &plan),
                _ => Some(difference),
            }
        })
    }

    fn java_call(&self, _: &str, values: &JavaValues) -> Option<String> {
        let [weights, deadlines] = [0, 1].map(|index| values.array(index));
        let size = values.case.lists[0].len();
        let plan = format!("new HW_Sched({weights}, {deadlines}, {size}).SelectAssignments()");
        (!values.is_in_a_file).then(|| format!("System.out.println(Arrays.toString({plan}));"))
    }

    fn mistaken(&self, case: &Case, made: &[Mistake]) -> Option<Vec<i128>> {
        let [weights, deadlines] = columns(case);
        let mut order: Vec<usize> = (0..weights.len()).collect();
        order.sort_by_key(|&number| Reverse(weights[number]));
        if made.contains(&LIGHTEST_FIRST) {
            order.reverse();
        }
        let mut plan = vec![i128::from(EMPTY); *deadlines.iter().max()? as usize];
        for number in order {
            let deadline = deadlines[number] as usize;
            let first = if made.contains(&ONLY_LAST_SLOT) { deadline.saturating_sub(1) } else { 0 };
            let mut free = plan[first..deadline].iter_mut().filter(|slot| **slot == EMPTY.into());
            if let Some(slot) =
                if made.contains(&EARLIEST_SLOT) { free.next() } else { free.next_back() }
            {
                *slot = number as i128;
            }
        }
        Some(plan)
    }

    // Equal weights may be taken in any order.
    fn mistakes_decide(&self, case: &Case) -> bool {
        case.integers() <= 200 && are_distinct(&case.lists[0])
    }
}

fn homework(maker: &mut Maker, size: usize, heaviest: i64, latest: usize) -> Case {
    let (least, most) = if maker.beyond { (0, i64::MAX) } else { (1, PROMISED) };
    Case::of(
        [heaviest, latest as i64].map(|top| {
            (0..size).map(|_| maker.random.between(least, top.min(most)) as i32).collect()
        }),
    )
}

/// What keeps `plan` from being one of the best.
fn flaw_of(case: &Case, plan: &[i128]) -> Option<String> {
    let [weights, deadlines] = columns(case);
    let best = select_assignments(weights, deadlines).ok()?.total();
    let slots = deadlines.iter().max().map_or(0, |&last| last as usize);
    if plan.len() != slots {
        return Some(format!(
            "the plan has {} slots, expected {slots}, which is the last deadline",
            plan.len()
        ));
    }
    let mut is_done = vec![false; weights.len()];
    let mut total = 0;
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
        return Some(format!("slot {slot} has homework {entry}, which {fault}"));
    }
    (total < best).then(|| format!("the plan weighs {total}, and the best weighs {best}"))
}
