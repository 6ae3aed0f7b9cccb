//! `part6`: a block put into one gap of a tree.

use super::*;
use crate::programs::part6;

pub struct InsertBlock;

const NEEDS_A_ROOT: Mistake = Mistake("you drop the block when the set is empty");

impl Problem for InsertBlock {
    fn facts(&self) -> &Facts {
        const FACTS: Facts = Facts {
            name: "part6",
            assignment: "comp2402-a3",
            marks: 8,
            entry: Entry::Java(JavaEntry {
                class: "BinarySearchTree",
                method: "insertSingleBlock",
                parameters: 1,
                has_main: false,
                returns: "void",
                package: "comp2402w22a3",
                signs: &["insertSingleBlock"],
            }),
            number: None,
            format: TWO_LISTS,
            shapes: DISTINCT,
            largest: LARGEST,
            limit: Sizes::both(BILLION),
            hardest: &["uniform"],
            random_tests: 1000,
            pace: Pace::Quick,
            has_own_examples: true,
            structure: Structure::Lists,
            may_be_counted: true,
            probes: &[Probe {
                noun: "values in the block",
                bound: Bound::Constant,
                reason: "the block fits in one gap, so it can go in whole",
                least: 1 << 10,
                greatest: 1 << 18,
                make: |maker, size| Case::of([vec![MAX - 1, MIN, MAX], addends(maker, size)]),
                last_test: None,
            }],
            mistakes: &[NEEDS_A_ROOT],
            requirements: &[SECOND_CALL, PACKAGE, PUBLIC, FOLDER],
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
        let mut cases = every_pair(&lists, &lists);
        for round in round_numbers(MIN + 9..=MAX - 9) {
            let around = [
                vec![round],
                vec![round - 2, round + 2],
                vec![round + 1, round - 1],
                vec![round + 3],
            ];
            cases.extend(every_pair(&around, &around));
        }
        cases
    }

    /// The deepest trees that `add` builds here, with the block at the far end of each.
    fn large_edges(&self) -> Vec<Case> {
        let rising: Vec<i32> = (0..2000).collect();
        let falling: Vec<i32> = (2000..4000).rev().collect();
        vec![Case::with(0, [&rising, &falling]), Case::with(0, [&falling, &rising])]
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

    fn java_call(&self, _: &str, values: &JavaValues) -> Option<String> {
        java_call_on_two("BinarySearchTree", "insertSingleBlock", values)
    }

    fn mistaken(&self, case: &Case, made: &[Mistake]) -> Option<Vec<i128>> {
        let is_dropped = made.contains(&NEEDS_A_ROOT) && case.lists[0].is_empty();
        let values = case.lists.iter().flatten().filter(|_| !is_dropped).map(|&value| value.into());
        Some(BTreeSet::from_iter(values).into_iter().collect())
    }
}
