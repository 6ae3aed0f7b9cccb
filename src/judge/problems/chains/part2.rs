//! `part2`: the sum of ceilings along a chain.

use super::*;
use crate::programs::part2;

pub const PART2: Part = Part {
    facts: Facts {
        name: "part2",
        assignment: "comp2402-a3",
        marks: 10,
        entry: entry("Part2", 3),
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
        probes: &[LINEAR_IN_X],
        mistakes: naive::PART2_MISTAKES,
        requirements: REQUIREMENTS,
    },
    // A `TreeSet` of a million takes over a third of the time limit on a busy machine.
    most_steps: Sizes { promised: 500_000, beyond: MAX as usize },
    examples: &[(3, &[5, 4, 8, 10, 2, 6]), (3, &[5, 4, 8, 10, 2, 1])],
    answer: part2::answer,
    naive: naive::part2,
};
