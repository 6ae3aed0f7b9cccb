//! `part0`: every integer again.

use super::*;
use crate::programs::part0;

pub const PART0: Part = Part {
    facts: Facts {
        name: "part0",
        assignment: "comp2402-a3",
        marks: 0,
        entry: entry("Part0", 2),
        number: None,
        format: "one integer a line",
        shapes: ANY_LISTS,
        largest: Sizes::both(MILLION),
        limit: Sizes::both(BILLION),
        hardest: &["uniform"],
        random_tests: 1000,
        pace: Pace::Quick,
        has_own_examples: true,
        structure: Structure::Lists,
        may_be_counted: false,
        probes: &[],
        mistakes: &[],
        requirements: &[],
    },
    most_steps: Sizes::both(0),
    examples: &[(0, &[3, 50, 4, 13])],
    answer: |list, _, explain, output| part0::answer(&list, explain, output),
    naive: |_, _, _| None,
};
