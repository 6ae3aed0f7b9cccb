//! `bus-swaps`: one list.

use super::list_shapes::{
    BILLION, MILLION, MIXED_LENGTHS, NEGATIVE, ORDERS, REPEATS, are_distinct, distinct,
};
use crate::filter::{Input, Output, Result};
use crate::judge::case::{Case, every_list, round_numbers, write_lists};
use crate::judge::entry::{Entry, JavaEntry, JavaValues};
use crate::judge::facts::{Bound, Facts, Mistake, Pace, Probe, Sizes, Structure};
use crate::judge::problem::Problem;
use crate::judge::requirement::*;
use crate::judge::shape::{Maker, Shape};
use crate::problems::bus::swaps;
use crate::programs::bus_swaps;
use crate::read::rules::{Lengths, Rules};

const GREATEST: i32 = BILLION as i32;

const WRAPPING_COUNT: Mistake = Mistake("you keep a 32-bit count, which overflows");
const NEIGHBOURS_ONLY: Mistake =
    Mistake("you count only the neighbours that are out of order at the start");

pub struct BusSwaps;

impl Problem for BusSwaps {
    fn facts(&self) -> &Facts {
        const FACTS: Facts = Facts {
            name: "bus-swaps",
            assignment: "comp251-a2",
            marks: 30,
            entry: Entry::Java(JavaEntry {
                class: "A2_Q4",
                method: "swaps",
                parameters: 1,
                has_main: false,
                returns: "double",
                package: "",
                signs: &[],
            }),
            number: None,
            format: "one integer a line",
            shapes: &[ORDERS, &[NEGATIVE.beyond(), REPEATS.beyond(), MIXED_LENGTHS.beyond()]],
            largest: Sizes::both(MILLION),
            limit: Sizes { promised: MILLION, beyond: BILLION },
            hardest: &["uniform", "reversed"],
            random_tests: 1000,
            pace: Pace::Quick,
            has_own_examples: true,
            structure: Structure::Lists,
            may_be_counted: true,
            probes: &[Probe {
                noun: "passengers",
                bound: Bound::Linear { nanoseconds: 3000 },
                reason: "a line may have a million, which needs divide and conquer",
                least: 1 << 7,
                greatest: 1 << 17,
                make: |maker, size| BusSwaps.make(maker, &ORDERS[0], size),
                last_test: None,
            }],
            mistakes: &[WRAPPING_COUNT, NEIGHBOURS_ONLY],
            requirements: &[SECOND_CALL, RETURN_TYPE, TEMPLATE_ONLY],
        };
        &FACTS
    }

    fn make(&self, maker: &mut Maker, shape: &Shape, size: usize) -> Case {
        if !maker.beyond {
            maker.narrow(1..=GREATEST.into());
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
        let around = |round: i32| every_list(&[round - 1, round, round + 1], 3..=3);
        let rounds = round_numbers(2..=GREATEST).into_iter().flat_map(around);
        let lines =
            every_list(&[1, GREATEST, GREATEST - 1, i32::MIN], 0..=3).into_iter().chain(rounds);
        lines.map(|line| Case::of([line])).collect()
    }

    /// A solution may have a slot for every value.
    fn work(&self, case: &Case) -> u64 {
        case.integers() as u64 + u64::from(case.reach() > 1000) * 3000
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

    fn java_call(&self, target: &str, values: &JavaValues) -> Option<String> {
        Some(format!("System.out.println({target}.swaps({}));", values.array(0)))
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
