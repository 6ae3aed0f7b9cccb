//! `bus-swaps`: one list.

use super::list_shapes::{
    BILLION, LIST_FACTS, MILLION, MIXED_LENGTHS, NEGATIVE, ORDERS, REPEATS, are_distinct, distinct,
};
use crate::filter::{Input, Output, Result};
use crate::judge::case::{Case, every_list};
use crate::judge::problem::{
    Bound, Entry, Facts, Mistake, Probe, Problem, Sizes, java_array, write_lists,
};
use crate::judge::shape::{Maker, Shape};
use crate::problems::bus::swaps;
use crate::programs::bus_swaps;
use crate::read::rules::{Lengths, Rules};

const GREATEST: i32 = BILLION as i32;

const WRAPPING_COUNT: Mistake = Mistake("your answers are what a 32-bit count gives");
const NEIGHBOURS_ONLY: Mistake =
    Mistake("your answers count only the neighbours that are out of order at the start");

pub struct BusSwaps;

impl Problem for BusSwaps {
    fn facts(&self) -> &Facts {
        const FACTS: Facts = Facts {
            name: "bus-swaps",
            assignment: "comp251-a2",
            marks: 30,
            entry: Entry::JavaMethod("A2_Q4"),
            shapes: &[ORDERS, &[NEGATIVE.beyond(), REPEATS.beyond(), MIXED_LENGTHS.beyond()]],
            limit: Sizes { promised: MILLION, beyond: BILLION },
            hardest: &["uniform", "reversed"],
            probes: &[Probe {
                noun: "passengers",
                bound: Bound::Linear { nanoseconds: 3000 },
                requirement: "a line may have a million, which needs divide and conquer",
                least: 1 << 7,
                greatest: 1 << 17,
                make: |maker, size| BusSwaps.make(maker, &ORDERS[0], size),
                finale: None,
            }],
            may_be_counted: true,
            mistakes: &[WRAPPING_COUNT, NEIGHBOURS_ONLY],
            ..LIST_FACTS
        };
        &FACTS
    }

    fn make(&self, maker: &mut Maker, shape: &Shape, size: usize) -> Case {
        if !maker.beyond {
            maker.range = 1..=GREATEST.into();
        }
        Case::of([distinct(maker, shape, size)])
    }

    fn examples(&self) -> Vec<Case> {
        vec![Case::with(0, [&[3, 1, 2]])]
    }

    fn tiny(&self) -> Vec<Case> {
        every_list(&[1, 2, 3, 4, 5], 1..=5).into_iter().map(|line| Case::of([line])).collect()
    }

    fn edges(&self) -> Vec<Case> {
        every_list(&[1, GREATEST, GREATEST - 1, i32::MIN], 0..=3)
            .into_iter()
            .map(|line| Case::of([line]))
            .collect()
    }

    fn is_legal(&self, case: &Case, beyond: bool) -> bool {
        beyond || case.is_within(1..=GREATEST) && are_distinct(&case.lists[0])
    }

    fn write(&self, case: &Case, output: &mut Output) -> Result {
        write_lists(case, output)
    }

    fn parse(&self, input: &mut Input, _: i64, lengths: Lengths) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        bus_swaps::read(input, Rules { lengths, ..Rules::one_list(None) }, |line| {
            cases.push(Case::of([line.clone()]));
            Ok(())
        })?;
        cases.extend(cases.is_empty().then(|| Case::of([Vec::new()])));
        Ok(cases)
    }

    fn answer(&self, case: &Case, explain: bool, output: &mut Output) -> Result {
        bus_swaps::answer(&case.lists[0], explain, output)
    }

    fn java_call(&self, case: &Case) -> Option<String> {
        Some(format!("swaps({})", java_array(&case.lists[0])))
    }

    fn mistaken(&self, case: &Case, made: &[Mistake]) -> Option<Vec<i128>> {
        let line = &case.lists[0];
        let count = match made.contains(&NEIGHBOURS_ONLY) {
            true => line.windows(2).filter(|pair| pair[0] > pair[1]).count() as u64,
            false => swaps(line),
        };
        Some(vec![if made.contains(&WRAPPING_COUNT) {
            (count as i32).into()
        } else {
            count.into()
        }])
    }
}
