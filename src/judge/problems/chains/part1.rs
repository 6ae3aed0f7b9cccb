//! `part1`: the sum along a chain.

use super::*;
use crate::programs::part1;

pub const PART1: Part = Part {
    facts: Facts {
        name: "part1",
        assignment: "comp2402-a3",
        marks: 10,
        entry: entry("Part1", 3),
        number: X,
        format: "one integer a line",
        shapes: SHAPES,
        largest: Sizes::both(MILLION),
        limit: Sizes::both(BILLION),
        hardest: &["uniform", "long-tail"],
        random_tests: 1000,
        pace: Pace::Quick,
        has_own_examples: true,
        structure: Structure::Lists,
        may_be_counted: false,
        probes: &[
            STOPS_READING,
            Probe {
                noun: "lines, with X = 1,",
                make: |maker, size| Case { number: 1, ..(ORDERS[0].make)(maker, size) },
                ..STOPS_READING
            },
            Probe {
                noun: "steps, on a list of 7,",
                bound: Bound::Constant,
                reason: "the assignment's hint asks for what inputs the time is \"overkill\", and we read that as skipping the laps of a chain that repeats, since X may be 2^31 - 1",
                least: 1 << 18,
                greatest: 1 << 24,
                make: |_, size| Case::with(size as i64, [&[10, 19, 4, 9, -1, 3, 12]]),
                last_test: Some(|maker| Case {
                    number: MAX.into(),
                    ..(CHAINS[2].make)(maker, 1000)
                }),
            },
        ],
        mistakes: naive::PART1_MISTAKES,
        requirements: REQUIREMENTS,
    },
    most_steps: Sizes { promised: MILLION, beyond: MAX as usize },
    examples: &[(3, &[5, 4, 8, 10, 2, 6]), (3, &[5, 4, 8, 10, 2, 7])],
    answer: part1::answer,
    naive: naive::part1,
};
