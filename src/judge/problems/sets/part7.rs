//! `part7`: the multiples in a tree, and Y as the number.

use super::*;
use crate::programs::part7;

pub struct CountMultiples;

/// Up to so many values go into the tree in their order, as `AlgoTree.java` has it.
const DEEPEST: usize = 110_000;

const POSITIVE_ONLY: Mistake = Mistake("you leave out zero and negative multiples");
const WITHOUT_ROOT: Mistake = Mistake("you leave out the root");

impl Problem for CountMultiples {
    fn facts(&self) -> &Facts {
        const FACTS: Facts = Facts {
            name: "part7",
            assignment: "comp2402-a3",
            marks: 8,
            entry: Entry::Java(JavaEntry {
                class: "IntBST",
                method: "numDescendantsMod",
                parameters: 1,
                has_main: false,
                returns: "int",
                package: "comp2402w22a3",
                signs: &["sum", "numDescendantsMod"],
            }),
            number: Some(Number { name: "Y", default: None }),
            format: "one integer a line",
            shapes: DISTINCT,
            largest: Sizes::both(MILLION),
            limit: Sizes::both(BILLION),
            hardest: &["uniform"],
            random_tests: 1000,
            pace: Pace::Quick,
            has_own_examples: false,
            structure: Structure::Lists,
            may_be_counted: true,
            probes: &[],
            mistakes: &[POSITIVE_ONLY, WITHOUT_ROOT],
            requirements: &[SECOND_CALL, PACKAGE, PUBLIC, NO_RECURSION, FOLDER],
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
        let with_each = |list: &Vec<i32>| [1, 2, MAX.into(), -1].map(|y| Case::with(y, [list]));
        let as_value =
            |round: i32| [1, 3, round.abs().into()].map(|y| Case::with(y, [&[1, round, -round]]));
        let rounds = round_numbers(-MAX..=MAX).into_iter().flat_map(as_value);
        lists.iter().flat_map(with_each).chain(rounds).collect()
    }

    /// The deepest trees, to the left and to the right, in which every value counts.
    fn large_edges(&self) -> Vec<Case> {
        let rising = 0..DEEPEST as i32;
        vec![
            Case::with(1, [&Vec::from_iter(rising.clone())]),
            Case::with(1, [&Vec::from_iter(rising.rev())]),
        ]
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

    fn java_call(&self, _: &str, values: &JavaValues) -> Option<String> {
        let set = java_tree("IntBST", "s", values, 0);
        Some(format!("{set}\nSystem.out.println(s.numDescendantsMod({}));", values.case.number))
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
    fn mistakes_decide(&self, case: &Case) -> bool {
        case.integers() <= DEEPEST
    }
}
