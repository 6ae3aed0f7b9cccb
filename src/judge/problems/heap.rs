//! `part8`: a heap, and K as the number.

use super::list_shapes::{ANY_LISTS, BILLION, MILLION, ORDERS};
use super::sets::CountMultiples;
use crate::filter::{Input, Output, Result};
use crate::judge::case::{Case, every_list, round_numbers, write_lists};
use crate::judge::entry::{Entry, JavaEntry, JavaValues};
use crate::judge::facts::{Bound, Facts, Mistake, Number, Pace, Probe, Sizes, Structure};
use crate::judge::problem::Problem;
use crate::judge::requirement::*;
use crate::judge::shape::{Maker, Shape};
use crate::programs::part8;
use crate::read::rules::Lengths;

const DISTINCT_RANKS: Mistake = Mistake("you count equal values once");

pub struct Smallest;

fn every_rank(lists: Vec<Vec<i32>>) -> Vec<Case> {
    lists.iter().flat_map(|list| (1..=list.len()).map(|k| Case::with(k as i64, [list]))).collect()
}

impl Problem for Smallest {
    fn facts(&self) -> &Facts {
        const FACTS: Facts = Facts {
            name: "part8",
            assignment: "comp2402-a3",
            marks: 12,
            entry: Entry::Java(JavaEntry {
                class: "BinaryHeap",
                method: "smallest",
                parameters: 1,
                has_main: false,
                returns: "T",
                package: "comp2402w22a3",
                signs: &["smallest"],
            }),
            number: Some(Number { name: "K", default: None }),
            format: "one integer a line",
            shapes: ANY_LISTS,
            largest: Sizes::both(MILLION),
            limit: Sizes::both(BILLION),
            hardest: &["uniform"],
            random_tests: 1000,
            pace: Pace::Quick,
            has_own_examples: true,
            structure: Structure::Lists,
            may_be_counted: true,
            probes: &[Probe {
                noun: "values, with k = 5,",
                bound: Bound::Constant,
                reason: "the k smallest are near the top of the heap, so the cost should follow k",
                least: 1 << 12,
                greatest: 1 << 18,
                make: |maker, size| Case { number: 5, ..(ORDERS[0].make)(maker, size) },
                last_test: None,
            }],
            mistakes: &[DISTINCT_RANKS],
            requirements: &[SECOND_CALL, PACKAGE, PUBLIC, FOLDER],
        };
        &FACTS
    }

    fn make(&self, maker: &mut Maker, shape: &Shape, size: usize) -> Case {
        // An ordinary solution takes about a microsecond for each rank.
        let most = if maker.beyond { i64::MAX } else { 200_000 };
        let any = maker.random.between(1, size as i64);
        let number = maker.random.pick(&[any, any, any, any.isqrt(), size as i64]).min(most);
        Case { number, ..(shape.make)(maker, size) }
    }

    fn examples(&self) -> Vec<Case> {
        (1..=4).map(|k| Case::with(k, [&[4, 10, 20, 12, 12, 30, 24]])).collect()
    }

    fn tiny(&self) -> Vec<Case> {
        every_rank(every_list(&[0, 1, 2], 1..=5))
    }

    fn edges(&self) -> Vec<Case> {
        let around = |round: i32| vec![round, round.wrapping_add(1), round, round.wrapping_sub(1)];
        let mut lists = every_list(&[i32::MAX, i32::MIN, -1, 1000], 1..=3);
        lists.extend(round_numbers(i32::MIN..=i32::MAX).into_iter().map(around));
        every_rank(lists)
    }

    /// The last rank of a heap that is deeper than any round number up to it.
    fn large_edges(&self) -> Vec<Case> {
        const MOST: i32 = 110_000;
        vec![Case::with(MOST.into(), [&Vec::from_iter(0..MOST)])]
    }

    fn is_legal(&self, case: &Case, _: bool) -> bool {
        (1..=case.integers() as i64).contains(&case.number)
    }

    fn write(&self, case: &Case, output: &mut Output) -> Result {
        write_lists(case, output)
    }

    fn parse(&self, input: &mut Input, number: i64, lengths: Lengths) -> Result<Vec<Case>> {
        CountMultiples.parse(input, number, lengths)
    }

    fn answer(&self, case: &Case, explain: bool, output: &mut Output) -> Result {
        part8::answer(&case.lists[0], case.number as usize, explain, output)
    }

    fn java_call(&self, _: &str, values: &JavaValues) -> Option<String> {
        let heap = format!(
            "BinaryHeap<Integer> h = new BinaryHeap<>(); for (int v : {}) h.add(v);",
            values.array(0)
        );
        Some(format!("{heap}\nSystem.out.println(h.smallest({}));", values.case.number))
    }

    fn mistaken(&self, case: &Case, made: &[Mistake]) -> Option<Vec<i128>> {
        let mut values = case.lists[0].clone();
        values.sort_unstable();
        if made.contains(&DISTINCT_RANKS) {
            values.dedup();
        }
        Some(vec![(*values.get(case.number as usize - 1)?).into()])
    }
}
