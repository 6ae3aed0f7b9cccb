//! `part8`: a heap, and K as the number.

use super::list_shapes::{LIST_FACTS, ORDERS};
use super::sets::CountMultiples;
use crate::filter::{Input, Output, Result};
use crate::judge::case::{Case, every_list};
use crate::judge::problem::{
    Bound, Entry, Facts, Mistake, Number, Probe, Problem, java_array, write_lists,
};
use crate::judge::shape::{Maker, Shape};
use crate::programs::part8;
use crate::read::rules::Lengths;

const DISTINCT_RANKS: Mistake = Mistake("your answers count equal values once");

pub struct Smallest;

fn every_rank(lists: Vec<Vec<i32>>) -> Vec<Case> {
    lists.iter().flat_map(|list| (1..=list.len()).map(|k| Case::with(k as i64, [list]))).collect()
}

impl Problem for Smallest {
    fn facts(&self) -> &Facts {
        const FACTS: Facts = Facts {
            name: "part8",
            marks: 12,
            entry: Entry::JavaMethod("BinaryHeap"),
            number: Some(Number { name: "K", default: None }),
            probes: &[Probe {
                noun: "values, with k = 5,",
                bound: Bound::Constant,
                requirement: "the k smallest are near the top of the heap, so the cost should follow k",
                least: 1 << 12,
                greatest: 1 << 18,
                make: |maker, size| Case { number: 5, ..(ORDERS[0].make)(maker, size) },
                finale: None,
            }],
            may_be_counted: true,
            mistakes: &[DISTINCT_RANKS],
            ..LIST_FACTS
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
        every_rank(every_list(&[i32::MAX, i32::MIN, -1, 1000], 1..=3))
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

    fn java_call(&self, case: &Case) -> Option<String> {
        let values = java_array(&case.lists[0]);
        Some(format!(
            "BinaryHeap<Integer> h = new BinaryHeap<>(); for (int v : {values}) h.add(v);\nh.smallest({})",
            case.number
        ))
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
