//! `part5` to `part7`: trees, whose values go in in the order of their list.

use std::collections::BTreeSet;

use super::list_shapes::{DISTINCT, LIST_FACTS, MILLION, ORDERS, are_distinct, distinct};
use crate::filter::{Input, Output, Result};
use crate::judge::case::{Case, every_list};
use crate::judge::problem::{
    Bound, Entry, Facts, Mistake, Number, Probe, Problem, Sizes, java_array, write_lists,
};
use crate::judge::shape::{Maker, Shape};
use crate::problems::sets::Set;
use crate::programs::{part5, part6, part7, two_sets};
use crate::read::rules::{Lengths, Rules};

const MAX: i32 = i32::MAX;
const MIN: i32 = i32::MIN;

const TREE_FACTS: Facts = Facts {
    format: "two lists of one integer a line, with a line of -- between them",
    shapes: DISTINCT,
    may_be_counted: true,
    // Adding a million values to a tree takes over a third of the time limit on a busy machine.
    largest: Sizes { promised: 400_000, beyond: MILLION },
    ..LIST_FACTS
};

fn are_sets(case: &Case) -> bool {
    case.lists.iter().all(|list| are_distinct(list))
}

fn both(case: &Case) -> [Vec<i32>; 2] {
    [0, 1].map(|index| case.lists[index].clone())
}

fn every_pair(firsts: &[Vec<i32>], seconds: &[Vec<i32>]) -> Vec<Case> {
    firsts
        .iter()
        .flat_map(|first| seconds.iter().map(|second| Case::with(0, [first, second])))
        .collect()
}

/// A statement that makes a tree of this class and name.
fn java_tree(class: &str, name: &str, values: &[i32]) -> String {
    format!(
        "{class} {name} = {class}.emptyBST(); for (int v : {}) {name}.add(v);",
        java_array(values)
    )
}

fn java_call_on_two(class: &str, method: &str, case: &Case) -> Option<String> {
    let set = java_tree(class, "s", &case.lists[0]);
    let other = java_tree(class, "other", &case.lists[1]);
    Some(format!("{set}\n{other}\ns.{method}(other)"))
}

/// `size` distinct values whose sums fit in 32 bits, in any order.
fn addends(maker: &mut Maker, size: usize) -> Vec<i32> {
    maker.range = (MIN / 2).into()..=(MAX / 2).into();
    distinct(maker, &ORDERS[0], size)
}

pub struct Sum;

const NOT_REPEATED: Mistake =
    Mistake("your answers stop adding when `other` runs out, where it should start again");
const NOT_SORTED: Mistake = Mistake(
    "your answers leave each sum where its value was, though the sums are no longer in order",
);

impl Problem for Sum {
    fn facts(&self) -> &Facts {
        const FACTS: Facts = Facts {
            name: "part5",
            marks: 10,
            entry: Entry::JavaMethod("IntBST"),
            probes: &[
                Probe {
                    noun: "values",
                    bound: Bound::Linear { nanoseconds: 8000 },
                    requirement: "a sum must not take quadratic time",
                    least: 1 << 8,
                    greatest: 1 << 16,
                    make: |maker, size| Case::of([size, size / 3].map(|size| addends(maker, size))),
                    finale: None,
                },
                Probe {
                    noun: "values in `other`, for a set of 4,",
                    bound: Bound::Constant,
                    requirement: "only as many of `other` are needed as the set has values",
                    least: 1 << 12,
                    greatest: 1 << 18,
                    make: |maker, size| Case::of([4, size].map(|size| addends(maker, size))),
                    finale: None,
                },
            ],
            mistakes: &[NOT_REPEATED, NOT_SORTED],
            ..TREE_FACTS
        };
        &FACTS
    }

    fn make(&self, maker: &mut Maker, shape: &Shape, size: usize) -> Case {
        if !maker.beyond {
            maker.range = (MIN / 2).into()..=(MAX / 2).into();
        }
        let other = if maker.random.one_in(4) { size.min(3) } else { size / 2 + 1 };
        let other = 1 + maker.random.index(other);
        let mut sizes = [size.saturating_sub(other).max(1), other];
        if maker.random.one_in(4) {
            sizes.reverse();
        }
        Case::of(sizes.map(|size| distinct(maker, shape, size)))
    }

    fn examples(&self) -> Vec<Case> {
        vec![Case::with(0, [&[4, 6, 8, 10], &[1, 2, 5]])]
    }

    fn tiny(&self) -> Vec<Case> {
        every_pair(&every_list(&[0, 1, 2, 5], 1..=4), &every_list(&[-1, 0, 3], 1..=3))
    }

    fn edges(&self) -> Vec<Case> {
        let sets = [vec![], vec![MAX], vec![MIN], vec![0, MIN, MAX], vec![1000, 1001, 1002, 1003]];
        every_pair(&sets, &[vec![], vec![0], vec![-1], vec![1, -1], vec![MAX, 0, 1], vec![2, 1]])
    }

    fn is_legal(&self, case: &Case, beyond: bool) -> bool {
        let [set, other] = both(case).map(Set::from);
        beyond
            || case.is_within(MIN..=MAX)
                && are_sets(case)
                && set.sum(&other).all(|sum| i32::try_from(sum).is_ok())
    }

    fn write(&self, case: &Case, output: &mut Output) -> Result {
        write_lists(case, output)
    }

    fn parse(&self, input: &mut Input, _: i64, lengths: Lengths) -> Result<Vec<Case>> {
        Ok(vec![Case::of(two_sets::read(input, lengths)?)])
    }

    fn answer(&self, case: &Case, explain: bool, output: &mut Output) -> Result {
        part5::answer(both(case), explain, output)
    }

    fn java_call(&self, case: &Case) -> Option<String> {
        java_call_on_two("IntBST", "sum", case)
    }

    fn mistaken(&self, case: &Case, made: &[Mistake]) -> Option<Vec<i128>> {
        let [set, other] = both(case).map(BTreeSet::from_iter);
        let wanted = if made.contains(&NOT_REPEATED) { other.len() } else { set.len() };
        let addends = other.iter().cycle().take(wanted).chain(std::iter::repeat(&0));
        let sums =
            set.iter().zip(addends).map(|(&value, &addend)| i128::from(value) + i128::from(addend));
        Some(if made.contains(&NOT_SORTED) {
            sums.collect()
        } else {
            BTreeSet::from_iter(sums).into_iter().collect()
        })
    }

    fn reading(&self, case: &Case) -> Option<&'static str> {
        let [set, other] = both(case).map(Set::from);
        (set.values().len() > set.sum(&other).count())
            .then_some("two sums are equal here, and we read the assignment as keeping one, since a set has no repeats")
    }
}

pub struct InsertBlock;

const NEEDS_A_ROOT: Mistake = Mistake("your answers drop the block when the set is empty");

impl Problem for InsertBlock {
    fn facts(&self) -> &Facts {
        const FACTS: Facts = Facts {
            name: "part6",
            marks: 8,
            entry: Entry::JavaMethod("BinarySearchTree"),
            probes: &[Probe {
                noun: "values in the block",
                bound: Bound::Constant,
                requirement: "the block fits in one gap, so it can go in whole",
                least: 1 << 10,
                greatest: 1 << 18,
                make: |maker, size| Case::of([vec![MAX - 1, MIN, MAX], addends(maker, size)]),
                finale: None,
            }],
            mistakes: &[NEEDS_A_ROOT],
            ..TREE_FACTS
        };
        &FACTS
    }

    fn make(&self, maker: &mut Maker, shape: &Shape, size: usize) -> Case {
        let values = distinct(maker, shape, size.max(2));
        let sorted = Set::from(values.clone());
        let length = 1 + maker.random.index(sorted.values().len() - 1);
        let block =
            &sorted.values()[maker.random.index(sorted.values().len() - length + 1)..][..length];
        let (block, set) =
            values.iter().partition(|value| (block[0]..=block[length - 1]).contains(value));
        Case::of([set, block])
    }

    fn examples(&self) -> Vec<Case> {
        vec![Case::with(0, [&[10, 20, 30, 40, 50], &[21, 24]])]
    }

    fn tiny(&self) -> Vec<Case> {
        let in_gap = |gap: i32| every_list(&[gap + 1, gap + 2, gap + 3], 1..=3);
        every_pair(&every_list(&[0, 4, 8], 1..=3), &[-4, 0, 4, 8].map(in_gap).concat())
    }

    fn edges(&self) -> Vec<Case> {
        let lists =
            [vec![], vec![MIN], vec![MAX], vec![2, 1, 3], vec![MAX - 1, MIN + 1], vec![1000, 999]];
        every_pair(&lists, &lists)
    }

    fn is_legal(&self, case: &Case, beyond: bool) -> bool {
        let [set, block] = both(case).map(Set::from);
        set.with_block(&block).is_ok() && (beyond || are_sets(case))
    }

    fn write(&self, case: &Case, output: &mut Output) -> Result {
        write_lists(case, output)
    }

    fn parse(&self, input: &mut Input, number: i64, lengths: Lengths) -> Result<Vec<Case>> {
        Sum.parse(input, number, lengths)
    }

    fn answer(&self, case: &Case, explain: bool, output: &mut Output) -> Result {
        part6::answer(both(case), explain, output)
    }

    fn java_call(&self, case: &Case) -> Option<String> {
        java_call_on_two("BinarySearchTree", "insertSingleBlock", case)
    }

    fn mistaken(&self, case: &Case, made: &[Mistake]) -> Option<Vec<i128>> {
        let is_dropped = made.contains(&NEEDS_A_ROOT) && case.lists[0].is_empty();
        let values = case.lists.iter().flatten().filter(|_| !is_dropped).map(|&value| value.into());
        Some(BTreeSet::from_iter(values).into_iter().collect())
    }
}

pub struct CountMultiples;

const POSITIVE_ONLY: Mistake = Mistake("your answers leave out zero and negative multiples");
const WITHOUT_ROOT: Mistake = Mistake("your answers leave out the root");

impl Problem for CountMultiples {
    fn facts(&self) -> &Facts {
        const FACTS: Facts = Facts {
            name: "part7",
            marks: 8,
            entry: Entry::JavaMethod("IntBST"),
            number: Some(Number { name: "Y", default: None }),
            format: LIST_FACTS.format,
            largest: LIST_FACTS.largest,
            mistakes: &[POSITIVE_ONLY, WITHOUT_ROOT],
            iterative_method: Some("numDescendantsMod"),
            ..TREE_FACTS
        };
        &FACTS
    }

    fn make(&self, maker: &mut Maker, shape: &Shape, size: usize) -> Case {
        let sign = if maker.beyond && maker.random.one_in(4) { -1 } else { 1 };
        let number = sign * maker.random.pick(&[1, 2, 2, 3, 3, 5, 7, 24, 2402, MAX.into()]);
        Case { number, lists: vec![distinct(maker, shape, size)] }
    }

    // The assignment has none, so these are the sets of its other examples.
    fn examples(&self) -> Vec<Case> {
        vec![Case::with(4, [&[4, 6, 8, 10]]), Case::with(10, [&[10, 20, 21, 24, 30, 40, 50]])]
    }

    fn tiny(&self) -> Vec<Case> {
        let lists = every_list(&[-2, 0, 1, 3, 6], 1..=4);
        lists.iter().flat_map(|list| [1, 2, 3].map(|y| Case::with(y, [list]))).collect()
    }

    fn edges(&self) -> Vec<Case> {
        let lists = every_list(&[MIN, 0, MAX, -MAX], 0..=3);
        lists
            .iter()
            .flat_map(|list| [1, 2, MAX.into(), -1].map(|y| Case::with(y, [list])))
            .collect()
    }

    fn is_legal(&self, case: &Case, beyond: bool) -> bool {
        case.number != 0 && (beyond || case.number > 0 && case.integers() > 0 && are_sets(case))
    }

    fn write(&self, case: &Case, output: &mut Output) -> Result {
        write_lists(case, output)
    }

    fn parse(&self, input: &mut Input, number: i64, lengths: Lengths) -> Result<Vec<Case>> {
        Ok(vec![Case {
            number,
            lists: vec![
                input.read(Rules { lengths, ..Rules::one_list(None) }, |reader| reader.list())?,
            ],
        }])
    }

    fn answer(&self, case: &Case, explain: bool, output: &mut Output) -> Result {
        part7::answer(&case.lists[0], case.number, explain, output)
    }

    fn java_call(&self, case: &Case) -> Option<String> {
        Some(format!(
            "{}\ns.numDescendantsMod({})",
            java_tree("IntBST", "s", &case.lists[0]),
            case.number
        ))
    }

    fn mistaken(&self, case: &Case, made: &[Mistake]) -> Option<Vec<i128>> {
        let least = if made.contains(&POSITIVE_ONLY) { 1 } else { MIN };
        let values =
            BTreeSet::from_iter(case.lists[0].iter().skip(made.contains(&WITHOUT_ROOT).into()));
        let count = values
            .into_iter()
            .filter(|&&value| value >= least && i64::from(value) % case.number == 0)
            .count();
        Some(vec![count as i128])
    }

    // The values of a larger tree go in shuffled.
    fn is_telling(&self, case: &Case) -> bool {
        case.integers() <= 100_000
    }
}
