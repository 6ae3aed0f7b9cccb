//! `part5`: one tree added to another.

use super::*;
use crate::programs::part5;

pub struct Sum;

const NOT_REPEATED: Mistake =
    Mistake("you stop adding when `other` runs out, where it should start again");
const NOT_SORTED: Mistake =
    Mistake("you leave each sum where its value was, though the sums are no longer in order");

impl Problem for Sum {
    fn facts(&self) -> &Facts {
        const FACTS: Facts = Facts {
            name: "part5",
            assignment: "comp2402-a3",
            marks: 10,
            entry: Entry::Java(JavaEntry {
                class: "IntBST",
                method: "sum",
                parameters: 1,
                has_main: false,
                returns: "void",
                package: "comp2402w22a3",
                signs: &["sum", "numDescendantsMod"],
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
            probes: &[
                Probe {
                    noun: "values",
                    bound: Bound::Linear { nanoseconds: 8000 },
                    reason: "a sum must not take quadratic time",
                    least: 1 << 8,
                    greatest: 1 << 16,
                    make: |maker, size| Case::of([size, size / 3].map(|size| addends(maker, size))),
                    last_test: None,
                },
                Probe {
                    noun: "values in `other`, for a set of 4,",
                    bound: Bound::Constant,
                    reason: "only as many of `other` are needed as the set has values",
                    least: 1 << 12,
                    greatest: 1 << 18,
                    make: |maker, size| Case::of([4, size].map(|size| addends(maker, size))),
                    last_test: None,
                },
            ],
            mistakes: &[NOT_REPEATED, NOT_SORTED],
            requirements: &[SECOND_CALL, PACKAGE, PUBLIC, FOLDER],
        };
        &FACTS
    }

    fn make(&self, maker: &mut Maker, shape: &Shape, size: usize) -> Case {
        if !maker.beyond {
            maker.narrow((MIN / 2).into()..=(MAX / 2).into());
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
        let mut cases = every_pair(
            &sets,
            &[vec![], vec![0], vec![-1], vec![1, -1], vec![MAX, 0, 1], vec![2, 1]],
        );
        // Each as a value, as an addend and as a sum, and as two equal sums, which are boxed apart.
        for round in round_numbers(MIN + 9..=MAX - 9) {
            cases.extend(every_pair(
                &[vec![round], vec![round - 3, round, round + 3]],
                &[vec![3], vec![0, 1]],
            ));
            cases.extend(every_pair(
                &[vec![1, 0, -1], vec![round - 1, round, round + 1]],
                &[vec![round], vec![0, 2]],
            ));
        }
        cases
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

    fn java_call(&self, _: &str, values: &JavaValues) -> Option<String> {
        java_call_on_two("IntBST", "sum", values)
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
            .then_some("Two sums are equal here. We read the assignment as keeping one of them, since a set has no repeats.")
    }
}
