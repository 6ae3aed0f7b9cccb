//! `part4`: the sum of the least multiples of 5.

use super::*;
use crate::programs::part4;

pub const PART4: Part = Part {
    facts: Facts {
        name: "part4",
        assignment: "comp2402-a3",
        marks: 8,
        entry: entry("Part4", 3),
        number: X,
        format: "one integer a line",
        shapes: &[ORDERS, &[NEGATIVE, REPEATS, MIXED_LENGTHS], CHAINS, &[KEPT_TWICE], FEW_STEPS],
        largest: Sizes::both(MILLION),
        limit: Sizes::both(BILLION),
        hardest: &["uniform", "long-tail"],
        random_tests: 1000,
        pace: Pace::Quick,
        has_own_examples: true,
        structure: Structure::Lists,
        may_be_counted: false,
        probes: &[LINEAR_IN_X],
        mistakes: naive::PART4_MISTAKES,
        requirements: REQUIREMENTS,
    },
    most_steps: PART1.most_steps,
    examples: &[(5, &[10, 20, 5, 3, 2, 24])],
    answer: part4::answer,
    naive: naive::part4,
};
